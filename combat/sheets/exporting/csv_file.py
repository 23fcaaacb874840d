"""Writing CSV: the template and the export."""

import codecs
import csv
from collections.abc import Iterable, Sequence
from io import StringIO

from msgspec.structs import replace

from combat.sheets.exporting.layout import ExportLayout
from combat.sheets.grammar.writing import Writer
from combat.sheets.importing.csv_cells import Column, guard_formula
from combat.sheets.importing.formats import GameFormats
from combat.sheets.model import Creature, LevelStat
from combat.sheets.stats import write_sheet


def write_csv(creatures: Sequence[Creature], formats: Iterable[GameFormats], language: str = "en") -> bytes:
    layout = csv_layout(creatures, formats, language)
    return layout.file(map(layout.entry, creatures))


def csv_layout(creatures: Sequence[Creature], formats: Iterable[GameFormats], language: str) -> ExportLayout:
    """A column for each number that any of them has; the rest goes under `stats`."""
    games = {game.vocabulary.ruleset: game.vocabulary for game in formats}
    name, ruleset, stats = (column.title(language) for column in Column)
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
        # The casting score is written after the caster level.
        kept = {
            key: n
            for key, n in sheet.numbers.items()
            if key == LevelStat.CASTER_LEVEL and sheet.casting_score
        }
        rest = write_sheet(replace(sheet, numbers=kept), vocabulary, language).replace("\n", "; ")
        cells = {name: guard_formula(creature.name), ruleset: creature.ruleset, stats: guard_formula(rest)}
        writer = Writer(vocabulary, language)
        for key, value in sheet.numbers.items():
            cells[vocabulary.label(key, language)] = f"{value}{writer.unit(key, value)}"
        return _row(cells.get(column, "") for column in columns)

    # Without the byte order mark, Excel misreads all but English.
    return ExportLayout(codecs.BOM_UTF8 + _row(columns), entry)


def _row(cells: Iterable[str]) -> bytes:
    out = StringIO()
    csv.writer(out).writerow(cells)
    return out.getvalue().encode()


def write_template(game: GameFormats, language: str = "en") -> bytes:
    """The columns that a fight needs, with two rows to show how they are filled."""
    return write_csv(game.ready_made(language).creatures[:2], [game], language)
