"""Every fight that a user is GM of on a server: finding one by name or date, and deleting it."""

from collections import Counter
from datetime import UTC, datetime

from combat.names import fold, pick, suggest
from combat.refusals import OutOfDate, Refusal
from combat.service.fights.channels import Channels
from combat.service.requests import Request
from combat.service.workers import TURNS
from combat.text import _
from models.rows import FightDrop, FightSummary, LogDrop
from models.store import Store

_LONGEST_NAME = 65  # leaves room for the date in a suggestion's 100 characters


class OwnFights:
    def __init__(self, store: Store, channels: Channels) -> None:
        self._store, self._channels = store, channels

    async def suggest(self, request: Request, query: str, *, only_ended: bool = False) -> list[str]:
        """Labels of the user's fights: this channel's first, and the newest first."""
        fights = await self._store.fights_of_gm(request.guild, request.user)

        def search() -> list[str]:
            labelled = _labelled(request, fights).items()
            return suggest(query, [label for label, fight in labelled if not (only_ended and fight.open)])

        return await TURNS.run(search)

    async def find(self, request: Request, query: str) -> tuple[str, FightSummary]:
        """The label and the fight that a suggestion, a name, a date or the start of one stands for."""
        fights = await self._store.fights_of_gm(request.guild, request.user)
        return await TURNS.run(_find, request, fights, query)

    async def last_here(self, request: Request) -> FightSummary | None:
        fights = await self._store.fights_of_gm(request.guild, request.user)
        return next((fight for fight in fights if fight.channel_id == request.channel), None)

    async def delete(self, request: Request, opened: int) -> None:
        """Deletes `request.fight` and its log, unless it has been resumed since it was `opened`."""
        if (found := await self._store.fight(request.fight)) is None:
            raise OutOfDate
        async with self._channels.lock(found.channel_id):
            row = await self._store.fight(request.fight)
            if row is None or (row.guild_id, row.gm_id, row.opened) != (request.guild, request.user, opened):
                raise OutOfDate
            await self._store.commit(FightDrop(row.id), LogDrop(row.id))
            self._channels.forget(row.channel_id)


def _labelled(request: Request, fights: list[FightSummary]) -> dict[str, FightSummary]:
    """A label is a fight's name and the minute in which it was started, with a number if two are alike."""
    labels: dict[int, str] = {}
    uses = Counter[str]()
    for fight in sorted(fights, key=lambda fight: fight.id):
        started = datetime.fromtimestamp(request._replace(id=fight.id).milliseconds // 1000, UTC)
        label = f"{started:%Y-%m-%d %H:%M} UTC"
        if fight.name:
            label = f"{fight.name[:_LONGEST_NAME]} · {label}"
        uses[label] += 1
        labels[fight.id] = label if uses[label] == 1 else f"{label} ({uses[label]})"
    here_first = sorted(fights, key=lambda fight: fight.channel_id != request.channel)
    return {labels[fight.id]: fight for fight in here_first}


def _find(request: Request, fights: list[FightSummary], query: str) -> tuple[str, FightSummary]:
    labelled, wanted = _labelled(request, fights), fold(query)
    if query in labelled:
        return query, labelled[query]
    named = [label for label, fight in labelled.items() if fold(fight.name) == wanted]
    named = [label for label in named if labelled[label].channel_id == request.channel] or named
    if len(named) > 1:
        raise Refusal(_("Which one do you mean: {names}?", names=named[:8]))
    unknown = _("No fight of yours on this server is called “{name}”.", name=query[:100])
    label = named[0] if named else pick(query, {label: label for label in labelled}, unknown)
    return label, labelled[label]
