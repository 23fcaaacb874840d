"""`Store`: everything that reads or writes the database. Documents are opaque bytes to it."""

from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import AsyncExitStack
from typing import Self

from sqlalchemy import URL

from models import queries
from models.batching import Batcher
from models.engines import explained, parse_url
from models.errors import Conflict, Duplicate
from models.ownership import exclusive_use
from models.reader import Reader
from models.retention import Retention
from models.rows import DraftRow, FightRow, FightSummary, LogRow, RecordRow, SharedRecord, Write
from models.schema import migrate
from models.tables import drafts, records, shares
from models.writer import Writer


class Store:
    """Make one with `Store.open`."""

    def __init__(self, url: URL) -> None:
        self._writer = Writer(url)
        self._reader = Reader(url)
        self._latest_fights = Batcher(self._read_latest_fights)
        self._to_close = AsyncExitStack()
        self.retention = Retention(self._reader, self._writer)

    @classmethod
    async def open(cls, url: str, *, exclusive: bool = False) -> Self:
        """Create or migrate the database at `sqlite:///path` or `postgresql://...`.

        A SQLite file can have one `exclusive` store at a time, and a second raises `Unusable`.
        """
        address = parse_url(url)
        store = cls(address)
        async with AsyncExitStack() as opened:
            if exclusive:
                opened.enter_context(exclusive_use(address))
            await migrate(address)
            opened.push_async_callback(store._reader.close)
            opened.push_async_callback(store._latest_fights.drain)
            opened.push_async_callback(store._writer.close)
            with explained(address):
                await store._writer.connect()
            store._to_close = opened.pop_all()
        return store

    async def close(self) -> None:
        """Save what is waiting, close the connections, and let another process have the file."""
        await self._to_close.aclose()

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
        return await self._latest_fights.submit(channel_id)

    async def _read_latest_fights(self, channels: list[int]) -> list[FightRow | None]:
        """On a busy bot most actions begin with this read, so those that wait together share a query."""
        rows = await self._reader.all(queries.LATEST_FIGHTS, channels=channels)
        found = {row.channel_id: FightRow(*row) for row in rows}
        return [found.get(channel) for channel in channels]

    async def fight(self, fight_id: int) -> FightRow | None:
        found = await self._reader.all(queries.FIGHT, id=fight_id)
        return FightRow(*found[0]) if found else None

    async def fights_of_gm(self, guild_id: int, gm_id: int) -> list[FightSummary]:
        """The one that was opened last comes first."""
        found = await self._reader.all(queries.FIGHTS_OF_GM, guild_id=guild_id, gm_id=gm_id)
        return sorted((FightSummary(*row) for row in found), key=lambda fight: -fight.opened)

    async def usage_of_gm(self, guild_id: int, gm_id: int) -> tuple[int, int]:
        """How many fights they have, and the bytes in those fights' logs."""
        [(count, size)] = await self._reader.all(queries.USAGE_OF_GM, guild_id=guild_id, gm_id=gm_id)
        return count, int(size)

    async def fights_of(self, guild_id: int) -> list[tuple[int, int]]:
        """The id and channel of each."""
        return [tuple(row) for row in await self._reader.all(queries.FIGHTS_OF_GUILD, guild_id=guild_id)]

    async def due_reminders(self, now: int) -> list[tuple[int, int]]:
        """The server and channel of each open fight whose `remind_at` has come."""
        return [tuple(row) for row in await self._reader.all(queries.DUE_REMINDERS, now=now)]

    async def log_entry(self, fight_id: int, entry_id: int) -> bytes | None:
        found = await self._reader.column(queries.LOG_ENTRY, fight_id=fight_id, id=entry_id)
        return found[0] if found else None

    async def log_pages(
        self, fight_id: int, since: int = 0, *, live_only: bool = False
    ) -> AsyncIterator[list[tuple[int, bytes]]]:
        """The id and document of each entry after version `since`, in order.

        A page is at most `LOG_PAGE_LENGTH` entries and `LOG_PAGE_BYTES`, or else one larger entry.
        """
        query = queries.LIVE_LOG_PAGE if live_only else queries.LOG_PAGE
        while sizes := await self._reader.all(queries.LOG_SIZES, fight_id=fight_id, since=since):
            for until in _page_ends(sizes):
                if page := await self._reader.all(query, fight_id=fight_id, since=since, until=until):
                    yield [tuple(row) for row in page]
                since = until
            if len(sizes) < queries.LOG_PAGE_LENGTH:
                return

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

    async def record_bytes(
        self, guild_id: int, owner_id: int, kind: str, keys: Iterable[str] | None = None
    ) -> int:
        """The size of the documents that `records` would return."""
        query = queries.RECORD_BYTES if keys is None else queries.CHOSEN_RECORD_BYTES
        [size] = await self._reader.column(
            query, guild_id=guild_id, owner_id=owner_id, kind=kind, keys=list(keys or ())
        )
        return int(size)

    async def guilds_of(self, owner_id: int) -> set[int]:
        """Where a user has records, drafts or fights, or has been shared a character."""
        return set(await self._reader.column(queries.GUILDS_OF_OWNER, owner_id=owner_id))

    async def gm_of_record(self, guild_id: int, owner_id: int, kind: str, key: str) -> int | None:
        """Whom it is shared with."""
        found = await self._reader.column(
            queries.GM_OF_RECORD, guild_id=guild_id, owner_id=owner_id, kind=kind, key=key
        )
        return found[0] if found else None

    async def shared_with(self, guild_id: int, gm_id: int) -> list[SharedRecord]:
        found = await self._reader.all(queries.SHARED_WITH, guild_id=guild_id, gm_id=gm_id)
        return sorted(SharedRecord(*row) for row in found)

    async def drop_owned(self, guild_id: int, owner_id: int) -> None:
        """Deletes a user's records, drafts and shares. Characters shared with them are only unshared."""
        await self._writer.execute(
            *(
                table.delete().filter_by(guild_id=guild_id, owner_id=owner_id)
                for table in (records, drafts, shares)
            ),
            shares.delete().filter_by(guild_id=guild_id, gm_id=owner_id),
        )

    async def settings(self, guild_id: int) -> bytes | None:
        found = await self._reader.column(queries.SETTINGS, guild_id=guild_id)
        return found[0] if found else None

    async def draft(self, draft_id: int) -> DraftRow | None:
        found = await self._reader.all(queries.DRAFT, id=draft_id)
        return DraftRow(*found[0]) if found else None

    async def draft_sizes(self, owner_id: int) -> list[tuple[int, int]]:
        """The id and size of each of a user's drafts on any server, newest first."""
        return [tuple(row) for row in await self._reader.all(queries.DRAFT_SIZES, owner_id=owner_id)]

    async def synced_commands(self, application_id: int) -> str | None:
        found = await self._reader.column(queries.SYNCED, application_id=application_id)
        return found[0] if found else None


def _page_ends(sizes: Sequence[tuple[int, int]]) -> Iterator[int]:
    """From the `seq` and size of each entry, the `seq` of the last on each page."""
    last, total = 0, 0
    for seq, size in sizes:
        if total and total + size > queries.LOG_PAGE_BYTES:
            yield last
            total = 0
        last, total = seq, total + size
    yield last
