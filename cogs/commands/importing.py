"""Sheets from files and pasted text, previewed before they are saved; and sheets as files."""

from collections.abc import Mapping

import discord
from discord import ButtonStyle, Interaction

from cogs import forms
from cogs.buttons import button
from cogs.cards.shelf import preview, report
from cogs.commands.answering import CANCEL, opening, told
from cogs.commands.editing import typed_into
from cogs.commands.shelving import Shelving
from cogs.desk import SEND_FAILURES, request_of
from cogs.language import language
from cogs.reply import Control, Reply
from combat.names import clean
from combat.rulesets import RULESETS
from combat.service import Request
from combat.service.documents import Kept, Unsaved
from combat.service.sheets import Sheets, read_source, write_files
from combat.service.workers import FILES
from combat.sheets.imports import Reading, check_size
from combat.sheets.spreadsheet import write_template
from combat.words import Refusal, _

IMPORT_OPTIONS = {
    "file": "CSV, stat blocks, a Foundry actor or an export; left out, a form to paste into",
    "name": "For a stat block that has no name",
}
_MOST_FILES, _MOST_BYTES = 10, 24 * 1024 * 1024  # in one message
_LONGEST_REPORT = 9 * 1024 * 1024
_NAME_IT = _("Give it a name")


async def download(file: discord.Attachment) -> bytes:
    check_size(file.size)
    try:
        return await file.read()
    except SEND_FAILURES:
        raise Refusal(_("Discord did not hand over the file. Attach it again.")) from None


class Importing:
    def __init__(self, shelving: Shelving[Kept], sheets: Sheets) -> None:
        self._shelving, self._sheets, self._service = shelving, sheets, shelving.desk.service
        shelving.on("import", self._accepted)
        shelving.on("repaste", self._reopened)
        shelving.on("name", self._asked_for_name)
        shelving.on("template", self.template)
        shelving.desk.routes[shelving.custom_id("paste")] = self._pasted
        shelving.desk.routes[shelving.custom_id("named")] = self._named

    async def begin(
        self, request: Request, file: discord.Attachment | None, ruleset: str, name: str
    ) -> Reply:
        if file is None:
            return self._form(request, ruleset, {"name": name})
        return await self._preview(request, await download(file), ruleset, {"name": name})

    async def template(self, request: Request, ruleset: str) -> Reply:
        ruleset = ruleset or await self._service.ruleset_here(request)
        games = [ruleset] if ruleset else RULESETS
        hint = _(
            "Put one creature on each row, in place of the examples, and add a column for any other skill. "
            "Save it as CSV UTF-8, and import it."
        )
        files = [
            (f"{key}.csv", write_template(RULESETS[key].formats, request.language), None) for key in games
        ]
        return Reply(language(request.language)(hint), files=files)

    async def export(self, request: Request, name: str, ruleset: str, spreadsheet: bool) -> Reply:
        sheets = self._sheets
        items = [await sheets.find(request, name, ruleset)] if name else await sheets.all(request, ruleset)
        if not items:
            raise Refusal(_("There is nothing to export."))
        parts = await write_files(items, request.language, spreadsheet=spreadsheet)
        if len(parts) > _MOST_FILES or sum(map(len, parts)) > _MOST_BYTES:
            raise Refusal(_("That is too much for one message. Export one game at a time, as CSV."))
        suffix = "csv" if spreadsheet else "json"
        files = [
            (f"{sheets.kind}s{f'-{number}' * (len(parts) > 1)}.{suffix}", part, None)
            for number, part in enumerate(parts, 1)
        ]
        return Reply(language(request.language)(_("Exported: {n}.", n=len(items))), files=files)

    def _form(self, request: Request, ruleset: str, typed: Mapping[str, str]) -> Reply:
        reader, custom_id = language(request.language), self._shelving.custom_id("paste", ruleset)
        form = forms.form(reader, _("Paste stat blocks or stats"), custom_id, ("stats", "name"), typed)
        return opening(request, form)

    async def _pasted(self, interaction: Interaction, ruleset: str) -> Reply:
        typed = typed_into(interaction)
        return await self._preview(request_of(interaction), typed.get("stats", ""), ruleset, typed)

    async def _reopened(self, request: Request, draft: str, ruleset: str) -> Reply:
        unsaved = await self._service.drafts.read(request._replace(draft=int(draft)), Unsaved)
        return self._form(request, ruleset, unsaved.typed)

    async def _asked_for_name(self, request: Request, draft: str, ruleset: str) -> Reply:
        custom_id = self._shelving.custom_id("named", draft, ruleset)
        return opening(request, forms.form(language(request.language), _NAME_IT, custom_id, ("name",), {}))

    async def _named(self, interaction: Interaction, rest: str) -> Reply:
        draft, ruleset = rest.split(":")
        request, drafts = request_of(interaction)._replace(draft=int(draft)), self._service.drafts
        name = clean(typed_into(interaction).get("name", ""))  # refused here, the preview stays to try again
        file = (await drafts.read(request, Unsaved)).typed["file"]
        reply = await self._preview(request, file.encode(), ruleset, {"name": name})
        await drafts.drop(request)
        return reply

    async def _preview(
        self, request: Request, source: bytes | str, ruleset: str, typed: dict[str, str]
    ) -> Reply:
        """Bytes are a file, and text is a paste."""
        reader, custom_id, name = language(request.language), self._shelving.custom_id, typed.get("name", "")
        try:
            reading = await self._read(request, source, ruleset, name)
            sheets, nameless = list(map(Kept.of, reading.creatures)), reading.needs_name and not name
            reply = await self._card(request, reading, await self._sheets.clashes(request, sheets))
        except Refusal as refusal:
            reply, sheets, nameless = told(request, refusal.why), [], False
        others = []
        if isinstance(source, str):
            others.append(button(reader, _("Correct it"), custom_id("repaste", request.id, ruleset)))
        elif nameless:
            typed = {"file": source.decode()}
            others.append(button(reader, _NAME_IT, custom_id("name", request.id, ruleset)))
        if sheets or others:
            await self._service.drafts.keep(request, Unsaved(typed=typed, sheets=sheets))
        last = (_("Cancel"), CANCEL) if sheets else (_("CSV template"), custom_id("template", ruleset))
        reply.controls = [*reply.controls, *others, button(reader, *last)]
        return reply

    async def _read(self, request: Request, source: bytes | str, ruleset: str, name: str) -> Reading:
        likely = await self._service.ruleset_here(request)
        games = [ruleset] if ruleset else sorted(RULESETS, key=lambda game: game != likely)
        return await read_source(source, games, name)

    async def _card(self, request: Request, reading: Reading, taken: list[bool]) -> Reply:
        embed, whole = await FILES.run(preview, request.language, reading, taken)
        reader, ways = language(request.language), self._ways_to_save(request, taken)
        reply = Reply(reader(_("Nothing has been saved yet.")), embed, ways, replaces=True)
        if not whole:
            reply.content += " " + reader(_("The file lists all that was read and left out."))
            text = await FILES.run(report, request.language, reading)
            reply.files = [("preview.txt", text[:_LONGEST_REPORT], None)]
        return reply

    def _ways_to_save(self, request: Request, taken: list[bool]) -> list[Control]:
        reader, custom_id = language(request.language), self._shelving.custom_id
        ways = (
            (not all(taken), _("Save only the new") if any(taken) else _("Save"), "new", ButtonStyle.primary),
            (any(taken), _("Save and replace"), "all", ButtonStyle.danger),
        )
        return [
            button(reader, words, custom_id("import", request.id, which), style)
            for offered, words, which, style in ways
            if offered
        ]

    async def _accepted(self, request: Request, draft: str, which: str) -> Reply:
        """The draft goes last, so that an import that is cut short can be clicked again."""
        request, drafts = request._replace(draft=int(draft)), self._service.drafts
        saved = await self._sheets.add_all(
            request, (await drafts.read(request, Unsaved)).sheets, replacing=which == "all"
        )
        await drafts.drop(request)
        return told(request, _("Saved: {n}.", n=saved))
