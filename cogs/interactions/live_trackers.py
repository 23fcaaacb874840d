"""Keeps each channel's newest tracker card up to date. Older cards are never edited."""

import asyncio
import logging
import time
from dataclasses import dataclass

import discord
from cachetools import TTLCache

from cogs.cards.outcome import tracker_card
from cogs.interactions.reply import Reply
from cogs.interactions.sending import SEND_FAILURES
from cogs.interactions.tasks import BackgroundTasks
from combat.engine.events import Event
from combat.refusals import Refusal
from combat.service import Outcome, Request, Service
from models.errors import Unavailable

logger = logging.getLogger(__name__)

_MOST_CHANNELS = 4096
# All in seconds.
_TOKEN_LIFE = 14.5 * 60  # edits use the interaction's token, which lasts 15 minutes
_IDLE_LAP = 0.001  # the event loop counts as idle if it comes round this quickly
_OVERDUE = 5  # an edit that has waited this long is made even if the loop is busy


@dataclass(slots=True)
class LiveTracker:
    request: Request  # that the card answered
    entry: int
    events: list[Event]  # told above the tracker
    webhook: discord.Webhook | None = None  # set once the card has been sent
    message_id: int = 0
    fingerprint: int = 0  # of what the card shows now
    stale: bool = False
    editing: bool = False


class LiveTrackers:
    def __init__(self, service: Service, tasks: BackgroundTasks, delay: float) -> None:
        self._service, self._tasks, self._delay = service, tasks, delay
        self._trackers = TTLCache[int, LiveTracker](_MOST_CHANNELS, _TOKEN_LIFE)  # by channel
        self._due: dict[int, float] = {}  # when each channel's edit may be made, soonest first
        self._running = False

    def replace(self, request: Request, outcome: Outcome) -> None:
        """Makes this outcome's card the channel's live one.

        Call it before the card is sent, or the older card could be edited to show the new turn.
        """
        request = request._replace(fight=outcome.public.fight.id)
        self._trackers[request.channel] = LiveTracker(request, outcome.entry, outcome.public.events)
        self._due.pop(request.channel, None)

    def note_sent(self, interaction: discord.Interaction, reply: Reply, message_id: int) -> None:
        """If a public message is its channel's live tracker, it can be edited from now on."""
        tracker = self._trackers.get(interaction.channel_id or 0)
        if tracker and tracker.request.id == interaction.id:
            tracker.webhook = interaction.followup  # which needs no permission in the channel
            tracker.message_id, tracker.fingerprint = message_id, reply.fingerprint()
            self._schedule(tracker)

    def mark_stale(self, channel: int) -> None:
        """Asks for an edit. Changes that come close together share one."""
        if tracker := self._trackers.get(channel):
            tracker.stale = True
            self._schedule(tracker)

    def _schedule(self, tracker: LiveTracker) -> None:
        if tracker.stale and tracker.webhook and not tracker.editing and self._is_live(tracker):
            self._due.setdefault(tracker.request.channel, time.monotonic() + self._delay)
            if not self._running:
                self._running = True
                self._tasks.start(self._start_due_edits())

    async def _start_due_edits(self) -> None:
        """Replies have a deadline and edits have none, so edits wait for the event loop to be idle."""
        while self._due:
            channel, due = next(iter(self._due.items()))
            before = time.monotonic()
            await asyncio.sleep(max(0, due - before))
            now = time.monotonic()
            if self._due.get(channel) == due and (now - before < _IDLE_LAP or now - due > _OVERDUE):
                del self._due[channel]
                if (tracker := self._trackers.get(channel)) and tracker.webhook:
                    tracker.editing, tracker.stale = True, False
                    self._tasks.start(self._edit(tracker, tracker.webhook))
        self._running = False

    async def _edit(self, tracker: LiveTracker, webhook: discord.Webhook) -> None:
        try:
            view = await self._service.view(tracker.request, even_ended=True, public=True)
            reply = await tracker_card(view._replace(events=tracker.events), tracker.entry)
            # An edit that changed nothing would still mark the card as edited, and so reveal a hidden action.
            if (fingerprint := reply.fingerprint()) != tracker.fingerprint and self._is_live(tracker):
                message = reply.message("attachments")
                del message["content"]  # the announcement of the turn stays
                await webhook.edit_message(tracker.message_id, **message)
                tracker.fingerprint = fingerprint
        except (*SEND_FAILURES, Refusal, Unavailable) as error:
            logger.info("The tracker in channel %d was not updated: %r", tracker.request.channel, error)
            if isinstance(error, discord.HTTPException) and error.status < 429:
                tracker.webhook = None  # deleted or archived: asking again would count towards a ban
        tracker.editing = False
        self._schedule(tracker)

    def _is_live(self, tracker: LiveTracker) -> bool:
        return self._trackers.get(tracker.request.channel) is tracker
