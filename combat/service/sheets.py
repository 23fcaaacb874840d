"""A shelf of sheets: the bestiary, and all that characters have in common with it."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from combat.names import clean, fold
from combat.rulesets import RULESETS
from combat.service.documents import Kept
from combat.service.messages import Request
from combat.service.shelves import Owner, Shelf, Spot
from combat.service.workers import FILES
from combat.sheets import imports
from combat.sheets.archive import write_json
from combat.sheets.imports import Reading
from combat.sheets.model import Creature
from combat.sheets.spreadsheet import write_csv
from combat.sheets.stats import read_sheet
from combat.sheets.vocabulary import LANGUAGES
from combat.words import Refusal, _

# Only a name with this before it means a ready-made sheet: a table that uses none may call an NPC Ghoul.
STAR = "★"
_FORMATS = [rules.formats for rules in RULESETS.values()]


class Sheets(Shelf[Kept]):
    def ready(self, ruleset: str, language: str) -> Sequence[Creature]:
        return RULESETS[ruleset].formats.starters(language).creatures

    def ready_labels(self, rulesets: Sequence[str], language: str) -> list[str]:
        return [f"{STAR} {each.name}" for ruleset in rulesets for each in self.ready(ruleset, language)]

    def starred(self, request: Request, ruleset: str, typed: str) -> Kept | None:
        """A form has no autocomplete, so an asterisk will do for the star."""
        mark, name = typed.strip()[:1], fold(typed.strip()[1:])
        if mark not in (STAR, "*"):
            return None
        ready = (each for code in (request.language, *LANGUAGES) for each in self.ready(ruleset, code))
        return next((Kept.of(creature) for creature in ready if fold(creature.name) == name), None)

    async def write(self, request: Request, spot: Spot, name: str, stats: str) -> Kept:
        """Saves a form. The spot is that of the entry being edited, and has no key for a new one."""
        owner, sheet = Owner.of(request), read_sheet(stats, RULESETS[spot.ruleset].vocabulary)
        new = Kept(name=clean(name), ruleset=spot.ruleset, sheet=sheet)
        old, version = await self.versioned(owner, spot)
        place = Spot.of(new.ruleset, new.name)
        if place != spot and await self.get(owner, place):
            raise Refusal(_("You already have one called “{name}”. Choose another name.", name=new.name))
        if old is None:
            await self.clashes(request, [new])
        new = self._revised(request, old, new) if old else self._created(request, new)
        moved = [self.drop(owner, spot)] if old and place != spot else []
        await self.commit(owner, [*moved, self.row(owner, new, 0 if moved else version)])
        return new

    async def add_all(self, request: Request, items: Sequence[Kept], *, replacing: bool) -> int:
        """How many were saved."""
        taken = await self.clashes(request, items)
        wanted = [item for item, clash in zip(items, taken, strict=True) if replacing or not clash]
        await self.put(request, wanted, partial(self._revised, request))
        return len(wanted)

    def _created(self, request: Request, new: Kept) -> Kept:
        return new

    def _revised(self, request: Request, old: Kept, new: Kept) -> Kept:
        return replace(old, name=new.name, sheet=new.sheet)


async def read_source(source: bytes | str, rulesets: Sequence[str], name: str) -> Reading:
    """Typed lines don't say their game: of several, they are read as the one that refuses fewest."""

    def read() -> Reading:
        readings: list[Reading] = []
        for ruleset in rulesets:
            readings.append(imports.read_creatures(source, _FORMATS, ruleset, name))
            if not readings[-1].rejected:
                break
        return min(readings, key=lambda reading: len(reading.rejected))

    return await FILES.run(read)


async def write_files(items: Sequence[Kept], language: str, *, spreadsheet: bool) -> list[bytes]:
    """One file, or as many as it takes for each to be within the limits of an import."""

    def parts(creatures: Sequence[Creature]) -> Iterator[bytes]:
        data = write_csv(creatures, _FORMATS, language) if spreadsheet else write_json(creatures)
        fits = len(data) <= imports.MAX_BYTES and data.count(b"\n") <= imports.MAX_LINES
        if fits and len(creatures) <= imports.MAX_CREATURES:
            yield data
        else:
            yield from parts(creatures[: len(creatures) // 2])
            yield from parts(creatures[len(creatures) // 2 :])

    return await FILES.run(list, parts([Creature(i.name, i.ruleset, i.sheet) for i in items]))
