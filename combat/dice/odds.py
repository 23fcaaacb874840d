"""Works out the chance of each total of a roll."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, reduce
from itertools import accumulate, combinations_with_replacement
from math import comb, factorial, prod
from operator import add, mul, sub, truediv
from typing import TypeAlias

from combat.dice.notation import DiceGroup, Node, Operation, Wrapped, parse
from combat.dice.rolling import operate
from combat.refusals import Refusal
from combat.text import _

Distribution: TypeAlias = Mapping[int, float]  # the chance of each total

MAX_TOTALS = 1200  # different results that one roll may have
MAX_STEPS = 150_000  # pairs of outcomes that may be worked through for one roll
_STEPS_FOR_A_KEPT_DIE = 4
_NEGLIGIBLE = 1e-9  # where an exploding die's tail is cut off
_TOO_MANY = _("Those dice have too many outcomes to work out the odds.")
_ROUGHLY: dict[str, Callable[[float, float], float]] = {"+": add, "-": sub, "*": mul, "/": truediv}


def distribution(notation: str) -> Distribution:
    return _summed((notation,))


def summed_distribution(notations: Iterable[str]) -> Distribution:
    return _summed(tuple(notations))


@lru_cache(maxsize=64)
def _summed(notations: tuple[str, ...]) -> Distribution:
    calculation = _Calculation()
    return reduce(calculation.combine, (calculation.of(parse(each).tree) for each in notations), {0: 1.0})


class _Calculation:
    """Counts steps over all the parts of a roll, and refuses once there are too many."""

    def __init__(self) -> None:
        self._steps = 0

    def of(self, node: Node) -> Distribution:
        match node:
            case DiceGroup():
                return self._group(node)
            case Operation(left, sign, right):
                return self.combine(self.of(left), self.of(right), sign)
            case Wrapped(inner, before):
                return self.combine({0: 1.0}, self.of(inner), "-") if before == "-" else self.of(inner)
        return {node: 1.0}

    def combine(self, left: Distribution, right: Distribution, sign: str = "+") -> Distribution:
        self._spend(len(left) * len(right))
        totals: defaultdict[int, float] = defaultdict(float)
        for one, chance in left.items():
            for other, other_chance in right.items():
                totals[one + other if sign == "+" else operate(one, sign, other)] += chance * other_chance
            if len(totals) > MAX_TOTALS:
                raise Refusal(_TOO_MANY)
        return dict(totals)

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise Refusal(_TOO_MANY)

    def _group(self, dice: DiceGroup) -> Distribution:
        if max(dice.number, 1) * dice.sides > MAX_TOTALS:
            raise Refusal(_TOO_MANY)
        if dice.keep is not None:
            return self._kept(dice)
        if dice.explodes or dice.rerolls:
            return reduce(self.combine, [_die(dice)] * dice.number, {0: 1.0})
        ways = [1]  # to roll each total, from the lowest up
        for _die_number in range(dice.number):
            self._spend(len(ways) + dice.sides)
            running = list(accumulate([0] * dice.sides + ways + [0] * (dice.sides - 1)))
            ways = [high - low for low, high in zip(running, running[dice.sides :], strict=False)]
        falls = dice.sides**dice.number
        return {total: count / falls for total, count in enumerate(ways, start=dice.number)}

    def _kept(self, dice: DiceGroup) -> Distribution:
        one = _die(dice)
        self._spend(comb(len(one) + dice.number - 1, dice.number) * dice.number * _STEPS_FOR_A_KEPT_DIE)
        totals: defaultdict[int, float] = defaultdict(float)
        for faces in combinations_with_replacement(sorted(one, reverse=dice.highest), dice.number):
            orders = factorial(dice.number) // prod(factorial(faces.count(face)) for face in set(faces))
            totals[sum(faces[: dice.keep])] += orders * prod(one[face] for face in faces)
        return dict(totals)


def _die(dice: DiceGroup) -> Distribution:
    sides = dice.sides
    after_reroll = len(dice.rerolls) / sides / sides
    faces = {face: after_reroll + (0 if face in dice.rerolls else 1 / sides) for face in range(1, sides + 1)}
    if dice.explodes:
        carried, chance = sides, faces.pop(sides) / sides
        while chance > _NEGLIGIBLE:
            faces |= dict.fromkeys(range(carried + 1, carried + sides), chance)
            carried, chance = carried + sides, chance / sides
    return faces


@lru_cache(maxsize=1024)
def rough_mean(notation: str) -> float:
    """The mean of a sheet's damage, but for rounding. It is quick however many dice there are."""

    def mean(node: Node) -> float:
        match node:
            case DiceGroup():
                return node.number * (node.sides + 1) / 2
            case Wrapped(inner, before, _after):
                return -mean(inner) if before == "-" else mean(inner)
            case Operation(left, sign, right):
                return _ROUGHLY[sign](mean(left), mean(right))
        return node

    return mean(parse(notation).tree) if notation else 0
