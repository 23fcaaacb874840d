"""Makes an engine from the host's URL, and turns the drivers' errors into the store's."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sqlalchemy import URL, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from models import postgres_options
from models.errors import Reason, Unavailable, Unusable

# Seconds. A write may queue behind one batch that waits this long, and then wait as long itself.
LOCK_WAIT = 0.7
SERVER_WAIT = 5  # seconds, before a silent server counts as down

URL_FORMS = "Write sqlite:///path/to/runda.db or postgresql://user:password@host/database."

# SQLite keeps these for one connection only.
SQLITE_PRAGMAS = (
    "PRAGMA synchronous = FULL",
    "PRAGMA fullfsync = ON",  # on macOS a plain fsync leaves the data in the drive's cache
    "PRAGMA cache_size = -500",  # KB; each commit empties the other connections' caches anyway
    f"PRAGMA journal_size_limit = {16 << 20}",
)

SQLITE_REASONS: dict[int, Reason] = {
    sqlite3.SQLITE_BUSY: "locked",
    sqlite3.SQLITE_LOCKED: "locked",
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_IOERR: "down",
    sqlite3.SQLITE_CANTOPEN: "down",
    sqlite3.SQLITE_READONLY: "down",
    sqlite3.SQLITE_CORRUPT: "down",
    sqlite3.SQLITE_NOTADB: "down",
}
# By SQLSTATE, or by its first two characters, which are its class.
POSTGRES_REASONS: dict[str, Reason] = {
    "55P03": "locked",  # lock timeout
    "40": "locked",  # deadlock
    "53100": "full",
    "08": "down",  # connection
    "25006": "down",  # a read-only standby
    "28": "down",  # authorisation
    "3D": "down",  # no such database
    "53": "down",  # out of resources
    "57": "down",  # shutting down
    "58": "down",  # I/O
}


def parse_url(text: str) -> URL:
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        raise Unusable(f"The database URL cannot be read. {URL_FORMS}") from None
    backend = url.get_backend_name()
    if backend == "sqlite":
        if url.host or url.database in {None, "", ":memory:"}:
            raise Unusable(f"The database URL names no file. {URL_FORMS}")
        if url.query:
            raise Unusable(f"A SQLite database URL takes no options. Remove {', '.join(url.query)}.")
        return URL.create("sqlite", database=str(Path(str(url.database)).expanduser().absolute()))
    if backend not in {"postgresql", "postgres"}:
        raise Unusable(f"Runda does not run on {backend}. {URL_FORMS}")
    if "@" in (url.host or ""):
        raise Unusable("The database URL has more than one @. In a password, write it as %40.")
    if not find_spec("asyncpg"):
        raise Unusable("PostgreSQL needs an extra. In Runda's folder, run: pip install '.[postgres]'")
    postgres_options.check_options(url)
    return url.set(drivername="postgresql")


def sqlite_file(url: URL) -> Path | None:
    return Path(str(url.database)) if url.drivername == "sqlite" else None


def describe(url: URL) -> str:
    """Where the database is, with no password."""
    return str(sqlite_file(url) or url.set(query={}))


def open_engine(url: URL, *, lock_wait: float = LOCK_WAIT, **options: Any) -> AsyncEngine:
    if sqlite_file(url):
        driver_url, arguments = url.set(drivername="sqlite+aiosqlite"), {"timeout": lock_wait}
    else:
        # asyncpg reads the URL itself, so that `?sslmode=require` and the like mean what they do in psql.
        driver_url = URL.create("postgresql+asyncpg")
        arguments = postgres_options.connect_arguments(url, lock_wait, SERVER_WAIT)
    engine = create_async_engine(driver_url, connect_args=arguments, hide_parameters=True, **options)
    if sqlite_file(url):
        event.listen(engine.sync_engine, "connect", _set_pragmas)
    return engine


def _set_pragmas(connection: Any, _pool_entry: object) -> None:
    cursor = connection.cursor()
    for pragma in SQLITE_PRAGMAS:
        cursor.execute(pragma)
    cursor.close()


def connection_was_dropped(error: BaseException) -> bool:
    """Whether the server closed the connection, as it does when it restarts. A new one may work."""
    return isinstance(error, DBAPIError) and error.connection_invalidated


@contextmanager
def outages() -> Iterator[None]:
    """Raise `Unavailable` when the database is locked, full or down. Other errors pass through."""
    try:
        yield
    except Exception as error:
        if reason := _reason(error):
            raise Unavailable(reason) from error
        raise


@contextmanager
def explained(url: URL) -> Iterator[None]:
    """Raise `Unusable` with the driver's own message, for the host to read at start-up or in a terminal."""
    try:
        yield
    except (DBAPIError, sqlite3.Error, OSError, OverflowError) as error:
        cause = str(error.orig if isinstance(error, DBAPIError) else error) or "no answer"
        raise Unusable(f"Cannot use the database {describe(url)}: {cause}") from error


def _reason(error: BaseException | None) -> Reason | None:
    if isinstance(error, DBAPIError):
        return "down" if error.connection_invalidated else _reason(error.orig)
    if isinstance(error, OSError | PoolTimeout):
        return "down"
    if code := getattr(error, "sqlite_errorcode", None):
        return SQLITE_REASONS.get(code & 0xFF)
    state = getattr(error, "sqlstate", None) or ""
    return POSTGRES_REASONS.get(state) or POSTGRES_REASONS.get(state[:2])
