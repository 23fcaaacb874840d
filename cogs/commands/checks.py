"""`/check`: a skill or a save, from the sheet."""

from discord import Interaction, app_commands

from cogs.commands.options import Difficulty, Luck, Modifier, options
from cogs.commands.suggestions import terms
from cogs.table import TableCog
from combat.engine import actions


class Checks(TableCog):
    @app_commands.command(description="Roll a skill or a save from the sheet, for one combatant or several")
    @app_commands.guild_only()
    @options(what=("The skill or save", terms("what")), dc="The number to beat")
    async def check(
        self,
        interaction: Interaction,
        what: str,
        who: str = "",
        dc: Difficulty | None = None,
        modifier: Modifier = 0,
        luck: Luck = 0,
        dice: str = "",
    ) -> None:
        await self.table.act(
            interaction, actions.Check(what=what, who=who, dc=dc, modifier=modifier, luck=luck, dice=dice)
        )
