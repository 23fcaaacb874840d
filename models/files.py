"""What a host does with a whole SQLite file: check it, back it up, put it back, move it to PostgreSQL."""

import asyncio
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, NullPool, Table, select
from sqlalchemy.ext.asyncio import AsyncConnection

from models.engines import describe, explained, open_engine, outages
from models.errors import Unavailable, Unusable
from models.ownership import exclusive_use
from models.schema import MIGRATION_WAIT, migrate
from models.snapshot import snapshot
from models.tables import Base, command_syncs

ROWS_AT_ONCE = 200


def verify(file: Path) -> None:
    """Refuse anything but a sound Runda database."""
    if not file.is_file():
        raise Unusable(f"There is no database at {file}.")
    with explained(_url(file)), closing(sqlite3.connect(file)) as connection:
        if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'fights'").fetchone():
            raise Unusable(f"{file} is not a Runda database.")
        if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise Unusable(f"{file} is damaged. Put a backup in its place with: runda restore FILE")


def back_up(file: Path, target: Path) -> None:
    verify(file)
    if target.exists():
        raise Unusable(f"{target} already exists. Choose another name.")
    with explained(_url(target)):
        target.parent.mkdir(parents=True, exist_ok=True)
        snapshot(file, target)


def restore(backup: Path, file: Path, aside: Path) -> None:
    """Put `backup` in the place of `file`, which may be damaged or missing, and is kept as `aside`."""
    verify(backup)
    with exclusive_use(_url(file)), explained(_url(file)):
        if file.exists() and _is_open_elsewhere(file):
            raise Unusable(f"{file} is in use. Stop the program that has it open, then restore.")
        ready = file.with_name(f"{file.name}-restoring")
        snapshot(backup, ready)
        # A write-ahead log left in place would be played into the restored file.
        for suffix in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{file}{suffix}").rename(f"{aside}{suffix}")
        ready.rename(file)


async def copy_to_postgres(file: Path, target: URL) -> dict[str, int]:
    """Copy everything in one transaction, leaving `file` as it is. Returns the rows copied to each table."""
    await asyncio.to_thread(verify, file)
    await migrate(target)
    with TemporaryDirectory() as folder, explained(target):
        copy = Path(folder, file.name)
        await asyncio.to_thread(snapshot, file, copy)
        await migrate(_url(copy))
        source = open_engine(_url(copy), poolclass=NullPool)
        destination = open_engine(target, lock_wait=MIGRATION_WAIT, poolclass=NullPool)
        async with source.connect() as reading, destination.begin() as writing:
            tables = [table for table in Base.metadata.sorted_tables if table is not command_syncs]
            if any([await writing.scalar(select(select(table).exists())) for table in tables]):
                raise Unusable(f"{describe(target)} already holds data. Copy into an empty database.")
            # The data keeps its application, whichever was started on the empty target before.
            await writing.execute(command_syncs.delete())
            await _copy_table(command_syncs, reading, writing)
            return {table.name: await _copy_table(table, reading, writing) for table in tables}


async def _copy_table(table: Table, reading: AsyncConnection, writing: AsyncConnection) -> int:
    count = 0
    async for rows in (await reading.stream(select(table))).partitions(ROWS_AT_ONCE):
        await writing.execute(table.insert(), [row._asdict() for row in rows])
        count += len(rows)
    return count


def _is_open_elsewhere(file: Path) -> bool:
    try:
        with outages(), closing(sqlite3.connect(file, timeout=0)) as connection:
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except Unavailable as outage:
        return outage.reason == "locked"
    return False


def _url(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))
