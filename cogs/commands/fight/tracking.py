"""The tracker's own commands: turns, pools, effects and undo."""

from discord import Interaction, app_commands

from cogs.commands import suggestions
from cogs.commands.base import RundaCog, replies
from cogs.commands.options import SEVERAL, options
from cogs.interactions.reply import Reply
from combat.engine import actions
from combat.engine.state.combatant import TurnBoundary

_CHANGE = "-7 takes away, +2d6 gives back, =20 sets"


class Tracking(RundaCog):
    effect = app_commands.Group(name="effect", description="Conditions and other effects", guild_only=True)

    @app_commands.command(description="Begin round 1, or end this turn and announce the next")
    @app_commands.guild_only()
    @replies
    async def next(self, interaction: Interaction) -> Reply:
        return await self.presenter.act(interaction, actions.Next())

    @app_commands.command(description="Take away, give back or set HP")
    @app_commands.guild_only()
    @options(
        target=SEVERAL,
        change=_CHANGE,
        kind=("d20: temporary HP, or subdual damage", suggestions.terms("pool")),
    )
    @replies
    async def hp(
        self,
        interaction: Interaction,
        target: str,
        change: str,
        kind: str = "",
        dice: str = "",
        target_dice: str = "",
    ) -> Reply:
        return await self.presenter.act(
            interaction,
            actions.ChangePool(target=target, change=change, kind=kind, dice=dice, target_dice=target_dice),
        )

    @app_commands.command(description="Take away, give back or set stamina")
    @app_commands.guild_only()
    @options(target=SEVERAL, change=_CHANGE)
    @replies
    async def sta(self, interaction: Interaction, target: str, change: str, dice: str = "") -> Reply:
        return await self.presenter.act(
            interaction, actions.ChangePool(target=target, change=change, stamina=True, dice=dice)
        )

    @effect.command(description="Put a condition, or any effect of your own, on someone")
    @options(
        target=SEVERAL,
        name=("A condition, or any text", suggestions.conditions),
        rounds="How many rounds it lasts; left out, until it is removed",
        from_=("Whose place in the order it counts from; left out, the current one", suggestions.anyone),
        until=("Tie it to the start or the end of that combatant's turn", suggestions.fixed(TurnBoundary)),
        modifiers="What it changes: attack +1, AC -2",
        secret="On an NPC: only the GM sees it",
    )
    @replies
    async def add(
        self,
        interaction: Interaction,
        target: str,
        name: str,
        rounds: int | None = None,
        from_: str = "",
        until: str = "",
        modifiers: str = "",
        location: str = "",
        secret: bool = False,
    ) -> Reply:
        effect = actions.AddEffect(
            target=target,
            name=name,
            rounds=rounds,
            anchor=from_,
            until=until,
            modifiers=modifiers,
            location=location,
            secret=secret,
        )
        return await self.presenter.act(interaction, effect)

    @effect.command(description="End an effect")
    @options(target=SEVERAL, name=("The effect", suggestions.effects))
    @replies
    async def remove(self, interaction: Interaction, target: str, name: str) -> Reply:
        return await self.presenter.act(interaction, actions.RemoveEffect(target=target, name=name))

    @app_commands.command(description="Take back the last action")
    @app_commands.guild_only()
    @replies
    async def undo(self, interaction: Interaction) -> Reply:
        return await self.presenter.act(interaction, actions.Undo())

    @app_commands.command(description="Bring back what was undone, with the same dice")
    @app_commands.guild_only()
    @replies
    async def redo(self, interaction: Interaction) -> Reply:
        return await self.presenter.act(interaction, actions.Redo())
