"""Each channel's latest fight, kept in memory, and the lock that gives it one action at a time."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from combat.engine.ruleset import Ruleset
from combat.engine.secrets.views import NpcDetail, is_seen_alike, players_view
from combat.engine.state.fight import Fight
from combat.refusals import NoFight, OutOfDate
from combat.rulesets import RULESETS
from combat.service.requests import Request
from combat.service.storage.caching import cache
from combat.service.storage.decoding import read_document
from combat.service.storage.documents import EncodedCombatant, SavedFight
from models.rows import FightRow
from models.store import Store

_CACHED_BYTES = 600_000  # about 60 fights of eight; in memory they take up to seven times that
_LEAST_WEIGHT = 1000


@dataclass(slots=True)
class LoadedFight:
    """A fight as it was committed. It is never changed, so it can be read without the lock."""

    row: FightRow
    saved: SavedFight
    size: int  # in bytes, with each combatant's sheet counted
    encoded: dict[int, EncodedCombatant] = field(default_factory=dict)  # if this process saved it
    _views: dict[NpcDetail, Fight] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.row = self.row._replace(document=b"")  # `saved` holds the same

    @property
    def fight(self) -> Fight:
        return self.saved.fight

    @property
    def rules(self) -> Ruleset:
        return RULESETS[self.fight.ruleset]

    def for_players(self, detail: NpcDetail) -> Fight:
        if detail not in self._views:
            self._views[detail] = players_view(self.fight, detail)
        return self._views[detail]

    def unchanged_in(self, fight: Fight) -> list[int]:
        """The ids of the combatants that are the same in a later version of the fight."""
        earlier = self.fight.combatants
        return [key for key, combatant in fight.combatants.items() if combatant == earlier.get(key)]

    def reuse_view(self, before: "LoadedFight", unchanged: Iterable[int], detail: NpcDetail) -> None:
        """Builds the players' view from that of the version before, since an action changes few."""
        if (view := before._views.get(detail)) and is_seen_alike(before.fight, self.fight):
            seen = {key: view.combatants[key] for key in unchanged if key in view.combatants}
            self._views[detail] = players_view(self.fight, detail, seen)


class Channels:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._cache = cache(_CACHED_BYTES, _weight)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def lock(self, channel: int) -> asyncio.Lock:
        return self._locks.setdefault(channel, asyncio.Lock())

    async def load(self, channel: int) -> LoadedFight | None:
        loaded = self._cache.get(channel)
        if loaded is None and (row := await self._store.latest_fight(channel)):
            read = await self.read(row)
            # An action may have been committed during the read.
            loaded = self._cache.get(channel) or self.keep(read)
        return loaded

    async def find(self, request: Request) -> LoadedFight:
        """The fight that the request names, or else the channel's latest. A GM's own can be anywhere."""
        if not request.fight:
            if (latest := await self._store.latest_fight(request.channel)) is None:
                raise NoFight
            return await self.read(latest)
        row = await self._store.fight(request.fight)
        if row is None or row.guild_id != request.guild:
            raise OutOfDate
        if row.channel_id != request.channel and row.gm_id != request.user:
            raise OutOfDate
        return await self.read(row)

    async def read(self, row: FightRow) -> LoadedFight:
        """Decodes a row's fight, unless that version is already in memory."""
        cached = self._cache.get(row.channel_id)
        if cached and (cached.row.id, cached.row.version) == (row.id, row.version):
            return cached
        saved = await read_document(row.document, SavedFight)
        return LoadedFight(row, saved, saved.full_size or len(row.document))

    async def is_stale(self, loaded: LoadedFight | None) -> bool:
        """Whether another process has changed the fight. If so, the next load reads it afresh."""
        if loaded is None:
            return False
        row = await self._store.latest_fight(loaded.row.channel_id)
        stale = row is None or (row.id, row.version) != (loaded.row.id, loaded.row.version)
        if stale:
            self.forget(loaded.row.channel_id)
        return stale

    def keep(self, loaded: LoadedFight) -> LoadedFight:
        self._cache[loaded.row.channel_id] = loaded
        return loaded

    def forget(self, channel: int) -> None:
        self._cache.pop(channel, None)


def _weight(loaded: LoadedFight) -> int:
    return max(loaded.size, _LEAST_WEIGHT)
