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
    MELEE = "Melee"
    RANGED = "Ranged"
    DAMAGE = "Damage"
    BASE_ATTACK = "Base Attack/Grapple"
    GRAPPLE = "Grapple"
    MANOEUVRES = "CMB"  # Pathfinder's bonus to all manoeuvres, on another scale than a grapple bonus
    SPACE = "Space/Reach"
    REACH = "Reach"
    SPECIAL_ATTACKS = "Special Attacks"
    QUALITIES = "Special Qualities"
    SAVES = "Saves"
    ABILITIES = "Abilities"
    SKILLS = "Skills"
    FEATS = "Feats"
    AURA = "Aura"
    SPELL_LIKE = "Spell-Like Abilities"
    SPELLS = "Spells"
    CHALLENGE = "Challenge Rating"


ATTACK_FIELDS = (Field.ATTACK, Field.FULL_ATTACK, Field.MELEE, Field.RANGED)


class Block(NamedTuple):
    line: int
    name: str
    fields: dict[Field, str]
    misplaced: tuple[Field, ...] = ()  # rows of a table whose cells can't be matched to its columns
    other: tuple[str, ...] = ()  # rows and clauses that belong to none of these fields
    prose: tuple[str, ...] = ()  # the paragraphs in and below the block
    run_together: bool = False  # its name can't be told from the end of the block before it


SIZE = r"\b(?:Fine|Diminutive|Tiny|Small|Medium(?:[- ]sized?)?|Large|Huge|Gargantuan|Colossal\+?)"
SIZE_AND_TYPE = (
    rf"{SIZE} +"
    r"(?:Aberration|Animal|(?:Magical )?Beast|Construct|Dragon|Elemental|Fey|Giant|(?:Monstrous )?Humanoid"
    r"|Ooze|Outsider|Plant|Shapechanger|Undead|Vermin)(?: *\([^()]*\))*"
)
