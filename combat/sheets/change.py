"""A modifier to one number, from a wound, a condition, armour or an effect."""

from typing import Annotated

from msgspec import Meta

from combat.sheets.bounds import MAX_NUMBER, Amount, LargeAmount, Name, Notation, Number
from combat.sheets.frozen import SheetPart


class Scaling(SheetPart, frozen=True):
    """How often an amount counts: `per 2 levels max 5`."""

    per: Name  # a `Measure`, or a number of the sheet
    every: Annotated[int, Meta(ge=1, le=20)] = 1
    most: Amount = 0  # times; any number, if 0
    down: bool = False  # the times are rounded down rather than up
    base: Notation = ""  # counts once: the 1d8 of `1d8 plus 1 per level`
    of_score: bool = False  # `per` is an ability score, whose modifier counts


class Change(SheetPart, frozen=True):
    """Its bounds are wider than those of a typed modifier, since stored fights may hold larger ones."""

    what: Name  # a stat, a skill, or a family of rolls
    amount: Number = 0
    kind: Name = ""  # the type of bonus, where that limits stacking
    divisor: Annotated[int, Meta(ge=1, le=MAX_NUMBER)] = 1  # applied after all flat amounts
    against: Name = ""  # it applies only against this kind of creature, attack or harm
    within: LargeAmount = 0  # it applies only against someone within so many metres
    scaling: Scaling | None = None
