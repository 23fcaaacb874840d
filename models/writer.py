"""The one writer: whatever is waiting when it comes round shares a transaction, and so one disk flush."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import URL, Executable

from models.engines import explained, outages, sqlite_file
from models.errors import Unavailable
from models.rows import Write
from models.transactions import PostgresTransactions, SqliteTransactions, Transactions, Work
from models.writes import Writes


class Request(NamedTuple):
    writes: Sequence[Write]
    outcome: asyncio.Future[None]


class Writer:
    def __init__(self, url: URL) -> None:
        with explained(url):
            self._transactions: Transactions = (
                SqliteTransactions(url) if sqlite_file(url) else PostgresTransactions(url)
            )
        self._writes = Writes(url.drivername)
        self._turn = asyncio.Lock()
        self._waiting: list[Request] = []
        self._task: asyncio.Task[None] | None = None
        self._closed = False

    async def commit(self, writes: Sequence[Write]) -> None:
        """A caller that is cancelled stops waiting, and its writes go in whole or not at all."""
        outcome: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append(Request(writes, outcome))
        if self._task is None:
            self._task = asyncio.create_task(self._drain())
        await outcome

    async def execute(self, *statements: Executable) -> None:
        """A transaction of its own, for work that is rare. Cancelling does not cut it short."""
        await asyncio.shield(self._transact(lambda connection: [*map(connection.execute, statements)]))

    async def close(self) -> None:
        if self._task:
            await asyncio.shield(self._task)
        async with self._turn:
            if not self._closed:
                self._closed = True
                await self._transactions.close()

    async def _transact(self, work: Work) -> None:
        async with self._turn:
            if self._closed:
                raise Unavailable("down")
            with outages():
                await self._transactions.run(work)

    async def _drain(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._save(batch)
        finally:
            self._task = None

    async def _save(self, batch: list[Request]) -> None:
        writes = [write for request in batch for write in request.writes]
        try:
            await self._transact(lambda connection: self._writes.apply(connection, writes))
        except Exception as error:
            if len(batch) == 1 or isinstance(error, Unavailable):
                _settle(batch, error)
            else:
                # One request is at fault. Halving finds it, and lets the others through.
                middle = len(batch) // 2
                await self._save(batch[:middle])
                await self._save(batch[middle:])
        else:
            _settle(batch, None)


def _settle(batch: list[Request], error: Exception | None) -> None:
    for request in batch:
        if request.outcome.cancelled():
            continue
        if error:
            request.outcome.set_exception(error)
        else:
            request.outcome.set_result(None)
