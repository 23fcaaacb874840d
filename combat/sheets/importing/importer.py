"""Recognises the format of a file or pasted text, and reads it.

docs/imports.md describes the formats.
"""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from combat.names import MAX_NAME, clean, fold
from combat.refusals import Refusal
from combat.sheets.abilities.model import Ability
from combat.sheets.grammar.cursor import UnitNeeded
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.importing import csv_file, json_file, typed_lines
from combat.sheets.importing.formats import MAX_REPORTED, FoundCreature, GameFormats, ImportNotes
from combat.sheets.importing.html_text import html_text, is_html
from combat.sheets.importing.long_text import CheckTime, in_pieces, no_deadline
from combat.sheets.model import NO_SHEET, Creature
from combat.text import Phrase, Text, _

MAX_MEGABYTES = 5
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_CREATURES = 5000
MAX_LINES = 150_000
_LONGEST_RAW_NAME = 1000  # what is looked at of a name, before its spaces are tidied
_OPENING = 1000  # characters by which JSON is recognised
_JSON = re.compile(r'\s*/[/*]|\s*(?:\[\s*)*(?:\{\s*(?:["}]|$)|\]\s*$)')
_FENCE = re.compile(r"^ ?```(?:[a-z]+$)?|``` ?$", re.MULTILINE)  # round a paste from a chat
_BINARY = re.compile("[\x00-\x08\x0e-\x19\x1b]")


class Imported(NamedTuple):
    creature: Creature
    damaged: tuple[Phrase, ...]  # errors in the source; those parts were not read
    left_out: tuple[Phrase, ...]  # what is valid, but is only a note or has no place on a sheet


class Rejected(NamedTuple):
    where: Phrase  # its name and line
    why: Phrase


class ImportResult(NamedTuple):
    imported: tuple[Imported, ...]
    rejected: tuple[Rejected, ...]
    needs_name: bool  # one creature was rejected only for having no name
    without_unit: tuple[str, ...] = ()  # the distances that could be feet, one for each rejection
    game_assumed: bool = False  # the format doesn't name the game, so the default may have been used
    suspect_skill: Text | None = None  # a creature's skill that may be stat + skill, and was read as a rank

    @property
    def creatures(self) -> tuple[Creature, ...]:
        return tuple(each.creature for each in self.imported)


def check_size(size: int) -> None:
    """For an attachment, before it is downloaded."""
    if size > MAX_BYTES:
        raise Refusal(_("A file can be at most {limit} MB.", limit=MAX_MEGABYTES))


def read_creatures(
    data: bytes | str,
    formats: Iterable[GameFormats],
    default_ruleset: str,
    name: str = "",
    unit: Keyword | None = None,
    check_time: CheckTime = no_deadline,
    most_of_a_game: int = MAX_CREATURES,
    *,
    skills_are_bases: bool = False,
    saved: Mapping[str, Mapping[str, Ability]] | None = None,
) -> ImportResult:
    """`name` is for a creature that the source leaves nameless; `unit`, for distances without one.

    `saved` are the user's own abilities by ruleset, which typed lines and spreadsheets can name.

    The creatures are counted before any is read, since reading is what takes time.
    """
    games = {game.vocabulary.ruleset: game for game in formats}
    finding, game_assumed = _find(_text(data), games, default_ruleset, unit, check_time, saved or {})
    found = deque(islice(finding, MAX_CREATURES + 1))
    if len(found) > MAX_CREATURES:
        raise Refusal(_("A file can hold at most {limit} creatures.", limit=MAX_CREATURES))
    names = {(each.ruleset, fold(each.name[:_LONGEST_RAW_NAME])) for each in found if each.ruleset}
    if max(Counter(ruleset for ruleset, _name in names).values(), default=0) > most_of_a_game:
        raise Refusal(_("A file can hold at most {limit} creatures.", limit=most_of_a_game))
    if not found:
        raise Refusal(_("There are no creatures in it."))
    imported: dict[tuple[str, str], Imported] = {}
    rejected, needs_name, without_unit = [], False, []
    suspect: Text | None = None
    while found:
        check_time()
        each = found.popleft()  # so that its part of the source is freed
        notes = ImportNotes()
        try:
            sheet = each.read(notes)
            # The formats that name their game are a program's, and hold ranks.
            bases = games[each.ruleset].skill_bases if game_assumed else None
            if bases and skills_are_bases:
                sheet = bases.to_ranks(sheet, notes)
            elif bases and not suspect:
                suspect = bases.suspect(sheet)
            called = each.name.strip()[:_LONGEST_RAW_NAME]
            if not called:
                called, name = name.strip(), ""
            if not called:
                needs_name = True
                raise Refusal(_("It has no name."))
            _add_imported(imported, Creature(clean(called), each.ruleset, sheet), notes)
        except Refusal as refusal:
            if isinstance(refusal, UnitNeeded):
                without_unit.append(refusal.distance)
            shown = " ".join(each.name[:_LONGEST_RAW_NAME].split())[:MAX_NAME]
            named = _("{name} ({place})", name=shown, place=each.place)
            rejected.append(Rejected(named if each.name.strip() else each.place, refusal.why))
    return ImportResult(
        tuple(imported.values()), tuple(rejected), needs_name, tuple(without_unit), game_assumed, suspect
    )


def _text(data: bytes | str) -> str:
    check_size(len(data))
    try:
        text = data if isinstance(data, str) else data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = None
    if text is None or any(map(_BINARY.search, in_pieces(text))):
        raise Refusal(_("This is not UTF-8 text. Save a spreadsheet as “CSV UTF-8”, and text as UTF-8."))
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise Refusal(_("A file can have at most {limit} lines.", limit=MAX_LINES))
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return "".join(_FENCE.sub("", piece) for piece in in_pieces(text)) if "```" in text else text


def _find(
    text: str,
    games: Mapping[str, GameFormats],
    default_ruleset: str,
    unit: Keyword | None,
    check_time: CheckTime,
    saved: Mapping[str, Mapping[str, Ability]],
) -> tuple[Iterator[FoundCreature], bool]:
    """The creatures, and whether their format can be of either game."""
    if _JSON.match(text.lstrip()[:_OPENING]):
        return json_file.find(text, games), False
    vocabularies = {ruleset: game.vocabulary for ruleset, game in games.items()}
    header = csv_file.find_header(text, vocabularies, default_ruleset)
    if not header and is_html(text):
        text = _text(html_text(text, MAX_BYTES, check_time))
        header = csv_file.find_header(text, vocabularies, default_ruleset)
    if header:
        return csv_file.find(text, header, vocabularies, unit, check_time, saved), True
    for reader in (reader for game in games.values() for reader in game.text):
        found = reader(text, check_time)
        if first := next(found, None):
            return chain([first], found), False
    return typed_lines.find(
        text, vocabularies[default_ruleset], unit, check_time, saved.get(default_ruleset, {})
    ), True


def _add_imported(imported: dict[tuple[str, str], Imported], creature: Creature, notes: ImportNotes) -> None:
    left_out = []
    if notes.noted:
        left_out.append(_("Kept as notes, not run: {things}.", things=_first_few(notes.noted)))
    if notes.left_out:
        left_out.append(_("Left out: {things}.", things=_first_few(list(notes.left_out.values()))))
    if creature.sheet == NO_SHEET:
        left_out.append(_("It has a name but no stats."))
    read = Imported(creature, tuple(notes.damaged[:MAX_REPORTED]), tuple(left_out))
    if imported.setdefault((creature.ruleset, fold(creature.name)), read).creature.sheet != creature.sheet:
        raise Refusal(_("An earlier creature has the same name and other stats."))


def _first_few(things: Sequence[Text]) -> list[Text]:
    return [*things[:MAX_REPORTED], "…"] if len(things) > MAX_REPORTED else list(things)
