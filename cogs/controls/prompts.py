"""A refusal that can be answered: a choice to make, a form to fill in, or a rule for the GM to force."""

from collections.abc import Iterator

import discord
from msgspec.structs import replace

from cogs.controls.buttons import MAX_OPTIONS, ActionAddress, button, fields_of, menu, pack, page_buttons
from cogs.controls.corrections import FormDraft, Submission, action_form, correct_it
from cogs.controls.forms import MAX_TEXT
from cogs.interactions.reply import Control, Reply
from cogs.language import Language, language
from combat.engine.actions import AnyAction, Join
from combat.engine.questions import Choice, NeedsChoice, NeedsText, Question
from combat.refusals import Refusal, RuleViolation
from combat.service import Request, Service
from combat.text import _

DO, PICK = "do", "pick"
DRAFT = "draft"
_MOST_BUTTONS = 20
_ROOM_FOR_FIELDS = 52  # of a custom id, leaving some for what is picked


async def prompt(
    service: Service,
    request: Request,
    action: AnyAction,
    refusal: Refusal | Question,
    *,
    page: int = 0,
    own_name: str = "",
    submission: Submission | None = None,
) -> Reply:
    """`submission` is the form that the action came from. It goes along until the action is taken."""
    try:
        fight = (await service.view(request._replace(fight=0))).fight
    except Refusal:
        fight = None
    reader = language(request.language, fight.ruleset if fight else "")
    reply, draft = (
        Reply(reader(refusal.why if isinstance(refusal, Refusal) else refusal.prompt)),
        FormDraft(action=action, submission=submission),
    )
    if fight and isinstance(refusal, NeedsText):
        # A form may outlast the turn in which it was opened.
        address = ActionAddress(fight.id, request.serial, await _carried(service, request, draft))
        reply.form = _form(reader, address, action, refusal, own_name)
        reply.controls = [
            button(reader, _("Open the form"), address.custom_id(DO), discord.ButtonStyle.primary)
        ]
    elif fight and isinstance(refusal, NeedsChoice):
        # A deed belongs to this turn, even when it began as a command.
        address = ActionAddress(
            fight.id, request.serial or fight.turn_serial, await _carried(service, request, draft)
        )
        reply.controls = [
            *_beside(reader, address, refusal.second_choice),
            *_picker(reader, address, refusal.choice, page),
        ]
        reply.replaces = True
    elif fight and isinstance(refusal, RuleViolation) and request.user == fight.gm:
        forced = replace(draft, action=replace(action, force=True))
        address = ActionAddress(
            fight.id, request.serial or fight.turn_serial, await _carried(service, request, forced)
        )
        reply.controls = [button(reader, _("Force it"), address.custom_id(DO), discord.ButtonStyle.danger)]
        if submission:
            reply.controls.append(correct_it(reader, request.id))
    elif submission:
        reply.controls = [correct_it(reader, await service.drafts.keep(request, draft))]
    return reply


async def _carried(service: Service, request: Request, draft: FormDraft) -> str:
    """The action as a custom id's fields, or the draft that holds it. A draft has the request's id."""
    packed = pack(fields_of(draft.action))
    if (
        len(packed) <= _ROOM_FOR_FIELDS
        and packed.isprintable()
        and not (draft.action.force or draft.submission)
    ):
        return packed
    return pack({DRAFT: await service.drafts.keep(request, draft)})


def _form(
    reader: Language, address: ActionAddress, action: AnyAction, fill: NeedsText, own_name: str
) -> discord.ui.Modal:
    """Its boxes show what the action already has. Text too long for a box stays in the action."""
    given = ({"name": own_name} if isinstance(action, Join) else {}) | fields_of(action)
    texts = {name: str(given.get(name, "")) for name in fill.fields}
    boxes = {name: text for name, text in texts.items() if len(text) <= MAX_TEXT}
    return action_form(reader, fill.prompt, given["do"], Submission(address, boxes))


def _picker(reader: Language, address: ActionAddress, choice: Choice, page: int) -> Iterator[Control]:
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
                address.having(**{choice.field: value}).custom_id(DO),
                discord.ButtonStyle.primary,
            )
        return
    pages = -(-len(options) // MAX_OPTIONS)
    page = min(page, pages - 1)
    yield _menu(reader, address, choice._replace(options=options[page * MAX_OPTIONS :][:MAX_OPTIONS]))
    yield from page_buttons(page, pages, (address.custom_id(DO, page - 1), address.custom_id(DO, page + 1)))


def _beside(reader: Language, address: ActionAddress, choice: Choice | None) -> Iterator[Control]:
    if choice:
        yield _menu(reader, address, choice._replace(options=choice.options[:MAX_OPTIONS]))


def _menu(reader: Language, address: ActionAddress, choice: Choice) -> Control:
    options = [(text, pack({"": value})) for text, value in choice.options]
    custom_id = address.custom_id(PICK, f"{choice.field}{'*' * choice.many}")
    return menu(reader, _("Choose…"), custom_id, options, chosen=pack({"": choice.chosen}), many=choice.many)
