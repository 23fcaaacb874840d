"""One answer to one interaction, as plain data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import discord
import msgspec

from cogs.text import clip

Control = discord.ui.Button[Any] | discord.ui.Select[Any]
MAX_CONTENT = 2000


@dataclass(slots=True)
class Reply:
    content: str = ""
    embed: discord.Embed | None = None
    controls: Sequence[Control] = ()
    files: Sequence[tuple[str, bytes, str | None]] = ()  # name, content and alt text
    private: bool = True
    pings: Sequence[int] = ()
    replaces: bool = False  # the private message that was clicked, if it was one
    form: discord.ui.Modal | None = None  # shown instead, unless it is too late for one
    report: str = ""  # what was saved, for telling later if this can't be sent
    sent: Callable[["Reply", int], None] | None = None  # is given this, and the id of the new message

    def look(self) -> int:
        """The same for two replies that show the same card."""
        embed = None if self.embed is None else msgspec.json.encode(self.embed.to_dict())
        return hash((embed, *(control.custom_id for control in self.controls), *self.files))

    def message(self, files_as: str = "files") -> dict[str, Any]:
        """Arguments for discord.py. Edits call the files `attachments`."""
        # Clicks are routed by their custom id. A stopped view is only drawn, and never kept in memory.
        view = discord.ui.View(timeout=None)
        for control in self.controls:
            view.add_item(control)
        view.stop()
        mentioned: list[discord.abc.Snowflake] = [discord.Object(user) for user in self.pings]
        return {
            "content": clip(self.content, MAX_CONTENT) or None,
            "embeds": [] if self.embed is None else [self.embed],
            "view": view,
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, roles=False, users=mentioned, replied_user=False
            ),
            files_as: [discord.File(BytesIO(data), name, description=alt) for name, data, alt in self.files],
        }
