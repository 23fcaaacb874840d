"""Fixtures that give a test a database of its own.

PostgreSQL tests run when RUNDA_TEST_POSTGRES is the URL of a server on which they may create databases.
"""

import os
from contextlib import asynccontextmanager, contextmanager
from uuid import uuid4

import pytest
from sqlalchemy import Engine, NullPool, event, make_url, text

from models.engines import open_engine, parse_url
from models.rows import FightRow, LogRow, RecordRow
from models.store import Store

GUILD, CHANNEL, OWNER = 1 << 60, (1 << 60) + 1, (1 << 60) + 2


def fight(fight_id=1, version=1, **changes):
    row = FightRow(fight_id, GUILD, CHANNEL, "Crypt", True, fight_id, version, b"\x00state %d" % version)
    return row._replace(**changes)


def entry(entry_id, fight_id=1, **changes):
    return LogRow(fight_id, entry_id, entry_id, True, b"entry %d" % entry_id)._replace(**changes)


def record(key, version=1, **changes):
    return RecordRow(GUILD, OWNER, "creature", key, key.title(), version, b"sheet")._replace(**changes)


async def live_log(store, fight_id):
    """The entries that have not been undone, in order."""
    return [document async for page in store.log_pages(fight_id, live_only=True) for _id, document in page]


async def sql(url, statement):
    """Run one statement behind the store's back."""
    engine = open_engine(parse_url(url), lock_wait=60, poolclass=NullPool, isolation_level="AUTOCOMMIT")
    async with engine.connect() as connection:
        result = await connection.execute(text(statement))
        return [tuple(row) for row in result] if result.returns_rows else None


@contextmanager
def statements_sent():
    """The first word of each statement that any engine sends, and of each commit."""
    sent = []
    listeners = {
        "before_cursor_execute": lambda _connection, _cursor, sql, *_rest: sent.append(sql.split()[0]),
        "commit": lambda _connection: sent.append("COMMIT"),
    }
    for name, listener in listeners.items():
        event.listen(Engine, name, listener)
    try:
        yield sent
    finally:
        for name, listener in listeners.items():
            event.remove(Engine, name, listener)


@asynccontextmanager
async def new_postgres_database(server):
    """The URL of an empty database on a server, which is dropped afterwards."""
    name = f"runda_test_{uuid4().hex}"
    await sql(server, f"CREATE DATABASE {name}")
    try:
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
    finally:
        await sql(server, f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'runda.db'}"


@pytest.fixture
async def postgres_url():
    server = os.environ.get("RUNDA_TEST_POSTGRES") or pytest.skip("RUNDA_TEST_POSTGRES is not set")
    async with new_postgres_database(server) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def open_store():
    """Opens stores, and closes them when the test ends."""
    opened = []

    async def open_one(url):
        opened.append(await Store.open(url))
        return opened[-1]

    yield open_one
    for store in opened:
        await store.close()


@pytest.fixture
async def store(url, open_store):
    return await open_store(url)
