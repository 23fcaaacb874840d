"""`/odds`."""

import discord
from discord import Interaction, app_commands

from cogs.cards.embeds import COLOUR, MAX_DESCRIPTION
from cogs.commands.base import RundaCog, replies
from cogs.commands.options import ATTACKED, options
from cogs.interactions.reply import Reply
from cogs.interactions.request import request_of
from cogs.language import Language, language
from cogs.text import Markup, capital, clip
from combat.engine.actions import Attack
from combat.engine.attack.matchup import read_matchup
from combat.engine.attack.odds import AttackOdds
from combat.engine.caller import Caller
from combat.engine.questions import NeedsChoice, NeedsNumber
from combat.refusals import Refusal
from combat.service.workers import FILES
from combat.text import _

Supposed = app_commands.Range[int, 0, 200]
_MOST_CHANCES = 12
_MOST_NAMES = 10


class Odds(RundaCog):
    @app_commands.command(description="The chance to hit, and the damage to expect, of each way to attack")
    @app_commands.guild_only()
    @options(
        target=ATTACKED,
        defence="If its numbers are secret: the AC, or stat + skill, that you suppose",
        armour="The SP, or damage reduction, that you suppose",
    )
    @replies
    async def odds(
        self,
        interaction: Interaction,
        target: str,
        who: str = "",
        weapon: str = "",
        defence: Supposed | None = None,
        armour: Supposed | None = None,
    ) -> Reply:
        request = request_of(interaction)
        fight, rules, _events = await self.service.view(request)
        caller = Caller(request.user)
        try:
            matchup = read_matchup(fight, rules, caller, Attack(target=target, who=who, weapon=weapon))
            odds = await FILES.run_for(
                request.user, rules.odds, matchup._replace(defence=defence, armour=armour)
            )
        except NeedsChoice as question:
            names = [name for name, _id in question.choice.options[:_MOST_NAMES]]
            raise Refusal(_("Say who attacks, in `who`: {names}.", names=names)) from None
        except NeedsNumber as missing:
            raise Refusal(_("{why} Add it with `/combat edit`, in `stats`.", why=missing.prompt)) from None
        reader, attacker = language(request.language, fight.ruleset), matchup.attacker.name
        heading = _(
            "{name} ({weapon}) → {target}",
            name=attacker,
            weapon=matchup.weapon.name,
            target=matchup.target.name,
        )
        lines = [reader(heading), *(_line(reader, each) for each in odds)]
        if matchup.target.npc and request.user != fight.gm:
            lines.append(
                reader(_("This supposes an ordinary humanoid: what it resists or is weak to is not counted."))
            )
        return Reply(
            embed=discord.Embed(
                title=reader(_("Odds")), description=clip("\n".join(lines), MAX_DESCRIPTION), colour=COLOUR
            )
        )


def _line(reader: Language, odds: AttackOdds) -> str:
    percents = [reader(_("{n}%", n=reader.decimal(100 * chance))) for chance in odds.chances]
    alike = len(percents) > 1 and len(set(percents)) == 1
    chances = f"{percents[0]} ×{len(percents)}" if alike else " / ".join(percents[:_MOST_CHANCES])
    figures = _(
        "{chances} to hit, {damage} damage", chances=Markup(chances), damage=reader.decimal(odds.damage)
    )
    return f"**{capital(reader(odds.way))}:** {reader(figures)}"
