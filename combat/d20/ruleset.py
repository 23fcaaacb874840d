"""Third-edition d20, as the engine sees it."""

from combat.d20 import conditions, economy, footwork, health, opportunity, stats, upkeep
from combat.d20.actions import act
from combat.d20.attack import SITUATIONS, attack
from combat.d20.conditions import INFLUENCES
from combat.d20.formats import FORMATS
from combat.d20.magic import DAMAGE_KINDS, cast, outside_damage
from combat.d20.odds import prospects
from combat.d20.offers import offers
from combat.d20.terms import Ailment, Save, Skill
from combat.d20.weapons import arms, reach
from combat.d20.words import Deed, Pace, Pools, Shelter, State, Style, Told
from combat.engine import actions as asked
from combat.engine.combatant import Status
from combat.engine.ruleset import CheckRules, Footwork, HealthRules, Initiative, Ruleset, TurnRules
from combat.words import N_, Term


class Game(Term):
    TITLE = N_("Third-edition d20")


D20 = Ruleset(
    key="d20",
    title=Game.TITLE,
    formats=FORMATS,
    facts=Told,
    choices={
        "action": tuple(Deed),
        "cover": tuple(Shelter),
        "kind": DAMAGE_KINDS,
        "pace": tuple(Pace),
        "pool": tuple(Pools),
        "save": tuple(Save),
        "situation": SITUATIONS,
        "style": tuple(Style),
        "what": stats.CHECKS,
    },
    handlers={
        asked.Act: act,
        asked.Attack: attack,
        asked.Cast: cast,
        asked.Damage: outside_damage,
        asked.Surprise: upkeep.surprise,
    },
    arms=arms,
    initiative=Initiative(20, stats.initiative, stats.tiebreak),
    turns=TurnRules(
        seconds=6,
        waiting_moves_place=True,
        begin_round=upkeep.begin_round,
        begin=upkeep.begin_turn,
        end=lambda _play, _combatant: None,
        decide=opportunity.let_pass,
        can_act=economy.can_act,
        allowance=economy.allowance,
        offers=offers,
    ),
    health=HealthRules(
        influences=INFLUENCES,
        conditions=(
            *Ailment,
            State.STABLE,
            State.DEFENSIVE,
            State.TOTAL_DEFENCE,
            *Status,
            *conditions.SITUATIONS,
        ),
        fit=health.fit,
        enter=health.enter,
        settle=upkeep.settle,
        change_hp=health.change_hp,
        inflict=health.inflict,
        down=health.down,
        rows=health.rows,
        supplies=health.supplies,
        sheet_edited=lambda _combatant, _old: None,
    ),
    checks=CheckRules(stats.roll_check, stats.passes, Skill.HIDE, Skill.SPOT, upkeep.ambushed),
    footwork=Footwork(
        reach=reach,
        cone=lambda _combatant: None,
        rooted=economy.rooted,
        stride=footwork.stride,
        pay=footwork.pay,
        provoke=opportunity.provoke,
        withdraw=footwork.disengage,
    ),
    odds=prospects,
)
