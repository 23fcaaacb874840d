"""Making and changing saved sheets in a form. A form that is refused can be opened again as it was."""

from collections.abc import Mapping
from hashlib import blake2b

import msgspec
from discord import ButtonStyle, Interaction

from cogs.commands.library.browsing import LibraryBrowser
from cogs.controls import forms
from cogs.controls.buttons import button
from cogs.interactions.answers import CANCEL, form_reply, private_line
from cogs.interactions.dispatcher import request_of
from cogs.interactions.reply import Reply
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


def typed_into(interaction: Interaction) -> dict[str, str]:
    return {box: text for box, text in forms.boxes(interaction).items() if text}


def _revision(saved_sheet: SavedSheet) -> str:
    """Changes with what the form shows. A row's version also counts wounds, and restarts on a rename."""
    shown = msgspec.json.encode((saved_sheet.name, saved_sheet.sheet), order="deterministic")
    return blake2b(shown, digest_size=6).hexdigest()


class SheetEditor:
    """A form carries the revision that it was opened on. One that has none is asked about like an old one."""

    def __init__(self, browser: LibraryBrowser[SavedSheet], sheets: SheetLibrary) -> None:
        self._browser, self._sheets, self._service = browser, sheets, browser.dispatcher.service
        browser.on_item("edit", self.edit)
        browser.on("new", self.create)
        browser.on("correct", self._reopened)
        browser.on("overwrite", self._overwritten)
        browser.dispatcher.routes[browser.custom_id("write")] = self._submitted

    async def create(self, request: Request, ruleset: str) -> Reply:
        if ruleset := ruleset or await self._service.ruleset_here(request):
            return self._form(request, LibraryKey(ruleset, ""), "", {})
        reader, custom_id = language(request.language), self._browser.custom_id
        games = (button(reader, rules.title, custom_id("new", key)) for key, rules in RULESETS.items())
        return private_line(request, _("For which game?"), *games)

    async def edit(self, request: Request, saved_sheet: SavedSheet) -> Reply:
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
            self._browser.custom_id("write", *library_key, revision),
        )
        form = forms.form(reader, RULESETS[library_key.ruleset].title, custom_id, ("name", "stats"), boxes)
        return form_reply(request, form)

    async def _submitted(self, interaction: Interaction, rest: str) -> Reply:
        return await self._save(request_of(interaction), typed_into(interaction), *rest.split(":"))

    async def _reopened(
        self, request: Request, ruleset: str, key: str, draft: str, revision: str = ""
    ) -> Reply:
        return self._form(request, LibraryKey(ruleset, key), revision, await self._typed(request, draft))

    async def _overwritten(
        self, request: Request, ruleset: str, key: str, draft: str, revision: str
    ) -> Reply:
        return await self._save(request, await self._typed(request, draft), ruleset, key, revision)

    async def _typed(self, request: Request, draft: str) -> dict[str, str]:
        return (await self._service.drafts.read(request._replace(draft=int(draft)), SheetDraft)).typed

    async def _save(
        self, request: Request, boxes: dict[str, str], ruleset: str, key: str, revision: str = ""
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
            custom_id = self._browser.custom_id("overwrite", *library_key, request.id, _revision(current))
            overwrite = button(reader, _("Save and replace"), custom_id, ButtonStyle.danger)
            reply.controls = [overwrite, *reply.controls, button(reader, _("Cancel"), CANCEL)]
            return reply
        try:
            saved_sheet = await self._sheets.write(
                request, library_key, boxes.get("name", ""), boxes.get("stats", "")
            )
        except Refusal as refusal:
            return await self._refused(request, refusal.why, boxes, library_key, revision)
        reply = self._browser.card(request, saved_sheet)
        reply.content, reply.replaces = reader(_("Saved.")), True
        return reply

    async def _refused(
        self, request: Request, why: Phrase, boxes: dict[str, str], library_key: LibraryKey, revision: str
    ) -> Reply:
        """Keeps what was typed as a draft, which has the request's id."""
        reader = language(request.language, library_key.ruleset)
        draft = await self._service.drafts.keep(request, SheetDraft(typed=boxes))
        custom_id = self._browser.custom_id("correct", *library_key, draft, revision)
        again = button(reader, _("Correct it"), custom_id, ButtonStyle.primary)
        return Reply(reader(why), controls=[again], replaces=True)
