"""The SQL statement for each kind of write, and `apply`, which runs a list of writes in few calls."""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Dialect,
    Table,
    bindparam,
    literal_column,
    null,
    select,
    tuple_,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import IntegrityError

from models import rows
from models.errors import Conflict
from models.rows import Write
from models.sqlite_cursor import SHARED_CURSOR
from models.tables import command_syncs, departures, drafts, fights, log, records, settings, shares

ROWS_LOCKED_AT_ONCE = 200  # PostgreSQL limits the length of an IN list
# SQLite rewrites the index of every column that an UPDATE sets, and an action seldom changes these.
STEADY_FIGHT_COLUMNS = ("guild_id", "channel_id", "gm_id", "open", "opened")
_DIALECTS: dict[str, type[Dialect]] = {
    "sqlite": sqlite.aiosqlite.dialect,
    "postgresql": postgresql.asyncpg.dialect,
}


class Sql:
    """A statement that is compiled once. Looking it up in SQLAlchemy's cache costs more than running it."""

    def __init__(self, statement: Any, dialect: Dialect) -> None:
        compiled = statement.compile(dialect=dialect)
        self.table: Table = statement.table
        self._text: str = compiled.string
        self._fields: list[str] = [name.removeprefix("_") for name in compiled.positiontup]

    def run(self, connection: Connection, writes: Iterable[Write]) -> int:
        """Returns how many rows it changed."""
        values = [tuple(map(partial(getattr, write), self._fields)) for write in writes]
        return connection.exec_driver_sql(self._text, values, SHARED_CURSOR).rowcount


class Statement(NamedTuple):
    sql: Sql
    must_match: Sequence[str] = ()  # if no row matches in these columns, the write conflicts
    insert: Sql | None = None  # in a table with versions, what version 1 runs instead of `sql`
    try_first: Sql | None = None  # a cheaper form of `sql`, which matches only some of its rows


def apply(connection: Connection, writes: Iterable[Write]) -> None:
    """Run the writes, through `AsyncConnection.run_sync`. Neighbours of one kind share a statement."""
    statements = _statements(connection.dialect.name)
    # No table refers to another, so only the order within each one matters.
    by_table = sorted(writes, key=lambda write: statements[type(write)].sql.table.name)
    try:
        for kind, neighbours in groupby(by_table, type):
            _run(connection, statements[kind], list(neighbours))
    except IntegrityError as error:
        raise Conflict from error


def _run(connection: Connection, statement: Statement, writes: list[Any]) -> None:
    if statement.insert:
        # Updates go first, so that a channel's fight can end and its next one start in one transaction.
        if updates := [write for write in writes if write.version != 1]:
            _change_existing(connection, statement, updates)
        if len(updates) < len(writes):
            statement.insert.run(connection, (write for write in writes if write.version == 1))
    elif statement.must_match:
        _change_existing(connection, statement, writes)
    else:
        statement.sql.run(connection, writes)


def _change_existing(connection: Connection, statement: Statement, writes: list[Write]) -> None:
    """Raise `Conflict` unless every write finds its row."""
    if len(writes) == 1 or connection.dialect.supports_sane_multi_rowcount:
        found = statement.try_first.run(connection, writes) if statement.try_first else 0
        if found < len(writes):
            found += statement.sql.run(connection, writes)
    else:
        # asyncpg gives no row count for several writes in one call.
        found = _lock_rows(connection, statement, writes)
        statement.sql.run(connection, writes)
    if found != len(writes):
        raise Conflict


def _lock_rows(connection: Connection, statement: Statement, writes: list[Write]) -> int:
    """Lock the rows that the writes match, and return how many there are."""
    keys = sorted({tuple(_stored_value(write, name) for name in statement.must_match) for write in writes})
    columns = statement.sql.table.c[tuple(statement.must_match)]
    query = select(1).where(tuple_(*columns).in_(bindparam("keys", expanding=True))).with_for_update()
    found = 0
    for start in range(0, len(keys), ROWS_LOCKED_AT_ONCE):
        locked = connection.execute(query, {"keys": keys[start : start + ROWS_LOCKED_AT_ONCE]})
        found += len(locked.all())
    return found


def _stored_value(write: Write, column: str) -> Any:
    """A write carries the version after the stored one."""
    written = getattr(write, column)
    return written - 1 if column == "version" else written


@cache
def _statements(database: str) -> dict[type, Statement]:
    dialect = _DIALECTS[database]()

    def plain(statement: Any, must_match: Sequence[str] = ()) -> Statement:
        return Statement(Sql(statement, dialect), must_match)

    return {
        rows.FightRow: _versioned(fights, dialect, STEADY_FIGHT_COLUMNS if dialect.name == "sqlite" else ()),
        rows.FightDrop: plain(_delete(fights)),
        rows.ReminderDrop: plain(
            fights.update().where(*_matching(fights, "id", "version")).values(remind_at=null())
        ),
        rows.LogRow: plain(_insert(log)),
        rows.LogMark: plain(log.update().where(*_by_key(log)).values(_fields(log, "live"))),
        rows.LogRewrite: plain(log.update().where(*_by_key(log)).values(_fields(log, "document"))),
        rows.LogDrop: plain(log.delete().where(*_matching(log, "fight_id"))),
        rows.RecordRow: _versioned(records, dialect),
        rows.RecordDrop: plain(_delete(records)),
        rows.ShareRow: plain(_upsert(shares, dialect)),
        rows.ShareDrop: plain(_delete(shares)),
        rows.SettingsRow: plain(_upsert(settings, dialect)),
        rows.DraftRow: plain(_insert(drafts)),
        rows.DraftDrop: plain(_delete(drafts), must_match=["id"]),
        rows.DepartureRow: plain(_upsert(departures, dialect)),
        rows.DepartureDrop: plain(_delete(departures)),
        rows.SyncRow: plain(_upsert(command_syncs, dialect)),
        rows.SyncDrop: plain(_delete(command_syncs)),
    }


def _versioned(table: Table, dialect: Dialect, steady: Sequence[str] = ()) -> Statement:
    """`UPDATE ... WHERE version =` the version before the write's.

    The `steady` columns are set only in rows where one of them has changed.
    """
    version_before = _field(table, "version") - literal_column("1")
    update = table.update().where(*_by_key(table), table.c.version == version_before)
    columns = _other_columns(table)
    others = _fields(table, *(name for name in columns if name not in steady))
    return Statement(
        Sql(update.values(_fields(table, *columns)), dialect),
        must_match=[*_key_columns(table), "version"],
        insert=Sql(_insert(table), dialect),
        try_first=Sql(update.where(*_matching(table, *steady)).values(others), dialect) if steady else None,
    )


def _insert(table: Table) -> Any:
    return table.insert().values(_fields(table, *table.c.keys()))


def _delete(table: Table) -> Any:
    return table.delete().where(*_by_key(table))


def _upsert(table: Table, dialect: Dialect) -> Any:
    insert: Any = sqlite.insert(table) if dialect.name == "sqlite" else postgresql.insert(table)
    changes = {name: insert.excluded[name] for name in _other_columns(table)}
    return insert.values(_fields(table, *table.c.keys())).on_conflict_do_update(
        table.primary_key, set_=changes
    )


def _field(table: Table, name: str) -> ColumnElement[Any]:
    """A write's value for this column, as `_name`: SQLAlchemy keeps the bare column names for itself."""
    return bindparam(f"_{name}", type_=table.c[name].type)


def _fields(table: Table, *names: str) -> dict[str, ColumnElement[Any]]:
    return {name: _field(table, name) for name in names}


def _matching(table: Table, *names: str) -> list[ColumnElement[bool]]:
    return [table.c[name] == _field(table, name) for name in names]


def _by_key(table: Table) -> list[ColumnElement[bool]]:
    return _matching(table, *_key_columns(table))


def _key_columns(table: Table) -> list[str]:
    return [column.name for column in table.primary_key]


def _other_columns(table: Table) -> list[str]:
    return [column.name for column in table.c if not column.primary_key]
