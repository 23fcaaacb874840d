"""Takes an action on saved characters to the service, and returns its card, question or refusal."""

import discord
from discord import Interaction
from msgspec.structs import replace

from cogs.cards.campaign import result_text, states_card
from cogs.cards.embeds import COLOUR
from cogs.controls.buttons import MAX_OPTIONS, button, chosen_values, menu, pack, unpack
from cogs.controls.custom_ids import Route
from cogs.interactions.reply import Reply
from cogs.interactions.request import request_of
from cogs.language import language
from combat.engine.actions import AnyAction, Check
from combat.engine.questions import NeedsChoice
from combat.refusals import RuleViolation
from combat.service import Request, Service
from combat.service.library.between_fights import CharacterAction, Result
from combat.service.storage.documents import ActionDraft
from combat.text import _


class BetweenFightsPresenter:
    def __init__(self, service: Service) -> None:
        self._service = service

    async def try_command(self, request: Request, action: AnyAction) -> Reply | None:
        """For a command that found no fight. `None` if it needs one, or the caller has no character."""
        if isinstance(action, CharacterAction) and await self._service.parties.reachable(request):
            return await self.act(request, action)
        return None

    async def try_undo(self, request: Request) -> Reply | None:
        """`None` if the last action was a fight's. It is asked first, since an ended fight can be undone."""
        if request.fight or not await self._service.between_fights.applies(request):
            return None
        if not (restored := await self._service.between_fights.undo(request)):
            return None
        return Reply(embed=states_card(request.language, _("Undone. Back to:"), restored))

    async def act(self, request: Request, action: CharacterAction) -> Reply:
        reader = language(request.language)
        try:
            result = await self._service.between_fights.act(request, action)
        except NeedsChoice as question:
            choice, draft = (
                question.choice,
                await self._service.drafts.keep(request, ActionDraft(action=action)),
            )
            options = [(label, pack({"_": value})) for label, value in choice.options[:MAX_OPTIONS]]
            picker = menu(reader, _("Choose…"), f"{Route.BETWEEN_FIGHTS}:{draft}:{choice.field}", options)
            text = f"{reader(question.prompt)}\n{reader(question.footnote)}".strip()
            return Reply(text, controls=[picker], replaces=True)
        except RuleViolation as refusal:
            if not any(member.shared for member in await self._service.parties.reachable(request)):
                raise
            draft = await self._service.drafts.keep(request, ActionDraft(action=replace(action, force=True)))
            force = button(
                reader, _("Force it"), f"{Route.BETWEEN_FIGHTS}:{draft}:", discord.ButtonStyle.danger
            )
            return Reply(reader(refusal.why), controls=[force], replaces=True)
        if isinstance(action, Check):
            return await self.check_card(request, result)
        reply = await self._card(request, result, private=result.private)
        assert reply.embed
        code = await self._language(request, private=result.private)
        reply.embed.set_footer(text=language(code).plain(_("Between fights")))
        return reply

    async def answered(self, interaction: Interaction, draft: str, field: str) -> Reply:
        """A menu fills in one field of the draft's action. A button has none to fill in."""
        request = request_of(interaction, draft=int(draft))
        action = (await self._service.drafts.read(request, ActionDraft)).action
        assert isinstance(action, CharacterAction)
        if field:
            action = replace(action, **{field: unpack(chosen_values(interaction)[0])["_"]})
        return await self.act(request, action)

    async def check_card(self, request: Request, result: Result, *, secret: bool = False) -> Reply:
        """In public, a roll for someone else's character shows only its total."""
        return await self._card(request, result, private=secret, only_totals=result.private and not secret)

    async def _card(
        self, request: Request, result: Result, *, private: bool, only_totals: bool = False
    ) -> Reply:
        text = result_text(await self._language(request, private=private), result, only_totals=only_totals)
        return Reply(embed=discord.Embed(description=text, colour=COLOUR), private=private, replaces=True)

    async def _language(self, request: Request, *, private: bool) -> str:
        return (not private and (await self._service.settings.of(request.guild)).language) or request.language
