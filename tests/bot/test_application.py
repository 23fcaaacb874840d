"""A database belongs to one Discord application, until its host moves it on purpose."""

import shutil
from pathlib import Path

import pytest

from bot.application import adopt
from bot.backups import copy
from bot.doctor import doctor
from bot.errors import Stop
from bot.run import run
from bot.settings import Settings, default_database
from models.errors import Unusable
from models.rows import SyncRow
from tests.models.databases import sql
from tests.wire.ogre import begin, has_hp, hit

RELEASED = Path(__file__).parents[1] / "fixtures" / "0.1.0" / "runda.sqlite"


async def is_refused(discord):
    sessions, syncs = len(discord.gateway.sessions), len(discord.received("sync"))
    with pytest.raises(Stop, match="runda adopt") as stop:
        await run(Settings.load())
    assert (len(discord.gateway.sessions), len(discord.received("sync"))) == (sessions, syncs)
    return stop.value.exit_code == 2


async def test_another_applications_token_is_refused_until_it_adopts(discord, running, host, url, capsys):
    host(DATABASE_URL=url)
    async with running():
        gm, _player, _card = await begin(discord)
        await gm.play(hit(5))

    discord.application_id += 1
    assert await is_refused(discord)
    with pytest.raises(SystemExit):
        await doctor(Settings.load())
    assert "runda adopt" in capsys.readouterr().out
    assert await sql(url, "SELECT * FROM departures") == []

    await adopt(Settings.load())
    assert f"client_id={discord.application_id}" in capsys.readouterr().out
    async with running():
        assert await has_hp(gm, 25)
    assert len(discord.received("sync")) == 2

    discord.application_id -= 1
    assert await is_refused(discord)


async def test_a_process_that_sends_no_commands_claims_and_checks_too(discord, running, host, url):
    host(DATABASE_URL=url, SHARD_COUNT=2, SHARD_IDS=1)
    async with running():
        discord.application_id += 1
    for shard in (0, 1):
        host(SHARD_IDS=shard)
        assert await is_refused(discord)
    await adopt(Settings.load())
    for shard in (1, 0):
        host(SHARD_IDS=shard)
        async with running():
            assert discord.gateway.sessions[-1].shard == [shard, 2]
    assert len(discord.received("sync")) == 1


async def test_a_copy_in_postgres_keeps_its_application(discord, running, host, postgres_url):
    async with running():
        gm, _player, _card = await begin(discord)
    discord.application_id += 1
    host(DATABASE_URL=postgres_url)
    async with running():  # while it is still empty
        pass
    await copy(Settings.load(), None)
    assert await is_refused(discord)
    await adopt(Settings.load())
    async with running():
        assert await has_hp(gm, 30)


async def test_a_database_of_0_1_0_knows_its_application(discord, running, host, sqlite_url, tmp_path):
    file = shutil.copy(RELEASED, tmp_path / "runda.db")
    host(DATABASE_URL=sqlite_url)
    assert await is_refused(discord)
    assert file.read_bytes() == RELEASED.read_bytes()

    [(discord.application_id,)] = await sql(sqlite_url, "SELECT application_id FROM command_syncs")
    fights = await sql(sqlite_url, "SELECT id FROM fights ORDER BY id")
    async with running():
        discord.application_id += 1
    await adopt(Settings.load())
    async with running():
        assert await sql(sqlite_url, "SELECT id FROM fights ORDER BY id") == fights != []


async def test_of_two_that_0_1_0_was_started_with_the_next_to_start_keeps_it(
    discord, running, host, url, store
):
    await store.commit(SyncRow(discord.application_id, "a"), SyncRow(discord.application_id + 1, "b"))
    host(DATABASE_URL=url)
    async with running():
        discord.application_id += 1
    assert await is_refused(discord)


async def test_adopting_needs_a_database_whose_bot_has_stopped(discord, running):
    with pytest.raises(Stop, match="nothing to move"):
        await adopt(Settings.load())
    assert not default_database().exists()
    async with running():
        with pytest.raises(Unusable, match="in use by another Runda"):
            await adopt(Settings.load())
