"""Using spells, items and other abilities."""

from discord import Interaction, app_commands

from cogs.commands import suggestions
from cogs.commands.base import RundaCog, replies
from cogs.commands.options import Luck, Modifier, Option, options
from cogs.interactions.reply import Reply
from combat.engine import actions

Power = app_commands.Range[int, 0, 200]

_OPTIONS: dict[str, Option] = {
    "target": ("Names, a group or a side; on a map, whom an area is aimed at", suggestions.any_number),
    "at": "The square that an area is aimed at: C4",
    "power": "The STA or points to put into it; 0 switches it off or ends it",
}


class Abilities(RundaCog):
    @app_commands.command(description="Use a spell, a potion, a bomb or another ability from the sheet")
    @app_commands.guild_only()
    @options(ability=("Which one; left out, you get a list", suggestions.abilities), **_OPTIONS)
    @replies
    async def use(
        self,
        interaction: Interaction,
        ability: str = "",
        target: str = "",
        at: str = "",
        power: Power | None = None,
        who: str = "",
        cover: str = "",
        extra: bool = False,
        modifier: Modifier = 0,
        luck: Luck = 0,
        dice: str = "",
        target_dice: str = "",
    ) -> Reply:
        use = actions.Use(
            ability=ability,
            target=target,
            at=at,
            power=power,
            who=who,
            cover=cover,
            extra=extra,
            modifier=modifier,
            luck=luck,
            dice=dice,
            target_dice=target_dice,
        )
        return await self.presenter.act(interaction, use)

    @app_commands.command(description="Cast a spell or sign from the sheet")
    @app_commands.guild_only()
    @options(spell=("Which one", suggestions.abilities), **_OPTIONS)
    @replies
    async def cast(
        self,
        interaction: Interaction,
        spell: str,
        target: str = "",
        at: str = "",
        power: Power | None = None,
        who: str = "",
        cover: str = "",
        extra: bool = False,
        modifier: Modifier = 0,
        luck: Luck = 0,
        dice: str = "",
        target_dice: str = "",
    ) -> Reply:
        use = actions.Use(
            ability=spell,
            target=target,
            at=at,
            power=power,
            who=who,
            cover=cover,
            extra=extra,
            modifier=modifier,
            luck=luck,
            dice=dice,
            target_dice=target_dice,
        )
        return await self.presenter.act(interaction, use)
