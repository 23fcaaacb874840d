"""Reading what a creature is, apart from what it carries: numbers, traits and resistances."""

from typing import NamedTuple

from combat.sheets.cursor import Cursor, Stuck, within
from combat.sheets.items import RANGES
from combat.sheets.keywords import Word
from combat.sheets.model import Reduction
from combat.sheets.properties import several
from combat.sheets.tokens import Shape
from combat.sheets.vocabulary import between
from combat.text import term

AMOUNT = between(1, 200)
GUARDS = {Word.RESISTS: "resists", Word.IMMUNE: "immune", Word.SUSCEPTIBLE: "susceptible"}


class Entry(NamedTuple):
    """One thing to be set on a sheet or, with no value, taken off it."""

    field: str
    key: str
    value: object = True


def read_figures(cursor: Cursor, before: str = "") -> list[Entry]:
    """`before` is the field of the last entry, which `immune fire, cold` goes on with."""
    entries: list[Entry] = []
    while not cursor.done:
        entries += _read_figure(cursor, entries[-1].field if entries else before)
    return entries


def _read_figure(cursor: Cursor, before: str) -> list[Entry]:
    vocabulary, start = cursor.vocabulary, cursor.at
    if key := cursor.term(vocabulary.figures):
        if key in vocabulary.traits:
            return [Entry("traits", key)]
        if cursor.mark("-"):  # as in a ghoul's `Con —`
            return [Entry("numbers", key, None)]
        return [
            Entry("numbers", key, cursor.distance(start) if key in vocabulary.distances else cursor.number())
        ]
    if "reduction" in vocabulary.fields and cursor.word(Word.REDUCTION):
        return [Entry("reduction", "", read_reduction(cursor))]
    word = cursor.word(*GUARDS)
    field = GUARDS[word] if word else before
    if field not in GUARDS.values():
        raise Stuck
    if field == "resists" and vocabulary.resists_by_amount:
        kinds = several(cursor, vocabulary.harms)
        amount = within(AMOUNT, cursor.number(), term(kinds[0]))
        return [Entry(field, kind, amount) for kind in kinds]
    kinds = several(cursor, vocabulary.harms | vocabulary.conditions)
    return [Entry(field, kind, 0 if field == "resists" else True) for kind in kinds]


def read_reduction(cursor: Cursor) -> Reduction:
    amount = within(AMOUNT, cursor.number(), cursor.source())
    if not cursor.mark("/") or cursor.mark("-"):
        return Reduction(amount)
    enhancement, traits, joins = 0, [], set()
    while True:
        if cursor.shape is Shape.SIGNED and not enhancement:
            enhancement = within(RANGES["enhancement"], cursor.number(), cursor.source())
        elif trait := cursor.term(cursor.vocabulary.bypasses):
            traits.append(trait)
        else:
            raise Stuck
        if not (join := cursor.word(Word.AND, Word.OR)):
            traits = list(dict.fromkeys(traits))
            needs_all = Word.AND in joins and len(traits) + bool(enhancement) > 1
            return Reduction(amount, enhancement, tuple(traits), needs_all)
        joins.add(join)
        if len(joins) > 1:
            raise Stuck
