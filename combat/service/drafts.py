"""What a button or a form will finish later. It is stored, and so survives a restart."""

from contextlib import suppress

from combat.service.documents import AnyDocument, Document, decode, encode
from combat.service.messages import Request
from combat.words import Stale
from models.errors import Conflict
from models.rows import DraftDrop, DraftRow
from models.store import Store


class Drafts:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def keep(self, request: Request, document: Document) -> int:
        created = request.milliseconds // 1000
        await self._store.commit(DraftRow(request.id, request.guild, request.user, created, encode(document)))
        return request.id

    async def read(self, request: Request, kind: type[AnyDocument]) -> AnyDocument:
        row = await self._store.draft(request.draft)
        if row is None or row.owner_id != request.user:
            raise Stale
        return decode(row.document, kind)

    async def drop(self, request: Request) -> None:
        with suppress(Conflict):  # a second click got there first
            await self._store.commit(DraftDrop(request.draft))
