"""The store's queries, built once."""

from typing import Any

from sqlalchemy import ColumnElement, Table, bindparam, select, union

from models.rows import DraftRow, FightRow, RecordRow
from models.tables import command_syncs, drafts, fights, log, records, settings

ENDED_FIGHTS_LISTED = 25  # as many as autocomplete shows
LOG_PAGE_LENGTH = 200


def _given(table: Table, *names: str) -> list[ColumnElement[Any]]:
    return [table.c[name] == bindparam(name) for name in names]


_fights = select(*fights.c[FightRow._fields])
_shelf = _given(records, "guild_id", "owner_id", "kind")

FIGHT = _fights.where(*_given(fights, "id"))
LATEST_FIGHT = (
    _fights.where(*_given(fights, "channel_id"))
    .order_by(fights.c.open.desc(), fights.c.opened.desc())
    .limit(1)
)
ENDED_FIGHTS = (
    select(fights.c.id, fights.c.name)
    .where(*_given(fights, "channel_id"), ~fights.c.open)
    .order_by(fights.c.opened.desc())
    .limit(ENDED_FIGHTS_LISTED)
)
FIGHTS_OF_GUILD = select(fights.c.id, fights.c.channel_id).where(*_given(fights, "guild_id"))
DUE_REMINDERS = (
    select(fights.c.guild_id, fights.c.channel_id)
    .where(fights.c.remind_at <= bindparam("now"), fights.c.open)
    .order_by(fights.c.remind_at)
)

LOG_ENTRY = select(log.c.document).where(*_given(log, "fight_id", "id"))
LOG = select(log.c.document).where(*_given(log, "fight_id"), log.c.live).order_by(log.c.seq, log.c.id)
LOG_PAGE = (
    select(log.c.id, log.c.document)
    .where(*_given(log, "fight_id"), log.c.id > bindparam("after"), log.c.seq > bindparam("since"))
    .order_by(log.c.id)
    .limit(LOG_PAGE_LENGTH)
)

RECORDS = select(*records.c[RecordRow._fields]).where(*_shelf).order_by(records.c.key)
CHOSEN_RECORDS = RECORDS.where(records.c.key.in_(bindparam("keys", expanding=True)))
RECORD = RECORDS.where(*_given(records, "key"))
RECORD_NAMES = select(records.c.name).where(*_shelf).order_by(records.c.key)
# The only one with no index: it is rare enough to do without.
GUILDS_OF_OWNER = union(*(select(t.c.guild_id).where(*_given(t, "owner_id")) for t in (records, drafts)))

SETTINGS = select(settings.c.document).where(*_given(settings, "guild_id"))
DRAFT = select(*drafts.c[DraftRow._fields]).where(*_given(drafts, "id"))
SYNCED = select(command_syncs.c.fingerprint).where(*_given(command_syncs, "application_id"))
