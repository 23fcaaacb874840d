"""The words of the stats grammar itself, which are the same in every game."""

from enum import Enum, unique


@unique
class Keyword(Enum):
    """Each value is the English word. The catalogues have the rest, in the context "keyword"."""

    WEAPON = "weapon"
    ARMOUR = "armour"
    SPELL = "spell"
    SKILL = "skill"
    REMOVE = "remove"
    AND = "and"
    OR = "or"

    RESISTS = "resists"
    IMMUNE = "immune"
    SUSCEPTIBLE = "susceptible"
    REDUCTION = "DR"

    DAMAGE = "damage"
    MELEE = "melee"
    SINGLE = "single"
    STRIKES = "ROF"
    RANGE = "range"
    ACCURACY = "accuracy"
    ENHANCEMENT = "enhancement"
    CRITICAL = "crit"
    RELIABILITY = "reliability"
    AMMUNITION = "ammo"
    OIL = "oil"

    STOPPING = "SP"
    ENCUMBRANCE = "encumbrance"

    COST = "cost"
    DC = "DC"
    HALF = "half"
    EFFECT = "effect"
    ROUNDS = "rounds"
    TARGETS = "targets"

    METRES = "m"
    FEET = "ft"
    KILOGRAMS = "kg"
    TO = "to"
    ON = "on"


# Those that can title a column or begin a line, with a list after them: `spell: Bolt 2d6`.
HEADINGS = (
    Keyword.ARMOUR,
    Keyword.SPELL,
    Keyword.RESISTS,
    Keyword.IMMUNE,
    Keyword.SUSCEPTIBLE,
    Keyword.REDUCTION,
)
