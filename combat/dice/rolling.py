"""Rolls parsed notation, and keeps every face that was rolled."""

import operator
from collections.abc import Callable
from itertools import chain, repeat
from typing import NamedTuple

from combat.dice.notation import DiceGroup, Node, Operation, Wrapped
from combat.dice.source import Dice
from combat.refusals import Refusal
from combat.text import _

MAX_TOTAL = 10**15
_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class RolledDice(NamedTuple):
    dice: DiceGroup
    faces: tuple[int, ...]
    dropped: frozenset[int]  # indexes into faces


class RollResult(NamedTuple):
    total: int
    parts: tuple[str | RolledDice, ...]  # the expression as written, with the dice thrown

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(chain.from_iterable([part.faces for part in self.parts if isinstance(part, RolledDice)]))

    @property
    def notation(self) -> str:
        return "".join(part if isinstance(part, str) else str(part.dice) for part in self.parts)


def evaluate(node: Node, dice: Dice) -> RollResult:
    match node:
        case DiceGroup():
            return _roll_group(node, dice)
        case Wrapped(inner, before, after):
            total, parts = evaluate(inner, dice)
            return RollResult(-total if before == "-" else total, (before, *parts, after))
        case Operation(_, sign, _):
            left, right = evaluate(node.left, dice), evaluate(node.right, dice)
            return RollResult(
                operate(left.total, sign, right.total), (*left.parts, f" {sign} ", *right.parts)
            )
    return RollResult(node, (str(node),))


def operate(left: int, sign: str, right: int) -> int:
    if sign == "/" and right == 0:
        raise Refusal(_("That roll divides by zero."))
    total = _OPERATIONS[sign](left, right)
    if abs(total) > MAX_TOTAL:
        raise Refusal(_("That roll's result is too large."))
    return total


def explode(dice: Dice, sides: int) -> list[int]:
    """One die, rolled again for as long as it shows its highest face."""
    return _exploded(dice.roll(sides), dice, sides)


def _exploded(first: int, dice: Dice, sides: int) -> list[int]:
    faces = [first]
    while faces[-1] == sides:
        faces.append(dice.roll(sides))
    return faces


class _Die(NamedTuple):
    rerolled: list[int]
    faces: list[int]  # several, if it exploded


def _roll_die(group: DiceGroup, dice: Dice) -> _Die:
    face, rerolled = dice.roll(group.sides), []
    if face in group.rerolls:
        rerolled.append(face)
        face = dice.roll(group.sides)
    return _Die(rerolled, _exploded(face, dice, group.sides) if group.explodes else [face])


def _roll_group(group: DiceGroup, dice: Dice) -> RollResult:
    if group.keep is None and not (group.explodes or group.rerolls):
        faces = tuple(map(dice.roll, repeat(group.sides, group.number)))
        return RollResult(sum(faces), (RolledDice(group, faces, frozenset()),))
    each = [_roll_die(group, dice) for _die in range(group.number)]
    ranked = sorted(range(len(each)), key=lambda place: sum(each[place].faces), reverse=group.highest)
    kept = set(ranked[: group.keep])
    rolled: list[tuple[int, bool]] = []
    for place, die in enumerate(each):
        rolled += [(face, False) for face in die.rerolled] + [(face, place in kept) for face in die.faces]
    dropped = frozenset(index for index, (_face, counts) in enumerate(rolled) if not counts)
    result = RolledDice(group, tuple(face for face, _counts in rolled), dropped)
    return RollResult(sum(face for face, counts in rolled if counts), (result,))
