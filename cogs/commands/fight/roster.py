"""`/join` and `/npc`: entering the fight."""

from collections.abc import Callable

from discord import ButtonStyle, Interaction, app_commands

from cogs.cards.outcome import offer_id
from cogs.commands.options import options
from cogs.commands.suggestions import Suggest, from_service
from cogs.controls.buttons import MAX_OPTIONS, button
from cogs.interactions.answers import answer
from cogs.interactions.presenter import ActionPresenter, RundaCog
from cogs.interactions.reply import Reply
from cogs.language import language
from cogs.text import fitted
from combat.engine import actions
from combat.names import fold, suggest
from combat.service import Outcome, Request, Service
from combat.service.library.sheets import SheetLibrary


def _sheet_suggestions(library_of: Callable[[Service], SheetLibrary]) -> Suggest:
    """The caller's own sheets, then the ready-made. What was typed stays on offer as a plain name."""

    async def find(service: Service, request: Request, query: str) -> list[str]:
        if not (ruleset := await service.ruleset_here(request)):
            return []
        library = library_of(service)
        own = await library.suggest(request, query, ruleset)
        ready = suggest(query, library.ready_labels([ruleset], request.language))
        found = [*own, *ready][: MAX_OPTIONS - 1]
        return found if not query.strip() or fold(query) in map(fold, found) else [*found, query]

    return from_service(find)


_characters = _sheet_suggestions(lambda service: service.characters)
_creatures = _sheet_suggestions(lambda service: service.bestiary)


async def _add_remarks(request: Request, outcome: Outcome, reply: Reply) -> None:
    """In the message's text, which stays when the card under it is redrawn."""
    if outcome.remarks:
        fight = outcome.public.fight
        reader = language(request.language if reply.private else fight.language, fight.ruleset)
        lines = (f"-# {reader(remark)}" for remark in outcome.remarks)
        reply.content = f"{reply.content}\n{fitted(lines, len(outcome.remarks), 1000, '+{}'.format)}".strip()
        offered = (
            button(reader, each.label, offer_id(outcome.public, each), ButtonStyle.success)
            for each in outcome.offers
        )
        reply.controls = [*offered, *reply.controls]


class Roster(RundaCog):
    npc = app_commands.Group(name="npc", description="The GM's combatants", guild_only=True)

    def __init__(self, presenter: ActionPresenter) -> None:
        super().__init__(presenter)
        presenter.finishers.append(_add_remarks)

    @app_commands.command(description="Enter the fight and roll initiative")
    @app_commands.guild_only()
    @options(name=("A saved character, or any name; left out, the one you play", _characters))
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
        async def work(request: Request) -> Reply:
            saved = await self.service.characters.names(request)
            ruleset = (await self.service.view(request)).fight.ruleset
            called = name or ("" if saved[ruleset] else interaction.user.display_name)
            join = actions.Join(name=called, init=init, hp=hp, sta=sta, stats=stats, dice=dice)
            return await self.presenter.play(interaction, request, join)

        await answer(self.dispatcher, interaction, work)

    @npc.command(description="Add one NPC, or several alike")
    @options(
        name=("From your bestiary, a ready-made ★ one, or any name", _creatures),
        count="How many",
        group="They roll one die and share a turn",
    )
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
            dice=dice,
        )
        await self.presenter.act(interaction, add_npc)
