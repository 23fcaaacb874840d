"""The card that answers an action: what happened, and the buttons for what can be done next."""

from collections.abc import Sequence
from typing import NamedTuple

import discord

from cogs.cards.embeds import COLOUR, MAX_DESCRIPTION
from cogs.cards.map_picture import UsedArea, add_map
from cogs.cards.rendering import rendered
from cogs.cards.story import Story, is_undo_or_redo, story_after, story_text
from cogs.cards.tracker import group_name, order_text, pages, title, whose_move
from cogs.controls.buttons import blue_or_grey, button, offer_button
from cogs.controls.custom_ids import Route
from cogs.interactions.reply import Control, Reply
from cogs.language import Language, language
from cogs.text import bold, clip, fitted
from combat.engine.events import CoreEvent
from combat.engine.ruleset import Offer, Prominence
from combat.engine.state.fight import Fight
from combat.engine.turns.offers import offers
from combat.service import Outcome, View
from combat.sheets.model import NO_SHEET
from combat.text import _

_MOST_OFFERS = 17
_DESCRIPTION = 4090  # characters, leaving room for the blank lines between its parts
_ON_THE_MAP = {
    kind.name
    for kind in (
        CoreEvent.MAP_MADE,
        CoreEvent.MAP_CHANGED,
        CoreEvent.MAP_REMOVED,
        CoreEvent.STANDS,
        CoreEvent.MOVES,
        CoreEvent.FACES,
        CoreEvent.PUSHED_TO,
    )
}


class Card(NamedTuple):
    """What a public card tells. The order, the map and the buttons are made afresh from the fight."""

    content: str  # whose turn begins, the pings, and notes on saved sheets
    story: Story
    first_entry: int  # of the log
    last_entry: int
    has_order: bool  # and the map, if there is one
    has_details: bool
    sheet_offers: tuple[Offer, ...] = ()  # the sheets that a name with no sheet may have meant
    has_save: bool = False  # someone has joined with a typed sheet, or the fight has ended with one unsaved
    area: UsedArea | None = None  # the last one in its story


def next_card(
    outcome: Outcome, pressed: Card | None, *, typed_sheet: bool = False
) -> tuple[Card, discord.Embed, bool]:
    """The card for a public outcome, its embed, and whether it is the `pressed` card brought up to date.

    `typed_sheet` says that the action was a join that gave stats.
    """
    view, fight = outcome.public, outcome.public.fight
    reader = language(fight.language, fight.ruleset)
    has_order = outcome.new_turn or _changes_the_map(view)
    has_save = _has_unsaved_sheet(fight) if fight.ended else typed_sheet and _joins_unsaved(view)
    must_be_new = outcome.new_turn or outcome.pings or outcome.remarks or fight.ended or is_undo_or_redo(view)
    if pressed and not must_be_new:
        card = pressed._replace(
            story=story_after(reader, view, pressed.story),
            last_entry=outcome.entry,
            has_order=pressed.has_order or has_order,
            has_details=pressed.has_details or _has_details(view),
            has_save=pressed.has_save or has_save,
            area=_used_area(view) or pressed.area,
        )
        embed, fits = card_embed(card, view)
        if fits:
            return card, embed, True
    mentions = " ".join(f"<@{user}>" for user in outcome.pings)
    heading = f"{_announcement(reader, view) if outcome.new_turn else ''} {mentions}".strip()
    card = Card(
        f"{heading}\n{_remarks(reader, outcome)}".strip(),
        story_after(reader, view, announced=outcome.new_turn),
        outcome.entry,
        outcome.entry,
        has_order,
        _has_details(view),
        outcome.offers,
        has_save,
        _used_area(view),
    )
    return card, card_embed(card, view)[0], False


def card_embed(card: Card, view: View) -> tuple[discord.Embed, bool]:
    """The order, the story and whose move it is, and whether the whole story had room."""
    reader = language(view.fight.language, view.fight.ruleset)
    embed = discord.Embed(title=title(reader, view) if card.has_order else None, colour=COLOUR)
    order, last = order_text(reader, view) if card.has_order else "", ""
    if card.has_order and view.fight.board:  # only a footer comes between the picture and the buttons
        embed.set_footer(text=" ".join(map(reader.plain, whose_move(view))) or None)
    else:
        last = " ".join(map(reader, whose_move(view)))
    story, fits = story_text(reader, card.story, _DESCRIPTION - len(order) - len(last))
    embed.description = clip("\n\n".join(filter(None, (order, story, last))), MAX_DESCRIPTION) or reader(
        _("Done.")
    )
    return embed, fits


async def card_reply(card: Card, view: View, embed: discord.Embed) -> Reply:
    fight = view.fight
    reader = language(fight.language, fight.ruleset)
    sheet_is_next = bool(card.sheet_offers) and card.first_entry == card.last_entry  # till the card moves on
    controls = _sheet_buttons(reader, view, card.sheet_offers, blue=sheet_is_next)
    controls += await rendered(view, lambda: _offer_buttons(reader, view, blue=not sheet_is_next))
    if card.has_details:
        controls.append(_details_button(reader, view, card.first_entry, card.last_entry))
    if card.has_order and pages(fight) > 1:
        controls.append(button(reader, _("Everyone"), f"{Route.STATUS}:{fight.id:x}:"))
    if card.has_save:
        controls.append(button(reader, _("Save my sheet"), f"character-save:{fight.id:x}"))
    reply = Reply(card.content, embed, controls, private=False)
    if card.has_order:
        await add_map(reply, reader, view, used=card.area)
    return reply


async def private_reply(outcome: Outcome, view: View, own_language: str) -> Reply:
    """For an action that the players saw nothing of. Unlike a public card, it is in the user's language."""
    reader = language(own_language, view.fight.ruleset)
    story = await rendered(view, lambda: story_text(reader, story_after(reader, view), _DESCRIPTION)[0])
    questions = await rendered(view, lambda: _offer_buttons(reader, view, only_questions=True))
    text = story or reader(_("Done."))
    controls = [*_sheet_buttons(reader, view, outcome.offers, blue=not questions), *questions]
    if _has_details(view):
        controls.append(_details_button(reader, view, outcome.entry, outcome.entry))
    reply = Reply(_remarks(reader, outcome), discord.Embed(description=text, colour=COLOUR), controls)
    if _changes_the_map(view):
        await add_map(reply, reader, view, used=_used_area(view))
    return reply


def short_report(view: View) -> str:
    """An action in a few lines, for when its card could not be sent."""
    reader = language(view.fight.language, view.fight.ruleset)
    return story_text(reader, story_after(reader, view), 600)[0]


def _changes_the_map(view: View) -> bool:
    return any(event.kind in _ON_THE_MAP or event.squares for event in view.events)


def _used_area(view: View) -> UsedArea | None:
    """An undo repeats the events that it takes back, and their area is not drawn."""
    used = [event for event in view.events if event.squares]
    undone = used and view.events[0].kind == CoreEvent.UNDONE.name
    return UsedArea(used[-1].text, used[-1].squares) if used and not undone else None


def _joins_unsaved(view: View) -> bool:
    """A combatant with a link is a saved character already."""
    joined = (event.who for event in view.events if event.kind == CoreEvent.JOINED.name)
    return any(who and not view.fight.combatants[who.id].link for who in joined)


def _has_unsaved_sheet(fight: Fight) -> bool:
    return any(not (each.npc or each.link) and each.sheet != NO_SHEET for each in fight.combatants.values())


def _announcement(reader: Language, view: View) -> str:
    fight = view.fight
    if fight.actors:
        return reader(_("Up now: {who}", who=bold(group_name(fight.actors))))
    if fight.turn:
        return reader(_("The GM is acting."))
    return "" if fight.begun else reader(_("A fight begins: {game}.", game=view.rules.title))


def _offer_buttons(
    reader: Language, view: View, *, only_questions: bool = False, blue: bool = True
) -> list[Control]:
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
    controls = [
        offer_button(reader, view, offer, blue_or_grey(blue=blue and offer.prominence is Prominence.PRIMARY))
        for offer in kept
    ]
    if not (view.fight.ended or only_questions):
        controls.append(button(reader, _("More…"), f"{Route.MORE}:{view.fight.id:x}"))
    return controls


def _has_details(view: View) -> bool:
    """Whether Details would show more than the card does."""
    return len(view.events) > 8 or any(event.roll or event.pool for event in view.events)


def _details_button(reader: Language, view: View, first: int, last: int) -> Control:
    entries = f"{first:x}" if first == last else f"{first:x}-{last:x}"
    return button(reader, _("Details"), f"{Route.DETAILS}:{view.fight.id:x}:{entries}:0")


def _remarks(reader: Language, outcome: Outcome) -> str:
    lines = (f"-# {reader(remark)}" for remark in outcome.remarks)
    return fitted(lines, len(outcome.remarks), 1000) if outcome.remarks else ""


def _sheet_buttons(
    reader: Language, view: View, sheet_offers: Sequence[Offer], *, blue: bool
) -> list[Control]:
    return [
        offer_button(reader, view, offer, blue_or_grey(blue=blue and not index))
        for index, offer in enumerate(sheet_offers)
    ]
