"""The one sheet that typed stats and every import end in. Its keys are a ruleset's terms."""

from typing import TypeVar

from msgspec import Struct

from combat.text import N_, Term


class CoreStat(Term):
    """The numbers on a sheet that the engine itself reads."""

    HP = N_("HP")
    STA = N_("STA")
    SIZE = N_("size")  # squares to a side


# Stored state has no cycles, so the collector is spared its most numerous parts.
class SheetPart(Struct, frozen=True, omit_defaults=True, gc=False):
    """Sheets are never changed, only replaced, so that combatants and undo can share them."""


class ExtraDamage(SheetPart, frozen=True):
    """Damage on top of a weapon's own: silver, fire, a sneak attack."""

    dice: str
    kind: str


class ConditionChance(SheetPart, frozen=True):
    """A condition that a weapon may inflict when it deals damage."""

    condition: str
    percent: int


class Weapon(SheetPart, frozen=True):
    name: str
    damage: str = ""  # plain dice notation, such as 1d8+3
    skill: str = ""
    bonuses: tuple[int, ...] = ()  # the listed attack bonuses, such as +7/+2
    single: int | None = None  # the bonus for a single attack, where it is not the first listed
    strikes: int = 0  # a rate of fire, or the 2 of "2 claws"
    follows: bool = False  # used in one routine with the weapon listed before it
    range: int = 0  # metres: the full range, or one increment
    accuracy: int = 0
    enhancement: int = 0
    threat: int = 20
    multiplier: int = 2
    reliability: int | None = None
    ammunition: int | None = None
    oil: str = ""  # the kind of creature that it is oiled against
    traits: tuple[str, ...] = ()  # damage types, materials and qualities
    extras: tuple[ExtraDamage, ...] = ()
    inflicts: tuple[ConditionChance, ...] = ()


class Armour(SheetPart, frozen=True):
    """One layer of armour."""

    name: str
    stopping: int
    covers: tuple[str, ...] = ()  # everywhere, if empty
    encumbrance: int = 0
    resists: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()


class Spell(SheetPart, frozen=True):
    name: str
    cost: int = 0
    defence: str = ""  # the defence or save that answers it
    dc: int | None = None
    damage: str = ""
    kind: str = ""  # its element, or type of damage
    half: bool = False  # half damage on a save
    condition: str = ""  # a known condition, or any text
    rounds: int = 0
    targets: int = 0  # any number, if 0
    range: int = 0
    casting: str = ""  # the kind of action, where it is not the usual one


AnyItem = TypeVar("AnyItem", Weapon, Armour, Spell)


class Reduction(SheetPart, frozen=True):
    """Damage reduction, and the weapons that get past it."""

    amount: int
    enhancement: int = 0  # 15/+2
    traits: tuple[str, ...] = ()  # 10/silver
    needs_all: bool = False  # "cold iron and good", not "or"


class Sheet(SheetPart, frozen=True):
    numbers: dict[str, int] = {}  # stats, skills, saves, defences and the pools' maximums
    traits: tuple[str, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Armour, ...] = ()
    spells: tuple[Spell, ...] = ()
    resists: dict[str, int] = {}  # by kind of damage or condition; 0 where the game has no amount
    immune: tuple[str, ...] = ()
    susceptible: tuple[str, ...] = ()
    reduction: Reduction | None = None

    @property
    def blank(self) -> bool:
        """No weapon, no spell, and no number but its pools and size."""
        return not (self.weapons or self.spells or self.numbers.keys() - _CORE_STATS)


class Creature(SheetPart, frozen=True):
    """A named sheet, as it is imported, exported and kept in a library."""

    name: str
    ruleset: str
    sheet: Sheet


_CORE_STATS = frozenset(CoreStat)
