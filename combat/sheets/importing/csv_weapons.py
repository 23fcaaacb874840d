"""Weapons that a spreadsheet spreads over several columns, such as Weapon, Attack and Damage."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cache
from typing import TypeAlias

from combat.names import DASHES, fold
from combat.refusals import Refusal
from combat.sheets.grammar.cursor import MAX_QUOTED, MAX_STATS
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.importing.formats import ImportNotes
from combat.sheets.vocabulary import Vocabulary
from combat.text import _
from combat.translation import spellings


class WeaponColumn(Enum):
    """In the order of typed stats. Other titles are in the spellings, in the context "weapon column"."""

    WEAPON = "weapon"
    ATTACK = "attack"
    DAMAGE = "damage"
    CRITICAL = "crit"
    RANGE = "range"
    STRIKES = "ROF"


WeaponColumns: TypeAlias = dict[WeaponColumn, int]  # where each part of one weapon is in a row
Cells: TypeAlias = dict[WeaponColumn, str]

_BONUSES = re.compile(r"[+-]? ?\d+(?: ?/ ?[+-]? ?\d+)*(?: [^\W\d_]+){0,2}")
_WHOLE = re.compile(r"([+-]?\d+)[.,]00?")  # as a spreadsheet may show it
_SEVERAL = re.compile(r"(.+?) ?(?:\(?[x×](\d)\)?|\((\d)\))")  # "claw x2" is no critical
_RIDER = re.compile(r"(?: plus| and| ?[+,]) ?([^\W\d_]{2,20}(?: [^\W\d_]{1,20}){0,3})$")  # "1d6 plus poison"
_FIELDS = {WeaponColumn.CRITICAL: "threat", WeaponColumn.RANGE: "range", WeaponColumn.STRIKES: "strikes"}
_NAMELESS = '"attack"'
_UNITS = (Keyword.METRES, Keyword.FEET)


@cache
def _titles() -> dict[str, WeaponColumn]:
    return {
        fold(title): column
        for column in WeaponColumn
        for title in (column.value, *spellings("weapon column", column.value))
    }


def weapon_columns(titles: Sequence[str]) -> list[WeaponColumns]:
    """A further weapon has a number in its titles, or the same titles again."""
    weapons: dict[str, list[WeaponColumns]] = {}
    for at, title in enumerate(titles):
        words = re.sub(r"[\d#:*.]", " ", title[:MAX_QUOTED].partition("(")[0])
        if column := _titles().get(fold(words)):
            alike = weapons.setdefault("".join(re.findall(r"\d", title)).removeprefix("1"), [{}])
            if column in alike[-1]:
                alike.append({})
            alike[-1][column] = at
    # A Weapon or an Attack column on its own holds whole stats.
    main = {WeaponColumn.WEAPON, WeaponColumn.ATTACK, WeaponColumn.DAMAGE}
    return [each for alike in weapons.values() for each in alike if len(each) > 1 and main & each.keys()]


def weapon_stats(
    columns: WeaponColumns,
    titles: Sequence[str],
    row: Sequence[str],
    vocabulary: Vocabulary,
    notes: ImportNotes,
) -> Iterator[str]:
    """A line of typed stats for each weapon in these cells."""
    given = {column: row[at][: MAX_STATS + 1] for column, at in columns.items() if at < len(row)}
    cells = {column: cell for column, cell in given.items() if cell.translate(DASHES).strip("-")}
    if not cells:
        return
    if cells.keys() <= {WeaponColumn.WEAPON, WeaponColumn.ATTACK} and all(
        re.search(r"\d[^\W\d_]\d", cell) for cell in cells.values()
    ):
        yield from cells.values()  # each is a whole weapon, with its dice
        return
    parts = {column: _parts(cell, r"[;\n]") for column, cell in cells.items()}
    for separator in (r"[;\n]|,(?!00?$)", r"[;\n/]"):  # these divide weapons only if every cell agrees
        divided = {column: _parts(cell, separator) for column, cell in cells.items()}
        counts = {len(each) for each in divided.values()}
        if len(cells) > 1 and len(counts) == 1 and counts != {1}:
            parts = divided
            break
    first, *others = sorted(parts, key=list(WeaponColumn).index)
    if odd := next((column for column in others if len(parts[column]) != len(parts[first])), None):
        raise Refusal(
            _(
                "{first} and {second} list different numbers of weapons. "
                "Put a semicolon between weapons in each.",
                first=titles[columns[first]][:MAX_QUOTED],
                second=titles[columns[odd]][:MAX_QUOTED],
            )
        )
    for values in zip(*parts.values(), strict=True):
        own = {column: value for column, value in zip(parts, values, strict=True) if value.strip("-")}
        yield _typed(own, {column: titles[at] for column, at in columns.items()}, vocabulary, notes)


def _parts(cell: str, separator: str) -> list[str]:
    parts = (each.strip() for each in re.split(separator, cell.translate(DASHES).rstrip(";\n ")))
    return [whole[1] if (whole := _WHOLE.fullmatch(each)) else each for each in parts]


def _typed(values: Cells, titles: Cells, vocabulary: Vocabulary, notes: ImportNotes) -> str:
    name, attack = values.get(WeaponColumn.WEAPON, ""), values.get(WeaponColumn.ATTACK, "")
    if not name and not _BONUSES.fullmatch(attack):
        name, attack = attack, ""
    typed = []
    if several := _SEVERAL.fullmatch(name):
        name, typed = several[1], [f"ROF {several[2] or several[3]}"]
    if _BONUSES.fullmatch(attack) and "bonuses" in vocabulary.fields:
        attack = re.sub(r"(^|/) ?(?=\d)", r"\1+", attack)  # a spreadsheet drops the plus
        name = re.sub(r"^(.+) (\+\d)$", r"\2 \1", name)  # "longsword +1" would have two attack bonuses
    elif _BONUSES.fullmatch(attack) or _is_remark(attack, vocabulary):
        notes.leave_out(f"{name} {attack}", of=titles[WeaponColumn.ATTACK])
        attack = ""
    damage = values.get(WeaponColumn.DAMAGE, "")
    if (rider := _RIDER.search(damage)) and not vocabulary.meaning(rider[1], vocabulary.weapon_traits):
        notes.leave_out(rider[1], of=name)
        damage = damage[: rider.start()]
    typed = [name or _NAMELESS, attack, f"damage {damage}" if damage.isdigit() else damage, *typed]
    for column, field in _FIELDS.items():
        value = values.get(column, "")
        if field in vocabulary.fields and re.search(r"\d", value):
            typed.append(_property(column, value, titles[column], vocabulary))
        elif value:
            notes.leave_out(value, of=titles[column])
    return " ".join(filter(None, typed))


def _is_remark(attack: str, vocabulary: Vocabulary) -> bool:
    """Such as "n/a" or "auto", which would otherwise become part of the weapon's name."""
    known = vocabulary.weapon_skills | vocabulary.weapon_traits
    return (
        bool(attack) and not re.search(r"\d", attack) and not vocabulary.meaning(attack[:MAX_QUOTED], known)
    )


def _property(column: WeaponColumn, value: str, title: str, vocabulary: Vocabulary) -> str:
    if column is WeaponColumn.CRITICAL:
        return re.sub(r"^(1\d)(?=/|$)", r"\1-20", re.sub(r"^20(?:/|$)", "", value))
    unit = vocabulary.meaning(title.partition("(")[2].rstrip(").")[:MAX_QUOTED], _UNITS)
    return f"{column.value} {value}{vocabulary.label(unit, 'en') if unit and value.isdigit() else ''}"
