"""Reads traits, defences, regeneration and built-in feats from type, special qualities and feats."""

import re
from contextlib import suppress

from msgspec.structs import replace

from combat.d20.importers.statblock.details import Details
from combat.d20.importers.statblock.fields import Field
from combat.d20.importers.statblock.special_attacks import built_in_power
from combat.d20.importers.statblock.text import listed
from combat.d20.sheet.terms import DamageType
from combat.d20.sheet.vocabulary import ENERGIES, VOCABULARY
from combat.refusals import Refusal
from combat.sheets.bounds import ranges
from combat.sheets.importing.formats import ImportNotes
from combat.sheets.model import NO_SHEET, Regeneration, Sheet
from combat.sheets.stats import read_sheet
from combat.text import _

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
    r"|(?P<regeneration>regeneration \d+(?: ?\([^()]*\))?)"
    r"|(?P<number>(?:SR|spell resistance|fast healing|(?:turn|channel) resistance) ?\+?\d+(?= ?(?:[,;]|$))))"
    r"|(?P<turning>\+\d+ turn resistance)",
    re.IGNORECASE,
)
_OPPOSITES = {DamageType.FIRE.value: DamageType.COLD.value, DamageType.COLD.value: DamageType.FIRE.value}
_RESISTIBLE = {"immune": VOCABULARY.immunities, "susceptible": ENERGIES | VOCABULARY.conditions}
_NUMBERS = {"spell resistance": "SR", "channel resistance": "turn resistance"}


def read_qualities(details: Details, notes: ImportNotes) -> Sheet:
    qualities = ", ".join(details.special_qualities)
    sheet = NO_SHEET
    for found in _QUALITY.finditer(qualities):
        sheet = _with_quality(sheet, found.lastgroup or "", found[found.lastgroup or 0].lower(), notes)
    for subtype in filter(_OPPOSITES.__contains__, details.subtypes):
        sheet = _with_quality(sheet, "subtype", subtype, notes)
    rest = [each.removeprefix("and ") for each in listed(_QUALITY.sub(",", qualities))]
    kinds = [details.size, details.type, *(each for each in details.subtypes if each not in _OPPOSITES)]
    for field, names in ((Field.TYPE, kinds), (Field.QUALITIES, rest), (Field.FEATS, details.feats)):
        for name in filter(None, names):
            sheet = _with_named(sheet, name, field, notes)
    return sheet


def _with_named(sheet: Sheet, name: str, field: Field, notes: ImportNotes) -> Sheet:
    """A trait, or a built-in feat or power."""
    plain = re.sub(r"^imp\. ", "improved ", name.lower()).removesuffix(" traits")
    # A second size would contradict the first.
    among = VOCABULARY.traits - (VOCABULARY.sizes.keys() if VOCABULARY.sizes.keys() & sheet.traits else set())
    if isinstance(trait := VOCABULARY.meaning(plain.replace("improved uncanny", "uncanny"), among), str):
        return _adding(sheet, "traits", [trait])
    if power := built_in_power(plain):
        return replace(sheet, abilities=tuple(dict.fromkeys((*sheet.abilities, power))))
    notes.leave_out(name, of=field)
    return sheet


def _with_number(sheet: Sheet, text: str, notes: ImportNotes) -> Sheet:
    name, value = re.sub(r"[\d+]", "", text).strip(), re.sub(r"\D", "", text)
    with suppress(Refusal):
        numbers = read_sheet(f"{_NUMBERS.get(name, name)} {value}", VOCABULARY).numbers
        if numbers.keys().isdisjoint(sheet.numbers):
            return replace(sheet, numbers=sheet.numbers | numbers)
    notes.leave_out(text, of=Field.QUALITIES)
    return sheet


def _with_regeneration(sheet: Sheet, text: str, notes: ImportNotes) -> Sheet:
    head, _bracket, inside = text.removesuffix(")").partition("(")
    amount = head.split()[1]
    if sheet.regeneration or len(amount) > 3 or int(amount) not in ranges(Regeneration)["amount"]:
        notes.leave_out(text, of=Field.QUALITIES)
        return sheet
    words = (
        re.sub(" (?:weapons|spells|damage)$", "", each.strip())
        for each in re.split(r",|\bor\b|\band\b", inside)
    )
    kinds = [VOCABULARY.meaning(word, ENERGIES | VOCABULARY.bypasses) for word in words if word]
    lethal = tuple(dict.fromkeys(kind for kind in kinds if isinstance(kind, str)))
    if None in kinds:
        notes.leave_out(text, of=Field.QUALITIES)
    if not lethal:
        example = f"regeneration {amount} (fire, acid)"
        why = _(
            "Nothing is listed that stops its regeneration. Edit the sheet to add it: {example}",
            example=example,
        )
        notes.damaged.append(why)
    return replace(sheet, regeneration=Regeneration(int(amount), lethal))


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
        case "number" | "turning":
            return _with_number(sheet, text, notes)
        case "regeneration":
            return _with_regeneration(sheet, text, notes)
        case "resists":
            amounts = {
                kind: int(amount)
                for kinds, amount in re.findall(r"(\D+)(\d+)", text)
                for kind in _kinds(kinds, ENERGIES, "resistance", notes)
            }
            return replace(sheet, resists=sheet.resists | amounts)
    return _adding(sheet, field, _kinds(text, _RESISTIBLE[field], field, notes))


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
