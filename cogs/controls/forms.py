"""Modals for the text that a button can't carry."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import discord

from cogs.controls import form_menus
from cogs.controls.buttons import label
from cogs.language import Language
from combat.engine.questions import NeedsForm
from combat.names import DASHES
from combat.refusals import Refusal
from combat.text import Phrase, Text, _

MAX_TEXT = 4000  # characters in a box
_SHORT_TEXT = 100
_MAP_SIZE = re.compile(r"[^\d.#]*([0-9]{1,4})[^\d.#]+([0-9]{1,4})[^\d.#]*\.?")  # two numbers, and no squares


class Field(NamedTuple):
    label: Phrase
    example: Phrase | None = None
    long: bool = False
    number: bool = False


FIELDS = {
    "name": Field(_("Name")),
    "count": Field(_("How many"), number=True),
    "init": Field(_("Initiative bonus"), _("+8 to roll, or =17 as a total")),
    "hp": Field(_("HP"), _("30, or 18/30")),
    "sta": Field(_("STA"), _("30, or 18/30")),
    "stats": Field(
        _("Stats"), _("REF 8, Dodge 5; sword 3d6 Swordsmanship — or — AC 16; longsword +7 1d8+3"), long=True
    ),
    "rounds": Field(_("Rounds"), _("Leave empty for no limit"), number=True),
    "modifiers": Field(_("Modifiers"), _("attack +1, absorbs 10, each turn 2 healing")),
    "change": Field(_("Change"), _("-7, +2d6 or =20")),
    "amount": Field(_("Amount"), _("A number or dice: 4d6")),
    "detail": Field(_("Trigger"), _("When the door opens")),
    "value": Field(_("Number")),
    "to": Field(_("Square"), _("C4")),
    "at": Field(_("Square"), _("C4")),
    "text": Field(
        _("Size, or the map as text"),
        _("12x8 for an empty map. Or one line a row: # is a wall, . is open"),
        long=True,
    ),
}
_WHEN_EDITING = FIELDS | {"init": Field(_("Initiative total"), _("=17 is a finished total"))}
_STATS_EXAMPLES = {
    "witcher": _("REF 8, Dodge 5; sword 3d6 Swordsmanship"),
    "d20": _("AC 16; longsword +7 1d8+3"),
}
_NOT_IN_GAME = {"d20": ("sta",)}


def form(
    reader: Language,
    title: Text,
    custom_id: str,
    fields: Sequence[str],
    filled: Mapping[str, str],
    *,
    editing: bool = False,
    hint: Phrase | None = None,
    game: str = "",
) -> discord.ui.Modal:
    """The first box is required, except in a form for editing. The hint is shown above that box."""
    modal = discord.ui.Modal(title=_title(reader, title), custom_id=custom_id, timeout=None)
    for name in fields:
        field = (_WHEN_EDITING if editing else FIELDS)[name]
        if name == "stats" and game in _STATS_EXAMPLES:
            field = field._replace(example=_STATS_EXAMPLES[game])
        first = name == fields[0]
        modal.add_item(
            _box(
                reader,
                name,
                field,
                filled.get(name, ""),
                hint if first else None,
                required=first and not editing,
            )
        )
    return modal


def menu_form(reader: Language, question: NeedsForm, custom_id: str) -> discord.ui.Modal:
    """A menu with no options is left out."""
    action = question.action
    first, *others = (form_menus.component(reader, menu, action) for menu in question.menus if menu.options)
    texts = (
        _box(reader, name, FIELDS[name], getattr(action, name), None, required=True)
        for name in question.fields
    )
    modal = discord.ui.Modal(title=_title(reader, question.prompt), custom_id=custom_id, timeout=None)
    for part in (first, *texts, *others):
        modal.add_item(part)
    return modal


def box_text(name: str, value: object) -> str:
    """What a box opens with. A number in a field for text came from a button, and means nothing to a user."""
    return str(value) if isinstance(value, str) or FIELDS[name].number else ""


def is_in_game(name: str, game: str) -> bool:
    return name not in _NOT_IN_GAME.get(game, ())


def _title(reader: Language, title: Text) -> str:
    return label(reader, title, 45).removesuffix(".")


def _box(
    reader: Language, name: str, field: Field, text: str, hint: Phrase | None, *, required: bool
) -> discord.ui.Label[Any]:
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id=name,
        style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
        placeholder=reader.plain(field.example) if field.example else None,
        default=text or None,
        required=required,
        max_length=MAX_TEXT if field.long else max(_SHORT_TEXT, len(text)),
    )
    description = label(reader, hint, 100) if hint else None
    return discord.ui.Label(text=label(reader, field.label, 45), description=description, component=box)


def boxes(interaction: discord.Interaction) -> dict[str, str]:
    """The text of every box of a submitted form, in order. Any other interaction has none."""
    data: Mapping[str, Any] = interaction.data or {}
    return {name: text.strip() for name, text in _boxes(data.get("components", ()))}


def values(texts: Mapping[str, str]) -> dict[str, int | str]:
    """As an action's fields, leaving out the boxes that were left empty."""
    if size := map_size(texts.get("text", "")):
        return {"width": size[0], "height": size[1]}
    return {name: _read(name, text) for name, text in texts.items() if text}


def map_size(text: str) -> tuple[int, int] | None:
    """The width and height, if a size was typed in place of a map: `12x8`, `12 × 8` or `12 by 8 m`."""
    size = _MAP_SIZE.fullmatch(text.strip())
    return (int(size[1]), int(size[2])) if size else None


def transcript(reader: Language, interaction: discord.Interaction) -> str:
    """A submitted form as plain text, with each box under its label."""
    texts = boxes(interaction).items()
    return "\n\n".join(f"{reader.plain(FIELDS[name].label)}:\n{text}" for name, text in texts if text)


def _boxes(components: Sequence[Mapping[str, Any]]) -> Iterator[tuple[str, str]]:
    for component in components:
        if "value" in component and not component["custom_id"].startswith(form_menus.PREFIX):
            yield component["custom_id"], component["value"] or ""
        yield from _boxes(
            [component["component"]] if "component" in component else component.get("components", ())
        )


def _read(name: str, text: str) -> int | str:
    if not (name in FIELDS and FIELDS[name].number):
        return text
    if not re.fullmatch(r"[+-]?[0-9]{1,6}", digits := text.translate(DASHES).replace(" ", "")):
        raise Refusal(_("{field}: “{text}” is not a whole number.", field=FIELDS[name].label, text=text))
    return int(digits)
