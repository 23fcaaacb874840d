"""Keeping each channel's newest tracker card current. Older cards are never edited."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

import discord

from cogs.desk import SEND_FAILURES, Desk, remember
from cogs.reply import Reply
from combat.words import Refusal
from models.errors import Unavailable

logger = logging.getLogger(__name__)

Redraw = Callable[[], Awaitable[Reply]]

# All in seconds.
_TOKEN_LIFE = 14.5 * 60
_CALM_LAP = 0.001  # of the event loop
_LONGEST_WAIT = 5  # for a calm one


@dataclass(slots=True)
class Card:
    """Edited through its interaction's token, which needs no permission in the channel."""

    webhook: discord.Webhook
    redraw: Redraw
    expires: float
    message: int | None = None  # until it has been sent
    look: int = 0
    stale: bool = False
    refreshing: bool = False


class LiveCards:
    def __init__(self, desk: Desk, delay: float) -> None:
        self._desk, self._delay = desk, delay
        self._cards: dict[int, Card] = {}
        self._queue = asyncio.Lock()

    def follow(self, interaction: discord.Interaction, reply: Reply, redraw: Redraw) -> None:
        """The older card is given up now, and not once this is sent, or it could show the new turn."""
        channel = interaction.channel_id or 0
        card = Card(interaction.followup, redraw, time.monotonic() + _TOKEN_LIFE, look=reply.look())
        remember(self._cards, channel, card)
        reply.sent = partial(self._sent, channel, card)

    def touch(self, channel: int) -> None:
        """Changes that come close together cost one edit."""
        if card := self._cards.get(channel):
            card.stale = True
            self._schedule(channel, card)

    def _sent(self, channel: int, card: Card, message: int | None) -> None:
        card.message = message
        self._schedule(channel, card)

    def _schedule(self, channel: int, card: Card) -> None:
        if card.stale and card.message and not card.refreshing:
            card.refreshing = True
            self._desk.start(self._refresh(channel, card, card.message))

    async def _refresh(self, channel: int, card: Card, message: int) -> None:
        try:
            while card.stale:
                await asyncio.sleep(self._delay)
                await self._give_way(channel, card)
                if not self._is_live(channel, card):
                    return
                card.stale = False
                await self._edit(channel, card, message)
        except (*SEND_FAILURES, Refusal, Unavailable) as error:
            logger.info("The tracker in channel %d was not updated: %r", channel, error)
            if isinstance(error, discord.HTTPException) and error.status < 429:
                card.expires = 0  # deleted or archived: asking again would count towards a ban
        finally:
            card.refreshing = False

    async def _give_way(self, channel: int, card: Card) -> None:
        """Replies have a deadline and edits have none, so a busy process lets these wait their turn."""
        latest = time.monotonic() + _LONGEST_WAIT
        async with self._queue:
            while self._is_live(channel, card) and (lap := time.monotonic()) < latest:
                await asyncio.sleep(0)
                if time.monotonic() - lap < _CALM_LAP:
                    return

    async def _edit(self, channel: int, card: Card, message: int) -> None:
        """An edit that changed nothing would still mark the card, and so betray a hidden action."""
        reply = await card.redraw()
        if (look := reply.look()) != card.look and self._is_live(channel, card):
            edit = reply.message("attachments")
            del edit["content"]  # the announcement stands
            await card.webhook.edit_message(message, **edit)
            card.look = look

    def _is_live(self, channel: int, card: Card) -> bool:
        return self._cards.get(channel) is card and time.monotonic() < card.expires
