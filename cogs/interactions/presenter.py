"""Takes an action to the service, whether it came from a command or a control, and returns its card."""

from contextlib import suppress
from functools import partial
from typing import Any

from discord import Interaction, InteractionType

from cogs.cards.by_post import current_card, undo_request
from cogs.cards.fight_log import add_log_button, add_recap, ends_a_played_fight
from cogs.cards.outcome import card_embed, card_reply, next_card, private_reply
from cogs.cards.rendering import rendered
from cogs.controls import form_menus, forms
from cogs.controls.buttons import ActionAddress, action_of, button, chosen_values, fields_of, unpack
from cogs.controls.corrections import FormDraft, Submission, reopened_form
from cogs.controls.custom_ids import Route
from cogs.controls.prompts import DRAFT, question_reply, refusal_reply
from cogs.interactions.between_fights import BetweenFightsPresenter
from cogs.interactions.last_message import pressed_last_message
from cogs.interactions.live_trackers import LiveTrackers
from cogs.interactions.reply import Reply
from cogs.interactions.request import request_of
from cogs.language import language
from combat.engine.actions import AnyAction, Join, Undo
from combat.engine.questions import Question
from combat.engine.state.fight import Fight
from combat.refusals import NoFight, OutOfDate, Refusal
from combat.service import Outcome, Request, Service
from combat.service.fights.player_undo import UndoNeedsGm
from combat.text import _
from models.errors import Unavailable


class ActionPresenter:
    def __init__(self, service: Service, live_trackers: LiveTrackers) -> None:
        self._service, self._live_trackers = service, live_trackers
        self.between_fights = BetweenFightsPresenter(service)

    async def act(
        self,
        interaction: Interaction,
        action: AnyAction,
        request: Request | None = None,
        *,
        page: int = 0,
        submission: Submission | None = None,
    ) -> Reply:
        """Returns the action's card, or else its question or refusal.

        A control passes a `request` that names its fight and turn. `page` is the page of a picker to show,
        and `submission` is the form that the action came from.
        """
        request = request or request_of(interaction)
        if isinstance(action, Undo) and (reply := await self.between_fights.try_undo(request)):
            return reply
        try:
            outcome = await self._service.act(request, action)
        except Question as question:
            draft, user_name = FormDraft(action=action, submission=submission), interaction.user.display_name
            return await question_reply(self._service, request, draft, question, page, user_name)
        except UndoNeedsGm as refusal:
            reader, view = language(request.language), await self._service.view(request, even_ended=True)
            ask = button(reader, _("Ask the GM"), f"{Route.ASK_TO_UNDO}:{view.fight.id:x}")
            return Reply(reader(refusal.why), controls=[ask])
        except Refusal as refusal:
            no_fight = isinstance(refusal, NoFight)
            if no_fight and (reply := await self.between_fights.try_command(request, action)):
                return reply
            if (
                isinstance(refusal, OutOfDate)
                and request.serial
                and interaction.type is InteractionType.component
            ):
                with suppress(Refusal):  # the fight itself is over
                    view = await self._service.view(request, public=True)
                    return await current_card(view, language(request.language)(refusal.why))
            draft = FormDraft(action=action, submission=submission)
            from_menus = form_menus.has_menus(interaction)
            return await refusal_reply(self._service, request, draft, refusal, from_menus=from_menus)
        typed_sheet = isinstance(action, Join) and bool(action.stats)
        return await self.show(request, outcome, pressed_last_message(interaction), typed_sheet=typed_sheet)

    async def show(
        self, request: Request, outcome: Outcome, pressed: int = 0, *, typed_sheet: bool = False
    ) -> Reply:
        """Returns the card for what has been saved, and keeps the channel's live tracker in step.

        `pressed` is the id of the message whose button was pressed, if it is the channel's last.
        """
        if outcome.private:
            self._live_trackers.mark_stale(request.channel)
            return await private_reply(outcome, outcome.private, request.language)
        earlier = self._live_trackers.latest_card(request.channel, pressed)
        write = partial(next_card, outcome, typed_sheet=typed_sheet)
        card, embed, updates = await rendered(outcome.public, partial(write, earlier))
        if updates and self._live_trackers.latest_card(request.channel, pressed) is not earlier:
            # Another action was added to it while this card was being written.
            card, embed, updates = await rendered(outcome.public, partial(write, None))
        if not (
            card.has_order or outcome.public.fight.ended or self._live_trackers.has_tracker(request.channel)
        ):
            # The last card with the order can no longer be edited, so this one takes its place.
            card = card._replace(has_order=True)
            embed, _fits = await rendered(outcome.public, partial(card_embed, card, outcome.public))
        self._live_trackers.note_card(request._replace(fight=outcome.public.fight.id), card, updates=updates)
        reply = await card_reply(card, outcome.public, embed)
        reply.updates, reply.pings = updates, outcome.pings
        reply.saved, reply.confidential = outcome.public, outcome.confidential
        if ends_a_played_fight(outcome.public):
            await self._add_recap(request, outcome.public.fight, reply)
        return reply

    async def button_pressed(self, interaction: Interaction, *arguments: str) -> Reply:
        page, address = ActionAddress.read(arguments)
        request, fields, submission = await self._resolve(interaction, address)
        number = int(page) if page.isdecimal() else 0
        return await self.act(interaction, action_of(fields), request, page=number, submission=submission)

    async def option_picked(self, interaction: Interaction, *arguments: str) -> Reply:
        """The menu fills in one field of its action. A `*` after the field's name means a list."""
        field, address = ActionAddress.read(arguments)
        values = [
            value[1:] if value.startswith("=") else unpack(f"_{value}")["_"]
            for value in chosen_values(interaction)
        ]
        request, fields, submission = await self._resolve(interaction, address)
        fields[field.rstrip("*")] = values if field.endswith("*") else values[0]
        return await self.act(interaction, action_of(fields), request, submission=submission)

    async def form_submitted(self, interaction: Interaction, *arguments: str) -> Reply:
        _detail, address = ActionAddress.read(arguments)
        submission = Submission(address, forms.boxes(interaction))
        request, fields, _earlier = await self._resolve(interaction, address)
        if form_menus.has_menus(interaction):
            fields, clash = form_menus.with_choices(fields | submission.boxes, interaction)
            if clash:
                draft = FormDraft(action=action_of(fields))
                return await refusal_reply(self._service, request, draft, clash, from_menus=True)
            return await self.act(interaction, action_of(fields), request)
        others = {name: value for name, value in fields.items() if name not in submission.boxes}
        try:
            action = action_of(others | forms.values(submission.boxes))
        except Refusal as refusal:
            draft = FormDraft(action=action_of(others), submission=submission)
            return await refusal_reply(self._service, request, draft, refusal)
        return await self.act(interaction, action, request, submission=submission)

    async def ask_to_undo(self, interaction: Interaction, fight: str) -> Reply:
        request = request_of(interaction, fight=int(fight, 16))
        entry, view = await self._service.last_action(request)
        return await undo_request(view, request.user, entry)

    async def reopen_form(self, interaction: Interaction, draft: str) -> Reply:
        return await reopened_form(self._service, request_of(interaction, draft=int(draft)))

    async def _resolve(
        self, interaction: Interaction, address: ActionAddress
    ) -> tuple[Request, dict[str, Any], Submission | None]:
        """A control's request, its action's fields, and the form that the action came from, if any."""
        fields = unpack(address.fields)
        request = request_of(
            interaction, fight=address.fight, serial=address.serial, draft=fields.pop(DRAFT, 0)
        )
        if not request.draft:
            return request, fields, None
        draft = await self._service.drafts.read(request, FormDraft)
        return request, fields_of(draft.action) | fields, draft.submission

    async def _add_recap(self, request: Request, fight: Fight, reply: Reply) -> None:
        reader = language(fight.language, fight.ruleset)
        add_log_button(reply, reader, fight)
        with suppress(Unavailable):  # the fight has ended all the same, and the card has to say so
            recap = await self._service.fight_logs.recap(request._replace(fight=fight.id))
            await add_recap(reply, reader, fight, recap)
