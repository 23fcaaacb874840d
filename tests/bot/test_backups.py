import asyncio
from pathlib import Path

import pytest

from bot.backups import backup, copy, restore
from bot.errors import Stop
from bot.settings import Settings
from models.errors import Unusable
from models.rows import DepartureRow, DraftRow, SettingsRow
from models.tables import Base
from tests.models.databases import GUILD, OWNER, entry, fight, live_log, record, sql


@pytest.fixture
def settings(host, sqlite_url):
    host(DATABASE_URL=sqlite_url)
    return Settings.load()


async def test_a_backup_taken_during_play_restores_whole(tmp_path, settings, sqlite_url, open_store):
    store = await open_store(sqlite_url)
    await store.commit(fight(), entry(1))
    saving = asyncio.create_task(asyncio.to_thread(backup, settings, None))
    version = 1
    while not saving.done():
        version += 1
        await store.commit(fight(1, version), entry(version))
    await saving
    await store.commit(record("later"))
    [saved] = tmp_path.glob("runda-backup-*")

    with pytest.raises(Unusable, match="in use"):
        restore(settings, saved)
    await store.close()
    restore(settings, saved)

    restored = await open_store(sqlite_url)
    assert (await restored.fight(1)).version == len(await live_log(restored, 1))
    assert await restored.record_names(GUILD, OWNER, "creature") == []
    [replaced] = tmp_path.glob("runda-replaced-*.db")
    assert await sql(f"sqlite:///{replaced}", "SELECT name FROM records") == [("Later",)]


async def test_a_damaged_database_is_restored_over_and_never_backed_up(
    tmp_path, settings, sqlite_url, open_store
):
    store = await open_store(sqlite_url)
    await store.commit(fight())
    backup(settings, Path("safe/monday.db"))
    await store.commit(fight(1, 2))
    stale_log = (tmp_path / "runda.db-wal").read_bytes()
    await store.close()
    (tmp_path / "runda.db").write_bytes(b"rubbish" * 1000)
    with pytest.raises(Unusable, match="not a database"):
        backup(settings, None)
    (tmp_path / "runda.db-wal").write_bytes(stale_log)
    restore(settings, Path("safe/monday.db"))
    assert await (await open_store(sqlite_url)).fight(1) == fight()


async def test_mistaken_files_are_refused_and_nothing_is_lost(tmp_path, settings, sqlite_url, open_store):
    with pytest.raises(Unusable, match="no database at"):
        backup(settings, None)
    store = await open_store(sqlite_url)
    await store.commit(fight())
    await store.close()
    (tmp_path / "empty.db").touch()
    with pytest.raises(Unusable, match="already exists"):
        backup(settings, Path("runda.db"))
    with pytest.raises(Unusable, match="not a Runda database"):
        restore(settings, Path("empty.db"))
    with pytest.raises(Stop, match="PostgreSQL"):
        await copy(settings, Path("runda.db"))
    assert await (await open_store(sqlite_url)).fight(1) == fight()


async def test_sqlite_is_copied_into_an_empty_postgres(host, sqlite_url, postgres_url, open_store):
    source = await open_store(sqlite_url)
    await source.commit(
        fight(remind_at=9), fight(2, open=False), record("ghoul"), SettingsRow(GUILD, b"\xff")
    )
    await source.commit(DraftRow(1, GUILD, OWNER, 3, b""), DepartureRow(5, 6), *map(entry, range(450)))
    host(DATABASE_URL=postgres_url)
    await copy(Settings.load(), Path("runda.db"))
    with pytest.raises(Unusable, match="already holds data"):
        await copy(Settings.load(), Path("runda.db"))
    with pytest.raises(Stop, match="pg_dump"):
        backup(Settings.load(), None)

    for table in ("fights", "log", "records", "settings", "drafts", "departures"):
        columns = ", ".join(Base.metadata.tables[table].c.keys())  # each database has its own order
        everything = f"SELECT {columns} FROM {table} ORDER BY 1, 2"
        assert await sql(postgres_url, everything) == await sql(sqlite_url, everything) != []
    await (await open_store(postgres_url)).commit(fight(1, 2))
