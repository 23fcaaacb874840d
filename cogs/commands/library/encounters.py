"""`/encounter`: NPCs and a map, set up once and loaded by name."""

from collections import Counter

import discord
from discord import ButtonStyle, Interaction, app_commands

from cogs.cards.tracker import COLOUR
from cogs.commands import suggestions
from cogs.commands.library.browsing import LibraryBrowser
from cogs.commands.options import options
from cogs.controls.buttons import button
from cogs.interactions.answers import CANCEL, answer, confirmation, private_line
from cogs.interactions.dispatcher import request_of
from cogs.interactions.presenter import ActionPresenter, RundaCog
from cogs.interactions.reply import Reply
from cogs.language import language
from cogs.text import escape, fitted
from combat.refusals import Refusal
from combat.rulesets import RULESETS
from combat.service import Request, Service
from combat.service.library.base import LibraryKey
from combat.service.library.encounters import without_map
from combat.service.storage.documents import SavedEncounter
from combat.service.workers import TURNS
from combat.text import _

_KEEP, _REPLACE = "keep", "replace"


async def _loadable(service: Service, request: Request, query: str) -> list[str]:
    return await service.encounters.suggest(request, query, await service.ruleset_here(request))


class Encounters(RundaCog):
    encounter = app_commands.Group(name="encounter", description="Your prepared encounters", guild_only=True)

    def __init__(self, presenter: ActionPresenter) -> None:
        super().__init__(presenter)
        empty = _("You have no encounters. Add NPCs to a fight, and keep them with `/encounter save`.")
        self._library = self.service.encounters
        self._browser = LibraryBrowser(
            self.dispatcher, self._library, self._card, _("Your encounters"), empty
        )
        self._browser.on("replace", self._replaced)
        self.dispatcher.routes[self._browser.custom_id("load")] = self._pressed
        self.dispatcher.routes[self._browser.custom_id("map")] = self._map_chosen

    @encounter.command(description="Keep this fight's NPCs, map and positions under a name")
    @options(name="What it is called")
    async def save(self, interaction: Interaction, name: str) -> None:
        await answer(self.dispatcher, interaction, self._save, name)

    @encounter.command(description="Bring a prepared encounter into this fight")
    @options(name=("The encounter", suggestions.from_service(_loadable)))
    async def load(self, interaction: Interaction, name: str) -> None:
        async def work(request: Request) -> Reply:
            ruleset = (await self.service.view(request)).fight.ruleset
            among = ruleset if await self._library.suggest(request, name, ruleset) else ""
            return await self._load(interaction, await self._library.find(request, name, among))

        await answer(self.dispatcher, interaction, work)

    @encounter.command(name="list", description="List your encounters")
    async def list_(self, interaction: Interaction) -> None:
        await answer(self.dispatcher, interaction, self._browser.page)

    @encounter.command(description="Delete an encounter")
    @options(name=("The encounter", suggestions.encounters))
    async def delete(self, interaction: Interaction, name: str) -> None:
        await answer(self.dispatcher, interaction, self._browser.delete, name)

    async def _save(self, request: Request, name: str) -> Reply:
        view = await self.service.view(request, even_ended=True)
        made = await TURNS.run(self._library.made_from, request, view, name)
        if not any(await self._library.clashes(request, [made])):
            return await self._put(request, made)
        custom_id = self._browser.custom_id("replace", await self.service.drafts.keep(request, made))
        question = _("You already have an encounter called “{name}”.", name=made.name)
        return confirmation(request, question, _("Save and replace"), custom_id)

    async def _replaced(self, request: Request, draft: str) -> Reply:
        request = request._replace(draft=int(draft))
        made = await self.service.drafts.read(request, SavedEncounter)
        await self._library.clashes(request, [made])  # the old one may have gone, and the shelf be full
        reply = await self._put(request, made)
        await self.service.drafts.drop(request)
        return reply

    async def _put(self, request: Request, made: SavedEncounter) -> Reply:
        await self._library.put(request, [made])
        reply = private_line(request, _("Saved. `/encounter load` brings it into a fight."))
        reply.embed = self._card(request, made).embed
        return reply

    async def _pressed(self, interaction: Interaction, library_key: str) -> Reply:
        return await self._load(
            interaction, await self._library.at(request_of(interaction), LibraryKey(*library_key.split(":")))
        )

    async def _map_chosen(self, interaction: Interaction, rest: str) -> Reply:
        choice, fight, ruleset, key = rest.split(":")
        request = request_of(interaction)._replace(fight=int(fight, 16))
        load = (await self._library.at(request, LibraryKey(ruleset, key))).load
        return await self.presenter.play(interaction, request, without_map(load) if choice == _KEEP else load)

    def _which_map(self, request: Request, prepared: SavedEncounter) -> Reply:
        reader, library_key = language(request.language), LibraryKey.of(prepared.ruleset, prepared.name)

        def custom_id(choice: str) -> str:
            return self._browser.custom_id("map", choice, f"{request.fight:x}", *library_key)

        question = _("This fight already has a map, and “{name}” brings another.", name=prepared.name)
        controls = [button(reader, _("Replace the map"), custom_id(_REPLACE), ButtonStyle.danger)]
        if prepared.load.npcs:
            controls.append(button(reader, _("Keep the map, and add the NPCs unplaced"), custom_id(_KEEP)))
        return private_line(request, question, *controls, button(reader, _("Cancel"), CANCEL))

    async def _load(self, interaction: Interaction, prepared: SavedEncounter) -> Reply:
        request = request_of(interaction)
        fight = (await self.service.view(request)).fight
        if fight.ruleset != prepared.ruleset:
            raise Refusal(
                _("That encounter is for another game: {game}.", game=RULESETS[prepared.ruleset].title)
            )
        request, board = request._replace(fight=fight.id), prepared.load.board
        if request.user == fight.gm and fight.board and board and fight.board != board:
            return self._which_map(request, prepared)
        return await self.presenter.play(interaction, request, prepared.load)

    def _card(self, request: Request, prepared: SavedEncounter) -> Reply:
        reader, board = language(request.language, prepared.ruleset), prepared.load.board
        counts = Counter((npc.group or npc.name, npc.hidden) for npc in prepared.load.npcs)
        lines = (
            [reader(_("A map of {width} × {height}", width=board.width, height=board.height))]
            if board
            else []
        )
        for (name, hidden), count in counts.items():
            lines.append(
                " · ".join([escape(name) + f" ×{count}" * (count > 1), *[reader(_("hidden"))] * hidden])
            )
        text = fitted(lines, len(lines), 4000, "+{}".format)
        embed = discord.Embed(title=escape(prepared.name), description=text, colour=COLOUR)
        controls = [
            self._browser.control(request, _("Load"), "load", prepared, ButtonStyle.primary),
            self._browser.control(request, _("Delete"), "discard", prepared),
        ]
        return Reply(
            embed=embed.set_footer(text=reader.plain(RULESETS[prepared.ruleset].title)), controls=controls
        )
