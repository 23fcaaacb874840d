"""`/bestiary`: a GM's own creatures."""

import discord
from discord import Interaction, app_commands

from cogs.commands import suggestions
from cogs.commands.base import replies
from cogs.commands.library.importing import IMPORT_OPTIONS
from cogs.commands.library.sheets import PART_CHOICES, PART_OPTION, SheetCog
from cogs.commands.options import options
from cogs.interactions.reply import Reply
from combat.service.library.sheets import SheetLibrary
from combat.text import _

_CREATURE = ("The creature", suggestions.creatures)


class Bestiary(SheetCog):
    bestiary = app_commands.Group(
        name="bestiary", description="Your own creatures; only you see them", guild_only=True
    )

    title = _("Your bestiary")
    if_empty = _(
        "Your bestiary is empty. Fill it with `/bestiary add` or `/bestiary import`. "
        "`/npc add` already offers ready-made creatures, marked ★."
    )

    @property
    def library(self) -> SheetLibrary:
        return self.service.bestiary

    @bestiary.command(description="Write a new creature in a form")
    @options()
    @replies
    async def add(self, interaction: Interaction, ruleset: str = "") -> Reply:
        return await self.editor.create(interaction, ruleset)

    @bestiary.command(description="Change a creature; those already in a fight stay as they are")
    @app_commands.choices(part=PART_CHOICES)
    @options(name=_CREATURE, part=PART_OPTION)
    @replies
    async def edit(self, interaction: Interaction, name: str, part: str = "") -> Reply:
        return await self.edit_named(interaction, name, part)

    @bestiary.command(description="Show a creature's sheet")
    @options(name=_CREATURE)
    @replies
    async def show(self, interaction: Interaction, name: str) -> Reply:
        return await self.show_named(interaction, name)

    @bestiary.command(name="list", description="List your creatures")
    @replies
    async def list_(self, interaction: Interaction) -> Reply:
        return await self.list_page(interaction)

    @bestiary.command(description="Delete a creature")
    @options(name=_CREATURE)
    @replies
    async def delete(self, interaction: Interaction, name: str) -> Reply:
        return await self.ask_to_delete_named(interaction, name)

    @bestiary.command(
        name="import", description="Read creatures from a file or a paste, with a preview first"
    )
    @options(**IMPORT_OPTIONS)
    @replies
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        ruleset: str = "",
        name: str = "",
    ) -> Reply:
        return await self.importer.begin(interaction, file, ruleset, name)

    @bestiary.command(description="Your creatures as a file")
    @options(name=("Left out, all of them", suggestions.creatures))
    @replies
    async def export(
        self, interaction: Interaction, name: str = "", ruleset: str = "", csv: bool = False
    ) -> Reply:
        return await self.importer.export(interaction, name, ruleset, csv)

    @bestiary.command(description="A CSV file to fill in and import")
    @options()
    @replies
    async def template(self, interaction: Interaction, ruleset: str = "") -> Reply:
        return await self.importer.template(interaction, ruleset)
