"""Who may use a database: one Discord application, and for a SQLite file one process at a time."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, NullPool, inspect, select

from models.engines import explained, open_engine, sqlite_file
from models.errors import Unusable
from models.schema import MIGRATION_WAIT
from models.tables import command_syncs


async def applications_of(url: URL) -> set[int]:
    """The applications that have used the database. It is neither created nor migrated."""
    with explained(url):
        if (file := sqlite_file(url)) and not await asyncio.to_thread(file.exists):
            return set()
        async with open_engine(url, lock_wait=MIGRATION_WAIT, poolclass=NullPool).connect() as connection:
            return await connection.run_sync(_applications)


def _applications(connection: Connection) -> set[int]:
    if not inspect(connection).has_table(command_syncs.name):
        return set()
    return set(connection.scalars(select(command_syncs.c.application_id)))


@contextmanager
def exclusive_use(url: URL) -> Iterator[None]:
    """Keep other Runda processes from writing to a SQLite file. The lock ends with the process.

    SQLite up to 3.51.2 can corrupt its write-ahead log when two processes write at the same instant.
    """
    if not (file := sqlite_file(url)):
        yield
        return
    with explained(url):
        file.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{file.resolve()}-lock", thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise Unusable(
                f"{file} is in use by another Runda process. Stop that one first. "
                "To split shards over several processes, use PostgreSQL."
            ) from None
    try:
        yield
    finally:
        lock.release()
