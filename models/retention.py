"""Finding and deleting what is no longer needed."""

from sqlalchemy import select, union

from models.reader import Reader
from models.tables import departures, drafts, fights, log, records, settings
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

    async def purge(self, guild_id: int) -> None:
        """In small transactions, so that other servers play on. One that is cut short can be run again."""
        for fight_id in await self._reader.column(select(fights.c.id).filter_by(guild_id=guild_id)):
            await self._writer.execute(
                log.delete().filter_by(fight_id=fight_id), fights.delete().filter_by(id=fight_id)
            )
        owners = select(records.c.owner_id).filter_by(guild_id=guild_id).distinct()
        for owner_id in await self._reader.column(owners):
            await self._writer.execute(records.delete().filter_by(guild_id=guild_id, owner_id=owner_id))
        await self._writer.execute(
            *(table.delete().filter_by(guild_id=guild_id) for table in (settings, drafts, departures))
        )

    async def drop_drafts(self, created_by: int) -> None:
        await self._writer.execute(drafts.delete().where(drafts.c.created <= created_by))
