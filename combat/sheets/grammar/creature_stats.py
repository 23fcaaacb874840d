"""Reading a creature's own numbers, skills, traits and resistances."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from combat.names import fold
from combat.refusals import Refusal
from combat.sheets.bounds import ranges
from combat.sheets.grammar.cursor import MAX_QUOTED, Cursor, NoMatch, within
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.grammar.other_skills import read_other_skill
from combat.sheets.grammar.properties import read_terms
from combat.sheets.grammar.tokens import Shape
from combat.sheets.model import Reduction
from combat.text import _, term

_AMOUNT = ranges(Reduction)["amount"]  # also of a resistance
RESISTANCE_FIELDS = {Keyword.RESISTS: "resists", Keyword.IMMUNE: "immune", Keyword.SUSCEPTIBLE: "susceptible"}


class SheetEdit(NamedTuple):
    """Sets one key in one field of a sheet. A value of None removes it."""

    field: str
    key: str
    value: object = True


class OtherSkill(NamedTuple):
    name: str
    value: int


def read_creature_stats(
    cursor: Cursor, before: SheetEdit | None = None, *, skills_expected: bool = False
) -> list[SheetEdit]:
    """`before` is the edit before a comma, so the `cold` of `immune fire, cold` is an immunity."""
    edits = _more_zones(cursor, before)
    while not cursor.done:
        last = edits[-1] if edits else before
        edits += _read_stat(cursor, last.field if last else "", skills_expected)
    return edits


def _read_stat(cursor: Cursor, before: str, skills_expected: bool) -> list[SheetEdit]:
    vocabulary = cursor.vocabulary
    announced = bool(cursor.word(Keyword.SKILL))
    start = cursor.at
    with suppress(NoMatch):
        return _read_known(cursor, before)
    furthest, cursor.at = cursor.at, start
    # `Dodge (REF) 5` is a mistake in a known skill, and not a new one.
    if not cursor.sees(vocabulary.numbers):
        with suppress(NoMatch):
            name, value = read_other_skill(cursor, expected=announced or skills_expected)
            return [SheetEdit("other_skills", fold(name), OtherSkill(name, value))]
    cursor.at = furthest
    raise NoMatch


def _read_known(cursor: Cursor, before: str) -> list[SheetEdit]:
    vocabulary, start = cursor.vocabulary, cursor.at
    if key := cursor.term(vocabulary.numbers_and_traits):
        if key not in vocabulary.traits:
            return _read_number(cursor, key, start)
        if cursor.shape is not Shape.NUMBER:
            return [SheetEdit("traits", key)]
        cursor.at = start
    for numbers in vocabulary.by_zone.values():
        if zone := cursor.term(numbers):  # the `arms 2` of `SP torso 3, arms 2`
            return [SheetEdit("numbers", numbers[zone], cursor.number())]
    if key:
        cursor.term(vocabulary.traits)
        raise NoMatch
    if "reduction" in vocabulary.fields and cursor.word(Keyword.REDUCTION):
        return [SheetEdit("reduction", "", read_reduction(cursor))]
    word = cursor.word(*RESISTANCE_FIELDS)
    field = RESISTANCE_FIELDS[word] if word else before
    if field not in RESISTANCE_FIELDS.values():
        raise NoMatch
    if field == "resists" and vocabulary.resists_by_amount:
        kinds = read_terms(cursor, vocabulary.damage_types)
        amount = within(_AMOUNT, cursor.number(), term(kinds[0]))
        return [SheetEdit(field, kind, amount) for kind in kinds]
    kinds = read_terms(cursor, vocabulary.damage_types | vocabulary.conditions)
    return [SheetEdit(field, kind, 0 if field == "resists" else True) for kind in kinds]


def _read_number(cursor: Cursor, key: str, start: int) -> list[SheetEdit]:
    vocabulary = cursor.vocabulary
    if cursor.mark("-"):  # as in a ghoul's `Con —`
        return [SheetEdit("numbers", key, None)]
    value = cursor.distance(start) if key in vocabulary.distances else cursor.number()
    if cursor.mark("/") and (maximum := cursor.number()) != value:
        raise Refusal(
            _(
                "“{piece}”: a sheet holds only the full value, so write {what} {maximum}. "
                "What is left of it is kept in the fight.",
                piece=cursor.source(start, cursor.at)[:MAX_QUOTED],
                what=term(key),
                maximum=str(maximum)[:MAX_QUOTED],
            )
        )
    if key in vocabulary.units:
        cursor.word(vocabulary.units[key])
    if cursor.shape is Shape.SIGNED and cursor.tokens[cursor.at].text == _modifier(cursor, key, value):
        cursor.at += 1
    numbers = vocabulary.by_zone.get(key, {})
    keys = [numbers[zone] for zone in _read_zones(cursor, numbers)] or [key]
    return [SheetEdit("numbers", each, value) for each in keys]


def _modifier(cursor: Cursor, key: str, score: int) -> str | None:
    modifier = cursor.vocabulary.modifier_of(key, score)
    return None if modifier is None else f"{modifier:+}"


def _read_zones(cursor: Cursor, zones: Collection[str]) -> list[str]:
    """As in `on torso and arms`. In `SP 3 tail` the tail is a trait, and in `SP 3 head SP 5` a new number."""
    found: list[str] = []
    while zones:
        start = cursor.at
        surely_a_zone = cursor.word(Keyword.TO, Keyword.AND) or cursor.mark("&") or cursor.in_brackets
        is_a_stat = cursor.sees(cursor.vocabulary.numbers_and_traits)
        zone = cursor.term(zones)
        if not zone or cursor.shape is Shape.NUMBER or (is_a_stat and not surely_a_zone):
            cursor.at = start
            break
        found.append(zone)
    return found


def _more_zones(cursor: Cursor, before: SheetEdit | None) -> list[SheetEdit]:
    """The `arms` of `SP 3 (torso, arms)`."""
    for numbers in cursor.vocabulary.by_zone.values():
        if before and before.field == "numbers" and before.key in numbers.values():
            return [before._replace(key=numbers[zone]) for zone in _read_zones(cursor, numbers)]
    return []


def read_reduction(cursor: Cursor) -> Reduction:
    amount = within(_AMOUNT, cursor.number(), cursor.source())
    if not cursor.mark("/") or cursor.mark("-"):
        return Reduction(amount)
    enhancement, traits, joins = 0, [], set()
    while True:
        if cursor.shape is Shape.SIGNED and not enhancement:
            enhancement = within(ranges(Reduction)["enhancement"], cursor.number(), cursor.source())
        elif trait := cursor.term(cursor.vocabulary.bypasses):
            traits.append(trait)
        else:
            raise NoMatch
        if not (join := cursor.word(Keyword.AND, Keyword.OR)):
            traits = list(dict.fromkeys(traits))
            needs_all = Keyword.AND in joins and len(traits) + bool(enhancement) > 1
            return Reduction(amount, enhancement, tuple(traits), needs_all)
        joins.add(join)
        if len(joins) > 1:
            raise NoMatch
