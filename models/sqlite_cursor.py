"""Lets the writer's statements share one SQLite cursor.

SQLAlchemy opens and closes a cursor for each statement, and with aiosqlite each of those is a trip to its
thread that costs as much as the statement. Sharing one takes an action from seven trips to three.
"""

from typing import Any, cast

from sqlalchemy.dialects.sqlite.aiosqlite import SQLiteExecutionContext_aiosqlite
from sqlalchemy.engine.interfaces import DBAPICursor
from sqlalchemy.ext.asyncio import AsyncEngine

_OPTION = "shared_cursor"
SHARED_CURSOR = {_OPTION: True}  # the execution options of a statement that returns no rows


def share_cursor(engine: AsyncEngine) -> None:
    """For an engine whose statements run through `run_sync`. asyncpg's cursors cost nothing as they are."""
    if engine.dialect.driver == "aiosqlite":
        engine.dialect.execution_ctx_cls = _SharedCursorContext


class _SharedCursorContext(SQLiteExecutionContext_aiosqlite):
    def create_cursor(self) -> DBAPICursor:
        if _OPTION not in self.execution_options:
            return super().create_cursor()
        info = self.root_connection.info  # emptied when the driver's connection is replaced
        if _SharedCursor not in info:
            info[_SharedCursor] = _SharedCursor(super().create_cursor())
        return cast(DBAPICursor, info[_SharedCursor])


class _SharedCursor:
    """A cursor that stays open for as long as its connection. A finished write holds no lock through it."""

    def __init__(self, cursor: DBAPICursor) -> None:
        self._cursor = cursor

    def __getattr__(self, name: str) -> Any:
        return getattr(self._cursor, name)

    def close(self) -> None:
        pass
