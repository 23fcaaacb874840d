"""From an action, however it was asked for, to the card that answers it."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord
from discord.ext import commands

from cogs import forms
from cogs.buttons import Address, action_of, chosen_values, fields_of, unpack
from cogs.cards.outcome import outcome_card, tracker_card
from cogs.desk import Desk, request_of
from cogs.live import LiveCards
from cogs.prompts import DO, DRAFT, FORM, PICK, prompt
from cogs.reply import Reply
from combat.engine.actions import AnyAction
from combat.engine.events import Event
from combat.service import Outcome, Request
from combat.words import Refusal

OFFER = "offer"
# A cog's say in every card, before it is sent.
Finisher = Callable[[Request, Outcome, Reply], Awaitable[None]]


class Table:
    def __init__(self, desk: Desk, refresh_delay: float) -> None:
        self.desk, self.service = desk, desk.service
        self._live = LiveCards(desk, refresh_delay)
        self.finishers: list[Finisher] = []
        desk.routes |= {DO: self._pressed, PICK: self._picked, FORM: self._filled_in, OFFER: self._offered}

    async def act(self, interaction: discord.Interaction, action: AnyAction) -> None:
        await self.desk.answer(interaction, lambda: self.play(interaction, request_of(interaction), action))

    async def change(
        self, interaction: discord.Interaction, save: Callable[[Request], Awaitable[Outcome]]
    ) -> None:
        """For what happens to a fight, rather than in one."""

        async def work() -> Reply:
            return await self.show(interaction, await save(request_of(interaction)))

        await self.desk.answer(interaction, work)

    async def play(
        self, interaction: discord.Interaction, request: Request, action: AnyAction, page: int = 0
    ) -> Reply:
        try:
            outcome = await self.service.act(request, action)
        except Refusal as refusal:
            return await prompt(
                self.service, request, action, refusal, page=page, own_name=interaction.user.display_name
            )
        return await self.show(interaction, outcome)

    async def show(self, interaction: discord.Interaction, outcome: Outcome) -> Reply:
        request = request_of(interaction)._replace(fight=outcome.public.fight.id)
        reply, is_tracker = await outcome_card(outcome, request.language)
        for finish in self.finishers:
            await finish(request, outcome, reply)
        if is_tracker:
            redraw = partial(self._redraw, request, outcome.entry, outcome.public.events)
            self._live.follow(interaction, reply, redraw)
        else:
            self._live.touch(request.channel)
        return reply

    async def _redraw(self, request: Request, entry: int, events: list[Event]) -> Reply:
        view = await self.service.look(request, even_ended=True, public=True)
        return await tracker_card(view._replace(events=events), entry)

    async def _pressed(self, interaction: discord.Interaction, rest: str) -> Reply:
        page, address = Address.read(rest)
        return await self._take(interaction, address, {}, int(page) if page.isdecimal() else 0)

    async def _picked(self, interaction: discord.Interaction, rest: str) -> Reply:
        field, address = Address.read(rest)
        values = [
            value[1:] if value.startswith("=") else unpack(f"_{value}")["_"]
            for value in chosen_values(interaction)
        ]
        return await self._take(
            interaction, address, {field.rstrip("*"): values if field.endswith("*") else values[0]}
        )

    async def _filled_in(self, interaction: discord.Interaction, rest: str) -> Reply:
        return await self._take(interaction, Address.read(rest)[1], forms.submitted(interaction))

    async def _offered(self, interaction: discord.Interaction, _rest: str) -> Reply:
        """Each option of such a menu is a button's custom id."""
        route, _colon, rest = chosen_values(interaction)[0].partition(":")
        return await self.desk.routes[route](interaction, rest)

    async def _take(
        self, interaction: discord.Interaction, address: Address, more: dict[str, Any], page: int = 0
    ) -> Reply:
        fields = unpack(address.fields)
        request = request_of(interaction)._replace(
            fight=address.fight, serial=address.serial, draft=fields.pop(DRAFT, 0)
        )
        drafted = fields_of(await self.service.draft(request)) if request.draft else {}
        return await self.play(interaction, request, action_of(drafted | fields | more), page)


class TableCog(commands.Cog):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table, self.desk, self.service = table, table.desk, table.service
