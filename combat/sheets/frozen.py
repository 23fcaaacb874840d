"""The base class of everything on a sheet."""

from msgspec import Struct


# Sheets are many and hold no cycles, so the garbage collector need not track them.
class SheetPart(Struct, frozen=True, omit_defaults=True, gc=False):
    """Sheets are never changed, only replaced, so that combatants and undo can share them."""
