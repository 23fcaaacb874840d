"""Making and changing saved sheets in forms. A form that is refused can be opened again as it was."""

from collections.abc import Mapping
from functools import partial
from hashlib import blake2b
from typing import NamedTuple

import msgspec
from discord import ButtonStyle, Interaction

from cogs.commands.library.browsing import LibraryCog
from cogs.commands.library.importing import SheetImporter
from cogs.commands.library.sheet_forms import filled_boxes, part_form, whole_form
from cogs.controls.buttons import button, chosen_values
from cogs.controls.custom_ids import Route
from cogs.interactions.answers import form_reply, which_game
from cogs.interactions.reply import Reply
from cogs.interactions.request import request_of
from cogs.language import language
from cogs.text import Markup
from combat.refusals import Refusal
from combat.rulesets import RULESETS
from combat.service import Request
from combat.service.library.base import LibraryKey, Owner
from combat.service.library.sheets import SheetLibrary
from combat.service.storage.documents import SavedSheet, SheetDraft
from combat.sheets.grammar.cursor import MAX_STATS
from combat.sheets.model import NO_SHEET, Part, Sheet
from combat.sheets.parts import only
from combat.sheets.stats import write_sheet
from combat.text import Phrase, _


class _Form(NamedTuple):
    """What a form's custom id holds.

    It carries the revision that it was opened on, so that it overwrites no later change. Forms from release
    0.1.0 carry none, and count as out of date.
    """

    ruleset: str
    key: str = ""  # empty for a new sheet
    revision: str = ""
    part: str = ""  # empty for the name and the whole sheet

    @property
    def library_key(self) -> LibraryKey:
        return LibraryKey(self.ruleset, self.key)


def _shown(saved_sheet: SavedSheet, part: str) -> Sheet:
    vocabulary = RULESETS[saved_sheet.ruleset].vocabulary
    return only(saved_sheet.sheet, [Part(part)], vocabulary) if part else saved_sheet.sheet


def _revision(saved_sheet: SavedSheet, part: str) -> str:
    """A digest of what the form shows. A row's version won't do: wounds raise it and a rename resets it."""
    shown = msgspec.json.encode((saved_sheet.name, _shown(saved_sheet, part)), order="deterministic")
    return blake2b(shown, digest_size=6).hexdigest()


class SheetEditor:
    def __init__(self, cog: LibraryCog[SavedSheet], sheets: SheetLibrary, importer: SheetImporter) -> None:
        self._cog, self._sheets, self._importer, self._service = cog, sheets, importer, cog.service

    async def create(self, interaction: Interaction, ruleset: str) -> Reply:
        request = request_of(interaction)
        if ruleset := ruleset or await self._service.ruleset_here(request):
            return self._open(request, _Form(ruleset), {})
        return which_game(request, _("For which game?"), partial(self._cog.custom_id, "new"))

    async def ready_made_chosen(self, interaction: Interaction, ruleset: str, key: str) -> Reply:
        request, (label,) = request_of(interaction), chosen_values(interaction)
        return await self._saved(
            request, await self._sheets.start_from(request, LibraryKey(ruleset, key), label)
        )

    async def edit_pressed(self, interaction: Interaction, ruleset: str, key: str, part: str = "") -> Reply:
        request = request_of(interaction)
        return self.edit(request, await self._sheets.at(request, LibraryKey(ruleset, key)), part)

    def edit(self, request: Request, saved_sheet: SavedSheet, part: str) -> Reply:
        vocabulary, sheet = RULESETS[saved_sheet.ruleset].vocabulary, _shown(saved_sheet, part)
        stats = write_sheet(sheet, vocabulary, request.language)
        if len(stats) > MAX_STATS:
            stats = write_sheet(sheet, vocabulary, request.language, tidy=False)
        form = _Form(
            *LibraryKey.of(saved_sheet.ruleset, saved_sheet.name), _revision(saved_sheet, part), part
        )
        return self._open(request, form, {"name": saved_sheet.name, "stats": stats})

    def _open(self, request: Request, form: _Form, boxes: Mapping[str, str]) -> Reply:
        reader, custom_id = language(request.language, form.ruleset), self._cog.custom_id("write", *form)
        if form.part:
            return form_reply(request, part_form(reader, form.ruleset, custom_id, boxes, Part(form.part)))
        return form_reply(request, whole_form(reader, form.ruleset, custom_id, boxes, new=not form.key))

    async def form_submitted(self, interaction: Interaction, *form: str) -> Reply:
        return await self._save(request_of(interaction), _Form(*form), filled_boxes(interaction))

    async def reopen_form(
        self, interaction: Interaction, ruleset: str, key: str, draft: str, *rest: str
    ) -> Reply:
        request = request_of(interaction)
        return self._open(request, _Form(ruleset, key, *rest), await self._boxes_of(request, draft))

    async def overwrite(
        self, interaction: Interaction, ruleset: str, key: str, draft: str, *rest: str
    ) -> Reply:
        request = request_of(interaction)
        return await self._save(request, _Form(ruleset, key, *rest), await self._boxes_of(request, draft))

    async def _boxes_of(self, request: Request, draft: str) -> dict[str, str]:
        return (await self._service.drafts.read(request._replace(draft=int(draft)), SheetDraft)).typed

    async def _save(self, request: Request, form: _Form, boxes: dict[str, str]) -> Reply:
        current = await self._sheets.get(Owner.of(request), form.library_key)
        if current and _revision(current, form.part) != form.revision:
            return await self._ask_to_overwrite(request, form, boxes, current)
        name, stats = boxes.get("name", ""), boxes.get("stats", "")
        try:
            if form.part:
                saved = await self._sheets.write_part(request, form.library_key, Part(form.part), stats)
            else:
                saved = await self._sheets.write(request, form.library_key, name, stats)
        except Refusal as refusal:
            preview = (
                None if form.key else await self._importer.offer_stat_block(request, form.ruleset, boxes)
            )
            return preview or await self._refused(request, refusal.why, form, boxes)
        return await self._saved(request, saved)

    async def _saved(self, request: Request, saved_sheet: SavedSheet) -> Reply:
        if await self._sheets.busy(saved_sheet):
            news = _(
                "Saved. The fight in {channel} keeps the old sheet until you press Update the fight there.",
                channel=Markup(f"<#{saved_sheet.state.channel}>"),
            )
        elif saved_sheet.sheet == NO_SHEET:
            news = _("Saved. Start from a ready-made sheet, or fill in a part at a time with the buttons.")
        else:
            news = _("Saved.")
        return self._cog.card_with_news(request, saved_sheet, news)

    async def _ask_to_overwrite(
        self, request: Request, form: _Form, boxes: dict[str, str], current: SavedSheet
    ) -> Reply:
        reader = language(request.language)
        why = _(
            "{name} may have changed since this form was opened, so nothing was saved. "
            "Replace the saved sheet with what you typed?",
            name=current.name,
        )
        reply = await self._refused(request, why, form, boxes)
        custom_id = self._cog.custom_id(
            "overwrite", *form.library_key, request.id, _revision(current, form.part), form.part
        )
        overwrite = button(reader, _("Save and replace"), custom_id, ButtonStyle.danger)
        reply.controls = [overwrite, *reply.controls, button(reader, _("Cancel"), Route.CANCEL)]
        return reply

    async def _refused(self, request: Request, why: Phrase, form: _Form, boxes: dict[str, str]) -> Reply:
        """Keeps what was typed as a draft, which has the request's id."""
        reader = language(request.language, form.ruleset)
        draft = await self._service.drafts.keep(request, SheetDraft(typed=boxes))
        custom_id = self._cog.custom_id("correct", *form.library_key, draft, form.revision, form.part)
        controls = [button(reader, _("Correct it"), custom_id, ButtonStyle.primary)]
        if form.part:  # this reply takes the place of the sheet's card
            controls.append(
                button(reader, _("Show the sheet"), self._cog.custom_id("show", *form.library_key))
            )
        return Reply(reader(why), controls=controls, replaces=True)
