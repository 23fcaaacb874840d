"""The menus, radio groups and checkboxes of a form, and reading what was chosen in them."""

from collections.abc import Iterator, Mapping
from typing import Any

import discord

from cogs.controls.buttons import MAX_OPTIONS, label, pack, unpack
from cogs.language import Language
from combat.engine.actions import AnyAction
from combat.engine.questions import COMMA_LISTS, Menu
from combat.refusals import Refusal
from combat.text import _

PREFIX = "menu:"  # of a menu's custom id, before the fields that it sets
_MOST_SHOWN_AT_ONCE = 5  # more options than this are folded into a menu


def component(reader: Language, menu: Menu, action: AnyAction) -> discord.ui.Label[Any]:
    """What the action already has is shown as chosen."""
    custom_id, options = PREFIX + ",".join(menu.fields), menu.options[:MAX_OPTIONS]
    most, least = min(menu.most, len(options)), int(menu.required)
    chosen = [option for option in options if option.value and option.is_in(action)][:most]
    control: discord.ui.Select[Any] | discord.ui.RadioGroup[Any] | discord.ui.CheckboxGroup[Any]
    if len(options) <= _MOST_SHOWN_AT_ONCE and menu.most > 1:
        control = discord.ui.CheckboxGroup(
            custom_id=custom_id, required=menu.required, min_values=least, max_values=most
        )
    elif 1 < len(options) <= _MOST_SHOWN_AT_ONCE and (menu.required or chosen):  # it can't be unticked
        control = discord.ui.RadioGroup(custom_id=custom_id, required=menu.required)
    else:
        control = discord.ui.Select(
            custom_id=custom_id,
            placeholder=label(reader, _("Choose…") if menu.required else _("Optional")),
            required=menu.required,
            min_values=least,
            max_values=most,
        )
    for option in options:
        value = pack({option.field: option.value})
        control.add_option(label=label(reader, option.label, 100), value=value, default=option in chosen)
    return discord.ui.Label(text=label(reader, menu.label, 45), component=control)


def has_menus(interaction: discord.Interaction) -> bool:
    return any(_submitted(interaction))


def with_choices(
    fields: Mapping[str, Any], interaction: discord.Interaction
) -> tuple[dict[str, Any], Refusal | None]:
    """An action's fields with a submitted form's choices in them, and why those can't all hold, if so."""
    chosen: dict[str, Any] = {}
    covered, clash = {"form"}, None
    for custom_id, values in _submitted(interaction):
        covered.update(custom_id.removeprefix(PREFIX).split(","))
        for field, value in (item for packed in values for item in unpack(packed).items()):
            if value == "" and len(values) > 1:
                clash = Refusal(_("“Someone else…” has to be chosen alone."))
            elif field not in chosen:
                chosen[field] = value
            elif isinstance(value, list):
                chosen[field] += value
            elif field in COMMA_LISTS:
                chosen[field] += f",{value}"
            else:
                clash = Refusal(_("Two of those choices are of the same kind. Keep one of them."))
    if chosen.get("force"):  # the form opens again, with everything that the GM may force
        chosen["form"] = True
    return {field: value for field, value in fields.items() if field not in covered} | chosen, clash


def _submitted(interaction: discord.Interaction) -> Iterator[tuple[str, list[str]]]:
    data: Mapping[str, Any] = interaction.data or {}
    for part in data.get("components", ()):
        control = part.get("component", {})
        if control.get("custom_id", "").startswith(PREFIX):
            yield control["custom_id"], control.get("values") or list(filter(None, [control.get("value")]))
