"""Foundry's words for skills, kinds of creature, types of damage, qualities and effects."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from combat.sheets.grammar.cursor import MAX_QUOTED
from combat.text import Phrase, _
from combat.witcher.importers.foundry.json_value import JsonValue
from combat.witcher.sheet.terms import Condition, DamageType, Kind, Quality, Skill
from combat.witcher.sheet.vocabulary import VOCABULARY

TYPES = (DamageType.SLASHING, DamageType.PIERCING, DamageType.BLUDGEONING, DamageType.ELEMENTAL)
_QUALITIES = {
    "armorPiercing": Quality.PIERCES_ARMOUR,
    "improvedArmorPiercing": Quality.IMPROVED_PIERCING,
    "ablating": Quality.ABLATING,
    "crushingForce": Quality.CRUSHING,
    "isNonLethal": Quality.NON_LETHAL,
}
_UNUSED = {
    "bypassesWornArmor": _("ignores worn armour"),
    "bypassesNaturalArmor": _("ignores natural armour"),
    "isMeteorite": _("meteorite steel"),
    "damageIsAblation": _("damages only armour"),
    "defenseDifferenceMultiplier": _("damage by the margin of the hit"),
}
# The keys that are not a skill's own name.
_SKILL_KEYS = {
    "smallblades": Skill.SMALL_BLADES,
    "staffspear": Skill.STAFF,
    "monster": Skill.MONSTER_LORE,
    "wilderness": Skill.SURVIVAL,
    "firstaid": Skill.FIRST_AID,
    "spellcast": Skill.SPELL_CASTING,
    "hexweave": Skill.HEX_WEAVING,
    "ritcraft": Skill.RITUAL_CRAFTING,
    "resistmagic": Skill.RESIST_MAGIC,
    "resistcoerc": Skill.RESIST_COERCION,
    "perception": Skill.HUMAN_PERCEPTION,
    "commonsp": Skill.COMMON_SPEECH,
    "eldersp": Skill.ELDER_SPEECH,
    "socialetq": Skill.ETIQUETTE,
    "finearts": Skill.FINE_ARTS,
    "trapcraft": Skill.TRAP_CRAFTING,
}
_READ_ELSEWHERE = re.compile(r"effect$|slow reload|silver \(|focus \(", re.IGNORECASE)


class Owner(NamedTuple):
    """What reading an item needs to know of the actor that has it."""

    body: int
    vigor: int
    humanoid: bool
    adds_bonus: bool  # whether its melee bonus is added to damage


class ListedEffect(NamedTuple):
    label: str
    status: str  # Foundry's id of the condition, which may be one that the game lacks
    condition: Condition | None
    percent: int
    per_sta: bool


def listed_effects(effects: JsonValue) -> Iterator[ListedEffect]:
    for effect in effects:
        label, status = effect["name"].text, effect["statusEffect"].text
        condition = VOCABULARY.find(status, Condition)
        if condition or not _READ_ELSEWHERE.match(label):
            condition = condition or VOCABULARY.find(label, Condition)
            percent = max(0, min(effect["percentage"].number, 100))
            yield ListedEffect(label or status, status, condition, percent, bool(effect["varEffect"]))


def qualities(properties: JsonValue) -> list[Quality]:
    return [quality for key, quality in _QUALITIES.items() if properties[key]]


def unused_properties(properties: JsonValue) -> list[Phrase]:
    return [unused for key, unused in _UNUSED.items() if properties[key]]


def skill_of(key: str) -> Skill | None:
    return _SKILL_KEYS.get(key.lower()) or VOCABULARY.find(key[:MAX_QUOTED], Skill)


def kind_called(text: str) -> Kind | None:
    """Foundry writes `CursedOne`."""
    return VOCABULARY.find(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text), Kind)
