"""Which of their own actions a player may take back without the GM."""

from collections.abc import Sequence

from combat.engine.events import CoreEvent, Event
from combat.engine.rolls import RolledDice
from combat.engine.secrets.views import NpcDetail, players_events
from combat.refusals import OutOfDate, Refusal
from combat.service.fights import history
from combat.service.fights.channels import LoadedFight
from combat.service.storage.documents import LogEntry
from combat.text import _
from models.store import Store

MOST_ACTIONS_BACK = 20
_TELLING = {kind.name for kind in (CoreEvent.UNSEEN_TURN, CoreEvent.BLOCKED, CoreEvent.DICE_ENTERED)}
# All that an event can say of an NPC without telling the players something new.
_KNOWN_OF_NPCS = {
    kind.name for kind in (CoreEvent.TURN, CoreEvent.TURN_RESUMES, CoreEvent.EFFECT_ENDED, CoreEvent.ENGAGED)
}


class UndoNeedsGm(Refusal):
    """One wording for every cause, since that an action is not the newest may itself be a secret."""

    def __init__(self) -> None:
        super().__init__(
            _("Only the GM can undo an action that rolled a die, revealed something, or is not the newest.")
        )


def is_harmless(events: Sequence[Event]) -> bool:
    """Goes by what the players saw, so that the answer gives nothing away."""
    return not any(
        event.kind in _TELLING
        or (event.who and event.who.npc and event.kind not in _KNOWN_OF_NPCS)
        or (event.roll and any(isinstance(step, RolledDice) for step in event.roll.steps))
        for event in players_events(events, NpcDetail.EVERYTHING)
    )


async def require_may_undo(store: Store, loaded: LoadedFight, user: int, asked_for: int) -> None:
    """`asked_for` is the entry that a player asked the GM to undo. Its button works until that is done."""
    if user == loaded.fight.gm:
        if asked_for and asked_for not in await _recent(store, loaded):
            raise OutOfDate
        return
    if asked_for:
        raise Refusal(_("Only the GM can do that."))
    key, entry = await last_action_of(store, loaded, user)
    if key != loaded.saved.head or not entry.harmless:
        raise UndoNeedsGm


async def last_action_of(store: Store, loaded: LoadedFight, user: int) -> tuple[int, LogEntry]:
    key, entry = next(reversed((await _recent(store, loaded, until=user)).items()), (0, None))
    if entry is None or entry.user != user:
        raise Refusal(_("Only the GM can undo what others did, and you have no recent action of your own."))
    return key, entry


async def _recent(store: Store, loaded: LoadedFight, until: int = 0) -> dict[int, LogEntry]:
    """The newest actions that stand, back to the first that the user `until` took."""
    entries, key = dict[int, LogEntry](), loaded.saved.head
    while key and len(entries) < MOST_ACTIONS_BACK:
        entry = entries[key] = await history.read_entry(store, loaded.fight.id, key, ("back", "forward"))
        key = 0 if entry.user == until else entry.parent
    return entries
