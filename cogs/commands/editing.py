"""Making and changing saved sheets in a form. A form that is refused can be opened again as it was."""

from collections.abc import Mapping

from discord import ButtonStyle, Interaction

from cogs import forms
from cogs.buttons import button
from cogs.commands.answering import opening, told
from cogs.commands.shelving import Shelving
from cogs.desk import request_of
from cogs.language import language
from cogs.reply import Reply
from combat.rulesets import RULESETS
from combat.service import Request
from combat.service.documents import Kept, Unsaved
from combat.service.sheets import Sheets
from combat.service.shelves import Spot
from combat.sheets.cursor import MAX_STATS
from combat.sheets.stats import write_sheet
from combat.words import Refusal, _


def typed_into(interaction: Interaction) -> dict[str, str]:
    return {box: str(text) for box, text in forms.submitted(interaction).items()}


class Editing:
    def __init__(self, shelving: Shelving[Kept], sheets: Sheets) -> None:
        self._shelving, self._sheets, self._service = shelving, sheets, shelving.desk.service
        shelving.on_spot("edit", self.edit)
        shelving.on("new", self.create)
        shelving.on("correct", self._reopened)
        shelving.desk.routes[shelving.custom_id("write")] = self._submitted

    async def create(self, request: Request, ruleset: str) -> Reply:
        if ruleset := ruleset or await self._service.ruleset_here(request):
            return self._form(request, Spot(ruleset, ""), {})
        reader, custom_id = language(request.language), self._shelving.custom_id
        games = (button(reader, rules.title, custom_id("new", key)) for key, rules in RULESETS.items())
        return told(request, _("For which game?"), *games)

    async def edit(self, request: Request, kept: Kept) -> Reply:
        vocabulary = RULESETS[kept.ruleset].vocabulary
        stats = write_sheet(kept.sheet, vocabulary, request.language)
        if len(stats) > MAX_STATS:
            stats = write_sheet(kept.sheet, vocabulary, request.language, tidy=False)
        return self._form(request, Spot.of(kept.ruleset, kept.name), {"name": kept.name, "stats": stats})

    def _form(self, request: Request, spot: Spot, typed: Mapping[str, str]) -> Reply:
        reader, custom_id = language(request.language), self._shelving.custom_id("write", *spot)
        form = forms.form(reader, RULESETS[spot.ruleset].title, custom_id, ("name", "stats"), typed)
        return opening(request, form)

    async def _submitted(self, interaction: Interaction, rest: str) -> Reply:
        request, spot, typed = request_of(interaction), Spot(*rest.split(":")), typed_into(interaction)
        try:
            kept = await self._sheets.write(request, spot, typed.get("name", ""), typed.get("stats", ""))
        except Refusal as refusal:
            reader = language(request.language, spot.ruleset)
            draft = await self._service.drafts.keep(request, Unsaved(typed=typed))
            custom_id = self._shelving.custom_id("correct", *spot, draft)
            again = button(reader, _("Correct it"), custom_id, ButtonStyle.primary)
            return Reply(reader(refusal.why), controls=[again], replaces=True)
        reply = self._shelving.card(request, kept)
        reply.content, reply.replaces = language(request.language)(_("Saved.")), True
        return reply

    async def _reopened(self, request: Request, ruleset: str, key: str, draft: str) -> Reply:
        unsaved = await self._service.drafts.read(request._replace(draft=int(draft)), Unsaved)
        return self._form(request, Spot(ruleset, key), unsaved.typed)
