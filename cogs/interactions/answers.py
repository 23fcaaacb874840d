"""Answers that are no card of a fight: a line, a question to confirm, a form."""

from collections.abc import Awaitable, Callable

import discord
from discord import ButtonStyle, Interaction

from cogs.controls.buttons import button
from cogs.interactions.dispatcher import InteractionDispatcher, request_of
from cogs.interactions.reply import Control, Reply
from cogs.language import language
from combat.service import Request
from combat.text import Phrase, Text, _

CANCEL = "cancel"


async def answer(
    dispatcher: InteractionDispatcher,
    interaction: Interaction,
    work: Callable[..., Awaitable[Reply]],
    *given: object,
) -> None:
    await dispatcher.answer(interaction, lambda: work(request_of(interaction), *given))


def private_line(request: Request, text: Text, *controls: Control) -> Reply:
    """A line that takes the place of the private card that was clicked."""
    return Reply(language(request.language)(text), controls=controls, replaces=True)


def confirmation(request: Request, question: Phrase, verb: Phrase, custom_id: str) -> Reply:
    reader = language(request.language)
    yes, no = button(reader, verb, custom_id, ButtonStyle.danger), button(reader, _("Cancel"), CANCEL)
    return private_line(request, question, yes, no)


async def cancelled(interaction: Interaction, _rest: str) -> Reply:
    return private_line(request_of(interaction), _("Nothing was changed."))


def form_reply(request: Request, form: discord.ui.Modal) -> Reply:
    """The line is sent only if it is too late for a form. The button that was pressed stays."""
    return Reply(language(request.language)(_("The form took too long to open. Try again.")), form=form)
