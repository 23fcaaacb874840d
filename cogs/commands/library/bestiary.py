"""`/bestiary`: a GM's own creatures."""

import discord
from discord import ButtonStyle, Interaction, app_commands

from cogs.cards.library import sheet_card
from cogs.commands import suggestions
from cogs.commands.library.browsing import LibraryBrowser
from cogs.commands.library.editing import SheetEditor
from cogs.commands.library.importing import IMPORT_OPTIONS, SheetImporter
from cogs.commands.options import options
from cogs.interactions.answers import answer
from cogs.interactions.presenter import ActionPresenter, RundaCog
from cogs.interactions.reply import Reply
from combat.service import Request
from combat.service.storage.documents import SavedSheet
from combat.text import _

_CREATURE = ("The creature", suggestions.creatures)


class Bestiary(RundaCog):
    bestiary = app_commands.Group(
        name="bestiary", description="Your own creatures; only you see them", guild_only=True
    )

    def __init__(self, presenter: ActionPresenter) -> None:
        super().__init__(presenter)
        empty = _(
            "Your bestiary is empty. Fill it with `/bestiary add` or `/bestiary import`. "
            "`/npc add` already offers ready-made creatures, marked ★."
        )
        self._sheets = self.service.bestiary
        self._browser = LibraryBrowser(self.dispatcher, self._sheets, self._card, _("Your bestiary"), empty)
        self._editing = SheetEditor(self._browser, self._sheets)
        self._importing = SheetImporter(self._browser, self._sheets)

    @bestiary.command(description="Write a new creature in a form")
    @options()
    async def add(self, interaction: Interaction, ruleset: str = "") -> None:
        await answer(self.dispatcher, interaction, self._editing.create, ruleset)

    @bestiary.command(description="Change a creature; those already in a fight stay as they are")
    @options(name=_CREATURE)
    async def edit(self, interaction: Interaction, name: str) -> None:
        await answer(self.dispatcher, interaction, self._edit, name)

    @bestiary.command(description="Show a creature's sheet")
    @options(name=_CREATURE)
    async def show(self, interaction: Interaction, name: str) -> None:
        await answer(self.dispatcher, interaction, self._browser.show, name)

    @bestiary.command(name="list", description="List your creatures")
    async def list_(self, interaction: Interaction) -> None:
        await answer(self.dispatcher, interaction, self._browser.page)

    @bestiary.command(description="Delete a creature")
    @options(name=_CREATURE)
    async def delete(self, interaction: Interaction, name: str) -> None:
        await answer(self.dispatcher, interaction, self._browser.delete, name)

    @bestiary.command(
        name="import", description="Read creatures from a file or a paste, with a preview first"
    )
    @options(**IMPORT_OPTIONS)
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        ruleset: str = "",
        name: str = "",
    ) -> None:
        await answer(self.dispatcher, interaction, self._importing.begin, file, ruleset, name)

    @bestiary.command(description="Your creatures as a file")
    @options(name=("Left out, all of them", suggestions.creatures))
    async def export(
        self, interaction: Interaction, name: str = "", ruleset: str = "", csv: bool = False
    ) -> None:
        await answer(self.dispatcher, interaction, self._importing.export, name, ruleset, csv)

    @bestiary.command(description="A CSV file to fill in and import")
    @options()
    async def template(self, interaction: Interaction, ruleset: str = "") -> None:
        await answer(self.dispatcher, interaction, self._importing.template, ruleset)

    async def _edit(self, request: Request, name: str) -> Reply:
        return await self._editing.edit(request, await self._sheets.find(request, name))

    def _card(self, request: Request, creature: SavedSheet) -> Reply:
        controls = [
            self._browser.control(request, _("Edit"), "edit", creature, ButtonStyle.primary),
            self._browser.control(request, _("Delete"), "discard", creature),
        ]
        return Reply(embed=sheet_card(request.language, creature), controls=controls)
