"""`/character`: a player's own characters."""

from functools import cached_property

import discord
from discord import Interaction, app_commands
from msgspec.structs import replace

from cogs.cards.campaign import rest_heading, result_text
from cogs.commands import suggestions
from cogs.commands.base import replies
from cogs.commands.library.browsing import games_here
from cogs.commands.library.fight_sheets import FightSheets
from cogs.commands.library.importing import IMPORT_OPTIONS
from cogs.commands.library.resting import REST_OPTIONS, Days, rest_choices
from cogs.commands.library.sheets import PART_CHOICES, PART_OPTION, SheetCog
from cogs.commands.options import options
from cogs.controls.buttons import MAX_OPTIONS, menu
from cogs.interactions.answers import confirmation, private_line
from cogs.interactions.reply import Control, Reply
from cogs.interactions.request import request_of
from cogs.language import language
from cogs.text import Markup
from combat.engine.actions import Rest
from combat.names import suggest
from combat.refusals import Refusal
from combat.rulesets import RULESETS
from combat.service import Request, Service
from combat.service.library.base import LibraryKey
from combat.service.library.characters import NO_CHARACTERS, CharacterLibrary
from combat.service.library.parties import own_member
from combat.service.storage.documents import SavedSheet
from combat.text import Phrase, Text, _


async def _own_or_ready(service: Service, request: Request, query: str) -> list[str]:
    ready = service.characters.ready_labels(await games_here(service, request), request.language)
    return [*await service.characters.suggest(request, query), *suggest(query, ready)]


_CHARACTER = ("Left out, the one you play", suggestions.characters)
_ROOM_FOR_NEWS = 1700  # characters


def _shared_with(character: SavedSheet, gm: int) -> Phrase:
    return _(
        "{name} is shared with {gm}. `/character unshare` stops that.",
        name=character.name,
        gm=Markup(f"<@{gm}>"),
    )


class Characters(SheetCog):
    character = app_commands.Group(name="character", description="Your saved characters", guild_only=True)

    title = _("Your characters")
    if_empty = NO_CHARACTERS

    @property
    def library(self) -> CharacterLibrary:
        return self.service.characters

    @cached_property
    def fight_sheets(self) -> FightSheets:
        return FightSheets(self)

    async def find(self, request: Request, name: str) -> SavedSheet:
        return await self.library.find_or_chosen(request, name)

    def extra_buttons(self, request: Request, sheet: SavedSheet) -> list[Control]:
        buttons = [self.item_button(request, _("Play this one"), "use", sheet)]
        if sheet.state.channel:
            buttons.append(self.item_button(request, _("Update the fight"), "update", sheet))
        return buttons

    async def list_notes(self, request: Request) -> dict[tuple[str, str], Phrase]:
        chosen = [await self.library.chosen(request, ruleset) for ruleset in RULESETS]
        return {(each[0].ruleset, each[0].name): _("you play this one") for each in chosen if len(each) == 1}

    @character.command(description="Write a new character in a form")
    @options()
    @replies
    async def create(self, interaction: Interaction, ruleset: str = "") -> Reply:
        return await self.editor.create(interaction, ruleset)

    @character.command(description="Change a character's name or sheet")
    @app_commands.choices(part=PART_CHOICES)
    @options(name=_CHARACTER, part=PART_OPTION)
    @replies
    async def edit(self, interaction: Interaction, name: str = "", part: str = "") -> Reply:
        return await self.edit_named(interaction, name, part)

    @character.command(description="Keep the sheet that you have in this fight as a character")
    @replies
    async def save(self, interaction: Interaction) -> Reply:
        return await self.fight_sheets.save(interaction)

    @character.command(description="Show a character's sheet, HP and wounds")
    @options(name=_CHARACTER)
    @replies
    async def show(self, interaction: Interaction, name: str = "") -> Reply:
        request = request_of(interaction)
        character = await self.find(request, name)
        if gm := await self.service.parties.gm_of(request, character):
            return self.card_with_news(request, character, _shared_with(character, gm))
        return self.card(request, character)

    @character.command(name="list", description="List your characters")
    @replies
    async def list_(self, interaction: Interaction) -> Reply:
        return await self.list_page(interaction)

    @character.command(description="Choose the character that you join with, or take a ready-made one")
    @options(name=("Left out, a menu", suggestions.from_service(_own_or_ready)))
    @replies
    async def use(self, interaction: Interaction, name: str = "") -> Reply:
        request = request_of(interaction)
        games = await games_here(self.service, request)
        if not name:
            return await self._menus_to_choose_from(request, games)
        ready = (self.library.starred(request, game, name) for game in (*games, *RULESETS))
        return await self._use(
            request, next(filter(None, ready), None) or await self.library.find(request, name)
        )

    @character.command(description="Heal over days by the game's rules, or restore everything")
    @rest_choices
    @options(
        name=_CHARACTER,
        keep_wounds="Wounds stay",
        keep_wear="Armour, weapons, ammunition and Luck stay as they are",
        **REST_OPTIONS,
    )
    @replies
    async def rest(
        self,
        interaction: Interaction,
        name: str = "",
        days: Days | None = None,
        renew: str = "",
        care: str = "",
        active: bool = False,
        bed_rest: bool = False,
        keep_wounds: bool = False,
        keep_wear: bool = False,
    ) -> Reply:
        request = request_of(interaction)
        character = await self.find(request, name)
        only_full = Rest(keep_wounds=keep_wounds, keep_wear=keep_wear)
        rest = replace(only_full, days=days, renew=renew, care=care, active=active, bed_rest=bed_rest)
        if rest != only_full or not await self.library.busy(character):
            return await self._rest(request, character, rest)
        question = _(
            "{name} is in the fight in {channel}. "
            "After a rest, nothing from that fight will be saved to the character.",
            name=character.name,
            channel=Markup(f"<#{character.state.channel}>"),
        )
        key = LibraryKey.of(character.ruleset, character.name)
        custom_id = self.custom_id("rest", *key, "1" if keep_wounds else "", "1" if keep_wear else "")
        return confirmation(request, question, _("Rest anyway"), custom_id)

    @character.command(
        description="Let a GM see a character, roll for it, and heal or rest it between fights"
    )
    @options(gm="The GM; any earlier one loses it", name=_CHARACTER)
    @replies
    async def share(self, interaction: Interaction, gm: discord.Member, name: str = "") -> Reply:
        request = request_of(interaction)
        if gm.bot:
            raise Refusal(_("A bot can't be the GM."))
        character = await self.find(request, name)
        await self.service.parties.share(request, character, gm.id)
        news = _shared_with(character, gm.id)
        if not name and len(await self.library.labels(request)) > 1:
            news = _("{news} To share another of yours, give its `name`.", news=news)
        return self.card_with_news(request, character, news)

    @character.command(description="Stop sharing a character with its GM")
    @options(name=_CHARACTER)
    @replies
    async def unshare(self, interaction: Interaction, name: str = "") -> Reply:
        request = request_of(interaction)
        character = await self.find(request, name)
        if await self.service.parties.gm_of(request, character) is None:
            raise Refusal(_("{name} is not shared with anyone.", name=character.name))
        await self.service.parties.stop_sharing(own_member(request, character))
        return self.card_with_news(request, character, _("No longer shared: {names}.", names=character.name))

    @character.command(description="Delete a character")
    @options(name=("The character", suggestions.characters))
    @replies
    async def delete(self, interaction: Interaction, name: str) -> Reply:
        return await self.ask_to_delete_named(interaction, name)

    @character.command(
        name="import", description="Read characters from a file or a paste, with a preview first"
    )
    @options(**IMPORT_OPTIONS)
    @replies
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        ruleset: str = "",
        name: str = "",
    ) -> Reply:
        return await self.importer.begin(interaction, file, ruleset, name)

    @character.command(description="Your characters' sheets as a file")
    @options(name=("Left out, all of them", suggestions.characters))
    @replies
    async def export(
        self, interaction: Interaction, name: str = "", ruleset: str = "", csv: bool = False
    ) -> Reply:
        return await self.importer.export(interaction, name, ruleset, csv)

    async def _menus_to_choose_from(self, request: Request, games: list[str]) -> Reply:
        reader, custom_id = language(request.language), self.custom_id
        own: list[tuple[Text, str]] = [
            (label, ":".join(LibraryKey.of(*entry)))
            for label, entry in (await self.library.labels(request)).items()
        ]
        offered: list[tuple[Text, str]] = [
            (_("{name} ({place})", name=label, place=RULESETS[game].title), f"{game}:{label}")
            for game in games
            for label in self.library.ready_labels([game], request.language)
        ]
        menus = (
            (_("Your characters"), "use", own[:MAX_OPTIONS]),
            (_("Ready-made characters"), "take", offered),
        )
        controls = (menu(reader, title, custom_id(verb), listed) for title, verb, listed in menus if listed)
        return private_line(request, _("Whom do you play?"), *controls)

    async def use_saved(self, interaction: Interaction, ruleset: str, key: str) -> Reply:
        request = request_of(interaction)
        return await self._use(request, await self.library.at(request, LibraryKey(ruleset, key)))

    async def use_ready_made(self, interaction: Interaction, ruleset: str, label: str) -> Reply:
        request = request_of(interaction)
        ready = self.library.starred(request, ruleset, label)
        return await self._use(request, ready or await self.library.find(request, label))

    async def _use(self, request: Request, character: SavedSheet) -> Reply:
        chosen = await self.library.use(request, character)
        return self.card_with_news(request, chosen, _("You now join fights as {name}.", name=chosen.name))

    async def rest_confirmed(
        self, interaction: Interaction, ruleset: str, key: str, keep_wounds: str, keep_wear: str
    ) -> Reply:
        request = request_of(interaction)
        character = await self.library.at(request, LibraryKey(ruleset, key))
        rest = Rest(keep_wounds=bool(keep_wounds), keep_wear=bool(keep_wear))
        return await self._rest(request, character, rest, even_if_busy=True)

    async def _rest(
        self, request: Request, character: SavedSheet, rest: Rest, *, even_if_busy: bool = False
    ) -> Reply:
        member = own_member(request, character)
        result = await self.service.between_fights.act_on(request, rest, [member], even_if_busy=even_if_busy)
        reply = self.card_with_news(
            request, await self.library.at(request, member.key), rest_heading(character.name, rest)
        )
        reply.content += "\n" + result_text(request.language, result, _ROOM_FOR_NEWS)
        return reply
