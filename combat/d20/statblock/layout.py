"""Finding the blocks in a text: on lines, in tables with tabs or pipes, or run together."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from combat.d20.statblock.fields import SIZE_AND_TYPE, Block, Field
from combat.d20.statblock.paragraph import read_paragraph, split_paragraphs
from combat.names import DASHES, MAX_NAME
from combat.sheets.formats import MAX_NOTES

_UNUSED = (
    *("base attack/grapple", "base attack", "grapple", "climate/terrain", "environment", "organization"),
    *("challenge rating", "treasure", "alignment", "advancement", "advancement range", "level adjustment"),
)
_LABELS: dict[str, Field | None] = {
    **{field.lower(): field for field in Field if field is not Field.HP},
    **dict.fromkeys(["size and type", "type"], Field.TYPE),
    **dict.fromkeys(["ac", "armour class"], Field.AC),
    **dict.fromkeys(["face/reach", "face"], Field.SPACE),
    "attacks": Field.ATTACK,
    "full attacks": Field.FULL_ATTACK,
    "special attack": Field.SPECIAL_ATTACKS,
    "special quality": Field.QUALITIES,
    "hit points": Field.HP,
    **dict.fromkeys(_UNUSED),
}
_ANY = "|".join(sorted(_LABELS, key=len, reverse=True)).replace("/", " ?/ ?")
_LABEL = re.compile(rf"\b({_ANY}) ?:|^[ \t]?({_ANY}) ?(?=\t)", re.IGNORECASE | re.MULTILINE)
_OTHER_LABEL = re.compile(r"\n(?=\t?[\w /]{1,30}:)")
_SIGNATURE = re.compile(r"hit dice ?[:\t]", re.IGNORECASE)
_TYPE = re.compile(rf"{SIZE_AND_TYPE}$", re.IGNORECASE)
_ONCE_IN_A_BLOCK = (Field.HIT_DICE, Field.INITIATIVE, Field.AC)
_HEADING = 1000  # characters before a block in which its name is looked for
_PLAIN = DASHES | str.maketrans({"|": "\t", "\xa0": " ", "\u202f": " ", "\u2009": " ", "×": "x", "\f": "\n"})

Row = tuple[Field | None, int, str]  # a label, where it stands, and everything up to the next


def split_blocks(text: str) -> Iterator[Block]:
    text = text.translate(_PLAIN).replace("**", "")
    for first_line, part, is_paragraph in split_paragraphs(text, _LABEL):
        if is_paragraph:
            yield read_paragraph(first_line, part)
        elif _SIGNATURE.search(part):
            yield from _tables(first_line, part)


def _tables(line: int, text: str) -> Iterator[Block]:
    counted, heading = 0, None
    for rows in _group(text):
        start = rows[0][1]
        line, counted = line + text.count("\n", counted, start), start
        field, at, last = rows[-1]
        values_below = rows[0][2].lstrip(" ").startswith("\n")
        value, after = _end_of_block(last.lstrip() if values_below else last)
        if len({field for field, _at, _value in rows}) > 2:  # not just a label in the prose
            yield from _columns(
                line, text[:start] if heading is None else heading, [*rows[:-1], (field, at, value)]
            )
        heading = after


def _group(text: str) -> Iterator[list[Row]]:
    rows: list[Row] = []
    seen: set[Field | None] = set()
    for label, following in pairwise(chain(_LABEL.finditer(text), [None])):
        assert label is not None
        field = _LABELS.get(re.sub(" ?/ ?", "/", (label[1] or label[2]).lower()))
        if (field is Field.TYPE and Field.HIT_DICE in seen) or (field in _ONCE_IN_A_BLOCK and field in seen):
            yield rows
            rows, seen = [], set()
        rows.append((field, label.start(), text[label.end() : following.start() if following else None]))
        seen.add(field)
    if rows:
        yield rows


def _end_of_block(text: str) -> tuple[str, str]:
    """The last field's own value, and what stands between it and the next block."""
    if "\n" in text:
        end = re.search(r"(?<![, \n]) *\n", text)
        return (text[: end.start()], text[end.end() :]) if end else (text, "")
    # With the line breaks lost, only what is left of an empty line sets the next name apart.
    value, _gap, heading = text.strip(" ").partition("  ")
    return value, heading


def _columns(line: int, heading: str, rows: list[Row]) -> Iterator[Block]:
    """A table may set several creatures side by side."""
    values: dict[Field, list[str]] = {}
    other: list[str] = []
    for field, _at, text in rows:
        if field and field not in values:
            value = re.split(r"\n[ \t]*\n", re.sub(r"^[ \n]*\t?", "", text))[0]
            value, *unknown = _OTHER_LABEL.split(value)
            values[field] = _cells(value)
            other += unknown
    count = max(1, sum(bool(re.search(r"\dd\d|\d d\d", cell)) for cell in values.get(Field.HIT_DICE, [])))
    names, types = _names(heading, count, typed=Field.TYPE in values)
    values.setdefault(Field.TYPE, types)
    for column in range(count):
        if count == 1:
            fields = {field: " ".join(filter(None, cells)) for field, cells in values.items()}
        else:
            fields = {field: cells[column] for field, cells in values.items() if len(cells) >= count}
        misplaced = tuple(field for field, cells in values.items() if field not in fields and any(cells))
        yield Block(line, names[column], fields, misplaced, tuple(other[:MAX_NOTES]))


def _cells(value: str) -> list[str]:
    unruled = re.sub(r"\n[-:\t ]+$", "", value, flags=re.MULTILINE)  # Markdown's ---|---
    return [" ".join(cell.split()) for cell in unruled.split("\t")]


def _names(heading: str, count: int, *, typed: bool) -> tuple[list[str], list[str]]:
    """The name above each column, and the size and type that 3.5 puts below it without a label."""
    cells = [cell for part in re.split(r"[\t\n]", heading[-_HEADING:]) if (cell := part.strip(" #*_-:="))]
    types: list[str] = []
    while not typed and cells and len(types) < count and (found := _TYPE.search(cells[-1])):
        types.insert(0, found[0])
        before = cells.pop()[: found.start()].strip()
        # Run together, a title and the column's own name read "Orc Orc, Warrior".
        cells += [re.sub(r"^(.+) (?=\1\b)", "", before, flags=re.IGNORECASE)] * bool(before)
    names = cells[-count:] if len(cells) >= count else [""] * count
    return ["" if len(name) > MAX_NAME or name.endswith(".") else name for name in names], types
