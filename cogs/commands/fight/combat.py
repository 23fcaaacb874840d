"""`/combat`: running the fight itself."""

from functools import cached_property

import discord
from discord import Interaction, app_commands

from cogs.cards.forecast import forecast_reply
from cogs.commands import suggestions
from cogs.commands.base import RundaCog, replies
from cogs.commands.fight.fight_log import FightLogPages
from cogs.commands.library.importing import download
from cogs.commands.options import SEVERAL, options
from cogs.controls.custom_ids import Route
from cogs.interactions.answers import confirmation, private_line, which_game
from cogs.interactions.reply import Reply
from cogs.interactions.request import request_of
from cogs.language import language
from cogs.text import Markup
from combat.engine import actions
from combat.names import clean
from combat.refusals import Refusal
from combat.service import Request, Service
from combat.service.fights.export import read_fight, write_fight
from combat.service.storage.documents import ActionDraft
from combat.service.workers import FILES
from combat.text import _


async def _ended_fights(service: Service, request: Request, query: str) -> list[str]:
    return await service.own_fights.suggest(request, query, only_ended=True)


async def _own_fights(service: Service, request: Request, query: str) -> list[str]:
    return await service.own_fights.suggest(request, query)


_ANY_OWN = ("A fight of yours; left out, this channel's latest", suggestions.from_service(_own_fights))


class Combat(RundaCog):
    combat = app_commands.Group(name="combat", description="Run the fight in this channel", guild_only=True)

    @cached_property
    def log_pages(self) -> FightLogPages:
        return FightLogPages(self.service)

    @combat.command(description="Open a fight here, with you as its GM")
    @options(name="A name for the fight")
    @replies
    async def start(
        self, interaction: Interaction, ruleset: str = "", name: str = "", language: str = ""
    ) -> Reply:
        request = request_of(interaction)
        if ruleset or (await self.service.settings.of(request.guild)).ruleset:
            return await self.presenter.show(
                request, await self.service.start(request, ruleset, name, language)
            )
        await self.service.require_may_open(request)  # before the user is asked anything
        # The name may be too long for a button, so a draft holds it.
        named = name and ActionDraft(action=actions.Configure(name=clean(name)))
        draft = await self.service.drafts.keep(request, named) if named else 0
        return which_game(request, _("Which game?"), lambda game: f"{Route.START}:{game}:{language}:{draft}")

    async def game_chosen(
        self, interaction: Interaction, ruleset: str, language_code: str = "", draft: str = "0"
    ) -> Reply:
        request, name = request_of(interaction), ""
        if int(draft):
            kept = await self.service.drafts.read(request._replace(draft=int(draft)), ActionDraft)
            assert isinstance(kept.action, actions.Configure)
            name = kept.action.name
        return await self.presenter.show(
            request, await self.service.start(request, ruleset, name, language_code)
        )

    @combat.command(description="End the fight")
    @replies
    async def end(self, interaction: Interaction) -> Reply:
        return await self.presenter.act(interaction, actions.End())

    @combat.command(description="Go on with a fight that was ended")
    @options(name=("Left out, the last one", suggestions.from_service(_ended_fights)))
    @replies
    async def resume(self, interaction: Interaction, name: str = "") -> Reply:
        request = request_of(interaction)
        if name:
            label, fight = await self.service.own_fights.find(request, name)
            if fight.channel_id != request.channel and not fight.open:
                question = _(
                    "“{name}” was played in {channel}. Move it here, with its log?",
                    name=label,
                    channel=Markup(f"<#{fight.channel_id}>"),
                )
                return confirmation(request, question, _("Move it here"), f"{Route.MOVE_FIGHT}:{fight.id:x}")
            request = request._replace(fight=fight.id)
        return await self.presenter.show(request, await self.service.resume(request))

    async def move_confirmed(self, interaction: Interaction, fight: str) -> Reply:
        request = request_of(interaction, fight=int(fight, 16))
        return await self.presenter.show(request, await self.service.resume(request))

    @combat.command(description="Delete a fight of yours, with its log")
    @options(name=("The fight", suggestions.from_service(_own_fights)))
    @replies
    async def delete(self, interaction: Interaction, name: str) -> Reply:
        # An open fight can be deleted from another channel, since its own may be gone.
        request = request_of(interaction)
        label, fight = await self.service.own_fights.find(request, name)
        if fight.open and fight.channel_id == request.channel:
            raise Refusal(_("That fight is still open. Finish it with `/combat end` first."))
        question = _("Delete the fight “{name}” and its log? This can't be undone.", name=label)
        if fight.open:
            channel = Markup(f"<#{fight.channel_id}>")
            question = _("It is still open in {channel}. {question}", channel=channel, question=question)
        return confirmation(
            request, question, _("Delete"), f"{Route.DELETE_FIGHT}:{fight.id:x}:{fight.opened:x}"
        )

    async def delete_confirmed(self, interaction: Interaction, fight: str, opened: str) -> Reply:
        request = request_of(interaction, fight=int(fight, 16))
        await self.service.own_fights.delete(request, int(opened, 16))
        return private_line(request, _("The fight has been deleted."))

    @combat.command(description="Change anything about a combatant")
    @options(
        target=("Whom to change", suggestions.own),
        name="A new name",
        init="A finished total, with nothing rolled or added (=17)",
        controller="Who plays it",
        alias="An NPC's name for the players; - shows them the real one",
        renew="Undo all wear, and give back ammunition and Luck",
    )
    @replies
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
        alias: str = "",
    ) -> Reply:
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
            alias=alias,
        )
        return await self.presenter.act(interaction, edit)

    @combat.command(description="Take a combatant out of the fight, or leave it yourself")
    @options(target=("Who leaves", suggestions.own))
    @replies
    async def remove(self, interaction: Interaction, target: str = "") -> Reply:
        return await self.presenter.act(interaction, actions.Remove(target=target))

    @combat.command(description="Play on without a player: the bot defends for them and passes their turns")
    @options(who=("Who is away; left out, you", suggestions.own), back="They are back")
    @replies
    async def away(self, interaction: Interaction, who: str = "", back: bool = False) -> Reply:
        return await self.presenter.act(interaction, actions.Away(who=who, away=not back))

    @combat.command(description="Move someone in the order, or record an order that was agreed")
    @options(
        who=("One combatant to move, or several in the order they should act", suggestions.any_number),
        before=("To just before this one", suggestions.anyone),
        after=("To just after this one", suggestions.anyone),
    )
    @replies
    async def order(self, interaction: Interaction, who: str, before: str = "", after: str = "") -> Reply:
        return await self.presenter.act(interaction, actions.Reorder(who=who, before=before, after=after))

    @combat.command(description="Roll initiative anew: one die for all, and each adds its own bonus")
    @options(who=SEVERAL)
    @replies
    async def initiative(self, interaction: Interaction, who: str, dice: str = "") -> Reply:
        return await self.presenter.act(interaction, actions.RollInitiative(who=who, dice=dice))

    @combat.command(description="d20: say who is aware, and so acts in the surprise round")
    @options(aware=SEVERAL)
    @replies
    async def surprise(self, interaction: Interaction, aware: str) -> Reply:
        return await self.presenter.act(interaction, actions.Surprise(aware=aware))

    @combat.command(description="Hand the fight to another GM, or take over an abandoned one")
    @options(user="The new GM; left out, you")
    @replies
    async def gm(self, interaction: Interaction, user: discord.Member | None = None) -> Reply:
        request = request_of(interaction)
        if user and user.bot:
            raise Refusal(_("A bot can't be the GM."))
        outcome = await self.service.hand_over(request, user.id if user else request.user)
        return await self.presenter.show(request, outcome)

    @combat.command(name="options", description="Change this fight's name, language or house rules")
    @options(
        name="A name for the fight",
        free_actions="d20: the most free actions in a turn; 0 for no limit",
        reroll_initiative="Roll initiative anew each round; entered counts stay",
    )
    @replies
    async def configure(
        self,
        interaction: Interaction,
        name: str = "",
        language: str = "",
        open_dice: bool | None = None,
        free_actions: app_commands.Range[int, 0, 20] | None = None,
        reroll_initiative: bool | None = None,
    ) -> Reply:
        change = actions.Configure(
            name=name,
            language=language,
            open_dice=open_dice,
            free_actions=free_actions,
            reroll_initiative=reroll_initiative,
        )
        return await self.presenter.act(interaction, change)

    @combat.command(description="Page through what has happened; only you see it")
    @options(export="As a Markdown file, with every roll", name=_ANY_OWN)
    @replies
    async def log(self, interaction: Interaction, export: bool = False, name: str = "") -> Reply:
        request = await self._request_for(interaction, name)
        return await (self.log_pages.file(request) if export else self.log_pages.page(request))

    @combat.command(description="Play the fight out many times, and tell you alone how it is likely to go")
    @replies
    async def forecast(self, interaction: Interaction) -> Reply:
        request = request_of(interaction)
        fight = (await self.service.view(request)).fight
        found = await self.service.forecasts.of(request.user, fight)
        return await forecast_reply(language(request.language, fight.ruleset), fight, found)

    @combat.command(description="The fight as it stands, as a file to import elsewhere")
    @options(name=_ANY_OWN)
    @replies
    async def export(self, interaction: Interaction, name: str = "") -> Reply:
        request = await self._request_for(interaction, name)
        view = await self.service.view_any(request)
        data = await FILES.run_for(request.user, write_fight, request, view)
        hint = _("This file holds the GM's secrets. `/combat import` opens it in any channel.")
        return Reply(language(request.language)(hint), files=[("fight.json", data, None)])

    @combat.command(name="import", description="Open an exported fight here, with you as its GM")
    @options(file="A file that a GM exported")
    @replies
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> Reply:
        request = request_of(interaction)
        await self.service.require_may_open(request)  # before the file is worked on
        fight = await read_fight(await download(file))
        return await self.presenter.show(request, await self.service.open(request, fight))

    async def _request_for(self, interaction: Interaction, name: str) -> Request:
        """A request for the user's fight of that name, or with no name for the channel's latest."""
        request = request_of(interaction)
        if not name:
            return request
        _label, fight = await self.service.own_fights.find(request, name)
        return request._replace(fight=fight.id)
