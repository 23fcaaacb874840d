import asyncio
import os
import socket
from contextlib import asynccontextmanager

import discord as discord_py
import pytest
from discord.gateway import DiscordWebSocket

from bot.run import run
from bot.settings import Settings
from tests.models.databases import open_store, postgres_url, sqlite_url, store, url  # noqa: F401
from tests.wire import Discord


@pytest.fixture(autouse=True)
def host(tmp_path, monkeypatch):
    """A host with no settings of its own. Returns a function that sets some."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.lower() in Settings.model_fields:
            monkeypatch.delenv(name)
    monkeypatch.setattr("bot.settings.user_data_path", lambda name, appauthor: tmp_path / "data" / name)
    for owner, address in ((discord_py.http.Route, "BASE"), (DiscordWebSocket, "DEFAULT_GATEWAY")):
        monkeypatch.setattr(owner, address, getattr(owner, address))

    def configure(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, str(value))

    return configure


@pytest.fixture
async def discord(host):
    async with Discord() as loopback:
        host(**loopback.settings)
        Settings.load().point_at_discord()
        yield loopback


@pytest.fixture
def running(discord, monkeypatch):
    """Runs the bot in this process, as `runda` would, until the block ends."""

    async def identify_at_once(*arguments, **options):
        """discord.py would wait five seconds before every session but the first."""

    monkeypatch.setattr("bot.client.Runda.before_identify_hook", identify_at_once)

    @asynccontextmanager
    async def start():
        known = set(discord.gateway.sessions)
        bot = asyncio.create_task(run(Settings.load()))
        bot.add_done_callback(lambda _: discord.changed())
        try:
            await discord.until(lambda: bot.done() or set(discord.gateway.sessions) - known)
            if not bot.done():
                yield
        finally:
            bot.cancel()
            await bot

    return start


@pytest.fixture
def held_port():
    """A loopback port that is taken, and on which nothing listens."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder


@pytest.fixture
def eventually():
    async def poll(check):
        async with asyncio.timeout(30):
            while not await check():  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    return poll
