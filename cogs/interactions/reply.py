"""One answer to one interaction, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import discord

from cogs.discord_internals import StatelessView
from cogs.text import clip
from combat.service import View

Control = dict[str, Any]  # a button or a menu, as Discord takes it
BUTTON, MENU = discord.ComponentType.button.value, discord.ComponentType.string_select.value
_ROW = discord.ComponentType.action_row.value
MAX_CONTENT = 2000
_BUTTONS_IN_A_ROW = 5


def components(controls: Sequence[Control]) -> StatelessView:
    """Lays controls out in rows: up to five buttons, or one menu."""
    unique: dict[str, Control] = {}
    for control in controls:  # Discord refuses a message that repeats a custom id
        unique.setdefault(control["custom_id"], control)
    rows: list[list[Control]] = []
    for control in unique.values():
        if rows and len(rows[-1]) < _BUTTONS_IN_A_ROW and control["type"] == rows[-1][0]["type"] == BUTTON:
            rows[-1].append(control)
        else:
            rows.append([control])
    return StatelessView([{"type": _ROW, "components": row} for row in rows])


@dataclass(slots=True)
class Reply:
    content: str = ""
    embed: discord.Embed | None = None
    controls: Sequence[Control] = ()
    files: Sequence[tuple[str, bytes, str | None]] = ()  # name, content and alt text
    private: bool = True
    pings: Sequence[int] = ()
    confidential: bool = False  # the command's options hold a secret, so they must not be shown
    replaces: bool = False  # if a private message was clicked, this takes its place
    updates: bool = False  # this is the public card that was clicked, brought up to date
    # Opened instead of the message, unless the interaction has been deferred or is itself a form.
    form: discord.ui.Modal | None = None
    saved: View | None = None  # the action that was saved, to be reported later if this can't be sent

    def fingerprint(self) -> int:
        """The same for two replies that show the same turn's card."""
        embed = self.embed
        text = None if embed is None else (embed.title, embed.description, embed.footer.text)
        return hash((text, *(control["custom_id"] for control in self.controls), *self.files))

    def message(self, files_as: str = "files") -> dict[str, Any]:
        """Arguments for discord.py. Edits call the files `attachments`."""
        mentioned: list[discord.abc.Snowflake] = [discord.Object(user) for user in self.pings]
        return {
            "content": clip(self.content, MAX_CONTENT) or None,
            "embeds": [] if self.embed is None else [self.embed],
            "view": components(self.controls),
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, roles=False, users=mentioned, replied_user=False
            ),
            files_as: [discord.File(BytesIO(data), name, description=alt) for name, data, alt in self.files],
        }
