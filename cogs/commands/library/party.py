"""`/party`: the characters that players have shared with a GM."""

import discord
from discord import Interaction, app_commands

from cogs.cards.campaign import rest_heading, result_text, states_card
from cogs.cards.embeds import COLOUR
from cogs.cards.library import sheet_card
from cogs.commands import suggestions
from cogs.commands.base import RundaCog, replies
from cogs.commands.fight.checks import suggest_checks
from cogs.commands.library.resting import REST_OPTIONS, Days, rest_choices
from cogs.commands.options import Difficulty, Modifier, options
from cogs.interactions.reply import Reply
from cogs.interactions.request import request_of
from cogs.language import language
from combat.engine import actions
from combat.refusals import Refusal
from combat.service import Request
from combat.service.library.parties import NO_PARTY, Member, party_among
from combat.service.workers import TURNS
from combat.text import _

_SOME = ("Some of them; left out, the whole party", suggestions.party)


class Party(RundaCog):
    party = app_commands.Group(
        name="party", description="The characters that players have shared with you", guild_only=True
    )

    @party.command(description="Everyone's HP, wounds and supplies on one card")
    @options(who=("One of them, with the whole sheet", suggestions.party))
    @replies
    async def show(self, interaction: Interaction, who: str = "") -> Reply:
        request, parties = request_of(interaction), self.service.parties
        members = await parties.party(request, who)
        if who and len(members) == 1:
            return Reply(embed=sheet_card(request.language, (await parties.load(members[0])).saved))
        return Reply(embed=await self._card(request, members))

    @party.command(description="Roll a skill or a save for everyone")
    @options(what=("The skill or save", suggest_checks), who=_SOME, secret="Only you see the result")
    @replies
    async def check(
        self,
        interaction: Interaction,
        what: str,
        dc: Difficulty | None = None,
        secret: bool = False,
        modifier: Modifier = 0,
        who: str = "",
    ) -> Reply:
        request, check = request_of(interaction), actions.Check(what=what, dc=dc, modifier=modifier)
        members = await self.service.parties.party(request, who)
        result = await self.service.between_fights.act_on(request, check, members)
        return await self.presenter.between_fights.check_card(request, result, secret=secret)

    @party.command(description="Rest everyone together")
    @rest_choices
    @options(who=_SOME, **REST_OPTIONS)
    @replies
    async def rest(
        self,
        interaction: Interaction,
        days: Days | None = None,
        renew: str = "",
        care: str = "",
        active: bool = False,
        bed_rest: bool = False,
        who: str = "",
    ) -> Reply:
        request = request_of(interaction)
        rest = actions.Rest(days=days, renew=renew, care=care, active=active, bed_rest=bed_rest)
        reachable = await self.service.parties.reachable(request)
        if reachable and not any(member.shared for member in reachable):
            raise Refusal(_("{why} To rest a character of your own, use `/character rest`.", why=NO_PARTY))
        members = await party_among(reachable, who)
        result = await self.service.between_fights.act_on(request, rest, members)
        text = await TURNS.run(result_text, request.language, result)
        heading = language(request.language)(rest_heading(_("Your party"), rest))
        return Reply(heading, discord.Embed(description=text, colour=COLOUR))

    @party.command(description="Take a character out of your party; it stays its player's")
    @options(who=("The character", suggestions.party))
    @replies
    async def remove(self, interaction: Interaction, who: str) -> Reply:
        request = request_of(interaction)
        members = await self.service.parties.party(request, who)
        for member in members:
            await self.service.parties.stop_sharing(member)
        left = [member for member in await self.service.parties.reachable(request) if member.shared]
        news = _("No longer shared: {names}.", names=[member.label for member in members])
        return Reply(language(request.language)(news), await self._card(request, left) if left else None)

    async def _card(self, request: Request, members: list[Member]) -> discord.Embed:
        characters = [await self.service.parties.load(member) for member in members]
        return await TURNS.run(states_card, request.language, _("Your party"), characters)
