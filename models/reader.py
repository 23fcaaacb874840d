"""Runs queries on connections of their own, so that they never wait for the writer."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import URL, Executable
from sqlalchemy.exc import DBAPIError

from models.engines import SERVER_WAIT, connection_was_dropped, open_engine, outages

CONNECTIONS = 4


class Reader:
    def __init__(self, url: URL) -> None:
        self._engine = open_engine(
            url,
            isolation_level="AUTOCOMMIT",
            skip_autocommit_rollback=True,
            pool_size=CONNECTIONS,
            max_overflow=0,
            pool_timeout=SERVER_WAIT,
            pool_use_lifo=True,
        )

    async def all(self, query: Executable, **parameters: object) -> Sequence[Any]:
        with outages():
            async with self._engine.connect() as connection:
                try:
                    return (await connection.execute(query, parameters)).all()
                except DBAPIError as error:
                    if not connection_was_dropped(error):
                        raise
                    await connection.rollback()
                    return (await connection.execute(query, parameters)).all()

    async def column(self, query: Executable, **parameters: object) -> list[Any]:
        """The first value of each row."""
        return [row[0] for row in await self.all(query, **parameters)]

    async def close(self) -> None:
        await self._engine.dispose()
