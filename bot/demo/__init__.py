"""`runda demo`: the real cogs, service and database behind a local page that looks like Discord."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import simcord
from discord import Permissions

from bot.client import Runda
from bot.demo.page import demo_page
from bot.demo.scene import delete_all_but_the_newest, set_the_scene
from bot.demo.simulation import LOCALES, like_discord, translate_commands
from bot.demo.speed import quick_page
from bot.errors import Stop
from cogs.language import language
from combat.text import _


def main(port: int | None, code: str, ruleset: str) -> None:
    async def serve() -> None:
        async with demo(port, code, ruleset) as preview:
            print(f"The demo is at {preview.url}\nCtrl+C stops it.", flush=True)
            await asyncio.to_thread(webbrowser.open, preview.url)
            await preview.wait_closed()

    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(serve())
    except simcord.SetupError as error:
        if not isinstance(error.__cause__, OSError):
            raise
        raise Stop(f"Port {port} is taken or not allowed. Leave out --port to get a free one.") from error


@asynccontextmanager
async def demo(
    port: int | None, code: str, ruleset: str | None, roller: Callable[[int], int] | None = None
) -> AsyncIterator[Any]:
    """Serves the page, and yields simcord's preview of it. With no ruleset, the channel is empty."""
    reader = language(code)
    with TemporaryDirectory() as folder, like_discord(code), demo_page(reader), quick_page():
        bot = Runda(f"sqlite:///{Path(folder) / 'demo.db'}", roller=roller, refresh_delay=0)
        async with simcord.run(bot) as env:
            try:
                env.backend.bot_user.name = "Runda"
                guild = env.create_guild("Runda")
                channel = guild.create_text_channel("runda")
                managers = guild.create_role("Managers", permissions=Permissions(manage_guild=True))
                gm = guild.add_member(env.create_user(reader.plain(_("GM"))), roles=[managers])
                player = guild.add_member(env.create_user(reader.plain(_("Player"))))
                if ruleset:
                    await set_the_scene(channel, gm, player, code, ruleset)
                    delete_all_but_the_newest(env.backend, channel.id)
                translate_commands(env.backend, code)
                async with env.preview(
                    channel, viewers=[player, gm], layout="channel", locale=LOCALES[code], port=port
                ) as preview:
                    yield preview
            finally:
                await bot.store.close()
