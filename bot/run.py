"""`runda`: the bot, from login until it is told to stop."""

import asyncio
import gc
import signal
from contextlib import AsyncExitStack, suppress

import discord

from bot.client import Runda
from bot.errors import talking_to_discord
from bot.housekeeping import Housekeeper
from bot.reminders import keep_reminding
from bot.settings import Settings
from models.engines import describe, parse_url

# Replies need no permission. These are for reminders, and for a card whose reply failed.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


async def run(settings: Settings) -> None:
    token = settings.token()
    print(f"Database: {describe(parse_url(settings.database_url))}", flush=True)
    _stop_on_signals()
    bot = Runda(settings.database_url, shard_count=settings.shard_count, shard_ids=settings.shard_ids)
    with suppress(asyncio.CancelledError), talking_to_discord():
        async with bot, AsyncExitStack() as beside:
            await bot.login(token)
            assert bot.application_id
            print(f"Invite the bot to a server: {invite_link(bot.application_id)}", flush=True)
            if settings.health_port:
                from bot.health import health_endpoint  # aiohttp's server is loaded only if it is wanted

                await beside.enter_async_context(
                    health_endpoint(bot, settings.health_host, settings.health_port)
                )
            for job in (Housekeeper(bot).run(), keep_reminding(bot), _announce(bot)):
                beside.callback(asyncio.create_task(job).cancel)
            _calm_the_collector()
            await bot.connect()
    print("Stopped.", flush=True)


async def _announce(bot: Runda) -> None:
    await bot.wait_until_ready()
    print(f"Ready as {bot.user}. Servers: {len(bot.guilds)}. Press Ctrl+C to stop.", flush=True)


def _calm_the_collector() -> None:
    """What start-up has made is there for good, and most of what an action makes is freed by itself."""
    gc.freeze()
    gc.set_threshold(5000, 5, 5)


def _stop_on_signals() -> None:
    """The first signal cancels this task, which closes the bot on its way out. Later ones let it finish."""
    task = asyncio.current_task()
    assert task
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # on Windows asyncio does the same for Ctrl+C
            task.get_loop().add_signal_handler(number, lambda: task.cancelling() or task.cancel())
