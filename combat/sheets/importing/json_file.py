"""Reading JSON: Runda's own export, or a format that a game's importer knows."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec import DecodeError, Struct, ValidationError, convert, json

from combat.refusals import Refusal
from combat.sheets.format_1 import upgrade_sheet
from combat.sheets.grammar.cursor import MAX_QUOTED
from combat.sheets.importing.formats import FoundCreature, GameFormats, ImportNotes, refused
from combat.sheets.importing.long_text import in_pieces
from combat.sheets.model import Creature, Sheet
from combat.sheets.stats import validated_sheet
from combat.text import Phrase, _

FORMAT = "runda-creatures"
VERSION = 2  # version 1 had spells in place of abilities
MAX_VALUES = 150_000


def find(text: str, games: Mapping[str, GameFormats]) -> Iterator[FoundCreature]:
    # Decoding is one call, whose time and memory go by the number of values rather than by bytes.
    if sum(piece.count(mark) for piece in in_pieces(text) for mark in ",[{") > MAX_VALUES:
        raise Refusal(_("A JSON file can hold at most {limit} values. Split it.", limit=MAX_VALUES))
    try:
        document = json.decode(text)
    except (DecodeError, RecursionError) as error:
        raise Refusal(_("This JSON is damaged: {cause}", cause=str(error)[:200])) from None
    if isinstance(document, dict) and document.get("format") == FORMAT:
        return (_own_export(each, place, games) for place, each in _numbered(_creatures(document)))
    entries = document if isinstance(document, list) else [document]
    unknown = Refusal(_("This JSON is neither an export of creatures nor a Foundry actor."))
    if entries and not _other_format(entries[0], _entry(1), games):
        raise unknown
    return (
        _other_format(each, place, games) or refused(place, "", unknown) for place, each in _numbered(entries)
    )


def _entry(number: int) -> Phrase:
    return _("entry {number}", number=number)


def _numbered(entries: list[Any]) -> Iterator[tuple[Phrase, Any]]:
    return ((_entry(number), each) for number, each in enumerate(entries, start=1))


def _creatures(document: dict[str, Any]) -> list[Any]:
    if document.get("version") not in (1, VERSION):
        version = json.encode(document.get("version")).decode()[:MAX_QUOTED]
        raise Refusal(
            _("This export is of version {found}; I read version {known}.", found=version, known=VERSION)
        )
    creatures = document.get("creatures")
    return creatures if isinstance(creatures, list) else []


def _other_format(entry: Any, place: Phrase, games: Mapping[str, GameFormats]) -> FoundCreature | None:
    return next(filter(None, (read(entry, place) for game in games.values() for read in game.json)), None)


def _own_export(entry: Any, place: Phrase, games: Mapping[str, GameFormats]) -> FoundCreature:
    try:
        if isinstance(entry, dict) and isinstance(sheet := entry.get("sheet"), dict):
            game = [formats.vocabulary for key, formats in games.items() if key == entry.get("ruleset")]
            entry = entry | {"sheet": upgrade_sheet(sheet, game)}
        creature = convert(entry, Creature)
    except ValidationError as error:
        name = entry.get("name") if isinstance(entry, dict) else None
        why = Refusal(_("This JSON is damaged: {cause}", cause=str(error)[:200]))
        return refused(place, name if isinstance(name, str) else "", why)

    def read(_notes: ImportNotes) -> Sheet:
        if creature.ruleset not in games:
            raise unknown_ruleset(creature.ruleset, games)
        if unknown_field := next(_unknown_fields(entry, creature), None):
            raise Refusal(_("A sheet has no field called “{field}”.", field=unknown_field[:MAX_QUOTED]))
        return validated_sheet(creature.sheet, games[creature.ruleset].vocabulary)

    return FoundCreature(place, creature.name, creature.ruleset, read)


def unknown_ruleset(name: str, known: Iterable[str]) -> Refusal:
    return Refusal(
        _("“{name}” is not a ruleset. Use one of: {known}.", name=name[:MAX_QUOTED], known=list(known))
    )


def _unknown_fields(raw: Any, read: object) -> Iterator[str]:
    """The keys in the JSON that are not fields of the struct."""
    if isinstance(read, Struct):
        for key, value in raw.items():
            if key in read.__struct_fields__:
                yield from _unknown_fields(value, getattr(read, key))
            elif key != read.__struct_config__.tag_field:
                yield key
    elif isinstance(read, tuple):
        for pair in zip(raw, read, strict=True):
            yield from _unknown_fields(*pair)
