"""Keeping each channel's newest tracker card current. Older cards are never edited."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

import discord

from cogs.interactions.dispatcher import SEND_FAILURES, InteractionDispatcher, remember
from cogs.interactions.reply import Reply
from combat.refusals import Refusal
from models.errors import Unavailable

logger = logging.getLogger(__name__)

Redraw = Callable[[], Awaitable[Reply]]
Edit = Callable[..., Awaitable[object]]

# All in seconds.
_TOKEN_LIFE = 14.5 * 60
_CALM_LAP = 0.001  # of the event loop
_OVERDUE = 5  # after which an edit takes the next lap, calm or not


@dataclass(slots=True)
class LiveTracker:
    redraw: Redraw
    expires: float
    edit: Edit | None = None  # once it has been sent, and while no edit is under way
    look: int = 0
    stale: bool = False


class LiveTrackers:
    def __init__(self, dispatcher: InteractionDispatcher, delay: float) -> None:
        self._dispatcher, self._delay = dispatcher, delay
        self._cards: dict[int, LiveTracker] = {}
        self._due: dict[int, float] = {}  # when each channel's edit may be made, soonest first
        self._working = False

    def follow(self, interaction: discord.Interaction, reply: Reply, redraw: Redraw) -> None:
        """The older card is given up now, and not once this is sent, or it could show the new turn."""
        channel = interaction.channel_id or 0
        remember(self._cards, channel, card := LiveTracker(redraw, time.monotonic() + _TOKEN_LIFE))
        self._due.pop(channel, None)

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

    def _schedule(self, channel: int, card: LiveTracker) -> None:
        if card.stale and card.edit and self._is_live(channel, card):
            self._due.setdefault(channel, time.monotonic() + self._delay)
            if not self._working:
                self._working = True
                self._dispatcher.start(self._work())

    async def _work(self) -> None:
        """Replies have a deadline and edits have none, so these wait for the event loop to be idle."""
        while self._due:
            channel, due = next(iter(self._due.items()))
            lap = time.monotonic()
            await asyncio.sleep(max(0, due - lap))
            now = time.monotonic()
            if self._due.get(channel) == due and (now - lap < _CALM_LAP or now - due > _OVERDUE):
                del self._due[channel]
                if (card := self._cards.get(channel)) and (edit := card.edit):
                    card.edit, card.stale = None, False
                    self._dispatcher.start(self._update(channel, card, edit))
        self._working = False

    async def _update(self, channel: int, card: LiveTracker, edit: Edit) -> None:
        try:
            reply = await card.redraw()
            # An edit that changed nothing would still mark the card, and so betray a hidden action.
            if (look := reply.look()) != card.look and self._is_live(channel, card):
                message = reply.message("attachments")
                del message["content"]  # the announcement stands
                await edit(**message)
                card.look = look
        except (*SEND_FAILURES, Refusal, Unavailable) as error:
            logger.info("The tracker in channel %d was not updated: %r", channel, error)
            if isinstance(error, discord.HTTPException) and error.status < 429:
                return  # deleted or archived: asking again would count towards a ban
        card.edit = edit
        self._schedule(channel, card)

    def _is_live(self, channel: int, card: LiveTracker) -> bool:
        return self._cards.get(channel) is card and time.monotonic() < card.expires
