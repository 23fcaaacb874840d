"""Reminds whoever a play-by-post fight has been waiting for."""

import asyncio
import logging
import time
from contextlib import suppress

import discord

from bot.client import Runda
from cogs.cards.tracker import group_name
from cogs.interactions.reply import Reply
from cogs.interactions.sending import SEND_FAILURES, may_post
from cogs.language import language
from cogs.text import bold
from combat.service.fights.reminders import Reminder
from combat.text import _

logger = logging.getLogger(__name__)

CHECK_EVERY = 60  # seconds


async def keep_reminding(bot: Runda) -> None:
    await bot.wait_until_ready()
    while True:
        try:
            await remind(bot, int(time.time()))
        except Exception:
            logger.exception("Reminding failed, and will be tried again in a minute")
        await asyncio.sleep(CHECK_EVERY)


async def remind(bot: Runda, now: int) -> None:
    for guild_id, channel_id in await bot.service.reminders.due(now):
        guild = bot.get_guild(guild_id)
        if not bot.serves(guild_id) or (guild and guild.unavailable):
            continue
        if (reminder := await bot.service.reminders.take(channel_id, now)) and guild:
            # The channel may be gone, or closed to the bot.
            with suppress(*SEND_FAILURES, discord.ClientException):
                await _post(guild, channel_id, reminder)


async def _post(guild: discord.Guild, channel_id: int, reminder: Reminder) -> None:
    # A thread that has gone quiet is archived, and no longer in the cache.
    channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
    if not may_post(channel, channel.permissions_for(guild.me)):
        return
    waiting_for = (
        _("The fight is waiting for {who}.", who=bold(group_name(reminder.waiting)))
        if reminder.waiting
        else _("The fight is waiting for the GM.")
    )
    text = " ".join(
        ["⏰", language(reminder.language)(waiting_for), *(f"<@{user}>" for user in reminder.pings)]
    )
    await channel.send(**Reply(text, pings=reminder.pings).message())
