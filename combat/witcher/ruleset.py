"""The Witcher, as the engine sees it."""

from combat.dice import Dice
from combat.engine import actions as asked
from combat.engine.combatant import Combatant, Status
from combat.engine.options import set_options
from combat.engine.play import Play
from combat.engine.rolls import Modifier, Roll, die, summed
from combat.engine.ruleset import CheckRules, Footwork, HealthRules, Initiative, Ruleset, TurnRules
from combat.grid.board import Cover
from combat.witcher import contests, defence, economy, footwork, health, record, upkeep
from combat.witcher.actions import act
from combat.witcher.ambush import open_with_attacks
from combat.witcher.attack import attack
from combat.witcher.conditions import INFLUENCES, SITUATIONS
from combat.witcher.formats import FORMATS
from combat.witcher.hazards import DAMAGE_KINDS, Spread, outside_damage
from combat.witcher.locations import Location
from combat.witcher.magic import cast
from combat.witcher.odds import prospects
from combat.witcher.offers import offers
from combat.witcher.sight import cone
from combat.witcher.stats import knows, stat_steps
from combat.witcher.terms import Ailment, Defence, Skill, Stat
from combat.witcher.weapons import arms, reach
from combat.witcher.words import Cone, Deed, Helmet, Situation, State, Style, Told
from combat.witcher.wounds import Wound
from combat.words import N_, Term


class Game(Term):
    TITLE = N_("The Witcher")


def _reflex(combatant: Combatant) -> list[Modifier]:
    """A bonus that was given for initiative wins over the sheet's."""
    if combatant.bonus is not None:
        return INFLUENCES.adjusted(combatant, Stat.REF, combatant.bonus, floor=1)
    return stat_steps(combatant, Stat.REF) if knows(combatant, Stat.REF) else []


def configure(play: Play, action: asked.Configure) -> None:
    play.refuse_options("free_actions")
    set_options(play, action)


def _roll_again(combatant: Combatant, _depth: int, dice: Dice) -> Roll:
    return summed([die(dice, 10), *_reflex(combatant)])


WITCHER = Ruleset(
    key="witcher",
    title=Game.TITLE,
    formats=FORMATS,
    facts=Told,
    choices={
        "action": tuple(Deed),
        "cone": tuple(Cone),
        "cover": tuple(Cover),
        "defence": tuple(Defence),
        "helmet": tuple(Helmet),
        "kind": DAMAGE_KINDS,
        "location": tuple(Location),
        "pace": (Deed.RUN,),
        "situation": tuple(Situation),
        "spread": (*Location, *Spread),
        "style": tuple(Style),
        "what": contests.CHECKS,
    },
    handlers={
        asked.Act: act,
        asked.Attack: attack,
        asked.Cast: cast,
        asked.Check: contests.check,
        asked.Configure: configure,
        asked.Damage: outside_damage,
        asked.Defend: defence.defend,
    },
    arms=arms,
    initiative=Initiative(10, _reflex, _roll_again),
    turns=TurnRules(
        seconds=3,
        waiting_moves_place=False,
        begin_round=upkeep.begin_round,
        begin=upkeep.begin_turn,
        end=upkeep.end_turn,
        decide=defence.decide,
        can_act=economy.can_act,
        allowance=economy.allowance,
        offers=offers,
    ),
    health=HealthRules(
        influences=INFLUENCES,
        conditions=(
            *Ailment,
            *SITUATIONS,
            State.EXHAUSTED,
            State.DODGING,
            Status.DEAD,
            Status.DEFEATED,
            *Wound,
        ),
        fit=health.fit,
        enter=lambda _play, _combatant: None,
        settle=health.settle,
        change_hp=health.change_hp,
        inflict=health.inflict,
        down=lambda _combatant: False,
        rows=record.rows,
        supplies=record.supplies,
        sheet_edited=record.sheet_edited,
    ),
    checks=CheckRules(
        contests.roll_skill, contests.passes, Skill.STEALTH, Skill.AWARENESS, open_with_attacks
    ),
    footwork=Footwork(
        reach=reach,
        cone=cone,
        rooted=footwork.rooted,
        stride=footwork.stride,
        pay=footwork.pay,
        provoke=lambda _play, _combatant: (),
        withdraw=footwork.withdraw,
    ),
    odds=prospects,
)
