import asyncio

import pytest
from sqlalchemy import NullPool, make_url, text

from models.engines import open_engine, parse_url
from models.errors import Unavailable
from tests.models.databases import entry, fight, live_log, sql


async def refusal(attempt):
    with pytest.raises(Unavailable) as refused:
        await attempt
    return refused.value.reason


def rival(url):
    return open_engine(parse_url(url), poolclass=NullPool).connect()


async def test_a_locked_database_refuses_writes_serves_reads_and_recovers(url, store):
    await store.commit(fight())
    async with rival(url) as holder:
        await holder.execute(text("UPDATE fights SET name = 'held'"))
        writing = asyncio.create_task(refusal(store.commit(fight(1, 2), entry(2))))
        assert await store.fight(1) == fight()
        assert await writing == "locked"
    await store.commit(fight(1, 2), entry(2))
    assert await store.fight(1) == fight(1, 2)


async def test_a_brief_lock_is_waited_out(url, store):
    await store.commit(fight())
    async with rival(url) as holder:
        await holder.execute(text("UPDATE fights SET name = 'held'"))
        writing = asyncio.create_task(store.commit(fight(1, 2)))
        await asyncio.sleep(0.02)
    await writing
    assert await store.fight(1) == fight(1, 2)


async def test_a_full_sqlite_file_refuses_and_recovers(sqlite_url, open_store):
    store = await open_store(sqlite_url)
    await store.commit(fight())
    large = fight(1, 2, document=bytes(200_000))
    # The page limit gives the error that a full disk gives, and is set for each connection.
    await store._writer.execute(text("PRAGMA max_page_count = 1"))
    assert await refusal(store.commit(large, entry(2))) == "full"
    assert (await store.fight(1), await live_log(store, 1)) == (fight(), [])
    await store._writer.execute(text("PRAGMA max_page_count = 100000"))
    await store.commit(large, entry(2))
    assert await store.fight(1) == large


async def test_sqlite_writes_are_durable(sqlite_url, open_store):
    store = await open_store(sqlite_url)
    connection = await store._writer.connect()
    async with connection.begin():
        modes = [await connection.scalar(text(f"PRAGMA {name}")) for name in ("journal_mode", "synchronous")]
        assert (modes, await connection.scalar(text("PRAGMA fullfsync"))) == (["wal", 2], 1)


async def test_postgres_out_of_disk_is_full(postgres_url, open_store):
    store = await open_store(postgres_url)
    failing = "BEGIN RAISE disk_full; END"
    await sql(postgres_url, f"CREATE FUNCTION no_room() RETURNS trigger AS '{failing}' LANGUAGE plpgsql")
    await sql(postgres_url, "CREATE TRIGGER no_room BEFORE INSERT ON log EXECUTE FUNCTION no_room()")
    assert await refusal(store.commit(fight(), entry(1))) == "full"
    await sql(postgres_url, "DROP TRIGGER no_room ON log")
    await store.commit(fight(), entry(1))


async def test_postgres_going_away_is_down_until_it_is_back(postgres_url, open_store):
    name = make_url(postgres_url).database
    server = postgres_url.replace(name, "postgres")
    disconnect = f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
    store = await open_store(postgres_url)
    await store.commit(fight())
    assert await store.fight(1)

    await sql(server, disconnect)  # a restart between two actions goes unnoticed
    await store.commit(fight(1, 2))
    assert await store.fight(1) == fight(1, 2)

    await sql(server, disconnect)
    await sql(server, f"ALTER DATABASE {name} RENAME TO {name}_away")
    try:
        assert await refusal(store.commit(fight(1, 3))) == await refusal(store.fight(1)) == "down"
    finally:
        await sql(server, f"ALTER DATABASE {name}_away RENAME TO {name}")
    await store.commit(fight(1, 3))
    assert await store.fight(1) == fight(1, 3)
