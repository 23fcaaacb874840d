"""A number together with every step that made it."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import TypeAlias

from msgspec import Struct

from combat.dice import Dice, evaluate, parse
from combat.dice.notation import MAX_DIGITS, Node, count_dice, summands
from combat.engine.state.combatant import Combatant
from combat.text import N_, Term


class CommonReason(Term):
    """Reasons for a modifier that no one game owns."""

    GIVEN = N_("modifier")
    WEAPON = N_("weapon")
    COVER = N_("cover")
    RANGE = N_("range")


class RolledDice(Struct, frozen=True, array_like=True, tag="throw"):
    dice: str
    faces: tuple[int, ...]
    value: int
    reason: str = ""


class Modifier(Struct, frozen=True, array_like=True, tag="add"):
    reason: str
    value: int
    secret: bool = False
    custom: bool = False  # the reason is a user's own text
    concealed: bool = False  # it comes from a secret effect, so no setting shows it to players


class Scale(Struct, frozen=True, array_like=True, tag="scale"):
    """A step that multiplies the amount so far by `times / over`."""

    reason: str
    times: int = 1
    over: int = 1
    secret: bool = False


RollStep: TypeAlias = RolledDice | Modifier | Scale
_VALUE: Callable[[RolledDice | Modifier], int] = attrgetter("value")


class Roll(Struct, frozen=True, array_like=True):
    total: int | None  # `None` when the dice are rolled at the table, and only modifiers are known
    steps: tuple[RollStep, ...]
    secret: bool = False  # players don't see the total
    partial: bool = False  # only in a player's view: secret steps are gone, so the rest don't add up
    npc_dice: bool = False  # an NPC rolled; its dice and the total together would reveal its bonus
    rolled: "Roll | None" = None  # only in a player's view: the sum that a partial roll began with


def sheet_modifier(combatant: Combatant, reason: str, value: int) -> Modifier:
    """A number from a sheet: secret, if the sheet is an NPC's."""
    return Modifier(reason, value, secret=combatant.npc)


def total(steps: Iterable[RolledDice | Modifier]) -> int:
    return sum(map(_VALUE, steps))


def given_modifier(amount: int) -> list[Modifier]:
    """What the user typed in the `modifier` option."""
    return [Modifier(CommonReason.GIVEN, amount)] if amount else []


def summed(steps: Sequence[RolledDice | Modifier], *, secret: bool = False) -> Roll:
    return Roll(total(steps), tuple(steps), secret)


def at_the_table(modifiers: Iterable[Modifier]) -> Roll:
    """A roll that the players make with real dice: only its modifiers are known."""
    return Roll(None, tuple(modifiers))


def apply_steps(amount: int, steps: Iterable[Modifier | Scale]) -> int:
    """Applies the steps to an amount in order, rounding down and never going below 0."""
    amount = max(0, amount)
    for step in steps:
        amount = amount * step.times // step.over if isinstance(step, Scale) else max(0, amount + step.value)
    return amount


def roll_die(dice: Dice, sides: int) -> RolledDice:
    face = dice.roll(sides)
    return RolledDice(f"d{sides}", (face,), face)


def roll_notation(
    notation: str, dice: Dice, reason: str = "", *, secret: bool = False
) -> list[RolledDice | Modifier]:
    """Rolls an expression term by term. Its flat terms become one modifier, which may be secret."""
    if notation.isdecimal() and len(notation) <= MAX_DIGITS:  # such as damage that was rolled for all targets
        return [Modifier(reason, int(notation), secret)]
    steps: list[RolledDice | Modifier] = []
    flat = []
    for sign, node, has_dice in _terms(notation):
        outcome = evaluate(node, dice)
        if has_dice:
            steps.append(RolledDice(outcome.notation, outcome.faces, sign * outcome.total, reason))
        else:
            flat.append(sign * outcome.total)
    return [*steps, Modifier(reason, sum(flat), secret)] if flat else steps


@lru_cache(maxsize=512)
def _terms(notation: str) -> tuple[tuple[int, Node, bool], ...]:
    """Each with its sign, and whether it has dice."""
    return tuple((sign, node, bool(count_dice(node))) for sign, node in summands(parse(notation).tree))
