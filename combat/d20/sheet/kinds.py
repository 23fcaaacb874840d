"""What kind of creature a sheet describes: its type and its size."""

from combat.d20.sheet.terms import CreatureType, DerivedKind, Quality, Size, Trait
from combat.sheets.model import CoreStat, Sheet

ALIGNMENTS = (Quality.GOOD, Quality.EVIL, Quality.LAWFUL, Quality.CHAOTIC)
SIZES = tuple(Size)
SQUARES = dict.fromkeys(Size, 1) | {Size.LARGE: 2, Size.HUGE: 3, Size.GARGANTUAN: 4, Size.COLOSSAL: 6}
_TO_ATTACK = dict(zip(Size, (8, 4, 2, 1, 0, -1, -2, -4, -8), strict=True))
_TYPES = frozenset(CreatureType)
_NO_FLANKS = frozenset((CreatureType.ELEMENTAL, CreatureType.OOZE, Trait.SWARM))
_NO_VITALS = _NO_FLANKS | {CreatureType.PLANT, Trait.UNDEAD, Trait.CONSTRUCT}


def size_of(sheet: Sheet) -> Size:
    """The size that the sheet names, or else the one that fits its squares."""
    squares = sheet.numbers.get(CoreStat.SIZE, 1)
    fitting = (size for size in SIZES[SIZES.index(Size.MEDIUM) :] if SQUARES[size] >= squares)
    return next((size for size in SIZES if size in sheet.traits), None) or next(fitting, Size.COLOSSAL)


def size_steps(sheet: Sheet) -> int:
    """How many sizes above Medium it is."""
    return SIZES.index(size_of(sheet)) - SIZES.index(Size.MEDIUM)


def size_to_attack(sheet: Sheet) -> int:
    return _TO_ATTACK[size_of(sheet)]


def has_vitals(sheet: Sheet) -> bool:
    """Whether criticals and sneak attacks work on it."""
    return _NO_VITALS.isdisjoint(sheet.traits)


def can_be_flanked(sheet: Sheet) -> bool:
    return _NO_FLANKS.isdisjoint(sheet.traits)


def is_solid(sheet: Sheet) -> bool:
    """Whether it can take part in a grapple, a trip or a bull rush."""
    return Trait.INCORPOREAL not in sheet.traits and Trait.SWARM not in sheet.traits


def is_living(sheet: Sheet) -> bool:
    return Trait.UNDEAD not in sheet.traits and Trait.CONSTRUCT not in sheet.traits


def kinds_of(sheet: Sheet) -> set[str]:
    """All that `only` and `against` can find in it. With no type given it is humanoid, as most heroes are."""
    kinds: set[str] = {*sheet.traits, size_of(sheet)}
    if is_living(sheet):
        kinds.add(DerivedKind.LIVING)
        if kinds.isdisjoint(_TYPES):
            kinds.add(CreatureType.HUMANOID)
    return kinds
