"""One step in a fight's history: a new action, or a move back or forward through the old ones."""

from typing import NamedTuple

from msgspec.structs import replace

from combat.engine.events import CombatantSnapshot, CoreEvent, Event
from combat.engine.ruleset import Offer
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.engine.state.undo import Patch, difference, patched
from combat.refusals import OutOfDate, Refusal
from combat.service.fights.channels import LoadedFight
from combat.service.requests import Request
from combat.service.storage.decoding import read_document
from combat.service.storage.documents import LogEntry, SavedFight, SheetChange
from combat.service.workers import TURNS
from combat.text import Phrase, _
from models.rows import LogMark, Write
from models.store import Store

_FEW = 10  # a patch that changes more combatants is applied off the event loop
_MOST_EVENTS_ON_A_CARD = 10_000  # release 0.1.0 stored longer actions; Details has all of them
_RETRACING = {CoreEvent.UNDONE.name, CoreEvent.REDONE.name}


class HistoryStep(NamedTuple):
    saved: SavedFight
    entry: LogEntry
    live: bool = True  # shown in the fight's log; an undo or a redo is not
    writes: tuple[Write, ...] = ()  # to be committed with it
    remarks: tuple[Phrase, ...] = ()
    retraced: tuple[SheetChange, ...] = ()  # what an undo or a redo has to do to saved characters
    offers: tuple[Offer, ...] = ()  # buttons that go with the remarks
    confidential: bool = False  # the options that were typed hold a secret

    @property
    def stored_entry(self) -> LogEntry:
        """An undo or a redo names its action as `parent`, and does not store that action's events again."""
        return self.entry if self.live else replace(self.entry, events=self.entry.events[:1])


def action_step(request: Request, before: SavedFight, after: Fight, events: list[Event]) -> HistoryStep:
    """A new action, which clears redo."""
    back, forward = difference(before.fight, after)
    entry = LogEntry(
        user=request.user, round=after.round, events=events, parent=before.head, back=back, forward=forward
    )
    return HistoryStep(SavedFight(fight=after, head=request.id), entry)


def opening_step(request: Request, fight: Fight) -> HistoryStep:
    """A fight's first entry. For an imported fight it lists the combatants and the round."""
    events = [Event(CoreEvent.STARTED.name)]
    events += (
        Event(CoreEvent.JOINED.name, CombatantSnapshot.of(c), amount=c.place.count, pool=c.hp)
        for c in fight.order()
    )
    if fight.begun and fight.round:
        events.append(Event(CoreEvent.ROUND.name, amount=fight.round))
    return HistoryStep(SavedFight(fight=fight), LogEntry(user=request.user, round=fight.round, events=events))


def log_only_step(
    request: Request, saved: SavedFight, kind: CoreEvent, who: Combatant | None = None
) -> HistoryStep:
    """Something that is logged, but can't be undone."""
    event = Event(kind.name, CombatantSnapshot.of(who))
    return HistoryStep(saved, LogEntry(user=request.user, round=saved.fight.round, events=[event]))


async def undo_step(store: Store, request: Request, loaded: LoadedFight) -> HistoryStep:
    saved = loaded.saved
    if not saved.head:
        raise Refusal(_("There is nothing to undo."))
    entry = await read_entry(store, saved.fight.id, saved.head, without=("forward",))
    fight = await _patched(loaded, entry.back)
    after = SavedFight(fight=fight, head=entry.parent, undone=(*saved.undone, saved.head))
    step = _retracing_step(request, after, CoreEvent.UNDONE, entry, LogMark(fight.id, saved.head, live=False))
    return step._replace(
        retraced=tuple(SheetChange(c.owner, c.name, c.after, c.before) for c in entry.sheets)
    )


async def redo_step(store: Store, request: Request, loaded: LoadedFight) -> HistoryStep:
    saved = loaded.saved
    if not saved.undone:
        raise Refusal(_("There is nothing to redo."))
    *rest, head = saved.undone
    entry = await read_entry(store, saved.fight.id, head, without=("back",))
    after = SavedFight(fight=await _patched(loaded, entry.forward), head=head, undone=tuple(rest))
    step = _retracing_step(request, after, CoreEvent.REDONE, entry, LogMark(saved.fight.id, head, live=True))
    return step._replace(retraced=entry.sheets)


async def read_events(store: Store, fight: int, entry_id: int) -> list[Event]:
    """An entry's events. Those of an undo or a redo are followed by the events of its action.

    Release 0.1.0 stored both in the one entry, with no parent.
    """
    entry = await read_entry(store, fight, entry_id, without=("back", "forward"))
    if entry.parent and entry.events and entry.events[0].kind in _RETRACING:
        return entry.events + await read_events(store, fight, entry.parent)
    return entry.events


async def read_actions(store: Store, fight: int, first: int, last: int) -> list[list[Event]]:
    """The events of each entry from `first` to `last`. Ids grow with time, and each names the one before."""
    later = []
    while last > first:
        entry = await read_entry(store, fight, last, without=("back", "forward"))
        later.append(entry.events)
        last = entry.parent
    return [await read_events(store, fight, first), *reversed(later)]


async def read_entry(store: Store, fight: int, entry_id: int, without: tuple[str, ...]) -> LogEntry:
    if (stored := await store.log_entry(fight, entry_id)) is None:
        raise OutOfDate
    return await read_document(stored, LogEntry, without)


async def _patched(loaded: LoadedFight, patch: Patch | None) -> Fight:
    patch = patch or Patch()
    if len(patch.changed) <= _FEW:
        return patched(loaded.fight, patch)
    return await TURNS.run(patched, loaded.fight, patch)


def _retracing_step(
    request: Request, saved: SavedFight, kind: CoreEvent, entry: LogEntry, mark: LogMark
) -> HistoryStep:
    events = [Event(kind.name), *entry.events[:_MOST_EVENTS_ON_A_CARD]]
    retold = LogEntry(user=request.user, round=saved.fight.round, events=events, parent=mark.id)
    return HistoryStep(saved, retold, live=False, writes=(mark,))
