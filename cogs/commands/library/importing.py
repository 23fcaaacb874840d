"""Sheets from files and pasted text, previewed before they are saved; and sheets as files."""

import base64
import zlib
from collections.abc import Mapping

import discord
from discord import ButtonStyle, Interaction
from msgspec.structs import replace

from cogs.cards.library import preview, report
from cogs.commands.library.browsing import LibraryCog
from cogs.commands.library.sheet_forms import filled_boxes
from cogs.controls import forms
from cogs.controls.buttons import button
from cogs.controls.custom_ids import Route
from cogs.interactions.answers import form_reply, private_line
from cogs.interactions.reply import Control, Reply
from cogs.interactions.request import request_of
from cogs.interactions.sending import SEND_FAILURES
from cogs.language import language
from combat.names import clean
from combat.refusals import Refusal
from combat.rulesets import RULESETS
from combat.service import Request
from combat.service.library.sheets import SheetLibrary, Source, read_source, write_files
from combat.service.storage.documents import SavedSheet, SheetDraft
from combat.service.workers import LIBRARY, time_limit
from combat.sheets.exporting.csv_file import write_template
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.importing.importer import ImportResult, check_size
from combat.text import Phrase, Text, _

IMPORT_OPTIONS = {
    "file": "CSV, stat blocks, a Foundry actor or an export; left out, a form to paste into",
    "name": "For a stat block that has no name",
}
_MOST_IN_A_DRAFT = 200  # sheets; for more, the file is stored instead, and read again on Save
_UNITS = {"ft": (_("Feet"), Keyword.FEET), "m": (_("Metres"), Keyword.METRES)}
# The answers to each question, by the value in their buttons' custom ids.
_ANSWERS = {
    "unit": {key: text for key, (text, _unit) in _UNITS.items()},
    "skills": {"bases": _("Stat + skill"), "ranks": _("Skill alone")},
}
_NAME_IT = _("Give it a name")


async def download(file: discord.Attachment) -> bytes:
    check_size(file.size)
    try:
        return await file.read()
    except SEND_FAILURES:
        raise Refusal(_("Discord did not hand over the file. Attach it again.")) from None


def _source(data: bytes | str, boxes: Mapping[str, str]) -> Source:
    if isinstance(data, str):
        data = data.encode()
    unit = _UNITS[boxes["unit"]][1] if "unit" in boxes else None
    return Source(data, boxes.get("name", ""), unit, boxes.get("skills_are") == "bases")


def _packed(file: bytes) -> str:
    return base64.b64encode(zlib.compress(file)).decode()


def _take_source(boxes: dict[str, str]) -> bytes | str:
    """Removes a draft's file and returns it. A draft with no file returns its pasted text."""
    if "packed" in boxes:
        return zlib.decompress(base64.b64decode(boxes.pop("packed")))
    if "file" in boxes:  # as 0.1.0 stored it
        return boxes.pop("file").encode()
    return boxes.get("stats", "")


def _full_report(language_code: str, reading: ImportResult) -> bytes:
    return report(language_code, reading, time_limit())


def _which_unit(reading: ImportResult) -> Phrase:
    return _(
        "Distances such as “{example}” have no unit. Are they feet or metres? 5 ft is 1 m. "
        "Your answer holds for every distance here that is a multiple of 5; the others are metres.",
        example=reading.without_unit[0],
    )


def _bases_or_ranks(example: Text) -> Phrase:
    return _(
        "Skills such as “{example}” look as if the stat is already added, as the books print them. "
        "Is it? If so, I take the stat off, since every roll adds it. "
        "Your answer holds for all that is here.",
        example=example,
    )


class SheetImporter:
    def __init__(self, cog: LibraryCog[SavedSheet], sheets: SheetLibrary) -> None:
        self._cog, self._sheets, self._service = cog, sheets, cog.service

    async def begin(
        self, interaction: Interaction, file: discord.Attachment | None, ruleset: str, name: str
    ) -> Reply:
        request = request_of(interaction)
        if file is None:
            return self._form(request, ruleset, {"name": name})
        return await self._preview(request, await download(file), ruleset, {"name": name})

    async def template(self, interaction: Interaction, ruleset: str) -> Reply:
        request = request_of(interaction)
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

    async def export(self, interaction: Interaction, name: str, ruleset: str, spreadsheet: bool) -> Reply:
        request = request_of(interaction)
        sheets = self._sheets
        items = [await sheets.find(request, name, ruleset)] if name else await sheets.all(request, ruleset)
        if not items:
            raise Refusal(_("There is nothing to export."))
        parts = await write_files(request, items, spreadsheet=spreadsheet)
        suffix = "csv" if spreadsheet else "json"
        files = [
            (
                f"{sheets.kind}s-{number}.{suffix}" if len(parts) > 1 else f"{sheets.kind}s.{suffix}",
                part,
                None,
            )
            for number, part in enumerate(parts, 1)
        ]
        return Reply(language(request.language)(_("Exported: {n}.", n=len(items))), files=files)

    def _form(self, request: Request, ruleset: str, boxes: Mapping[str, str]) -> Reply:
        reader, custom_id = language(request.language), self._cog.custom_id("paste", ruleset)
        form = forms.form(reader, _("Paste stat blocks or stats"), custom_id, ("stats", "name"), boxes)
        return form_reply(request, form)

    async def paste_submitted(self, interaction: Interaction, ruleset: str) -> Reply:
        boxes = filled_boxes(interaction)
        return await self._preview(request_of(interaction), boxes.get("stats", ""), ruleset, boxes)

    async def offer_stat_block(self, request: Request, ruleset: str, boxes: dict[str, str]) -> Reply | None:
        """The preview, if what was typed as a new sheet is a stat block or another format with a game."""
        text = boxes.get("stats", "")
        try:
            reading, _game = await self._read(request, _source(text, boxes), ruleset)
        except Refusal:
            return None
        if reading.game_assumed or not reading.imported:
            return None
        # The form asked for the sheet's name, so that name wins over the stat block's own.
        return await self._preview(request, text, ruleset, boxes | {"renamed": "1"})

    async def reopen_paste(self, interaction: Interaction, draft: str, ruleset: str) -> Reply:
        request = request_of(interaction, draft=int(draft))
        return self._form(request, ruleset, (await self._service.drafts.read(request, SheetDraft)).typed)

    async def ask_for_name(self, interaction: Interaction, draft: str, ruleset: str) -> Reply:
        request = request_of(interaction)
        custom_id = self._cog.custom_id("named", draft, ruleset)
        return form_reply(request, forms.form(language(request.language), _NAME_IT, custom_id, ("name",), {}))

    async def name_submitted(self, interaction: Interaction, draft: str, ruleset: str) -> Reply:
        name = clean(filled_boxes(interaction).get("name", ""))  # if this refuses, the preview stays as it is
        return await self._preview_again(request_of(interaction, draft=int(draft)), ruleset, name=name)

    async def unit_chosen(self, interaction: Interaction, draft: str, ruleset: str, unit: str) -> Reply:
        return await self._preview_again(request_of(interaction, draft=int(draft)), ruleset, unit=unit)

    async def skills_explained(
        self, interaction: Interaction, draft: str, ruleset: str, answer: str
    ) -> Reply:
        request = request_of(interaction, draft=int(draft))
        return await self._preview_again(request, ruleset, skills_are=answer)

    async def _preview_again(self, request: Request, ruleset: str, **answer: str) -> Reply:
        """Reads the draft's file or paste again, with the answer that the user has now given."""
        drafts = self._service.drafts
        boxes = (await drafts.read(request, SheetDraft)).typed | answer
        data = await LIBRARY.run_for(request.user, _take_source, boxes)
        reply = await self._preview(request, data, ruleset, boxes)
        await drafts.drop(request)
        return reply

    async def _preview(
        self, request: Request, data: bytes | str, ruleset: str, boxes: dict[str, str]
    ) -> Reply:
        """Bytes are a file, and text is a paste."""
        reader, custom_id = language(request.language), self._cog.custom_id
        try:
            reply, sheets, needs_source = await self._read_into_card(request, data, ruleset, boxes)
        except Refusal as refusal:
            reply, sheets, needs_source = private_line(request, refusal.why), [], False
        controls = list(reply.controls)
        last = (
            (_("Cancel"), Route.CANCEL) if controls else (_("CSV template"), custom_id("template", ruleset))
        )
        if isinstance(data, str):
            controls.append(button(reader, _("Correct it"), custom_id("repaste", request.id, ruleset)))
        elif needs_source:
            boxes["packed"] = await LIBRARY.run_for(request.user, _packed, data)
        if controls:
            await self._service.drafts.keep(request, SheetDraft(typed=boxes, sheets=sheets))
        reply.controls = [*controls, button(reader, *last)]
        return reply

    async def _read_into_card(
        self, request: Request, data: bytes | str, ruleset: str, boxes: dict[str, str]
    ) -> tuple[Reply, list[SavedSheet], bool]:
        """The card, the sheets for its draft, and whether its buttons will read the source again."""
        reading, boxes["game"] = await self._read(request, _source(data, boxes), ruleset)
        if reading.without_unit:
            return self._question(request, ruleset, "unit", _which_unit(reading)), [], True
        if reading.suspect_skill and "skills_are" not in boxes:
            return (
                self._question(request, ruleset, "skills", _bases_or_ranks(reading.suspect_skill)),
                [],
                True,
            )
        if "renamed" in boxes and len(reading.imported) == 1:
            (only,) = reading.imported
            creature = replace(only.creature, name=clean(boxes["name"]))
            reading = reading._replace(imported=(only._replace(creature=creature),))
        sheets = list(map(SavedSheet.of, reading.creatures))
        reply = await self._card(request, reading, await self._sheets.clashes(request, sheets))
        nameless = reading.needs_name and not boxes.get("name") and isinstance(data, bytes)
        if nameless:
            custom_id = self._cog.custom_id("name", request.id, ruleset)
            reply.controls = [*reply.controls, button(language(request.language), _NAME_IT, custom_id)]
        if len(sheets) > _MOST_IN_A_DRAFT:
            return reply, [], True
        return reply, sheets, nameless

    def _question(self, request: Request, ruleset: str, about: str, question: Phrase) -> Reply:
        reader, custom_id = language(request.language), self._cog.custom_id
        answers = (
            button(reader, text, custom_id(about, request.id, ruleset, key), ButtonStyle.primary)
            for key, text in _ANSWERS[about].items()
        )
        return private_line(request, question, *answers)

    async def _read(self, request: Request, source: Source, ruleset: str) -> tuple[ImportResult, str]:
        likely = await self._service.ruleset_here(request)
        games = [ruleset] if ruleset else sorted(RULESETS, key=lambda game: game != likely)
        saved = {game: await self._service.abilities.by_name(request, game) for game in RULESETS}
        return await read_source(request.user, source._replace(abilities=saved), games)

    async def _card(self, request: Request, reading: ImportResult, taken: list[bool]) -> Reply:
        embed, whole = await LIBRARY.run_for(request.user, preview, request.language, reading, taken)
        reader, ways = language(request.language), self._ways_to_save(request, taken)
        reply = Reply(reader(_("Nothing has been saved yet.")), embed, ways, replaces=True)
        if not whole:
            reply.content += " " + reader(_("The file lists all that was read and left out."))
            text = await LIBRARY.run_for(request.user, _full_report, request.language, reading)
            reply.files = [("preview.txt", text, None)]
        return reply

    def _ways_to_save(self, request: Request, taken: list[bool]) -> list[Control]:
        reader, custom_id = language(request.language), self._cog.custom_id
        ways = (
            (not all(taken), _("Save only the new") if any(taken) else _("Save"), "new", ButtonStyle.primary),
            (any(taken), _("Save and replace"), "all", ButtonStyle.danger),
        )
        return [
            button(reader, text, custom_id("import", request.id, which), style)
            for offered, text, which, style in ways
            if offered
        ]

    async def save(self, interaction: Interaction, draft: str, which: str) -> Reply:
        """The draft is dropped last, so that Save can be pressed again if an import is cut short."""
        request, drafts = request_of(interaction, draft=int(draft)), self._service.drafts
        unsaved = await drafts.read(request, SheetDraft)
        sheets, boxes = unsaved.sheets, unsaved.typed
        if not sheets:
            source = _source(await LIBRARY.run_for(request.user, _take_source, boxes), boxes)
            reading, _game = await self._read(request, source, boxes["game"])
            sheets = list(map(SavedSheet.of, reading.creatures))
        saved = await self._sheets.add_all(request, sheets, replacing=which == "all")
        await drafts.drop(request)
        return private_line(request, _("Saved: {n}.", n=saved))
