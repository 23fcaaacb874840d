"""What has been used up against a sheet: showing it, and mending it when the sheet is edited."""

from collections.abc import Iterator

from combat.engine.attack.weapons import Consumable, ammunition, quivers, shots_key
from combat.engine.state.combatant import Combatant
from combat.sheets.model import Sheet
from combat.text import Term, Text, _, term
from combat.witcher.attack.weapons import reliability, wear_key
from combat.witcher.health.armour import layers, stopping_power
from combat.witcher.health.conditions import below_threshold
from combat.witcher.health.locations import Location, body
from combat.witcher.options import Tally
from combat.witcher.sheet.stats import luck_left
from combat.witcher.sheet.terms import Stat


def rows(combatant: Combatant) -> list[Text]:
    return [*_gear(combatant), *_standing(combatant)]


def _gear(combatant: Combatant) -> Iterator[Text]:
    parts = body(combatant)
    if any(any(layers(combatant.sheet, part)) for part in parts):
        armour = [_("{location} {sp}", location=part, sp=stopping_power(combatant, part)) for part in parts]
        yield _("SP now: {armour}", armour=armour)
    for weapon in combatant.sheet.weapons:
        if wear_key(weapon) in combatant.wear:
            yield _(
                "{weapon}: reliability {left}", weapon=weapon.name, left=reliability(combatant, weapon) or 0
            )
        if (left := ammunition(combatant, weapon)) is not None:
            yield _("{weapon}: ammunition {left}", weapon=weapon.name, left=left)


def _standing(combatant: Combatant) -> Iterator[Text]:
    if below_threshold(combatant):
        yield _("Below the wound threshold: REF, DEX, INT and WILL are halved.")
    if Stat.LUCK in combatant.sheet.numbers:
        yield _("Luck left: {left}", left=luck_left(combatant))
    if defences := combatant.tally.get(Tally.DEFENCES):
        yield _("Defences this round: {n}", n=defences)
    if aim := combatant.tally.get(Tally.AIM):
        yield _("Aiming: +{n}", n=aim)
    if combatant.standing:
        yield _("Standing defence: {defence}", defence=term(combatant.standing))


def supplies(combatant: Combatant) -> dict[tuple[Term, str], int]:
    left: dict[tuple[Term, str], int] = {
        (part, ""): stopping_power(combatant, part) for part in body(combatant)
    }
    if Stat.LUCK in combatant.sheet.numbers:
        left[Stat.LUCK, ""] = luck_left(combatant)
    for weapon in combatant.sheet.weapons:
        if (points := reliability(combatant, weapon)) is not None:
            left[Consumable.RELIABILITY, weapon.name] = points
    return left | quivers(combatant)


def sheet_edited(combatant: Combatant, old: Sheet) -> None:
    """Whatever is given a new number starts afresh from it."""
    new = combatant.sheet
    if not combatant.wear or old == new:
        return
    renewed: list[str] = [each for each in Location if layers(old, each) != layers(new, each)]
    before = {weapon.name: weapon for weapon in old.weapons}
    for weapon in new.weapons:
        if weapon.name not in before or before[weapon.name].reliability != weapon.reliability:
            renewed.append(wear_key(weapon))
        if weapon.name not in before or before[weapon.name].ammunition != weapon.ammunition:
            renewed.append(shots_key(weapon))
    if old.numbers.get(Stat.LUCK) != new.numbers.get(Stat.LUCK):
        renewed.append(Stat.LUCK)
    combatant.wear = {name: amount for name, amount in combatant.wear.items() if name not in renewed}
