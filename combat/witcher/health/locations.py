"""Body locations of humanoids and monsters, with their aiming penalties and damage multipliers."""

from typing import NamedTuple

from combat.engine.state.combatant import Combatant
from combat.refusals import Refusal
from combat.sheets.model import Sheet
from combat.text import N_, Term, _
from combat.witcher.sheet.terms import Kind, Trait, Zone


class Location(Term):
    HEAD = N_("head")
    TORSO = N_("torso")
    RIGHT_ARM = N_("right arm")
    LEFT_ARM = N_("left arm")
    RIGHT_LEG = N_("right leg")
    LEFT_LEG = N_("left leg")
    RIGHT_LIMB = N_("right limb")
    LEFT_LIMB = N_("left limb")
    TAIL = N_("tail or wing")


class Spread(Term):
    EVERYWHERE = N_("every location")


class LocationRules(NamedTuple):
    """Damage here is multiplied by `times` and divided by `over`."""

    zone: Zone
    aim_penalty: int
    times: int = 1
    over: int = 1


LOCATIONS = {
    Location.HEAD: LocationRules(Zone.HEAD, -6, times=3),
    Location.TORSO: LocationRules(Zone.TORSO, -1),
    Location.RIGHT_ARM: LocationRules(Zone.ARMS, -3, over=2),
    Location.LEFT_ARM: LocationRules(Zone.ARMS, -3, over=2),
    Location.RIGHT_LEG: LocationRules(Zone.LEGS, -2, over=2),
    Location.LEFT_LEG: LocationRules(Zone.LEGS, -2, over=2),
    Location.RIGHT_LIMB: LocationRules(Zone.LEGS, -3, over=2),
    Location.LEFT_LIMB: LocationRules(Zone.LEGS, -3, over=2),
    Location.TAIL: LocationRules(Zone.TAIL, -2, over=2),
}

# By the face of a d10.
_HUMANOID = (
    Location.HEAD,
    *[Location.TORSO] * 3,
    Location.RIGHT_ARM,
    Location.LEFT_ARM,
    *[Location.RIGHT_LEG] * 2,
    *[Location.LEFT_LEG] * 2,
)
_MONSTER = (Location.HEAD, *[Location.TORSO] * 4, *[Location.RIGHT_LIMB] * 2, *[Location.LEFT_LIMB] * 2)

_ON_A_MONSTER = {
    Location.RIGHT_ARM: Location.RIGHT_LIMB,
    Location.RIGHT_LEG: Location.RIGHT_LIMB,
    Location.LEFT_ARM: Location.LEFT_LIMB,
    Location.LEFT_LEG: Location.LEFT_LIMB,
}
_ON_A_HUMANOID = {Location.RIGHT_LIMB: Location.RIGHT_ARM, Location.LEFT_LIMB: Location.LEFT_ARM}
_MONSTROUS = frozenset(Kind) - {Kind.HUMANOID}


def is_monster(sheet: Sheet) -> bool:
    return Kind.HUMANOID not in sheet.traits and not _MONSTROUS.isdisjoint(sheet.traits)


def location_table(combatant: Combatant) -> tuple[Location, ...]:
    if not is_monster(combatant.sheet):
        return _HUMANOID
    return (*_MONSTER, Location.TAIL if Trait.TAIL in combatant.sheet.traits else Location.LEFT_LIMB)


def body_locations(combatant: Combatant) -> list[Location]:
    return list(dict.fromkeys(location_table(combatant)))


def counterpart(combatant: Combatant, location: Location) -> Location:
    """Turns an arm or a leg into that side's limb on a monster, and a limb into an arm on a humanoid."""
    return (_ON_A_MONSTER if is_monster(combatant.sheet) else _ON_A_HUMANOID).get(location, location)


def aimed_location(combatant: Combatant, location: Location) -> Location:
    """The location that an aimed blow means on this target. A target with no sheet has them all."""
    if combatant.sheet.blank and not combatant.sheet.traits:
        return location
    if (part := counterpart(combatant, location)) not in location_table(combatant):
        raise Refusal(_("{name} has no {location}.", name=combatant.name, location=part))
    return part
