"""The pages of `/combat log`, and its Markdown file."""

from contextlib import closing

import discord
from discord import Interaction

from cogs.cards.embeds import COLOUR
from cogs.cards.fight_log import LogFile, LogPage
from cogs.controls.buttons import button, page_buttons
from cogs.controls.custom_ids import Route
from cogs.interactions.reply import Reply
from cogs.interactions.request import request_of
from cogs.language import language
from combat.service import Request, Service
from combat.service.workers import FILES
from combat.text import _


class FightLogPages:
    def __init__(self, service: Service) -> None:
        self._fight_logs = service.fight_logs

    async def page(self, request: Request, page: int | None = None) -> Reply:
        """A fight that is going on opens at its last page."""
        log = await self._fight_logs.log(request)
        fight, rules, _events = log.view
        reader = language(request.language, fight.ruleset)
        found = LogPage(reader, rules, 0 if page is None and fight.ended else page)
        await log.read(found.add)
        page, pages = found.number, found.pages
        embed = discord.Embed(title=reader(fight.name or rules.title), description=found.text, colour=COLOUR)
        controls = [
            *page_buttons(page, pages, (f"{Route.LOG}:{fight.id:x}:{to}" for to in (page - 1, page + 1))),
            button(reader, _("Export as Markdown"), f"{Route.LOG_FILE}:{fight.id:x}"),
        ]
        return Reply(embed=embed.set_footer(text=f"{page + 1}/{pages}"), controls=controls, replaces=True)

    async def file(self, request: Request) -> Reply:
        log = await self._fight_logs.log(request)
        fight = log.view.fight
        reader = language(request.language, fight.ruleset)
        warning = _("This is the GM's log, with the secrets in it.") if request.user == fight.gm else ""
        with closing(LogFile(reader, log.view)) as file:
            await log.read(file.add)
            return Reply(reader(warning), files=[await FILES.run(file.finish)])

    async def turn_page(self, interaction: Interaction, fight: str, page: str) -> Reply:
        return await self.page(request_of(interaction, fight=int(fight, 16)), int(page))

    async def export(self, interaction: Interaction, fight: str) -> Reply:
        return await self.file(request_of(interaction, fight=int(fight, 16)))
