"""A server's settings, and who may run fights on it."""

import asyncio
from collections.abc import MutableMapping
from contextlib import suppress

from msgspec.structs import replace

from combat.refusals import Refusal
from combat.service.requests import Request
from combat.service.storage.caching import cache
from combat.service.storage.documents import ServerSettings, decode, encode
from combat.text import _
from models.rows import SettingsRow
from models.store import Store

_CACHED = 10_000
_DEFAULTS = ServerSettings()


class SettingsStore:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._cache: MutableMapping[int, ServerSettings] = cache(_CACHED)
        self._changing = asyncio.Lock()

    async def of(self, guild: int) -> ServerSettings:
        with suppress(KeyError):
            return self._cache[guild]
        stored = await self._store.settings(guild)
        return self._cache.setdefault(guild, decode(stored, ServerSettings) if stored else _DEFAULTS)

    async def change(self, request: Request, **changes: object) -> None:
        if not request.manager:
            raise Refusal(_("Only someone with Manage Server can change the settings."))
        async with self._changing:
            settings = replace(await self.of(request.guild), **changes)
            await self._store.commit(SettingsRow(request.guild, encode(settings)))
            self._cache[request.guild] = settings

    async def is_trusted(self, request: Request) -> bool:
        """Has Manage Server or the GM role, and so may take over a fight."""
        return request.manager or (await self.of(request.guild)).gm_role in request.roles

    async def require_may_run_fights(self, request: Request) -> None:
        if (await self.of(request.guild)).gm_role is not None and not await self.is_trusted(request):
            raise Refusal(_("On this server, only those with the GM role can do that."))
