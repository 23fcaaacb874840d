"""One attack's damage: `2d6+8/19-20 plus 1d6 fire plus poison`."""

import re

from msgspec.structs import replace

from combat.d20.importers.statblock.text import split
from combat.d20.sheet.terms import Quality, Score
from combat.d20.sheet.vocabulary import ENERGIES, VOCABULARY
from combat.refusals import Refusal
from combat.sheets.grammar.cursor import plain_dice
from combat.sheets.importing.formats import ImportNotes
from combat.sheets.model import ExtraDamage, Weapon

# Where the name ends in "+3 mace 1d8+12", "claw1d6", "bite 1" and "strand (see text)".
START = re.compile(
    r"\d+d|\bd\d|(?<![+\d])\d+(?! ?[a-z]+s? \d*d\d)\b|\((?![^()]*\) ?\d)|(?<= )-$", re.IGNORECASE
)
_AMOUNT = r"(\d*d\d+(?: ?[+-] ?\d+(?:d\d+)?)*|\d+)\*?"
_MAIN = re.compile(
    rf"{_AMOUNT}(?: ?[/,]? ?(?:crit )?(?:(\d\d?)-20|20(?=/x)))?(?: ?[/,]? ?(?:crit )?x(\d))?"
    r"\*?(?:(?: (?=[a-z(])|(?=\())(.*))?",
    re.IGNORECASE,
)
# A critical that is written after the words, or with its multiplier first.
_LATE_CRITICAL = re.compile(rf"({_AMOUNT})( [a-z][^/]*?)((?:/\d\d-20|/x\d){{1,2}})(?![\d-])", re.IGNORECASE)
_MULTIPLIER_FIRST = re.compile(r"(/x\d)(/\d\d-20)", re.IGNORECASE)
# The second plus sign of "1d6+4 + 1d6 fire".
_ADDED_DICE = re.compile(r"(?<=[\da-z]) ?\+ ?(?=\d+d\d+ [a-z])(?![^()]*\))", re.IGNORECASE)
_EXTRA = re.compile(rf"{_AMOUNT} (?:points? of )?([a-z]+)(?: damage)?\*?", re.IGNORECASE)
_KINDS = VOCABULARY.weapon_damage_types | {Quality.SUBDUAL}
_SCORES = frozenset(Score)


def with_damage(weapon: Weapon, text: str, notes: ImportNotes) -> Weapon:
    text = _MULTIPLIER_FIRST.sub(r"\2\1", _ADDED_DICE.sub(" plus ", text))
    if late := _LATE_CRITICAL.match(text):
        text = late[1] + late[4] + late[3] + text[late.end() :]
    for place, (_before, part) in enumerate(split(text, r" ?\b(?:and|plus)\b ?")):
        try:
            weapon = _with_extra(weapon, part, notes) if place else _with_main(weapon, part, notes)
        except Refusal:
            notes.unreadable(part, of=weapon.name)
    return weapon


def _with_main(weapon: Weapon, text: str, notes: ImportNotes) -> Weapon:
    if not (found := _MAIN.fullmatch(text.rstrip("."))):
        if re.search(r"\d", re.sub(r"DC \d+|/\d\d-20", "", text)):
            notes.unreadable(text, of=weapon.name)
        else:
            notes.leave_out(text.strip("()"), of=weapon.name)
        return weapon
    dice, threat, multiplier, rest = found.groups("")
    kind = VOCABULARY.meaning(rest.removesuffix(" damage"), _KINDS)
    words = rest.partition("(")[0].split()
    # Neither "1d6 Str" nor "1d4 negative levels" is hit points.
    if any(VOCABULARY.meaning(word, _SCORES) or word.lower() in ("level", "levels") for word in words):
        notes.leave_out(text, of=weapon.name)
        return weapon
    if not kind:
        notes.leave_out(rest, of=weapon.name)
    if threat or multiplier:
        weapon = replace(weapon, threat=int(threat or 20), multiplier=int(multiplier or 2))
    return replace(
        weapon,
        damage=plain_dice(dice).removesuffix("+0"),
        traits=tuple(dict.fromkeys((*weapon.traits, kind))) if isinstance(kind, str) else weapon.traits,
    )


def _with_extra(weapon: Weapon, text: str, notes: ImportNotes) -> Weapon:
    found = _EXTRA.fullmatch(text)
    kind = found and VOCABULARY.meaning(found[2], ENERGIES - {extra.kind for extra in weapon.extras})
    if found and isinstance(kind, str):
        return replace(weapon, extras=(*weapon.extras, ExtraDamage(plain_dice(found[1]), kind)))
    notes.leave_out(text, of=weapon.name)
    return weapon
