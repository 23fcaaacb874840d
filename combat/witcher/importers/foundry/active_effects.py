"""Foundry's active effects, each a list of changes to paths in an actor."""

import re
from typing import NamedTuple

from combat.sheets.grammar.cursor import MAX_QUOTED
from combat.sheets.model import CoreStat
from combat.text import Phrase, Term, Text, _
from combat.witcher.importers.foundry.json_value import JsonValue
from combat.witcher.importers.foundry.properties import skill_of
from combat.witcher.sheet.terms import OtherStat, Stat
from combat.witcher.sheet.vocabulary import VOCABULARY

POOLS = {"hp": CoreStat.HP, "sta": CoreStat.STA, "vigor": OtherStat.VIGOR}
_ADD = 2  # the mode of a change
_CHANGED = re.compile(r"system\.(?:stats\.(\w+)\.totalModifiers|skills\.\w+\.(\w+)\.activeEffectModifiers)")
_POOL_CHANGED = re.compile(r"system\.derivedStats\.(hp|sta|vigor)\.totalModifiers")
_ON_OTHERS = ("applyOnTarget", "applyOnHit", "applyOnDamage")
# The keys of a path that say nothing of what it leads to.
_STRUCTURAL_KEYS = frozenset(
    {"system", "stats", "derivedStats", "skills", "value", "max", "totalModifiers", "activeEffectModifiers"}
    | {"combatEffects", "damageProperties", "attackStats"}
)
_DEEPEST_PATH = 6


class PathChange(NamedTuple):
    path: str
    value: str
    added: int | None  # if it adds a whole number

    @property
    def number(self) -> Term | None:
        """The stat, skill or pool that it changes."""
        if pool := _POOL_CHANGED.fullmatch(self.path):
            return POOLS[pool[1]]
        if found := _CHANGED.fullmatch(self.path):
            return VOCABULARY.find(found[1], Stat) if found[1] else skill_of(found[2])
        return None

    @property
    def for_a_note(self) -> str:
        """The change in the source's words. Empty if it names a term, since a note isn't translated."""
        what = _path_in_words(self.path)
        return f"{what} {self.value[:MAX_QUOTED]}" if isinstance(what, str) else ""

    @property
    def in_words(self) -> Phrase:
        return _("{name} {value}", name=_path_in_words(self.path), value=self.value[:MAX_QUOTED])


def path_changes(effect: JsonValue) -> list[PathChange]:
    changes = []
    for change in effect["changes"] or effect["system.changes"]:  # Foundry 14 moved them
        adds = change["mode"].number == _ADD or change["type"].text == "add"
        value = change["value"]
        added = value.number if adds and re.fullmatch(r"[+-]?\d+", value.text) else None
        changes.append(PathChange(change["key"].text, value.text, added))
    return changes


def is_for_later(effect: JsonValue) -> bool:
    """Whether it is for whoever or whatever its item is used on, and not yet in force."""
    flagged = any(effect["system"][flag] for flag in ("applySelf", *_ON_OTHERS))
    return flagged or effect["type"].text == "temporaryItemImprovement"


def is_only_for_user(effect: JsonValue) -> bool:
    return bool(effect["system.applySelf"]) and not any(effect["system"][flag] for flag in _ON_OTHERS)


def _path_in_words(path: str) -> Text:
    """The last stat or skill in the path, or else the path's words."""
    keys = [key for key in path.split(".")[-_DEEPEST_PATH:] if key not in _STRUCTURAL_KEYS]
    for key in reversed(keys):
        if known := skill_of(key) or VOCABULARY.find(key[:MAX_QUOTED], Stat, CoreStat, OtherStat):
            return known
    if keys in (["addMeleeBonus"], ["meleeBonus"]):
        return _("melee bonus to damage")
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", " ".join(keys)).lower()[:MAX_QUOTED]
