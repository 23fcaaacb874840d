"""The one door to the database. Documents are opaque bytes: the store knows no rules."""

from collections.abc import AsyncIterator, Iterable
from typing import Self

from sqlalchemy import URL

from models import queries
from models.engines import parse_url
from models.errors import Conflict, Duplicate
from models.reader import Reader
from models.retention import Retention
from models.rows import DraftRow, FightRow, LogRow, RecordRow, Write
from models.schema import migrate
from models.tables import drafts, records
from models.writer import Writer


class Store:
    def __init__(self, url: URL) -> None:
        self._writer = Writer(url)
        self._reader = Reader(url)
        self.retention = Retention(self._reader, self._writer)

    @classmethod
    async def open(cls, url: str) -> Self:
        """Create or migrate the database at `sqlite:///path` or `postgresql://...`."""
        address = parse_url(url)
        await migrate(address)
        return cls(address)

    async def close(self) -> None:
        await self._writer.close()
        await self._reader.close()

    async def commit(self, *writes: Write) -> None:
        """Apply every write in one durable transaction, or raise `Duplicate`, `Conflict` or `Unavailable`."""
        try:
            await self._writer.commit(writes)
        except Conflict:
            for write in writes:
                if isinstance(write, LogRow) and await self.log_entry(write.fight_id, write.id) is not None:
                    raise Duplicate from None
            raise

    async def latest_fight(self, channel_id: int) -> FightRow | None:
        """The channel's open fight, or else the one that was opened last."""
        found = await self._reader.all(queries.LATEST_FIGHT, channel_id=channel_id)
        return FightRow(*found[0]) if found else None

    async def fight(self, fight_id: int) -> FightRow | None:
        found = await self._reader.all(queries.FIGHT, id=fight_id)
        return FightRow(*found[0]) if found else None

    async def ended_fights(self, channel_id: int) -> list[tuple[int, str]]:
        """The id and name of the newest 25."""
        return [tuple(row) for row in await self._reader.all(queries.ENDED_FIGHTS, channel_id=channel_id)]

    async def fights_of(self, guild_id: int) -> list[tuple[int, int]]:
        """The id and channel of each."""
        return [tuple(row) for row in await self._reader.all(queries.FIGHTS_OF_GUILD, guild_id=guild_id)]

    async def due_reminders(self, now: int) -> list[tuple[int, int]]:
        """The server and channel of each open fight whose `remind_at` has come."""
        return [tuple(row) for row in await self._reader.all(queries.DUE_REMINDERS, now=now)]

    async def log_entry(self, fight_id: int, entry_id: int) -> bytes | None:
        found = await self._reader.column(queries.LOG_ENTRY, fight_id=fight_id, id=entry_id)
        return found[0] if found else None

    async def log(self, fight_id: int) -> list[bytes]:
        """The entries that have not been undone, in order."""
        return await self._reader.column(queries.LOG, fight_id=fight_id)

    async def log_pages(self, fight_id: int, since: int = 0) -> AsyncIterator[list[tuple[int, bytes]]]:
        """Each entry after version `since`, undone or not, with its id; a few at a time."""
        after = 0
        while page := await self._reader.all(queries.LOG_PAGE, fight_id=fight_id, since=since, after=after):
            yield [tuple(row) for row in page]
            after = page[-1].id

    async def record(self, guild_id: int, owner_id: int, kind: str, key: str) -> RecordRow | None:
        found = await self._reader.all(
            queries.RECORD, guild_id=guild_id, owner_id=owner_id, kind=kind, key=key
        )
        return RecordRow(*found[0]) if found else None

    async def records(
        self, guild_id: int, owner_id: int, kind: str, keys: Iterable[str] | None = None
    ) -> list[RecordRow]:
        """All of an owner's records of a kind, or those among `keys`, in key order."""
        query = queries.RECORDS if keys is None else queries.CHOSEN_RECORDS
        found = await self._reader.all(
            query, guild_id=guild_id, owner_id=owner_id, kind=kind, keys=list(keys or ())
        )
        return [RecordRow(*row) for row in found]

    async def record_names(self, guild_id: int, owner_id: int, kind: str) -> list[str]:
        return await self._reader.column(
            queries.RECORD_NAMES, guild_id=guild_id, owner_id=owner_id, kind=kind
        )

    async def guilds_of(self, owner_id: int) -> set[int]:
        """Where a user has records or drafts."""
        return set(await self._reader.column(queries.GUILDS_OF_OWNER, owner_id=owner_id))

    async def drop_owned(self, guild_id: int, owner_id: int) -> None:
        await self._writer.execute(
            *(table.delete().filter_by(guild_id=guild_id, owner_id=owner_id) for table in (records, drafts))
        )

    async def settings(self, guild_id: int) -> bytes | None:
        found = await self._reader.column(queries.SETTINGS, guild_id=guild_id)
        return found[0] if found else None

    async def draft(self, draft_id: int) -> DraftRow | None:
        found = await self._reader.all(queries.DRAFT, id=draft_id)
        return DraftRow(*found[0]) if found else None

    async def synced_commands(self, application_id: int) -> str | None:
        found = await self._reader.column(queries.SYNCED, application_id=application_id)
        return found[0] if found else None
