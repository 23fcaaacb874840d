"""A fight's log, and its recap."""

from collections.abc import Iterator

import discord

from cogs.cards.events import fact_of, line
from cogs.cards.numbers import pool_text
from cogs.language import Language
from cogs.picture.chart import Row, draw_chart
from cogs.reply import Reply
from cogs.text import Markup, clip, escape, fitted
from combat.engine.events import NEW_ROUND
from combat.recap import Recap, Record
from combat.service import View
from combat.service.workers import PICTURES
from combat.words import _, ngettext

_CHART = "recap.png"
_CHARTED = 12
_FIELD = 1024


def log_lines(reader: Language, view: View) -> Iterator[str]:
    """Without the arithmetic, which the export has."""
    for event in view.events:
        if fact_of(view.rules, event).icon:
            text = line(reader, view.rules, event)
            yield f"\n**{text}**" if event.fact in NEW_ROUND else text


def log_file(reader: Language, view: View) -> bytes:
    lines = [f"# {reader(view.fight.name or view.rules.title)}", ""]
    for event in view.events:
        text = line(reader, view.rules, event)
        if event.fact in NEW_ROUND:
            lines += ["", f"## {text}", ""]
        elif text:
            lines.append(f"- {text}" if fact_of(view.rules, event).icon else f"- 🎲 {text}")
    # Discord has no entities, but a Markdown file does.
    return "\n".join([*lines, ""]).replace("&", "\\&").encode()


async def add_recap(reply: Reply, reader: Language, recap: Recap) -> None:
    embed = reply.embed = reply.embed or discord.Embed()
    minutes, seconds = divmod(recap.seconds, 60)
    rounds = ngettext("{n} round", "{n} rounds", recap.rounds)
    embed.title = reader(
        _("{rounds} · {time} in the game", rounds=rounds, time=Markup(f"{minutes}:{seconds:02}"))
    )
    for heading, party in ((_("The party"), True), (_("The others"), False)):
        if records := [record for record in recap.records if record.party == party]:
            rows = (_row(reader, record) for record in records)
            embed.add_field(
                name=reader(heading), value=fitted(rows, len(records), _FIELD, "+{}".format), inline=False
            )
    charted = [record for record in recap.records if record.shares and (record.party or record.taken)]
    if charted:
        lines = [_line(reader, record, recap.rounds) for record in charted[:_CHARTED]]
        title = reader.plain(_("HP by round"))
        alt_text = f"{title}. {', '.join(f'{each.name} {each.ending}' for each in lines)}"
        reply.files = [(_CHART, await PICTURES.run(draw_chart, title, lines), clip(alt_text, _FIELD))]
        embed.set_image(url=f"attachment://{_CHART}")


def _row(reader: Language, record: Record) -> str:
    name = Markup(f"~~{escape(record.name)}~~" if record.out else escape(record.name))
    return reader(
        _("{name} · dealt {dealt} · took {taken}", name=name, dealt=record.dealt, taken=record.taken)
    )


def _line(reader: Language, record: Record, rounds: int) -> Row:
    ending = "×" if record.out else pool_text(reader, record.hp)
    return Row(record.name, record.course(rounds), ending, record.party, rough=record.hp.veiled)
