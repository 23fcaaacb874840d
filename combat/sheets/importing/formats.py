"""The types that a game's own importers take and return."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

from combat.names import MAX_NAME, fold
from combat.sheets.grammar.cursor import MAX_QUOTED
from combat.sheets.importing.long_text import CheckTime
from combat.sheets.model import Sheet
from combat.sheets.rated import RatedCreatures
from combat.sheets.ready_made import ReadyMade
from combat.sheets.vocabulary import Vocabulary
from combat.text import Phrase, Text, _

MAX_REPORTED = 100  # things of each kind, for one creature
MAX_ITEM_NAME = MAX_NAME - 10  # leaves room for what `unused_name` adds


@dataclass
class ImportNotes:
    """What the preview reports of one creature: whatever could not be carried over to its sheet."""

    damaged: list[Phrase] = field(default_factory=list)
    left_out: dict[str, Text] = field(default_factory=dict)  # each thing once
    noted: list[str] = field(default_factory=list)  # what can't be run, and is on the sheet as a note

    def leave_out(self, *texts: str, of: str = "") -> None:
        """Note text that is valid, but that a sheet has no place for."""
        for text in filter(None, map(trimmed, texts)):
            self.leave_out_phrase(_short(f"{of}: {text}" if of else text))

    def leave_out_phrase(self, thing: Text, of: str = "") -> None:
        """The same in our own words, which are translated."""
        if of:
            thing = _("{where}: {why}", where=of, why=thing)
        if len(self.left_out) <= MAX_REPORTED:
            self.left_out[repr(thing)] = thing

    def kept_as_note(self, *texts: str) -> None:
        self.noted += map(_short, texts)

    def unreadable(self, text: str, of: str) -> None:
        self.damaged.append(_("{what}: “{text}” can't be read.", what=_short(of), text=_short(text)))

    def missing(self, what: str) -> None:
        self.damaged.append(_("{what}: missing from the source.", what=_short(what)))


class FoundCreature(NamedTuple):
    """One creature in a file. Its sheet is read separately, so that an error rejects only this one."""

    place: Phrase  # such as "line 7"
    name: str
    ruleset: str
    read: Callable[[ImportNotes], Sheet]


# A reader returns nothing when the input is not in its format.
TextReader: TypeAlias = Callable[[str, CheckTime], Iterator[FoundCreature]]
JsonReader: TypeAlias = Callable[[Any, Phrase], FoundCreature | None]


class SkillBases(NamedTuple):
    """For a game whose books may print a skill with its stat added, where a sheet holds the rank alone."""

    suspect: Callable[[Sheet], Text | None]  # a skill that looks so, if the sheet's do
    to_ranks: Callable[[Sheet, ImportNotes], Sheet]


class GameFormats(NamedTuple):
    vocabulary: Vocabulary
    ready_made: Callable[[str], ReadyMade]  # by language
    text: tuple[TextReader, ...] = ()
    json: tuple[JsonReader, ...] = ()
    skill_bases: SkillBases | None = None
    rated: Callable[[], RatedCreatures] | None = None  # more ready-made creatures, too many for a menu


def line(number: int) -> Phrase:
    return _("line {number}", number=number)


def refused(place: Phrase, name: str, why: Exception) -> FoundCreature:
    """A row that is already known to be bad."""

    def read(_notes: ImportNotes) -> Sheet:
        raise why

    return FoundCreature(place, name, "", read)


def unused_name(name: str, taken: set[str], detail: str = "") -> str:
    """A name that is not in `taken`, to which it is added. A sheet's items need different names."""
    numbered = (f"{name} ({number})" for number in range(2, len(taken) + 3))
    preferred = [name, f"{name} ({detail})"] if detail else [name]
    free = next(each for each in chain(preferred, numbered) if fold(each) not in taken)
    taken.add(fold(free))
    return free


def trimmed(text: str) -> str:
    text = text.lstrip(" \t\n,;.*").rstrip(" \t\n,;.*-")
    return text if text[1:2].isdigit() else text.lstrip(" \t\n,;.*-")


def _short(text: str) -> str:
    text = " ".join(text[: 10 * MAX_QUOTED].split())
    return text if len(text) <= MAX_QUOTED else text[: MAX_QUOTED - 1] + "…"
