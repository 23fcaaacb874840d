"""Working out the amounts that grow with a level or with the power chosen."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from combat.sheets.abilities.model import Ability, Quantity, Test
from combat.sheets.abilities.terms import Measure
from combat.sheets.change import Change, Scaling
from combat.sheets.model import LevelStat

Found = TypeVar("Found")

_NOT_OF_THE_SHEET = frozenset(Measure)
_LEADING_NUMBER = re.compile(r"(?:^|(?<=[+-]))[0-9]+")  # of each term: the 2 and the 3 of 2d6+3


@lru_cache(maxsize=1024)
def measures(ability: Ability) -> frozenset[str]:
    """What the ability's amounts grow with."""
    return frozenset(scaling.per for scaling in scalings(ability))


@lru_cache(maxsize=1024)
def lacks_a_dc(ability: Ability) -> bool:
    """Whether a test has none, so that it has to come from the user's sheet."""
    return any(test.against and test.dc is None for test in _all_within(ability, Test))


def scalings(value: object) -> Iterator[Scaling]:
    return _all_within(value, Scaling)


def _all_within(value: object, kind: type[Found]) -> Iterator[Found]:
    if isinstance(value, kind):
        yield value
    elif isinstance(value, Struct | tuple):
        for inner in astuple(value) if isinstance(value, Struct) else value:
            yield from _all_within(inner, kind)


@lru_cache(maxsize=1024)
def scaled(ability: Ability, power: int, level: int, numbers: tuple[tuple[str, int], ...] = ()) -> Ability:
    """The ability with plain dice and numbers for all its amounts, and with the chosen power as its cost.

    `numbers` are those of the user's sheet that it grows with.
    """
    values = {Measure.STA: power, Measure.POINT: power, Measure.LEVEL: level, **dict(numbers)}
    plain: Ability = _scaled(ability, values) if measures(ability) else ability
    return replace(plain, power=None, paid_power=False, cost=power if ability.paid_power else ability.cost)


def scaled_by_sheet(ability: Ability, power: int, numbers: Mapping[str, int]) -> Ability:
    """As `scaled`, with the sheet's numbers. One that it lacks is not asked for, and counts as the least."""
    level = ability.level or numbers.get(LevelStat.LEVEL) or numbers.get(LevelStat.CASTER_LEVEL, 1)
    return scaled(ability, power, level, tuple((key, numbers.get(key, 0)) for key in sheet_measures(ability)))


def sheet_measures(ability: Ability) -> list[str]:
    """What it grows with, besides the level and the power."""
    return sorted(measures(ability) - _NOT_OF_THE_SHEET)


def _scaled(value: Any, values: Mapping[str, int]) -> Any:
    match value:
        case Quantity(dice, Scaling() as scaling):
            times = _times(scaling, values)
            repeated = _LEADING_NUMBER.sub(lambda number: str(int(number[0]) * times), dice) if times else ""
            return Quantity(_sum(scaling.base, repeated) or "0")
        case Change(scaling=Scaling() as scaling):
            amount = int(scaling.base or 0) + value.amount * _times(scaling, values)
            return replace(value, amount=amount, scaling=None)
        case Struct():
            return type(value)(**{key: _scaled(each, values) for key, each in asdict(value).items()})
        case tuple():
            return tuple(_scaled(each, values) for each in value)
    return value


def _times(scaling: Scaling, values: Mapping[str, int]) -> int:
    """A level or a power counts at least once, unless there is a base amount."""
    measured = values.get(scaling.per, 0)
    if scaling.of_score:
        measured = measured // 2 - 5
    times = measured // scaling.every if scaling.down else -(-measured // scaling.every)
    least = 1 if scaling.per in tuple(Measure) and not scaling.base else 0
    return max(least, min(times, scaling.most or times))


def _sum(first: str, second: str) -> str:
    if first.isdigit() and second.isdigit():
        return str(int(first) + int(second))
    return "+".join(filter(None, (first, second)))
