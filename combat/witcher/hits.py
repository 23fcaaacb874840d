"""A blow that has landed: its location or wound, its damage, and what follows."""

from collections.abc import Sequence
from typing import NamedTuple

from combat.dice import Dice
from combat.engine.actions import Damage
from combat.engine.combatant import Combatant, Effect
from combat.engine.effects import lift
from combat.engine.play import Play
from combat.engine.pools import roll_amount
from combat.engine.rolls import Modifier, die, summed, throw, total
from combat.grid.board import Cover
from combat.sheets.model import Weapon
from combat.witcher.damage import Hit, deal, harmful, roll_dice
from combat.witcher.health import falls, inflict, injured, settle, stun_save
from combat.witcher.locations import PARTS, Location, body, counterpart, table
from combat.witcher.terms import Ailment, Harm, Kind, Quality, Zone
from combat.witcher.words import Told
from combat.witcher.wounds import COLUMNS, GRADES, INJURIES, ZONE_OF, Severity, Wound, rolled
from combat.words import N_, Refusal, Term, _

BALANCED = 2
LESSER_UP_TO = 4
_PLACES = {
    Zone.HEAD: (Location.HEAD,),
    Zone.TORSO: (Location.TORSO,),
    Zone.ARMS: (Location.RIGHT_ARM, Location.LEFT_ARM),
    Zone.LEGS: (Location.RIGHT_LEG, Location.LEFT_LEG),
}
_LIMB_ZONES = {Location.RIGHT_LIMB: Zone.ARMS, Location.LEFT_LIMB: Zone.ARMS, Location.TAIL: Zone.LEGS}
_BODILESS = frozenset((Kind.SPECTER, Kind.ELEMENTA))
DAMAGE_KINDS = (*Harm, Quality.NON_LETHAL, Quality.PIERCES_ARMOUR, Quality.IMPROVED_PIERCING)


class Spread(Term):
    EVERYWHERE = N_("every location")


class Dealt(NamedTuple):
    """Whose dice decide what: the attacker's for location and damage, the victim's for saves."""

    attack: Dice
    saves: Dice


def roll_location(play: Play, victim: Combatant, dice: Dice) -> Location:
    thrown = die(dice, 10)
    play.note(Told.LOCATION, victim, roll=summed([thrown]))
    return table(victim)[thrown.value - 1]


def free_places(victim: Combatant, wound: Wound) -> list[Location]:
    """Where it could go without being a repeat."""
    places = (counterpart(victim, place) for place in _PLACES[ZONE_OF[wound]])
    return [place for place in places if not _has(victim, wound, place)]


def aimed_wounds(victim: Combatant, level: Severity, location: Location) -> list[Wound]:
    """The wounds that a called shot there can cause, the greater first."""
    zone = _LIMB_ZONES.get(location, PARTS[location].zone)
    return [wound for wound in COLUMNS[level] if ZONE_OF[wound] is zone and not _has(victim, wound, location)]


def critical_damage(victim: Combatant, level: Severity, wound: Wound | None) -> int:
    return GRADES[level].bonus + (GRADES[level].in_place_of_organs if _spared(victim, wound) else 0)


def land(play: Play, hit: Hit, dice: Dealt, *, aimed: bool, level: Severity | None = None) -> None:
    """Unless the blow was aimed, the hit's location is rolled here."""
    victim, attacker, wound = hit.victim, hit.attacker, None
    location = hit.location
    if level and not hit.non_lethal:
        wound, location = (
            _aimed_wound(play, hit, level, dice.attack)
            if aimed
            else _rolled_wound(play, hit, level, dice.attack)
        )
    elif not aimed:
        location = roll_location(play, victim, dice.attack)
    hit = hit._replace(location=location, critical=critical_damage(victim, level, wound) if level else 0)
    if attacker is victim:
        play.note(Told.HITS_SELF, victim, what=location)
    elif attacker:
        play.note(Told.HIT_AT, attacker, victim, what=location)
    if level:
        play.note(Told.CRITICAL, victim, what=level)
    amount = deal(play, hit, roll_dice(hit, dice.attack))
    lift(play, victim, Ailment.STUNNED)
    source = attacker.id if attacker else 0
    if wound and not _spared(victim, wound):
        inflict(play, victim, Effect(wound, where=location, source=source), dice.saves)
    for chance in hit.weapon.inflicts if amount and not (victim.out or falls(victim)) else ():
        if dice.attack.roll(100) <= chance.percent:
            inflict(play, victim, Effect(chance.condition, source=source))
    if level:
        stun_save(play, victim, dice.saves)
    (injured if amount and not hit.non_lethal else settle)(play, victim, dice.saves)


def strike_at_random(play: Play, weapon: Weapon, attacker: Combatant, victim: Combatant) -> None:
    land(play, Hit(weapon, victim, Location.TORSO, attacker), Dealt(play.chance, play.chance), aimed=False)


def outside_damage(play: Play, action: Damage) -> None:
    """A fall, a bomb or a trap: rolled once, then taken through each victim's armour."""
    if action.save or action.dc is not None:
        raise Refusal(_("{game} has no such rule.", game=play.rules.title))
    victims = play.targets(action.target)
    for victim in victims:
        play.require_control(victim)
    weapon = harmful(action.amount, *play.choose_all(action.kind, DAMAGE_KINDS))
    where = play.choose(action.location, (*Location, *Spread)) if action.location else None
    cover = play.choose(action.cover, Cover) if action.cover else ""
    steps = roll_amount(play, action.amount)
    for victim in victims:
        hit, amount = Hit(weapon, victim, Location.TORSO, cover=cover), 0
        for location in _struck(play, victim, where):
            amount += deal(play, hit._replace(location=location), steps)
        lift(play, victim, Ailment.STUNNED)
        (injured if amount and not hit.non_lethal else settle)(play, victim, play.target_dice)


def _struck(play: Play, victim: Combatant, where: Term | None) -> Sequence[Location]:
    if where is Spread.EVERYWHERE:
        return body(victim)
    return [counterpart(victim, Location(where)) if where else roll_location(play, victim, play.dice)]


def _rolled_wound(play: Play, hit: Hit, level: Severity, dice: Dice) -> tuple[Wound | None, Location]:
    victim, balanced = hit.victim, BALANCED * (Quality.BALANCED in hit.weapon.traits)
    if not any(free_places(victim, rolled(level, two_dice + balanced)) for two_dice in range(2, 13)):
        return None, roll_location(play, victim, dice)
    while True:
        steps = [*throw("2d6", dice), Modifier(Quality.BALANCED, balanced)]
        play.note(Told.WOUND_ROLL, victim, roll=summed(steps))
        wound = rolled(level, total(steps))
        if places := free_places(victim, wound):
            return wound, places[play.chance.roll(2) - 1 if len(places) > 1 else 0]


def _aimed_wound(play: Play, hit: Hit, level: Severity, dice: Dice) -> tuple[Wound | None, Location]:
    wounds = aimed_wounds(hit.victim, level, hit.location)
    if len(wounds) < 2:
        return next(iter(wounds), None), hit.location
    thrown = die(dice, 6)
    play.note(Told.WOUND_ROLL, hit.victim, roll=summed([thrown]))
    return wounds[thrown.value <= LESSER_UP_TO], hit.location


def _has(victim: Combatant, wound: Wound, location: Location) -> bool:
    return any((effect.name, effect.where) == (wound, location) for effect in victim.effects)


def _spared(victim: Combatant, wound: Wound | None) -> bool:
    return wound is not None and INJURIES[wound].organ and not _BODILESS.isdisjoint(victim.sheet.traits)
