"""Listing and deleting what a user keeps by name. Every answer is private."""

from collections.abc import Awaitable, Callable
from typing import Generic

import discord
from discord import ButtonStyle, Interaction

from cogs.cards.tracker import COLOUR
from cogs.controls.buttons import MAX_OPTIONS, button, chosen_values, menu, page_buttons
from cogs.interactions.answers import confirmation, private_line
from cogs.interactions.dispatcher import InteractionDispatcher, request_of
from cogs.interactions.reply import Control, Reply
from cogs.language import language
from cogs.text import escape
from combat.rulesets import RULESETS
from combat.service import Request
from combat.service.library.base import Item, Library, LibraryKey
from combat.text import Phrase, Text, _


class LibraryBrowser(Generic[Item]):
    """A control's custom id is the shelf's kind, what to do, and what to do it with."""

    def __init__(
        self,
        dispatcher: InteractionDispatcher,
        library: Library[Item],
        card: Callable[[Request, Item], Reply],
        title: Phrase,
        empty: Phrase,
    ) -> None:
        self.dispatcher, self.library, self.card, self._title, self._empty = (
            dispatcher,
            library,
            card,
            title,
            empty,
        )
        self.on("page", self.page)
        self.on_item("show", self._shown)
        self.on_item("discard", self._asked_to_delete)
        self.on_item("delete", self._deleted)

    def custom_id(self, verb: str, *details: object) -> str:
        return ":".join([f"{self.library.kind}-{verb}", *map(str, details)])

    def control(
        self,
        request: Request,
        text: Phrase,
        verb: str,
        item: Item,
        style: ButtonStyle = ButtonStyle.secondary,
    ) -> Control:
        return button(
            language(request.language),
            text,
            self.custom_id(verb, *LibraryKey.of(item.ruleset, item.name)),
            style,
        )

    def on(self, verb: str, work: Callable[..., Awaitable[Reply]]) -> None:
        """`work` is given the request, and the details from a button's id or a menu's option."""

        async def route(interaction: Interaction, rest: str) -> Reply:
            [details] = chosen_values(interaction) or [rest]
            return await work(request_of(interaction), *details.split(":"))

        self.dispatcher.routes[self.custom_id(verb)] = route

    def on_item(self, verb: str, work: Callable[[Request, Item], Awaitable[Reply]]) -> None:
        async def found(request: Request, ruleset: str, key: str) -> Reply:
            return await work(request, await self.library.at(request, LibraryKey(ruleset, key)))

        self.on(verb, found)

    async def page(self, request: Request, number: str = "0") -> Reply:
        reader, names = language(request.language), await self.library.names(request)
        entries = [(ruleset, name) for ruleset, listed in names.items() for name in listed]
        if not entries:
            return private_line(request, self._empty)
        pages = -(-len(entries) // MAX_OPTIONS)
        page = max(0, min(int(number), pages - 1))
        shown = entries[page * MAX_OPTIONS :][:MAX_OPTIONS]
        lines = []
        for game in dict.fromkeys(ruleset for ruleset, _name in shown):
            lines += [f"**{reader(RULESETS[game].title)}**", *(escape(n) for r, n in shown if r == game)]
        embed = discord.Embed(title=reader(self._title), description="\n".join(lines), colour=COLOUR)
        first = page * MAX_OPTIONS + 1
        place = _("{first}–{last} of {count}", first=first, last=first + len(shown) - 1, count=len(entries))
        options: list[tuple[Text, str]] = [
            (name, ":".join(LibraryKey.of(game, name))) for game, name in shown
        ]
        controls: list[Control] = [
            menu(reader, _("Show one in full…"), self.custom_id("show"), options),
            *page_buttons(page, pages, (self.custom_id("page", to) for to in (page - 1, page + 1))),
        ]
        return Reply(embed=embed.set_footer(text=reader.plain(place)), controls=controls, replaces=True)

    async def show(self, request: Request, name: str) -> Reply:
        return self.card(request, await self.library.find(request, name))

    async def delete(self, request: Request, name: str) -> Reply:
        return await self._asked_to_delete(request, await self.library.find(request, name))

    async def _shown(self, request: Request, item: Item) -> Reply:
        return self.card(request, item)

    async def _asked_to_delete(self, request: Request, item: Item) -> Reply:
        question = _("Delete {name} ({game}) for good?", name=item.name, game=RULESETS[item.ruleset].title)
        custom_id = self.custom_id("delete", *LibraryKey.of(item.ruleset, item.name))
        return confirmation(request, question, _("Delete"), custom_id)

    async def _deleted(self, request: Request, item: Item) -> Reply:
        await self.library.delete(request, item)
        return private_line(request, _("Deleted: {name}.", name=item.name))
