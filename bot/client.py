"""The Discord client: it owns the store and the service, from start-up to a clean stop."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AsyncExitStack

import discord
from discord import app_commands
from discord.ext import commands

from bot.application import claim, require_own_database
from bot.sync import sync_commands
from cogs import install
from cogs.discord_internals import ReconnectingBot
from cogs.interactions.dispatcher import InteractionDispatcher
from combat.service import Service
from models.store import Store

logger = logging.getLogger(__name__)

DRAIN_WAIT = 20  # seconds


class Runda(ReconnectingBot):
    store: Store
    service: Service

    def __init__(
        self,
        database_url: str,
        *,
        roller: Callable[[int], int] | None = None,
        refresh_delay: float = 1.0,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
    ) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            # Left out, these would follow the application's settings in the portal.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=False, private_channel=False
            ),
            shard_count=shard_count or 1,
            shard_ids=shard_ids or list(range(shard_count or 1)),
            guild_ready_timeout=0.1,  # nothing waits for a server's details
        )
        self._database_url = database_url
        self._roller = roller
        self._refresh_delay = refresh_delay
        self._opened = AsyncExitStack()

    async def setup_hook(self) -> None:
        assert self.application_id
        applications = await require_own_database(self._database_url, self.application_id)
        self.store = await Store.open(self._database_url, exclusive=True)
        self._opened.push_async_callback(self.store.close)
        await claim(self.store, self.application_id, applications)
        self.service = Service(self.store, roller=self._roller) if self._roller else Service(self.store)
        self.dispatcher = await install(self, self.service, refresh_delay=self._refresh_delay)
        self._opened.push_async_callback(_finish_replies, self.dispatcher)
        if self._runs_shard(0):
            await sync_commands(self, self.store)

    async def close(self) -> None:
        """Take no more interactions, answer those in flight, close the store, and only then drop HTTP."""
        try:
            await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
            await self._opened.aclose()
        finally:
            await super().close()

    def serves(self, guild_id: int) -> bool:
        """Whether this process, rather than another, answers for a server."""
        return self._runs_shard((guild_id >> 22) % self.shard_count)

    def _runs_shard(self, shard_id: int) -> bool:
        return shard_id in (self.shard_ids or ())


async def _finish_replies(dispatcher: InteractionDispatcher) -> None:
    try:
        await asyncio.wait_for(dispatcher.drain(), DRAIN_WAIT)
    except TimeoutError:
        logger.warning("Stopping with replies still unsent after %d s", DRAIN_WAIT)
