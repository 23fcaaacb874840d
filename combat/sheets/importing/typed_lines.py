"""Reading lines of `Name: stats`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from combat.refusals import Refusal
from combat.sheets.abilities.model import Ability
from combat.sheets.abilities.terms import Word
from combat.sheets.grammar.abilities.lines import KIND_WORDS
from combat.sheets.grammar.cursor import MAX_STATS, Cursor
from combat.sheets.grammar.keywords import HEADINGS, Keyword
from combat.sheets.grammar.tokens import Shape, tokenise
from combat.sheets.importing.formats import FoundCreature, line, refused
from combat.sheets.importing.long_text import CheckTime
from combat.sheets.model import NO_SHEET, LevelStat
from combat.sheets.stats import read_sheet
from combat.sheets.vocabulary import Vocabulary
from combat.text import _

_OPENING = 10  # one of the first so many lines has to look like stats
_LOOKED_AT = 40  # characters by which the beginning of a line is recognised
_BULLET = re.compile(r"\s*(?:[-*•]|[0-9]+[.)])\s+")
_HEADINGS = (Keyword.WEAPON, *HEADINGS)
_BEFORE_A_COLON = (*KIND_WORDS, Word.NOTE)


class _Line(NamedTuple):
    number: int
    name: str
    stats: str

    def found(
        self, vocabulary: Vocabulary, unit: Keyword | None, saved: Mapping[str, Ability]
    ) -> FoundCreature:
        return FoundCreature(
            line(self.number),
            self.name,
            vocabulary.ruleset,
            lambda _notes: read_sheet(self.stats, vocabulary, unit=unit, saved=saved),
        )


def find(
    text: str,
    vocabulary: Vocabulary,
    unit: Keyword | None,
    check_time: CheckTime,
    saved: Mapping[str, Ability],
) -> Iterator[FoundCreature]:
    if text.strip() and not any(
        _looks_like_stats(each.name, each.stats, vocabulary, saved)
        for each in islice(_lines(text, vocabulary), _OPENING)
    ):
        raise Refusal(
            _(
                "I can't tell what this is. I read lines of `Name: stats`, CSV with a “name” column, "
                "d20 stat blocks, Foundry Witcher actors and my own exports."
            )
        )
    entry: _Line | None = None
    below = 0  # the number of the line that would continue the entry
    for each in _lines(text, vocabulary):
        check_time()
        if entry and not each.name and each.number == below and len(entry.stats) <= MAX_STATS:
            try:
                read_sheet(each.stats, vocabulary, unit=unit, saved=saved, signed_scores=True)
                entry = entry._replace(stats=f"{entry.stats}\n{each.stats}")
            except Refusal as refusal:
                yield refused(line(each.number), "", refusal.with_traceback(None))
        else:
            if entry:
                yield entry.found(vocabulary, unit, saved)
            entry = each
        below = each.number + 1
    if entry:
        yield entry.found(vocabulary, unit, saved)


def _looks_like_stats(name: str, stats: str, vocabulary: Vocabulary, saved: Mapping[str, Ability]) -> bool:
    """Whether the line looks like stats, even if it has a mistake further on."""
    if _opens_with_number(stats, vocabulary):
        return True
    try:
        return (
            read_sheet(stats, vocabulary, unit=Keyword.METRES, warnings=[], saved=saved, signed_scores=True)
            != NO_SHEET
        )
    except Refusal:
        return (
            bool(name)
            and re.fullmatch(r"[^:]{0,40}[0-9]", re.split("[,;]", stats[:MAX_STATS])[0].strip()) is not None
        )


def _lines(text: str, vocabulary: Vocabulary) -> Iterator[_Line]:
    for number, typed in enumerate(text.split("\n"), start=1):
        bullet = _BULLET.match(typed, endpos=_LOOKED_AT)
        if typed := typed[bullet.end() if bullet else 0 :].strip():
            name, colon, stats = typed.partition(": " if ": " in typed else ":")
            # In `AC: 16` and `spell: Bolt 2d6` the colon is part of the stats.
            named = (
                colon
                and not _opens_with_number(typed, vocabulary)
                and not vocabulary.meaning(name[:_LOOKED_AT], _HEADINGS)
                and not _is_ability_or_note(name, stats, vocabulary)
            )
            yield _Line(number, name, stats) if named else _Line(number, "", typed)


def _is_ability_or_note(before: str, after: str, vocabulary: Vocabulary) -> bool:
    """Whether the colon between these is that of `spell Bolt: 2d6`, and not that of `Spell Weaver: HP 30`."""
    openings = (_opening(piece, vocabulary) for piece in re.split("[,;]", before[:MAX_STATS], maxsplit=20))
    if not (piece := next((each for each in openings if each and each.sees(_BEFORE_A_COLON)), None)):
        return False
    stats = _opening(after, vocabulary)
    stat = stats and stats.term(vocabulary.numbers_and_traits)
    if piece.source()[0].islower():  # of a sheet's numbers, an ability has only the caster level
        return not (stats and stat and stats.shape is Shape.NUMBER) or stat == LevelStat.CASTER_LEVEL
    with suppress(Refusal):  # with a capital it is more likely a name, so the line has to be without fault
        return not stat and bool(read_sheet(f"{before}: {after}", vocabulary, unit=Keyword.METRES).abilities)
    return False


def _opens_with_number(text: str, vocabulary: Vocabulary) -> bool:
    cursor = _opening(text, vocabulary)
    return bool(cursor and cursor.term(vocabulary.numbers) and cursor.shape in (Shape.NUMBER, Shape.SIGNED))


def _opening(text: str, vocabulary: Vocabulary) -> Cursor | None:
    tokens = tokenise(text[:_LOOKED_AT])
    return Cursor(text, tokens, vocabulary) if tokens else None
