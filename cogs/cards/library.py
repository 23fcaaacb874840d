"""Saved sheets, lists of them, and what an import would bring in."""

import codecs
from collections.abc import Iterator, Sequence
from io import BytesIO

import discord

from cogs.cards.effects import effects
from cogs.cards.embeds import COLOUR
from cogs.cards.tracker import pools
from cogs.language import Language, language
from cogs.text import bold, clip, escape, fitted, paged
from combat.engine.abilities.offers import status_rows
from combat.engine.state.clock import Moment
from combat.engine.state.combatant import NO_GEAR
from combat.engine.state.fight import Fight
from combat.rulesets import RULESETS
from combat.service.library.characters import as_combatant
from combat.service.storage.documents import SavedSheet
from combat.sheets.importing.importer import Imported, ImportResult
from combat.sheets.importing.long_text import CheckTime
from combat.sheets.model import Creature
from combat.sheets.stats import write_sheet
from combat.text import Phrase, Text, _, ngettext

_ROOM_FOR_SHEET, _ROOM_FOR_STATE, _ROOM_FOR_PREVIEW = 4000, 1000, 3500
_LONGEST_REPORT = 8 * 1024 * 1024
_MOST_LINES = _ROOM_FOR_PREVIEW // 5  # more than can fit
_SHEETS_SHOWN = 3  # of an import; more are summed up


def sheet_card(code: str, saved_sheet: SavedSheet) -> discord.Embed:
    reader, rules = language(code, saved_sheet.ruleset), RULESETS[saved_sheet.ruleset]
    lines = [escape(line) for line in _stats(code, saved_sheet)] or [reader(_("It has a name but no stats."))]
    embed = discord.Embed(
        title=escape(saved_sheet.name), description=next(paged(lines, _ROOM_FOR_SHEET)), colour=COLOUR
    )
    state = state_lines(code, saved_sheet)
    if state:
        heading = _("As it entered its fight") if saved_sheet.state.channel else _("Now")
        embed.add_field(name=reader(heading), value=clip("\n".join(state), _ROOM_FOR_STATE))
    return embed.set_footer(text=reader.plain(rules.title))


def state_lines(code: str, saved_sheet: SavedSheet) -> list[str]:
    """The fight that it is in, if any, and its pools, effects and what it has used up."""
    reader, rules = language(code, saved_sheet.ruleset), RULESETS[saved_sheet.ruleset]
    combatant = as_combatant(saved_sheet, owner=0)
    no_fight = Fight(0, saved_sheet.ruleset, gm=0, clock=Moment(0))
    wounds = effects(reader, no_fight, combatant)
    rows = (
        (*rules.health.status_rows(combatant), *status_rows(no_fight, rules, combatant))
        if combatant.wear or combatant.choices or combatant.gear != NO_GEAR
        else ()
    )
    state = [pools(reader, combatant), ", ".join(wounds), *map(reader, rows)]
    if saved_sheet.state.channel:
        state.insert(0, f"⚔️ <#{saved_sheet.state.channel}>")
    return list(filter(None, state))


def preview(code: str, reading: ImportResult, taken: Sequence[bool]) -> tuple[discord.Embed, bool]:
    """The card for an import, faults first, and whether it had room for everything."""
    reader, imported = language(code), reading.imported
    in_full = len(imported) <= _SHEETS_SHOWN
    lines = [f"❌ {reader(_rejection(where, why))}" for where, why in reading.rejected[:_MOST_LINES]]
    ordered = sorted(zip(imported, taken, strict=True), key=lambda pair: not pair[0].damaged)
    for each, clash in ordered[:_MOST_LINES]:
        lines += _entry(language(code, each.creature.ruleset), each, clash=clash, in_full=in_full)
    text = fitted(lines, len(lines), _ROOM_FOR_PREVIEW, lambda _rest: "…")
    counts = (
        _("Read: {n}", n=len(imported)),
        _("Partly damaged: {n}", n=sum(bool(each.damaged) for each in imported)),
        _("Refused: {n}", n=len(reading.rejected)),
        _("Names you already have: {n}", n=sum(taken)),
    )
    title = " · ".join(reader(count) for count in counts if count.blanks["n"] or count is counts[0])
    games = dict.fromkeys(RULESETS[each.creature.ruleset].title for each in imported)
    embed = discord.Embed(title=title, description=text, colour=COLOUR)
    return embed.set_footer(text=reader.plain(list(games)) or None), in_full and text == "\n".join(lines)


def report(code: str, reading: ImportResult, check_time: CheckTime) -> bytes:
    """Everything that was read and left out, as plain text."""
    reader, out = language(code), BytesIO()
    out.write(codecs.BOM_UTF8)
    for where, why in reading.rejected:
        out.write(f"❌ {reader.plain(_rejection(where, why))}\n\n".encode())
    for creature, damaged, left_out in reading.imported:
        check_time()
        if out.tell() > _LONGEST_REPORT:
            out.write("…".encode())
            break
        notes = [*(f"⚠️ {reader.plain(note)}" for note in damaged), *map(reader.plain, left_out)]
        out.write("\n    ".join([creature.name, *_stats(code, creature), *notes]).encode() + b"\n\n")
    return out.getvalue()


def _entry(reader: Language, imported: Imported, *, clash: bool, in_full: bool) -> Iterator[str]:
    creature, sheet = imported.creature, imported.creature.sheet
    details: list[Text] = [] if in_full else [ngettext("{n} weapon", "{n} weapons", len(sheet.weapons))]
    if clash:
        details.append(_("you already have this name"))
    yield " · ".join([f"{'⚠️' if imported.damaged else '✅'} {bold(creature.name)}", *map(reader, details)])
    if in_full:
        yield from map(escape, _stats(reader.code, creature))
    notes = (*imported.damaged, *imported.left_out) if in_full else imported.damaged
    for note in notes:
        yield f"> {reader(note)}"


def _rejection(where: Phrase, why: Phrase) -> Phrase:
    return _("{where}: {why}", where=where, why=why)


def _stats(code: str, holder: SavedSheet | Creature) -> list[str]:
    return write_sheet(holder.sheet, RULESETS[holder.ruleset].vocabulary, code).splitlines()
