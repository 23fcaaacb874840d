"""Modals for the text that a button can't carry."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import discord

from cogs.controls.buttons import label
from cogs.language import Language
from combat.names import DASHES
from combat.refusals import Refusal
from combat.text import Phrase, Text, _

MAX_TEXT = 4000  # characters in a box
_SHORT_TEXT = 100


class Field(NamedTuple):
    label: Phrase
    example: Phrase | None = None
    long: bool = False
    number: bool = False


FIELDS = {
    "name": Field(_("Name")),
    "count": Field(_("How many"), number=True),
    "init": Field(_("Initiative"), _("A bonus, like 8, or a finished total, like =17")),
    "hp": Field(_("HP"), _("30, or 18/30")),
    "sta": Field(_("STA"), _("30, or 18/30")),
    "stats": Field(
        _("Stats"), _("REF 8, Dodge 5; sword 3d6 Swordsmanship — or — AC 16; longsword +7 1d8+3"), long=True
    ),
    "rounds": Field(_("Rounds"), _("Leave empty for no limit"), number=True),
    "modifiers": Field(_("Modifiers"), _("attack +1")),
    "change": Field(_("Change"), _("-7, +2d6 or =20")),
    "detail": Field(_("Trigger"), _("When the door opens")),
    "value": Field(_("Number")),
    "to": Field(_("Square"), _("C4")),
    "text": Field(_("Map"), _("One line a row: # is a wall, . is open"), long=True),
}
_WHEN_EDITING = FIELDS | {"init": Field(_("Initiative"), _("A finished total, like 17"))}


def form(
    reader: Language,
    title: Text,
    custom_id: str,
    fields: Sequence[str],
    filled: Mapping[str, str],
    *,
    editing: bool = False,
    hint: Phrase | None = None,
) -> discord.ui.Modal:
    """The first box is required, except in a form for editing. The hint is shown above that box."""
    modal = discord.ui.Modal(
        title=label(reader, title, 45).removesuffix("."), custom_id=custom_id, timeout=None
    )
    for name in fields:
        field = (_WHEN_EDITING if editing else FIELDS)[name]
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=name,
            style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
            placeholder=reader.plain(field.example) if field.example else None,
            default=filled.get(name) or None,
            required=name == fields[0] and not editing,
            max_length=MAX_TEXT if field.long else max(_SHORT_TEXT, len(filled.get(name, ""))),
        )
        description = reader.plain(hint) if hint and name == fields[0] else None
        modal.add_item(
            discord.ui.Label(text=label(reader, field.label, 45), description=description, component=box)
        )
    return modal


def boxes(interaction: discord.Interaction) -> dict[str, str]:
    """The text of every box of a submitted form, in order. Any other interaction has none."""
    data: Mapping[str, Any] = interaction.data or {}
    return {name: text.strip() for name, text in _boxes(data.get("components", ()))}


def values(texts: Mapping[str, str]) -> dict[str, int | str]:
    """As an action's fields, leaving out the boxes that were left empty."""
    return {name: _read(name, text) for name, text in texts.items() if text}


def transcript(reader: Language, interaction: discord.Interaction) -> str:
    """A submitted form as plain text, with each box under its label."""
    texts = boxes(interaction).items()
    return "\n\n".join(f"{reader.plain(FIELDS[name].label)}:\n{text}" for name, text in texts if text)


def _boxes(components: Sequence[Mapping[str, Any]]) -> Iterator[tuple[str, str]]:
    for component in components:
        if "value" in component:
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
