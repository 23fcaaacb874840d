"""One durable transaction on a held connection, in the cheapest way that each database has."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

from sqlalchemy import URL, Connection
from sqlalchemy.exc import DBAPIError

from models import in_place
from models.engines import LOCK_WAIT, open_engine, outages
from models.errors import Unavailable

Work = Callable[[Connection], object]

LOCK_POLL = 0.005
SQLITE_SET_UP = f"""
    PRAGMA busy_timeout = {LOCK_WAIT * 1000:.0f};  -- the next one reads the file
    PRAGMA synchronous = FULL;
    PRAGMA journal_size_limit = {16 << 20};
    PRAGMA busy_timeout = 0;
"""


class Transactions(Protocol):
    """Used by one task at a time."""

    async def run(self, work: Work) -> None: ...

    async def close(self) -> None: ...


class SqliteTransactions:
    """Statements only touch cached pages, so they run in place; the commit waits for the disk in a thread.

    Sending every statement to a thread would cost more than running it, and under load each one would
    queue for the interpreter lock.
    """

    def __init__(self, url: URL) -> None:
        self._connection = in_place.connect(url)
        self._driver = in_place.driver(self._connection)
        self._driver.executescript(SQLITE_SET_UP)
        self._thread = ThreadPoolExecutor(1, "commit")

    async def run(self, work: Work) -> None:
        await self._lock()
        try:
            work(self._connection)
        except BaseException:
            self._driver.rollback()
            raise
        await asyncio.get_running_loop().run_in_executor(self._thread, self._commit)

    async def close(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._connection.close)
        self._thread.shutdown()

    async def _lock(self) -> None:
        """SQLite's own wait for the lock would stop the event loop."""
        deadline = time.monotonic() + LOCK_WAIT
        while True:
            try:
                with outages():
                    self._driver.execute("BEGIN IMMEDIATE")
                return
            except Unavailable as outage:
                if outage.reason != "locked" or time.monotonic() > deadline:
                    raise
            await asyncio.sleep(LOCK_POLL)

    def _commit(self) -> None:
        with self._driver:  # commits, and rolls back if that fails
            pass


class PostgresTransactions:
    def __init__(self, url: URL) -> None:
        self._engine = open_engine(url, pool_size=1, max_overflow=0)

    async def run(self, work: Work) -> None:
        async with self._engine.connect() as connection:
            try:
                await connection.run_sync(work)
            except DBAPIError as error:
                if not error.connection_invalidated:
                    raise
                # The server dropped the connection while it lay idle, and nothing has been committed.
                await connection.rollback()
                await connection.run_sync(work)
            await connection.commit()

    async def close(self) -> None:
        await self._engine.dispose()
