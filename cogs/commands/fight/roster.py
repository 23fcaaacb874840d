"""`/join` and `/npc`: entering the fight."""

from discord import Interaction, app_commands

from cogs.commands.base import RundaCog, replies
from cogs.commands.options import options
from cogs.commands.suggestions import from_service
from cogs.controls.buttons import MAX_OPTIONS
from cogs.interactions.reply import Reply
from cogs.interactions.request import request_of
from combat.engine import actions
from combat.names import fold, suggest
from combat.service import Request, Service
from combat.service.library.sheets import STAR, SheetLibrary


async def _sheet_suggestions(
    service: Service, library: SheetLibrary, request: Request, query: str
) -> list[str]:
    """The user's own sheets, then the ready-made ones, and last what was typed, as a plain name."""
    if not (ruleset := await service.ruleset_here(request)):
        return []
    found = await library.suggest(request, query, ruleset)
    if not any(name.startswith(STAR) for name in found):  # a bestiary with rated creatures lists them itself
        found += suggest(query, library.ready_labels([ruleset], request.language))
    found = found[: MAX_OPTIONS - 1]
    return found if not query.strip() or fold(query) in map(fold, found) else [*found, query]


@from_service
async def _characters(service: Service, request: Request, query: str) -> list[str]:
    return await _sheet_suggestions(service, service.characters, request, query)


@from_service
async def _creatures(service: Service, request: Request, query: str) -> list[str]:
    return await _sheet_suggestions(service, service.bestiary, request, query)


class Roster(RundaCog):
    npc = app_commands.Group(name="npc", description="The GM's combatants", guild_only=True)

    @app_commands.command(description="Enter the fight and roll initiative")
    @app_commands.guild_only()
    @options(name=("A saved character, or any name; left out, the one you play", _characters))
    @replies
    async def join(
        self,
        interaction: Interaction,
        name: str = "",
        init: str = "",
        hp: str = "",
        sta: str = "",
        stats: str = "",
        dice: str = "",
    ) -> Reply:
        request = request_of(interaction)
        saved = await self.service.characters.names(request)
        ruleset = (await self.service.view(request)).fight.ruleset
        called = name or ("" if saved[ruleset] else interaction.user.display_name)
        join = actions.Join(name=called, init=init, hp=hp, sta=sta, stats=stats, dice=dice)
        return await self.presenter.act(interaction, join, request)

    @npc.command(description="Add one NPC, or several alike")
    @options(
        name=("From your bestiary, a ready-made ★ one, or any name", _creatures),
        count="How many",
        group="They roll one die and share a turn",
        alias="A name that players see in place of the real one",
    )
    @replies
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
        alias: str = "",
        dice: str = "",
    ) -> Reply:
        add_npc = actions.AddNpc(
            name=name,
            count=count,
            init=init,
            hp=hp,
            sta=sta,
            stats=stats,
            side=side,
            group=group,
            hidden=hidden,
            alias=alias,
            dice=dice,
        )
        return await self.presenter.act(interaction, add_npc)
