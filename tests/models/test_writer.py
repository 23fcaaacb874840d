import asyncio
import re
import sys

import aiosqlite
import pytest
from sqlalchemy import Select
from sqlalchemy.dialects import sqlite

from models import queries
from models.errors import Conflict, Duplicate, Unavailable
from models.rows import DraftDrop, DraftRow, FightRow
from tests.models.databases import GUILD, OWNER, entry, fight, live_log, record, sql, statements_sent

COUNTER = """
import asyncio, sys
from models.errors import Conflict
from models.rows import FightRow, LogRow
from models.store import Store

async def count(url, racer):
    input()
    store = await Store.open(url)
    for number in range(40):
        while True:
            row = await store.fight(1) or FightRow(1, 1, 1, "", True, 1, 0, b"")
            row = row._replace(version=row.version + 1, document=row.document + racer.encode())
            try:
                entry = LogRow(1, int(racer) * 100 + number, row.version, True, racer.encode())
                await store.commit(row, entry)
                break
            except Conflict:
                pass
    await store.close()

print(flush=True)
asyncio.run(count(*sys.argv[1:]))
"""


def without_locks(sent):
    """PostgreSQL is first asked which rows are there to be changed."""
    return [word for word in sent if word != "SELECT"]


def start(store, number):
    return asyncio.create_task(store.commit(fight(number, channel_id=number), entry(1, fight_id=number)))


async def test_waiting_writers_share_their_statements_and_one_commit(store):
    numbers = range(1, 201)
    with statements_sent() as sent:
        await asyncio.gather(*(start(store, number) for number in numbers))
        await asyncio.gather(*(store.commit(fight(n, 2, channel_id=n), entry(2, n)) for n in numbers))
    assert without_locks(sent) == ["INSERT", "INSERT", "COMMIT", "UPDATE", "INSERT", "COMMIT"]
    assert await live_log(store, 200) == [b"entry 1", b"entry 2"]


async def test_channels_that_load_together_share_a_query(store):
    ended, reopened = fight(3, channel_id=2, open=False), fight(4, channel_id=3)
    await store.commit(fight(1, channel_id=1), fight(2, channel_id=2, open=False), ended)
    await store.commit(reopened, fight(5, channel_id=3, open=False))
    with statements_sent() as sent:
        found = await asyncio.gather(*map(store.latest_fight, (3, 1, 9, 2, 1)))
    assert found == [reopened, fight(1, channel_id=1), None, ended, fight(1, channel_id=1)]
    assert sent == ["SELECT"]


async def test_one_action_is_two_statements_and_a_commit(store):
    await store.commit(fight(), entry(1))
    with statements_sent() as sent:
        await store.commit(fight(1, 2), entry(2))
    assert sent == ["UPDATE", "INSERT", "COMMIT"]


async def test_every_column_of_a_fight_can_change_beside_fights_that_only_move_on(store):
    changes = {"guild_id": 7, "channel_id": 70, "gm_id": 7, "open": False, "opened": 70, "name": "Ford"}
    changes |= {"remind_at": 7, "log_bytes": 7, "document": b"new"}
    assert {"id", "version", *changes} == set(FightRow._fields)
    saved = [fight(number, channel_id=number) for number in range(len(changes))]
    await store.commit(*saved)
    pairs = zip(saved, changes.items(), strict=True)
    changed = [row._replace(version=2, **{column: value}) for row, (column, value) in pairs]
    await store.commit(*changed)
    assert [await store.fight(row.id) for row in saved] == changed


async def test_600_new_and_changed_records_are_one_update_and_one_insert(store):
    await store.commit(*(record(f"{number:03}") for number in range(0, 600, 2)))
    imported = [record(f"{number:03}", 2 - number % 2) for number in range(600)]
    with statements_sent() as sent:
        await store.commit(*imported)
    assert without_locks(sent) == ["UPDATE", "INSERT", "COMMIT"]
    assert await store.records(GUILD, OWNER, "creature") == imported


@pytest.mark.parametrize("stale", [record("299", 3), record("000", 2), record("absent", 2)])
async def test_one_stale_write_among_many_conflicts(store, stale):
    saved = [record(f"{number:03}") for number in range(300)]
    await store.commit(*saved)
    with pytest.raises(Conflict):
        await store.commit(*(row._replace(version=2) for row in saved[:-1]), stale)
    assert await store.records(GUILD, OWNER, "creature") == saved


async def test_of_several_clicks_on_one_draft_one_wins(store):
    await store.commit(*(DraftRow(number, GUILD, OWNER, 0, b"") for number in (1, 2)))
    clicks = (store.commit(DraftDrop(number)) for number in (1, 2, 1))
    outcomes = await asyncio.gather(*clicks, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [type(None), type(None), Conflict]


async def test_one_writers_fault_fails_no_other(store):
    await store.commit(fight(), entry(1))
    outcomes = await asyncio.gather(
        store.commit(fight(1, 2), entry(2)),
        store.commit(fight(1, 2), entry(3)),
        store.commit(fight(1, 3), entry(2)),
        store.commit(record("ghoul"), fight(1 << 70)),
        store.commit(record("hag")),
        return_exceptions=True,
    )
    assert [type(outcome) for outcome in outcomes[1:3]] == [Conflict, Duplicate]
    assert [outcome is None for outcome in outcomes] == [True, False, False, False, True]
    assert await live_log(store, 1) == [b"entry 1", b"entry 2"]
    assert await store.record_names(GUILD, OWNER, "creature") == ["Hag"]


async def test_a_cancelled_caller_leaves_its_batch_whole(url, store):
    for ticks in range(5):
        writers = [start(store, ticks * 10 + number) for number in (1, 2, 3)]
        for _ in range(ticks):
            await asyncio.sleep(0)
        writers[0].cancel()
        await asyncio.gather(*writers[1:])
    saved = await sql(url, "SELECT id FROM fights ORDER BY 1")
    assert saved == await sql(url, "SELECT fight_id FROM log ORDER BY 1")
    assert {(tens + number,) for tens in range(0, 50, 10) for number in (2, 3)} <= set(saved)


async def test_closing_finishes_what_is_waiting_and_leaves_no_task(url, store):
    before = asyncio.all_tasks()
    writer = start(store, 1)
    await asyncio.sleep(0)
    await store.close()
    await writer
    assert asyncio.all_tasks() == before
    assert await sql(url, "SELECT id FROM fights") == [(1,)]
    with pytest.raises(Unavailable):
        await start(store, 2)


async def test_two_processes_migrate_at_once_then_race_on_one_fight(url, open_store):
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    racers = [
        await asyncio.create_subprocess_exec(sys.executable, "-c", COUNTER, url, n, **pipes) for n in "12"
    ]
    for racer in racers:
        await racer.stdout.readline()
    await asyncio.gather(*(racer.communicate(b"\n") for racer in racers))
    assert [racer.returncode for racer in racers] == [0, 0]

    store = await open_store(url)
    row = await store.fight(1)
    assert (row.version, row.document.count(b"1"), row.document.count(b"2")) == (80, 40, 40)
    assert b"".join(await live_log(store, 1)) == row.document


async def test_actions_open_no_new_cursor_even_after_a_conflict(sqlite_url, open_store, monkeypatch):
    store = await open_store(sqlite_url)
    await store.commit(fight(), entry(1))
    with pytest.raises(Conflict):
        await store.commit(fight(), entry(2))
    await store.commit(fight(version=2), entry(2))
    with monkeypatch.context() as patched:
        patched.delattr(aiosqlite.Connection, "cursor")
        await store.commit(fight(version=3), entry(3))
    assert await live_log(store, 1) == [b"entry 1", b"entry 2", b"entry 3"]
    [(blocked, *_pages)] = await sql(sqlite_url, "PRAGMA wal_checkpoint(TRUNCATE)")
    assert not blocked


async def test_no_query_reads_a_whole_table(sqlite_url, open_store):
    await open_store(sqlite_url)
    selects = [query for name, query in vars(queries).items() if name.isupper() and isinstance(query, Select)]
    assert selects
    for query in selects:
        names = query.compile().params
        special = {"keys": ["a"], "channels": [1, 2], "kind": "a", "key": "a"}
        values = {name: special.get(name, 1) for name in names}
        written = str(
            query.params(values).compile(dialect=sqlite.dialect(), compile_kwargs={"literal_binds": True})
        )
        plan = [step[-1] for step in await sql(sqlite_url, f"EXPLAIN QUERY PLAN {written}")]
        assert plan[0].startswith("SEARCH"), written
        if query is queries.LATEST_FIGHTS:  # it also goes through the channels that it was given
            assert [step for step in plan if re.search("SCAN|ORDER BY", step)] == ["SCAN channels"], plan
            continue
        if query is queries.SHARED_WITH:  # a join, which has to begin with the GM's few shares
            assert [step.split()[:2] for step in plan] == [["SEARCH", "shares"], ["SEARCH", "records"]], plan
            continue
        assert len(plan) == 1, plan  # and none is sorted afterwards
