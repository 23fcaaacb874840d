"""Finding and deleting what is no longer needed."""

from collections.abc import Callable, Sequence

from sqlalchemy import Executable, func, select, union

from models.reader import Reader
from models.tables import departures, drafts, fights, log, records, settings, shares
from models.writer import Writer


class Retention:
    def __init__(self, reader: Reader, writer: Writer) -> None:
        self._reader = reader
        self._writer = writer

    async def guilds(self) -> set[int]:
        """Every server that has anything stored."""
        holders = (select(table.c.guild_id) for table in (fights, records, settings, drafts, departures))
        return set(await self._reader.column(union(*holders)))

    async def departures(self) -> dict[int, int]:
        """When the bot left each server that it has left."""
        return {row.guild_id: row.left_at for row in await self._reader.all(select(departures))}

    async def last_action(self, guild_id: int) -> int | None:
        """The id of the newest interaction in the logs of a server's fights."""
        newest = select(func.max(log.c.id)).where(log.c.fight_id == fights.c.id).scalar_subquery()
        query = select(func.max(newest)).select_from(fights).where(fights.c.guild_id == guild_id)
        found: list[int | None] = await self._reader.column(query)
        return found[0]

    async def purge(self, guild_id: int, *, stop: Callable[[], bool]) -> bool:
        """Delete a server's data in small transactions, so that other servers play on.

        `stop` is asked before each. Returns whether it finished; one that did not can be run again.
        """
        fight_ids = await self._reader.column(select(fights.c.id).filter_by(guild_id=guild_id))
        owners = await self._reader.column(select(records.c.owner_id).filter_by(guild_id=guild_id).distinct())
        transactions: list[Sequence[Executable]] = [
            *([log.delete().filter_by(fight_id=key), fights.delete().filter_by(id=key)] for key in fight_ids),
            *([records.delete().filter_by(guild_id=guild_id, owner_id=owner)] for owner in owners),
            [table.delete().filter_by(guild_id=guild_id) for table in (shares, settings, drafts, departures)],
        ]
        for statements in transactions:
            if stop():
                return False
            await self._writer.execute(*statements)
        return True

    async def drop_drafts(self, created_until: int) -> None:
        await self._writer.execute(drafts.delete().where(drafts.c.created <= created_until))
