"""The fields of a stat block, whatever its layout."""

from enum import StrEnum
from typing import NamedTuple

MAX_ROW = 30_000  # characters of a row, or of a paragraph, that are looked at


class Field(StrEnum):
    """Each value is the field's label in a table."""

    TYPE = "Size/Type"
    HIT_DICE = "Hit Dice"
    HP = "hp"
    INITIATIVE = "Initiative"
    SPEED = "Speed"
    AC = "Armor Class"
    ATTACK = "Attack"
    FULL_ATTACK = "Full Attack"
    DAMAGE = "Damage"
    SPACE = "Space/Reach"
    REACH = "Reach"
    SPECIAL_ATTACKS = "Special Attacks"
    QUALITIES = "Special Qualities"
    SAVES = "Saves"
    ABILITIES = "Abilities"
    SKILLS = "Skills"
    FEATS = "Feats"


class Block(NamedTuple):
    line: int
    name: str
    fields: dict[Field, str]
    misplaced: tuple[Field, ...] = ()  # rows of a table whose cells can't be matched to its columns
    other: tuple[str, ...] = ()  # text that belongs to none of these fields


SIZE_AND_TYPE = (
    r"\b(?:Fine|Diminutive|Tiny|Small|Medium(?:-sized?)?|Large|Huge|Gargantuan|Colossal\+?) +"
    r"(?:Aberration|Animal|(?:Magical )?Beast|Construct|Dragon|Elemental|Fey|Giant|(?:Monstrous )?Humanoid"
    r"|Ooze|Outsider|Plant|Shapechanger|Undead|Vermin)(?: *\([^()]*\))*"
)
