"""The pages of `/combat log`, and the recap on the card that ends a fight."""

from contextlib import closing, suppress

import discord
from discord import Interaction

from cogs.cards.fight_log import LogFile, LogPage, add_recap
from cogs.cards.tracker import COLOUR
from cogs.controls.buttons import button, page_buttons
from cogs.interactions.dispatcher import request_of
from cogs.interactions.presenter import ActionPresenter
from cogs.interactions.reply import Reply
from cogs.language import language
from combat.engine.events import CoreEvent
from combat.service import Outcome, Request
from combat.service.workers import FILES
from combat.text import _
from models.errors import Unavailable

_PAGE, _FILE = "log", "log-file"


class FightLogPages:
    def __init__(self, presenter: ActionPresenter) -> None:
        self._fight_logs = presenter.service.fight_logs
        presenter.dispatcher.routes |= {_PAGE: self._turned, _FILE: self._exported}
        presenter.finishers.append(self._add_recap)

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
            *page_buttons(page, pages, (f"{_PAGE}:{fight.id:x}:{to}" for to in (page - 1, page + 1))),
            button(reader, _("Export as Markdown"), f"{_FILE}:{fight.id:x}"),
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

    async def _turned(self, interaction: Interaction, rest: str) -> Reply:
        fight, page = rest.split(":")
        return await self.page(request_of(interaction)._replace(fight=int(fight, 16)), int(page))

    async def _exported(self, interaction: Interaction, fight: str) -> Reply:
        return await self.file(request_of(interaction)._replace(fight=int(fight, 16)))

    async def _add_recap(self, request: Request, outcome: Outcome, reply: Reply) -> None:
        fight, _rules, events = outcome.public
        if not (fight.ended and fight.begun and any(event.kind == CoreEvent.ENDED.name for event in events)):
            return
        reader = language(fight.language, fight.ruleset)
        reply.controls = [*reply.controls, button(reader, _("Log"), f"{_PAGE}:{fight.id:x}:0")]
        with suppress(Unavailable):  # the fight has ended all the same, and the card has to say so
            await add_recap(reply, reader, await self._fight_logs.recap(request))
