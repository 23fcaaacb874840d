"""Tree → the chance of each total."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache, reduce
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import TypeAlias

from combat.dice.notation import Handful, Node, Operation, Wrapped, parse
from combat.dice.rolling import operate
from combat.words import Refusal, _

Spread: TypeAlias = Mapping[int, float]

_NEGLIGIBLE = 1e-9  # where an exploding die's tail is cut off
_MOST_WORK = 60_000
_TOO_MANY = _("Those dice have too many outcomes to work out the odds.")


@lru_cache(maxsize=256)
def spread(notation: str) -> Spread:
    return _of(parse(notation).tree)


def summed_spread(notations: Iterable[str]) -> Spread:
    return reduce(combine, map(spread, notations), {0: 1.0})


def combine(left: Spread, right: Spread, sign: str = "+") -> Spread:
    if len(left) * len(right) > _MOST_WORK:
        raise Refusal(_TOO_MANY)
    totals: defaultdict[int, float] = defaultdict(float)
    for one, chance in left.items():
        for other, other_chance in right.items():
            totals[one + other if sign == "+" else operate(one, sign, other)] += chance * other_chance
    return dict(totals)


def _of(node: Node) -> Spread:
    match node:
        case Handful():
            return _handful(node)
        case Operation(left, sign, right):
            return combine(_of(left), _of(right), sign)
        case Wrapped(inner, before):
            return combine({0: 1.0}, _of(inner), "-") if before == "-" else _of(inner)
    return {node: 1.0}


def _handful(dice: Handful) -> Spread:
    if dice.number * dice.sides > _MOST_WORK // 50:
        raise Refusal(_TOO_MANY)
    one = _die(dice)
    if dice.keep is None:
        return reduce(combine, [one] * dice.number, {0: 1.0})
    if comb(len(one) + dice.number - 1, dice.number) > _MOST_WORK // 10:
        raise Refusal(_TOO_MANY)
    totals: defaultdict[int, float] = defaultdict(float)
    for faces in combinations_with_replacement(sorted(one, reverse=dice.highest), dice.number):
        orders = factorial(dice.number) // prod(factorial(faces.count(face)) for face in set(faces))
        totals[sum(faces[: dice.keep])] += orders * prod(one[face] for face in faces)
    return dict(totals)


def _die(dice: Handful) -> Spread:
    chance, sides = 1 / dice.sides, dice.sides
    if not dice.explodes:
        return dict.fromkeys(range(1, sides + 1), chance)
    faces, carried = dict[int, float](), 0
    while chance > _NEGLIGIBLE:
        faces |= dict.fromkeys(range(carried + 1, carried + sides), chance)
        carried, chance = carried + sides, chance / sides
    return faces
