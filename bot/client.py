"""The Discord client: it owns the store and the service, from start-up to a clean stop."""

from collections.abc import Callable

import discord
from discord.ext import commands

from cogs import install
from combat.service import Service
from models.store import Store


class Runda(commands.AutoShardedBot):
    def __init__(
        self,
        database_url: str,
        *,
        roller: Callable[[int], int] | None = None,
        refresh_delay: float = 1.0,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
    ) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            shard_count=shard_count or 1,
            shard_ids=shard_ids,
        )
        self._database_url = database_url
        self._roller = roller
        self._refresh_delay = refresh_delay

    async def setup_hook(self) -> None:
        self.store = await Store.open(self._database_url)
        self.service = Service(self.store, roller=self._roller) if self._roller else Service(self.store)
        self.desk = await install(self, self.service, refresh_delay=self._refresh_delay)
        await self.tree.sync()

    async def close(self) -> None:
        await self.desk.drain()
        await super().close()
        await self.store.close()
