"""One step in a fight's history: a new action, or a move back or forward through the old ones."""

from typing import NamedTuple

from combat.engine.encounter import Encounter
from combat.engine.events import Core, Event, Who
from combat.engine.history import Patch, difference, patched
from combat.service.channels import Loaded
from combat.service.documents import Entry, Saved, SheetChange, decode
from combat.service.messages import Request
from combat.words import Phrase, Refusal, Stale, _
from models.rows import LogMark, Write
from models.store import Store


class Step(NamedTuple):
    saved: Saved
    entry: Entry
    live: bool = True  # part of the story, as an undo is not
    writes: tuple[Write, ...] = ()  # to be committed with it
    remarks: tuple[Phrase, ...] = ()
    retraced: tuple[SheetChange, ...] = ()  # what an undo or a redo has to do to saved characters


def done(request: Request, before: Saved, after: Encounter, events: list[Event]) -> Step:
    """A new action, which clears redo."""
    back, forward = difference(before.fight, after)
    entry = Entry(
        user=request.user, round=after.round, events=events, parent=before.head, back=back, forward=forward
    )
    return Step(Saved(fight=after, head=request.id), entry)


def opened(request: Request, fight: Encounter) -> Step:
    """An imported fight's log begins with how things stand."""
    events = [Event(Core.STARTED.name)]
    events += (Event(Core.JOINED.name, Who.of(c), amount=c.place.count, pool=c.hp) for c in fight.order())
    if fight.begun and fight.round:
        events.append(Event(Core.ROUND.name, amount=fight.round))
    return Step(Saved(fight=fight), Entry(user=request.user, round=fight.round, events=events))


def noted(request: Request, saved: Saved, fact: Core) -> Step:
    """Something that is logged, but can't be undone."""
    return Step(saved, Entry(user=request.user, round=saved.fight.round, events=[Event(fact.name)]))


async def undone(store: Store, request: Request, loaded: Loaded) -> Step:
    saved = loaded.saved
    if not saved.head:
        raise Refusal(_("There is nothing to undo."))
    entry = await read_entry(store, saved.fight.id, saved.head)
    fight = patched(saved.fight, entry.back or Patch())
    after = Saved(fight=fight, head=entry.parent, undone=(*saved.undone, saved.head))
    step = _retold(request, after, Core.UNDONE, entry, LogMark(fight.id, saved.head, live=False))
    return step._replace(
        retraced=tuple(SheetChange(c.owner, c.name, c.after, c.before) for c in entry.sheets)
    )


async def redone(store: Store, request: Request, loaded: Loaded) -> Step:
    saved = loaded.saved
    if not saved.undone:
        raise Refusal(_("There is nothing to redo."))
    *rest, head = saved.undone
    entry = await read_entry(store, saved.fight.id, head)
    after = Saved(fight=patched(saved.fight, entry.forward or Patch()), head=head, undone=tuple(rest))
    step = _retold(request, after, Core.REDONE, entry, LogMark(saved.fight.id, head, live=True))
    return step._replace(retraced=entry.sheets)


async def read_entry(store: Store, fight: int, entry: int) -> Entry:
    if (stored := await store.log_entry(fight, entry)) is None:
        raise Stale
    return decode(stored, Entry)


def _retold(request: Request, saved: Saved, fact: Core, entry: Entry, mark: LogMark) -> Step:
    events = [Event(fact.name), *entry.events]
    return Step(
        saved, Entry(user=request.user, round=saved.fight.round, events=events), live=False, writes=(mark,)
    )
