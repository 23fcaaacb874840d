"""Deleting what is stored about one user."""

import re
from collections.abc import Sequence
from typing import Any

from combat.service.channels import Channels, Loaded
from combat.service.messages import Request
from combat.service.shelves import Owner, Shelf
from models.rows import FightDrop, LogDrop, LogRewrite, Write
from models.store import Store


class Erasure:
    def __init__(self, store: Store, channels: Channels, shelves: Sequence[Shelf[Any]]) -> None:
        self._store, self._channels, self._shelves = store, channels, shelves

    async def erase(self, request: Request) -> None:
        """Here, and on every server where they have saved anything. If cut short, it can be run again."""
        for guild in await self._store.guilds_of(request.user) | {request.guild}:
            for fight, channel in await self._store.fights_of(guild):
                async with self._channels.lock(channel):
                    if writes := await self._without(request.user, fight):
                        await self._store.commit(*writes)
                        self._channels.forget(channel)
            await self._store.drop_owned(guild, request.user)
            for shelf in self._shelves:
                shelf.forget(Owner(guild, request.user))

    async def _without(self, user: int, fight: int) -> list[Write]:
        """Their own fight goes. Another GM's is the whole table's, so their part in it passes to that GM."""
        if (row := await self._store.fight(fight)) is None:
            return []
        if (gm := Loaded.of(row).fight.gm) == user:
            return [FightDrop(fight), LogDrop(fight)]
        # An id is unlike any other number, so this finds it in every field, those of undo included.
        theirs, successor = re.compile(rb"(?<![0-9])%d(?![0-9])" % user), b"%d" % gm
        writes: list[Write] = [
            LogRewrite(fight, entry, theirs.sub(successor, document))
            for entry, document in await self._store.whole_log(fight)
            if b"%d" % user in document
        ]
        if theirs.search(row.document):
            writes.append(row._replace(version=row.version + 1, document=theirs.sub(successor, row.document)))
        return writes
