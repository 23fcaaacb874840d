"""The store's queries, built once."""

from typing import Any

from sqlalchemy import ColumnElement, Table, and_, bindparam, func, select, union

from models.rows import DraftRow, FightRow, FightSummary, RecordRow, SharedRecord
from models.tables import command_syncs, drafts, fights, log, records, settings, shares

LOG_PAGE_LENGTH = 200
LOG_PAGE_BYTES = 250_000


def _matching(table: Table, *names: str) -> list[ColumnElement[Any]]:
    return [table.c[name] == bindparam(name) for name in names]


_fights = select(*fights.c[FightRow._fields])
_of_owner_and_kind = _matching(records, "guild_id", "owner_id", "kind")

FIGHT = _fights.where(*_matching(fights, "id"))
_channels = (
    select(fights.c.channel_id)
    .where(fights.c.channel_id.in_(bindparam("channels", expanding=True)))
    .distinct()
).subquery("channels")
_latest_id = (
    select(fights.c.id)
    .where(fights.c.channel_id == _channels.c.channel_id)
    .order_by(fights.c.open.desc(), fights.c.opened.desc())
    .limit(1)
    .correlate(_channels)
)
LATEST_FIGHTS = _fights.where(fights.c.id.in_(select(_latest_id.scalar_subquery()).select_from(_channels)))
FIGHTS_OF_GM = select(*fights.c[FightSummary._fields]).where(*_matching(fights, "gm_id", "guild_id"))
USAGE_OF_GM = select(func.count(), func.coalesce(func.sum(fights.c.log_bytes), 0)).where(
    *_matching(fights, "gm_id", "guild_id")
)
FIGHTS_OF_GUILD = select(fights.c.id, fights.c.channel_id).where(*_matching(fights, "guild_id"))
DUE_REMINDERS = (
    select(fights.c.guild_id, fights.c.channel_id)
    .where(fights.c.remind_at <= bindparam("now"), fights.c.open)
    .order_by(fights.c.remind_at)
)

LOG_ENTRY = select(log.c.document).where(*_matching(log, "fight_id", "id"))
_log_since = (*_matching(log, "fight_id"), log.c.seq > bindparam("since"))
LOG_SIZES = (
    select(log.c.seq, func.length(log.c.document))
    .where(*_log_since)
    .order_by(log.c.seq)
    .limit(LOG_PAGE_LENGTH)
)
LOG_PAGE = (
    select(log.c.id, log.c.document).where(*_log_since, log.c.seq <= bindparam("until")).order_by(log.c.seq)
)
LIVE_LOG_PAGE = LOG_PAGE.where(log.c.live)

RECORDS = select(*records.c[RecordRow._fields]).where(*_of_owner_and_kind).order_by(records.c.key)
CHOSEN_RECORDS = RECORDS.where(records.c.key.in_(bindparam("keys", expanding=True)))
RECORD = RECORDS.where(*_matching(records, "key"))
RECORD_NAMES = select(records.c.name).where(*_of_owner_and_kind).order_by(records.c.key)
RECORD_BYTES = select(func.coalesce(func.sum(func.length(records.c.document)), 0)).where(*_of_owner_and_kind)
CHOSEN_RECORD_BYTES = RECORD_BYTES.where(records.c.key.in_(bindparam("keys", expanding=True)))
GM_OF_RECORD = select(shares.c.gm_id).where(*_matching(shares, "guild_id", "owner_id", "kind", "key"))
SHARED_WITH = (
    select(*records.c[SharedRecord._fields])
    .join(shares, and_(*(column == records.c[column.name] for column in shares.primary_key)))
    .where(*_matching(shares, "gm_id", "guild_id"))
)
# The only one with no index for records: it is rare enough to do without.
GUILDS_OF_OWNER = union(
    *(select(table.c.guild_id).where(*_matching(table, "owner_id")) for table in (records, drafts)),
    *(select(table.c.guild_id).where(table.c.gm_id == bindparam("owner_id")) for table in (fights, shares)),
)

SETTINGS = select(settings.c.document).where(*_matching(settings, "guild_id"))
DRAFT = select(*drafts.c[DraftRow._fields]).where(*_matching(drafts, "id"))
DRAFT_SIZES = (
    select(drafts.c.id, func.length(drafts.c.document))
    .where(*_matching(drafts, "owner_id"))
    .order_by(drafts.c.id.desc())
)
SYNCED = select(command_syncs.c.fingerprint).where(*_matching(command_syncs, "application_id"))
