"""The sheet, which typed stats and every import produce. Its keys are a game's terms."""

from enum import Enum
from typing import Annotated, TypeVar

from msgspec import Meta, field

from combat.sheets.abilities.model import Ability, Inflict, Reduction
from combat.sheets.bounds import (
    MAX_ABILITIES,
    MAX_BONUSES,
    MAX_NOTES,
    MAX_TERMS,
    Amount,
    AttackBonus,
    ItemList,
    LargeAmount,
    Name,
    Notation,
    NoteText,
    Number,
    ShortList,
    SmallAmount,
)
from combat.sheets.frozen import SheetPart
from combat.text import N_, Term


class CoreStat(Term):
    """The numbers on a sheet that the engine itself reads."""

    HP = N_("HP")
    STA = N_("STA")
    SIZE = N_("size")  # squares to a side


class LevelStat(Term):
    """The numbers that abilities grow with, in a game that has levels."""

    LEVEL = N_("level")  # or Hit Dice
    CASTER_LEVEL = N_("caster level")


class Part(Enum):
    """What a sheet is divided into for editing. The values are in the custom ids of buttons and forms."""

    STATS = "stats"
    SKILLS = "skills"
    WEAPONS = "weapons"
    ARMOUR = "armour"
    ABILITIES = "abilities"


class ExtraDamage(SheetPart, frozen=True):
    """Damage on top of a weapon's own: silver, fire, a sneak attack."""

    dice: Notation
    kind: Name


class Weapon(SheetPart, frozen=True, cache_hash=True):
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
    inflicts: ShortList[Inflict] = ()  # when it deals damage


class Armour(SheetPart, frozen=True, cache_hash=True):
    """One layer of armour."""

    name: Name
    stopping: Amount
    covers: ShortList[Name] = ()  # everywhere, if empty
    encumbrance: SmallAmount = 0
    resists: ShortList[Name] = ()
    traits: ShortList[Name] = ()


AnyItem = TypeVar("AnyItem", Weapon, Armour, Ability)


class Regeneration(SheetPart, frozen=True):
    amount: Annotated[int, Meta(ge=1, le=200)]
    lethal: ShortList[Name] = ()  # the kinds of damage and weapon that it doesn't work against


class Sheet(SheetPart, frozen=True):
    # Stats, skills, saves, defences, and the maximums of HP and STA.
    numbers: Annotated[dict[Name, Number], Meta(max_length=MAX_TERMS)] = field(default_factory=dict)
    traits: ShortList[Name] = ()
    weapons: ItemList[Weapon] = ()
    armour: ItemList[Armour] = ()
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=MAX_ABILITIES)] = ()
    # By damage type or condition; 0 where the game has no amount.
    resists: Annotated[dict[Name, Amount], Meta(max_length=MAX_TERMS)] = field(default_factory=dict)
    immune: ShortList[Name] = ()
    susceptible: ShortList[Name] = ()
    reduction: Reduction | None = None
    # Skills that no rule uses, by the name that was typed.
    other_skills: Annotated[dict[Name, AttackBonus], Meta(max_length=MAX_TERMS)] = field(default_factory=dict)
    regeneration: Regeneration | None = None
    slots: Annotated[tuple[SmallAmount, ...], Meta(max_length=9)] = ()  # spells a day, from level 1
    casting_score: Name = ""  # the ability score that gives its spells' DCs
    notes: Annotated[tuple[NoteText, ...], Meta(max_length=MAX_NOTES)] = ()  # what the bot can't run

    @property
    def blank(self) -> bool:
        """Whether it has no weapon, no ability, no skill, and no number but HP, STA and size."""
        return not (self.weapons or self.abilities or self.other_skills or self.numbers.keys() - _CORE_STATS)


NO_SHEET = Sheet()


class Creature(SheetPart, frozen=True):
    """A named sheet, as it is imported, exported and kept in a library."""

    name: str
    ruleset: str
    sheet: Sheet


_CORE_STATS = frozenset(CoreStat)
