"""Fixtures that give a test a database of its own.

PostgreSQL tests run when RUNDA_TEST_POSTGRES is the URL of a server on which they may create databases.
"""

import os
from uuid import uuid4

import pytest
from sqlalchemy import NullPool, make_url, text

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


async def sql(url, statement):
    """Run one statement behind the store's back."""
    engine = open_engine(parse_url(url), lock_wait=60, poolclass=NullPool, isolation_level="AUTOCOMMIT")
    async with engine.connect() as connection:
        result = await connection.execute(text(statement))
        return [tuple(row) for row in result] if result.returns_rows else None


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'runda.db'}"


@pytest.fixture
async def postgres_url():
    server = os.environ.get("RUNDA_TEST_POSTGRES") or pytest.skip("RUNDA_TEST_POSTGRES is not set")
    name = f"runda_test_{uuid4().hex}"
    await sql(server, f"CREATE DATABASE {name}")
    yield make_url(server).set(database=name).render_as_string(hide_password=False)
    await sql(server, f"DROP DATABASE {name} WITH (FORCE)")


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
