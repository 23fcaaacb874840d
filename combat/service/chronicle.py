"""A fight's story so far, as one reader may know it."""

from combat.recap import Recap, recap
from combat.service.channels import Loaded
from combat.service.documents import Told, decode
from combat.service.messages import Request, View
from combat.service.outcomes import view_of
from combat.service.servers import Servers
from combat.service.workers import FILES
from combat.words import Refusal, _
from models.store import Store


class Chronicle:
    def __init__(self, store: Store, servers: Servers) -> None:
        self._store, self._servers = store, servers

    async def log(self, request: Request, *, public: bool = False) -> View:
        """Of the fight that a button names, or else the channel's latest. What was undone is left out."""
        store, settings = self._store, await self._servers.settings(request.guild)
        row = await (store.fight(request.fight) if request.fight else store.latest_fight(request.channel))
        if row is None or row.channel_id != request.channel:
            raise Refusal(_("There is no fight in this channel. Start one with `/combat start`."))
        loaded, stored = Loaded.of(row), await store.log(row.id)
        gm = not public and request.user == loaded.fight.gm

        def read() -> View:
            entries = [decode(entry, Told) for entry in stored]
            events = [e for entry in entries for e in view_of(loaded, entry.events, settings, gm=gm).events]
            return view_of(loaded, [], settings, gm=gm)._replace(events=events)

        return await FILES.run(read)

    async def recap(self, request: Request) -> Recap:
        """From the players' view, since everyone sees it."""
        fight, rules, events = await self.log(request, public=True)
        return await FILES.run(recap, fight, rules.turns.seconds, events)
