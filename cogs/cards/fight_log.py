"""A fight's log, and its recap."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import discord

from cogs.cards.embeds import MAX_ALT_TEXT, MAX_DESCRIPTION, MAX_FIELD
from cogs.cards.events import kind_of, line
from cogs.cards.numbers import pool_text
from cogs.cards.tracker import casualties
from cogs.controls.buttons import button
from cogs.controls.custom_ids import Route
from cogs.interactions.reply import Reply
from cogs.language import Language
from cogs.picture.chart import Row, draw_chart
from cogs.text import Markup, clip, clock, escape, fitted
from combat.engine.events import NEW_ROUND, CoreEvent, Event
from combat.engine.ruleset import Ruleset
from combat.engine.state.fight import Fight
from combat.recap import CombatantRecord, Recap
from combat.service import View
from combat.service.workers import PICTURES
from combat.text import _, ngettext

LARGEST_PLAIN_LOG = 8 * 1024 * 1024
_MARKDOWN = "log.md"
_PAGE_LENGTH = 2500
_CHART = "recap.png"
_CHARTED = 12


class LogPage:
    """Counts a log's pages as its events are added, and keeps one: page `wanted`, or else the last."""

    def __init__(self, reader: Language, rules: Ruleset, wanted: int | None) -> None:
        self._reader, self._rules, self._wanted = reader, rules, wanted
        self.pages, self.number, self.text = 1, 0, ""
        self._length = 0  # of the last page so far

    def add(self, events: list[Event]) -> None:
        """Leaves out events that have no icon: they are arithmetic, which only the export shows."""
        for event in events:
            if kind_of(self._rules, event).icon:
                text = line(self._reader, self._rules, event)
                self._add_line(clip(f"\n**{text}**" if event.kind in NEW_ROUND else text, _PAGE_LENGTH))

    def _add_line(self, text: str) -> None:
        if self._length and self._length + len(text) + 1 > _PAGE_LENGTH:
            if self.number != self._wanted:
                self.number, self.text = self.pages, ""
            self.pages, self._length = self.pages + 1, 0
        if self._length:
            text = f"\n{text}"
        self._length += len(text)
        if self.number == self.pages - 1:
            self.text += text


class LogFile:
    """A log as Markdown. It is compressed as it is written, since it may be too large to hold or to send."""

    def __init__(self, reader: Language, view: View) -> None:
        self._reader, self._rules, self._buffer = reader, view.rules, BytesIO()
        self._archive = ZipFile(self._buffer, "w", ZIP_DEFLATED)
        self._file = self._archive.open(_MARKDOWN, "w")
        self._write([f"# {reader(view.fight.name or view.rules.title)}", ""])

    def add(self, events: list[Event]) -> None:
        lines = []
        for event in events:
            text = line(self._reader, self._rules, event)
            if event.kind in NEW_ROUND:
                lines += ["", f"## {text}", ""]
            elif text:
                lines.append(f"- {text}" if kind_of(self._rules, event).icon else f"- 🎲 {text}")
        self._write(lines)

    def finish(self) -> tuple[str, bytes, None]:
        """As an attachment: plain if Discord takes it so, or else zipped."""
        self._file.close()
        with self._archive:
            if self._archive.getinfo(_MARKDOWN).file_size <= LARGEST_PLAIN_LOG:
                return _MARKDOWN, self._archive.read(_MARKDOWN), None
        return "log.zip", self._buffer.getvalue(), None

    def close(self) -> None:
        self._file.close()
        self._archive.close()

    def _write(self, lines: list[str]) -> None:
        # A Markdown file, unlike a Discord message, would read `&amp;` as an HTML entity.
        self._file.write("".join(f"{text}\n" for text in lines).replace("&", "\\&").encode())


def ends_a_played_fight(view: View) -> bool:
    """Whether the events end a fight that had begun. Its last card gets the recap."""
    fight = view.fight
    return fight.ended and fight.begun and any(event.kind == CoreEvent.ENDED.name for event in view.events)


def add_log_button(reply: Reply, reader: Language, fight: Fight) -> None:
    reply.controls = [*reply.controls, button(reader, _("Log"), f"{Route.LOG}:{fight.id:x}:0")]


async def add_recap(reply: Reply, reader: Language, fight: Fight, recap: Recap) -> None:
    embed = reply.embed = reply.embed or discord.Embed()
    embed.description = clip(
        f"{embed.description or ''}\n{casualties(reader, fight)}".strip(), MAX_DESCRIPTION
    )
    rounds = ngettext("{n} round", "{n} rounds", recap.rounds)
    embed.title = reader(_("{rounds} · {time} in the game", rounds=rounds, time=clock(recap.seconds)))
    for heading, party in ((_("The party"), True), (_("The others"), False)):
        if records := [record for record in recap.records if record.party == party]:
            rows = (_totals(reader, record) for record in records)
            embed.add_field(name=reader(heading), value=fitted(rows, len(records), MAX_FIELD), inline=False)
    charted = [record for record in recap.records if record.shares and (record.party or record.taken)]
    if charted:
        lines = [_chart_row(reader, record, recap) for record in charted[:_CHARTED]]
        title = reader.plain(_("HP by round"))
        if recap.step > 1:
            title += f" (×{recap.step})"
        alt_text = f"{title}. {', '.join(f'{each.name} {each.ending}' for each in lines)}"
        reply.files = [(_CHART, await PICTURES.run(draw_chart, title, lines), clip(alt_text, MAX_ALT_TEXT))]
        embed.set_image(url=f"attachment://{_CHART}")


def _totals(reader: Language, record: CombatantRecord) -> str:
    name = Markup(f"~~{escape(record.name)}~~" if record.out else escape(record.name))
    return reader(
        _("{name} · dealt {dealt} · took {taken}", name=name, dealt=record.dealt, taken=record.taken)
    )


def _chart_row(reader: Language, record: CombatantRecord, recap: Recap) -> Row:
    ending = "×" if record.out else pool_text(reader, record.hp).replace("−", "-")  # not in the font
    return Row(
        record.name, record.course(recap.rounds, recap.step), ending, record.party, rough=record.hp.in_words
    )
