"""`/ability`: a user's own abilities, saved once and named on any sheet, and the built-in ones to copy."""

from functools import partial

import discord
from discord import Interaction, app_commands

from cogs.cards.embeds import COLOUR, MAX_DESCRIPTION
from cogs.commands import suggestions
from cogs.commands.base import replies
from cogs.commands.library.browsing import LibraryCog, games_here
from cogs.commands.options import options
from cogs.interactions.answers import confirmation, private_line, which_game
from cogs.interactions.reply import Reply
from cogs.interactions.request import request_of
from cogs.language import language
from cogs.text import clip, escape
from combat.rulesets import RULESETS
from combat.service import Request, Service
from combat.service.library.abilities import AbilityLibrary, is_built_in
from combat.service.library.base import LibraryKey
from combat.service.storage.documents import SavedAbility, SheetDraft
from combat.sheets.grammar.abilities.writing import write_ability
from combat.text import Phrase, _

_MOST_NAMED = 10
_REPLACE = "replace"


async def _known(service: Service, request: Request, query: str) -> list[str]:
    return await service.abilities.suggest_known(request, query, await games_here(service, request))


async def _own(service: Service, request: Request, query: str) -> list[str]:
    return await service.abilities.suggest(request, query)


class SavedAbilities(LibraryCog[SavedAbility]):
    ability = app_commands.Group(
        name="ability", description="Your own abilities, and the built-in ones", guild_only=True
    )

    title = _("Abilities")

    @property
    def library(self) -> AbilityLibrary:
        return self.service.abilities

    @ability.command(description="Keep an ability, so that any of your sheets can name it")
    @options(text="spell Spark: range 10m, 2d6 fire")
    @replies
    async def save(self, interaction: Interaction, text: str, ruleset: str = "") -> Reply:
        request = request_of(interaction)
        if ruleset := ruleset or await self.service.ruleset_here(request):
            return await self._save(request, ruleset, text, replacing=False)
        draft = await self._keep(request, text)
        return which_game(request, _("For which game?"), partial(self.custom_id, "save", draft))

    @ability.command(description="Show an ability in full, to copy and change")
    @options(name=("One of yours, or a built-in one", suggestions.from_service(_known)))
    @replies
    async def show(self, interaction: Interaction, name: str) -> Reply:
        request = request_of(interaction)
        games = await games_here(self.service, request)
        if not await self.library.suggest_known(request, name, games):
            games = list(RULESETS)
        return self.card(request, await self.library.find_known(request, name, games))

    @ability.command(name="list", description="List your abilities and the built-in ones")
    @replies
    async def list_(self, interaction: Interaction) -> Reply:
        return await self.list_page(interaction)

    @ability.command(description="Delete one of your abilities. Sheets keep their copies")
    @options(name=("One of yours", suggestions.from_service(_own)))
    @replies
    async def delete(self, interaction: Interaction, name: str) -> Reply:
        return await self.ask_to_delete_named(interaction, name)

    async def save_pressed(self, interaction: Interaction, draft: str, ruleset: str, how: str = "") -> Reply:
        request = request_of(interaction, draft=int(draft))
        text = (await self.service.drafts.read(request, SheetDraft)).typed["text"]
        reply = await self._save(request, ruleset, text, replacing=how == _REPLACE)
        await self.service.drafts.drop(request)
        return reply

    async def show_item(self, interaction: Interaction, ruleset: str, key: str) -> Reply:
        request = request_of(interaction)
        return self.card(request, await self.library.known_at(request, LibraryKey(ruleset, key)))

    async def names_to_list(self, request: Request) -> dict[str, list[str]]:
        """Of another game than the channel's, only the user's own."""
        known = await self.library.known_names(request, await games_here(self.service, request))
        own = await self.library.names(request)
        return known | {game: names for game, names in own.items() if game not in known}

    async def list_notes(self, request: Request) -> dict[tuple[str, str], Phrase]:
        own = await self.library.names(request)
        return {(game, name): _("yours") for game, names in own.items() for name in names}

    def card(self, request: Request, item: SavedAbility) -> Reply:
        reader, rules = language(request.language, item.ruleset), RULESETS[item.ruleset]
        line = write_ability(item.ability, rules.vocabulary, request.language, in_full=True)
        embed = discord.Embed(
            title=escape(item.name), description=clip(escape(line), MAX_DESCRIPTION), colour=COLOUR
        )
        if is_built_in(item):
            hint, controls = _("Built in. Name it on a sheet, or copy it and save it under a new name."), []
        else:
            hint = _("Name it on a sheet, and the sheet gets a copy.")
            controls = [self.item_button(request, _("Delete"), "discard", item)]
        embed.set_footer(text=f"{reader.plain(rules.title)} · {reader.plain(hint)}")
        return Reply(embed=embed, controls=controls)

    async def _save(self, request: Request, ruleset: str, text: str, *, replacing: bool) -> Reply:
        items = await self.library.read(request, ruleset, text)
        clashes = await self.library.clashes(request, items)
        taken = [item.name for item, clash in zip(items, clashes, strict=True) if clash]
        if taken and not replacing:
            custom_id = self.custom_id("save", await self._keep(request, text), ruleset, _REPLACE)
            question = _("You have already saved: {names}.", names=taken[:_MOST_NAMED])
            return confirmation(request, question, _("Save and replace"), custom_id)
        await self.library.put(request, items)
        reply = private_line(request, _("Saved: {n}.", n=len(items)) if items[1:] else _("Saved."))
        reply.embed = None if items[1:] else self.card(request, items[0]).embed
        return reply

    async def _keep(self, request: Request, text: str) -> int:
        return await self.service.drafts.keep(request, SheetDraft(typed={"text": text}))
