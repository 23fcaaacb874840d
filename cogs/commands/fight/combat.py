"""`/combat`: running the fight itself."""

import discord
from discord import Interaction, app_commands

from cogs.commands import suggestions
from cogs.commands.fight.fight_log import FightLogPages
from cogs.commands.library.importing import download
from cogs.commands.options import SEVERAL, options
from cogs.controls.buttons import button
from cogs.interactions.answers import answer, confirmation, private_line
from cogs.interactions.dispatcher import request_of
from cogs.interactions.presenter import ActionPresenter, RundaCog
from cogs.interactions.reply import Reply
from cogs.language import language
from cogs.text import Markup
from combat.engine import actions
from combat.refusals import Refusal
from combat.rulesets import RULESETS
from combat.service import Outcome, Request, Service
from combat.service.fights.export import read_fight, write_fight
from combat.service.workers import FILES
from combat.text import _

_START, _MOVE, _DELETE = "start", "move-fight", "delete-fight"


async def _ended(service: Service, request: Request, query: str) -> list[str]:
    return await service.own_fights.suggest(request, query, only_ended=True)


async def _own(service: Service, request: Request, query: str) -> list[str]:
    return await service.own_fights.suggest(request, query)


_ANY_OWN = ("A fight of yours; left out, this channel's latest", suggestions.from_service(_own))


def _which_game(own_language: str, public_language: str) -> Reply:
    reader = language(own_language)
    games = [
        button(reader, rules.title, f"{_START}:{key}:{public_language}") for key, rules in RULESETS.items()
    ]
    return Reply(reader(_("Which game?")), controls=games)


class Combat(RundaCog):
    combat = app_commands.Group(name="combat", description="Run the fight in this channel", guild_only=True)

    def __init__(self, presenter: ActionPresenter) -> None:
        super().__init__(presenter)
        self._fight_logs = FightLogPages(presenter)
        self.dispatcher.routes |= {_START: self._started, _MOVE: self._moved, _DELETE: self._deleted}

    @combat.command(description="Open a fight here, with you as its GM")
    @options(name="A name for the fight")
    async def start(
        self, interaction: Interaction, ruleset: str = "", name: str = "", language: str = ""
    ) -> None:
        async def work() -> Reply:
            request = request_of(interaction)
            if ruleset or name or (await self.service.settings.of(request.guild)).ruleset:
                return await self.presenter.show(
                    interaction, await self.service.start(request, ruleset, name, language)
                )
            return _which_game(request.language, language)

        await self.dispatcher.answer(interaction, work)

    async def _started(self, interaction: Interaction, rest: str) -> Reply:
        ruleset, _colon, code = rest.partition(":")
        return await self.presenter.show(
            interaction, await self.service.start(request_of(interaction), ruleset, "", code)
        )

    @combat.command(description="End the fight")
    async def end(self, interaction: Interaction) -> None:
        await self.presenter.act(interaction, actions.End())

    @combat.command(description="Go on with a fight that was ended")
    @options(name=("Left out, the last one", suggestions.from_service(_ended)))
    async def resume(self, interaction: Interaction, name: str = "") -> None:
        async def work(request: Request) -> Reply:
            if name:
                label, fight = await self.service.own_fights.find(request, name)
                if fight.channel_id != request.channel and not fight.open:
                    question = _(
                        "“{name}” was played in {channel}. Move it here, with its log?",
                        name=label,
                        channel=Markup(f"<#{fight.channel_id}>"),
                    )
                    return confirmation(request, question, _("Move it here"), f"{_MOVE}:{fight.id:x}")
                request = request._replace(fight=fight.id)
            return await self.presenter.show(interaction, await self.service.resume(request))

        await answer(self.dispatcher, interaction, work)

    async def _moved(self, interaction: Interaction, fight: str) -> Reply:
        request = request_of(interaction)._replace(fight=int(fight, 16))
        return await self.presenter.show(interaction, await self.service.resume(request))

    @combat.command(description="Delete a fight of yours, with its log")
    @options(name=("The fight", suggestions.from_service(_own)))
    async def delete(self, interaction: Interaction, name: str) -> None:
        await answer(self.dispatcher, interaction, self._ask_to_delete, name)

    async def _ask_to_delete(self, request: Request, name: str) -> Reply:
        """An open fight can be deleted from another channel, since its own may be gone."""
        label, fight = await self.service.own_fights.find(request, name)
        if fight.open and fight.channel_id == request.channel:
            raise Refusal(_("That fight is still open. Finish it with `/combat end` first."))
        question = _("Delete the fight “{name}” and its log? This can't be undone.", name=label)
        if fight.open:
            channel = Markup(f"<#{fight.channel_id}>")
            question = _("It is still open in {channel}. {question}", channel=channel, question=question)
        return confirmation(request, question, _("Delete"), f"{_DELETE}:{fight.id:x}:{fight.opened:x}")

    async def _deleted(self, interaction: Interaction, rest: str) -> Reply:
        fight, opened = (int(part, 16) for part in rest.split(":"))
        request = request_of(interaction)._replace(fight=fight)
        await self.service.own_fights.delete(request, opened)
        return private_line(request, _("The fight has been deleted."))

    @combat.command(description="Change anything about a combatant")
    @options(
        target=("Whom to change", suggestions.own),
        name="A new name",
        init="A new initiative count",
        controller="Who plays it",
        renew="Undo all wear, and give back ammunition and Luck",
    )
    async def edit(
        self,
        interaction: Interaction,
        target: str,
        name: str = "",
        init: str = "",
        hp: str = "",
        sta: str = "",
        stats: str = "",
        side: str = "",
        hidden: bool | None = None,
        controller: discord.Member | None = None,
        renew: bool = False,
    ) -> None:
        player = controller.id if controller else None
        edit = actions.Edit(
            target=target,
            name=name,
            init=init,
            hp=hp,
            sta=sta,
            stats=stats,
            side=side,
            hidden=hidden,
            controller=player,
            renew=renew,
        )
        await self.presenter.act(interaction, edit)

    @combat.command(description="Take a combatant out of the fight, or leave it yourself")
    @options(target=("Who leaves", suggestions.own))
    async def remove(self, interaction: Interaction, target: str = "") -> None:
        await self.presenter.act(interaction, actions.Remove(target=target))

    @combat.command(description="Move someone in the order, or record an order that was agreed")
    @options(
        who=("One combatant to move, or several in the order they should act", suggestions.any_number),
        before=("To just before this one", suggestions.anyone),
        after=("To just after this one", suggestions.anyone),
    )
    async def order(self, interaction: Interaction, who: str, before: str = "", after: str = "") -> None:
        await self.presenter.act(interaction, actions.Reorder(who=who, before=before, after=after))

    @combat.command(description="Roll initiative anew: one die for all, and each adds its own bonus")
    @options(who=SEVERAL)
    async def initiative(self, interaction: Interaction, who: str, dice: str = "") -> None:
        await self.presenter.act(interaction, actions.RollInitiative(who=who, dice=dice))

    @combat.command(description="d20: say who is aware, and so acts in the surprise round")
    @options(aware=SEVERAL)
    async def surprise(self, interaction: Interaction, aware: str) -> None:
        await self.presenter.act(interaction, actions.Surprise(aware=aware))

    @combat.command(description="Hand the fight to another GM, or take over an abandoned one")
    @options(user="The new GM; left out, you")
    async def gm(self, interaction: Interaction, user: discord.Member | None = None) -> None:
        async def hand_over(request: Request) -> Outcome:
            if user and user.bot:
                raise Refusal(_("A bot can't be the GM."))
            return await self.service.hand_over(request, user.id if user else request.user)

        await self.presenter.change(interaction, hand_over)

    @combat.command(name="options", description="Change this fight's name, language or house rules")
    @options(
        name="A name for the fight",
        free_actions="d20: the most free actions in a turn; 0 for no limit",
    )
    async def configure(
        self,
        interaction: Interaction,
        name: str = "",
        language: str = "",
        open_dice: bool | None = None,
        free_actions: app_commands.Range[int, 0, 20] | None = None,
    ) -> None:
        change = actions.Configure(
            name=name, language=language, open_dice=open_dice, free_actions=free_actions
        )
        await self.presenter.act(interaction, change)

    @combat.command(description="Page through what has happened; only you see it")
    @options(export="As a Markdown file, with every roll", name=_ANY_OWN)
    async def log(self, interaction: Interaction, export: bool = False, name: str = "") -> None:
        async def work(request: Request) -> Reply:
            request = await self._naming(request, name)
            return await (self._fight_logs.file(request) if export else self._fight_logs.page(request))

        await answer(self.dispatcher, interaction, work)

    @combat.command(description="The fight as it stands, as a file to import elsewhere")
    @options(name=_ANY_OWN)
    async def export(self, interaction: Interaction, name: str = "") -> None:
        async def work(request: Request) -> Reply:
            view = await self.service.view_any(await self._naming(request, name))
            data = await FILES.run_for(request.user, write_fight, request, view)
            hint = _("This file holds the GM's secrets. `/combat import` opens it in any channel.")
            return Reply(language(request.language)(hint), files=[("fight.json", data, None)])

        await answer(self.dispatcher, interaction, work)

    @combat.command(name="import", description="Open an exported fight here, with you as its GM")
    @options(file="A file that a GM exported")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        async def open_it(request: Request) -> Outcome:
            await self.service.require_may_open(request)  # before the file is worked on
            return await self.service.open(request, await read_fight(await download(file)))

        await self.presenter.change(interaction, open_it)

    async def _naming(self, request: Request, name: str) -> Request:
        if not name:
            return request
        _label, fight = await self.service.own_fights.find(request, name)
        return request._replace(fight=fight.id)
