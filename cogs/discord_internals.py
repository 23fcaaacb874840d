"""Every use of a part of discord.py that it does not document. `pyproject.toml` pins its minor version."""

from collections.abc import Callable
from typing import Any

import discord
import yarl
from discord.ext import commands
from discord.gateway import DiscordWebSocket, ReconnectWebSocket

__all__ = [
    "ReconnectWebSocket",
    "ReconnectingBot",
    "StatelessView",
    "cog_of",
    "put_commands",
    "role_ids",
    "set_api_url",
    "set_gateway_url",
    "watch_raw_interactions",
]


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


def role_ids(user: discord.User | discord.Member) -> tuple[int, ...]:
    """`Member.roles` needs the server in the cache, and a server that has no bot user is never there."""
    return tuple(user._roles) if isinstance(user, discord.Member) else ()


def cog_of(interaction: discord.Interaction) -> object:
    """The cog whose command is being run or completed."""
    return getattr(interaction.command, "binding", None)


class StatelessView(discord.ui.View):
    """Sends ready-made rows of components. discord.py keeps nothing for a view that says it is finished."""

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows

    def is_finished(self) -> bool:
        return True

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows


def watch_raw_interactions(client: discord.Client, watcher: Callable[[Any], None]) -> None:
    """Calls `watcher` with each interaction as Discord sent it, before discord.py parses it."""
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def watch_and_parse(data: Any) -> None:
        watcher(data)
        parse(data)

    parsers["INTERACTION_CREATE"] = watch_and_parse
