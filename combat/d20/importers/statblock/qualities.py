"""Reads traits, damage reduction, resistances and immunities from type, special qualities and feats."""

import re

from msgspec.structs import replace

from combat.d20.importers.statblock.details import Details
from combat.d20.importers.statblock.text import listed
from combat.d20.sheet.terms import DamageType, Trait
from combat.d20.sheet.vocabulary import ENERGIES, VOCABULARY
from combat.refusals import Refusal
from combat.sheets.importing.formats import ImportNotes
from combat.sheets.model import Sheet
from combat.sheets.stats import read_sheet

_ENERGY = r"(?:acid|cold|electricity|electrical|lightning|fire|sonics?|force)"
_KIND = (
    rf"(?:{_ENERGY}|poison|paralysis|petrification|sleep|disease|stunning|polymorph|charm|fear|magic"
    r"|critical hits|mind-affecting effects|energy drain)(?: effects| attacks| damage)?"
)
_RESISTANCE_WORD = r" ?(?:immunity|resistance|vulnerability|subtype)(?! to)"
_AND = r"(?:,? and |, ?)"
_BEFORE = rf"(?:{_KIND}(?:, ?{_KIND}){{0,6}},? and )?{_KIND} ?"
_AFTER = rf"{_KIND}(?:{_AND}{_KIND}(?!(?: and {_KIND})?{_RESISTANCE_WORD})){{0,15}}"
_QUALITY = re.compile(
    rf"\b(?:(?:damage ?reduction|DR(?![a-z])) ?(?P<reduction>[^,;(]+)"
    rf"|(?P<immune>immun(?:e|ity) to {_AFTER}|{_BEFORE}immunity)"
    rf"|(?P<susceptible>vulnerab(?:le|ility) to {_AFTER}|{_BEFORE}vulnerability)"
    rf"|(?P<resists>resistance to {_AFTER} \d+(?:{_AND}{_AFTER} \d+)*|{_BEFORE}resistance \d+)"
    r"|(?P<subtype>fire|cold) subtype"
    r"|(?P<traits>(?:improved )?uncanny dodge|(?:undead|construct)(?: traits)?(?= ?(?:[,;]|$))))",
    re.IGNORECASE,
)
_OPPOSITES = {DamageType.FIRE.value: DamageType.COLD.value, DamageType.COLD.value: DamageType.FIRE.value}
_RESISTIBLE = ENERGIES | VOCABULARY.conditions


def read_qualities(details: Details, notes: ImportNotes) -> Sheet:
    qualities = ", ".join(details.special_qualities)
    sheet = Sheet()
    for found in _QUALITY.finditer(qualities):
        sheet = _with_quality(sheet, found.lastgroup or "", found[found.lastgroup or 0].lower(), notes)
    notes.leave_out(*(each.removeprefix("and ") for each in listed(_QUALITY.sub(",", qualities))))
    for subtype in filter(_OPPOSITES.__contains__, details.subtypes):
        sheet = _with_quality(sheet, "subtype", subtype, notes)
    sheet = _with_quality(sheet, "traits", details.type, notes)
    for feat in details.feats:
        if feat.lower().startswith(Trait.COMBAT_REFLEXES.lower()):
            sheet = _with_quality(sheet, "traits", feat.lower(), notes)
        else:
            notes.leave_out(feat)
    return sheet


def _with_quality(sheet: Sheet, field: str, text: str, notes: ImportNotes) -> Sheet:
    match field:
        case "reduction" if sheet.reduction:
            notes.leave_out(text, of="Damage reduction")
            return sheet
        case "reduction":
            try:
                return replace(sheet, reduction=read_sheet(f"DR {text}", VOCABULARY).reduction)
            except Refusal:
                notes.unreadable(text, of="Damage reduction")
                return sheet
        case "subtype":
            return _adding(_adding(sheet, "immune", [text]), "susceptible", [_OPPOSITES[text]])
        case "traits":
            return _adding(sheet, field, [trait.value for trait in Trait if trait.lower() in text])
        case "resists":
            amounts = {
                kind: int(amount)
                for kinds, amount in re.findall(r"(\D+)(\d+)", text)
                for kind in _kinds(kinds, ENERGIES, "resistance", notes)
            }
            return replace(sheet, resists=sheet.resists | amounts)
    return _adding(sheet, field, _kinds(text, _RESISTIBLE, field, notes))


def _kinds(text: str, among: frozenset[str], of: str, notes: ImportNotes) -> list[str]:
    known = []
    for written in re.findall(_KIND, text):
        kind = VOCABULARY.meaning(written.replace("sonics", "sonic").split()[0], among)
        if isinstance(kind, str):
            known.append(kind)
        else:
            notes.leave_out(written, of=of)
    return known


def _adding(sheet: Sheet, field: str, keys: list[str]) -> Sheet:
    return replace(sheet, **{field: tuple(dict.fromkeys((*getattr(sheet, field), *keys)))})
