"""Knows which servers the bot is in: those that have its bot user, and those that send it interactions."""

import logging
import math
import time
from collections.abc import Mapping
from typing import Any

import discord
from cachetools import TTLCache

from bot.client import Runda
from cogs.discord_internals import watch_raw_interactions
from models.errors import Unavailable
from models.rows import DepartureDrop, DepartureRow

logger = logging.getLogger(__name__)

ACTIVE_FOR = 2 * 3600  # seconds after an interaction; longer than the time between two sweeps


class Presence:
    """Make it before the bot connects."""

    def __init__(self, bot: Runda) -> None:
        self._bot = bot
        self._active = TTLCache[int, bool](math.inf, ACTIVE_FOR)  # only servers without the bot user
        self._removed: set[int] = set()  # between two gateway sessions, and so still in discord.py's cache
        for listener in (
            self.on_guild_active,
            self.on_shard_connect,
            self.on_guild_available,
            self.on_guild_join,
            self.on_guild_remove,
        ):
            bot.add_listener(listener)
        watch_raw_interactions(bot, self._note_interaction)  # a listener would start a task for each

    def serves(self, guild_id: int) -> bool:
        return self._bot.serves(guild_id)

    def is_present(self, guild_id: int) -> bool:
        return self._has_bot_user(guild_id) or guild_id in self._active

    async def has_commands(self, guild_id: int) -> bool:
        """Ask Discord, which refuses to list a server's commands where the application is not installed."""
        try:
            await self._bot.tree.fetch_commands(guild=discord.Object(guild_id))
        except (discord.Forbidden, discord.NotFound):
            return False
        return True

    def _note_interaction(self, data: Mapping[str, Any]) -> None:
        guild_id = int(data.get("guild_id") or 0)
        if guild_id and not self._has_bot_user(guild_id):
            if guild_id not in self._active:
                self._bot.dispatch("guild_active", guild_id)
            self._active[guild_id] = True

    async def on_guild_active(self, guild_id: int) -> None:
        """A server without the bot user has begun to play."""
        await self._save(DepartureDrop(guild_id))

    async def on_shard_connect(self, shard_id: int) -> None:
        """A new session marks each server that it lists as unavailable, and then announces each."""
        self._removed.update(
            guild.id for guild in self._bot.guilds if guild.shard_id == shard_id and not guild.unavailable
        )

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._removed.discard(guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._removed.discard(guild.id)
        await self._save(DepartureDrop(guild.id))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._active.pop(guild.id, None)
        await self._save(DepartureRow(guild.id, int(time.time())))

    def _has_bot_user(self, guild_id: int) -> bool:
        """A server that is down stays in the cache, marked unavailable: it has not left."""
        return self._bot.get_guild(guild_id) is not None and guild_id not in self._removed

    async def _save(self, change: DepartureRow | DepartureDrop) -> None:
        try:
            await self._bot.store.commit(change)
        except Unavailable as outage:
            logger.warning(
                "The database is %s, so the next sweep will record server %d", outage.reason, change.guild_id
            )
