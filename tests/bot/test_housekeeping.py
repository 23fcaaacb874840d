from bot.housekeeping import sweep
from models.rows import DepartureRow, DraftRow, SettingsRow
from tests.models.databases import entry, fight, record, sql

DAY = 24 * 3600
HERE, GONE = 2 << 22, 4 << 22  # both on shard 0 of 2
ELSEWHERE = 5 << 22


def belongings(guild, created=1000 * DAY):
    return [
        fight(guild, guild_id=guild, channel_id=guild),
        entry(1, fight_id=guild),
        record("ghoul", guild_id=guild),
        SettingsRow(guild, b""),
        DraftRow(guild, guild, 1, created, b""),
    ]


async def sweep_at(store, now, *members):
    await sweep(store, now, serves=lambda guild: True, is_member=lambda guild: guild in members)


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
    await store.commit(DraftRow(1, HERE, 1, 0, b""), DraftRow(2, HERE, 1, 1, b""))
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
    async def identify_at_once(*arguments, **options):
        """discord.py would wait five seconds."""

    monkeypatch.setattr("bot.client.Runda.before_identify_hook", identify_at_once)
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
