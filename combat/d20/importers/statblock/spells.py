"""Finds the built-in spells in lists of spell-like abilities, and of spells that are prepared or known."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from combat.d20.importers.statblock.special_attacks import read_ability
from combat.d20.importers.statblock.text import masked, split
from combat.d20.sheet.stats import ability_modifier
from combat.d20.sheet.terms import Score
from combat.d20.sheet.vocabulary import VOCABULARY
from combat.names import MAX_NAME
from combat.sheets.abilities.model import Ability
from combat.sheets.abilities.terms import AbilityKind
from combat.sheets.grammar.abilities.lines import built_in
from combat.sheets.model import LevelStat, Sheet

_BASE_DC = 10
_ORDINAL = r"(?:st|nd|rd|th)"
# `At will-`, `3/day-`, or a spell level such as `3rd-` or `3rd (4/day)-`. Matched with the brackets masked.
_HEADING = re.compile(
    rf"(?<![\w/])(?:(?P<at_will>at[ -]will)|(?P<uses>\d{{1,2}})/day"
    rf"|(?P<level>\d){_ORDINAL}?(?: level)? ?(?P<daily>\(_*\))?"
    r"|constant|always active|\d{1,2}/[a-z]+)[_*]* ?[-:]+(?!level\b) ?",
    re.IGNORECASE,
)
_LIST = re.compile(r"(?:\b[A-Z][a-z]+ )?(?:Spells|Extracts) (?:Known|Prepared)")
_CASTER_LEVEL = re.compile(
    rf"\b(?:CL|caster level):? (\d{{1,2}})|\bcast by an? (\d{{1,2}}){_ORDINAL}-level", re.IGNORECASE
)
_DC_BY_LEVEL = re.compile(r"\bDC (\d{1,2}) ?\+ ?spell level", re.IGNORECASE)
_ENTRY = re.compile(r"(.*?)(?:(?<=[a-z])[DB]|\*)? ?(?:\((.*)\))?")
_OLD_NAMES = {
    "improved invisibility": "greater invisibility",
    "enlarge": "enlarge person",
    "reduce": "reduce person",
    "endurance": "bear's endurance",
}


class Listed(NamedTuple):
    text: str  # as written, after its heading
    spell: Ability | None = None
    remarked: bool = False  # its brackets say more than the spell does


def spells_in(text: str, sheet: Sheet, *, spell_like: bool) -> Iterator[Listed]:
    """Every entry of the lists, and any other text among them."""
    starts = sorted({0, *(found.start() for found in _LIST.finditer(text))})
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        yield from _read_list(text[start:end].replace("’", "'"), sheet, spell_like)


def slots_in(text: str) -> tuple[int, ...]:
    """From the `3rd (4/day)` of spells known."""
    daily = re.findall(rf"\b([1-9]){_ORDINAL} ?\((1?\d)(?:/day)?\) ?-", text)
    by_level = {int(level): int(count) for level, count in daily}
    return tuple(by_level.get(level, 0) for level in range(1, max(by_level, default=0) + 1))


def _read_list(text: str, sheet: Sheet, spell_like: bool) -> Iterator[Listed]:
    headings = list(_HEADING.finditer(masked(text)))
    levels = {int(first or second) for first, second in _CASTER_LEVEL.findall(text)}
    if not levels and spell_like and LevelStat.LEVEL in sheet.numbers:
        levels = {sheet.numbers[LevelStat.LEVEL]}
    base_dc = None
    if stated := _DC_BY_LEVEL.search(text):
        base_dc = int(stated[1])
    elif spell_like and Score.CHA in sheet.numbers:
        base_dc = _BASE_DC + ability_modifier(sheet.numbers[Score.CHA])
    if not headings or len(levels) != 1:
        yield Listed(text)
        return
    [level] = levels
    yield Listed(text[: headings[0].start()])
    for heading, end in zip(headings, [*(each.start() for each in headings[1:]), len(text)], strict=True):
        body = text[heading.end() : end]
        cut = stop.start() if (stop := re.search(r"\.(?: |$)", masked(body))) else len(body)
        label = text[heading.start() : heading.end()].strip("-: _*")
        for _before, entry in split(body[:cut]):
            entry = entry.removeprefix("and ").replace("_", "")
            yield _read_entry(entry, heading, level, base_dc)._replace(text=f"{entry} [{label}]")
        yield Listed(body[cut:])


def _read_entry(text: str, heading: re.Match[str], caster_level: int, base_dc: int | None) -> Listed:
    entry = _ENTRY.fullmatch(text.strip("* ")) if len(text) <= 2 * MAX_NAME else None
    name = entry[1].strip("* ").lower() if entry else ""
    spell = built_in(_OLD_NAMES.get(name, name), VOCABULARY)
    if not (entry and spell and spell.kind is AbilityKind.SPELL and any(heading.groups())):
        return Listed(text)
    remarks = [part for _before, part in split(re.sub("[()]", ",", entry[2] or ""))]
    stated = next((each for each in remarks if re.fullmatch(r"DC \d{1,3}", each)), "")
    copies = next((each for each in remarks if heading["level"] and re.fullmatch(r"\d", each)), "")
    clauses = [f"caster level {caster_level}"]
    if heading["uses"] or (heading["level"] and not heading["daily"]):
        clauses.append(f"{heading['uses'] or copies or 1}/day")
    if any(part.test and part.test.against for part in spell.parts):
        if not stated and base_dc is None:
            return Listed(text)
        clauses.append(stated or f"DC {(base_dc or 0) + int(heading['level'] or spell.slot or 0)}")
    ability = read_ability(f"spell {spell.name}: {', '.join(clauses)}")
    return Listed(text, ability, bool(set(remarks) - {stated, copies}))
