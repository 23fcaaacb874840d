"""Deletes a server's data 30 days after the bot leaves it, and drafts that nobody finished."""

import asyncio
import logging
import time
from typing import Protocol

import aiohttp
import discord

from bot.client import Runda
from bot.presence import Presence
from models.errors import Unavailable
from models.rows import DepartureDrop, DepartureRow
from models.store import Store

logger = logging.getLogger(__name__)

KEPT = 30 * 24 * 3600  # seconds
SWEEP_EVERY = 3600


class Servers(Protocol):
    """What a sweep asks about a server. `Presence` answers for the running bot."""

    def serves(self, guild_id: int) -> bool: ...

    def is_present(self, guild_id: int) -> bool: ...

    async def has_commands(self, guild_id: int) -> bool: ...


async def keep_sweeping(bot: Runda, presence: Presence) -> None:
    await bot.wait_until_ready()
    while True:
        try:
            await sweep(bot.store, int(time.time()), presence)
        except Unavailable as outage:
            logger.warning("The database is %s, so housekeeping waits an hour", outage.reason)
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            logger.warning("Discord did not answer, so housekeeping waits an hour: %s", error)
        except Exception:
            logger.exception("Housekeeping failed, and will run again in an hour")
        await asyncio.sleep(SWEEP_EVERY)


async def sweep(store: Store, now: int, servers: Servers) -> None:
    """Compare what is stored with where the bot is, so that a removal needs no event to be noticed."""
    await store.retention.drop_drafts(now - KEPT)
    departures = await store.retention.departures()
    # Server 0 is no server: what is stored under it belongs to none.
    for guild_id in filter(servers.serves, await store.retention.guilds() - {0}):
        left_at = departures.get(guild_id)
        if servers.is_present(guild_id):
            if left_at is not None:
                await store.commit(DepartureDrop(guild_id))
        elif left_at is None:
            await store.commit(DepartureRow(guild_id, now))
        elif now - left_at >= KEPT:
            await _purge_unless_in_use(store, guild_id, now, servers)


async def _purge_unless_in_use(store: Store, guild_id: int, now: int, servers: Servers) -> None:
    """A server can have the commands without the bot user, and then no event says whether it has left."""
    last_action = await store.retention.last_action(guild_id)
    played_at = int(discord.utils.snowflake_time(last_action).timestamp()) if last_action else None
    if played_at is not None and now - played_at < KEPT:
        await store.commit(DepartureRow(guild_id, played_at))
    elif await servers.has_commands(guild_id):
        await store.commit(DepartureRow(guild_id, now))
    elif await store.retention.purge(guild_id, stop=lambda: servers.is_present(guild_id)):
        logger.info("Deleted the data of server %d, which the bot left 30 days ago", guild_id)
