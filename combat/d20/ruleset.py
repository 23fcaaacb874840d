"""Connects third-edition d20's rules to the engine."""

from combat.d20 import checks
from combat.d20.abilities.rules import ABILITIES
from combat.d20.attack import opportunity
from combat.d20.attack.attacking import SITUATIONS, attack
from combat.d20.attack.auto_attack import AUTO
from combat.d20.attack.odds import attack_odds
from combat.d20.attack.weapons import reach, weapons_of
from combat.d20.events import D20Event
from combat.d20.health import conditions, hit_points, wear
from combat.d20.health.conditions import MODIFIERS
from combat.d20.health.outside_damage import DAMAGE_KINDS, outside_damage
from combat.d20.health.rest import REST
from combat.d20.importers.formats import FORMATS
from combat.d20.options import Activity, AutomaticCondition, CoverDegree, Pace, Pools, Style
from combat.d20.sheet import stats
from combat.d20.sheet.terms import Condition, Save, Skill
from combat.d20.state import house_rules
from combat.d20.turns import ambush, economy, movement, upkeep
from combat.d20.turns.activities import act
from combat.d20.turns.offers import offers
from combat.d20.turns.tactics import TACTICS
from combat.engine import actions as asked
from combat.engine.context import ActionContext
from combat.engine.fight_options import set_options
from combat.engine.ruleset import CheckRules, HealthRules, InitiativeRules, MovementRules, Ruleset, TurnRules
from combat.engine.state.combatant import CoreCondition
from combat.engine.state.game_data import changed
from combat.text import N_, Term


class Game(Term):
    TITLE = N_("Third-edition d20")


def _configure(context: ActionContext, action: asked.Configure) -> None:
    set_options(context, action)
    if action.free_actions is not None:
        context.fight.house_rules = changed(house_rules(context.fight), free_actions=action.free_actions)


D20 = Ruleset[ActionContext](
    key="d20",
    title=Game.TITLE,
    formats=FORMATS,
    event_kinds=D20Event,
    choices={
        "action": tuple(Activity),
        "cover": tuple(CoverDegree),
        "kind": DAMAGE_KINDS,
        "pace": tuple(Pace),
        "pool": tuple(Pools),
        "save": tuple(Save),
        "situation": SITUATIONS,
        "style": tuple(Style),
        "what": checks.CHECKS,
    },
    handlers={
        asked.Act: act,
        asked.Attack: attack,
        asked.Configure: _configure,
        asked.Damage: outside_damage,
        asked.Surprise: ambush.surprise,
    },
    weapons_of=weapons_of,
    initiative=InitiativeRules(20, stats.initiative, stats.tiebreak),
    turns=TurnRules(
        seconds=6,
        waiting_moves_place=True,
        begin_round=upkeep.begin_round,
        begin=upkeep.begin_turn,
        end=lambda _context, _combatant: None,
        answer_by_default=opportunity.let_pass,
        can_act=economy.can_act,
        allowance=economy.allowance,
        offers=offers,
    ),
    health=HealthRules(
        modifiers=MODIFIERS,
        conditions=(
            *Condition,
            AutomaticCondition.STABLE,
            AutomaticCondition.DEFENSIVE,
            AutomaticCondition.TOTAL_DEFENCE,
            *CoreCondition,
            *conditions.SITUATIONS,
        ),
        fit_pools=hit_points.fit_pools,
        on_join=hit_points.on_join,
        update_conditions=upkeep.update_conditions,
        change_hp=hit_points.change_hp,
        inflict=hit_points.inflict,
        down=hit_points.down,
        status_rows=wear.status_rows,
        supplies=wear.supplies,
        sheet_edited=lambda _combatant, _old: None,
    ),
    checks=CheckRules(checks.roll_for_action, checks.passes, Skill.HIDE, Skill.SPOT, ambush.ambushed),
    movement=MovementRules(
        reach=reach,
        cone=lambda _combatant: None,
        move_objection=economy.move_objection,
        move_distance=movement.move_distance,
        pay=movement.pay,
        provoke=opportunity.provoke,
        withdraw=movement.withdraw,
        pace_moves={Pace.RUN: movement.RUN_MOVES},
    ),
    abilities=ABILITIES,
    auto=AUTO,
    rest=REST,
    tactics=TACTICS,
    odds=attack_odds,
)
