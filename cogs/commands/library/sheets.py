"""The body of the commands that `/character` and `/bestiary` both have."""

from functools import cached_property

from discord import ButtonStyle, Interaction

from cogs.cards.library import sheet_card
from cogs.commands.library.browsing import LibraryCog
from cogs.commands.library.editing import SheetEditor
from cogs.commands.library.importing import SheetImporter
from cogs.interactions.reply import Control, Reply
from cogs.interactions.request import request_of
from combat.service import Request
from combat.service.library.sheets import SheetLibrary
from combat.service.storage.documents import SavedSheet
from combat.text import _


class SheetCog(LibraryCog[SavedSheet]):
    """Each subclass declares the commands itself, because their descriptions and options differ."""

    @property
    def library(self) -> SheetLibrary:
        raise NotImplementedError

    @cached_property
    def editor(self) -> SheetEditor:
        return SheetEditor(self, self.library)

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
        controls = [
            self.item_button(request, _("Edit"), "edit", item, ButtonStyle.primary),
            *self.extra_buttons(request, item),
            self.item_button(request, _("Delete"), "discard", item),
        ]
        return Reply(embed=sheet_card(request.language, item), controls=controls)

    async def show_named(self, interaction: Interaction, name: str) -> Reply:
        request = request_of(interaction)
        return self.card(request, await self.find(request, name))

    async def edit_named(self, interaction: Interaction, name: str) -> Reply:
        request = request_of(interaction)
        return self.editor.edit(request, await self.find(request, name))
