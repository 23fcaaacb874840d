"""Cards for a fight that is played over days: how it stands now, and a player's request for an undo."""

import discord

from cogs.cards.embeds import COLOUR
from cogs.cards.outcome import Card, card_embed, card_reply, short_report
from cogs.cards.rendering import rendered
from cogs.cards.story import Story
from cogs.controls.buttons import offer_button
from cogs.interactions.reply import Reply
from cogs.language import language
from cogs.text import Markup
from combat.engine.actions import Undo
from combat.engine.ruleset import Offer
from combat.service import View
from combat.text import _


async def current_card(view: View, text: str) -> Reply:
    """The order, the map and this turn's buttons, in private."""
    card = Card(text, Story(), first_entry=0, last_entry=0, has_order=True, has_details=False)
    embed, _fits = await rendered(view, lambda: card_embed(card, view))
    reply = await card_reply(card, view, embed)
    reply.private = True
    return reply


async def undo_request(view: View, player: int, entry: int) -> Reply:
    """`view` has the events of the player's action."""
    fight = view.fight
    reader = language(fight.language, fight.ruleset)
    text = _(
        "{gm}, {player} asks you to undo this. Each press undoes the newest action, back to this one.",
        gm=Markup(f"<@{fight.gm}>"),
        player=Markup(f"<@{player}>"),
    )
    report = await rendered(view, lambda: short_report(view))
    undo = Offer(_("Undo"), Undo(entry=entry), serial=0)
    return Reply(
        reader(text),
        discord.Embed(description=report or reader(_("Done.")), colour=COLOUR),
        [offer_button(reader, view, undo, discord.ButtonStyle.danger)],
        private=False,
        pings=[fight.gm],
    )
