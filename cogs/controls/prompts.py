"""Replies to an action that was not taken: a question gets a picker or a form, and a refusal a reason."""

from collections.abc import Iterator

import discord
from discord import ButtonStyle
from msgspec.structs import replace

from cogs.cards import map_picture
from cogs.controls import accepted
from cogs.controls.buttons import (
    MAX_OPTIONS,
    ActionAddress,
    blue_or_grey,
    button,
    fields_of,
    menu,
    offer_button,
    pack,
    page_buttons,
)
from cogs.controls.corrections import CORRECT_IT, FormDraft, Submission, action_form, correct_it_button
from cogs.controls.custom_ids import Route
from cogs.controls.forms import MAX_TEXT, box_text, is_in_game, menu_form
from cogs.interactions.reply import MAX_CONTENT, Control, Reply
from cogs.language import Language, language
from cogs.text import clip
from combat.engine.abilities.aims import NeedsAim
from combat.engine.actions import AddNpc, AnyAction, Edit, Join
from combat.engine.questions import Choice, NeedsChoice, NeedsForm, NeedsText, Option, Question
from combat.engine.state.fight import Fight
from combat.refusals import Refusal, RuleViolation
from combat.service import Request, Service, View
from combat.text import Phrase, _

DRAFT = "draft"  # the packed field that holds a stored draft's id, in place of the action
_FORCE = _("Force…")
_SECOND_PROMPTS = {"target": _("A whole side…")}  # by field; the menu of weapons shows the one in hand
_SHEET_BOXES = ("name", "init", "hp", "sta", "stats")
_MOST_BUTTONS = 19  # with a menu above them and Force after them, they fill five rows
_ROOM_FOR_FIELDS = 52  # of a custom id, leaving some for what is picked


async def question_reply(
    service: Service, request: Request, draft: FormDraft, question: Question, page: int, user_name: str
) -> Reply:
    """Asks for what the draft's action lacks. `user_name` is filled into a form for joining."""
    view = await _open_fight(service, request)
    reader = language(request.language, view.fight.ruleset if view else "")
    reply = Reply(reader(question.prompt))
    if view and isinstance(question, NeedsForm):
        return await _menu_form_reply(service, request, view, draft, question)
    if view and isinstance(question, NeedsChoice):
        return await _picker_reply(service, request, view, draft, question, page)
    if view and isinstance(question, NeedsText):
        # Not tied to the current turn, since a form may stay open past it.
        address = await _address(service, request, view.fight, request.serial, draft)
        reply.form = _form(reader, address, draft.action, question, user_name, view.fight.ruleset)
        reply.controls = [_open_button(reader, address)]
    elif draft.submission:
        reply.controls = [correct_it_button(reader, await service.drafts.keep(request, draft))]
    return reply


async def refusal_reply(
    service: Service, request: Request, draft: FormDraft, refusal: Refusal, *, from_menus: bool = False
) -> Reply:
    """Says why. It offers the GM Force it, a move another pace, and a form or typed stats Correct it."""
    view = await _open_fight(service, request)
    reader = language(request.language, view.fight.ruleset if view else "")
    if view and not draft.submission:
        draft = replace(draft, submission=_typed_sheet(request, view.fight, draft.action))
    by_a_rule = isinstance(refusal, RuleViolation)
    can_force = by_a_rule and view is not None and request.user == view.fight.gm
    paces = await accepted.paces(request, view, draft.action) if view and by_a_rule else []
    controls = []
    if view and (can_force or paces or from_menus):
        # A request stores one draft, so the other buttons change a field of the forced one.
        kept = replace(draft, action=replace(draft.action, force=True)) if can_force else draft
        address = await _address(service, request, view.fight, request.serial or view.fight.turn_serial, kept)
        unforced = address.with_fields(force=False) if can_force else address
        controls = [
            button(reader, pace, unforced.with_fields(pace=str(pace)).custom_id(Route.DO)) for pace in paces
        ]
        if can_force:
            controls.append(button(reader, _("Force it"), address.custom_id(Route.DO), ButtonStyle.danger))
        if from_menus:
            controls.append(_reopen_button(reader, unforced))
        elif draft.submission:
            controls.append(correct_it_button(reader, request.id))
    elif draft.submission:
        controls.append(correct_it_button(reader, await service.drafts.keep(request, draft)))
    return Reply(clip(reader(refusal.why), MAX_CONTENT), controls=controls)


async def _picker_reply(
    service: Service, request: Request, view: View, draft: FormDraft, question: NeedsChoice, page: int
) -> Reply:
    """Lists what would be accepted. It is tied to the current turn, even if the action began as a command."""
    fight, reader = view.fight, language(request.language, view.fight.ruleset)
    choice, rejected = await accepted.options(request, view, draft.action, question.choice)
    second = question.second_choice
    if second:
        second, _rejected = await accepted.options(request, view, draft.action, second)
    address = await _address(service, request, fight, request.serial or fight.turn_serial, draft)
    controls = list(_second_menu(reader, address, second))
    if choice.options:
        content = reader(question.prompt)
        controls += _picker(reader, address, choice, page, ranked=isinstance(question, NeedsAim))
    else:
        content = reader(rejected.why.why if rejected.why else question.prompt)
        controls += await _usable_buttons(reader, request, view)
    if rejected.can_force and request.user == fight.gm:
        controls.append(_force_button(reader, address))
    content = "\n".join(filter(None, (content, reader(question.footnote))))
    reply = Reply(clip(content, MAX_CONTENT), controls=controls, replaces=True)
    if isinstance(question, NeedsAim) and question.aims and choice.options:
        await map_picture.add_map(reply, reader, view, aims=question.aims)
    return reply


async def _menu_form_reply(
    service: Service, request: Request, view: View, draft: FormDraft, question: NeedsForm
) -> Reply:
    fight, reader = view.fight, language(request.language, view.fight.ruleset)
    form, rejected = await accepted.form(request, view, question)
    reopened = replace(draft, action=replace(form.action, form=True))
    address = await _address(service, request, fight, request.serial, reopened)
    can_force = rejected.can_force and request.user == fight.gm
    first, *others = form.menus
    if rejected.why and not first.options:
        force = [_force_button(reader, address)] if can_force else []
        return Reply(
            reader(rejected.why.why), controls=[*await _usable_buttons(reader, request, view), *force]
        )
    if can_force:
        first = first._replace(options=[*first.options, Option(_FORCE, "force", value=True)])
    form.menus = [first, *others]
    modal = menu_form(reader, form, address.custom_id(Route.FORM))
    return Reply(reader(form.prompt), controls=[_open_button(reader, address)], form=modal)


async def _usable_buttons(reader: Language, request: Request, view: View) -> list[Control]:
    """The card's buttons that would work for this user, for when nothing in a list would."""
    return [
        offer_button(reader, view, offer, blue_or_grey(blue=not index))
        for index, offer in enumerate(await accepted.usable_offers(request, view))
    ]


def _open_button(reader: Language, address: ActionAddress) -> Control:
    return button(reader, _("Open the form"), address.custom_id(Route.DO), ButtonStyle.primary)


def _reopen_button(reader: Language, address: ActionAddress) -> Control:
    return button(reader, CORRECT_IT, address.with_fields(form=True).custom_id(Route.DO), ButtonStyle.primary)


def _force_button(reader: Language, address: ActionAddress) -> Control:
    return button(reader, _FORCE, address.with_fields(force=True).custom_id(Route.DO), ButtonStyle.danger)


async def _open_fight(service: Service, request: Request) -> View | None:
    try:
        return await service.view(request._replace(fight=0))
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


def _typed_sheet(request: Request, fight: Fight, action: AnyAction) -> Submission | None:
    """A command's stats and the options that go with them, as if a form had been filled in with them."""
    if not (isinstance(action, Join | AddNpc | Edit) and action.stats):
        return None
    given = fields_of(action)
    boxes = {name: given[name] for name in _SHEET_BOXES if given.get(name)}
    address = ActionAddress(fight.id, 0, pack({DRAFT: request.id}))  # the draft has the other options
    return Submission(address, boxes) if max(map(len, boxes.values())) <= MAX_TEXT else None


def _form(
    reader: Language,
    address: ActionAddress,
    action: AnyAction,
    question: NeedsText,
    user_name: str,
    game: str,
) -> discord.ui.Modal:
    """Its boxes show what the action already has. Text too long for a box stays in the action."""
    given = ({"name": user_name} if isinstance(action, Join) else {}) | fields_of(action)
    names = [name for name in question.fields if name in given or is_in_game(name, game)]
    texts = {name: box_text(name, given.get(name, "")) for name in names}
    boxes = {name: text for name, text in texts.items() if len(text) <= MAX_TEXT}
    return action_form(reader, given["do"], Submission(address, boxes), game, question.prompt)


def _picker(
    reader: Language, address: ActionAddress, choice: Choice, page: int, *, ranked: bool
) -> Iterator[Control]:
    """Buttons for a few options, or else one page of a menu. Of `ranked` ones, only the first is blue."""
    options = choice.options
    if (
        len(options) <= _MOST_BUTTONS
        and not choice.many
        and not any(isinstance(value, str) for _label, value in options)
    ):
        for index, (text, value) in enumerate(options):
            yield button(
                reader,
                text,
                address.with_fields(**{choice.field: value}).custom_id(Route.DO),
                blue_or_grey(blue=not (ranked and index)),
            )
        return
    pages = -(-len(options) // MAX_OPTIONS)
    page = min(page, pages - 1)
    yield _menu(reader, address, choice._replace(options=options[page * MAX_OPTIONS :][:MAX_OPTIONS]))
    yield from page_buttons(
        page, pages, (address.custom_id(Route.DO, page - 1), address.custom_id(Route.DO, page + 1))
    )


def _second_menu(reader: Language, address: ActionAddress, choice: Choice | None) -> Iterator[Control]:
    if choice and any(value != choice.chosen for _label, value in choice.options):
        yield _menu(
            reader,
            address,
            choice._replace(options=choice.options[:MAX_OPTIONS]),
            _SECOND_PROMPTS.get(choice.field),
        )


def _menu(reader: Language, address: ActionAddress, choice: Choice, prompt: Phrase | None = None) -> Control:
    options = [(text, pack({"": value})) for text, value in choice.options]
    custom_id = address.custom_id(Route.PICK, f"{choice.field}*" if choice.many else choice.field)
    prompt = prompt or (_("Choose one or more…") if choice.many else _("Choose…"))
    return menu(reader, prompt, custom_id, options, chosen=pack({"": choice.chosen}), many=choice.many)
