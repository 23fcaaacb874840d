"""Cards for saved characters between fights: what an action did, and how a party stands."""

from collections.abc import Iterator, Sequence

import discord
from msgspec.structs import replace

from cogs.cards.embeds import COLOUR, MAX_FIELD
from cogs.cards.events import line
from cogs.cards.library import state_lines
from cogs.language import language
from cogs.text import clip, escape, fitted
from combat.engine.actions import Rest
from combat.engine.events import CoreEvent, Event
from combat.engine.rolls import Roll
from combat.service.library.between_fights import Result
from combat.service.library.parties import Loaded
from combat.text import Phrase, Text, _, ngettext

DESCRIPTION = 4000  # characters
_ROOM_FOR_FIELDS = 5600


def result_text(code: str, result: Result, limit: int = DESCRIPTION, *, only_totals: bool = False) -> str:
    """`only_totals` leaves out the sums of rolls, which would show the sheets."""
    lines: list[str] = []
    for fight, rules, events in result.views:
        reader = language(code, fight.ruleset)
        lines += filter(None, (line(reader, rules, e) for e in (_totals(events) if only_totals else events)))
    lines += (f"❓ {language(code)(why)}" for why in result.left_out)
    return fitted(lines, len(lines), limit)


def rest_heading(name: Text, rest: Rest) -> Phrase:
    if rest.days:
        return ngettext("{name}: {n} day of rest.", "{name}: {n} days of rest.", rest.days, name=name)
    if rest.days == 0:
        return _("{name}: a breather.", name=name)
    return _("{name}: renewed.", name=name) if rest.renew else _("{name} has rested.", name=name)


def states_card(code: str, title: Phrase, characters: Sequence[Loaded]) -> discord.Embed:
    """Each character's pools, wounds and supplies."""
    embed = discord.Embed(title=language(code)(title), colour=COLOUR)
    for member, saved, _version in characters:
        name = clip(escape(member.label), 100)
        room = min(MAX_FIELD, _ROOM_FOR_FIELDS // len(characters) - len(name))
        text = "\n".join([f"<@{member.owner.user}>", *state_lines(code, saved)])
        embed.add_field(name=name, value=clip(text, room), inline=False)
    return embed


def _totals(events: Sequence[Event]) -> Iterator[Event]:
    said_already = any(event.kind == CoreEvent.SCORES.name for event in events)  # the check had no DC
    for event in events:
        if not event.roll:
            yield event
        elif not said_already:
            yield replace(event, roll=Roll(event.roll.total, (), partial=True))
