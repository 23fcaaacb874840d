"""The GM's private card for a forecast."""

from collections.abc import Iterator
from itertools import accumulate, islice
from math import ceil, floor

import discord

from cogs.cards.embeds import COLOUR, MAX_ALT_TEXT, MAX_DESCRIPTION, MAX_FIELD
from cogs.interactions.reply import Reply
from cogs.language import Language
from cogs.picture.bars import Bar, draw_bars
from cogs.text import bold, clip, fitted
from combat.engine.auto.abilities import never_chosen
from combat.engine.auto.forecast import MOST_ROUNDS, Tally
from combat.engine.auto.knowledge import is_beaten
from combat.engine.state.fight import Fight
from combat.forecast_process import Forecast
from combat.rulesets import RULESETS
from combat.service.workers import PICTURES
from combat.text import Phrase, Text, _, ngettext, term

_CHART = "forecast.png"
_MOST_MEMBERS = 12
_FEWEST_FIGHTS = 20  # for percentages
_MAKES_SAVES = "makes saves"  # a trait of both games


async def forecast_reply(reader: Language, fight: Fight, forecast: Forecast) -> Reply:
    embed, tally = discord.Embed(title=reader(_("Forecast")), colour=COLOUR), forecast.tally
    reply = Reply(embed=embed)
    if not forecast.has_two_sides:
        embed.description = reader(
            _("A forecast needs the party and an enemy, both standing and with sheets.")
        )
    elif tally.fights < _FEWEST_FIGHTS:
        embed.description = reader(_too_few(tally))
    else:
        reply.files = [await _add_chances(embed, reader, fight, tally)]
    party = (fight.combatants[key] for key in tally.fates)
    if any(each.npc and _MAKES_SAVES not in each.sheet.traits for each in party):
        hint = _(
            "An NPC is out of the fight when it falls. If it stands in for a player's character, "
            "add “{trait}” to its stats.",
            trait=term(_MAKES_SAVES),
        )
        embed.add_field(name=reader(_("NPCs in the party")), value=reader(hint), inline=False)
    if unplayed := list(_unplayed(fight, forecast)):
        embed.add_field(
            name=reader(_("Not played")), value=fitted(map(reader, unplayed), len(unplayed), MAX_FIELD)
        )
    return reply


def _too_few(tally: Tally) -> Phrase:
    return ngettext(
        "I had time for only {n} fight, which is too few to tell the chances. Won by the party: {wins}.",
        "I had time for only {n} fights, which is too few to tell the chances. Won by the party: {wins}.",
        tally.fights,
        wins=tally.wins,
    )


async def _add_chances(
    embed: discord.Embed, reader: Language, fight: Fight, tally: Tally
) -> tuple[str, bytes, str]:
    """Returns the chart, as a file for the reply."""
    rows, bars = [], [Bar(reader.plain(_("The party wins")), *tally.share(tally.wins), good=True)]
    for key, fate in islice(tally.fates.items(), _MOST_MEMBERS):
        member = fight.combatants[key]
        if is_beaten(RULESETS[fight.ruleset], member):
            rows.append(_("{name} has already fallen.", name=bold(member.name)))
            continue
        rows.append(
            _(
                "{name} falls in {chance} · about {hp}/{most} HP left",
                name=bold(member.name),
                chance=_chance(tally, fate.falls),
                hp=round(fate.hp_left / tally.fights),
                most=member.hp.maximum or 0,
            )
        )
        bars.append(
            Bar(reader.plain(_("{name} falls", name=member.name)), *tally.share(fate.falls), good=False)
        )
    embed.description = clip(
        "\n\n".join("\n".join(map(reader, lines)) for lines in (_summary(tally), rows)), MAX_DESCRIPTION
    )
    embed.set_footer(text=reader.plain(_method(tally)))
    embed.set_image(url=f"attachment://{_CHART}")
    alt_text = ", ".join(f"{bar.label} {bar.share:.0%}" for bar in bars)
    return _CHART, await PICTURES.run(draw_bars, bars), clip(alt_text, MAX_ALT_TEXT)


def _chance(tally: Tally, count: int) -> Phrase:
    """The range is rounded outwards, so that it never claims certainty."""
    share, margin = tally.share(count)
    low, high = max(0, floor(100 * (share - margin))), min(100, ceil(100 * (share + margin)))
    return _("{share}% ({low}–{high}%)", share=round(100 * share), low=low, high=high)


def _summary(tally: Tally) -> Iterator[Phrase]:
    yield _("The party wins {chance} of the fights.", chance=_chance(tally, tally.wins))
    lengths = sorted(tally.rounds)
    so_far = list(accumulate(tally.rounds[length] for length in lengths))
    short, usual, long = (
        next(length for length, count in zip(lengths, so_far, strict=True) if count >= share * tally.fights)
        for share in (0.05, 0.5, 0.95)
    )
    if short == long:
        yield _("Rounds to expect: {usual}.", usual=usual)
    else:
        yield _(
            "Rounds to expect: {usual}. Nine fights in ten take from {short} to {long}.",
            usual=usual,
            short=short,
            long=long,
        )
    if tally.undecided:
        yield _(
            "{chance} were still undecided after {n} rounds.",
            chance=_chance(tally, tally.undecided),
            n=MOST_ROUNDS,
        )


def _method(tally: Tally) -> Phrase:
    return ngettext(
        "From {n} fight, with the bot playing everyone. The ranges hold 19 times in 20.",
        "From {n} fights, with the bot playing everyone. The ranges hold 19 times in 20.",
        tally.fights,
    )


def _unplayed(fight: Fight, forecast: Forecast) -> Iterator[Phrase]:
    """Members of a group are named once."""
    said = set[str]()
    for key, combatant in fight.combatants.items():
        what: list[Text]
        if key in forecast.left_out:
            lacking = forecast.left_out[key]
            what = [
                _("left out, since its sheet has no {number}", number=term(lacking))
                if lacking
                else _("left out, since it has no sheet")
            ]
        else:
            what = [*never_chosen(combatant), *([_("its notes")] if combatant.sheet.notes else ())]
        name = combatant.group or combatant.name
        if what and not combatant.out and f"{name}{what}" not in said:
            said.add(f"{name}{what}")
            yield _("{where}: {why}", where=name, why=what)
