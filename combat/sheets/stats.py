"""The `stats` grammar: one for every game, in every language. docs/stats.md describes it."""

from msgspec import json

from combat.refusals import Refusal
from combat.sheets.change import Change
from combat.sheets.grammar.cursor import MAX_QUOTED, MAX_STATS, Cursor, NoMatch, pieces, within
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.grammar.reading import apply_edits, read_edits
from combat.sheets.grammar.tokens import Shape
from combat.sheets.grammar.writing import Writer
from combat.sheets.model import Sheet
from combat.sheets.vocabulary import Vocabulary, between
from combat.text import Phrase, _, term
from combat.translation import LANGUAGES

MAX_CHANGES = 20
_CHANGE = between(-100, 100)
_DIVISOR = between(1, 10)
_EMPTY = Sheet()
_SURELY_FITS = MAX_STATS // 4  # in no language are stats four times as long as the sheet's JSON


def read_sheet(
    text: str,
    vocabulary: Vocabulary,
    base: Sheet = _EMPTY,
    *,
    unit: Keyword | None = None,
    warnings: list[Phrase] | None = None,
    most_faults: int = 1,
) -> Sheet:
    """The `base` sheet with the typed stats applied to it.

    `unit` is used for distances that have none. A name that may hold rules is refused, unless there is a
    list of `warnings`: then it is kept, and reported there.
    """
    edits = read_edits(text, vocabulary, base, unit, warnings, most_faults=most_faults)
    return require_editable(apply_edits(base, edits, vocabulary), vocabulary)


def require_editable(sheet: Sheet, vocabulary: Vocabulary) -> Sheet:
    """The sheet has to fit the edit form in every language."""
    if len(json.encode(sheet)) > _SURELY_FITS and any(
        len(write_sheet(sheet, vocabulary, language, tidy=False)) > MAX_STATS for language in LANGUAGES
    ):
        raise Refusal(_("Written out, this sheet would be over {limit} characters long.", limit=MAX_STATS))
    return sheet


def write_sheet(sheet: Sheet, vocabulary: Vocabulary, language: str = "en", *, tidy: bool = True) -> str:
    """A line of numbers, a line of traits, and a line for each weapon, piece of armour and spell."""
    return "\n".join(Writer(vocabulary, language, tidy).lines(sheet))


def validated_sheet(sheet: Sheet, vocabulary: Vocabulary) -> Sheet:
    """Check an imported sheet by the rules of typed stats: write it out, and read it back."""
    typed = read_sheet(write_sheet(sheet, vocabulary, tidy=False), vocabulary)
    for field in Sheet.__struct_fields__:
        given, read = getattr(sheet, field), getattr(typed, field)
        if given != read:
            odd = next((each for each in given if each not in read), "") if field != "reduction" else ""
            what = str(getattr(odd, "name", odd))[:MAX_QUOTED] or field
            raise Refusal(_("“{what}” is not written as an export writes it.", what=what))
    return typed


def read_changes(text: str, vocabulary: Vocabulary) -> tuple[Change, ...]:
    """An effect's modifiers: `attack +1 morale, AC -2`, `+2 to saves` or `speed /2`."""
    changes: dict[tuple[str, str, bool], Change] = {}
    for cursor, _follows in pieces(text, vocabulary):
        while not cursor.done:
            try:
                change = _read_change(cursor)
            except NoMatch:
                raise cursor.not_understood(_("Modifiers look like this: attack +1, damage -2")) from None
            if changes.setdefault((change.what, change.kind, change.divisor > 1), change) != change:
                raise Refusal(_("{what} is given twice, with different values.", what=term(change.what)))
    if len(changes) > MAX_CHANGES:
        raise Refusal(_("An effect can have at most {limit} modifiers.", limit=MAX_CHANGES))
    return tuple(changes.values())


def _read_change(cursor: Cursor) -> Change:
    vocabulary, piece, start = cursor.vocabulary, cursor.source()[:MAX_QUOTED], cursor.at
    what = cursor.term(vocabulary.changeable)
    amount, divisor, kind = 0, 1, None
    if cursor.word(Keyword.HALF):
        divisor = 2
    elif what and cursor.mark("/÷"):
        divisor = within(_DIVISOR, cursor.number(), piece)
    elif what or cursor.shape is Shape.SIGNED:
        measured = (what or _changed_later(cursor)) in vocabulary.distances
        amount = within(_CHANGE, cursor.distance(start) if measured else cursor.number(), piece)
        kind = cursor.term(vocabulary.bonus_types)
        while cursor.word(Keyword.TO):
            pass
    if not (what := what or cursor.term(vocabulary.changeable)):
        raise NoMatch
    if divisor > 1 and what not in vocabulary.divisible:
        raise Refusal(
            _("An effect can add to “{what}” or take from it, but it can't be divided.", what=term(what))
        )
    return Change(what, amount, kind or "", divisor)


def _changed_later(cursor: Cursor) -> str | None:
    """The `speed` of `+10 ft enhancement bonus to speed`. The cursor stays where it is."""
    start = cursor.at
    cursor.at += 1
    cursor.word(Keyword.METRES, Keyword.FEET)
    cursor.term(cursor.vocabulary.bonus_types)
    while cursor.word(Keyword.TO):
        pass
    what, cursor.at = cursor.term(cursor.vocabulary.changeable), start
    return what
