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
Edit = Callable[..., Awaitable[object]]

# All in seconds.
_TOKEN_LIFE = 14.5 * 60
_CALM_LAP = 0.001  # of the event loop
_LONGEST_WAIT = 5  # for a calm one


@dataclass(slots=True)
class Card:
    redraw: Redraw
    expires: float
    edit: Edit | None = None  # once it has been sent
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
        remember(self._cards, channel, card := Card(redraw, time.monotonic() + _TOKEN_LIFE))

        def sent(shown: Reply, message: int) -> None:
            # Through the interaction's token, which needs no permission in the channel.
            card.edit, card.look = partial(interaction.followup.edit_message, message), shown.look()
            self._schedule(channel, card)

        reply.sent = sent

    def touch(self, channel: int) -> None:
        """Changes that come close together cost one edit."""
        if card := self._cards.get(channel):
            card.stale = True
            self._schedule(channel, card)

    def _schedule(self, channel: int, card: Card) -> None:
        if card.stale and card.edit and not card.refreshing:
            card.refreshing = True
            self._desk.start(self._refresh(channel, card, card.edit))

    async def _refresh(self, channel: int, card: Card, edit: Edit) -> None:
        try:
            while card.stale:
                await asyncio.sleep(self._delay)
                await self._give_way(channel, card)
                if not self._is_live(channel, card):
                    return
                card.stale = False
                await self._update(channel, card, edit)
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

    async def _update(self, channel: int, card: Card, edit: Edit) -> None:
        """An edit that changed nothing would still mark the card, and so betray a hidden action."""
        reply = await card.redraw()
        if (look := reply.look()) != card.look and self._is_live(channel, card):
            message = reply.message("attachments")
            del message["content"]  # the announcement stands
            await edit(**message)
            card.look = look

    def _is_live(self, channel: int, card: Card) -> bool:
        return self._cards.get(channel) is card and time.monotonic() < card.expires
