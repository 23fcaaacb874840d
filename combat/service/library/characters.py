"""Players' saved characters."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from combat.engine.actions import Join
from combat.engine.caller import Caller
from combat.engine.campaign.carrying import carried_state
from combat.engine.context import ActionContext
from combat.engine.roster.joining import NO_PLACE, add_combatant
from combat.engine.state.clock import Moment
from combat.engine.state.combatant import CarriedState, Combatant
from combat.engine.state.fight import Fight
from combat.refusals import Refusal
from combat.rulesets import RULESETS
from combat.service.library.base import LibraryKey, Owner
from combat.service.library.sheets import SheetLibrary
from combat.service.requests import Request
from combat.service.storage.decoding import read_document
from combat.service.storage.documents import CharacterState, SavedFight, SavedSheet
from combat.sheets.model import Creature, Sheet
from combat.text import _
from models.rows import RecordDrop, RecordRow, ShareDrop, ShareRow, Write

NO_CHARACTERS = _(
    "You have no characters. Make one with `/character create`, "
    "or take a ready-made one with `/character use`."
)


class CharacterLibrary(SheetLibrary):
    def ready(self, ruleset: str, language: str) -> Sequence[Creature]:
        return RULESETS[ruleset].formats.ready_made(language).characters

    def rated(self, ruleset: str) -> None:
        return None

    async def chosen(self, request: Request, ruleset: str = "") -> list[SavedSheet]:
        """The character that was chosen last, or all of the user's if none ever was."""
        characters = await self.all(request, ruleset)
        latest = max((character.chosen for character in characters), default=0)
        return [character for character in characters if character.chosen == latest]

    async def find_or_chosen(self, request: Request, query: str) -> SavedSheet:
        if query:
            return await self.find(request, query)
        chosen = await self.chosen(request)
        if not chosen:
            raise Refusal(NO_CHARACTERS)
        if len(chosen) > 1:
            raise Refusal(_("Which one do you mean: {names}?", names=[each.name for each in chosen[:8]]))
        return chosen[0]

    async def use(self, request: Request, character: SavedSheet) -> SavedSheet:
        """Chooses the character to join with. A ready-made one is saved, unless the user has that name."""
        await self.clashes(request, [character])
        chosen = replace(character, chosen=request.id)
        await self.put(request, [chosen], lambda old, _new: replace(old, chosen=request.id))
        return await self.at(request, LibraryKey.of(character.ruleset, character.name))

    async def busy(self, saved_sheet: SavedSheet) -> bool:
        """Whether the character is in an open fight. The fight is looked up, as it may have been deleted."""
        state = saved_sheet.state
        row = await self._store.latest_fight(state.channel) if state.channel else None
        fighters = (
            (await read_document(row.document, SavedFight)).fight.combatants.values()
            if row and row.open
            else ()
        )
        return any(combatant.link == state.link for combatant in fighters)

    async def write(self, request: Request, library_key: LibraryKey, name: str, stats: str) -> SavedSheet:
        old = await self.get(Owner.of(request), library_key)
        if old and LibraryKey.of(library_key.ruleset, name) != library_key:  # a fight links by name
            await self.require_free(old)
        return await super().write(request, library_key, name, stats)

    async def commit(self, owner: Owner, writes: Iterable[Write]) -> None:
        """A share follows a character that is renamed, and goes with one that is deleted."""
        writes = list(writes)
        renamed = next((write for write in writes if isinstance(write, RecordRow)), None)
        for dropped in [write for write in writes if isinstance(write, RecordDrop)]:
            writes.append(ShareDrop(*dropped))
            if renamed and (gm := await self._store.gm_of_record(*dropped)):
                writes.append(ShareRow(*owner, renamed.kind, renamed.key, gm))
        await super().commit(owner, writes)

    async def require_free(self, character: SavedSheet) -> None:
        if await self.busy(character):
            raise Refusal(_("That has to wait until {name} has left the fight.", name=character.name))

    def _created(self, request: Request, new: SavedSheet) -> SavedSheet:
        return replace(new, chosen=request.id)

    def _revised(self, request: Request, old: SavedSheet, new: SavedSheet) -> SavedSheet:
        state = old.state
        if not state.channel and (old.name, old.sheet) != (new.name, new.sheet):
            state = CharacterState(
                carried_state_for(new.sheet, as_combatant(old), old.ruleset, Moment(0)), str(request.id)
            )
        return replace(old, name=new.name, sheet=new.sheet, state=state)


def as_combatant(saved_sheet: SavedSheet, owner: int | None = None) -> Combatant:
    """The saved sheet as a combatant outside any fight, with its wounds and wear."""
    state = saved_sheet.state.carried
    context = ActionContext(
        Fight(0, saved_sheet.ruleset, gm=0, between_fights=True),
        RULESETS[saved_sheet.ruleset],
        Caller(0),
        Join(),
        lambda _sides: 1,
    )
    add_combatant(
        context,
        combatant := Combatant(0, saved_sheet.name, NO_PLACE, owner=owner, sheet=saved_sheet.sheet),
        carried=state,
    )
    combatant.effects = state.effects  # without what entering a fight brings
    return combatant


def carried_state_for(sheet: Sheet, combatant: Combatant, ruleset: str, now: Moment) -> CarriedState:
    """The combatant's losses and wounds, counted against a sheet that may have other maximums."""
    rules, moved = RULESETS[ruleset], combatant.copy()
    moved.sheet, moved.link = sheet, ""
    rules.health.fit_pools(moved)
    return carried_state(moved, rules, now)
