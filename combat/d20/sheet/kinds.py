"""What kind of creature a sheet describes: its type and its size."""

from combat.d20.sheet.terms import DerivedKind, Quality, Size, Trait
from combat.sheets.model import CoreStat, Sheet

ALIGNMENTS = (Quality.GOOD, Quality.EVIL, Quality.LAWFUL, Quality.CHAOTIC)
SIZES = tuple(Size)
SQUARES = dict.fromkeys(Size, 1) | {Size.LARGE: 2, Size.HUGE: 3, Size.GARGANTUAN: 4, Size.COLOSSAL: 6}


def size_of(sheet: Sheet) -> Size:
    """The size that the sheet names, or else the one that fits its squares."""
    squares = sheet.numbers.get(CoreStat.SIZE, 1)
    fitting = (size for size in SIZES[SIZES.index(Size.MEDIUM) :] if SQUARES[size] >= squares)
    return next((size for size in SIZES if size in sheet.traits), None) or next(fitting, Size.COLOSSAL)


def is_living(sheet: Sheet) -> bool:
    return Trait.UNDEAD not in sheet.traits and Trait.CONSTRUCT not in sheet.traits


def kinds_of(sheet: Sheet) -> set[str]:
    """All that `only` and `against` can find in it."""
    return {*sheet.traits, size_of(sheet), *([DerivedKind.LIVING] if is_living(sheet) else [])}
