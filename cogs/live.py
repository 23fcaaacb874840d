"""Keeping each channel's newest tracker card current. Older cards are never edited."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import discord

from cogs.desk import SEND_FAILURES, Desk, remember
from cogs.reply import Reply
from combat.words import Refusal
from models.errors import Unavailable

_TOKEN_LIFE = 14.5 * 60  # seconds


@dataclass(slots=True)
class Card:
    """Edited through its interaction's token, which needs no permission in the channel."""

    interaction: discord.Interaction
    message: int | None  # none for the interaction's own response
    redraw: Callable[[], Awaitable[Reply]]
    expires: float
    stale: bool = False
    refreshing: bool = False


class LiveCards:
    def __init__(self, desk: Desk, delay: float) -> None:
        self._desk, self._delay = desk, delay
        self._cards: dict[int, Card] = {}

    def adopt(
        self, interaction: discord.Interaction, message: int | None, redraw: Callable[[], Awaitable[Reply]]
    ) -> None:
        interaction.message = None  # the clicked card, which is large and no longer needed
        card = Card(interaction, message, redraw, time.monotonic() + _TOKEN_LIFE)
        remember(self._cards, interaction.channel_id or 0, card)

    def touch(self, channel: int) -> None:
        """Changes that come close together cost one edit."""
        if card := self._cards.get(channel):
            card.stale = True
            if not card.refreshing:
                card.refreshing = True
                self._desk.start(self._refresh(channel, card))

    async def _refresh(self, channel: int, card: Card) -> None:
        try:
            while card.stale:
                await asyncio.sleep(self._delay)
                if self._cards.get(channel) is not card or time.monotonic() > card.expires:
                    return
                card.stale = False
                edit = (await card.redraw()).message("attachments")
                del edit["content"]  # the announcement stands
                if card.message:
                    await card.interaction.followup.edit_message(card.message, **edit)
                else:
                    await card.interaction.edit_original_response(**edit)
        except (*SEND_FAILURES, Refusal, Unavailable):
            card.expires = 0  # deleted, archived or replaced: the fight goes on without it
        finally:
            card.refreshing = False
