"""`/auto`."""

from discord import Interaction, app_commands

from cogs.commands import suggestions
from cogs.commands.base import RundaCog, replies
from cogs.commands.options import options
from cogs.interactions.reply import Reply
from combat.engine.actions import AutoPlay


class Auto(RundaCog):
    @app_commands.command(
        description="Let the bot play this turn: move, attack or use an ability, and end it"
    )
    @app_commands.guild_only()
    @options(
        who=(
            "A name, a group, a side, NPCs or all; left out, your own or whoever's turn it is",
            suggestions.own,
        ),
        always="True: play every turn of theirs from now on. False: stop",
    )
    @replies
    async def auto(self, interaction: Interaction, who: str = "", always: bool | None = None) -> Reply:
        return await self.presenter.act(interaction, AutoPlay(who=who, always=always))
