"""Deleting what is stored about one user."""

import re
from collections.abc import Sequence
from typing import Any

from combat.service.fights.channels import Channels
from combat.service.library.base import Library, Owner
from combat.service.requests import Request
from combat.service.storage.decoding import LARGE
from combat.service.workers import FILES
from models.rows import FightDrop, LogDrop, LogRewrite
from models.store import Store


class Erasure:
    def __init__(self, store: Store, channels: Channels, libraries: Sequence[Library[Any]]) -> None:
        self._store, self._channels, self._libraries = store, channels, libraries

    async def erase(self, request: Request) -> None:
        """Erases the user on this server and wherever they have saved anything. It is safe to run again."""
        for guild in await self._store.guilds_of(request.user) | {request.guild}:
            for fight, channel in await self._store.fights_of(guild):
                await self._leave(request.user, fight, channel)
            await self._store.drop_owned(guild, request.user)
            for library in self._libraries:
                library.forget(Owner(guild, request.user))

    async def _leave(self, user: int, fight: int, channel: int) -> None:
        """Deletes a fight that the user is GM of. In any other, replaces the user's id with its GM's.

        Most of the log is rewritten without the lock, so that play goes on. The lock covers the rest.
        """
        rewritten = 0  # the version up to which the log is done
        if (row := await self._store.fight(fight)) and (gm := row.gm_id) != user:
            await self._rewrite_log(fight, user, gm)
            rewritten = row.version
        async with self._channels.lock(channel):
            if (row := await self._store.fight(fight)) is None:
                return
            if (gm := row.gm_id) == user:
                await self._store.commit(FightDrop(fight), LogDrop(fight))
                self._channels.forget(channel)
                return
            if row.version > rewritten:
                await self._rewrite_log(fight, user, gm, since=rewritten)
            if (document := await _with_user_replaced(row.document, user, gm)) != row.document:
                await self._store.commit(row._replace(version=row.version + 1, document=document))
                self._channels.forget(channel)

    async def _rewrite_log(self, fight: int, user: int, gm: int, since: int = 0) -> None:
        async for page in self._store.log_pages(fight, since):
            writes = [
                LogRewrite(fight, entry, passed)
                for entry, document in page
                if (passed := await _with_user_replaced(document, user, gm)) != document
            ]
            if writes:
                await self._store.commit(*writes)


async def _with_user_replaced(document: bytes, user: int, gm: int) -> bytes:
    """Replaces the id in the raw JSON, so in every field and undo patch. No other number is so long."""
    if b"%d" % user not in document:
        return document
    # A pattern that begins with plain text is searched for many times faster than one that looks behind.
    whole_id = re.compile(rb"%d(?<![0-9]%d)(?![0-9])" % (user, user))
    if len(document) <= LARGE:
        return whole_id.sub(b"%d" % gm, document)
    return await FILES.run(whole_id.sub, b"%d" % gm, document)
