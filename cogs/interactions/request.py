"""An interaction as the service's `Request`."""

import discord

from cogs.discord_internals import role_ids
from cogs.language import code_of
from combat.service import Request


def request_of(
    interaction: discord.Interaction, *, fight: int = 0, serial: int = 0, draft: int = 0
) -> Request:
    """The keywords are what a button, a menu or a form carries in its custom id."""
    permissions = interaction.permissions
    return Request(
        id=interaction.id,
        guild=interaction.guild_id or 0,
        channel=interaction.channel_id or 0,
        user=interaction.user.id,
        language=code_of(interaction),
        manager=permissions.manage_guild or permissions.administrator,
        roles=role_ids(interaction.user),
        fight=fight,
        serial=serial,
        draft=draft,
    )
