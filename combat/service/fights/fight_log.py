"""A fight's log, as the GM or the players may know it."""

from collections.abc import Callable

from combat.engine.events import Event
from combat.recap import Recap, RecapBuilder
from combat.service.fights.channels import Channels, LoadedFight
from combat.service.fights.outcomes import view_of
from combat.service.requests import Request
from combat.service.settings import SettingsStore
from combat.service.storage.decoding import decode_in_parts
from combat.service.storage.documents import EntryEvents, ServerSettings
from combat.service.workers import FILES
from models.store import Store


class FightLog:
    """A log can be too large to hold in memory, so it is read a page at a time."""

    def __init__(self, store: Store, loaded: LoadedFight, settings: ServerSettings, *, gm: bool) -> None:
        self._store, self._loaded, self._settings, self._gm = store, loaded, settings, gm
        self.view = view_of(loaded, [], settings, gm=gm)

    async def read(self, take: Callable[[list[Event]], None]) -> None:
        """Calls `take` in a worker thread with the events of each action that was not undone, in order."""
        async for page in self._store.log_pages(self._loaded.row.id, live_only=True):
            await FILES.run(self._read_page, page, take)

    def _read_page(self, page: list[tuple[int, bytes]], take: Callable[[list[Event]], None]) -> None:
        for _id, document in page:
            events = decode_in_parts(document, EntryEvents).events
            take(view_of(self._loaded, events, self._settings, gm=self._gm).events)


class FightLogs:
    def __init__(self, store: Store, channels: Channels, settings: SettingsStore) -> None:
        self._store, self._channels, self._settings = store, channels, settings

    async def log(self, request: Request, *, public: bool = False) -> FightLog:
        """The log of the fight that the request names, or else of the channel's latest."""
        loaded, settings = await self._channels.find(request), await self._settings.of(request.guild)
        return FightLog(self._store, loaded, settings, gm=not public and request.user == loaded.fight.gm)

    async def recap(self, request: Request) -> Recap:
        """From the players' view, since everyone sees it."""
        log = await self.log(request, public=True)
        builder = RecapBuilder(log.view.rules)
        await log.read(builder.add)
        return await FILES.run(builder.finish, log.view.fight)
