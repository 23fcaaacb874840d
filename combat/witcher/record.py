"""What has been used up against a sheet: showing it, and mending it when the sheet is edited."""

from combat.engine import roster
from combat.engine.actions import Edit
from combat.engine.combatant import Combatant
from combat.engine.play import Play
from combat.witcher.armour import layers, stopping_power
from combat.witcher.locations import Location, body
from combat.witcher.terms import Stat
from combat.witcher.upkeep import AIM, DEFENCES
from combat.witcher.weapons import ammunition, ammunition_key, reliability, wear_key
from combat.words import Blank, _, term


def rows(combatant: Combatant) -> list[Blank]:
    found: list[Blank] = []
    armour = [
        _("{location} {sp}", location=each, sp=stopping_power(combatant, each)) for each in body(combatant)
    ]
    if any(any(layers(combatant.sheet, each)) for each in body(combatant)):
        found.append(_("SP now: {armour}", armour=armour))
    for weapon in combatant.sheet.weapons:
        if wear_key(weapon) in combatant.wear:
            found.append(
                _(
                    "{weapon}: reliability {left}",
                    weapon=weapon.name,
                    left=reliability(combatant, weapon) or 0,
                )
            )
        if (left := ammunition(combatant, weapon)) is not None:
            found.append(_("{weapon}: ammunition {left}", weapon=weapon.name, left=left))
    if Stat.LUCK in combatant.sheet.numbers:
        found.append(
            _(
                "Luck left: {left}",
                left=max(0, combatant.sheet.numbers[Stat.LUCK] - combatant.wear.get(Stat.LUCK, 0)),
            )
        )
    if defences := combatant.tally.get(DEFENCES):
        found.append(_("Defences this round: {n}", n=defences))
    if aim := combatant.tally.get(AIM):
        found.append(_("Aiming: +{n}", n=aim))
    if combatant.standing:
        found.append(_("Standing defence: {defence}", defence=term(combatant.standing)))
    return found


def edit(play: Play, action: Edit) -> None:
    """Whatever is given a new number starts afresh from it."""
    before = {key: combatant.sheet for key, combatant in play.fight.combatants.items()}
    roster.edit(play, action)
    for key, combatant in play.fight.combatants.items():
        old, new = before[key], combatant.sheet
        if old is new:
            continue
        renewed: list[str] = [each for each in Location if layers(old, each) != layers(new, each)]
        renewed += [
            name(w) for w in new.weapons if w not in old.weapons for name in (wear_key, ammunition_key)
        ]
        renewed += [Stat.LUCK] * (old.numbers.get(Stat.LUCK) != new.numbers.get(Stat.LUCK))
        combatant.wear = {name: amount for name, amount in combatant.wear.items() if name not in renewed}
