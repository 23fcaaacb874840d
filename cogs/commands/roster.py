"""`/join` and `/npc`: entering the fight."""

from discord import Interaction, app_commands

from cogs.commands.options import options
from cogs.table import TableCog
from combat.engine import actions


class Roster(TableCog):
    npc = app_commands.Group(name="npc", description="The GM's combatants", guild_only=True)

    @app_commands.command(description="Enter the fight and roll initiative")
    @app_commands.guild_only()
    @options(name="Your character; left out, your own name")
    async def join(
        self,
        interaction: Interaction,
        name: str = "",
        init: str = "",
        hp: str = "",
        sta: str = "",
        stats: str = "",
        dice: str = "",
    ) -> None:
        name = name or interaction.user.display_name
        await self.table.act(
            interaction, actions.Join(name=name, init=init, hp=hp, sta=sta, stats=stats, dice=dice)
        )

    @npc.command(description="Add one NPC, or several alike")
    @options(name="What it is called", count="How many", group="They roll one die and share a turn")
    async def add(
        self,
        interaction: Interaction,
        name: str,
        count: int = 1,
        init: str = "",
        hp: str = "",
        sta: str = "",
        stats: str = "",
        side: str = "",
        group: bool = False,
        hidden: bool = False,
        dice: str = "",
    ) -> None:
        arrivals = actions.AddNpc(
            name=name,
            count=count,
            init=init,
            hp=hp,
            sta=sta,
            stats=stats,
            side=side,
            group=group,
            hidden=hidden,
            dice=dice,
        )
        await self.table.act(interaction, arrivals)
