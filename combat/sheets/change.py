"""A modifier to one number, from a wound, a condition, armour or an effect."""

from typing import Annotated

from msgspec import Meta

from combat.sheets.bounds import MAX_NUMBER, Name, Number
from combat.sheets.model import SheetPart


class Change(SheetPart, frozen=True):
    """Its bounds are wider than those of a typed modifier, since stored fights may hold larger ones."""

    what: Name  # a stat, a skill, or a family of rolls
    amount: Number = 0
    kind: Name = ""  # the type of bonus, where that limits stacking
    divisor: Annotated[int, Meta(ge=1, le=MAX_NUMBER)] = 1  # applied after all flat amounts
