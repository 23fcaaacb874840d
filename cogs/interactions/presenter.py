"""From an action, however it was asked for, to the card that answers it."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord
from discord.ext import commands

from cogs.cards.outcome import outcome_card, tracker_card
from cogs.controls import forms
from cogs.controls.buttons import ActionAddress, action_of, chosen_values, fields_of, unpack
from cogs.controls.corrections import CORRECT, FORM, FormDraft, Submission, reopened
from cogs.controls.prompts import DO, DRAFT, PICK, prompt
from cogs.interactions.dispatcher import InteractionDispatcher, request_of
from cogs.interactions.live_trackers import LiveTrackers
from cogs.interactions.reply import Reply
from combat.engine.actions import AnyAction
from combat.engine.events import Event
from combat.engine.questions import Question
from combat.refusals import Refusal
from combat.service import Outcome, Request

OFFER = "offer"
# A cog's say in every card, before it is sent.
Finisher = Callable[[Request, Outcome, Reply], Awaitable[None]]


class ActionPresenter:
    def __init__(self, dispatcher: InteractionDispatcher, refresh_delay: float) -> None:
        self.dispatcher, self.service = dispatcher, dispatcher.service
        self._live = LiveTrackers(dispatcher, refresh_delay)
        self.finishers: list[Finisher] = []
        dispatcher.routes |= {
            DO: self._pressed,
            PICK: self._picked,
            FORM: self._filled_in,
            CORRECT: self._corrected,
            OFFER: self._offered,
        }

    async def act(self, interaction: discord.Interaction, action: AnyAction) -> None:
        await self.dispatcher.answer(
            interaction, lambda: self.play(interaction, request_of(interaction), action)
        )

    async def change(
        self, interaction: discord.Interaction, save: Callable[[Request], Awaitable[Outcome]]
    ) -> None:
        """For what happens to a fight, rather than in one."""

        async def work() -> Reply:
            return await self.show(interaction, await save(request_of(interaction)))

        await self.dispatcher.answer(interaction, work)

    async def play(
        self,
        interaction: discord.Interaction,
        request: Request,
        action: AnyAction,
        page: int = 0,
        submission: Submission | None = None,
    ) -> Reply:
        try:
            outcome = await self.service.act(request, action)
        except (Refusal, Question) as refusal:
            own_name = interaction.user.display_name
            return await prompt(
                self.service, request, action, refusal, page=page, own_name=own_name, submission=submission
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
        view = await self.service.view(request, even_ended=True, public=True)
        return await tracker_card(view._replace(events=events), entry)

    async def _pressed(self, interaction: discord.Interaction, rest: str) -> Reply:
        page, address = ActionAddress.read(rest)
        return await self._take(interaction, address, {}, int(page) if page.isdecimal() else 0)

    async def _picked(self, interaction: discord.Interaction, rest: str) -> Reply:
        field, address = ActionAddress.read(rest)
        values = [
            value[1:] if value.startswith("=") else unpack(f"_{value}")["_"]
            for value in chosen_values(interaction)
        ]
        return await self._take(
            interaction, address, {field.rstrip("*"): values if field.endswith("*") else values[0]}
        )

    async def _filled_in(self, interaction: discord.Interaction, rest: str) -> Reply:
        submission = Submission(ActionAddress.read(rest)[1], forms.boxes(interaction))
        request, fields, _earlier = await self._addressed(interaction, submission.address)
        others = {name: value for name, value in fields.items() if name not in submission.boxes}
        try:
            action = action_of(others | forms.values(submission.boxes))
        except Refusal as refusal:
            return await prompt(self.service, request, action_of(others), refusal, submission=submission)
        return await self.play(interaction, request, action, submission=submission)

    async def _corrected(self, interaction: discord.Interaction, draft: str) -> Reply:
        return await reopened(self.service, request_of(interaction)._replace(draft=int(draft)))

    async def _offered(self, interaction: discord.Interaction, _rest: str) -> Reply:
        """Each option of such a menu is a button's custom id."""
        route, _colon, rest = chosen_values(interaction)[0].partition(":")
        return await self.dispatcher.routes[route](interaction, rest)

    async def _take(
        self, interaction: discord.Interaction, address: ActionAddress, more: dict[str, Any], page: int = 0
    ) -> Reply:
        request, fields, submission = await self._addressed(interaction, address)
        return await self.play(interaction, request, action_of(fields | more), page, submission)

    async def _addressed(
        self, interaction: discord.Interaction, address: ActionAddress
    ) -> tuple[Request, dict[str, Any], Submission | None]:
        """The request and the action's fields that a control stands for, and the form behind them."""
        fields = unpack(address.fields)
        request = request_of(interaction)._replace(
            fight=address.fight, serial=address.serial, draft=fields.pop(DRAFT, 0)
        )
        if not request.draft:
            return request, fields, None
        draft = await self.service.drafts.read(request, FormDraft)
        return request, fields_of(draft.action) | fields, draft.submission


class RundaCog(commands.Cog):
    def __init__(self, presenter: ActionPresenter) -> None:
        super().__init__()
        self.presenter, self.dispatcher, self.service = presenter, presenter.dispatcher, presenter.service
