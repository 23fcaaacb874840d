"""Replies to an action that was not taken: a question gets a picker or a form, and a refusal a reason."""

from collections.abc import Iterator

import discord
from msgspec.structs import replace

from cogs.controls.buttons import MAX_OPTIONS, ActionAddress, button, fields_of, menu, pack, page_buttons
from cogs.controls.corrections import FormDraft, Submission, action_form, correct_it_button
from cogs.controls.custom_ids import Route
from cogs.controls.forms import MAX_TEXT
from cogs.interactions.reply import Control, Reply
from cogs.language import Language, language
from combat.engine.actions import AnyAction, Join
from combat.engine.questions import Choice, NeedsChoice, NeedsText, Question
from combat.engine.state.fight import Fight
from combat.refusals import Refusal, RuleViolation
from combat.service import Request, Service
from combat.text import _

DRAFT = "draft"  # the packed field that holds a stored draft's id, in place of the action
_MOST_BUTTONS = 20
_ROOM_FOR_FIELDS = 52  # of a custom id, leaving some for what is picked


async def question_reply(
    service: Service, request: Request, draft: FormDraft, question: Question, page: int, user_name: str
) -> Reply:
    """Asks for what the draft's action lacks. `user_name` is filled into a form for joining."""
    fight = await _open_fight(service, request)
    reader = language(request.language, fight.ruleset if fight else "")
    reply = Reply(reader(question.prompt))
    if fight and isinstance(question, NeedsText):
        # Not tied to the current turn, since a form may stay open past it.
        address = await _address(service, request, fight, request.serial, draft)
        reply.form = _form(reader, address, draft.action, question, user_name)
        reply.controls = [
            button(reader, _("Open the form"), address.custom_id(Route.DO), discord.ButtonStyle.primary)
        ]
    elif fight and isinstance(question, NeedsChoice):
        # Tied to the current turn, even if the action began as a command.
        address = await _address(service, request, fight, request.serial or fight.turn_serial, draft)
        reply.controls = [
            *_second_menu(reader, address, question.second_choice),
            *_picker(reader, address, question.choice, page),
        ]
        reply.replaces = True
    elif draft.submission:
        reply.controls = [correct_it_button(reader, await service.drafts.keep(request, draft))]
    return reply


async def refusal_reply(service: Service, request: Request, draft: FormDraft, refusal: Refusal) -> Reply:
    """Says why. The GM is offered Force it if a rule refused, and a form is offered back to be corrected."""
    fight = await _open_fight(service, request)
    reader = language(request.language, fight.ruleset if fight else "")
    controls = []
    if fight and isinstance(refusal, RuleViolation) and request.user == fight.gm:
        forced = replace(draft, action=replace(draft.action, force=True))
        address = await _address(service, request, fight, request.serial or fight.turn_serial, forced)
        controls.append(
            button(reader, _("Force it"), address.custom_id(Route.DO), discord.ButtonStyle.danger)
        )
        if draft.submission:  # the forced draft has the form too, and is stored under the request's id
            controls.append(correct_it_button(reader, request.id))
    elif draft.submission:
        controls.append(correct_it_button(reader, await service.drafts.keep(request, draft)))
    return Reply(reader(refusal.why), controls=controls)


async def _open_fight(service: Service, request: Request) -> Fight | None:
    try:
        return (await service.view(request._replace(fight=0))).fight
    except Refusal:
        return None


async def _address(
    service: Service, request: Request, fight: Fight, serial: int, draft: FormDraft
) -> ActionAddress:
    """Packs the action itself if it can. A long or forced one, or one from a form, is stored as a draft."""
    packed = pack(fields_of(draft.action))
    if len(packed) > _ROOM_FOR_FIELDS or not packed.isprintable() or draft.action.force or draft.submission:
        packed = pack({DRAFT: await service.drafts.keep(request, draft)})
    return ActionAddress(fight.id, serial, packed)


def _form(
    reader: Language, address: ActionAddress, action: AnyAction, question: NeedsText, user_name: str
) -> discord.ui.Modal:
    """Its boxes show what the action already has. Text too long for a box stays in the action."""
    given = ({"name": user_name} if isinstance(action, Join) else {}) | fields_of(action)
    texts = {name: str(given.get(name, "")) for name in question.fields}
    boxes = {name: text for name, text in texts.items() if len(text) <= MAX_TEXT}
    return action_form(reader, question.prompt, given["do"], Submission(address, boxes))


def _picker(reader: Language, address: ActionAddress, choice: Choice, page: int) -> Iterator[Control]:
    """Buttons for a few options, or else one page of a menu."""
    options = choice.options
    if (
        len(options) <= _MOST_BUTTONS
        and not choice.many
        and not any(isinstance(value, str) for _label, value in options)
    ):
        for text, value in options:
            yield button(
                reader,
                text,
                address.with_fields(**{choice.field: value}).custom_id(Route.DO),
                discord.ButtonStyle.primary,
            )
        return
    pages = -(-len(options) // MAX_OPTIONS)
    page = min(page, pages - 1)
    yield _menu(reader, address, choice._replace(options=options[page * MAX_OPTIONS :][:MAX_OPTIONS]))
    yield from page_buttons(
        page, pages, (address.custom_id(Route.DO, page - 1), address.custom_id(Route.DO, page + 1))
    )


def _second_menu(reader: Language, address: ActionAddress, choice: Choice | None) -> Iterator[Control]:
    if choice:
        yield _menu(reader, address, choice._replace(options=choice.options[:MAX_OPTIONS]))


def _menu(reader: Language, address: ActionAddress, choice: Choice) -> Control:
    options = [(text, pack({"": value})) for text, value in choice.options]
    custom_id = address.custom_id(Route.PICK, f"{choice.field}*" if choice.many else choice.field)
    return menu(reader, _("Choose…"), custom_id, options, chosen=pack({"": choice.chosen}), many=choice.many)
