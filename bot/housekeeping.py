"""Deletes a server's data 30 days after the bot leaves it, and drafts that nobody finished."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any

import discord

from bot.client import Runda
from models.errors import Unavailable
from models.rows import DepartureDrop, DepartureRow
from models.store import Store

logger = logging.getLogger(__name__)

KEPT = 30 * 24 * 3600
SWEEP_EVERY = 3600


async def sweep(
    store: Store, now: int, serves: Callable[[int], bool], is_member: Callable[[int], bool]
) -> None:
    """Compare what is stored with where the bot is, so that a removal needs no event to be noticed."""
    await store.retention.drop_drafts(now - KEPT)
    departures = await store.retention.departures()
    # Server 0 is no server: what is stored under it belongs to none.
    for guild_id in filter(serves, await store.retention.guilds() - {0}):
        left_at = departures.get(guild_id)
        if is_member(guild_id):
            if left_at is not None:
                await store.commit(DepartureDrop(guild_id))
        elif left_at is None:
            await store.commit(DepartureRow(guild_id, now))
        elif now - left_at >= KEPT:
            await store.retention.purge(guild_id)
            logger.info("Deleted the data of server %d, which the bot left 30 days ago", guild_id)


class Housekeeper:
    """Make it before the bot connects, and keep `run` going beside it."""

    def __init__(self, bot: Runda) -> None:
        self._bot = bot
        bot.add_listener(self.on_guild_join)
        bot.add_listener(self.on_guild_remove)
        _forget_servers_on_new_session(bot)

    async def run(self) -> None:
        bot = self._bot
        await bot.wait_until_ready()
        while True:
            try:
                # A server that is down stays in the cache, marked unavailable: it has not left.
                await sweep(bot.store, int(time.time()), bot.serves, lambda id_: bool(bot.get_guild(id_)))
            except Unavailable as outage:
                logger.warning("The database is %s, so housekeeping waits an hour", outage.reason)
            except Exception:
                logger.exception("Housekeeping failed, and will run again in an hour")
            await asyncio.sleep(SWEEP_EVERY)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._bot.store.commit(DepartureDrop(guild.id))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._bot.store.commit(DepartureRow(guild.id, int(time.time())))


def _forget_servers_on_new_session(bot: Runda) -> None:
    """A new session lists all of a shard's servers, but discord.py keeps those that are missing from it."""
    state = bot._connection
    parse_ready = state.parsers["READY"]

    def on_new_session(ready: Any) -> None:
        for guild in state.guilds:
            if guild.shard_id == ready["shard"][0]:
                state._remove_guild(guild)
        parse_ready(ready)

    state.parsers["READY"] = on_new_session
