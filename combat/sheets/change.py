"""The one way in which wounds, conditions, armour and effects change a number."""

from combat.sheets.model import SheetPart


class Change(SheetPart, frozen=True):
    what: str  # a stat, a skill, or a family of rolls
    amount: int = 0
    kind: str = ""  # the type of bonus, where that limits stacking
    divisor: int = 1  # applied after all flat amounts
