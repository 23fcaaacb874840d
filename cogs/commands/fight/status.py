"""What one user sees of a fight, in private: `/status`, its pages, Details, and the menu behind More."""

from itertools import islice

import discord
from discord import Interaction, app_commands

from cogs.cards.combatant import combatant_card
from cogs.cards.embeds import COLOUR
from cogs.cards.events import line
from cogs.cards.tracker import PAGE, current_page, pages, tracker
from cogs.commands import suggestions
from cogs.commands.base import RundaCog, replies
from cogs.commands.options import options
from cogs.controls.accepted import may_take
from cogs.controls.buttons import MAX_OPTIONS, chosen_values, menu, offer_id, page_buttons
from cogs.controls.custom_ids import Route
from cogs.interactions.reply import Control, Reply
from cogs.interactions.request import request_of
from cogs.language import Language, code_of, language
from cogs.text import paged
from combat.engine.actions import Redo
from combat.engine.turns.offers import offers
from combat.names import pick
from combat.refusals import Refusal
from combat.service import View
from combat.service.workers import TURNS
from combat.text import Text, _

_DETAILS_PAGE = 3800
_FEW_COMBATANTS = 50  # the offers of a bigger fight are found off the event loop


class Status(RundaCog):
    @app_commands.command(description="The tracker, or one combatant in full; only you see it")
    @app_commands.guild_only()
    @options(name=("A combatant", suggestions.anyone))
    @replies
    async def status(self, interaction: Interaction, name: str = "") -> Reply:
        reader, view = await self._view(interaction)
        if not name:
            return _tracker_page(reader, view, current_page(view.fight))
        named = {combatant.name: combatant for combatant in view.fight.combatants.values()}
        found = pick(name, named, _("Nobody in this fight is called “{name}”.", name=name[:100]))
        return Reply(embed=combatant_card(reader, view, found))

    async def _view(self, interaction: Interaction, fight: str = "0") -> tuple[Language, View]:
        view = await self.service.view(request_of(interaction, fight=int(fight, 16)))
        return language(code_of(interaction), view.fight.ruleset), view

    async def tracker_page(self, interaction: Interaction, fight: str, page: str) -> Reply:
        """An empty `page` means the one with the current turn."""
        reader, view = await self._view(interaction, fight)
        return _tracker_page(
            reader, view, min(int(page), pages(view.fight) - 1) if page else current_page(view.fight)
        )

    async def show_chosen(self, interaction: Interaction, fight: str) -> Reply:
        reader, view = await self._view(interaction, fight)
        if (found := view.fight.combatants.get(int(chosen_values(interaction)[0]))) is None:
            raise Refusal(_("That combatant is no longer in the fight."))
        return Reply(embed=combatant_card(reader, view, found))

    async def details_page(
        self, interaction: Interaction, fight: str, entries: str, page_number: str
    ) -> Reply:
        """Every event of a card that the user may know of. `entries` is one log entry, or `first-last`."""
        page = int(page_number, 16)
        ids = [int(entry, 16) for entry in entries.split("-")]
        view = await self.service.view_entries(request_of(interaction, fight=int(fight, 16)), ids[0], ids[-1])
        reader = language(code_of(interaction), view.fight.ruleset)
        lines = filter(None, (line(reader, view.rules, event) for event in view.events))
        # One page further than is shown, to know whether there is one.
        texts: list[str] = await TURNS.run(list, islice(paged(lines, _DETAILS_PAGE), page + 2))
        page = min(page, len(texts) - 1)
        arrows = page_buttons(
            page, len(texts), (f"{Route.DETAILS}:{fight}:{entries}:{to:x}" for to in (page - 1, page + 1))
        )
        embed = discord.Embed(description=texts[page] or reader(_("Done.")), colour=COLOUR)
        return Reply(embed=embed, controls=arrows, replaces=len(texts) > 1)

    async def more_menu(self, interaction: Interaction, fight: str) -> Reply:
        reader, view = await self._view(interaction, fight)
        if len(view.fight.combatants) > _FEW_COMBATANTS:
            found = await TURNS.run(offers, view.fight, view.rules)
        else:
            found = offers(view.fight, view.rules)
        allowed = [offer for offer in found if may_take(interaction.user.id, view, offer)]
        loaded = await self.service.channels.load(interaction.channel_id or 0)
        if not (loaded and loaded.saved.undone):
            allowed = [offer for offer in allowed if not isinstance(offer.action, Redo)]
        now = [(offer.label, offer_id(view, offer)) for offer in allowed if offer.serial]
        any_time: list[tuple[Text, str]] = [(_("Status"), f"{Route.STATUS}:{fight}:")]
        any_time += [(offer.label, offer_id(view, offer)) for offer in allowed if not offer.serial]
        parts = [
            (_("Actions"), now[start : start + MAX_OPTIONS]) for start in range(0, len(now), MAX_OPTIONS)
        ][:4]
        menus = [
            menu(reader, title, f"{Route.OFFER}:{n}", part)
            for n, (title, part) in enumerate([*parts, (_("The fight"), any_time)])
        ]
        return Reply(controls=menus)


def _tracker_page(reader: Language, view: View, page: int) -> Reply:
    fight = view.fight
    controls: list[Control] = []
    if shown := fight.order()[page * PAGE :][:PAGE]:
        controls.append(
            menu(
                reader,
                _("Show one in full…"),
                f"{Route.SHOW}:{fight.id:x}",
                [(c.name, str(c.id)) for c in shown],
            )
        )
    controls += page_buttons(
        page, pages(fight), (f"{Route.STATUS}:{fight.id:x}:{to}" for to in (page - 1, page + 1))
    )
    return Reply(embed=tracker(reader, view, page), controls=controls, replaces=True)
