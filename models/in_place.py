"""SQLite on the event loop, for statements that take less time than handing them to a thread would."""

import sqlite3
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import URL, Connection, NullPool, create_engine
from sqlalchemy.dialects import sqlite

_DIALECT = sqlite.dialect(paramstyle="named")


def connect(url: URL) -> Connection:
    """It never waits for a lock, and begins no transaction by itself."""
    arguments = {"check_same_thread": False, "isolation_level": None, "timeout": 0}
    return create_engine(url, connect_args=arguments, poolclass=NullPool, hide_parameters=True).connect()


def driver(connection: Connection) -> sqlite3.Connection:
    return connection.connection.driver_connection  # type: ignore[return-value]


def read(connection: Connection, query: Any, parameters: Mapping[str, object]) -> list[Any]:
    sql, constants = _compiled(query)
    return driver(connection).execute(sql, {**constants, **parameters}).fetchall()


def write(connection: Connection, statement: Any, rows: Sequence[Mapping[str, object]]) -> sqlite3.Cursor:
    sql, constants = _compiled(statement)
    return driver(connection).executemany(sql, [{**constants, **row} for row in rows])


@lru_cache(maxsize=64)
def _compiled(statement: Any) -> tuple[str, dict[str, object]]:
    """Run through SQLAlchemy each time, one of these takes about twice as long."""
    compiled = statement.compile(dialect=_DIALECT)
    return str(compiled), {
        name: bind.value for bind, name in compiled.bind_names.items() if not bind.required
    }
