"""Small private replies: a line of text, a question to confirm, a form."""

from collections.abc import Callable

import discord
from discord import ButtonStyle, Interaction

from cogs.controls.buttons import button
from cogs.controls.custom_ids import Route
from cogs.interactions.reply import Control, Reply
from cogs.interactions.request import request_of
from cogs.language import language
from combat.rulesets import RULESETS
from combat.service import Request
from combat.text import Phrase, Text, _


def private_line(request: Request, text: Text, *controls: Control) -> Reply:
    """A line that takes the place of the private card that was clicked."""
    return Reply(language(request.language)(text), controls=controls, replaces=True)


def confirmation(request: Request, question: Phrase, verb: Phrase, custom_id: str) -> Reply:
    reader = language(request.language)
    yes, no = button(reader, verb, custom_id, ButtonStyle.danger), button(reader, _("Cancel"), Route.CANCEL)
    return private_line(request, question, yes, no)


def which_game(request: Request, question: Phrase, custom_id: Callable[[str], str]) -> Reply:
    """A button for each game. `custom_id` is given the game's key."""
    reader = language(request.language)
    games = (button(reader, rules.title, custom_id(key)) for key, rules in RULESETS.items())
    return private_line(request, question, *games)


async def cancel(interaction: Interaction) -> Reply:
    return private_line(request_of(interaction), _("Nothing was changed."))


def form_reply(request: Request, form: discord.ui.Modal) -> Reply:
    """Opens a form. If it is too late for that, a new message says so, and the button stays to try again."""
    return Reply(language(request.language)(_("The form took too long to open. Try again.")), form=form)
