"""The sheet, which typed stats and every import produce. Its keys are a game's terms."""

from enum import Enum
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from combat.sheets.bounds import (
    MAX_BONUSES,
    MAX_TERMS,
    Amount,
    AttackBonus,
    ItemList,
    LargeAmount,
    Name,
    Notation,
    Number,
    ShortList,
    SmallAmount,
)
from combat.text import N_, Term


class CoreStat(Term):
    """The numbers on a sheet that the engine itself reads."""

    HP = N_("HP")
    STA = N_("STA")
    SIZE = N_("size")  # squares to a side


class Part(Enum):
    """What a sheet is divided into for editing. The values are in the custom ids of buttons and forms."""

    STATS = "stats"
    SKILLS = "skills"
    WEAPONS = "weapons"
    ARMOUR = "armour"
    ABILITIES = "abilities"


# Sheets are many and hold no cycles, so the garbage collector need not track them.
class SheetPart(Struct, frozen=True, omit_defaults=True, gc=False):
    """Sheets are never changed, only replaced, so that combatants and undo can share them."""


class ExtraDamage(SheetPart, frozen=True):
    """Damage on top of a weapon's own: silver, fire, a sneak attack."""

    dice: Notation
    kind: Name


class ConditionChance(SheetPart, frozen=True):
    """A condition that a weapon may inflict when it deals damage."""

    condition: Name
    percent: Annotated[int, Meta(ge=1, le=100)]


class Weapon(SheetPart, frozen=True):
    name: Name
    damage: Notation = ""  # plain dice notation, such as 1d8+3
    skill: Name = ""
    bonuses: Annotated[tuple[AttackBonus, ...], Meta(max_length=MAX_BONUSES)] = ()  # such as +7/+2
    single: AttackBonus | None = None  # the bonus for a single attack, where it is not the first listed
    strikes: SmallAmount = 0  # a rate of fire, or the 2 of "2 claws"
    follows: bool = False  # used in the same full attack as the weapon listed before it
    range: LargeAmount = 0  # metres: the full range, or one increment
    accuracy: Annotated[int, Meta(ge=-20, le=20)] = 0
    enhancement: SmallAmount = 0
    threat: Annotated[int, Meta(ge=2, le=20)] = 20
    multiplier: Annotated[int, Meta(ge=1, le=10)] = 2
    reliability: Amount | None = None
    ammunition: Annotated[int, Meta(ge=0, le=1000)] | None = None
    oil: Name = ""  # the kind of creature that it is oiled against
    traits: ShortList[Name] = ()  # damage types, materials and qualities
    extras: ShortList[ExtraDamage] = ()
    inflicts: ShortList[ConditionChance] = ()


class Armour(SheetPart, frozen=True):
    """One layer of armour."""

    name: Name
    stopping: Amount
    covers: ShortList[Name] = ()  # everywhere, if empty
    encumbrance: SmallAmount = 0
    resists: ShortList[Name] = ()
    traits: ShortList[Name] = ()


class Spell(SheetPart, frozen=True):
    name: Name
    cost: Amount = 0
    defence: Name = ""  # the defence or save against it
    dc: Amount | None = None
    damage: Notation = ""
    kind: Name = ""  # its element, or type of damage
    half: bool = False  # half damage on a save
    condition: Name = ""  # a known condition, or any text
    rounds: LargeAmount = 0
    targets: Amount = 0  # any number, if 0
    range: LargeAmount = 0
    casting: Name = ""  # the kind of action, where it is not the usual one


AnyItem = TypeVar("AnyItem", Weapon, Armour, Spell)


class Reduction(SheetPart, frozen=True):
    """Damage reduction, and the weapons that get past it."""

    amount: Annotated[int, Meta(ge=1, le=200)]
    enhancement: SmallAmount = 0  # 15/+2
    traits: ShortList[Name] = ()  # 10/silver
    needs_all: bool = False  # "cold iron and good", not "or"


class Sheet(SheetPart, frozen=True):
    # Stats, skills, saves, defences, and the maximums of HP and STA.
    numbers: Annotated[dict[Name, Number], Meta(max_length=MAX_TERMS)] = {}
    traits: ShortList[Name] = ()
    weapons: ItemList[Weapon] = ()
    armour: ItemList[Armour] = ()
    spells: ItemList[Spell] = ()
    # By damage type or condition; 0 where the game has no amount.
    resists: Annotated[dict[Name, Amount], Meta(max_length=MAX_TERMS)] = {}
    immune: ShortList[Name] = ()
    susceptible: ShortList[Name] = ()
    reduction: Reduction | None = None
    # Skills that no rule uses, by the name that was typed.
    other_skills: Annotated[dict[Name, AttackBonus], Meta(max_length=MAX_TERMS)] = {}

    @property
    def blank(self) -> bool:
        """Whether it has no weapon, no spell, no skill, and no number but HP, STA and size."""
        return not (self.weapons or self.spells or self.other_skills or self.numbers.keys() - _CORE_STATS)


class Creature(SheetPart, frozen=True):
    """A named sheet, as it is imported, exported and kept in a library."""

    name: str
    ruleset: str
    sheet: Sheet


_CORE_STATS = frozenset(CoreStat)
