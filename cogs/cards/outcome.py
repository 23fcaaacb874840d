"""The card that answers an action: what happened, and the buttons for what can be done next."""

from functools import lru_cache

import discord

from cogs.cards import map_picture
from cogs.cards.events import events_text
from cogs.cards.tracker import COLOUR, allowance, group_name, pages, tracker
from cogs.controls.buttons import ActionAddress, button, fields_of, pack
from cogs.controls.custom_ids import Route
from cogs.interactions.reply import Control, Reply
from cogs.language import Language, language
from cogs.text import bold, fitted
from combat.engine.actions import AnyAction
from combat.engine.events import CoreEvent
from combat.engine.ruleset import Offer, Prominence
from combat.engine.turns.offers import offers
from combat.service import Outcome, View
from combat.text import _

_MOST_OFFERS = 17
_STYLES = {Prominence.PRIMARY: discord.ButtonStyle.primary, Prominence.SHOWN: discord.ButtonStyle.secondary}
_EVENTS_LENGTH, _EVENTS_OVER_TRACKER = 3500, 1000  # characters
# The card's own text and title say these, so its list of events leaves them out.
_ANNOUNCED = {
    kind.name
    for kind in (
        CoreEvent.TURN,
        CoreEvent.UNSEEN_TURN,
        CoreEvent.STARTED,
        CoreEvent.ROUND,
        CoreEvent.EARLY_ROUND,
    )
}
_ON_THE_MAP = {
    kind.name
    for kind in (
        CoreEvent.MAP_MADE,
        CoreEvent.MAP_CHANGED,
        CoreEvent.MAP_REMOVED,
        CoreEvent.STANDS,
        CoreEvent.MOVES,
        CoreEvent.FACES,
    )
}


async def outcome_card(outcome: Outcome, own_language: str) -> tuple[Reply, bool]:
    """The card, and whether it holds the tracker. Only a private card is in the user's own language."""
    view = outcome.private or outcome.public
    fight = view.fight
    reader = language(own_language if outcome.private else fight.language, fight.ruleset)
    on_the_map = any(event.kind in _ON_THE_MAP for event in view.events)
    is_tracker = not outcome.private and (outcome.new_turn or on_the_map)
    if outcome.private:
        reply = _private_card(reader, view, outcome.entry)
        if on_the_map:
            await _add_map(reply, reader, view)
    else:
        reply = (
            await tracker_card(view, outcome.entry)
            if is_tracker
            else _action_card(reader, view, outcome.entry)
        )
        mentions = " ".join(f"<@{user}>" for user in outcome.pings)
        reply.content = f"{_announcement(reader, view) if outcome.new_turn else ''} {mentions}".strip()
        reply.pings, reply.saved, reply.confidential = outcome.pings, view, outcome.confidential
    if outcome.remarks:
        _add_remarks(reply, reader, outcome)
    return reply, is_tracker


def short_report(view: View) -> str:
    """An action in a few lines, for when its card could not be sent."""
    return events_text(language(view.fight.language, view.fight.ruleset), view.rules, view.events[:6], 600)


async def tracker_card(view: View, entry: int) -> Reply:
    reader = language(view.fight.language, view.fight.ruleset)
    embed = tracker(reader, view)
    is_undo_or_redo = bool(view.events) and view.events[0].kind in (
        CoreEvent.UNDONE.name,
        CoreEvent.REDONE.name,
    )
    events = [event for event in view.events if is_undo_or_redo or event.kind not in _ANNOUNCED]
    if happened := events_text(reader, view.rules, events, _EVENTS_OVER_TRACKER):
        _put_above_tracker(embed, happened)
    controls = [*_offer_buttons(reader, view), *_details_button(reader, view, entry)]
    if pages(view.fight) > 1:
        controls.append(button(reader, _("Everyone"), f"{Route.STATUS}:{view.fight.id:x}:"))
    reply = Reply(embed=embed, controls=controls, private=False)
    await _add_map(reply, reader, view)
    return reply


def offer_id(view: View, offer: Offer) -> str:
    return ActionAddress(view.fight.id, offer.serial, _packed(offer.action)).custom_id(Route.DO)


@lru_cache(maxsize=1024)
def _packed(action: AnyAction) -> str:
    return pack(fields_of(action))


def _put_above_tracker(embed: discord.Embed, happened: str) -> None:
    """A description holds 4,096 characters. If that is too few, what happened goes in a field instead."""
    if len(happened) + len(embed.description or "") < 4000:
        embed.description = f"{happened}\n\n{embed.description}"
    else:
        embed.insert_field_at(0, name="\N{ZERO WIDTH SPACE}", value=happened, inline=False)


def _private_card(reader: Language, view: View, entry: int) -> Reply:
    text = events_text(reader, view.rules, view.events, _EVENTS_LENGTH) or reader(_("Done."))
    controls = [*_offer_buttons(reader, view, only_questions=True), *_details_button(reader, view, entry)]
    return Reply(embed=discord.Embed(description=text, colour=COLOUR), controls=controls)


def _action_card(reader: Language, view: View, entry: int) -> Reply:
    fight = view.fight
    embed = discord.Embed(
        description=events_text(reader, view.rules, view.events, _EVENTS_LENGTH), colour=COLOUR
    )
    involved = {who.id for event in view.events for who in (event.who, event.target) if who}
    if any(actor.id in involved for actor in fight.actors) and not (fight.decisions or fight.ended):
        embed.add_field(name=reader(_("This turn")), value=allowance(reader, view))
    return Reply(
        embed=embed,
        controls=[*_offer_buttons(reader, view), *_details_button(reader, view, entry)],
        private=False,
    )


def _announcement(reader: Language, view: View) -> str:
    fight = view.fight
    if fight.actors:
        return reader(_("Up now: {who}", who=bold(group_name(fight.actors))))
    if fight.turn:
        return reader(_("The GM is acting."))
    return "" if fight.begun else reader(_("A fight begins: {game}.", game=view.rules.title))


def _offer_buttons(reader: Language, view: View, *, only_questions: bool = False) -> list[Control]:
    shown = [
        offer
        for offer in offers(view.fight, view.rules, more=False)
        if offer.prominence is not Prominence.MORE
    ]
    unseen_turn = view.fight.actors and all(actor.hidden for actor in view.fight.actors)
    if only_questions and not unseen_turn:  # which has no public card with its buttons
        shown = [offer for offer in shown if offer.serial not in (0, view.fight.turn_serial)]
    # The last offer is the one that ends the turn, and must never be crowded out.
    kept = shown if len(shown) <= _MOST_OFFERS else [*shown[: _MOST_OFFERS - 1], shown[-1]]
    controls: list[Control] = [
        button(reader, offer.label, offer_id(view, offer), _STYLES[offer.prominence]) for offer in kept
    ]
    if not (view.fight.ended or only_questions):
        controls.append(button(reader, _("More…"), f"{Route.MORE}:{view.fight.id:x}"))
    return controls


def _details_button(reader: Language, view: View, entry: int) -> list[Control]:
    """Empty if Details would show no more than the card does."""
    if len(view.events) > 8 or any(event.roll or event.pool for event in view.events):
        return [button(reader, _("Details"), f"{Route.DETAILS}:{view.fight.id:x}:{entry:x}:0")]
    return []


async def _add_map(reply: Reply, reader: Language, view: View) -> None:
    reply.files = await map_picture.picture(reader, view)
    if reply.files and reply.embed:
        reply.embed.set_image(url=f"attachment://{map_picture.FILE}")


def _add_remarks(reply: Reply, reader: Language, outcome: Outcome) -> None:
    """Notes on saved sheets go in the message's text, which stays when a live tracker is edited."""
    lines = (f"-# {reader(remark)}" for remark in outcome.remarks)
    reply.content = f"{reply.content}\n{fitted(lines, len(outcome.remarks), 1000, '+{}'.format)}".strip()
    buttons = (
        button(reader, offer.label, offer_id(outcome.public, offer), discord.ButtonStyle.success)
        for offer in outcome.offers
    )
    reply.controls = [*buttons, *reply.controls]
