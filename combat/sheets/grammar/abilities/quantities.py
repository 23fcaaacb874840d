"""Reading amounts: dice, distances and durations, and what they grow with."""

from collections.abc import Callable
from contextlib import suppress

from combat.sheets.abilities.model import Duration, Quantity
from combat.sheets.abilities.terms import Measure, TimeUnit, Word
from combat.sheets.bounds import ranges
from combat.sheets.change import Scaling
from combat.sheets.grammar.cursor import MAX_QUOTED, Cursor, NoMatch, plain_dice, required, within
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.grammar.tokens import Shape
from combat.sheets.vocabulary import between, terms

LARGE = between(0, 10_000)
UNITS = terms(TimeUnit)
_LIMITS = ranges(Scaling)
_MEASURES = terms(Measure, [Word.LEVELS])


def read_number(cursor: Cursor, allowed: range) -> int:
    return within(allowed, cursor.number(), cursor.clause().source()[:MAX_QUOTED])


def read_dice(cursor: Cursor) -> str:
    """Dice or a number."""
    if dice := cursor.take(Shape.DICE):
        return plain_dice(dice + (f"{cursor.number():+}" if cursor.shape is Shape.SIGNED else ""))
    return plain_dice(required(cursor.take(Shape.NUMBER)))


def read_count(cursor: Cursor) -> str:
    """Dice, or a number that may be larger than any damage."""
    return str(read_number(cursor, LARGE)) if cursor.shape is Shape.NUMBER else read_dice(cursor)


def read_metres(cursor: Cursor) -> str:
    if cursor.shape is not Shape.NUMBER:
        raise NoMatch
    metres = cursor.distance(max(0, cursor.at - 1))
    return str(within(LARGE, metres, cursor.clause().source()[:MAX_QUOTED]))


def read_scaling(cursor: Cursor, first: str, amount: Callable[[Cursor], str]) -> Quantity:
    """What may follow the `first` amount: `per level max 10`, or `plus 1 per level`."""
    start, base = cursor.at, ""
    with suppress(NoMatch):
        if cursor.says(Word.PLUS):
            base, repeated = first, amount(cursor)
        else:
            repeated = first
        if cursor.says(Word.PER) or cursor.mark("/"):
            return Quantity(repeated, _read_rate(cursor, base))
    cursor.at = start
    return Quantity(first)


def _read_rate(cursor: Cursor, base: str) -> Scaling:
    every = read_number(cursor, _LIMITS["every"]) if cursor.shape is Shape.NUMBER else 1
    per = required(cursor.term(_MEASURES | cursor.vocabulary.measures))
    down, most = cursor.says(Word.ROUNDED_DOWN), read_most(cursor)
    down = cursor.says(Word.ROUNDED_DOWN) or down
    per = Measure.LEVEL.value if per == Word.LEVELS else per
    return Scaling(per, every, most, down, base, of_score=per in cursor.vocabulary.scores)


def read_most(cursor: Cursor) -> int:
    """`max 10`, which may have a comma before it. 0 if it isn't there."""
    start = cursor.at
    cursor.take(Shape.COMMA)
    if cursor.says(Word.MAX):
        return read_number(cursor, _LIMITS["most"])
    cursor.at = start
    return 0


def read_distance(cursor: Cursor) -> Quantity:
    return read_scaling(cursor, read_metres(cursor), read_metres)


def read_duration(cursor: Cursor) -> Duration | None:
    """`3 rounds`, `for 1d6 minutes`, `1 round per level` or `rounds 3`. Without one, the cursor stays."""
    start = cursor.at
    with suppress(NoMatch):
        cursor.says(Word.FOR)
        unit = _unit(cursor)
        length = read_count(cursor)
        unit = unit or required(_unit(cursor))

        def more(cursor: Cursor) -> str:
            count = read_count(cursor)
            if _unit(cursor) not in (None, unit):
                raise NoMatch
            return count

        return Duration(read_scaling(cursor, length, more), unit)
    cursor.at = start
    return None


def _unit(cursor: Cursor) -> TimeUnit | None:
    if cursor.word(Keyword.ROUNDS):
        return TimeUnit.ROUNDS
    found = cursor.term(UNITS)
    return TimeUnit(found) if found else None
