"""A library of sheets. The bestiary is one, and the characters' library extends it."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from combat.names import clean, fold
from combat.refusals import OutOfDate, Refusal
from combat.rulesets import RULESETS
from combat.service.library.abilities import AbilityLibrary
from combat.service.library.base import Library, LibraryKey, Owner
from combat.service.requests import Request
from combat.service.storage.documents import SavedSheet
from combat.service.workers import LIBRARY, TURNS, time_limit
from combat.sheets.abilities.model import Ability
from combat.sheets.exporting.csv_file import csv_layout
from combat.sheets.exporting.json_file import json_layout
from combat.sheets.exporting.splitting import split_into_files
from combat.sheets.grammar.faults import MOST_FAULTS
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.importing import importer
from combat.sheets.importing.importer import ImportResult
from combat.sheets.model import NO_SHEET, Creature, Part, Sheet
from combat.sheets.parts import read_part
from combat.sheets.rated import Entry, RatedCreatures
from combat.sheets.stats import read_sheet
from combat.text import _
from combat.translation import LANGUAGES
from models.store import Store

# Only a name with this before it means a ready-made sheet: a table that uses none may call an NPC Ghoul.
STAR = "★"
_MOST_FILES, _MOST_BYTES = 10, 24 * 1024 * 1024  # in one message
_MARKS = (STAR, "*")
_MOST_SUGGESTIONS = 25
_SHOWN_RATING = re.compile(r" · \w{1,3} [\d/]{1,4}$")
_FORMATS = [rules.formats for rules in RULESETS.values()]


def without_star(name: str) -> str:
    return name.lstrip(f"{''.join(_MARKS)} ")


class RatedLabel(str):
    """A label such as "★ Troll", which autocomplete shows with its challenge rating."""

    rating: str

    @classmethod
    def of(cls, entry: Entry) -> "RatedLabel":
        label = cls(f"{STAR} {entry.name}")
        label.rating = entry.rating
        return label


class SheetLibrary(Library[SavedSheet]):
    def __init__(
        self, store: Store, kind: str, item: type[SavedSheet], limit: int, abilities: AbilityLibrary
    ) -> None:
        super().__init__(store, kind, item, limit)
        self._abilities = abilities

    def ready(self, ruleset: str, language: str) -> Sequence[Creature]:
        return RULESETS[ruleset].formats.ready_made(language).creatures

    def ready_labels(self, rulesets: Sequence[str], language: str) -> list[str]:
        return [f"{STAR} {each.name}" for ruleset in rulesets for each in self.ready(ruleset, language)]

    def rated(self, ruleset: str) -> RatedCreatures | None:
        """The game's long list of creatures, if it has one."""
        load = RULESETS[ruleset].formats.rated
        return load() if load else None

    async def suggest(self, request: Request, query: str, ruleset: str = "") -> list[str]:
        """The user's own. In a game that has rated creatures, the ready-made ones and those follow."""
        own = await super().suggest(request, query, ruleset)
        # In a thread, since the first search reads the lists.
        return [*own, *await TURNS.run(self._search, ruleset, request.language, query)] if ruleset else own

    def _search(self, ruleset: str, language: str, query: str) -> list[str]:
        if not (rated := self.rated(ruleset)):
            return []
        wanted = fold(without_star(query))
        ready = (each for each in self.ready_labels([ruleset], language) if wanted in fold(each))
        return [*ready, *map(RatedLabel.of, rated.search(query)[:_MOST_SUGGESTIONS])]

    async def read_starred(self, request: Request, ruleset: str, query: str) -> SavedSheet | None:
        """`starred` in a thread, since a creature with many spells takes long to read the first time."""
        is_starred = query.lstrip().startswith(_MARKS)
        return await TURNS.run(self.starred, request, ruleset, query) if is_starred else None

    def starred(self, request: Request, ruleset: str, query: str) -> SavedSheet | None:
        """The ready-made sheet that "★ Wolf" names. "*Wolf" does too, since a form has no autocomplete."""
        # Discord sends a suggestion's shown text, with its rating, if the user has edited the command.
        mark, name = query.strip()[:1], fold(_SHOWN_RATING.sub("", query.strip()[1:]))
        if mark not in _MARKS:
            return None
        # A GM may add a ready-made character as an NPC, and a player may join as a creature.
        lists = map(RULESETS[ruleset].formats.ready_made, (request.language, *LANGUAGES))
        ready = (each for listed in lists for each in (*listed.creatures, *listed.characters))
        found = next((creature for creature in ready if fold(creature.name) == name), None)
        if not found and (rated := self.rated(ruleset)):
            found = rated.creature(name)
        return SavedSheet.of(found) if found else None

    async def write(self, request: Request, library_key: LibraryKey, name: str, stats: str) -> SavedSheet:
        """Saves a form. `library_key` is that of the sheet being edited, with an empty key for a new one."""
        heading, _break, rest = stats.partition("\n")
        if fold(heading.rstrip(" :")) == fold(name):  # a pasted sheet often begins with its name
            stats = rest
        owner, vocabulary = Owner.of(request), RULESETS[library_key.ruleset].vocabulary
        saved = await self._abilities.by_name(request, library_key.ruleset)
        ready = await self.read_starred(request, library_key.ruleset, stats)
        sheet = ready.sheet if ready else read_sheet(stats, vocabulary, most_faults=MOST_FAULTS, saved=saved)
        new = SavedSheet(name=clean(name), ruleset=library_key.ruleset, sheet=sheet)
        old, version = await self.versioned(owner, library_key)
        place = LibraryKey.of(new.ruleset, new.name)
        if place != library_key and await self.get(owner, place):
            raise Refusal(_("You already have one called “{name}”. Choose another name.", name=new.name))
        if old is None:
            await self.clashes(request, [new])
        new = self._revised(request, old, new) if old else self._created(request, new)
        moved = [self.drop(owner, library_key)] if old and place != library_key else []
        await self.commit(owner, [*moved, self.row(owner, new, 0 if moved else version)])
        return new

    async def write_part(
        self, request: Request, library_key: LibraryKey, part: Part, stats: str
    ) -> SavedSheet:
        vocabulary = RULESETS[library_key.ruleset].vocabulary
        saved = await self._abilities.by_name(request, library_key.ruleset)
        return await self._change(
            request, library_key, lambda old: read_part(stats, part, old, vocabulary, saved)
        )

    async def start_from(self, request: Request, library_key: LibraryKey, label: str) -> SavedSheet:
        """Fills an empty sheet from the ready-made one that a label such as "★ Wolf" names."""

        def filled(old: Sheet) -> Sheet:
            if old != NO_SHEET or not (ready := self.starred(request, library_key.ruleset, label)):
                raise OutOfDate
            return ready.sheet

        return await self._change(request, library_key, filled)

    async def busy(self, saved_sheet: SavedSheet) -> bool:
        """Whether an open fight will write back to it."""
        return False

    async def _change(
        self, request: Request, library_key: LibraryKey, change: Callable[[Sheet], Sheet]
    ) -> SavedSheet:
        owner = Owner.of(request)
        old, version = await self.versioned(owner, library_key)
        if old is None:
            raise Refusal(_("That sheet has been renamed or deleted."))
        new = self._revised(request, old, replace(old, sheet=change(old.sheet)))
        await self.commit(owner, [self.row(owner, new, version)])
        return new

    async def add_all(self, request: Request, items: Sequence[SavedSheet], *, replacing: bool) -> int:
        """Saves imported sheets, and returns how many were saved."""
        taken = await self.clashes(request, items)
        wanted = [item for item, clash in zip(items, taken, strict=True) if replacing or not clash]
        await self.put(request, wanted, partial(self._revised, request))
        return len(wanted)

    def _created(self, request: Request, new: SavedSheet) -> SavedSheet:
        return new

    def _revised(self, request: Request, old: SavedSheet, new: SavedSheet) -> SavedSheet:
        return replace(old, name=new.name, sheet=new.sheet)


class Source(NamedTuple):
    """A file or a paste, with what the user has said about it."""

    data: bytes
    name: str = ""  # of a creature that has none
    unit: Keyword | None = None  # of distances that could be feet
    skills_are_bases: bool = False  # stat + skill, and not ranks
    abilities: Mapping[str, Mapping[str, Ability]] = {}  # the user's saved ones, by ruleset


async def read_source(
    user: int, source: Source, rulesets: Sequence[str], most_of_a_game: int = importer.MAX_CREATURES
) -> tuple[ImportResult, str]:
    """Reads sheets, and says for which game. Text that names none is read as the game that fits best."""

    def faults(reading: ImportResult) -> int:
        return len(reading.rejected) - len(reading.without_unit)

    def read() -> tuple[ImportResult, str]:
        check_time, readings = time_limit(), []
        for ruleset in rulesets:
            reading = importer.read_creatures(
                source.data,
                _FORMATS,
                ruleset,
                source.name,
                source.unit,
                check_time,
                most_of_a_game,
                skills_are_bases=source.skills_are_bases,
                saved=source.abilities,
            )
            readings.append((reading, ruleset))
            if not faults(reading) or not reading.game_assumed:
                break
        return min(readings, key=lambda each: faults(each[0]))

    return await LIBRARY.run_for(user, read)


async def write_files(request: Request, items: Sequence[SavedSheet], *, spreadsheet: bool) -> list[bytes]:
    """One file, or as many as it takes for each to be within the limits of an import."""

    def write() -> list[bytes]:
        creatures = [Creature(item.name, item.ruleset, item.sheet) for item in items]
        layout = csv_layout(creatures, _FORMATS, request.language) if spreadsheet else json_layout()
        files = []
        for file in split_into_files(creatures, layout, time_limit()):
            files.append(file)
            if len(files) > _MOST_FILES or sum(map(len, files)) > _MOST_BYTES:
                raise Refusal(_("That is too much for one message. Export one game at a time, as CSV."))
        return files

    return await LIBRARY.run_for(request.user, write)
