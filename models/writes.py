"""The statement behind each kind of write, built once.

A stale version breaks a constraint instead of matching no row. That needs no row count, so any number of
writes of one kind go to the database in a single call.
"""

import sqlite3
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, and_, bindparam, case, func, null, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import IntegrityError

from models import in_place, rows, tables
from models.errors import Conflict
from models.rows import Write

INSERTS: dict[str, Callable[[Table], Any]] = {"sqlite": sqlite.insert, "postgresql": postgresql.insert}
EXECUTORS: dict[str, Callable[..., Any]] = {"sqlite": in_place.write, "postgresql": Connection.execute}


class Writes:
    def __init__(self, dialect: str) -> None:
        self._insert, self._execute = INSERTS[dialect], EXECUTORS[dialect]
        fights = tables.fights
        log, records, drafts, departures = tables.log, tables.records, tables.drafts, tables.departures
        self._statements: dict[type, Any] = {
            rows.FightRow: self._versioned(fights),
            rows.FightDrop: fights.delete().where(_keyed(fights)),
            rows.ReminderDrop: fights.update()
            .where(_keyed(fights), fights.c.version == _field(fights, "version"))
            .values(remind_at=null()),
            rows.LogRow: log.insert().values(_fields(log)),
            rows.LogMark: log.update().where(_keyed(log)).values(live=_field(log, "live")),
            rows.LogRewrite: log.update().where(_keyed(log)).values(document=_field(log, "document")),
            rows.LogDrop: log.delete().where(log.c.fight_id == _field(log, "fight_id")),
            rows.RecordRow: self._versioned(records),
            rows.RecordDrop: records.delete().where(_keyed(records)),
            rows.SettingsRow: self._upsert(tables.settings),
            rows.DraftRow: drafts.insert().values(_fields(drafts)),
            rows.DraftDrop: drafts.delete().where(_keyed(drafts)),
            rows.DepartureRow: self._upsert(departures),
            rows.DepartureDrop: departures.delete().where(_keyed(departures)),
            rows.SyncRow: self._upsert(tables.command_syncs),
        }

    def apply(self, connection: Connection, writes: Iterable[Write]) -> None:
        # No table refers to another, so only the order within each one matters.
        by_table = sorted(writes, key=lambda write: self._statements[type(write)].table.name)
        for kind, run in groupby(by_table, type):
            statement = self._statements[kind]
            parameters = [_parameters(write) for write in run]
            if kind is rows.DraftDrop:
                if not all(self._execute(connection, statement, [one]).rowcount for one in parameters):
                    raise Conflict
                continue
            try:
                self._execute(connection, statement, parameters)
            except (IntegrityError, sqlite3.IntegrityError) as error:
                raise Conflict from error

    def _upsert(self, table: Table) -> Any:
        insert = self._insert(table).values(_fields(table))
        return insert.on_conflict_do_update(table.primary_key, set_=_replacing(table, insert.excluded))

    def _versioned(self, table: Table) -> Any:
        """Insert or update. The version becomes NULL, which is refused, unless it follows the stored one."""
        version = _field(table, "version")
        stored = select(table.c.version).where(_keyed(table)).with_for_update().scalar_subquery()
        follows = case((func.coalesce(stored, 0) + 1 == version, version))
        insert = self._insert(table).values(_fields(table) | {"version": follows})
        # Asked again, since two processes that both found no row may race to insert it.
        still_follows = case((table.c.version + 1 == insert.excluded.version, insert.excluded.version))
        changes = _replacing(table, insert.excluded) | {"version": still_follows}
        return insert.on_conflict_do_update(table.primary_key, set_=changes)


def _parameters(write: Write) -> dict[str, object]:
    return {f"_{name}": value for name, value in zip(write._fields, write, strict=True)}


def _field(table: Table, name: str) -> ColumnElement[Any]:
    """A write's value for this column. SQLAlchemy keeps the bare column names for itself."""
    return bindparam(f"_{name}", type_=table.c[name].type)


def _fields(table: Table) -> dict[str, ColumnElement[Any]]:
    return {column.name: _field(table, column.name) for column in table.c}


def _keyed(table: Table) -> ColumnElement[bool]:
    return and_(*(column == _field(table, column.name) for column in table.primary_key))


def _replacing(table: Table, new: Any) -> dict[str, ColumnElement[Any]]:
    return {column.name: new[column.name] for column in table.c if not column.primary_key}
