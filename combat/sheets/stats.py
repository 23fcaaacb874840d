"""The `stats` grammar: one for every game, in every language. docs/stats.md describes it."""

from collections.abc import Mapping

from msgspec import json

from combat.refusals import Refusal
from combat.sheets.abilities.model import Ability, Contents
from combat.sheets.abilities.scaling import scalings
from combat.sheets.change import Change
from combat.sheets.grammar.abilities.checks import faults_of_test
from combat.sheets.grammar.abilities.effects import EffectWords
from combat.sheets.grammar.cursor import MAX_QUOTED, MAX_STATS, pieces
from combat.sheets.grammar.edits import apply_edits
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.grammar.reading import read_edits
from combat.sheets.grammar.writing import Writer
from combat.sheets.model import NO_SHEET, Sheet
from combat.sheets.vocabulary import Vocabulary
from combat.text import Phrase, _
from combat.translation import LANGUAGES

_SURELY_FITS = MAX_STATS // 4  # in no language are stats four times as long as the sheet's JSON


def read_sheet(
    text: str,
    vocabulary: Vocabulary,
    base: Sheet = NO_SHEET,
    *,
    unit: Keyword | None = None,
    warnings: list[Phrase] | None = None,
    most_faults: int = 1,
    saved: Mapping[str, Ability] | None = None,
    signed_scores: bool = False,
) -> Sheet:
    """The `base` sheet with the typed stats applied to it.

    `unit` is used for distances that have none. A name that may hold rules is refused, unless there is a
    list of `warnings`: then it is kept, and reported there.
    `signed_scores` lets `Int +3` pass, for asking only whether a text is stats.
    """
    edits = read_edits(
        text,
        vocabulary,
        base,
        unit,
        warnings,
        most_faults=most_faults,
        saved=saved or {},
        signed_scores=signed_scores,
    )
    return require_editable(apply_edits(base, edits, vocabulary), vocabulary)


def require_editable(sheet: Sheet, vocabulary: Vocabulary) -> Sheet:
    """Refuses a sheet that would not fit the edit form in some language."""
    if len(json.encode(sheet)) > _SURELY_FITS and any(
        len(write_sheet(sheet, vocabulary, language, tidy=False)) > MAX_STATS for language in LANGUAGES
    ):
        raise Refusal(_("Written out, this sheet would be over {limit} characters long.", limit=MAX_STATS))
    return sheet


def write_sheet(sheet: Sheet, vocabulary: Vocabulary, language: str = "en", *, tidy: bool = True) -> str:
    """A line of numbers, a line of traits, and a line for each weapon, piece of armour, ability and note."""
    return "\n".join(Writer(vocabulary, language, tidy).lines(sheet))


def validated_sheet(sheet: Sheet, vocabulary: Vocabulary) -> Sheet:
    """Check an imported sheet by the rules of typed stats: write it out, and read it back."""
    typed = read_sheet(write_sheet(sheet, vocabulary, tidy=False), vocabulary)
    for field in Sheet.__struct_fields__:
        given, read = getattr(sheet, field), getattr(typed, field)
        if given != read:
            odd = (
                next((each for each in given if each not in read), "")
                if isinstance(given, tuple | dict)
                else ""
            )
            what = str(getattr(odd, "name", odd))[:MAX_QUOTED] or field
            raise Refusal(_("“{what}” is not written as an export writes it.", what=what))
    return typed


def read_effect(text: str, vocabulary: Vocabulary) -> tuple[tuple[Change, ...], Contents | None]:
    """What an effect holds: `attack +1 morale, AC -2`, `absorbs 15`, `each turn 3 healing`."""
    words = EffectWords()
    for cursor, _follows in pieces(text, vocabulary):
        words.read_all(cursor)
    changes, contents = words.build()
    if any(scalings((changes, contents))):
        raise Refusal(_("Only an ability's effect can grow with a level or a cost. Give the number itself."))
    if contents and contents.ends_on:
        for why in faults_of_test(contents.ends_on, vocabulary, from_sheet=False, alone=True):
            raise Refusal(why)
    return changes, contents
