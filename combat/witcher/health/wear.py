"""Showing wear, ammunition and Luck, and resetting wear when the sheet is edited."""

from collections.abc import Iterator

from combat.engine.abilities.prices import ability_supplies
from combat.engine.attack.weapons import Consumable, ammunition, ammunition_supplies
from combat.engine.state.combatant import Combatant
from combat.sheets.model import Sheet
from combat.text import Term, Text, _
from combat.witcher.attack.weapons import reliability
from combat.witcher.health.armour import layers, stopping_power
from combat.witcher.health.conditions import below_threshold
from combat.witcher.health.locations import body_locations
from combat.witcher.sheet.stats import luck_left
from combat.witcher.sheet.terms import Stat
from combat.witcher.state import counts_of, set_wear, standing_defence, wear_of


def status_rows(combatant: Combatant) -> list[Text]:
    return [*_gear_rows(combatant), *_other_rows(combatant)]


def _gear_rows(combatant: Combatant) -> Iterator[Text]:
    parts = body_locations(combatant)
    if any(any(layers(combatant.sheet, part)) for part in parts):
        armour = [_("{location} {sp}", location=part, sp=stopping_power(combatant, part)) for part in parts]
        yield _("SP now: {armour}", armour=armour)
    for weapon in combatant.sheet.weapons:
        if weapon.name in wear_of(combatant).reliability:
            yield _(
                "{weapon}: reliability {left}", weapon=weapon.name, left=reliability(combatant, weapon) or 0
            )
        if (left := ammunition(combatant, weapon)) is not None:
            yield _("{weapon}: ammunition {left}", weapon=weapon.name, left=left)


def _other_rows(combatant: Combatant) -> Iterator[Text]:
    if below_threshold(combatant):
        yield _("Below the wound threshold: REF, DEX, INT and WILL are halved.")
    if care := wear_of(combatant).care:
        yield _("Tended with {skill}", skill=care)
    if Stat.LUCK in combatant.sheet.numbers:
        yield _("Luck left: {left}", left=luck_left(combatant))
    if defences := counts_of(combatant).defences:
        yield _("Defences this round: {n}", n=defences)
    if aim := counts_of(combatant).aim:
        yield _("Aiming: +{n}", n=aim)
    if standing := standing_defence(combatant):
        yield _("Standing defence: {defence}", defence=standing)


def supplies(combatant: Combatant) -> dict[tuple[Term, str], int]:
    """What is left of SP, Luck, reliability and ammunition, by kind and item."""
    left: dict[tuple[Term, str], int] = {
        (part, ""): stopping_power(combatant, part) for part in body_locations(combatant)
    }
    if Stat.LUCK in combatant.sheet.numbers:
        left[Stat.LUCK, ""] = luck_left(combatant)
    for weapon in combatant.sheet.weapons:
        if (points := reliability(combatant, weapon)) is not None:
            left[Consumable.RELIABILITY, weapon.name] = points
    return left | ammunition_supplies(combatant) | ability_supplies(combatant)


def sheet_edited(combatant: Combatant, old: Sheet) -> None:
    """Clears the wear of any armour, weapon or Luck whose number on the sheet has changed."""
    new, wear = combatant.sheet, wear_of(combatant)
    if not combatant.wear or old == new:
        return
    before, after = ({weapon.name: weapon.reliability for weapon in sheet.weapons} for sheet in (old, new))
    set_wear(
        combatant,
        armour={part: lost for part, lost in wear.armour.items() if layers(old, part) == layers(new, part)},
        reliability={
            name: lost for name, lost in wear.reliability.items() if before.get(name) == after.get(name)
        },
        luck=wear.luck if old.numbers.get(Stat.LUCK) == new.numbers.get(Stat.LUCK) else 0,
    )
