"""Every write goes through here. Commits that wait at the same time share a transaction and a disk flush."""

import asyncio
from collections.abc import Callable, Sequence

from sqlalchemy import URL, Connection, Executable
from sqlalchemy.ext.asyncio import AsyncConnection

from models.batching import Batcher
from models.engines import connection_was_dropped, open_engine, outages
from models.errors import Unavailable
from models.rows import Write
from models.sqlite_cursor import share_cursor
from models.writes import apply

Work = Callable[[Connection], None]


class Writer:
    def __init__(self, url: URL) -> None:
        self._engine = open_engine(url, pool_size=1, max_overflow=0)
        share_cursor(self._engine)
        # Held between transactions, because returning it to the pool costs a rollback.
        self._connection: AsyncConnection | None = None
        self._connection_lock = asyncio.Lock()
        self._commits = Batcher(self._commit_together)
        self._closed = False

    async def connect(self) -> AsyncConnection:
        if self._connection is None:
            self._connection = await self._engine.connect()
        return self._connection

    async def commit(self, writes: Sequence[Write]) -> None:
        """A caller that is cancelled stops waiting, and its writes go in whole or not at all."""
        await self._commits.submit(writes)

    async def execute(self, *statements: Executable) -> None:
        """Run rare statements in a transaction of their own. Cancelling does not cut it short."""

        def work(connection: Connection) -> None:
            for statement in statements:
                connection.execute(statement)

        await asyncio.shield(self._in_transaction(work))

    async def close(self) -> None:
        """Save what is waiting, and refuse what comes later."""
        await self._commits.drain()
        async with self._connection_lock:
            self._closed = True
            await self._release_connection()
            await self._engine.dispose()

    async def _commit_together(self, commits: list[Sequence[Write]]) -> list[None]:
        writes = [write for commit in commits for write in commit]
        await self._in_transaction(lambda connection: apply(connection, writes))
        return [None for _commit in commits]

    async def _in_transaction(self, work: Work) -> None:
        async with self._connection_lock:
            if self._closed:
                raise Unavailable("down")
            with outages():
                await self._attempt(work, may_retry=True)

    async def _attempt(self, work: Work, *, may_retry: bool) -> None:
        def transaction(connection: Connection) -> None:
            nonlocal may_retry
            with connection.begin():
                work(connection)
                may_retry = False  # a commit whose answer is lost may have gone through

        held = await self.connect()
        try:
            await held.run_sync(transaction)  # each statement still awaits the driver
        except Exception as error:
            await self._release_connection()  # the pool rolls back what a failed commit left open
            if not (may_retry and connection_was_dropped(error)):
                raise
            await self._attempt(work, may_retry=False)

    async def _release_connection(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.close()
