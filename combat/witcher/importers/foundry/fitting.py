"""Putting as much of an actor on its sheet as the sheet's limits allow, and reporting the rest by name."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from combat.refusals import Refusal
from combat.sheets.bounds import MAX_NOTE, MAX_NOTES
from combat.sheets.grammar.cursor import MAX_QUOTED, MAX_STATS
from combat.sheets.importing.formats import ImportNotes
from combat.sheets.model import Sheet
from combat.sheets.stats import write_sheet
from combat.text import _
from combat.translation import LANGUAGES
from combat.witcher.importers.foundry.notes import Note
from combat.witcher.sheet.vocabulary import VOCABULARY


class _Room:
    """The characters that are left, in each language."""

    def __init__(self) -> None:
        self._left = [MAX_STATS + 1] * len(LANGUAGES)  # the last line has no line break

    def take(self, lines: Sheet, instead_of: Sheet | None = None) -> bool:
        freed = _lengths(instead_of or Sheet())
        left = [now + back - used for now, back, used in zip(self._left, freed, _lengths(lines), strict=True)]
        if fits := min(left) >= 0:
            self._left = left
        return fits


def _lengths(lines: Sheet) -> list[int]:
    texts = (write_sheet(lines, VOCABULARY, language, tidy=False) for language in LANGUAGES)
    return [len(text) + 1 if text else 0 for text in texts]


def fitted(sheet: Sheet, kept: Sequence[Note], notes: ImportNotes) -> Sheet:
    """Room goes to weapons, armour and abilities, then to the notes' names and figures, then to prose."""
    room = _Room()
    room.take(replace(sheet, weapons=(), armour=(), abilities=()))
    for field in ("weapons", "armour", "abilities"):
        fitting = []
        for each in getattr(sheet, field):
            if room.take(replace(Sheet(), **{field: (each,)})):
                fitting.append(each)
            else:
                notes.leave_out(each.name)
        sheet = replace(sheet, **{field: tuple(fitting)})
    return replace(sheet, notes=_fitted_notes(kept, room, notes))


def _fitted_notes(kept: Sequence[Note], room: _Room, notes: ImportNotes) -> tuple[str, ...]:
    written: dict[int, str] = {}

    def write(index: int, text: str) -> bool:
        if not text or text in written.values():
            return True
        if index not in written and len(written) == MAX_NOTES:
            return False
        cut = text if len(text) <= MAX_NOTE else text[: MAX_NOTE - 1] + "…"
        old = Sheet(notes=(written[index],)) if index in written else None
        if cut in written.values() or not room.take(Sheet(notes=(cut,)), old):
            return False
        written[index] = cut
        return cut == text

    lost = {index for index, note in enumerate(kept) if not write(index, note.short)}
    for index, note in enumerate(kept):
        whole = index not in lost and not note.has_prose
        if index not in lost and note.has_prose and (index in written or len(written) < MAX_NOTES):
            with suppress(Refusal):
                whole = write(index, note.whole)
        if not whole:
            name = note.name[:MAX_QUOTED]
            notes.leave_out_phrase(
                _("the rest of the note on {name}", name=name)
                if index in written
                else _("the note on {name}", name=name)
            )
    return tuple(written[index] for index in sorted(written))
