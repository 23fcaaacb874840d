"""Reading lines of `Name: stats`."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from combat.refusals import Refusal
from combat.sheets.abilities.model import Ability
from combat.sheets.grammar.cursor import MAX_STATS, Cursor
from combat.sheets.grammar.keywords import HEADINGS, Keyword
from combat.sheets.grammar.tokens import Shape, tokenise
from combat.sheets.importing.formats import FoundCreature, line, refused
from combat.sheets.importing.long_text import CheckTime
from combat.sheets.model import Sheet
from combat.sheets.stats import read_sheet
from combat.sheets.vocabulary import Vocabulary
from combat.text import _

_OPENING = 10  # one of the first so many lines has to look like stats
_BULLET = re.compile(r"\s*(?:[-*•]|[0-9]+[.)])\s+")
_HEADINGS = (Keyword.WEAPON, *HEADINGS)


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
                read_sheet(each.stats, vocabulary, unit=unit, saved=saved)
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
        return read_sheet(stats, vocabulary, unit=Keyword.METRES, warnings=[], saved=saved) != Sheet()
    except Refusal:
        return (
            bool(name)
            and re.fullmatch(r"[^:]{0,40}[0-9]", re.split("[,;]", stats[:MAX_STATS])[0].strip()) is not None
        )


def _lines(text: str, vocabulary: Vocabulary) -> Iterator[_Line]:
    for number, typed in enumerate(text.split("\n"), start=1):
        bullet = _BULLET.match(typed, endpos=40)
        if typed := typed[bullet.end() if bullet else 0 :].strip():
            name, colon, stats = typed.partition(": " if ": " in typed else ":")
            # In `AC: 16` and `spell: Bolt 2d6` the colon is part of the stats.
            named = (
                colon
                and not _opens_with_number(typed, vocabulary)
                and not vocabulary.meaning(name[:40], _HEADINGS)
            )
            yield _Line(number, name, stats) if named else _Line(number, "", typed)


def _opens_with_number(text: str, vocabulary: Vocabulary) -> bool:
    if not (tokens := tokenise(text[:40])):
        return False
    cursor = Cursor(text, tokens, vocabulary)
    return bool(cursor.term(vocabulary.numbers)) and cursor.shape in (Shape.NUMBER, Shape.SIGNED)
