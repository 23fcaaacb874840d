"""The one path that every interaction takes: once only, deferred if slow, answered whatever happens."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeGuard

import aiohttp
import discord

from cogs.controls import forms
from cogs.discord_internals import role_ids
from cogs.interactions.admission import ACTIONS_A_MINUTE, SUGGESTIONS_A_MINUTE, Deadline, RateLimit
from cogs.interactions.reply import Reply
from cogs.interactions.sending import defer, send
from cogs.language import code_of, language
from cogs.text import clip
from combat.engine.questions import Question
from combat.refusals import OutOfDate, Refusal
from combat.service import Request, Service
from combat.text import Phrase, _
from combat.translation import translations
from models.errors import Unavailable

logger = logging.getLogger(__name__)

Work = Callable[[], Awaitable[Reply]]
Route = Callable[[discord.Interaction, str], Awaitable[Reply]]  # is given the rest of the custom id
SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)

DEFER_AFTER = 2.0  # seconds, of the 3 that Discord allows
_MOST_AT_ONCE = 8  # for one user
_REMEMBERED = 4096
_ALREADY_ANSWERED = 40060
_MALFORMED = 50035
_FAILED = _("Something went wrong, and it has been logged. `/status` shows how the fight stands.")
_UNAVAILABLE = {
    "locked": _("The database is busy, so nothing was changed. Try again in a moment."),
    "full": _("The bot's disk is full, so nothing was changed. Tell whoever hosts it."),
    "down": _("The database can't be reached, so nothing was changed. Try again in a moment."),
}


def request_of(interaction: discord.Interaction) -> Request:
    user = interaction.user
    return Request(
        id=interaction.id,
        guild=interaction.guild_id or 0,
        channel=interaction.channel_id or 0,
        user=user.id,
        language=code_of(interaction),
        manager=interaction.permissions.manage_guild or interaction.permissions.administrator,
        roles=role_ids(user),
        spellings=translations,
    )


def say(interaction: discord.Interaction, text: Phrase, game: str = "") -> Reply:
    """A private line in the user's own language."""
    return Reply(language(code_of(interaction), game)(text))


class InteractionDispatcher:
    def __init__(self, service: Service) -> None:
        self.service = service
        self.routes: dict[str, Route] = {}
        self.action_rate = RateLimit(ACTIONS_A_MINUTE)
        self.suggestion_rate = RateLimit(SUGGESTIONS_A_MINUTE)
        self._deadline = Deadline()
        self._seen: dict[int, None] = {}
        self._busy = Counter[int]()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._unreported: dict[int, str] = {}

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Buttons, menus and forms carry what they need in their custom id, and so outlive a restart."""
        data: Mapping[str, Any] = interaction.data or {}
        if custom_id := data.get("custom_id"):
            kind, _colon, rest = custom_id.partition(":")
            await self.answer(interaction, lambda: self.routes.get(kind, _unknown)(interaction, rest))

    async def on_command_error(self, interaction: discord.Interaction, error: Exception) -> None:
        """For what goes wrong before a command's own work begins."""

        async def fail() -> Reply:
            raise error

        await self.answer(interaction, fail)

    async def answer(self, interaction: discord.Interaction, work: Work) -> None:
        if interaction.id in self._seen:
            return
        remember(self._seen, interaction.id, None)
        if task := asyncio.current_task():
            self._watch(task)
        with suppress(*SEND_FAILURES):  # only Discord's own word drops an interaction
            if await self._deadline.has_passed(interaction):
                logger.info("Interaction %d came too late to be answered, and was dropped", interaction.id)
                return
        deferrals: list[asyncio.Task[None]] = []
        timer = asyncio.get_running_loop().call_later(
            DEFER_AFTER, lambda: deferrals.append(self.start(_defer(interaction)))
        )
        try:
            reply = await self._attempt(interaction, work)
        finally:
            timer.cancel()
        for deferral in deferrals:
            await deferral
        try:
            await self._deliver(interaction, reply)
        except Exception:  # discord.py would not build the message, or Discord would not take it
            logger.exception("The reply to interaction %d could not be made", interaction.id)
            await self._deliver(interaction, say(interaction, _FAILED))

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Background work, which shutting down waits for."""
        task = asyncio.create_task(work)
        self._watch(task)
        return task

    async def drain(self) -> None:
        await asyncio.sleep(0)  # lets interactions that have only just arrived get here
        while self._tasks:
            await asyncio.wait(self._tasks)

    def _watch(self, task: asyncio.Task[Any]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _attempt(self, interaction: discord.Interaction, work: Work) -> Reply:
        user = interaction.user.id
        if self._busy[user] >= _MOST_AT_ONCE:
            return _refused(interaction, _("That is too many at once. Wait for the answers to the others."))
        if wait := self.action_rate.wait(interaction):
            why = _(
                "You have reached the limit of {limit} actions a minute. Try again in {seconds} s.",
                limit=int(self.action_rate.a_minute),
                seconds=wait,
            )
            return _refused(interaction, why)
        self._busy[user] += 1
        try:
            return await work()
        except Refusal as refusal:
            return _refused(interaction, refusal.why)
        except Question as question:  # from something that has no picker, such as the odds
            return _refused(interaction, question.prompt)
        except Unavailable as error:
            logger.warning("The database is %s: %r", error.reason, error.__cause__)
            return _refused(interaction, _UNAVAILABLE[error.reason])
        except Exception:
            logger.exception("Interaction %d failed", interaction.id)
            return _refused(interaction, _FAILED)
        finally:
            self._busy[user] -= 1
            if not self._busy[user]:
                del self._busy[user]

    async def _deliver(self, interaction: discord.Interaction, reply: Reply) -> None:
        channel = interaction.channel_id or 0
        if earlier := self._unreported.get(channel):
            heading = language(code_of(interaction))(_("Saved earlier, but its card could not be sent:"))
            reply.content = f"{reply.content}\n{heading}\n{earlier}".strip()
        try:
            await send(interaction, reply)
        except SEND_FAILURES as error:
            code = getattr(error, "code", None)
            if code == _MALFORMED:
                raise
            logger.warning("The reply to interaction %d failed: %s", interaction.id, error)
            if reply.private or not reply.report or code == _ALREADY_ANSWERED:
                return
            report = reply.report()
            if not await _post(interaction, reply, report):
                logger.info("Interaction %d will be reported by the next reply", interaction.id)
                remember(self._unreported, channel, clip(f"{earlier or ''}\n{report}".strip(), 1200))
                return
        if not reply.private:
            self._unreported.pop(channel, None)


def remember(recent: dict[int, Any], key: int, value: object) -> None:
    """Keeps a table to its newest entries."""
    recent.pop(key, None)
    recent[key] = value
    if len(recent) > _REMEMBERED:
        del recent[next(iter(recent))]


def may_post(channel: object, allowed: discord.Permissions) -> TypeGuard[discord.abc.Messageable]:
    if isinstance(channel, discord.Thread):
        return allowed.send_messages_in_threads
    return allowed.send_messages and isinstance(channel, discord.abc.Messageable)


async def _unknown(_interaction: discord.Interaction, _rest: str) -> Reply:
    raise OutOfDate


def _refused(interaction: discord.Interaction, why: Phrase) -> Reply:
    """A form that ends up here could not be kept for correcting, so its text goes back as a file."""
    reader = language(code_of(interaction))
    reply = say(interaction, why)
    if typed := forms.transcript(reader, interaction):
        reply.content += "\n" + reader(_("What you typed is in the file."))
        reply.files = [("form.txt", typed.encode(), None)]
    return reply


async def _defer(interaction: discord.Interaction) -> None:
    if not interaction.response.is_done():
        with suppress(*SEND_FAILURES):
            await defer(interaction)


async def _post(interaction: discord.Interaction, reply: Reply, report: str) -> bool:
    """As an ordinary message, and as plain text if that is all that the bot may send."""
    allowed, channel = interaction.app_permissions, interaction.channel
    if not may_post(channel, allowed):
        return False
    if not allowed.embed_links or (reply.files and not allowed.attach_files):
        reply = replace(reply, content=f"{reply.content}\n{report}".strip(), embed=None, files=())
    try:
        await channel.send(**reply.message())
    except SEND_FAILURES:
        return False
    return True
