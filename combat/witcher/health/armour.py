"""Stopping power: layers, cover and wear."""

from collections.abc import Iterable
from functools import reduce

from combat.engine.rolls import total
from combat.engine.state.combatant import Combatant
from combat.grid.board import Cover
from combat.sheets.model import Armour, Sheet
from combat.witcher.health.conditions import MODIFIERS
from combat.witcher.health.locations import LOCATIONS, Location
from combat.witcher.sheet.terms import OWN_SP, OtherStat
from combat.witcher.state import set_wear, wear_of

COVER_SP = {
    Cover.STONE_WALL: 30,
    Cover.LARGE_TREE: 30,
    Cover.BRICK_WALL: 25,
    Cover.STEEL_DOOR: 20,
    Cover.HEAVY_DOOR: 15,
    Cover.WOODEN_WALL: 10,
    Cover.CART: 10,
    Cover.BARREL: 10,
    Cover.THATCH: 7,
    Cover.BRAMBLES: 7,
    Cover.TENT: 5,
}
_LAYER_BONUS = ((4, 5), (8, 4), (14, 3), (20, 2))  # the widest gap that gives each bonus


def armour_at(sheet: Sheet, location: Location) -> list[Armour]:
    return [piece for piece in sheet.armour if not piece.covers or LOCATIONS[location].zone in piece.covers]


def layers(sheet: Sheet, location: Location) -> list[int]:
    """The SP of each layer before wear. The SP number on the sheet counts as one layer."""
    bare = sheet.numbers.get(OWN_SP[LOCATIONS[location].zone], sheet.numbers.get(OtherStat.SP, 0))
    return [bare, *(piece.stopping for piece in armour_at(sheet, location))]


def combine_layers(values: Iterable[int]) -> int:
    """The SP of several layers together: the stronger, plus a bonus that shrinks as they differ."""

    def over(under: int, layer: int) -> int:
        return max(under, layer) + next(
            (bonus for gap, bonus in _LAYER_BONUS if abs(layer - under) <= gap), 0
        )

    return reduce(over, sorted(value for value in values if value > 0) or [0])


def stopping_power(combatant: Combatant, location: Location) -> int:
    """The armour's SP at this location, after wear."""
    worn = wear_of(combatant).armour.get(location, 0)
    return combine_layers(layer - worn for layer in layers(combatant.sheet, location))


def protection(combatant: Combatant, location: Location) -> int:
    """The armour's SP at this location, plus what effects add."""
    return total(MODIFIERS.adjusted(combatant, OtherStat.SP, stopping_power(combatant, location)))


def damage_armour(combatant: Combatant, location: Location, amount: int) -> None:
    """Every layer at this location loses `amount` SP."""
    lost = wear_of(combatant).armour
    set_wear(combatant, armour={**lost, location: lost.get(location, 0) + amount})
