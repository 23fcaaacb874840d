"""Finds out whether a pressed message is its channel's last, with no intent and no call.

Discord sends the channel's `last_message_id` with each interaction. discord.py drops it in favour of its
cached channel, which only the guild messages intent would keep current, so it is read from the raw event.
"""

from typing import Any
from weakref import WeakKeyDictionary

import discord
from cachetools import FIFOCache

from cogs.discord_internals import watch_raw_interactions

_REMEMBERED = 4096  # interactions
_last_messages = WeakKeyDictionary[discord.Client, FIFOCache[int, int]]()  # by the interaction's id


def watch_last_messages(client: discord.Client) -> None:
    """Begins to note the last message for each click. Calling it again does nothing."""
    if client in _last_messages:
        return
    noted = _last_messages[client] = FIFOCache[int, int](_REMEMBERED)

    def note(data: Any) -> None:
        if "message" in data and (last := data.get("channel", {}).get("last_message_id")):
            noted[int(data["id"])] = int(last)

    watch_raw_interactions(client, note)


def pressed_last_message(interaction: discord.Interaction) -> int:
    """The id of the message that was pressed, or 0 if there is none or a later one is known."""
    if interaction.message is None:
        return 0
    noted = _last_messages.get(interaction.client)
    last = noted.get(interaction.id, 0) if noted else 0
    return interaction.message.id if last <= interaction.message.id else 0
