"""Private looks at a fight: `/status`, its pages, Details, and the menu behind More."""

from functools import partial
from itertools import islice

import discord
from discord import Interaction, app_commands

from cogs.cards.combatant import combatant_card
from cogs.cards.events import line
from cogs.cards.outcome import DETAILS, MORE, STATUS, offer_id
from cogs.cards.tracker import COLOUR, PAGE, current_page, pages, tracker
from cogs.commands import suggestions
from cogs.commands.options import options
from cogs.controls.buttons import MAX_OPTIONS, chosen_values, menu, page_buttons
from cogs.interactions.dispatcher import request_of
from cogs.interactions.presenter import OFFER, ActionPresenter, RundaCog
from cogs.interactions.reply import Control, Reply
from cogs.language import Language, code_of, language
from cogs.text import each_page
from combat.engine.actions import Next
from combat.engine.ruleset import Offer
from combat.engine.turns.offers import offers
from combat.names import pick
from combat.refusals import Refusal
from combat.service import View
from combat.service.workers import TURNS
from combat.text import Text, _

_SHOW = "show"
_DETAILS_PAGE = 3800
_FEW_COMBATANTS = 50  # the offers of a bigger fight are found off the event loop


class Status(RundaCog):
    def __init__(self, presenter: ActionPresenter) -> None:
        super().__init__(presenter)
        self.dispatcher.routes |= {
            STATUS: self._page,
            _SHOW: self._one,
            DETAILS: self._details,
            MORE: self._more,
        }

    @app_commands.command(description="The tracker, or one combatant in full; only you see it")
    @app_commands.guild_only()
    @options(name=("A combatant", suggestions.anyone))
    async def status(self, interaction: Interaction, name: str = "") -> None:
        async def work() -> Reply:
            reader, view = await self._look(interaction)
            if not name:
                return _tracker_page(reader, view, current_page(view.fight))
            named = {combatant.name: combatant for combatant in view.fight.combatants.values()}
            found = pick(name, named, _("Nobody in this fight is called “{name}”.", name=name[:100]))
            return Reply(embed=combatant_card(reader, view, found))

        await self.dispatcher.answer(interaction, work)

    async def _look(self, interaction: Interaction, fight: str = "0") -> tuple[Language, View]:
        view = await self.service.view(request_of(interaction)._replace(fight=int(fight, 16)))
        return language(code_of(interaction), view.fight.ruleset), view

    async def _page(self, interaction: Interaction, rest: str) -> Reply:
        fight, page = rest.split(":")
        reader, view = await self._look(interaction, fight)
        return _tracker_page(
            reader, view, min(int(page), pages(view.fight) - 1) if page else current_page(view.fight)
        )

    async def _one(self, interaction: Interaction, fight: str) -> Reply:
        reader, view = await self._look(interaction, fight)
        if (found := view.fight.combatants.get(int(chosen_values(interaction)[0]))) is None:
            raise Refusal(_("That combatant is no longer in the fight."))
        return Reply(embed=combatant_card(reader, view, found))

    async def _details(self, interaction: Interaction, rest: str) -> Reply:
        """In the order it happened, with whatever the clicker may know."""
        fight, entry, page = (int(part, 16) for part in rest.split(":"))
        view = await self.service.view_entry(request_of(interaction)._replace(fight=fight), entry)
        reader = language(code_of(interaction), view.fight.ruleset)
        lines = filter(None, (line(reader, view.rules, event) for event in view.events))
        # One page further than is shown, to know whether there is one.
        texts: list[str] = await TURNS.run(list, islice(each_page(lines, _DETAILS_PAGE), page + 2))
        page = min(page, len(texts) - 1)
        turners = page_buttons(
            page, len(texts), (f"{DETAILS}:{fight:x}:{entry:x}:{to:x}" for to in (page - 1, page + 1))
        )
        embed = discord.Embed(description=texts[page] or reader(_("Done.")), colour=COLOUR)
        return Reply(embed=embed, controls=turners, replaces=len(texts) > 1)

    async def _more(self, interaction: Interaction, fight: str) -> Reply:
        reader, view = await self._look(interaction, fight)
        find = partial(offers, view.fight, view.rules)
        found = await TURNS.run(find) if len(view.fight.combatants) > _FEW_COMBATANTS else find()
        open_to = [offer for offer in found if _is_for(interaction.user.id, view, offer)]
        now = [(offer.label, offer_id(view, offer)) for offer in open_to if offer.serial]
        any_time: list[tuple[Text, str]] = [(_("Status"), f"{STATUS}:{fight}:")]
        any_time += [(offer.label, offer_id(view, offer)) for offer in open_to if not offer.serial]
        parts = [
            (_("Actions"), now[start : start + MAX_OPTIONS]) for start in range(0, len(now), MAX_OPTIONS)
        ][:4]
        menus = [
            menu(reader, title, f"{OFFER}:{n}", part)
            for n, (title, part) in enumerate([*parts, (_("The fight"), any_time)])
        ]
        return Reply(controls=menus)


def _is_for(user: int, view: View, offer: Offer) -> bool:
    fight = view.fight
    if user == fight.gm:
        return True
    if offer.whose:
        return offer.whose.owner == user
    ends_turn = isinstance(offer.action, Next) and not any(actor.owner == user for actor in fight.actors)
    return not (offer.action.gm_only or ends_turn)


def _tracker_page(reader: Language, view: View, page: int) -> Reply:
    fight = view.fight
    controls: list[Control] = []
    if shown := fight.order()[page * PAGE :][:PAGE]:
        controls.append(
            menu(
                reader, _("Show one in full…"), f"{_SHOW}:{fight.id:x}", [(c.name, str(c.id)) for c in shown]
            )
        )
    controls += page_buttons(
        page, pages(fight), (f"{STATUS}:{fight.id:x}:{to}" for to in (page - 1, page + 1))
    )
    return Reply(embed=tracker(reader, view, page), controls=controls, replaces=True)
