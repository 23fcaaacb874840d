"""Keeps what was typed into an action's form, so that after a refusal Correct it can open it again."""

import discord
from msgspec import Struct

from cogs.controls import forms
from cogs.controls.buttons import ActionAddress, button
from cogs.controls.custom_ids import Route
from cogs.interactions.answers import form_reply
from cogs.interactions.reply import Control, Reply
from cogs.language import Language, language
from combat.service import Request, Service
from combat.service.storage.documents import ActionDraft
from combat.text import Phrase, _

_CORRECT_IT = _("Correct it")
_HINTS = {
    "join": _("Any name, or for a ready-made sheet *Archer (The Witcher) or *Rogue (d20)."),
    "addnpc": _("Any name, one from your bestiary, or *Wolf for a ready-made sheet."),
}


class Submission(Struct, frozen=True):
    address: ActionAddress  # from the form's custom id
    boxes: dict[str, str]  # in the form's order, with those left empty


class FormDraft(ActionDraft, kw_only=True):
    """A draft that also remembers the form that its action came from, if one did."""

    submission: Submission | None = None


def action_form(reader: Language, title: Phrase, kind: str, submission: Submission) -> discord.ui.Modal:
    """`kind` is the action's tag."""
    return forms.form(
        reader,
        title,
        submission.address.custom_id(Route.FORM),
        list(submission.boxes),
        submission.boxes,
        editing=kind == "edit",
        hint=_HINTS.get(kind),
    )


def correct_it_button(reader: Language, draft: int) -> Control:
    return button(reader, _CORRECT_IT, f"{Route.CORRECT}:{draft}", discord.ButtonStyle.primary)


async def reopened_form(service: Service, request: Request) -> Reply:
    draft = await service.drafts.read(request, FormDraft)
    assert draft.submission
    kind = str(draft.action.__struct_config__.tag)
    return form_reply(request, action_form(language(request.language), _CORRECT_IT, kind, draft.submission))
