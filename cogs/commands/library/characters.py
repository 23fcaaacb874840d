"""`/character`: a player's own characters."""

import discord
from discord import ButtonStyle, Interaction, app_commands

from cogs.cards.library import sheet_card
from cogs.commands import suggestions
from cogs.commands.library.browsing import LibraryBrowser
from cogs.commands.library.editing import SheetEditor
from cogs.commands.library.importing import IMPORT_OPTIONS, SheetImporter
from cogs.commands.options import options
from cogs.controls.buttons import MAX_OPTIONS, menu
from cogs.interactions.answers import answer, confirmation, private_line
from cogs.interactions.presenter import ActionPresenter, RundaCog
from cogs.interactions.reply import Reply
from cogs.language import language
from cogs.text import Markup
from combat.names import suggest
from combat.rulesets import RULESETS
from combat.service import Request, Service
from combat.service.library.base import LibraryKey
from combat.service.library.characters import NO_CHARACTERS
from combat.service.storage.documents import SavedSheet
from combat.text import Phrase, Text, _


async def _own_or_ready(service: Service, request: Request, query: str) -> list[str]:
    ready = service.characters.ready_labels(await _games(service, request), request.language)
    return [*await service.characters.suggest(request, query), *suggest(query, ready)]


async def _games(service: Service, request: Request) -> list[str]:
    here = await service.ruleset_here(request)
    return [here] if here else list(RULESETS)


_CHARACTER = ("Left out, the one you play", suggestions.characters)


class Characters(RundaCog):
    character = app_commands.Group(name="character", description="Your saved characters", guild_only=True)

    def __init__(self, presenter: ActionPresenter) -> None:
        super().__init__(presenter)
        self._sheets = self.service.characters
        self._browser = LibraryBrowser(
            self.dispatcher, self._sheets, self._card, _("Your characters"), NO_CHARACTERS
        )
        self._editing = SheetEditor(self._browser, self._sheets)
        self._importing = SheetImporter(self._browser, self._sheets)
        self._browser.on_item("use", self._used)
        self._browser.on("take", self._taken)
        self._browser.on("rest", self._rested)

    @character.command(description="Write a new character in a form")
    @options()
    async def create(self, interaction: Interaction, ruleset: str = "") -> None:
        await answer(self.dispatcher, interaction, self._editing.create, ruleset)

    @character.command(description="Change a character's name or sheet")
    @options(name=_CHARACTER)
    async def edit(self, interaction: Interaction, name: str = "") -> None:
        await answer(self.dispatcher, interaction, self._edit, name)

    @character.command(description="Show a character's sheet, HP and wounds")
    @options(name=_CHARACTER)
    async def show(self, interaction: Interaction, name: str = "") -> None:
        await answer(self.dispatcher, interaction, self._show, name)

    @character.command(name="list", description="List your characters")
    async def list_(self, interaction: Interaction) -> None:
        await answer(self.dispatcher, interaction, self._browser.page)

    @character.command(description="Choose the character that you join with, or take a ready-made one")
    @options(name=("Left out, a menu", suggestions.from_service(_own_or_ready)))
    async def use(self, interaction: Interaction, name: str = "") -> None:
        await answer(self.dispatcher, interaction, self._use, name)

    @character.command(description="Restore HP and STA, heal wounds and mend gear")
    @options(
        name=_CHARACTER,
        keep_wounds="Wounds stay",
        keep_wear="Armour, weapons, ammunition and Luck stay as they are",
    )
    async def rest(
        self, interaction: Interaction, name: str = "", keep_wounds: bool = False, keep_wear: bool = False
    ) -> None:
        await answer(self.dispatcher, interaction, self._rest, name, keep_wounds, keep_wear)

    @character.command(description="Delete a character")
    @options(name=("The character", suggestions.characters))
    async def delete(self, interaction: Interaction, name: str) -> None:
        await answer(self.dispatcher, interaction, self._browser.delete, name)

    @character.command(
        name="import", description="Read characters from a file or a paste, with a preview first"
    )
    @options(**IMPORT_OPTIONS)
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        ruleset: str = "",
        name: str = "",
    ) -> None:
        await answer(self.dispatcher, interaction, self._importing.begin, file, ruleset, name)

    @character.command(description="Your characters' sheets as a file")
    @options(name=("Left out, all of them", suggestions.characters))
    async def export(
        self, interaction: Interaction, name: str = "", ruleset: str = "", csv: bool = False
    ) -> None:
        await answer(self.dispatcher, interaction, self._importing.export, name, ruleset, csv)

    async def _edit(self, request: Request, name: str) -> Reply:
        return await self._editing.edit(request, await self._sheets.find_or_chosen(request, name))

    async def _show(self, request: Request, name: str) -> Reply:
        return self._card(request, await self._sheets.find_or_chosen(request, name))

    async def _use(self, request: Request, name: str) -> Reply:
        games = await _games(self.service, request)
        if name:
            ready = (self._sheets.starred(request, game, name) for game in (*games, *RULESETS))
            return await self._used(
                request, next(filter(None, ready), None) or await self._sheets.find(request, name)
            )
        reader, custom_id = language(request.language), self._browser.custom_id
        own: list[tuple[Text, str]] = [
            (label, ":".join(LibraryKey.of(*entry)))
            for label, entry in (await self._sheets.labels(request)).items()
        ]
        offered: list[tuple[Text, str]] = [
            (_("{name} ({place})", name=label, place=RULESETS[game].title), f"{game}:{label}")
            for game in games
            for label in self._sheets.ready_labels([game], request.language)
        ]
        menus = (
            (_("Your characters"), "use", own[:MAX_OPTIONS]),
            (_("Ready-made characters"), "take", offered),
        )
        controls = (menu(reader, title, custom_id(verb), listed) for title, verb, listed in menus if listed)
        return private_line(request, _("Whom do you play?"), *controls)

    async def _taken(self, request: Request, ruleset: str, label: str) -> Reply:
        ready = self._sheets.starred(request, ruleset, label)
        return await self._used(request, ready or await self._sheets.find(request, label))

    async def _used(self, request: Request, character: SavedSheet) -> Reply:
        chosen = await self._sheets.use(request, character)
        return self._card(request, chosen, _("You now join fights as {name}.", name=chosen.name))

    async def _rest(self, request: Request, name: str, keep_wounds: bool, keep_wear: bool) -> Reply:
        character = await self._sheets.find_or_chosen(request, name)
        details = (*LibraryKey.of(character.ruleset, character.name), "1" * keep_wounds, "1" * keep_wear)
        if not await self._sheets.busy(character):
            return await self._rested(request, *details)
        question = _(
            "{name} is in the fight in {channel}. "
            "After a rest, nothing from that fight will be saved to the character.",
            name=character.name,
            channel=Markup(f"<#{character.state.channel}>"),
        )
        return confirmation(request, question, _("Rest anyway"), self._browser.custom_id("rest", *details))

    async def _rested(self, request: Request, ruleset: str, key: str, wounds: str, wear: str) -> Reply:
        rested = await self._sheets.rest(
            request, LibraryKey(ruleset, key), keep_wounds=bool(wounds), keep_wear=bool(wear)
        )
        return self._card(request, rested, _("{name} has rested.", name=rested.name))

    def _card(self, request: Request, character: SavedSheet, news: Phrase | None = None) -> Reply:
        controls = [
            self._browser.control(request, _("Edit"), "edit", character, ButtonStyle.primary),
            self._browser.control(request, _("Play this one"), "use", character),
            self._browser.control(request, _("Delete"), "discard", character),
        ]
        content = language(request.language)(news) if news else ""
        return Reply(content, sheet_card(request.language, character), controls, replaces=bool(news))
