"""Each migration fills what it adds from what was stored before it."""

import json

from alembic import command
from alembic.config import Config
from sqlalchemy import NullPool, text

from models import schema
from models.engines import open_engine, parse_url
from tests.models.databases import CHANNEL, GUILD, OWNER, sql


def build_schema_1(connection):
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(schema.SCRIPTS))
    command.upgrade(config, "1")


async def test_schema_2_finds_each_fights_gm_and_measures_its_log(url, open_store):
    documents = {
        key: json.dumps({"format": 1, "fight": {"name": "\0", "gm": OWNER + key % 2}}).encode()
        for key in range(1, 121)
    }
    async with open_engine(parse_url(url), poolclass=NullPool).begin() as connection:
        await connection.run_sync(build_schema_1)
        await connection.execute(
            text(
                f"INSERT INTO fights VALUES (:id, {GUILD}, {CHANNEL}, 'Crypt', false, 1, 2, NULL, :document)"
            ),
            [{"id": key, "document": document} for key, document in documents.items()],
        )
        await connection.execute(
            text("INSERT INTO log VALUES (2, :id, :id, true, :document)"),
            [{"id": 1, "document": "три".encode()}, {"id": 2, "document": b"four"}],
        )
    store = await open_store(url)
    assert await store.fight(2) == (2, GUILD, CHANNEL, "Crypt", False, 1, 2, documents[2], None, OWNER, 10)
    assert [await store.usage_of_gm(GUILD, gm) for gm in (OWNER, OWNER + 1)] == [(60, 10), (60, 0)]


async def test_a_document_is_last_in_its_sqlite_row(sqlite_url, open_store):
    await open_store(sqlite_url)
    for table in ("fights", "log", "records", "drafts"):
        assert (await sql(sqlite_url, f"SELECT name FROM pragma_table_info('{table}')"))[-1] == ("document",)
