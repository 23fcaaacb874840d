"""Writing CSV: the template and the export."""

import codecs
import csv
import re
from collections.abc import Iterable, Sequence
from io import StringIO

from msgspec.structs import replace

from combat.sheets.formats import Formats, Layout
from combat.sheets.model import Creature
from combat.sheets.stats import write_sheet
from combat.sheets.vocabulary import LANGUAGES
from combat.sheets.writing import Writer

# The columns that are not terms: English, Russian and Swedish, then other spellings that are read.
NAME = (
    "name",
    "имя",
    "namn",
    "creature",
    "character",
    "название",
    "существо",
    "персонаж",
    "varelse",
    "rollfigur",
)
RULESET = "ruleset", "правила", "regler", "game", "system", "игра", "система", "regelverk", "spel"
STATS = (
    *("stats", "параметры", "värden", "характеристики", "egenskaper"),
    *("weapon", "weapons", "attack", "attacks", "оружие", "атаки", "vapen", "attacker", "traits"),
)

# A spreadsheet that splits at another separator than ours starts cells at these places too.
_FORMULA = r"""(?=['"\s]*[=+\-@])"""
_UNGUARDED = re.compile(rf"(^|[,;]){_FORMULA}")
_GUARDED = re.compile(rf"(^|[,;])'{_FORMULA}")


def as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell."""
    return _UNGUARDED.sub(r"\1'", cell)


def as_typed(cell: str) -> str:
    return _GUARDED.sub(r"\1", cell) if "'" in cell else cell


def write_csv(creatures: Sequence[Creature], formats: Iterable[Formats], language: str = "en") -> bytes:
    layout = csv_layout(creatures, formats, language)
    return layout.file(map(layout.entry, creatures))


def csv_layout(creatures: Sequence[Creature], formats: Iterable[Formats], language: str) -> Layout:
    """A column for each number that any of them has; the rest goes under `stats`."""
    games = {game.vocabulary.ruleset: game.vocabulary for game in formats}
    name, ruleset, stats = (labels[LANGUAGES.index(language)] for labels in (NAME, RULESET, STATS))
    used = {(creature.ruleset, key) for creature in creatures for key in creature.sheet.numbers}
    numbers = [
        vocabulary.label(key, language)
        for game, vocabulary in games.items()
        for key in vocabulary.numbers
        if (game, key) in used
    ]
    columns = list(dict.fromkeys([name, ruleset, *numbers, stats]))

    def entry(creature: Creature) -> bytes:
        vocabulary, sheet = games[creature.ruleset], creature.sheet
        rest = write_sheet(replace(sheet, numbers={}), vocabulary, language).replace("\n", "; ")
        cells = {name: as_text(creature.name), ruleset: creature.ruleset, stats: as_text(rest)}
        writer = Writer(vocabulary, language)
        for key, value in sheet.numbers.items():
            cells[vocabulary.label(key, language)] = f"{value}{writer.unit(key, value)}"
        return _row(cells.get(column, "") for column in columns)

    return Layout(codecs.BOM_UTF8 + _row(columns), entry)  # without the mark, Excel misreads all but English


def _row(cells: Iterable[str]) -> bytes:
    out = StringIO()
    csv.writer(out).writerow(cells)
    return out.getvalue().encode()


def write_template(game: Formats, language: str = "en") -> bytes:
    """The columns that a fight needs, with two rows to show how they are filled."""
    return write_csv(game.ready_made(language).creatures[:2], [game], language)
