"""Remembers two cards in each channel: the latest, and the newest that shows the order.

A button on the latest updates it. The one with the order, the live tracker, is edited when the fight changes.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sized
from dataclasses import dataclass, field
from functools import partial

import discord
from cachetools import LRUCache

from cogs.cards.outcome import Card, card_embed, card_reply
from cogs.cards.rendering import rendered
from cogs.interactions.last_message import watch_last_messages
from cogs.interactions.reply import Reply
from cogs.interactions.sending import SEND_FAILURES
from cogs.interactions.tasks import BackgroundTasks
from combat.refusals import Refusal
from combat.service import Request, Service
from models.errors import Unavailable

logger = logging.getLogger(__name__)

Edit = Callable[..., Awaitable[object]]

_MOST_CHANNELS = 4096
_BUSY = 4  # users waiting; the event loop looks idle while they wait for the database
# All in seconds.
_TOKEN_LIFE = 14.5 * 60  # edits use the interaction's token, which lasts 15 minutes
_IDLE_LAP = 0.001  # the event loop counts as idle if it comes round this quickly
_OVERDUE = 5  # an edit that has waited this long is made even if the loop is busy
_PAUSE_WHEN_BUSY = 0.05
_PAUSE_BETWEEN_EDITS = 0.005  # an edit's cost shows only once its fight has been read


@dataclass(slots=True, eq=False)
class PostedCard:
    request: Request  # that it last answered
    card: Card
    message_id: int = 0  # set once it has been sent
    edit: Edit | None = None
    editable_until: float = 0
    fingerprint: int = 0  # of what it shows now, or 0 if that is not known
    stale: bool = False
    writers: set[int] = field(default_factory=set)  # interactions whose replies are on their way to it
    editing: bool = False
    overlapped: bool = False  # two writes were under way at once, and either may have arrived last


@dataclass(slots=True)
class ChannelCards:
    latest: PostedCard | None = None
    tracker: PostedCard | None = None


class LiveTrackers:
    def __init__(self, service: Service, tasks: BackgroundTasks, delay: float) -> None:
        self.users_waiting: Sized = ()  # set by the dispatcher
        self._service, self._tasks, self._delay = service, tasks, delay
        self._channels = LRUCache[int, ChannelCards](_MOST_CHANNELS)
        self._due: dict[PostedCard, float] = {}  # when each edit may be made, soonest first
        self._running = False

    def latest_card(self, channel: int, message_id: int) -> Card | None:
        """The channel's latest card, if it is this message."""
        cards = self._channels.get(channel) if message_id else None
        return cards.latest.card if cards and cards.latest and cards.latest.message_id == message_id else None

    def has_tracker(self, channel: int) -> bool:
        """Whether a card with the order can still be edited, or is on its way."""
        tracker = cards.tracker if (cards := self._channels.get(channel)) else None
        return bool(tracker and (tracker.writers or (tracker.edit and self._is_live(tracker))))

    def note_card(self, request: Request, card: Card, *, updates: bool) -> None:
        """Makes this the channel's latest card.

        Call it before the card is sent, or the older tracker could be edited to show the new turn.
        """
        cards = self._channels.setdefault(request.channel, ChannelCards())
        if updates and (posted := cards.latest):
            posted.overlapped = posted.overlapped or posted.editing or bool(posted.writers)
            posted.request, posted.card, posted.stale = request, card, False
            self._due.pop(posted, None)
        else:
            posted = cards.latest = PostedCard(request, card)
        posted.writers.add(request.id)
        if not card.has_order:
            self.mark_stale(request.channel)
        elif cards.tracker is not posted:
            if cards.tracker:
                self._due.pop(cards.tracker, None)
            cards.tracker = posted

    def note_sent(self, interaction: discord.Interaction, reply: Reply, message_id: int | None) -> None:
        """Call it for every public reply. `message_id` is that of a new message, and `None` for an update."""
        watch_last_messages(interaction.client)
        if (cards := self._channels.get(interaction.channel_id or 0)) is None:
            return
        if message_id and cards.latest and 0 < cards.latest.message_id < message_id:
            cards.latest = None
        if (posted := self._written_by(interaction)) is None:
            return
        if message_id:  # an interaction's webhook needs no permission in the channel
            posted.message_id, posted.edit = (
                message_id,
                partial(interaction.followup.edit_message, message_id),
            )
        else:
            posted.edit = interaction.edit_original_response
        posted.editable_until, posted.fingerprint = time.monotonic() + _TOKEN_LIFE, reply.fingerprint()
        self._schedule(posted)

    def note_failed(self, interaction: discord.Interaction, reply: Reply) -> None:
        """A card that could not be sent or updated takes no more updates."""
        if not reply.private and (posted := self._written_by(interaction)):
            cards = self._channels[posted.request.channel]
            cards.latest, posted.stale = None if cards.latest is posted else cards.latest, True
            self._schedule(posted)

    def mark_stale(self, channel: int) -> None:
        """Asks for an edit of the live tracker. Changes that come close together share one."""
        if (cards := self._channels.get(channel)) and cards.tracker:
            cards.tracker.stale = True
            self._schedule(cards.tracker)

    def _written_by(self, interaction: discord.Interaction) -> PostedCard | None:
        """The remembered card that this interaction's reply was for. The reply is no longer on its way."""
        cards = self._channels.get(interaction.channel_id or 0)
        for posted in (cards.latest, cards.tracker) if cards else ():
            if posted and interaction.id in posted.writers:
                posted.writers.remove(interaction.id)
                return posted
        return None

    def _schedule(self, posted: PostedCard) -> None:
        if posted.writers or posted.editing:
            return
        if posted.overlapped:
            posted.overlapped, posted.stale, posted.fingerprint = False, True, 0
        if posted.stale and posted.edit and self._is_live(posted):
            self._due.setdefault(posted, time.monotonic() + self._delay)
            if not self._running:
                self._running = True
                self._tasks.start(self._start_due_edits())

    async def _start_due_edits(self) -> None:
        """Replies have a deadline and edits have none, so edits wait until no user does."""
        while self._due:
            posted, due = next(iter(self._due.items()))
            before = time.monotonic()
            await asyncio.sleep(max(0, due - before))
            now = time.monotonic()
            overdue = now - due > _OVERDUE
            if len(self.users_waiting) >= _BUSY and not overdue:
                await asyncio.sleep(_PAUSE_WHEN_BUSY)
            elif self._due.get(posted) == due and (now - before < _IDLE_LAP or overdue):
                del self._due[posted]
                if posted.edit and self._is_live(posted):
                    posted.editing, posted.stale = True, False
                    self._tasks.start(self._edit(posted, posted.edit))
                    if self._due and not overdue:
                        await asyncio.sleep(_PAUSE_BETWEEN_EDITS)
        self._running = False

    async def _edit(self, posted: PostedCard, edit: Edit) -> None:
        try:
            view = await self._service.view(posted.request, even_ended=True, public=True)
            embed, _fits = await rendered(view, partial(card_embed, posted.card, view))
            reply = await card_reply(posted.card, view, embed)
            # An edit that changed nothing would still mark the card as edited, and so reveal a hidden action.
            if (fingerprint := reply.fingerprint()) != posted.fingerprint and self._is_live(posted):
                message = reply.message("attachments")
                del message["content"]  # the announcement of the turn stays
                await edit(**message)
                posted.fingerprint = fingerprint
        except (*SEND_FAILURES, Refusal, Unavailable) as error:
            logger.info("The tracker in channel %d was not updated: %r", posted.request.channel, error)
            if isinstance(error, discord.HTTPException) and error.status < 429:
                posted.edit = None  # deleted or archived: asking again would count towards a ban
        finally:
            posted.editing = False
        self._schedule(posted)

    def _is_live(self, posted: PostedCard) -> bool:
        cards = self._channels.get(posted.request.channel)
        remembered = cards is not None and posted in (cards.latest, cards.tracker)
        return remembered and time.monotonic() < posted.editable_until
