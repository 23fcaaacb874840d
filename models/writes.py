"""The SQL statement for each kind of write, and `apply`, which runs a list of writes in few calls."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, bindparam, null, select, tuple_
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import IntegrityError

from models import rows
from models.errors import Conflict
from models.rows import Write
from models.tables import command_syncs, departures, drafts, fights, log, records, settings, shares

ROWS_LOCKED_AT_ONCE = 200  # PostgreSQL limits the length of an IN list
# SQLite rewrites the index of every column that an UPDATE sets, and an action seldom changes these.
STEADY_FIGHT_COLUMNS = ("guild_id", "channel_id", "gm_id", "open", "opened")

# A write's fields, each as `_name`: SQLAlchemy keeps the bare column names for itself.
Parameters = dict[str, Any]


class Statement(NamedTuple):
    sql: Any
    must_match: Sequence[str] = ()  # if no row matches in these columns, the write conflicts
    insert: Any = None  # in a table with versions, what version 1 runs instead of `sql`
    try_first: Any = None  # a cheaper form of `sql`, which matches only some of its rows


def apply(connection: Connection, writes: Iterable[Write]) -> None:
    """Run the writes, through `AsyncConnection.run_sync`. Neighbours of one kind share a statement."""
    statements = _statements(connection.dialect.name)
    # No table refers to another, so only the order within each one matters.
    by_table = sorted(writes, key=lambda write: statements[type(write)].sql.table.name)
    try:
        for kind, neighbours in groupby(by_table, type):
            _run(connection, statements[kind], [_parameters(write) for write in neighbours])
    except IntegrityError as error:
        raise Conflict from error


def _run(connection: Connection, statement: Statement, writes: list[Parameters]) -> None:
    if statement.insert is not None:
        # Updates go first, so that a channel's fight can end and its next one start in one transaction.
        if updates := [write for write in writes if write["_version"] != 1]:
            _change_existing(connection, statement, updates)
        if inserts := [write for write in writes if write["_version"] == 1]:
            connection.execute(statement.insert, inserts)
    elif statement.must_match:
        _change_existing(connection, statement, writes)
    else:
        connection.execute(statement.sql, writes)


def _change_existing(connection: Connection, statement: Statement, writes: list[Parameters]) -> None:
    """Raise `Conflict` unless every write finds its row."""
    if len(writes) == 1 or connection.dialect.supports_sane_multi_rowcount:
        found = 0 if statement.try_first is None else connection.execute(statement.try_first, writes).rowcount
        if found < len(writes):
            found += connection.execute(statement.sql, writes).rowcount
    else:
        # asyncpg gives no row count for several writes in one call.
        found = _lock_rows(connection, statement, writes)
        connection.execute(statement.sql, writes)
    if found != len(writes):
        raise Conflict


def _lock_rows(connection: Connection, statement: Statement, writes: list[Parameters]) -> int:
    """Lock the rows that the writes match, and return how many there are."""
    keys = sorted(
        {tuple(_stored_value(name, write[f"_{name}"]) for name in statement.must_match) for write in writes}
    )
    columns = statement.sql.table.c[tuple(statement.must_match)]
    query = select(1).where(tuple_(*columns).in_(bindparam("keys", expanding=True))).with_for_update()
    found = 0
    for start in range(0, len(keys), ROWS_LOCKED_AT_ONCE):
        locked = connection.execute(query, {"keys": keys[start : start + ROWS_LOCKED_AT_ONCE]})
        found += len(locked.all())
    return found


def _stored_value(column: str, written: Any) -> Any:
    """A write carries the version after the stored one."""
    return written - 1 if column == "version" else written


@cache
def _statements(dialect: str) -> dict[type, Statement]:
    return {
        rows.FightRow: _versioned(fights, STEADY_FIGHT_COLUMNS if dialect == "sqlite" else ()),
        rows.FightDrop: Statement(fights.delete().where(*_by_key(fights))),
        rows.ReminderDrop: Statement(
            fights.update().where(*_matching(fights, "id", "version")).values(remind_at=null())
        ),
        rows.LogRow: Statement(_insert(log)),
        rows.LogMark: Statement(log.update().where(*_by_key(log)).values(_fields(log, "live"))),
        rows.LogRewrite: Statement(log.update().where(*_by_key(log)).values(_fields(log, "document"))),
        rows.LogDrop: Statement(log.delete().where(*_matching(log, "fight_id"))),
        rows.RecordRow: _versioned(records),
        rows.RecordDrop: Statement(records.delete().where(*_by_key(records))),
        rows.ShareRow: _upsert(shares, dialect),
        rows.ShareDrop: Statement(shares.delete().where(*_by_key(shares))),
        rows.SettingsRow: _upsert(settings, dialect),
        rows.DraftRow: Statement(_insert(drafts)),
        rows.DraftDrop: Statement(drafts.delete().where(*_by_key(drafts)), must_match=["id"]),
        rows.DepartureRow: _upsert(departures, dialect),
        rows.DepartureDrop: Statement(departures.delete().where(*_by_key(departures))),
        rows.SyncRow: _upsert(command_syncs, dialect),
        rows.SyncDrop: Statement(command_syncs.delete().where(*_by_key(command_syncs))),
    }


def _versioned(table: Table, steady: Sequence[str] = ()) -> Statement:
    """`UPDATE ... WHERE version =` the version before the write's.

    The `steady` columns are set only in rows where one of them has changed.
    """
    update = table.update().where(*_by_key(table), table.c.version == _field(table, "version") - 1)
    columns = _other_columns(table)
    others = _fields(table, *(name for name in columns if name not in steady))
    return Statement(
        update.values(_fields(table, *columns)),
        must_match=[*_key_columns(table), "version"],
        insert=_insert(table),
        try_first=update.where(*_matching(table, *steady)).values(others) if steady else None,
    )


def _insert(table: Table) -> Any:
    return table.insert().values(_fields(table, *table.c.keys()))


def _upsert(table: Table, dialect: str) -> Statement:
    insert: Any = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    changes = {name: insert.excluded[name] for name in _other_columns(table)}
    return Statement(
        insert.values(_fields(table, *table.c.keys())).on_conflict_do_update(table.primary_key, set_=changes)
    )


def _parameters(write: Write) -> Parameters:
    return {f"_{name}": value for name, value in zip(write._fields, write, strict=True)}


def _field(table: Table, name: str) -> ColumnElement[Any]:
    """A write's value for this column."""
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
