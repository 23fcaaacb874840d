"""The shape of an exported file."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from combat.sheets.model import Creature


class ExportLayout(NamedTuple):
    """A file is the head, each creature's entry with separators between, and the tail."""

    head: bytes
    entry: Callable[[Creature], bytes]
    separator: bytes = b""
    tail: bytes = b""

    def file(self, entries: Iterable[bytes]) -> bytes:
        return self.head + self.separator.join(entries) + self.tail
