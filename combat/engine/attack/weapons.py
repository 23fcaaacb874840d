"""The weapon in hand, its ammunition, and finding the weapon that an action names."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.engine.actions import Ref
from combat.engine.context import ActionContext
from combat.engine.questions import Choice
from combat.engine.state.combatant import Combatant, Shots
from combat.names import fold, pick
from combat.refusals import OutOfDate
from combat.sheets.model import Weapon
from combat.text import N_, Term, _
from combat.translation import spellings, translations

_FISTS = frozenset(map(fold, spellings("weapon name", "fist")))


class Consumable(Term):
    AMMUNITION = N_("ammunition")
    RELIABILITY = N_("reliability")


def in_hand(combatant: Combatant) -> Weapon | None:
    """The weapon that the combatant last attacked with, or else its first."""
    weapons, index = combatant.sheet.weapons, combatant.gear.in_hand
    return weapons[index if index < len(weapons) else 0] if weapons else None


def wield(combatant: Combatant, weapon: Weapon) -> None:
    if weapon in combatant.sheet.weapons and weapon != in_hand(combatant):
        combatant.gear = replace(combatant.gear, in_hand=combatant.sheet.weapons.index(weapon))


def ammunition(combatant: Combatant, weapon: Weapon) -> int | None:
    """The shots left, or `None` for a weapon whose ammunition is not counted."""
    if weapon.ammunition is None:
        return None
    used = (s.used for s in combatant.gear.shots if (s.weapon, s.full) == (weapon.name, weapon.ammunition))
    return max(0, weapon.ammunition - next(used, 0))


def ammunition_supplies(combatant: Combatant) -> dict[tuple[Term, str], int]:
    """The shots left for each weapon, in the form of `HealthRules.supplies`."""
    shots = ((weapon.name, ammunition(combatant, weapon)) for weapon in combatant.sheet.weapons)
    return {(Consumable.AMMUNITION, name): left for name, left in shots if left is not None}


def use_ammunition(combatant: Combatant, weapon: Weapon) -> None:
    if weapon.ammunition and (left := ammunition(combatant, weapon)):
        others = (shots for shots in combatant.gear.shots if shots.weapon != weapon.name)
        shots = Shots(weapon.name, weapon.ammunition, weapon.ammunition - left + 1)
        combatant.gear = replace(combatant.gear, shots=(*others, shots))


def forget_old_ammunition(combatant: Combatant) -> None:
    """After an edit, drops the shots counted for weapons that were removed or given new ammunition."""
    current = {(weapon.name, weapon.ammunition) for weapon in combatant.sheet.weapons}
    shots = tuple(each for each in combatant.gear.shots if (each.weapon, each.full) in current)
    combatant.gear = replace(combatant.gear, shots=shots)


def find_weapon(context: ActionContext, combatant: Combatant, ref: Ref, weapons: Sequence[Weapon]) -> Weapon:
    if isinstance(ref, int):
        if not 1 <= ref <= len(weapons):
            raise OutOfDate
        return weapons[ref - 1]
    named = {
        word: weapon
        for weapon in weapons[len(combatant.sheet.weapons) :]
        for word in translations(weapon.name)
    }
    named |= {weapon.name: weapon for weapon in reversed(weapons)}
    return pick(ref, named, _("{name} has no weapon called “{text}”.", name=combatant.name, text=ref[:100]))


def weapon_called(weapon: Weapon, name: str) -> bool:
    """Whether an ability that names a weapon means this one: `claw` means `2 claws`, and `fist` a punch."""
    own, wanted = fold(weapon.name), fold(name)
    return f" {wanted}" in f" {own}" or wanted.startswith(own) or {own, wanted} <= _FISTS


def weapon_choice(weapons: Sequence[Weapon], chosen: Weapon) -> Choice | None:
    """A menu of the weapons with one selected, or `None` if there is nothing to choose."""
    options = [(weapon.name, index) for index, weapon in enumerate(weapons, 1)]
    return (
        Choice("weapon", options, weapons.index(chosen) + 1)
        if len(weapons) > 1 and chosen in weapons
        else None
    )
