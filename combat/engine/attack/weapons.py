"""The weapon in hand, its ammunition, and finding the weapon that an action names."""

from collections.abc import Sequence

from combat.engine.actions import Ref
from combat.engine.context import ActionContext
from combat.engine.questions import Choice
from combat.engine.state.combatant import Combatant
from combat.names import pick
from combat.refusals import OutOfDate
from combat.sheets.model import Weapon
from combat.text import N_, Term, _

_IN_HAND = "in hand"


class Consumable(Term):
    AMMUNITION = N_("ammunition")
    RELIABILITY = N_("reliability")


def in_hand(combatant: Combatant) -> Weapon | None:
    """The weapon that it last attacked with, or else its first."""
    weapons, index = combatant.sheet.weapons, combatant.wear.get(_IN_HAND, 0)
    return weapons[index if index < len(weapons) else 0] if weapons else None


def wield(combatant: Combatant, weapon: Weapon) -> None:
    if weapon in combatant.sheet.weapons and weapon != in_hand(combatant):
        combatant.wear[_IN_HAND] = combatant.sheet.weapons.index(weapon)


def left_of(combatant: Combatant, full: int | None, wear: str) -> int | None:
    return None if full is None else max(0, full - combatant.wear.get(wear, 0))


def ammunition(combatant: Combatant, weapon: Weapon) -> int | None:
    return left_of(combatant, weapon.ammunition, shots_key(weapon))


def quivers(combatant: Combatant) -> dict[tuple[Term, str], int]:
    shots = ((weapon.name, ammunition(combatant, weapon)) for weapon in combatant.sheet.weapons)
    return {(Consumable.AMMUNITION, name): left for name, left in shots if left is not None}


def use_ammunition(combatant: Combatant, weapon: Weapon) -> None:
    if ammunition(combatant, weapon):
        combatant.wear[shots_key(weapon)] = combatant.wear.get(shots_key(weapon), 0) + 1


def shots_key(weapon: Weapon) -> str:
    """A weapon that is given a new number starts afresh from it."""
    return f"shots of {weapon.ammunition} for {weapon.name}"


def find_weapon(context: ActionContext, combatant: Combatant, ref: Ref, arms: Sequence[Weapon]) -> Weapon:
    if isinstance(ref, int):
        if not 1 <= ref <= len(arms):
            raise OutOfDate
        return arms[ref - 1]
    named = {
        word: weapon
        for weapon in arms[len(combatant.sheet.weapons) :]
        for word in context.caller.spellings(weapon.name)
    }
    named |= {weapon.name: weapon for weapon in reversed(arms)}
    return pick(ref, named, _("{name} has no weapon called “{text}”.", name=combatant.name, text=ref[:100]))


def weapon_choice(arms: Sequence[Weapon], chosen: Weapon) -> Choice | None:
    options = [(weapon.name, index) for index, weapon in enumerate(arms, 1)]
    return Choice("weapon", options, arms.index(chosen) + 1) if len(arms) > 1 and chosen in arms else None
