import asyncio
import re
from pathlib import Path

import aiohttp
import pytest

from bot.application import adopt
from bot.errors import Stop, Unreachable
from bot.run import run
from bot.settings import Settings, default_database
from cogs import install
from models.errors import Unusable
from tests.wire import slash
from tests.wire.gateway import BEFORE_HELLO

GUILDS_INTENT = 1


async def test_the_first_start_makes_a_database_and_prints_the_invite(discord, running, capsys):
    async with running():
        assert discord.gateway.sessions[0].identify["intents"] == GUILDS_INTENT
    printed = capsys.readouterr().out
    assert default_database().exists()
    assert f"Database: {default_database()}" in printed
    assert f"client_id={discord.application_id}&scope=bot+applications.commands" in printed


async def test_commands_are_sent_only_when_they_or_the_application_change(discord, running, monkeypatch):
    async def syncs_after_a_start():
        async with running():
            return len(discord.received("sync"))

    async def install_retranslated(bot, *arguments, **options):
        dispatcher = await install(bot, *arguments, **options)
        translate = bot.tree.translator.translate

        async def reworded(string, locale, context):
            return (text := await translate(string, locale, context)) and text.replace("а", "о")

        bot.tree.translator.translate = reworded
        return dispatcher

    assert [await syncs_after_a_start(), await syncs_after_a_start()] == [1, 1]
    discord.application_id += 1
    await adopt(Settings.load())
    assert await syncs_after_a_start() == 2
    monkeypatch.setattr("bot.client.install", install_retranslated)
    assert await syncs_after_a_start() == 3


async def test_a_refused_sync_is_tried_again_at_the_next_start(discord, running):
    discord.inject("sync", status=400, code=30034)
    with pytest.raises(Unreachable, match="30034"):
        await run(Settings.load())
    async with running():
        assert [call.status for call in discord.received("sync")] == [400, 200]


async def test_only_shard_0_sends_commands(discord, running, host):
    for shard, syncs in ((1, 0), (0, 1)):
        host(SHARD_COUNT=2, SHARD_IDS=shard)
        async with running():
            assert discord.gateway.sessions[-1].shard == [shard, 2]
            assert len(discord.received("sync")) == syncs


async def test_a_rejected_token(discord, host):
    host(DISCORD_TOKEN="stale")
    with pytest.raises(Stop, match="Reset Token"):
        await run(Settings.load())
    assert not default_database().exists()


@pytest.mark.parametrize(("code", "advice"), [(4004, "Reset Token"), (4011, "SHARD_COUNT")])
async def test_a_gateway_refusal_says_what_to_do(discord, code, advice):
    discord.gateway.refuse_with = code
    with pytest.raises(Stop, match=advice):
        await run(Settings.load())


async def test_an_unreachable_discord(discord, host, held_port):
    host(DISCORD_API_URL=f"http://127.0.0.1:{held_port.getsockname()[1]}/api/v10")
    settings = Settings.load()
    settings.point_at_discord()
    with pytest.raises(Unreachable, match="Cannot reach Discord"):
        await run(settings)


async def test_an_unreachable_database(discord, host, held_port, capsys):
    pytest.importorskip("asyncpg")
    host(DATABASE_URL=f"postgresql://gm:hunter2@127.0.0.1:{held_port.getsockname()[1]}/runda")
    with pytest.raises(Unusable, match="Cannot use the database") as refused:
        await run(Settings.load())
    assert "hunter2" not in str(refused.value) + capsys.readouterr().out


async def test_health_follows_the_gateway(discord, running, host, held_port, eventually):
    port = held_port.getsockname()[1]
    host(HEALTH_PORT=port)
    with pytest.raises(Stop, match="HEALTH_PORT"):
        await run(Settings.load())
    held_port.close()

    async def health_is(status, **checks):
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/health") as response:
            return (response.status, await response.json()) == (status, checks)

    async with running():
        await eventually(lambda: health_is(200, gateway=True, database=True))
        discord.gateway.accepting.clear()
        await discord.gateway.drop()
        await eventually(lambda: health_is(503, gateway=False, database=True))
        discord.gateway.accepting.set()
        await eventually(lambda: health_is(200, gateway=True, database=True))


async def test_every_command_is_for_server_installs_and_server_channels(discord, running):
    async with running():
        [sync] = discord.received("sync")
    assert {"roll", "combat"} < {command["name"] for command in sync.body}
    for command in sync.body:
        assert (command["integration_types"], command["contexts"]) == ([0], [0]), command["name"]


@pytest.mark.parametrize("failures", [[503, BEFORE_HELLO], [BEFORE_HELLO] * 3, [BEFORE_HELLO, 502, 503]])
async def test_a_failing_gateway_is_tried_again_after_a_pause(discord, running, monkeypatch, failures):
    pauses = []
    monkeypatch.setattr("discord.backoff.ExponentialBackoff.delay", lambda _backoff: pauses.append(0) or 0)
    async with running():
        discord.gateway.failures.extend(failures)
        await discord.gateway.drop()
        await discord.until(lambda: discord.gateway.sessions[-1].socket is not None)
        assert "🎲" in (await discord.seat().play(slash("roll", dice="1d6"))).text
    assert len(pauses) == len(failures)


async def test_the_bot_stops_when_told_to_while_it_reconnects(discord, running):
    async with asyncio.timeout(10) as patience, running():
        discord.gateway.accepting.clear()
        await discord.gateway.drop()
        await discord.until(lambda: discord.gateway.attempts == 2)
    assert not patience.expired()
    assert not default_database().with_name("runda.db-wal").exists()  # the store was closed


def test_one_module_uses_private_attributes():
    private = re.compile(r"(?<!self)\._(?!replace)[a-z]|\.http\b|discord\.gateway")
    root = Path(__file__).parents[2]
    modules = [*root.glob("bot/*.py"), *root.glob("cogs/**/*.py")]
    assert [path.name for path in modules if private.search(path.read_text())] == ["discord_internals.py"]
