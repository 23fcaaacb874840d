"""Keeps what was typed into an action's form, so that after a refusal Correct it can open it again."""

import discord
from msgspec import Struct

from cogs.controls import forms
from cogs.controls.buttons import ActionAddress, button
from cogs.controls.custom_ids import Route
from cogs.interactions.answers import form_reply
from cogs.interactions.reply import Control, Reply
from cogs.language import Language, language
from combat.rulesets import RULESETS
from combat.service import Request, Service
from combat.service.storage.documents import ActionDraft
from combat.text import Phrase, _

CORRECT_IT = _("Correct it")
# By the action's tag. A title holds 45 characters and no markup, so the question itself can't serve.
# The form of any other action has its first box's label as its title.
_TITLES = {
    "join": _("Join"),
    "addnpc": _("Add NPC"),
    "edit": _("Edit a combatant"),
    "changepool": _("Change HP"),
    "addeffect": _("Add an effect"),
    "act": _("Ready an action"),
    "move": _("Move to a square"),
    "use": _("Aim at a square"),
    "createmap": _("Make a map"),
    "supply": _("Enter a number"),
}
_HINTS = {
    ("join", "witcher"): _("Any name, or *Archer for a ready-made sheet."),
    ("join", "d20"): _("Any name, or *Rogue for a ready-made sheet."),
    **{
        ("addnpc", game): _("Any name, one from your bestiary, or *Wolf for a ready-made sheet.")
        for game in RULESETS
    },
}


class Submission(Struct, frozen=True):
    address: ActionAddress  # from the form's custom id
    boxes: dict[str, str]  # in the form's order, with those left empty


class FormDraft(ActionDraft, kw_only=True):
    """A draft that also remembers the form that its action came from, if one did."""

    submission: Submission | None = None


def action_form(
    reader: Language, kind: str, submission: Submission, game: str, prompt: Phrase | None = None
) -> discord.ui.Modal:
    """`kind` is the action's tag. Only the form for a missing number needs its prompt, which says whose."""
    name_hint = _HINTS.get((kind, game)) if "name" in submission.boxes else None
    return forms.form(
        reader,
        _TITLES.get(kind) or forms.FIELDS[next(iter(submission.boxes))].label,
        submission.address.custom_id(Route.FORM),
        list(submission.boxes),
        submission.boxes,
        editing=kind == "edit",
        hint=prompt if kind == "supply" else name_hint,
        game=game,
    )


def correct_it_button(reader: Language, draft: int) -> Control:
    return button(reader, CORRECT_IT, f"{Route.CORRECT}:{draft}", discord.ButtonStyle.primary)


async def reopened_form(service: Service, request: Request) -> Reply:
    draft = await service.drafts.read(request, FormDraft)
    assert draft.submission
    kind = str(draft.action.__struct_config__.tag)
    game = await service.ruleset_here(request)
    return form_reply(request, action_form(language(request.language, game), kind, draft.submission, game))
