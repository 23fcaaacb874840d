"""What users keep by name. Each user has a private library of each kind on each server."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from hashlib import blake2b
from typing import Generic, NamedTuple, TypeVar

from combat.names import fold, pick, suggest
from combat.refusals import OutOfDate, Refusal
from combat.rulesets import RULESETS
from combat.service.fights.limits import MEGABYTE
from combat.service.requests import Request
from combat.service.storage.caching import cache
from combat.service.storage.decoding import read_document
from combat.service.storage.documents import LibraryItem, decode, encode
from combat.service.workers import FILES, TURNS
from combat.text import _
from models.errors import Conflict
from models.rows import RecordDrop, RecordRow, Write
from models.store import Store

Item = TypeVar("Item", bound=LibraryItem)

MAX_LIBRARY_BYTES = 20 * MEGABYTE  # for each ruleset
CHANGED_MEANWHILE = _("Something else changed it at the same moment. Try again.")
_CACHED_NAMES = 40_000  # for each kind of library
_LEAST_WEIGHT = 20
_FEW = 200  # more than this are searched off the event loop, and saved in more than one transaction


class LibraryKey(NamedTuple):
    """Identifies an item. The key is a digest of its name, so that it fits in a custom id."""

    ruleset: str
    key: str

    @classmethod
    def of(cls, ruleset: str, name: str) -> "LibraryKey":
        return cls(ruleset, blake2b(fold(name).encode(), digest_size=10).hexdigest())


class Owner(NamedTuple):
    guild: int
    user: int

    @classmethod
    def of(cls, request: Request) -> "Owner":
        return cls(request.guild, request.user)


class Library(Generic[Item]):
    def __init__(self, store: Store, kind: str, item: type[Item], limit: int) -> None:
        """`limit` is how many one user may keep for each ruleset."""
        self._store, self.kind, self._item, self.limit = store, kind, item, limit
        self._names = cache(_CACHED_NAMES, _weight)
        self._changes = 0

    async def names(self, request: Request) -> dict[str, list[str]]:
        """By ruleset, in alphabetical order."""
        owner, changes = Owner.of(request), self._changes
        if names := self._names.get(owner):
            return names
        names = {
            ruleset: sorted(await self._store.record_names(*owner, self._kind(ruleset)), key=str.casefold)
            for ruleset in RULESETS
        }
        if changes == self._changes:
            self._names[owner] = names
        return names

    async def labels(self, request: Request, ruleset: str = "") -> dict[str, tuple[str, str]]:
        names = await self.names(request)
        return labelled({ruleset: names[ruleset]} if ruleset else names)

    async def suggest(self, request: Request, query: str, ruleset: str = "") -> list[str]:
        names = (await self.names(request))[ruleset] if ruleset else await self.labels(request)
        return await TURNS.run(suggest, query, names) if len(names) > _FEW else suggest(query, names)

    async def find(self, request: Request, query: str, ruleset: str = "") -> Item:
        unknown = _("You have saved nothing called “{name}”.", name=query[:100])
        labels = await self.labels(request, ruleset)
        return await self.at(request, LibraryKey.of(*await TURNS.run(pick, query, labels, unknown)))

    async def at(self, request: Request, library_key: LibraryKey) -> Item:
        if (item := await self.get(Owner.of(request), library_key)) is None:
            raise OutOfDate
        return item

    async def get(self, owner: Owner, library_key: LibraryKey) -> Item | None:
        return (await self.versioned(owner, library_key))[0]

    async def versioned(self, owner: Owner, library_key: LibraryKey) -> tuple[Item | None, int]:
        """The item and its row's version, which `row` needs in order to replace it."""
        row = await self._store.record(*owner, self._kind(library_key.ruleset), library_key.key)
        return (await read_document(row.document, self._item), row.version) if row else (None, 0)

    async def all(self, request: Request, ruleset: str = "") -> list[Item]:
        items: list[Item] = []
        for game in [ruleset] if ruleset else RULESETS:
            rows = await self._store.records(request.guild, request.user, self._kind(game))
            for start in range(0, len(rows), _FEW):
                items += (decode(row.document, self._item) for row in rows[start : start + _FEW])
                await asyncio.sleep(0)
        return sorted(items, key=lambda item: item.name.casefold())

    async def clashes(self, request: Request, items: Sequence[LibraryItem]) -> list[bool]:
        """For each, whether its name is taken. Refuses if the rest would not fit."""
        names = await self.names(request)
        taken = await TURNS.run(_clashes, names, items)
        added = Counter(item.ruleset for item, clash in zip(items, taken, strict=True) if not clash)
        if any(len(names[ruleset]) + count > self.limit for ruleset, count in added.items()):
            raise Refusal(
                _(
                    "You can keep at most {limit} of these for each game. Delete some first.",
                    limit=self.limit,
                )
            )
        return taken

    async def put(
        self, request: Request, items: Sequence[Item], merge: Callable[[Item, Item], Item] | None = None
    ) -> None:
        """Saves items in small batches, so that fights can be saved in between.

        If a name is taken, `merge(old, new)` gives the item to save.
        """
        owner = Owner.of(request)
        if len(items) > _FEW:  # so that none is saved unless all fit
            await self._require_room(owner, await FILES.run(self._sizes, items))
        for ruleset in RULESETS:
            ours = [item for item in items if item.ruleset == ruleset]
            for start in range(0, len(ours), _FEW):
                batch = {LibraryKey.of(ruleset, item.name).key: item for item in ours[start : start + _FEW]}
                rows = await self._store.records(*owner, self._kind(ruleset), batch)
                versions = {row.key: row.version for row in rows}
                if merge:
                    batch |= {r.key: merge(decode(r.document, self._item), batch[r.key]) for r in rows}
                await self.commit(
                    owner, (self.row(owner, item, versions.get(key, 0)) for key, item in batch.items())
                )

    async def delete(self, request: Request, item: Item) -> None:
        owner = Owner.of(request)
        await self.commit(owner, [self.drop(owner, LibraryKey.of(item.ruleset, item.name))])

    def row(self, owner: Owner, item: Item, after: int) -> RecordRow:
        key = LibraryKey.of(item.ruleset, item.name).key
        return RecordRow(*owner, self._kind(item.ruleset), key, item.name, after + 1, encode(item))

    def drop(self, owner: Owner, library_key: LibraryKey) -> RecordDrop:
        return RecordDrop(*owner, self._kind(library_key.ruleset), library_key.key)

    async def commit(self, owner: Owner, writes: Iterable[Write]) -> None:
        writes = list(writes)
        sizes: dict[str, dict[str, int]] = {}
        for write in writes:
            if isinstance(write, RecordRow | RecordDrop):
                size = len(write.document) if isinstance(write, RecordRow) else 0
                sizes.setdefault(write.kind, {})[write.key] = size
        await self._require_room(owner, sizes)
        try:
            await self._store.commit(*writes)
        except Conflict:
            raise Refusal(CHANGED_MEANWHILE) from None
        finally:
            self.forget(owner)

    def forget(self, owner: Owner) -> None:
        self._changes += 1
        self._names.pop(owner, None)

    def _sizes(self, items: Sequence[Item]) -> dict[str, dict[str, int]]:
        sizes: dict[str, dict[str, int]] = {}
        for item in items:
            key = LibraryKey.of(item.ruleset, item.name).key
            sizes.setdefault(self._kind(item.ruleset), {})[key] = len(encode(item))
        return sizes

    async def _require_room(self, owner: Owner, sizes: dict[str, dict[str, int]]) -> None:
        """`sizes` are those about to be written, by kind and key. A full library may still shrink."""
        for kind, written in sizes.items():
            stored, added = await self._store.record_bytes(*owner, kind), sum(written.values())
            if stored + added <= MAX_LIBRARY_BYTES:
                continue
            growth = added - await self._store.record_bytes(*owner, kind, written)
            if growth > 0 and stored + growth > MAX_LIBRARY_BYTES:
                raise Refusal(
                    _(
                        "You can keep at most {megabytes} MB of these for each game. Delete some first.",
                        megabytes=MAX_LIBRARY_BYTES // MEGABYTE,
                    )
                )

    def _kind(self, ruleset: str) -> str:
        return f"{self.kind}:{ruleset}"


def labelled(names: dict[str, list[str]]) -> dict[str, tuple[str, str]]:
    """The ruleset and name behind each label. A name that both games have gets its game added."""
    uses = Counter(name.casefold() for listed in names.values() for name in listed)
    return {
        f"{name} ({game})" if uses[name.casefold()] > 1 else name: (game, name)
        for game, listed in names.items()
        for name in listed
    }


def _weight(names: dict[str, list[str]]) -> int:
    return _LEAST_WEIGHT + sum(map(len, names.values()))


def _clashes(names: dict[str, list[str]], items: Sequence[LibraryItem]) -> list[bool]:
    taken = {(ruleset, fold(name)) for ruleset, listed in names.items() for name in listed}
    return [(item.ruleset, fold(item.name)) in taken for item in items]
