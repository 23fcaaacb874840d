"""Making and changing saved sheets in a form. A form that is refused can be opened again as it was."""

from collections.abc import Mapping
from hashlib import blake2b

import msgspec
from discord import ButtonStyle, Interaction

from cogs.commands.library.browsing import LibraryCog
from cogs.controls import forms
from cogs.controls.buttons import button
from cogs.controls.custom_ids import Route
from cogs.interactions.answers import form_reply, private_line
from cogs.interactions.reply import Reply
from cogs.interactions.request import request_of
from cogs.language import language
from combat.refusals import Refusal
from combat.rulesets import RULESETS
from combat.service import Request
from combat.service.library.base import LibraryKey, Owner
from combat.service.library.sheets import SheetLibrary
from combat.service.storage.documents import SavedSheet, SheetDraft
from combat.sheets.grammar.cursor import MAX_STATS
from combat.sheets.stats import write_sheet
from combat.text import Phrase, _


def filled_boxes(interaction: Interaction) -> dict[str, str]:
    return {box: text for box, text in forms.boxes(interaction).items() if text}


def _revision(saved_sheet: SavedSheet) -> str:
    """A digest of what the form shows. A row's version won't do: wounds raise it and a rename resets it."""
    shown = msgspec.json.encode((saved_sheet.name, saved_sheet.sheet), order="deterministic")
    return blake2b(shown, digest_size=6).hexdigest()


class SheetEditor:
    """A form carries the revision of the sheet that it was opened on, so that it overwrites no later change.

    Forms from release 0.1.0 carry none, and count as out of date.
    """

    def __init__(self, cog: LibraryCog[SavedSheet], sheets: SheetLibrary) -> None:
        self._cog, self._sheets, self._service = cog, sheets, cog.service

    async def create(self, interaction: Interaction, ruleset: str) -> Reply:
        request = request_of(interaction)
        if ruleset := ruleset or await self._service.ruleset_here(request):
            return self._form(request, LibraryKey(ruleset, ""), "", {})
        reader, custom_id = language(request.language), self._cog.custom_id
        games = (button(reader, rules.title, custom_id("new", key)) for key, rules in RULESETS.items())
        return private_line(request, _("For which game?"), *games)

    async def edit_pressed(self, interaction: Interaction, ruleset: str, key: str) -> Reply:
        request = request_of(interaction)
        return self.edit(request, await self._sheets.at(request, LibraryKey(ruleset, key)))

    def edit(self, request: Request, saved_sheet: SavedSheet) -> Reply:
        vocabulary = RULESETS[saved_sheet.ruleset].vocabulary
        stats = write_sheet(saved_sheet.sheet, vocabulary, request.language)
        if len(stats) > MAX_STATS:
            stats = write_sheet(saved_sheet.sheet, vocabulary, request.language, tidy=False)
        boxes = {"name": saved_sheet.name, "stats": stats}
        return self._form(
            request, LibraryKey.of(saved_sheet.ruleset, saved_sheet.name), _revision(saved_sheet), boxes
        )

    def _form(
        self, request: Request, library_key: LibraryKey, revision: str, boxes: Mapping[str, str]
    ) -> Reply:
        reader, custom_id = (
            language(request.language),
            self._cog.custom_id("write", *library_key, revision),
        )
        form = forms.form(reader, RULESETS[library_key.ruleset].title, custom_id, ("name", "stats"), boxes)
        return form_reply(request, form)

    async def form_submitted(
        self, interaction: Interaction, ruleset: str, key: str, revision: str = ""
    ) -> Reply:
        return await self._save(request_of(interaction), filled_boxes(interaction), ruleset, key, revision)

    async def reopen_form(
        self, interaction: Interaction, ruleset: str, key: str, draft: str, revision: str = ""
    ) -> Reply:
        request = request_of(interaction)
        return self._form(request, LibraryKey(ruleset, key), revision, await self._boxes_of(request, draft))

    async def overwrite(
        self, interaction: Interaction, ruleset: str, key: str, draft: str, revision: str
    ) -> Reply:
        request = request_of(interaction)
        return await self._save(request, await self._boxes_of(request, draft), ruleset, key, revision)

    async def _boxes_of(self, request: Request, draft: str) -> dict[str, str]:
        return (await self._service.drafts.read(request._replace(draft=int(draft)), SheetDraft)).typed

    async def _save(
        self, request: Request, boxes: dict[str, str], ruleset: str, key: str, revision: str
    ) -> Reply:
        library_key, reader = LibraryKey(ruleset, key), language(request.language, ruleset)
        current = await self._sheets.get(Owner.of(request), library_key)
        if current and _revision(current) != revision:
            why = _(
                "{name} may have changed since this form was opened, so nothing was saved. "
                "Replace the saved sheet with what you typed?",
                name=current.name,
            )
            reply = await self._refused(request, why, boxes, library_key, revision)
            custom_id = self._cog.custom_id("overwrite", *library_key, request.id, _revision(current))
            overwrite = button(reader, _("Save and replace"), custom_id, ButtonStyle.danger)
            reply.controls = [overwrite, *reply.controls, button(reader, _("Cancel"), Route.CANCEL)]
            return reply
        try:
            saved_sheet = await self._sheets.write(
                request, library_key, boxes.get("name", ""), boxes.get("stats", "")
            )
        except Refusal as refusal:
            return await self._refused(request, refusal.why, boxes, library_key, revision)
        reply = self._cog.card(request, saved_sheet)
        reply.content, reply.replaces = reader(_("Saved.")), True
        return reply

    async def _refused(
        self, request: Request, why: Phrase, boxes: dict[str, str], library_key: LibraryKey, revision: str
    ) -> Reply:
        """Keeps what was typed as a draft, which has the request's id."""
        reader = language(request.language, library_key.ruleset)
        draft = await self._service.drafts.keep(request, SheetDraft(typed=boxes))
        custom_id = self._cog.custom_id("correct", *library_key, draft, revision)
        again = button(reader, _("Correct it"), custom_id, ButtonStyle.primary)
        return Reply(reader(why), controls=[again], replaces=True)
