"""The tables for hit location and critical wounds, used both for rolling and for the odds."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from combat.dice import Dice
from combat.engine.context import ActionContext
from combat.engine.rolls import Modifier, roll_notation, summed, total
from combat.engine.state.combatant import Combatant
from combat.refusals import Refusal
from combat.text import _
from combat.witcher.attack.damage import Hit
from combat.witcher.events import WitcherEvent
from combat.witcher.health.locations import LOCATIONS, Location, counterpart, location_table
from combat.witcher.health.wounds import COLUMNS, SEVERITIES, WOUNDS, ZONE_OF, Severity, Wound, wound_for_roll
from combat.witcher.sheet.terms import Kind, Quality, Zone

_BALANCED_BONUS = 2
_LESSER_UP_TO = 4  # of the d6 that picks between an aimed location's two wounds
_ZONE_LOCATIONS: dict[Zone, tuple[Location, ...]] = {
    Zone.HEAD: (Location.HEAD,),
    Zone.TORSO: (Location.TORSO,),
    Zone.ARMS: (Location.RIGHT_ARM, Location.LEFT_ARM),
    Zone.LEGS: (Location.RIGHT_LEG, Location.LEFT_LEG),
}
_LIMBS = (Location.RIGHT_LIMB, Location.LEFT_LIMB)
_MONSTER_WOUND_ZONES = {
    Location.RIGHT_LIMB: Zone.ARMS,
    Location.LEFT_LIMB: Zone.ARMS,
    Location.TAIL: Zone.LEGS,
}
_NO_ORGANS = frozenset((Kind.SPECTER, Kind.ELEMENTA))


class HitLocation(NamedTuple):
    location: Location
    wound: Wound | None = None
    critical: int = 0  # the bonus damage


class HitTable(NamedTuple):
    """Results by dice total. A total with no row is rerolled; a row's results are equally likely."""

    rows: Mapping[int, Sequence[HitLocation]]
    dice: str = "0"
    title: WitcherEvent | None = None
    bonus: int = 0


def hit_table(hit: Hit, level: Severity | None) -> HitTable:
    """The table to roll on. There is no wound if the damage is non-lethal, or all would be repeats."""
    wounds = None
    if level and not hit.non_lethal:
        wounds = _aimed_wounds(hit.victim, level, hit.aim) if hit.aim else _rolled_wounds(hit, level)
    return wounds or _locations(hit, SEVERITIES[level].bonus if level else 0)


def roll_hit_location(context: ActionContext, hit: Hit, level: Severity | None, dice: Dice) -> HitLocation:
    rows, notation, title, bonus = hit_table(hit, level)
    hit_locations: Sequence[HitLocation] = ()
    while not hit_locations:
        steps = roll_notation(notation, dice)
        if bonus:
            steps.append(Modifier(Quality.BALANCED, bonus, hit.by_npc))
        if title:
            context.add_event(title, hit.victim, roll=summed(steps, secret=hit.by_npc), npc_dice=hit.by_npc)
        hit_locations = rows.get(total(steps), ())
    if len(hit_locations) == 1:
        return hit_locations[0]
    return hit_locations[context.bot_dice.roll(len(hit_locations)) - 1]


def _wound_locations(victim: Combatant, wound: Wound) -> list[Location]:
    return [counterpart(victim, location) for location in _ZONE_LOCATIONS[ZONE_OF[wound]]]


def named_wound_location(victim: Combatant, wound: Wound, location: Location) -> Location:
    """Where a wound goes when the user names a location.

    Every creature accepts and refuses the same names, because its kind may be a secret.
    """
    zone = ZONE_OF[wound]
    if location is Location.TAIL and zone is Zone.LEGS:
        return location
    for names in (_ZONE_LOCATIONS[zone], _LIMBS if zone in (Zone.ARMS, Zone.LEGS) else ()):
        if location in names:
            return _wound_locations(victim, wound)[names.index(location)]
    raise Refusal(
        _(
            "That wound ({wound}) can only be here: {sites}.",
            wound=wound,
            sites=_ZONE_LOCATIONS[zone],
        )
    )


def unwounded_locations(victim: Combatant, wound: Wound, wanted: Location | None = None) -> list[Location]:
    """The locations that don't have this wound yet: only `wanted`, if that is one of them."""
    taken = {effect.where for effect in victim.effects if effect.name == wound}
    if wanted and wanted not in taken:
        return [wanted]
    if wanted is Location.TAIL:  # it has no other side for the wound to move to
        return []
    return [location for location in _wound_locations(victim, wound) if location not in taken]


def _locations(hit: Hit, critical: int) -> HitTable:
    if hit.aim:
        return HitTable({0: [HitLocation(hit.aim, None, critical)]})
    return _rolled_locations(location_table(hit.victim), critical)


@cache
def _rolled_locations(table: tuple[Location, ...], critical: int) -> HitTable:
    rows = {face: [HitLocation(location, None, critical)] for face, location in enumerate(table, 1)}
    return HitTable(rows, "d10", WitcherEvent.LOCATION)


def _rolled_wounds(hit: Hit, level: Severity) -> HitTable | None:
    bonus = _BALANCED_BONUS if Quality.BALANCED in hit.traits else 0
    results = {wound: _wound_results(hit.victim, level, wound) for wound in COLUMNS[level]}
    rows = {
        score: hit_locations
        for score in range(2 + bonus, 13 + bonus)
        if (hit_locations := results[wound_for_roll(level, score)])
    }
    return HitTable(rows, "2d6", WitcherEvent.WOUND_ROLL, bonus) if rows else None


def _aimed_wounds(victim: Combatant, level: Severity, aim: Location) -> HitTable | None:
    zone = _MONSTER_WOUND_ZONES.get(aim, LOCATIONS[aim].zone)
    there = (_wound_results(victim, level, wound, aim) for wound in COLUMNS[level] if ZONE_OF[wound] is zone)
    match list(filter(None, there)):
        case [greater, lesser]:
            rows = {face: lesser if face <= _LESSER_UP_TO else greater for face in range(1, 7)}
            return HitTable(rows, "d6", WitcherEvent.WOUND_ROLL)
        case [only]:
            return HitTable({0: only})
    return None


def _wound_results(
    victim: Combatant, level: Severity, wound: Wound, aim: Location | None = None
) -> list[HitLocation]:
    """Specters and elementa have no organs, and take more damage in place of a wound to one."""
    grade = SEVERITIES[level]
    if WOUNDS[wound].organ and not _NO_ORGANS.isdisjoint(victim.sheet.traits):
        return [HitLocation(Location.TORSO, None, grade.bonus + grade.in_place_of_organs)]
    return [HitLocation(location, wound, grade.bonus) for location in unwounded_locations(victim, wound, aim)]
