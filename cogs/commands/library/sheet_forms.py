"""The forms in which a sheet, or one part of it, is typed. Each shows an example from the sheet's game."""

from collections.abc import Mapping
from typing import Any

import discord

from cogs.controls import forms
from cogs.language import Language
from combat.names import MAX_NAME
from combat.rulesets import RULESETS
from combat.sheets.grammar.cursor import MAX_STATS
from combat.sheets.model import Part
from combat.text import Phrase, _

PART_NAMES = {
    Part.STATS: _("Stats"),
    Part.SKILLS: _("Skills"),
    Part.WEAPONS: _("Weapons"),
    Part.ARMOUR: _("Armour"),
    Part.ABILITIES: _("Abilities"),
}
_OPTIONAL = _("Leave this empty to start from a ready-made sheet, or to fill in a part at a time.")


def whole_form(
    reader: Language, ruleset: str, custom_id: str, boxes: Mapping[str, str], *, new: bool
) -> discord.ui.Modal:
    example = RULESETS[ruleset].vocabulary.example
    form = _form(reader, _("New sheet") if new else _("Whole sheet"), ruleset, custom_id)
    typed = boxes.get("name", "")
    name: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="name", default=typed or None, max_length=max(MAX_NAME, len(typed))
    )
    form.add_item(discord.ui.Label(text=reader.plain(_("Name")), component=name))
    return form.add_item(_stats_box(reader, _("Whole sheet"), _OPTIONAL if new else example, example, boxes))


def part_form(
    reader: Language, ruleset: str, custom_id: str, boxes: Mapping[str, str], part: Part
) -> discord.ui.Modal:
    name, example = PART_NAMES[part], RULESETS[ruleset].vocabulary.examples[part]
    hint = _("Example: {example}", example=example)
    return _form(reader, name, ruleset, custom_id).add_item(_stats_box(reader, name, hint, example, boxes))


def _form(reader: Language, title: Phrase, ruleset: str, custom_id: str) -> discord.ui.Modal:
    """A title holds 45 characters, so it never has the user's own text."""
    titled = _("{name} ({place})", name=title, place=RULESETS[ruleset].title)
    return discord.ui.Modal(title=reader.plain(titled), custom_id=custom_id, timeout=None)


def _stats_box(
    reader: Language, label: Phrase, hint: Phrase, example: Phrase, boxes: Mapping[str, str]
) -> discord.ui.Label[Any]:
    """The hint stays in view above the box. The example in the box shows only while that is empty."""
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="stats",
        style=discord.TextStyle.paragraph,
        placeholder=reader.plain(example),
        default=boxes.get("stats") or None,
        required=False,
        max_length=MAX_STATS,
    )
    return discord.ui.Label(text=reader.plain(label), description=reader.plain(hint), component=box)


def filled_boxes(interaction: discord.Interaction) -> dict[str, str]:
    return {box: text for box, text in forms.boxes(interaction).items() if text}
