"""A refusal that can be answered: a choice to make, a form to fill in, or a rule for the GM to force."""

from collections.abc import Iterator

import discord
from msgspec.structs import replace

from cogs.buttons import MAX_OPTIONS, Address, button, fields_of, menu, pack, page_buttons
from cogs.forms import form
from cogs.language import Language, language
from cogs.reply import Control, Reply
from combat.engine.actions import AddNpc, AnyAction, Edit, Join
from combat.engine.questions import Choice, Choose, Fill
from combat.service import Request, Service
from combat.words import Foul, Phrase, Refusal, _

DO, PICK, FORM = "do", "pick", "form"
DRAFT = "draft"
_MOST_BUTTONS = 20
_HINTS: dict[type, Phrase] = {
    Join: _("Any name, or for a ready-made sheet *Archer (The Witcher) or *Rogue (d20)."),
    AddNpc: _("Any name, one from your bestiary, or *Wolf for a ready-made sheet."),
}
_ROOM_FOR_FIELDS = 52  # of a custom id, leaving some for what is picked


async def prompt(
    service: Service,
    request: Request,
    action: AnyAction,
    refusal: Refusal,
    *,
    page: int = 0,
    own_name: str = "",
) -> Reply:
    try:
        fight = (await service.look(request._replace(fight=0))).fight
    except Refusal:
        raise refusal from None
    reader = language(request.language, fight.ruleset)
    reply = Reply(reader(refusal.why))
    # A deed belongs to this turn, even when it began as a command; a form may outlast one.
    serial = request.serial or (0 if isinstance(refusal, Fill) else fight.stamp)
    if isinstance(refusal, Foul) and request.user == fight.gm:
        draft = await service.keep_draft(request, replace(action, force=True))
        address = Address(fight.id, serial, pack({DRAFT: draft}))
        reply.controls = [button(reader, _("Force it"), address.custom_id(DO), discord.ButtonStyle.danger)]
    elif isinstance(refusal, Choose):
        address = Address(fight.id, serial, await _carried(service, request, action))
        reply.controls = [
            *_beside(reader, address, refusal.beside),
            *_picker(reader, address, refusal.choice, page),
        ]
        reply.replaces = True
    elif isinstance(refusal, Fill):
        address = Address(fight.id, serial, await _carried(service, request, action))
        filled = {"name": own_name} if isinstance(action, Join) else {}
        reply.form = form(
            reader,
            refusal.why,
            address.custom_id(FORM),
            refusal.fields,
            filled,
            editing=isinstance(action, Edit),
            hint=_HINTS.get(type(action)),
        )
    return reply


async def _carried(service: Service, request: Request, action: AnyAction) -> str:
    fields = fields_of(action)
    packed = pack(fields)
    if (
        len(packed) <= _ROOM_FOR_FIELDS
        and packed.count("&") == len(fields) - 1
        and packed.isprintable()
        and not action.force
    ):
        return packed
    return pack({DRAFT: await service.keep_draft(request, action)})


def _picker(reader: Language, address: Address, choice: Choice, page: int) -> Iterator[Control]:
    options = choice.options
    if (
        len(options) <= _MOST_BUTTONS
        and not choice.many
        and not any(isinstance(value, str) for _label, value in options)
    ):
        for words, value in options:
            yield button(
                reader,
                words,
                address.having(**{choice.field: value}).custom_id(DO),
                discord.ButtonStyle.primary,
            )
        return
    pages = -(-len(options) // MAX_OPTIONS)
    page = min(page, pages - 1)
    yield _menu(reader, address, choice._replace(options=options[page * MAX_OPTIONS :][:MAX_OPTIONS]))
    yield from page_buttons(page, pages, (address.custom_id(DO, page - 1), address.custom_id(DO, page + 1)))


def _beside(reader: Language, address: Address, choice: Choice | None) -> Iterator[Control]:
    if choice:
        yield _menu(reader, address, choice._replace(options=choice.options[:MAX_OPTIONS]))


def _menu(reader: Language, address: Address, choice: Choice) -> Control:
    options = [(words, pack({"": value})) for words, value in choice.options]
    custom_id = address.custom_id(PICK, f"{choice.field}{'*' * choice.many}")
    return menu(reader, _("Choose…"), custom_id, options, chosen=pack({"": choice.chosen}), many=choice.many)
