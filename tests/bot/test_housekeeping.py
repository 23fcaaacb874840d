import asyncio

import pytest

from bot.housekeeping import sweep
from models.rows import DepartureRow, DraftRow, SettingsRow
from tests.models.databases import entry, fight, record, sql, statements_sent
from tests.wire import slash
from tests.wire.payloads import DISCORD_EPOCH_MS

DAY = 24 * 3600
START = DISCORD_EPOCH_MS // 1000  # the time of the lowest interaction ids
HERE, GONE = 2 << 22, 4 << 22  # both on shard 0 of 2
ELSEWHERE = 5 << 22


def belongings(guild, created=START + 1000 * DAY):
    return [
        fight(guild, guild_id=guild, channel_id=guild),
        entry(1, fight_id=guild),
        record("ghoul", guild_id=guild),
        SettingsRow(guild, b""),
        DraftRow(guild, guild, 1, created, b""),
    ]


class Servers:
    def __init__(self, *present):
        self.present = set(present)

    def serves(self, guild):
        return True

    def is_present(self, guild):
        return guild in self.present

    async def has_commands(self, guild):
        return False


async def sweep_at(store, elapsed, *present):
    await sweep(store, START + elapsed, Servers(*present))


async def test_a_servers_data_goes_30_days_after_the_bot_left(url, store):
    await store.commit(*belongings(HERE), *belongings(GONE))
    await sweep_at(store, DAY, HERE)
    await sweep_at(store, 31 * DAY - 1, HERE)
    assert await store.fight(GONE)
    await sweep_at(store, 31 * DAY, HERE)
    for table in ("fights", "records", "settings", "drafts"):
        assert await sql(url, f"SELECT guild_id FROM {table}") == [(HERE,)]
    assert await sql(url, "SELECT fight_id FROM log") == [(HERE,)]
    assert await store.retention.departures() == {}


async def test_coming_back_starts_the_count_afresh(store):
    await store.commit(*belongings(GONE))
    await sweep_at(store, 0)
    await sweep_at(store, 40 * DAY, GONE)
    await sweep_at(store, 41 * DAY)
    await sweep_at(store, 70 * DAY)
    assert await store.fight(GONE)


async def test_drafts_go_after_30_days(store):
    await store.commit(DraftRow(1, HERE, 1, START, b""), DraftRow(2, HERE, 1, START + 1, b""))
    await sweep_at(store, 30 * DAY, HERE)
    assert (await store.draft(1), (await store.draft(2)).id) == (None, 2)


async def test_the_running_bot_minds_its_own_shards(
    discord, running, host, sqlite_url, open_store, eventually
):
    down, expired = 6 << 22, 8 << 22
    store = await open_store(sqlite_url)
    await store.commit(*(SettingsRow(guild, b"") for guild in (HERE, GONE, ELSEWHERE, down, expired)))
    await store.commit(*(DepartureRow(guild, 0) for guild in (HERE, ELSEWHERE, down, expired)))
    discord.guilds, discord.unavailable = {HERE, down}, {down}
    host(DATABASE_URL=sqlite_url, SHARD_COUNT=2, SHARD_IDS=0)

    async def departed(*guilds):
        return set(await store.retention.departures()) == {ELSEWHERE, *guilds}

    async with running():
        await eventually(lambda: departed(GONE))
        assert await store.retention.guilds() == {HERE, GONE, ELSEWHERE, down}
        await discord.add_bot_to(GONE)
        await discord.remove_bot_from(HERE)
        await eventually(lambda: departed(HERE))


async def test_a_removal_between_two_sessions_is_noticed(
    discord, running, host, sqlite_url, open_store, eventually, monkeypatch
):
    monkeypatch.setattr("bot.housekeeping.SWEEP_EVERY", 0.02)
    store = await open_store(sqlite_url)
    await store.commit(SettingsRow(HERE, b""), SettingsRow(GONE, b""))
    discord.guilds = {HERE, GONE}
    host(DATABASE_URL=sqlite_url)
    async with running():
        discord.guilds = {HERE}
        await discord.gateway.drop(resumable=False)
        await eventually(store.retention.departures)
        assert set(await store.retention.departures()) == {GONE}
        await discord.add_bot_to(GONE)
        await eventually(lambda: no_departures(store))


async def no_departures(store):
    return not await store.retention.departures()


async def test_a_server_is_kept_until_30_days_after_its_last_action(store):
    """As release 0.1.0 leaves a server that plays without the bot user: marked as left from the first day."""
    on_day_29 = 29 * DAY * 1000 << 22
    await store.commit(*belongings(HERE), entry(on_day_29, fight_id=HERE), DepartureRow(HERE, START))
    for elapsed in (30 * DAY, 59 * DAY - 1):
        await sweep_at(store, elapsed)
        assert await store.fight(HERE)
    await sweep_at(store, 59 * DAY)
    assert await store.retention.guilds() == set()


async def test_a_server_that_plays_during_a_sweep_is_kept(store):
    class Returning(Servers):
        async def has_commands(self, guild):
            self.present.add(guild)
            return False

    await store.commit(*belongings(HERE), DepartureRow(HERE, START))
    await sweep(store, START + 30 * DAY, Returning())
    assert await store.fight(HERE)
    assert await store.settings(HERE) is not None


async def test_any_interaction_means_that_the_server_is_there(
    discord, running, host, sqlite_url, open_store, eventually, monkeypatch
):
    sweeping = asyncio.Lock()

    async def locked_sweep(*arguments):
        async with sweeping:
            await sweep(*arguments)

    monkeypatch.setattr("bot.housekeeping.sweep", locked_sweep)
    monkeypatch.setattr("bot.housekeeping.SWEEP_EVERY", 0.01)
    store = await open_store(sqlite_url)
    await store.commit(SettingsRow(HERE, b"{}"))
    host(DATABASE_URL=sqlite_url)

    async with running():
        await eventually(store.retention.departures)
        await discord.seat(guild=HERE).play(slash("roll", dice="1d6"))
        await eventually(lambda: no_departures(store))
        async with sweeping:  # a sweep that is under way would note that GONE has left only now
            await store.commit(DepartureRow(HERE, 0), DepartureRow(GONE, 0))
        await eventually(lambda: no_departures(store))
        assert await store.retention.guilds() == {HERE}


async def test_a_server_without_the_bot_user_costs_one_write_however_much_it_plays(
    discord, running, host, sqlite_url, open_store, eventually
):
    store = await open_store(sqlite_url)
    await store.commit(SettingsRow(HERE, b"{}"))
    host(DATABASE_URL=sqlite_url)
    async with running():
        await eventually(store.retention.departures)
        with statements_sent() as sent:
            for seat in (discord.seat(guild=HERE), discord.seat()) * 3:
                await seat.play(slash("roll", dice="1d6"))
            await eventually(lambda: no_departures(store))  # at once, so that a restart can't lose it
    assert [word for word in sent if word != "SELECT"] == ["DELETE", "COMMIT"]


@pytest.mark.parametrize("discord_answers", [True, False])
async def test_a_server_that_still_has_the_commands_is_kept_however_long_the_bot_was_off(
    discord, running, host, sqlite_url, open_store, eventually, caplog, discord_answers
):
    store = await open_store(sqlite_url)
    await store.commit(*belongings(HERE, created=2**40), DepartureRow(HERE, 0))
    discord.without_bot_user = {HERE}
    if not discord_answers:
        discord.inject("commands", status=503)
    host(DATABASE_URL=sqlite_url)

    async def swept():
        return await store.retention.departures() != {HERE: 0} or "Discord did not answer" in caplog.text

    async with running():
        await eventually(swept)
    assert await store.fight(HERE)
