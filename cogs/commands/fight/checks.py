"""`/check`: a skill or a save, from the sheet."""

from collections.abc import Iterable

from discord import Interaction, app_commands
from discord.app_commands import Choice

from cogs.commands import suggestions
from cogs.commands.base import RundaCog, replies
from cogs.commands.options import Difficulty, Luck, Modifier, options
from cogs.interactions.reply import Reply
from cogs.interactions.request import request_of
from combat.engine import actions
from combat.engine.ruleset import Ruleset
from combat.refusals import Refusal
from combat.service import View
from combat.sheets.model import Sheet
from combat.text import Text


def _rollable(rules: Ruleset, sheets: Iterable[Sheet]) -> list[tuple[Text, str]]:
    others = (name for sheet in sheets for name in sheet.other_skills)
    return [(each, str(each)) for each in (*others, *rules.choices["what"])]


def _own_checks(view: View, interaction: Interaction) -> list[tuple[Text, str]]:
    fight, user = view.fight, interaction.user.id
    return _rollable(view.rules, (c.sheet for c in fight.combatants.values() if fight.controller(c) == user))


_in_the_fight = suggestions.from_fight(_own_checks)


async def _who(interaction: Interaction, query: str) -> list[Choice[str]]:
    fighting = await suggestions.service_of(interaction).takes_part(request_of(interaction))
    return await (suggestions.own if fighting else suggestions.reachable)(interaction, query)


async def suggest_checks(interaction: Interaction, query: str) -> list[Choice[str]]:
    if await suggestions.service_of(interaction).takes_part(request_of(interaction)):
        return await _in_the_fight(interaction, query)
    try:
        fight, rules, _events = await suggestions.saved_characters_view(interaction, "who")
    except Refusal:
        return []
    rollable = _rollable(rules, (combatant.sheet for combatant in fight.combatants.values()))
    return suggestions.matching(interaction, query, rollable, rules.key)


class Checks(RundaCog):
    @app_commands.command(description="Roll a skill or a save from the sheet, in or out of a fight")
    @app_commands.guild_only()
    @options(
        what=("The skill or save", suggest_checks),
        who=("One or several combatants, or a saved character; left out, your own", _who),
    )
    @replies
    async def check(
        self,
        interaction: Interaction,
        what: str,
        who: str = "",
        dc: Difficulty | None = None,
        modifier: Modifier = 0,
        luck: Luck = 0,
        dice: str = "",
    ) -> Reply:
        action = actions.Check(what=what, who=who, dc=dc, modifier=modifier, luck=luck, dice=dice)
        request = request_of(interaction)
        if await self.service.takes_part(request):
            return await self.presenter.act(interaction, action, request)
        return await self.presenter.between_fights.act(request, action)
