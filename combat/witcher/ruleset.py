"""Connects the Witcher's rules to the engine."""

from combat.dice import Dice
from combat.engine import actions as asked
from combat.engine.context import ActionContext
from combat.engine.rolls import Modifier, Roll, roll_die, summed
from combat.engine.ruleset import CheckRules, HealthRules, InitiativeRules, MovementRules, Ruleset, TurnRules
from combat.engine.state.combatant import Combatant, CoreCondition
from combat.grid.board import Cover
from combat.text import N_, Term
from combat.witcher import checks
from combat.witcher.abilities.rules import ABILITIES
from combat.witcher.attack.attacking import attack
from combat.witcher.attack.auto_attack import AUTO
from combat.witcher.attack.odds import attack_odds
from combat.witcher.attack.sight import cone
from combat.witcher.attack.weapons import reach, weapons_of
from combat.witcher.defence import defending
from combat.witcher.events import WitcherEvent
from combat.witcher.health import hit_points, rest, wear
from combat.witcher.health.conditions import MODIFIERS, SITUATIONS
from combat.witcher.health.locations import Location, Spread
from combat.witcher.health.outside_damage import DAMAGE_KINDS, outside_damage
from combat.witcher.health.wounds import Wound
from combat.witcher.importers.formats import FORMATS
from combat.witcher.options import Activity, AutomaticCondition, Cone, Helmet, Situation, Style
from combat.witcher.sheet.stats import has_stat, stat_steps
from combat.witcher.sheet.terms import Condition, Defence, Skill, Stat
from combat.witcher.turns import economy, movement, upkeep
from combat.witcher.turns.activities import act
from combat.witcher.turns.ambush import open_with_attacks
from combat.witcher.turns.offers import offers
from combat.witcher.turns.tactics import TACTICS


class Game(Term):
    TITLE = N_("The Witcher")


def _initiative(combatant: Combatant) -> list[Modifier]:
    """REF, or the initiative bonus if one was given."""
    if combatant.initiative_bonus is not None:
        return MODIFIERS.adjusted(combatant, Stat.REF, combatant.initiative_bonus, floor=1)
    return stat_steps(combatant, Stat.REF) if has_stat(combatant, Stat.REF) else []


def _tiebreak(combatant: Combatant, _depth: int, dice: Dice) -> Roll:
    return summed([roll_die(dice, 10), *_initiative(combatant)])


WITCHER = Ruleset[ActionContext](
    key="witcher",
    title=Game.TITLE,
    formats=FORMATS,
    event_kinds=WitcherEvent,
    choices={
        "action": tuple(Activity),
        "care": rest.CARE,
        "cone": tuple(Cone),
        "cover": tuple(Cover),
        "defence": tuple(Defence),
        "helmet": tuple(Helmet),
        "kind": DAMAGE_KINDS,
        "location": tuple(Location),
        "pace": (Activity.RUN,),
        "situation": tuple(Situation),
        "spread": (*Location, *Spread),
        "style": tuple(Style),
        "what": checks.CHECKS,
    },
    handlers={
        asked.Act: act,
        asked.Attack: attack,
        asked.Check: checks.check,
        asked.Damage: outside_damage,
        asked.Defend: defending.defend,
    },
    weapons_of=weapons_of,
    initiative=InitiativeRules(10, _initiative, _tiebreak),
    turns=TurnRules(
        seconds=3,
        waiting_moves_place=False,
        begin_round=upkeep.begin_round,
        begin=upkeep.begin_turn,
        end=upkeep.end_turn,
        answer_by_default=defending.answer_by_default,
        can_act=economy.can_act,
        allowance=economy.allowance,
        offers=offers,
    ),
    health=HealthRules(
        modifiers=MODIFIERS,
        conditions=(
            *Condition,
            *SITUATIONS,
            AutomaticCondition.EXHAUSTED,
            AutomaticCondition.DODGING,
            CoreCondition.DEAD,
            CoreCondition.DEFEATED,
            *Wound,
        ),
        fit_pools=hit_points.fit_pools,
        on_join=rest.end_care,
        update_conditions=hit_points.update_conditions,
        change_hp=hit_points.change_hp,
        inflict=hit_points.inflict,
        down=lambda _combatant: False,
        status_rows=wear.status_rows,
        supplies=wear.supplies,
        sheet_edited=wear.sheet_edited,
    ),
    checks=CheckRules(
        checks.roll_for_action, checks.passes, Skill.STEALTH, Skill.AWARENESS, open_with_attacks
    ),
    movement=MovementRules(
        reach=reach,
        cone=cone,
        move_objection=movement.move_objection,
        move_distance=movement.move_distance,
        pay=movement.pay,
        provoke=lambda _context, _combatant: (),
        withdraw=movement.withdraw,
    ),
    abilities=ABILITIES,
    auto=AUTO,
    rest=rest.REST,
    tactics=TACTICS,
    odds=attack_odds,
)
