"""Every use of a part of discord.py that it does not document. `pyproject.toml` pins its minor version."""

from typing import Any

import discord
import yarl
from discord.ext import commands
from discord.gateway import DiscordWebSocket, ReconnectWebSocket

__all__ = ["ReconnectWebSocket", "ReconnectingBot", "put_commands", "set_api_url", "set_gateway_url"]


class ReconnectingBot(commands.AutoShardedBot):
    """Treats a gateway that closes before HELLO as any other failed connection: it waits and tries again.

    discord.py stops the bot if that happens after a failed attempt, and otherwise retries with no pause.
    """

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, *, initial: bool = False) -> None:
        await super().launch_shard(gateway, shard_id, initial=initial)
        self.shards[shard_id]._parent._handled_exceptions += (ReconnectWebSocket,)


def set_api_url(url: str) -> None:
    """For every client in the process."""
    discord.http.Route.BASE = url.rstrip("/")


def set_gateway_url(url: str) -> None:
    """For every client in the process."""
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url)


async def put_commands(bot: discord.Client, application_id: int, payload: list[dict[str, Any]]) -> None:
    """`CommandTree.sync` would translate every command a second time."""
    await bot.http.bulk_upsert_global_commands(application_id, payload)
