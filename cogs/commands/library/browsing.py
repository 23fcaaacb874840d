"""What the cogs of a user's libraries share: listing, showing and deleting, in private."""

from typing import Generic

import discord
from discord import ButtonStyle, Interaction

from cogs.cards.embeds import COLOUR
from cogs.commands.base import RundaCog
from cogs.controls.buttons import MAX_OPTIONS, button, menu, page_buttons
from cogs.interactions.answers import confirmation, private_line
from cogs.interactions.reply import Control, Reply
from cogs.interactions.request import request_of
from cogs.language import language
from cogs.text import escape
from combat.rulesets import RULESETS
from combat.service import Request, Service
from combat.service.library.base import Item, Library, LibraryKey
from combat.text import Phrase, Text, _


async def games_here(service: Service, request: Request) -> list[str]:
    """The channel's game, or with none, all of them."""
    here = await service.ruleset_here(request)
    return [here] if here else list(RULESETS)


class LibraryCog(RundaCog, Generic[Item]):
    """A subclass names its library, draws an item's card, and declares the commands."""

    title: Phrase  # of the list
    if_empty: Phrase  # shown in place of an empty list

    @property
    def library(self) -> Library[Item]:
        raise NotImplementedError

    def card(self, request: Request, item: Item) -> Reply:
        raise NotImplementedError

    def card_with_news(self, request: Request, item: Item, news: Phrase) -> Reply:
        reply = self.card(request, item)
        reply.content, reply.replaces = language(request.language)(news), True
        return reply

    async def names_to_list(self, request: Request) -> dict[str, list[str]]:
        return await self.library.names(request)

    async def list_notes(self, request: Request) -> dict[tuple[str, str], Phrase]:
        """What the list says after some of the names, by ruleset and name."""
        return {}

    def custom_id(self, verb: str, *arguments: object) -> str:
        """The route is the library's kind and a verb, such as `creature-edit`. See `cogs/routes.py`."""
        return ":".join([f"{self.library.kind}-{verb}", *map(str, arguments)])

    def item_button(
        self,
        request: Request,
        text: Phrase,
        verb: str,
        item: Item,
        style: ButtonStyle = ButtonStyle.secondary,
    ) -> Control:
        custom_id = self.custom_id(verb, *LibraryKey.of(item.ruleset, item.name))
        return button(language(request.language), text, custom_id, style)

    async def list_page(self, interaction: Interaction, number: str = "0") -> Reply:
        request = request_of(interaction)
        reader, names = language(request.language), await self.names_to_list(request)
        entries = [(ruleset, name) for ruleset, listed in names.items() for name in listed]
        if not entries:
            return private_line(request, self.if_empty)
        pages = -(-len(entries) // MAX_OPTIONS)
        page = max(0, min(int(number), pages - 1))
        shown = entries[page * MAX_OPTIONS :][:MAX_OPTIONS]
        lines, notes = [], await self.list_notes(request)
        for game in dict.fromkeys(ruleset for ruleset, _name in shown):
            lines.append(f"**{reader(RULESETS[game].title)}**")
            for name in (name for ruleset, name in shown if ruleset == game):
                note = notes.get((game, name))
                lines.append(f"▶ {escape(name)} · {reader(note)}" if note else escape(name))
        embed = discord.Embed(title=reader(self.title), description="\n".join(lines), colour=COLOUR)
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

    async def show_item(self, interaction: Interaction, ruleset: str, key: str) -> Reply:
        request = request_of(interaction)
        return self.card(request, await self.library.at(request, LibraryKey(ruleset, key)))

    async def ask_to_delete(self, interaction: Interaction, ruleset: str, key: str) -> Reply:
        request = request_of(interaction)
        return self._delete_question(request, await self.library.at(request, LibraryKey(ruleset, key)))

    async def ask_to_delete_named(self, interaction: Interaction, name: str) -> Reply:
        request = request_of(interaction)
        return self._delete_question(request, await self.library.find(request, name))

    async def delete_confirmed(self, interaction: Interaction, ruleset: str, key: str) -> Reply:
        request = request_of(interaction)
        item = await self.library.at(request, LibraryKey(ruleset, key))
        await self.library.delete(request, item)
        return private_line(request, _("Deleted: {name}.", name=item.name))

    def _delete_question(self, request: Request, item: Item) -> Reply:
        question = _("Delete {name} ({game}) for good?", name=item.name, game=RULESETS[item.ruleset].title)
        custom_id = self.custom_id("delete", *LibraryKey.of(item.ruleset, item.name))
        return confirmation(request, question, _("Delete"), custom_id)
