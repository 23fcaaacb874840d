import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import NullPool, inspect

from models import schema
from models.engines import describe, open_engine, parse_url
from models.errors import Unusable
from models.postgres_options import connect_arguments
from models.store import Store
from models.tables import Base
from tests.models.databases import fight, sql

NEXT_MIGRATION = """
from alembic import op
revision, down_revision = "99", "{head}"
def upgrade():
    op.execute("CREATE TABLE added (id INTEGER)")
    op.execute("{statement}")
"""


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    def add(statement):
        scripts = shutil.copytree(schema.SCRIPTS, tmp_path / "100% migrations")
        source = NEXT_MIGRATION.format(head=schema._revisions()[-1], statement=statement)
        (scripts / "versions" / "v99_next.py").write_text(source)
        monkeypatch.setattr(schema, "SCRIPTS", scripts)

    return add


def partial_indexes(connection):
    """Alembic's comparison leaves out an index's condition."""
    option = f"{connection.dialect.name}_where"
    found = {
        index["name"]: str(index["dialect_options"][option]).strip("()")
        for table in Base.metadata.tables
        for index in inspect(connection).get_indexes(table)
        if option in index.get("dialect_options", {})
    }
    declared = {
        index.name: str(index.dialect_kwargs[option])
        for table in Base.metadata.tables.values()
        for index in table.indexes
        if option in dict(index.dialect_kwargs)
    }
    return found, declared


async def test_the_migrations_build_the_declared_tables(url, store):
    async with open_engine(parse_url(url), poolclass=NullPool).connect() as connection:
        assert not await connection.run_sync(
            lambda c: compare_metadata(MigrationContext.configure(c), Base.metadata)
        )
        found, declared = await connection.run_sync(partial_indexes)
    assert found == declared != {}


async def test_a_sqlite_file_is_backed_up_before_it_is_migrated(
    tmp_path, sqlite_url, open_store, add_migration
):
    await (await open_store(sqlite_url)).commit(fight())
    await open_store(sqlite_url)
    assert not list(tmp_path.glob("runda-schema-*"))

    add_migration("UPDATE fights SET name = 'Migrated'")
    assert (await (await open_store(sqlite_url)).fight(1)).name == "Migrated"
    [backup] = tmp_path.glob("runda-schema-*")
    assert await sql(f"sqlite:///{backup}", "SELECT name FROM fights") == [("Crypt",)]


async def test_a_failed_migration_changes_nothing(url, store, add_migration):
    add_migration("UPDATE missing SET x = 1")
    with pytest.raises(Unusable, match="missing"):
        await Store.open(url)
    assert not await schema.is_current(parse_url(url))
    await sql(url, "CREATE TABLE added (id INTEGER)")


async def test_a_newer_database_is_refused_untouched(tmp_path, url, store):
    await store.close()
    await sql(url, "UPDATE alembic_version SET version_num = 'future'")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(Unusable, match="newer Runda"):
        await Store.open(url)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
    assert await sql(url, "SELECT * FROM alembic_version") == [("future",)]


async def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("The ghouls wait in the crypt.\n" * 50)
    with pytest.raises(Unusable, match="not a database"):
        await Store.open(f"sqlite:///{notes}")
    assert notes.read_text() == "The ghouls wait in the crypt.\n" * 50


async def test_a_first_start_waits_for_another_that_is_writing(tmp_path, sqlite_url, open_store):
    await (await open_store(sqlite_url)).close()
    with closing(sqlite3.connect(tmp_path / "runda.db")) as other:
        other.executescript("PRAGMA journal_mode = DELETE; BEGIN IMMEDIATE")
        opening = asyncio.create_task(open_store(sqlite_url))
        await asyncio.wait([opening], timeout=0.1)
    await opening
    assert await sql(sqlite_url, "PRAGMA journal_mode") == [("wal",)]


async def test_missing_folders_are_made(tmp_path, open_store):
    await open_store(f"sqlite:///{tmp_path}/Мои игры/å/runda.db")
    assert (tmp_path / "Мои игры/å/runda.db").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("runda.db", "cannot be read"),
        ("postgresql://gm:hunter2@127.0.0.1:port/runda", "cannot be read"),
        ("sqlite://runda.db", "names no file"),
        ("sqlite:///:memory:", "names no file"),
        ("sqlite:///runda.db?mode=ro", "takes no options. Remove mode"),
        ("mysql://gm:hunter2@127.0.0.1/runda", "does not run on mysql"),
    ],
)
def test_a_bad_url_is_refused_with_its_cause_and_no_password(text, cause):
    with pytest.raises(Unusable, match=cause) as refused:
        parse_url(text)
    assert "hunter2" not in str(refused.value)


def test_postgres_urls_as_hosts_give_them():
    pytest.importorskip("asyncpg")
    for scheme in ("postgres", "postgresql", "postgresql+asyncpg"):
        url = parse_url(f" {scheme}://gm:hunter%402@127.0.0.1/runda?sslmode=require&password=hunter2\n")
        assert (describe(url), url.password) == ("postgresql://gm:***@127.0.0.1/runda", "hunter@2")


async def test_postgres_refusals_are_explained(postgres_url, open_store):
    await open_store(f"{postgres_url}?sslmode=prefer")
    for ending, cause in (
        ("_not", "does not exist"),
        ("?sslmode=maybe", "sslmode"),
        ("?colour=red", "colour"),
    ):
        with pytest.raises(Unusable, match=cause):
            await Store.open(postgres_url + ending)


@pytest.mark.parametrize(
    "options",
    [
        "connect_timeout=10",
        "connect_timeout=0",
        "channel_binding=prefer&sslmode=prefer",
        "gssencmode=disable&target_session_attrs=read-write&client_encoding=UTF8",
        "options=-c%20statement_timeout%3D9000",
    ],
)
async def test_postgres_starts_with_options_as_psql_takes_them(postgres_url, open_store, options):
    store = await open_store(f"{postgres_url}?{options}")
    await store.commit(fight())
    assert await store.fight(1) == fight()


async def test_postgres_options_take_effect(postgres_url):
    assert await sql(f"{postgres_url}?application_name=table", "SHOW application_name") == [("table",)]
    assert await sql(f"{postgres_url}?options=-c%20work_mem%3D9MB", "SHOW work_mem") == [("9MB",)]
    assert connect_arguments(parse_url(f"{postgres_url}?connect_timeout=10"), 1, 5)["timeout"] == 10


@pytest.mark.parametrize(
    ("option", "advice"),
    [
        ("channel_binding=require", "channel_binding=require .* or write channel_binding=prefer"),
        ("keepalives_idle=30", "does not support keepalives_idle=30"),
        ("lock_timeout=0", "does not support lock_timeout"),
        ("connect_timeout=soon", "connect_timeout is a whole number"),
    ],
)
def test_a_postgres_option_that_would_not_work_is_refused_by_name(option, advice):
    pytest.importorskip("asyncpg")
    with pytest.raises(Unusable, match=advice):
        parse_url(f"postgresql://gm@127.0.0.1/runda?{option}")
