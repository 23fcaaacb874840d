"""Reading a large document without holding the event loop.

msgspec keeps the interpreter lock for the whole of a call, so a thread alone is not enough: the document is
also decoded a part at a time.
"""

from collections.abc import Container
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

from msgspec import Raw, Struct, json
from msgspec.structs import fields

from combat.service.storage.documents import FORMAT, AnyDocument, decode, decoder
from combat.service.workers import TURNS

LARGE = 100_000  # bytes; less than this is decoded in about a millisecond


async def read_document(data: bytes, kind: type[AnyDocument], without: Container[str] = ()) -> AnyDocument:
    """The fields in `without` are not needed, and may be left at their defaults."""
    if len(data) <= LARGE:
        return decode(data, kind)
    return await TURNS.run(decode_in_parts, data, kind, without)


def decode_in_parts(data: bytes, kind: type[AnyDocument], without: Container[str] = ()) -> AnyDocument:
    if len(data) <= LARGE or not data.startswith(b'{"format":%d,' % FORMAT):
        return decode(data, kind)
    document: AnyDocument = _struct(data, kind, without)
    return document


def _struct(data: bytes | Raw, kind: Any, without: Container[str] = ()) -> Any:
    parts = json.decode(data, type=dict[str, Raw])
    wanted = (field for field in fields(kind) if field.encode_name in parts and field.name not in without)
    return kind(**{field.name: _value(parts[field.encode_name], field.type) for field in wanted})


def _value(data: Raw, kind: Any) -> Any:
    if len(data) <= LARGE:
        return decoder(kind).decode(data)
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is UnionType and arguments[1:] == (NoneType,):
        return _value(data, arguments[0])
    if origin is list or (origin is tuple and arguments[1:] == (...,)):
        return origin([decoder(arguments[0]).decode(item) for item in json.decode(data, type=list[Raw])])
    if origin is dict:
        items = json.decode(data, type=origin[arguments[0], Raw])
        return {key: decoder(arguments[1]).decode(item) for key, item in items.items()}
    if isinstance(kind, type) and issubclass(kind, Struct) and not kind.__struct_config__.array_like:
        return _struct(data, kind)
    return decoder(kind).decode(data)
