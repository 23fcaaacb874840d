"""Limits on a sheet's values. They are declared on the types, and msgspec checks them whenever it decodes.

Stored sheets are decoded too, so lowering a limit needs an upgrade step.
"""

from functools import cache
from typing import Annotated, TypeAlias, TypeVar

from msgspec import Meta, Struct, inspect

from combat.dice.notation import MAX_LENGTH
from combat.names import MAX_NAME

MAX_ITEMS = 25  # of each kind: as many as one Discord menu holds
MAX_ABILITIES = 60
MAX_NOTES, MAX_NOTE = 30, 1000  # and the characters in one
MAX_BONUSES = 10
MAX_TERMS = 100  # in one list; more than any game has
MAX_NUMBER = 100_000_000
OTHER_SKILL = range(-50, 201)

T = TypeVar("T")

Name: TypeAlias = Annotated[str, Meta(max_length=MAX_NAME)]  # of an item, or a term's stored value
NoteText: TypeAlias = Annotated[str, Meta(max_length=MAX_NOTE)]
Notation: TypeAlias = Annotated[str, Meta(max_length=MAX_LENGTH)]
Number: TypeAlias = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]  # each game sets narrower limits
Amount: TypeAlias = Annotated[int, Meta(ge=0, le=200)]
SmallAmount: TypeAlias = Annotated[int, Meta(ge=0, le=20)]
LargeAmount: TypeAlias = Annotated[int, Meta(ge=0, le=10_000)]
AttackBonus: TypeAlias = Annotated[int, Meta(ge=-50, le=200)]
ShortList: TypeAlias = Annotated[tuple[T, ...], Meta(max_length=MAX_TERMS)]
ItemList: TypeAlias = Annotated[tuple[T, ...], Meta(max_length=MAX_ITEMS)]


@cache
def ranges(struct: type[Struct]) -> dict[str, range]:
    """The values that each field of whole numbers allows, so that typed stats have the same limits."""
    described = inspect.type_info(struct)
    assert isinstance(described, inspect.StructType)
    return {field.name: allowed for field in described.fields if (allowed := _range(field.type))}


def _range(described: inspect.Type) -> range | None:
    match described:
        case inspect.IntType(ge=int(lowest), le=int(highest)):
            return range(lowest, highest + 1)
        case inspect.VarTupleType(item_type=inner) | inspect.UnionType(types=(inner, inspect.NoneType())):
            return _range(inner)
    return None
