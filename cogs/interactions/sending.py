"""Sends a reply. The calls depend on the kind of interaction, and on whether it has been deferred."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeGuard, cast

import aiohttp
import discord
from discord import InteractionType

from cogs.interactions.reply import BUTTON, MENU, Control, Reply, components
from cogs.language import code_of, language
from combat.text import _

SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)
_QUICK_UPLOAD = 256 * 1024  # bytes; a 1 Mbit/s uplink takes 2 of the 3 seconds over these


async def defer(interaction: discord.Interaction) -> None:
    """A command is deferred privately, and a click as an update of its message."""
    await interaction.response.defer(ephemeral=True, thinking=interaction.message is None)


async def send(interaction: discord.Interaction, reply: Reply) -> int | None:
    """Returns the message's id if the reply is a new message, rather than a form or an edit."""
    response, clicked = interaction.response, interaction.message
    if reply.form and not response.is_done() and interaction.type is not InteractionType.modal_submit:
        reply.form.stop()
        await response.send_modal(reply.form)
        return None
    if not response.is_done() and sum(len(data) for _name, data, _alt in reply.files) > _QUICK_UPLOAD:
        await defer(interaction)
    if reply.updates or (
        reply.replaces and reply.private and clicked is not None and clicked.flags.ephemeral
    ):
        await _update(interaction, **reply.message("attachments"))
    elif clicked is None and response.is_done() and reply.private:
        await interaction.edit_original_response(**reply.message("attachments"))
    else:
        return await _send_new(interaction, reply)
    return None


async def post_in_channel(interaction: discord.Interaction, reply: Reply, plain_text: str) -> bool:
    """Sends a reply as an ordinary message, and says whether that worked.

    `plain_text` takes the place of an embed or a file that the bot may not send.
    """
    allowed, channel = interaction.app_permissions, interaction.channel
    if not may_post(channel, allowed):
        return False
    if not allowed.embed_links or (reply.files and not allowed.attach_files):
        reply = replace(reply, content=f"{reply.content}\n{plain_text}".strip(), embed=None, files=())
    try:
        await channel.send(**reply.message())
    except SEND_FAILURES:
        return False
    return True


def may_post(channel: object, allowed: discord.Permissions) -> TypeGuard[discord.abc.Messageable]:
    if isinstance(channel, discord.Thread):
        return allowed.send_messages_in_threads
    return allowed.send_messages and isinstance(channel, discord.abc.Messageable)


async def _send_new(interaction: discord.Interaction, reply: Reply) -> int | None:
    """The id of the new message. A public card is never an edit of a deferral, since edits don't ping."""
    response = interaction.response
    if interaction.message is not None:
        await _reset_menus(interaction, interaction.message)
    elif response.is_done():
        await interaction.edit_original_response(content=_done(interaction))
    elif reply.confidential and not reply.private and interaction.type is InteractionType.application_command:
        # Anyone can read the options of a command whose first response is public.
        await response.send_message(_done(interaction), ephemeral=True)
    if not response.is_done():
        return (await response.send_message(**reply.message(), ephemeral=reply.private)).message_id
    message: discord.WebhookMessage = await interaction.followup.send(
        **reply.message(), ephemeral=reply.private, wait=True
    )
    return message.id


async def _reset_menus(interaction: discord.Interaction, clicked: discord.Message) -> None:
    """A menu keeps its choice until its message is updated, and till then won't send that option again.

    An option that opens a form can't update the message, so the form's submission does.
    """
    data: Mapping[str, Any] = interaction.data or {}
    if data.get("component_type") == BUTTON:
        return
    rows = (row for row in clicked.components if isinstance(row, discord.ActionRow))
    controls = [cast(Control, control.to_dict()) for row in rows for control in row.children]
    if any(control["type"] == MENU for control in controls):
        with suppress(discord.NotFound):  # the message has been dismissed, and the reply is still wanted
            await _update(interaction, view=components(controls))


async def _update(interaction: discord.Interaction, **message: Any) -> None:
    if interaction.response.is_done():
        await interaction.edit_original_response(**message)
    else:
        await interaction.response.edit_message(**message)


def _done(interaction: discord.Interaction) -> str:
    return language(code_of(interaction))(_("Done."))
