"""Finding the blocks in a text: on lines, in tables with tabs or pipes, or run together."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise, zip_longest
from typing import NamedTuple

from combat.d20.importers.statblock.fields import MAX_ROW, SIZE_AND_TYPE, Block, Field
from combat.d20.importers.statblock.later import LABEL as LATER_LABEL
from combat.d20.importers.statblock.later import read_later
from combat.d20.importers.statblock.later_headings import find_headings
from combat.d20.importers.statblock.paragraph import read_paragraph, split_paragraphs
from combat.d20.importers.statblock.text import RULE, paragraphs
from combat.names import DASHES, MAX_NAME
from combat.sheets.importing.formats import MAX_REPORTED
from combat.sheets.importing.html_text import CELL_BREAK
from combat.sheets.importing.long_text import CheckTime, find_all, in_pieces

_UNUSED = (
    *("climate/terrain", "environment", "organization", "treasure", "alignment"),
    *("advancement", "advancement range", "level adjustment"),
)
_NO_ROW = (Field.HP, Field.MELEE, Field.RANGED, Field.MANOEUVRES, Field.AURA, Field.SPELLS)
_LABELS: dict[str, Field | None] = {
    **{field.lower(): field for field in Field if field not in _NO_ROW},
    **dict.fromkeys(["size and type", "type"], Field.TYPE),
    **dict.fromkeys(["ac", "armour class"], Field.AC),
    **dict.fromkeys(["face/reach", "face"], Field.SPACE),
    "attacks": Field.ATTACK,
    "full attacks": Field.FULL_ATTACK,
    "special attack": Field.SPECIAL_ATTACKS,
    "special quality": Field.QUALITIES,
    "hit points": Field.HP,
    "base attack": Field.BASE_ATTACK,
    "epic feats": Field.FEATS,
    **dict.fromkeys(_UNUSED),
}
_ANY = "|".join(sorted(_LABELS, key=len, reverse=True)).replace("/", " ?/ ?")
_LABEL = re.compile(rf"\b({_ANY}) ?:|^[ \t]?({_ANY}) ?(?=\t)", re.IGNORECASE | re.MULTILINE)
_OTHER_LABEL = re.compile(r"\n(?=\t?[\w /]{1,30}:)")
_SIGNATURE = re.compile(r"hit dice ?[:\t]", re.IGNORECASE)
_TYPE = re.compile(rf"{SIZE_AND_TYPE}$", re.IGNORECASE)
_ONCE_IN_A_BLOCK = (Field.HIT_DICE, Field.INITIATIVE, Field.AC)
# The fields whose label may be repeated, and the text that joins their values.
_LISTS: dict[Field, str] = {
    **dict.fromkeys([Field.ATTACK, Field.FULL_ATTACK, Field.DAMAGE], " or "),
    **dict.fromkeys([Field.SPECIAL_ATTACKS, Field.QUALITIES, Field.SKILLS, Field.FEATS], ", "),
}
_HEADING = 1000  # characters before a block in which its name is looked for
_PLAIN = DASHES | str.maketrans({"|": "\t", "\xa0": " ", "\u202f": " ", "\u2009": " ", "×": "x", "\f": "\n"})
_PLAIN |= str.maketrans({CELL_BREAK: " "})

_MOST_ROWS, _MOST_COLUMNS = 200, 40  # of one block
_BREAK = re.compile(r"\S[ \t]*\n(?:[ \t]*\n|[^\n]*\.\s)")  # an empty line, or a sentence, below a value


class Row(NamedTuple):
    field: Field | None
    label: str
    start: int
    text: str  # everything up to the next label


def split_blocks(text: str, check_time: CheckTime) -> Iterator[Block]:
    plain = (piece.translate(_PLAIN).replace("**", "") for piece in in_pieces(text))
    for first_line, part, is_paragraph in split_paragraphs(plain, _LABEL):
        check_time()
        if is_paragraph:
            yield read_paragraph(first_line, part)
        else:
            yield from _later_blocks_and_tables(first_line, part, check_time)


def _later_blocks_and_tables(line: int, text: str, check_time: CheckTime) -> Iterator[Block]:
    counted = 0
    for heading, following in pairwise(chain([None], find_headings(text, check_time), [None])):
        check_time()
        start, end = heading.body if heading else 0, following.start if following else len(text)
        line, counted = line + text.count("\n", counted, start), start
        own = text[start:end]
        signature = next(find_all(_SIGNATURE, own, check_time), None)
        cut = 0
        if heading:
            cut = _start_of_table(own, signature.start()) if signature else len(own)
            yield read_later(line, heading, own[:cut])
        if signature:
            yield from _tables(line + own.count("\n", 0, cut), own[cut:], check_time)


def _start_of_table(text: str, hit_dice: int) -> int:
    """Where a table's heading begins, below a block of the later layout and its prose."""
    start = hit_dice
    for line in reversed(text[max(0, hit_dice - _HEADING) : hit_dice].splitlines(keepends=True)[1:]):
        if line.rstrip().endswith(".") or LATER_LABEL.match(line):
            break
        start -= len(line)
    return start


def _tables(line: int, text: str, check_time: CheckTime) -> Iterator[Block]:
    counted, heading = 0, None
    for group, following in pairwise(chain(_group(text, check_time), [None])):
        assert group is not None
        start = group[0].start
        line, counted = line + text.count("\n", counted, start), start
        *rows, last = _without_prose(group)
        values_below = group[0].text.lstrip(" ").startswith("\n")
        value, after = _end_of_block(last.text.lstrip() if values_below else last.text)
        if len({row.field for row in group}) > 2:  # not just a label in the prose
            before = text[max(0, start - _HEADING) : start] if heading is None else heading
            prose = paragraphs((_without_heading(after) if following else after)[:MAX_ROW])
            yield from _columns(line, before, [*rows, last._replace(text=value)], prose)
        heading = after


def _without_prose(rows: list[Row]) -> list[Row]:
    """A label in the prose below a table, such as a second "Skills:", becomes text of the last row."""
    seen: set[Field | None] = set()
    for at, (row, following) in enumerate(pairwise(rows)):
        seen.add(row.field)
        again = following.field and following.field in {*seen, Field.SPELL_LIKE, Field.DAMAGE}
        if again and Field.SAVES in seen and _BREAK.search(row.text):
            prose = "".join(f"{each.label}:{each.text}" for each in rows[at + 1 :])
            return [*rows[:at], row._replace(text=row.text + prose)]
    return rows


def _group(text: str, check_time: CheckTime) -> Iterator[list[Row]]:
    rows: list[Row] = []
    seen: set[Field | None] = set()
    for label, following in pairwise(chain(find_all(_LABEL, text, check_time), [None])):
        assert label is not None
        written = label[1] or label[2]
        field = _LABELS.get(re.sub(" ?/ ?", "/", written.lower()))
        again = (field is Field.TYPE and Field.HIT_DICE in seen) or (
            field in _ONCE_IN_A_BLOCK and field in seen
        )
        if again or len(rows) == _MOST_ROWS:
            yield rows
            rows, seen = [], set()
        start, end = label.end(), following.start() if following else len(text)
        if end - start > MAX_ROW:  # its end may hold the next block's name
            value = f"{text[start : start + MAX_ROW - _HEADING]}\n\n{text[end - _HEADING : end]}"
        else:
            value = text[start:end]
        rows.append(Row(field, written, label.start(), value))
        seen.add(field)
    if rows:
        yield rows


def _without_heading(after: str) -> str:
    """The text between two tables, up to the last line that can't be the second one's heading."""
    lines = after.split("\n")
    while lines and ("\t" in lines[-1] or not (lines[-1].rstrip(" _*").endswith(".") or ": " in lines[-1])):
        lines.pop()
    return "\n".join(lines)


def _end_of_block(text: str) -> tuple[str, str]:
    """The last field's own value, and what stands between it and the next block."""
    if "\n" in text:
        end = re.search(r"(?<![, \n]) *\n", text)
        return (text[: end.start()], text[end.end() :]) if end else (text, "")
    # When line breaks are lost, an empty line becomes two spaces, and the next name follows them.
    value, _gap, heading = text.strip(" ").partition("  ")
    return value, heading


def _columns(line: int, heading: str, rows: list[Row], prose: tuple[str, ...]) -> Iterator[Block]:
    """One block for each column, since a table may hold several creatures side by side."""
    values: dict[Field, list[str]] = {}
    unused: list[tuple[str, list[str]]] = []
    other: list[str] = []
    for field, label, _start, text in rows:
        value, *below = re.split(r"\n[ \t]*\n", re.sub(r"^[ \n]*\t?", "", text))
        value, *unknown = _OTHER_LABEL.split(value)
        other += [each for each in (*unknown, *below) if not RULE.fullmatch(each)]
        cells = _cells(value)
        if field and field not in values:
            values[field] = cells
        elif field and field in _LISTS and sum(map(len, values[field])) < MAX_ROW:
            pairs = zip_longest(values[field], cells, fillvalue="")
            values[field] = [_LISTS[field].join(filter(None, pair)) for pair in pairs]
        else:
            unused.append((label, cells))
    count = max(1, sum(bool(re.search(r"\dd\d|\d d\d", cell)) for cell in values.get(Field.HIT_DICE, [])))
    names, types = _names(heading, count, typed=Field.TYPE in values)
    values.setdefault(Field.TYPE, types)
    # Cells past the last column belong to no creature.
    other += [cell for cells in values.values() for cell in cells[count:] if count > 1]
    other = other[:MAX_REPORTED]
    for column in range(count):
        own = {field: _cell(cells, column, count) for field, cells in values.items()}
        fields = {field: cell for field, cell in own.items() if cell is not None}
        misplaced = tuple(field for field, cells in values.items() if field not in fields and any(cells))
        rest = [
            f"{label}: {cell}"
            for label, cells in unused[:MAX_REPORTED]
            if (cell := _cell(cells, column, count) or "").strip("- ")
        ]
        yield Block(line, names[column], fields, misplaced, (*other, *rest), prose)


def _cell(cells: list[str], column: int, count: int) -> str | None:
    if count == 1:
        return " ".join(filter(None, cells))
    return cells[column] if len(cells) >= count else None


def _cells(value: str) -> list[str]:
    unruled = re.sub(r"\n[-:\t ]+$", "", value, flags=re.MULTILINE)  # Markdown's ---|---
    return [" ".join(cell.split()) for cell in unruled.split("\t", _MOST_COLUMNS)]


def _names(heading: str, count: int, *, typed: bool) -> tuple[list[str], list[str]]:
    """The name above each column, and the size and type that 3.5 puts below it without a label."""
    cells = [cell for part in re.split(r"[\t\n]", heading[-_HEADING:]) if (cell := part.strip(" #*_-:="))]
    types: list[str] = []
    shared = [found for cell in cells[-count:] if (found := _TYPE.search(cell)) and found.start()]
    if not typed and len(shared) == count > 1:  # each name has its type in the same cell
        cells, types = [each.string[: each.start()].strip() for each in shared], [each[0] for each in shared]
    while not typed and cells and len(types) < count and (found := _TYPE.search(cells[-1])):
        types.insert(0, found[0])
        before = cells.pop()[: found.start()].strip()
        # Run together, a title and the column's own name read "Orc Orc, Warrior".
        if before:
            cells.append(re.sub(r"^(.+) (?=\1\b)", "", before, flags=re.IGNORECASE))
    names = cells[-count:] if len(cells) >= count else [""] * count
    return ["" if len(name) > MAX_NAME or name.endswith(".") else name for name in names], types
