"""The body of the commands that `/character` and `/bestiary` both have."""

from functools import cached_property

from discord import Interaction, app_commands

from cogs.cards.library import sheet_card
from cogs.commands.library.browsing import LibraryCog
from cogs.commands.library.editing import SheetEditor
from cogs.commands.library.importing import SheetImporter
from cogs.commands.library.sheet_forms import PART_NAMES
from cogs.controls.buttons import blue_or_grey, button, menu
from cogs.interactions.reply import Control, Reply
from cogs.interactions.request import request_of
from cogs.language import language
from combat.rulesets import RULESETS
from combat.service import Request
from combat.service.library.base import LibraryKey
from combat.service.library.sheets import SheetLibrary
from combat.service.storage.documents import SavedSheet
from combat.sheets.model import NO_SHEET, Part
from combat.sheets.parts import only
from combat.text import _

PART_OPTION = "One part, with an example; left out, the name and the whole sheet"
PART_CHOICES = [app_commands.Choice(name=name.message, value=part.value) for part, name in PART_NAMES.items()]
_NEEDED = (Part.STATS, Part.SKILLS, Part.WEAPONS, Part.ARMOUR)


class SheetCog(LibraryCog[SavedSheet]):
    """Each subclass declares the commands itself, because their descriptions and options differ."""

    @property
    def library(self) -> SheetLibrary:
        raise NotImplementedError

    @cached_property
    def editor(self) -> SheetEditor:
        return SheetEditor(self, self.library, self.importer)

    @cached_property
    def importer(self) -> SheetImporter:
        return SheetImporter(self, self.library)

    async def find(self, request: Request, name: str) -> SavedSheet:
        """The sheet that a command's `name` option means."""
        return await self.library.find(request, name)

    def extra_buttons(self, request: Request, sheet: SavedSheet) -> list[Control]:
        """Those between Edit and Delete on a sheet's card."""
        return []

    def card(self, request: Request, item: SavedSheet) -> Reply:
        """The blue button is the first part that a fight needs and that is still empty, or else Edit."""
        reader, key = language(request.language), LibraryKey.of(item.ruleset, item.name)
        vocabulary = RULESETS[item.ruleset].vocabulary
        empty = next((part for part in _NEEDED if only(item.sheet, [part], vocabulary) == NO_SHEET), None)
        controls = [
            button(reader, name, self.custom_id("edit", *key, part.value), blue_or_grey(blue=part is empty))
            for part, name in PART_NAMES.items()
        ]
        controls += [
            self.item_button(request, _("Edit"), "edit", item, blue_or_grey(blue=empty is None)),
            *self.extra_buttons(request, item),
            self.item_button(request, _("Delete"), "discard", item),
        ]
        if item.sheet == NO_SHEET:
            labels = self.library.ready_labels([item.ruleset], request.language)
            prompt, custom_id = _("Start from a ready-made sheet…"), self.custom_id("start", *key)
            controls.insert(0, menu(reader, prompt, custom_id, [(label, label) for label in labels]))
        return Reply(embed=sheet_card(request.language, item), controls=controls)

    async def show_named(self, interaction: Interaction, name: str) -> Reply:
        request = request_of(interaction)
        return self.card(request, await self.find(request, name))

    async def edit_named(self, interaction: Interaction, name: str, part: str) -> Reply:
        request = request_of(interaction)
        return self.editor.edit(request, await self.find(request, name), part)
