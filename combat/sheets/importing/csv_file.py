"""Reading a spreadsheet that was saved as CSV."""

import csv
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache, partial
from typing import NamedTuple

from combat.names import DASHES, fold
from combat.refusals import Refusal
from combat.sheets.abilities.model import Ability
from combat.sheets.grammar.cursor import MAX_QUOTED
from combat.sheets.grammar.keywords import HEADINGS, Keyword
from combat.sheets.importing.csv_cells import Column, unguard_formula
from combat.sheets.importing.csv_weapons import WeaponColumns, weapon_columns, weapon_stats
from combat.sheets.importing.formats import FoundCreature, ImportNotes, line, refused
from combat.sheets.importing.html_text import CELL_BREAK
from combat.sheets.importing.json_file import unknown_ruleset
from combat.sheets.importing.long_text import CheckTime
from combat.sheets.model import Sheet
from combat.sheets.stats import read_sheet
from combat.sheets.vocabulary import Meaning, Vocabulary
from combat.text import _
from combat.translation import all_forms, spellings

MAX_TITLE_ROWS = 30
MAX_COLUMNS = 200
MAX_LINE = 100_000
_OPENING = 50_000  # characters in which the header is looked for
_NUMBER = re.compile(r"([+-]? ?[0-9]+)(?:[.,]00?)?( ?[^\W\d_]+\.?|['’′])?")
_TOTALS, _YES, _NO = ({word, *map(str.lower, spellings("cell", word))} for word in ("total", "yes", "no"))


class Header(NamedTuple):
    delimiter: str
    line: int
    cells: tuple[str, ...]
    ruleset: str  # of the rows that name none


def find_header(text: str, games: Mapping[str, Vocabulary], default_ruleset: str) -> Header | None:
    """The row that has a name column and the most known titles, with the game that knows them."""
    best, most = None, 1
    for delimiter in ",;\t":
        for number, row in _rows(text[:_OPENING], delimiter):
            if number > MAX_TITLE_ROWS:
                break
            if not row or not any(_fixed_column(cell) is Column.NAME for cell in row[:MAX_COLUMNS]):
                continue
            titles = row[:MAX_COLUMNS]
            of_weapons = {at for weapon in weapon_columns(titles) for at in weapon.values()}
            if not of_weapons and all(_is_trait(title, games) for title in titles if _known(title, games)):
                continue  # a line of typed stats, such as `monster, tail`
            for ruleset in (default_ruleset, *games):
                known = sum(
                    at in of_weapons or _known(title, {ruleset: games[ruleset]})
                    for at, title in enumerate(titles)
                )
                if known > most:
                    best, most = Header(delimiter, number, tuple(row), ruleset), known
    if best and any(best.cells[MAX_COLUMNS:]):
        raise Refusal(_("A table can have at most {limit} columns.", limit=MAX_COLUMNS))
    return best


def _known(title: str, games: Mapping[str, Vocabulary]) -> bool:
    return bool(
        _fixed_column(title) or any(_term_column(title[:MAX_QUOTED], game) for game in games.values())
    )


def _is_trait(title: str, games: Mapping[str, Vocabulary]) -> bool:
    return any(_term_column(title[:MAX_QUOTED], game) in game.traits for game in games.values())


def find(
    text: str,
    header: Header,
    games: Mapping[str, Vocabulary],
    unit: Keyword | None,
    check_time: CheckTime,
    saved: Mapping[str, Mapping[str, Ability]],
) -> Iterator[FoundCreature]:
    fixed = [_fixed_column(cell) for cell in header.cells[:MAX_COLUMNS]]
    # Beside a Name column, Monster is the trait.
    names = [at for at, column in enumerate(fixed) if column is Column.NAME]
    name_at = min(names, key=lambda at: _is_trait(header.cells[at], games))
    weapons = weapon_columns(header.cells[:MAX_COLUMNS])
    read_apart = {name_at, *(at for weapon in weapons for at in weapon.values())}
    # An export of 0.1.0 has this layout, and has no quotes round names that now need them.
    exported = fixed[:2] == [Column.NAME, Column.RULESET] and fixed[-1] is Column.STATS
    for number, row in _rows(text, header.delimiter):
        check_time()
        if number <= header.line or (row is not None and (not any(row) or tuple(row) == header.cells)):
            continue
        if row is None:
            yield refused(line(number), "", Refusal(_("A cell that starts here has a stray quotation mark.")))
            continue
        name = row[name_at] if name_at < len(row) else ""
        named = next((cell for column, cell in zip(fixed, row, strict=False) if column is Column.RULESET), "")
        ruleset = fold(named) or header.ruleset
        if ruleset not in games:
            yield refused(line(number), name, unknown_ruleset(named, games))
        elif fold(name.rstrip(":")) in _TOTALS:
            yield refused(line(number), name, Refusal(_("This looks like a row of totals, not a creature.")))
        elif any(row[len(header.cells) :]):
            why = _("It has more cells than the header. Quote any cell that holds the separator.")
            yield refused(line(number), name, Refusal(why))
        else:
            cells = [
                (title, cell)
                for at, (title, cell) in enumerate(zip(header.cells, row, strict=False))
                if cell and at not in read_apart and _fixed_column(title) is not Column.RULESET
            ]
            armed = partial(_weapon_lines, weapons, header.cells, row, games[ruleset])
            read = partial(_read_row, cells, armed, games[ruleset], unit, saved.get(ruleset, {}), exported)
            yield FoundCreature(line(number), name, ruleset, read)


def _lines(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = text.find("\n", start) + 1 or len(text)
        if end - start > MAX_LINE:
            raise Refusal(_("A row of a table can be at most {limit} characters long.", limit=MAX_LINE))
        yield text[start:end]
        start = end


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str] | None]]:
    """Each row with the line that it starts on; None for one that is not CSV."""
    reader = csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        number = reader.line_num + 1
        try:
            yield number, [unguard_formula(cell.strip().replace(CELL_BREAK, "\n")) for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error:
            yield number, None


def _fixed_column(title: str) -> Column | None:
    return _fixed_columns().get(fold(title[:MAX_QUOTED].rstrip(":*")))


@cache
def _fixed_columns() -> dict[str, Column]:
    return {fold(title): column for column in Column for title in all_forms("column", column.value)}


@lru_cache(maxsize=1024)
def _term_column(title: str, vocabulary: Vocabulary) -> Meaning | None:
    measured, unit = _with_unit(title, vocabulary)
    if unit:
        return vocabulary.meaning(measured, vocabulary.distances)
    return vocabulary.meaning(title[:MAX_QUOTED], {*vocabulary.numbers_and_traits, *HEADINGS})


@lru_cache(maxsize=1024)
def _with_unit(title: str, vocabulary: Vocabulary) -> tuple[str, str]:
    """The two parts of a title such as `speed (ft)`."""
    measured, _space, unit = title[:MAX_QUOTED].replace("(", " ").replace(",", " ").rpartition(" ")
    found = vocabulary.meaning(unit, (Keyword.METRES, Keyword.FEET))
    return (measured, vocabulary.label(found, "en")) if found else (title, "")


def _weapon_lines(
    weapons: list[WeaponColumns],
    titles: tuple[str, ...],
    row: list[str],
    vocabulary: Vocabulary,
    notes: ImportNotes,
) -> list[str]:
    return [typed for columns in weapons for typed in weapon_stats(columns, titles, row, vocabulary, notes)]


def _read_row(
    cells: list[tuple[str, str]],
    weapon_lines: Callable[[ImportNotes], list[str]],
    vocabulary: Vocabulary,
    unit: Keyword | None,
    saved: Mapping[str, Ability],
    exported: bool,
    notes: ImportNotes,
) -> Sheet:
    """Turn the row into typed stats and read those, so that the same rules apply."""
    typed = weapon_lines(notes)
    for title, cell in cells:
        meaning = _term_column(title[:MAX_QUOTED], vocabulary)
        if cell.translate(DASHES) == "-":  # for "none"
            continue
        if _fixed_column(title) is Column.STATS:
            typed.append(cell)
        elif meaning is None:
            notes.leave_out(cell, of=title)
        else:
            typed.append(_as_stats(meaning, title, cell, vocabulary))
    return read_sheet(
        "\n".join(typed),
        vocabulary,
        unit=unit,
        warnings=notes.damaged if exported else None,
        saved=saved,
    )


def _as_stats(meaning: Meaning, title: str, cell: str, vocabulary: Vocabulary) -> str:
    label = vocabulary.label(meaning, "en")
    if meaning in vocabulary.traits:
        if cell.lower() not in _YES | _NO:
            raise Refusal(
                _("{column}: “{cell}” is neither yes nor no.", column=title, cell=cell[:MAX_QUOTED])
            )
        return label if cell.lower() in _YES else ""
    if isinstance(meaning, Keyword):
        return "\n".join(f"{label} {each}" for each in re.split(r"[;\n]", cell) if each.strip())
    if not (number := _NUMBER.fullmatch(cell.translate(DASHES))):
        raise Refusal(_("{column}: “{cell}” is not a whole number.", column=title, cell=cell[:MAX_QUOTED]))
    return f"{label} {number[1]}{number[2] or _with_unit(title[:MAX_QUOTED], vocabulary)[1]}"
