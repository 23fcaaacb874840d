"""Reading a creature's own numbers, traits and resistances."""

from typing import NamedTuple

from combat.sheets.bounds import ranges
from combat.sheets.grammar.cursor import Cursor, NoMatch, within
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.grammar.properties import read_terms
from combat.sheets.grammar.tokens import Shape
from combat.sheets.model import Reduction
from combat.text import term

_AMOUNT = ranges(Reduction)["amount"]  # also of a resistance
RESISTANCE_FIELDS = {Keyword.RESISTS: "resists", Keyword.IMMUNE: "immune", Keyword.SUSCEPTIBLE: "susceptible"}


class SheetEdit(NamedTuple):
    """Sets one key in one field of a sheet. A value of None removes it."""

    field: str
    key: str
    value: object = True


def read_creature_stats(cursor: Cursor, before: str = "") -> list[SheetEdit]:
    """`before` is the field of the previous edit, so the `cold` of `immune fire, cold` is an immunity."""
    edits: list[SheetEdit] = []
    while not cursor.done:
        edits += _read_stat(cursor, edits[-1].field if edits else before)
    return edits


def _read_stat(cursor: Cursor, before: str) -> list[SheetEdit]:
    vocabulary, start = cursor.vocabulary, cursor.at
    if key := cursor.term(vocabulary.numbers_and_traits):
        if key in vocabulary.traits:
            return [SheetEdit("traits", key)]
        if cursor.mark("-"):  # as in a ghoul's `Con —`
            return [SheetEdit("numbers", key, None)]
        return [
            SheetEdit(
                "numbers", key, cursor.distance(start) if key in vocabulary.distances else cursor.number()
            )
        ]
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
