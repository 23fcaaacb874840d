"""Queries, on connections of their own, so that they never wait for the writer."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import URL, Connection, Executable
from sqlalchemy.exc import DBAPIError

from models import in_place, queries
from models.engines import SERVER_WAIT, open_engine, outages, sqlite_file

# Each finds one row by an index. SQLite does that sooner than a thread could be handed the job.
LOOK_UPS = {queries.FIGHT, queries.LATEST_FIGHT, queries.LOG_ENTRY, queries.SETTINGS, queries.DRAFT}


class Reader:
    def __init__(self, url: URL) -> None:
        self._engine = open_engine(
            url,
            isolation_level="AUTOCOMMIT",
            skip_autocommit_rollback=True,
            pool_size=4,
            max_overflow=0,
            pool_timeout=SERVER_WAIT,
            pool_use_lifo=True,
        )
        self._in_place: Connection | None = in_place.connect(url) if sqlite_file(url) else None

    async def all(self, query: Executable, **parameters: object) -> Sequence[Any]:
        with outages():
            if self._in_place and query in LOOK_UPS:
                return in_place.read(self._in_place, query, parameters)
            async with self._engine.connect() as connection:
                try:
                    return (await connection.execute(query, parameters)).all()
                except DBAPIError as error:
                    if not error.connection_invalidated:
                        raise
                    # The server dropped the connection while it lay idle.
                    await connection.rollback()
                    return (await connection.execute(query, parameters)).all()

    async def column(self, query: Executable, **parameters: object) -> list[Any]:
        return [row[0] for row in await self.all(query, **parameters)]

    async def close(self) -> None:
        if self._in_place:
            self._in_place.close()
            self._in_place = None
        await self._engine.dispose()
