"""What combatants do."""

from discord import Interaction, app_commands

from cogs.commands import suggestions
from cogs.commands.base import RundaCog, replies
from cogs.commands.options import ATTACKED, SEVERAL, Difficulty, Luck, Modifier, options
from cogs.commands.suggestions import terms
from cogs.interactions.reply import Reply
from combat.engine import actions


class Actions(RundaCog):
    @app_commands.command(description="Make one blow, or a whole group's blows")
    @app_commands.guild_only()
    @options(
        target=ATTACKED,
        style=("Fast, strong, full attack, charge and so on", terms("style")),
        distance="Metres to the target, when there is no map",
        cone=("The Witcher: who is outside whose cone of vision", terms("cone")),
        helmet=(
            "The Witcher: a helmet that narrows the cone, if it is on no sheet",
            terms("helmet", many=True),
        ),
        situation=("Darkness, flanking, concealment and so on", terms("situation", many=True)),
    )
    @replies
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        who: str = "",
        weapon: str = "",
        style: str = "",
        location: str = "",
        modifier: Modifier = 0,
        extra: bool = False,
        dice: str = "",
        target_dice: str = "",
        distance: app_commands.Range[int, 0, 10_000] | None = None,
        cover: str = "",
        cone: str = "",
        helmet: str = "",
        situation: str = "",
        luck: Luck = 0,
    ) -> Reply:
        attack = actions.Attack(
            target=target,
            who=who,
            weapon=weapon,
            style=style,
            location=location,
            modifier=modifier,
            extra=extra,
            dice=dice,
            target_dice=target_dice,
            distance=distance,
            cover=cover,
            situation=",".join(filter(None, (cone, helmet, situation))),
            luck=luck,
        )
        return await self.presenter.act(interaction, attack)

    @app_commands.command(description="The Witcher: answer an attack, or set a standing defence")
    @app_commands.guild_only()
    @options(
        with_=("Dodge, reposition, block, parry or no defence", terms("defence")),
        who=(
            "Who defends; left out, whoever was attacked. A standing defence can be for a side",
            suggestions.own,
        ),
        weapon=("What to block or parry with", suggestions.weapons),
        all_="Answer every blow that is waiting",
        standing="From now on, answer this way without being asked",
    )
    @replies
    async def defend(
        self,
        interaction: Interaction,
        with_: str,
        who: str = "",
        dice: str = "",
        weapon: str = "",
        all_: bool = False,
        standing: bool | None = None,
        modifier: Modifier = 0,
        luck: Luck = 0,
    ) -> Reply:
        defence = actions.Defend(
            defence=with_,
            who=who,
            dice=dice,
            weapon=weapon,
            every=all_,
            standing=standing,
            modifier=modifier,
            luck=luck,
        )
        return await self.presenter.act(interaction, defence)

    @app_commands.command(description="Any other action of the game")
    @app_commands.guild_only()
    @options(
        action=("What to do", terms("action")),
        target=("On whom, if it needs someone", suggestions.anyone),
        detail="A readied action's trigger, what is being treated, or a note",
    )
    @replies
    async def act(
        self,
        interaction: Interaction,
        action: str,
        who: str = "",
        target: str = "",
        detail: str = "",
        extra: bool = False,
        modifier: Modifier = 0,
        luck: Luck = 0,
        dice: str = "",
        target_dice: str = "",
    ) -> Reply:
        act = actions.Act(
            action=action,
            who=who,
            target=target,
            detail=detail,
            extra=extra,
            modifier=modifier,
            luck=luck,
            dice=dice,
            target_dice=target_dice,
        )
        return await self.presenter.act(interaction, act)

    @app_commands.command(description="A fall, a bomb or a trap: damage that meets armour and resistances")
    @app_commands.guild_only()
    @options(
        target=SEVERAL,
        amount="A number or dice: 4d6",
        kind=("The type of damage", terms("kind", many=True)),
        location=("The Witcher: where on the body", terms("spread")),
        save=("d20: the save that halves it", terms("save")),
    )
    @replies
    async def damage(
        self,
        interaction: Interaction,
        target: str,
        amount: str,
        kind: str = "",
        location: str = "",
        cover: str = "",
        save: str = "",
        dc: Difficulty | None = None,
        dice: str = "",
        target_dice: str = "",
    ) -> Reply:
        damage = actions.Damage(
            target=target,
            amount=amount,
            kind=kind,
            location=location,
            cover=cover,
            save=save,
            dc=dc,
            dice=dice,
            target_dice=target_dice,
        )
        return await self.presenter.act(interaction, damage)

    @app_commands.command(description="Before round 1: sneak up on the enemy")
    @app_commands.guild_only()
    @options(
        who=("Who lies in ambush: names, a group or a side", suggestions.own),
        noticed=("For the GM: who noticed, or nobody, instead of rolling", suggestions.any_number),
    )
    @replies
    async def ambush(
        self,
        interaction: Interaction,
        who: str = "",
        dice: str = "",
        target_dice: str = "",
        noticed: str = "",
    ) -> Reply:
        return await self.presenter.act(
            interaction, actions.Ambush(who=who, dice=dice, target_dice=target_dice, noticed=noticed)
        )

    @app_commands.command(description="With no map: say who stands in melee with whom")
    @app_commands.guild_only()
    @options(target=SEVERAL)
    @replies
    async def engage(self, interaction: Interaction, target: str = "", who: str = "") -> Reply:
        return await self.presenter.act(interaction, actions.Engage(target=target, who=who))

    @app_commands.command(description="With no map: break away from melee")
    @app_commands.guild_only()
    @options(target=("From whom; left out, from everyone", suggestions.any_number))
    @replies
    async def disengage(self, interaction: Interaction, target: str = "", who: str = "") -> Reply:
        return await self.presenter.act(interaction, actions.Disengage(target=target, who=who))
