"""Takes every interaction to its handler: once only, deferred if it is slow, and always answered."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

import discord
from cachetools import FIFOCache, LRUCache

from cogs.cards.outcome import short_report
from cogs.controls import forms
from cogs.controls.buttons import chosen_values
from cogs.interactions.admission import ACTIONS_A_MINUTE, SUGGESTIONS_A_MINUTE, Deadline, RateLimit
from cogs.interactions.live_trackers import LiveTrackers
from cogs.interactions.reply import Reply
from cogs.interactions.sending import SEND_FAILURES, defer, post_in_channel, send
from cogs.interactions.tasks import BackgroundTasks
from cogs.language import code_of, language
from cogs.text import clip
from combat.engine.questions import Question
from combat.refusals import OutOfDate, Refusal
from combat.text import Phrase, _
from models.errors import Unavailable

logger = logging.getLogger(__name__)

Handler = Callable[..., Awaitable[Reply]]

DEFER_AFTER = 2.0  # seconds, of the 3 that Discord allows
_MOST_AT_ONCE = 8  # for one user
_REMEMBERED = 4096  # interactions, and channels with an unsent report
_LONGEST_REPORT = 1200
_ALREADY_ANSWERED, _MALFORMED = 40060, 50035  # Discord's error codes
_FAILED = _("Something went wrong, and it has been logged. `/status` shows how the fight stands.")
_UNAVAILABLE = {
    "locked": _("The database is busy, so nothing was changed. Try again in a moment."),
    "full": _("The bot's disk is full, so nothing was changed. Tell whoever hosts it."),
    "down": _("The database can't be reached, so nothing was changed. Try again in a moment."),
}


class InteractionDispatcher:
    def __init__(self, tasks: BackgroundTasks, live_trackers: LiveTrackers) -> None:
        self.routes: dict[str, Handler] = {}  # from `cogs/routes.py`
        self.action_rate = RateLimit(ACTIONS_A_MINUTE)
        self.suggestion_rate = RateLimit(SUGGESTIONS_A_MINUTE)
        self._tasks, self._live_trackers = tasks, live_trackers
        self._deadline = Deadline()
        self._seen = FIFOCache[int, None](_REMEMBERED)  # by the interaction's id
        self._in_progress = Counter[int]()  # by user
        live_trackers.users_waiting = self._in_progress
        self._unreported = LRUCache[int, str](_REMEMBERED)  # by channel: what was saved but never shown

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Answers buttons, menus and forms. Commands come to `answer` through the `replies` decorator."""
        data: Mapping[str, Any] = interaction.data or {}
        if custom_id := data.get("custom_id"):
            await self.answer(interaction, self._route, interaction, custom_id)

    async def on_command_error(self, interaction: discord.Interaction, error: Exception) -> None:
        """Answers a command that discord.py failed to call."""
        await self.answer(interaction, _raise, error)

    async def route_chosen_option(self, interaction: discord.Interaction, _menu_number: str) -> Reply:
        """Handles a menu in which each option's value is a button's custom id."""
        return await self._route(interaction, chosen_values(interaction)[0])

    async def answer(
        self, interaction: discord.Interaction, handler: Handler, /, *args: object, **kwargs: object
    ) -> None:
        """Calls the handler with the arguments, and sends the reply that it returns."""
        if interaction.id in self._seen:
            return
        self._seen[interaction.id] = None
        if task := asyncio.current_task():
            self._tasks.add(task)
        with suppress(*SEND_FAILURES):  # if Discord can't be asked, the interaction counts as on time
            if await self._deadline.has_passed(interaction):
                logger.info("Interaction %d came too late to be answered, and was dropped", interaction.id)
                return
        deferrals: list[asyncio.Task[None]] = []
        timer = asyncio.get_running_loop().call_later(
            DEFER_AFTER, self._start_deferral, interaction, deferrals
        )
        try:
            reply = await self._call(interaction, handler, *args, **kwargs)
        finally:
            timer.cancel()
        for deferral in deferrals:
            await deferral
        try:
            await self._deliver(interaction, reply)
        except Exception:  # discord.py would not build the message, or Discord would not take it
            logger.exception("The reply to interaction %d could not be made", interaction.id)
            await self._deliver(interaction, Reply(language(code_of(interaction))(_FAILED)))

    async def drain(self) -> None:
        """Waits for every answer and tracker edit that is under way."""
        await self._tasks.wait()

    async def _route(self, interaction: discord.Interaction, custom_id: str) -> Reply:
        """A menu whose custom id has no arguments takes them from the option that was chosen."""
        route, *arguments = custom_id.split(":")
        if route not in self.routes:
            raise OutOfDate
        if not arguments and (chosen := chosen_values(interaction)):
            arguments = chosen[0].split(":")
        return await self.routes[route](interaction, *arguments)

    def _start_deferral(self, interaction: discord.Interaction, started: list[asyncio.Task[None]]) -> None:
        started.append(self._tasks.start(_defer_if_unanswered(interaction)))

    async def _call(
        self, interaction: discord.Interaction, handler: Handler, /, *args: object, **kwargs: object
    ) -> Reply:
        """Applies the user's limits, and turns whatever the handler raises into a private reply."""
        user = interaction.user.id
        if self._in_progress[user] >= _MOST_AT_ONCE:
            return _refused(interaction, _("That is too many at once. Wait for the answers to the others."))
        if wait := self.action_rate.wait(interaction):
            why = _(
                "You have reached the limit of {limit} actions a minute. Try again in {seconds} s.",
                limit=int(self.action_rate.a_minute),
                seconds=wait,
            )
            return _refused(interaction, why)
        self._in_progress[user] += 1
        try:
            return await handler(*args, **kwargs)
        except Refusal as refusal:
            return _refused(interaction, refusal.why)
        except Question as question:  # from a command that has no picker, such as `/odds`
            return _refused(interaction, question.prompt)
        except Unavailable as error:
            logger.warning("The database is %s: %r", error.reason, error.__cause__)
            return _refused(interaction, _UNAVAILABLE[error.reason])
        except Exception:
            logger.exception("Interaction %d failed", interaction.id)
            return _refused(interaction, _FAILED)
        finally:
            self._in_progress[user] -= 1
            if not self._in_progress[user]:
                del self._in_progress[user]

    async def _deliver(self, interaction: discord.Interaction, reply: Reply) -> None:
        channel = interaction.channel_id or 0
        if earlier := self._unreported.get(channel, ""):
            heading = language(code_of(interaction))(_("Saved earlier, but its card could not be sent:"))
            reply.content = f"{reply.content}\n{heading}\n{earlier}".strip()
        try:
            message_id = await send(interaction, reply)
        except SEND_FAILURES as error:
            self._live_trackers.note_failed(interaction, reply)
            code = getattr(error, "code", None)
            if code == _MALFORMED:
                raise
            logger.warning("The reply to interaction %d failed: %s", interaction.id, error)
            if reply.private or reply.saved is None or code == _ALREADY_ANSWERED:
                return
            report = short_report(reply.saved)
            if not await post_in_channel(interaction, reply, report):
                logger.info("Interaction %d will be reported by the next reply", interaction.id)
                self._unreported[channel] = clip(f"{earlier}\n{report}".strip(), _LONGEST_REPORT)
                return
        else:
            if not reply.private:
                self._live_trackers.note_sent(interaction, reply, message_id)
        if not reply.private:
            self._unreported.pop(channel, None)


async def _raise(error: Exception) -> Reply:
    raise error


def _refused(interaction: discord.Interaction, why: Phrase) -> Reply:
    """A form that is refused here was not kept as a draft, so its text goes back to the user as a file."""
    reader = language(code_of(interaction))
    reply = Reply(reader(why))
    if transcript := forms.transcript(reader, interaction):
        reply.content += "\n" + reader(_("What you typed is in the file."))
        reply.files = [("form.txt", transcript.encode(), None)]
    return reply


async def _defer_if_unanswered(interaction: discord.Interaction) -> None:
    if not interaction.response.is_done():
        with suppress(*SEND_FAILURES):
            await defer(interaction)
