"""How much one fight, and one GM's fights, may store. What is already stored past a limit still opens."""

from combat.refusals import Refusal
from combat.text import _
from models.rows import FightRow
from models.store import Store

MEGABYTE = 1024 * 1024
MAX_FIGHTS = 1000  # of one GM on one server
MAX_LOGS_BYTES = 500 * MEGABYTE  # of those fights together
MAX_LOG_ENTRIES = 50_000
MAX_LOG_BYTES = 40 * MEGABYTE
MAX_FIGHT_BYTES = 4 * MEGABYTE  # so that its export is never too large to import


async def require_room_for_fight(store: Store, guild: int, gm: int) -> None:
    count, size = await store.usage_of_gm(guild, gm)
    if count >= MAX_FIGHTS or size >= MAX_LOGS_BYTES:
        raise Refusal(
            _(
                "A GM can keep at most {limit} fights on a server, with {megabytes} MB of logs. "
                "`/combat delete` makes room.",
                limit=MAX_FIGHTS,
                megabytes=MAX_LOGS_BYTES // MEGABYTE,
            )
        )


def log_is_full(row: FightRow) -> bool:
    """A fight's version is also the number of entries in its log."""
    return row.version >= MAX_LOG_ENTRIES or row.log_bytes >= MAX_LOG_BYTES


def require_room_in_log(row: FightRow) -> None:
    if log_is_full(row):
        raise Refusal(
            _(
                "This fight's log is full: it holds at most {limit} actions or {megabytes} MB. "
                "To play on, use `/combat end`, `/combat export` and then `/combat import`.",
                limit=MAX_LOG_ENTRIES,
                megabytes=MAX_LOG_BYTES // MEGABYTE,
            )
        )


def require_fight_fits(size: int, size_before: int = 0) -> None:
    """One that is already too large may still shrink."""
    if size > max(MAX_FIGHT_BYTES, size_before):
        raise Refusal(
            _(
                "A fight's combatants, sheets and effects can take at most {megabytes} MB. "
                "Remove some of them first.",
                megabytes=MAX_FIGHT_BYTES // MEGABYTE,
            )
        )
