"""Splitting an export into files that can each be imported again."""

from collections.abc import Iterable, Iterator

from combat.sheets.exporting.layout import ExportLayout
from combat.sheets.importing.importer import MAX_BYTES, MAX_CREATURES, MAX_LINES
from combat.sheets.importing.long_text import CheckTime
from combat.sheets.model import Creature


def split_into_files(
    creatures: Iterable[Creature], layout: ExportLayout, check_time: CheckTime
) -> Iterator[bytes]:
    empty = layout.file([])
    entries: list[bytes] = []
    size, lines = len(empty), empty.count(b"\n")
    for creature in creatures:
        check_time()
        entry = layout.entry(creature)
        more_size, more_lines = len(entry + layout.separator), (entry + layout.separator).count(b"\n")
        if size + more_size > MAX_BYTES or lines + more_lines > MAX_LINES or len(entries) == MAX_CREATURES:
            yield layout.file(entries)
            entries, size, lines = [], len(empty), empty.count(b"\n")
        entries.append(entry)
        size, lines = size + more_size, lines + more_lines
    yield layout.file(entries)
