"""Brings a database to the schema of this release."""

import asyncio
import logging
import re
import sqlite3
from contextlib import closing
from importlib import resources
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, func, inspect, select, text

from models.engines import describe, explained, open_engine, sqlite_file
from models.errors import Unusable
from models.snapshot import snapshot

logger = logging.getLogger(__name__)

SCRIPTS = resources.files("migrations")
MIGRATION_LOCK = int.from_bytes(b"runda")
MIGRATION_WAIT = 600  # seconds, for another process that is migrating


async def migrate(url: URL) -> None:
    if file := sqlite_file(url):
        with explained(url):
            file.parent.mkdir(parents=True, exist_ok=True)
    if not await is_current(url):
        engine = open_engine(url, lock_wait=MIGRATION_WAIT, poolclass=NullPool)
        with explained(url):
            async with engine.begin() as connection:
                await connection.run_sync(_upgrade, url)
    if file:
        with explained(url):
            await asyncio.to_thread(_use_write_ahead_log, file)


async def is_current(url: URL) -> bool:
    """Whether there is nothing to migrate. Writes nothing, and refuses a database from a later release."""
    engine = open_engine(url, lock_wait=MIGRATION_WAIT, poolclass=NullPool)
    with explained(url):
        async with engine.connect() as connection:
            return await connection.run_sync(_revision, url) == _revisions()[-1]


def _use_write_ahead_log(file: Path) -> None:
    """The file keeps this mode. SQLite does not wait for another writer before switching to it."""
    with closing(sqlite3.connect(file, timeout=MIGRATION_WAIT)) as connection:
        while True:
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
            connection.executescript("BEGIN IMMEDIATE; ROLLBACK")  # this does wait


def _revisions() -> list[str]:
    """Oldest first. Revision 2 is in `v2_something.py`, so that asking needs no Alembic."""
    names = (re.fullmatch(r"v(\d+)_\w+\.py", script.name) for script in (SCRIPTS / "versions").iterdir())
    return sorted((name[1] for name in names if name), key=int)


def _revision(connection: Connection, url: URL) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision and revision not in _revisions():
        raise Unusable(
            f"{describe(url)} was written by a newer Runda (schema {revision}) and was left untouched. "
            "Upgrade Runda, or restore a backup made by this version."
        )
    return revision


def _upgrade(connection: Connection, url: URL) -> None:
    from alembic import command  # megabytes that most starts can do without
    from alembic.config import Config

    file = sqlite_file(url)
    if file:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
    revision = _revision(connection, url)
    if revision == _revisions()[-1]:
        return  # another process held the lock first
    if file and revision:
        backup = file.with_name(f"{file.stem}-schema-{revision}{file.suffix}")
        snapshot(file, backup)
        logger.info("Saved %s before migrating", backup)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, "head")
