"""`/encounter`: NPCs and a map, set up once and loaded by name."""

from collections import Counter

import discord
from discord import ButtonStyle, Interaction, app_commands

from cogs.cards.embeds import COLOUR
from cogs.commands import suggestions
from cogs.commands.base import replies
from cogs.commands.library.browsing import LibraryCog
from cogs.commands.options import options
from cogs.controls.buttons import button
from cogs.controls.custom_ids import Route
from cogs.interactions.answers import confirmation, private_line
from cogs.interactions.reply import Reply
from cogs.interactions.request import request_of
from cogs.language import language
from cogs.text import escape, fitted
from combat.refusals import Refusal
from combat.rulesets import RULESETS
from combat.service import Request, Service
from combat.service.library.base import LibraryKey
from combat.service.library.encounters import EncounterLibrary, without_map
from combat.service.storage.documents import SavedEncounter
from combat.service.workers import TURNS
from combat.text import _

_KEEP, _REPLACE = "keep", "replace"


async def _loadable(service: Service, request: Request, query: str) -> list[str]:
    return await service.encounters.suggest(request, query, await service.ruleset_here(request))


class Encounters(LibraryCog[SavedEncounter]):
    encounter = app_commands.Group(name="encounter", description="Your prepared encounters", guild_only=True)

    title = _("Your encounters")
    if_empty = _("You have no encounters. Add NPCs to a fight, and keep them with `/encounter save`.")

    @property
    def library(self) -> EncounterLibrary:
        return self.service.encounters

    @encounter.command(description="Keep this fight's NPCs, map and positions under a name")
    @options(name="What it is called")
    @replies
    async def save(self, interaction: Interaction, name: str) -> Reply:
        request = request_of(interaction)
        view = await self.service.view(request, even_ended=True)
        encounter = await TURNS.run(self.library.made_from, request, view, name)
        if not any(await self.library.clashes(request, [encounter])):
            return await self._put(request, encounter)
        custom_id = self.custom_id("replace", await self.service.drafts.keep(request, encounter))
        question = _("You already have an encounter called “{name}”.", name=encounter.name)
        return confirmation(request, question, _("Save and replace"), custom_id)

    @encounter.command(description="Bring a prepared encounter into this fight")
    @options(name=("The encounter", suggestions.from_service(_loadable)))
    @replies
    async def load(self, interaction: Interaction, name: str) -> Reply:
        request = request_of(interaction)
        ruleset = (await self.service.view(request)).fight.ruleset
        among = ruleset if await self.library.suggest(request, name, ruleset) else ""
        return await self._load(interaction, await self.library.find(request, name, among))

    @encounter.command(name="list", description="List your encounters")
    @replies
    async def list_(self, interaction: Interaction) -> Reply:
        return await self.list_page(interaction)

    @encounter.command(description="Delete an encounter")
    @options(name=("The encounter", suggestions.encounters))
    @replies
    async def delete(self, interaction: Interaction, name: str) -> Reply:
        return await self.ask_to_delete_named(interaction, name)

    async def replace_confirmed(self, interaction: Interaction, draft: str) -> Reply:
        request = request_of(interaction, draft=int(draft))
        encounter = await self.service.drafts.read(request, SavedEncounter)
        # Refuses if the old one has gone since, and the library is now full.
        await self.library.clashes(request, [encounter])
        reply = await self._put(request, encounter)
        await self.service.drafts.drop(request)
        return reply

    async def _put(self, request: Request, encounter: SavedEncounter) -> Reply:
        await self.library.put(request, [encounter])
        reply = private_line(request, _("Saved. `/encounter load` brings it into a fight."))
        reply.embed = self.card(request, encounter).embed
        return reply

    async def load_pressed(self, interaction: Interaction, ruleset: str, key: str) -> Reply:
        encounter = await self.library.at(request_of(interaction), LibraryKey(ruleset, key))
        return await self._load(interaction, encounter)

    async def map_chosen(
        self, interaction: Interaction, choice: str, fight: str, ruleset: str, key: str
    ) -> Reply:
        request = request_of(interaction, fight=int(fight, 16))
        load = (await self.library.at(request, LibraryKey(ruleset, key))).load
        return await self.presenter.act(interaction, without_map(load) if choice == _KEEP else load, request)

    def _which_map(self, request: Request, encounter: SavedEncounter) -> Reply:
        reader, library_key = language(request.language), LibraryKey.of(encounter.ruleset, encounter.name)

        def custom_id(choice: str) -> str:
            return self.custom_id("map", choice, f"{request.fight:x}", *library_key)

        question = _("This fight already has a map, and “{name}” brings another.", name=encounter.name)
        controls = [button(reader, _("Replace the map"), custom_id(_REPLACE), ButtonStyle.danger)]
        if encounter.load.npcs:
            controls.append(button(reader, _("Keep the map, and add the NPCs unplaced"), custom_id(_KEEP)))
        return private_line(request, question, *controls, button(reader, _("Cancel"), Route.CANCEL))

    async def _load(self, interaction: Interaction, encounter: SavedEncounter) -> Reply:
        request = request_of(interaction)
        fight = (await self.service.view(request)).fight
        if fight.ruleset != encounter.ruleset:
            raise Refusal(
                _("That encounter is for another game: {game}.", game=RULESETS[encounter.ruleset].title)
            )
        request, board = request._replace(fight=fight.id), encounter.load.board
        if request.user == fight.gm and fight.board and board and fight.board != board:
            return self._which_map(request, encounter)
        return await self.presenter.act(interaction, encounter.load, request)

    def card(self, request: Request, encounter: SavedEncounter) -> Reply:
        reader, board = language(request.language, encounter.ruleset), encounter.load.board
        counts = Counter((npc.group or npc.name, npc.hidden) for npc in encounter.load.npcs)
        lines = (
            [reader(_("A map of {width} × {height}", width=board.width, height=board.height))]
            if board
            else []
        )
        for (name, hidden), count in counts.items():
            line = f"{escape(name)} ×{count}" if count > 1 else escape(name)
            lines.append(line + " · " + reader(_("hidden")) if hidden else line)
        text = fitted(lines, len(lines), 4000)
        embed = discord.Embed(title=escape(encounter.name), description=text, colour=COLOUR)
        controls = [
            self.item_button(request, _("Load"), "load", encounter, ButtonStyle.primary),
            self.item_button(request, _("Delete"), "discard", encounter),
        ]
        return Reply(
            embed=embed.set_footer(text=reader.plain(RULESETS[encounter.ruleset].title)), controls=controls
        )
