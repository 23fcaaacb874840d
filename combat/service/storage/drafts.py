"""What a button or a form will finish later. It is stored, and so survives a restart."""

from collections.abc import Iterator
from contextlib import suppress

from combat.refusals import OutOfDate, Refusal
from combat.service.fights.limits import MEGABYTE
from combat.service.requests import Request
from combat.service.storage.decoding import read_document
from combat.service.storage.documents import AnyDocument, Document, encode
from combat.text import _
from models.errors import Conflict
from models.rows import DraftDrop, DraftRow
from models.store import Store

# A user's oldest drafts make room for new ones. The large are counted apart, so that previews of files never
# push out a button or a form.
SMALL_BYTES = 32 * 1024
MAX_SMALL_DRAFTS = 200
MAX_LARGE_DRAFTS = 10
MAX_LARGE_BYTES = 20 * MEGABYTE  # together


class Drafts:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def keep(self, request: Request, document: Document) -> int:
        data = encode(document)
        if len(data) > MAX_LARGE_BYTES:
            raise Refusal(
                _(
                    "Once read, that takes more than {megabytes} MB. Split it into smaller files.",
                    megabytes=MAX_LARGE_BYTES // MEGABYTE,
                )
            )
        created = request.milliseconds // 1000
        await self._store.commit(DraftRow(request.id, request.guild, request.user, created, data))
        sizes = await self._store.draft_sizes(request.user)
        # This one is kept, even if its request is not the newest.
        sizes.sort(key=lambda draft: draft[0] != request.id)
        if surplus := [DraftDrop(draft) for draft in _surplus(sizes)]:
            with suppress(Conflict):  # one was just dropped; the next `keep` will drop the rest
                await self._store.commit(*surplus)
        return request.id

    async def read(self, request: Request, kind: type[AnyDocument]) -> AnyDocument:
        row = await self._store.draft(request.draft)
        if row is None or row.owner_id != request.user:
            raise OutOfDate
        return await read_document(row.document, kind)

    async def drop(self, request: Request) -> None:
        with suppress(Conflict):  # a second click got there first
            await self._store.commit(DraftDrop(request.draft))


def _surplus(newest_first: list[tuple[int, int]]) -> Iterator[int]:
    small = [draft for draft, size in newest_first if size <= SMALL_BYTES]
    yield from small[MAX_SMALL_DRAFTS:]
    large = [(draft, size) for draft, size in newest_first if size > SMALL_BYTES]
    total = 0
    for count, (draft, size) in enumerate(large, 1):
        total += size
        if count > MAX_LARGE_DRAFTS or total > MAX_LARGE_BYTES:
            yield draft
