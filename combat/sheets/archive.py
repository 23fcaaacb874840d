"""JSON: our own export, and the way in for each game's own formats."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec import DecodeError, Struct, ValidationError, convert, json

from combat.refusals import Refusal
from combat.sheets.cursor import SHOWN
from combat.sheets.formats import Formats, Found, Layout, Notes, refused
from combat.sheets.long_text import in_pieces
from combat.sheets.model import Creature, Sheet
from combat.sheets.stats import checked
from combat.text import Phrase, _

FORMAT = "runda-creatures"
VERSION = 1
MAX_VALUES = 150_000


def json_layout() -> Layout:
    head = f'{{\n  "format": "{FORMAT}",\n  "version": {VERSION},\n  "creatures": [\n'.encode()
    return Layout(head, _indented, b",\n", b"\n  ]\n}\n")


def _indented(creature: Creature) -> bytes:
    return b"    " + json.format(json.encode(creature)).replace(b"\n", b"\n    ")


def write_json(creatures: Iterable[Creature]) -> bytes:
    layout = json_layout()
    return layout.file(map(layout.entry, creatures))


def find(text: str, games: Mapping[str, Formats]) -> Iterator[Found]:
    # Decoding is one call, whose time and memory go by the number of values rather than by bytes.
    if sum(piece.count(mark) for piece in in_pieces(text) for mark in ",[{") > MAX_VALUES:
        raise Refusal(_("A JSON file can hold at most {limit} values. Split it.", limit=MAX_VALUES))
    try:
        document = json.decode(text)
    except (DecodeError, RecursionError) as error:
        raise Refusal(_("This JSON is damaged: {cause}", cause=str(error)[:200])) from None
    if isinstance(document, dict) and document.get("format") == FORMAT:
        return (_ours(each, place, games) for place, each in _numbered(_creatures(document)))
    entries = document if isinstance(document, list) else [document]
    unknown = Refusal(_("This JSON is neither an export of creatures nor a Foundry actor."))
    if entries and not _theirs(entries[0], _entry(1), games):
        raise unknown
    return (_theirs(each, place, games) or refused(place, "", unknown) for place, each in _numbered(entries))


def _entry(number: int) -> Phrase:
    return _("entry {number}", number=number)


def _numbered(entries: list[Any]) -> Iterator[tuple[Phrase, Any]]:
    return ((_entry(number), each) for number, each in enumerate(entries, start=1))


def _creatures(document: dict[str, Any]) -> list[Any]:
    if document.get("version") != VERSION:
        version = json.encode(document.get("version")).decode()[:SHOWN]
        raise Refusal(
            _("This export is of version {found}; I read version {known}.", found=version, known=VERSION)
        )
    creatures = document.get("creatures")
    return creatures if isinstance(creatures, list) else []


def _theirs(entry: Any, place: Phrase, games: Mapping[str, Formats]) -> Found | None:
    return next(filter(None, (read(entry, place) for game in games.values() for read in game.json)), None)


def _ours(entry: Any, place: Phrase, games: Mapping[str, Formats]) -> Found:
    try:
        creature = convert(entry, Creature)
    except ValidationError as error:
        name = entry.get("name") if isinstance(entry, dict) else None
        why = Refusal(_("This JSON is damaged: {cause}", cause=str(error)[:200]))
        return refused(place, name if isinstance(name, str) else "", why)

    def read(_notes: Notes) -> Sheet:
        if creature.ruleset not in games:
            raise unknown_ruleset(creature.ruleset, games)
        if stray := next(_stray_fields(entry, creature), None):
            raise Refusal(_("A sheet has no field called “{field}”.", field=stray[:SHOWN]))
        return checked(creature.sheet, games[creature.ruleset].vocabulary)

    return Found(place, creature.name, creature.ruleset, read)


def unknown_ruleset(name: str, known: Iterable[str]) -> Refusal:
    return Refusal(_("“{name}” is not a ruleset. Use one of: {known}.", name=name[:SHOWN], known=list(known)))


def _stray_fields(raw: Any, read: object) -> Iterator[str]:
    """The keys that decoding passed over."""
    if isinstance(read, Struct):
        for key, value in raw.items():
            yield from _stray_fields(value, getattr(read, key)) if key in read.__struct_fields__ else [key]
    elif isinstance(read, tuple):
        for pair in zip(raw, read, strict=True):
            yield from _stray_fields(*pair)
