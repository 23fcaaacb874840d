"""Notes in the source's own words, and fitting them on a sheet after its abilities."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from combat.refusals import Refusal
from combat.sheets.abilities.model import Ability
from combat.sheets.bounds import MAX_NOTES
from combat.sheets.grammar.cursor import MAX_QUOTED, MAX_STATS
from combat.sheets.importing.fitting import Fitting
from combat.sheets.importing.formats import ImportNotes
from combat.sheets.importing.html_text import html_text
from combat.sheets.importing.long_text import no_deadline
from combat.sheets.model import Sheet
from combat.text import _
from combat.witcher.importers.foundry.json_value import JsonValue
from combat.witcher.sheet.vocabulary import VOCABULARY

_LONGEST_HTML = 20_000
# Foundry's links and rolls: `@UUID[…]{Shown}` and `[[/r 1d6]]`.
_LINK = re.compile(r"@\w{1,20}\[[^\[\]]*+\]\{([^{}]*+)\}|\[\[(?:/\w++ )?([^\[\]]*+)\]\]")


class Note(NamedTuple):
    name: str
    figures: tuple[str, ...] = ()  # that can't be run
    prose: tuple[JsonValue, ...] = ()
    stands_alone: bool = True  # no ability has its name

    def line(self, text: str) -> str:
        return ": ".join(filter(None, (self.name, text)))


def with_abilities_and_notes(
    sheet: Sheet, abilities: Iterable[Ability], kept: Sequence[Note], notes: ImportNotes
) -> Sheet:
    """Room goes to abilities, then to figures, then to descriptions. The rest is reported by name."""
    fitting = Fitting(sheet, VOCABULARY)
    notes.leave_out(*[ability.name for ability in abilities if not fitting.add_ability(ability)])
    described = [note for note in kept if any(each.text for each in note.prose)]
    for note in kept:
        figures = ", ".join(filter(None, dict.fromkeys(note.figures)))
        if figures or (note.stands_alone and not any(each.text for each in note.prose)):
            if fitting.add_note(line := note.line(figures)):
                notes.kept_as_note(note.name if note.stands_alone else line)
            else:
                notes.leave_out(line)
    for tried, note in enumerate(described):
        has_room = tried < MAX_NOTES
        if not (has_room and (text := _plain(note.prose)) is not None and fitting.add_note(note.line(text))):
            notes.leave_out_phrase(_("the description of {name}", name=note.name[:MAX_QUOTED]))
        elif note.stands_alone and not any(note.figures):
            notes.kept_as_note(note.name or text or "")
    return fitting.sheet


def _plain(prose: Iterable[JsonValue]) -> str | None:
    """The descriptions without their HTML, or `None` if they are too long for any sheet."""
    sources = [each.value for each in prose if isinstance(each.value, str)]
    if sum(map(len, sources)) > _LONGEST_HTML:
        return None
    try:
        texts = [html_text(source, MAX_STATS, no_deadline).strip() for source in sources]
    except Refusal:
        return None
    return _LINK.sub(lambda link: link[1] or link[2] or "", " ".join(dict.fromkeys(texts)).strip())
