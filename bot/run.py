"""`runda`: the bot, from login until it is told to stop."""

import asyncio
import signal
from contextlib import AsyncExitStack, suppress

from bot.application import invite_link
from bot.client import Runda
from bot.errors import talking_to_discord
from bot.housekeeping import keep_sweeping
from bot.presence import Presence
from bot.reminders import keep_reminding
from bot.settings import Settings
from combat.garbage import collect_garbage_less_often
from models.engines import describe, parse_url


async def run(settings: Settings) -> None:
    token = settings.token()
    print(f"Database: {describe(parse_url(settings.database_url))}", flush=True)
    _stop_on_signals()
    bot = Runda(settings.database_url, shard_count=settings.shard_count, shard_ids=settings.shard_ids)
    with suppress(asyncio.CancelledError), talking_to_discord():
        async with bot, AsyncExitStack() as background:
            await bot.login(token)
            assert bot.application_id
            print(f"Invite the bot to a server: {invite_link(bot.application_id)}", flush=True)
            if settings.health_port:
                from bot.health import health_endpoint  # aiohttp's server is loaded only if it is wanted

                await background.enter_async_context(
                    health_endpoint(bot, settings.health_host, settings.health_port)
                )
            for job in (keep_sweeping(bot, Presence(bot)), keep_reminding(bot), _announce(bot)):
                background.callback(asyncio.create_task(job).cancel)
            collect_garbage_less_often()
            # In a task of its own, because discord.py swallows a cancellation while it reconnects.
            connection = asyncio.create_task(bot.connect())
            background.callback(connection.cancel)
            await asyncio.shield(connection)
    print("Stopped.", flush=True)


async def _announce(bot: Runda) -> None:
    await bot.wait_until_ready()
    print(f"Ready as {bot.user}. Servers: {len(bot.guilds)}. Press Ctrl+C to stop.", flush=True)


def _stop_on_signals() -> None:
    """The first signal cancels this task, which closes the bot on its way out. Later ones let it finish."""
    task = asyncio.current_task()
    assert task
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # on Windows asyncio does the same for Ctrl+C
            task.get_loop().add_signal_handler(number, lambda: task.cancelling() or task.cancel())
