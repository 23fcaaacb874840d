"""The stored formats, and the one function that upgrades them."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from combat.engine.actions import AnyAction, Load
from combat.engine.events import Event
from combat.engine.secrets.views import NpcDetail
from combat.engine.state.combatant import CarriedState, Combatant
from combat.engine.state.fight import Fight
from combat.engine.state.game_data import read_game_data
from combat.engine.state.undo import Patch
from combat.refusals import Refusal
from combat.service.storage import format_1
from combat.sheets.abilities.model import Ability
from combat.sheets.model import NO_SHEET, Creature, Sheet
from combat.text import _

FORMAT = 2
# For each older format, what turns a document of it, as plain JSON, into one of the next.
_UPGRADES: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {1: format_1.upgrade}


class Document(Struct):
    format: int = FORMAT


class SavedFight(Document, kw_only=True):
    fight: Fight
    head: int = 0  # the log entry that undo would take back
    undone: tuple[int, ...] = ()  # the entries that redo would bring back, the next one last
    # Only in the document, which holds a sheet once however many have it. `encode_fight` writes them.
    shared_sheets: tuple[tuple[list[int], Sheet], ...] = ()  # each after the ids of those who have it
    full_size: int = 0  # in bytes, with each combatant's sheet counted

    def __post_init__(self) -> None:
        sides: dict[str, str] = {}  # one string for each, since most actions compare everyone's
        for keys, sheet in self.shared_sheets:
            for combatant in map(self.fight.combatants.__getitem__, keys):
                combatant.sheet, combatant.side = sheet, sides.setdefault(combatant.side, combatant.side)
        self.shared_sheets = ()


class CharacterState(Struct, frozen=True, omit_defaults=True):
    """The part of a saved character that fights change."""

    carried: CarriedState = CarriedState()
    link: str = ""  # the link of its last fight, or the id of the interaction that changed it since
    channel: int = 0  # of the fight that has it now


class LastChange(Struct, frozen=True):
    """What `/undo` needs to take back a change that was made between fights."""

    id: int  # of the interaction
    channel: int
    by_owner: bool  # or else by the GM whom the character is shared with
    characters: int  # how many it changed
    before: CharacterState


class SheetChange(Struct, frozen=True):
    owner: int
    name: str
    before: CharacterState
    after: CharacterState


class EntryEvents(Document, kw_only=True):
    """The part of a log entry that is needed to show the log."""

    round: int
    events: list[Event]


class LogEntry(EntryEvents, kw_only=True):
    user: int
    parent: int = 0
    back: Patch | None = None
    forward: Patch | None = None
    sheets: tuple[SheetChange, ...] = ()
    harmless: bool = False  # a player's action that rolled no die and revealed nothing


class ActionDraft(Document, kw_only=True):
    """An action too long to fit in a button."""

    action: AnyAction


class LibraryItem(Document, kw_only=True):
    name: str
    ruleset: str


class SavedSheet(LibraryItem, kw_only=True):
    """A character, or an entry of a bestiary."""

    sheet: Sheet
    state: CharacterState = CharacterState()
    last_change: LastChange | None = None
    chosen: int = 0  # the interaction that last made it the one to join with

    @classmethod
    def of(cls, creature: Creature) -> "SavedSheet":
        return cls(name=creature.name, ruleset=creature.ruleset, sheet=creature.sheet)


class SavedEncounter(LibraryItem, kw_only=True):
    load: Load


class SavedAbility(LibraryItem, kw_only=True):
    ability: Ability


class SheetDraft(Document, kw_only=True):
    """What was typed into a form, and the sheets that are waiting to be imported."""

    typed: dict[str, str] = {}
    sheets: list[SavedSheet] = []


class ServerSettings(Document, kw_only=True):
    language: str = ""  # the GM's own, if empty
    ruleset: str = ""
    gm_role: int | None = None
    npc_detail: NpcDetail = NpcDetail.WORDS
    open_dice: bool = False
    reminder_hours: int = 0


AnyDocument = TypeVar("AnyDocument", bound=Document)
encode = msgspec.json.Encoder().encode


class EncodedCombatant(NamedTuple):
    without_sheet: Raw
    sheet: bytes


class EncodedFight(NamedTuple):
    document: bytes
    full_size: int
    combatants: dict[int, EncodedCombatant]


def encode_fight(saved: SavedFight, unchanged: Mapping[int, EncodedCombatant]) -> EncodedFight:
    """The combatants in `unchanged` are not encoded again."""
    encoded, parts, holders = {}, {}, dict[bytes, list[int]]()
    sheets: dict[int, bytes] = {}  # by their identity, since a group's members have the very same one
    for key, combatant in saved.fight.combatants.items():
        parts[key], sheet = encoded[key] = unchanged.get(key) or _encode_combatant(combatant, sheets)
        holders.setdefault(sheet, []).append(key)
    fight = encode(replace(saved.fight, combatants=parts))
    full_size = len(fight) + sum(len(sheet) * len(keys) for sheet, keys in holders.items())
    document = {
        "format": FORMAT,
        "fight": Raw(fight),
        "head": saved.head,
        "undone": saved.undone,
        "shared_sheets": [(keys, Raw(sheet)) for sheet, keys in holders.items()],
        "full_size": full_size,
    }
    return EncodedFight(encode(document), full_size, encoded)


def _encode_combatant(combatant: Combatant, sheets: dict[int, bytes]) -> EncodedCombatant:
    if (key := id(combatant.sheet)) not in sheets:
        sheets[key] = encode(combatant.sheet)
    return EncodedCombatant(Raw(encode(replace(combatant, sheet=NO_SHEET))), sheets[key])


def decode(data: bytes, kind: type[AnyDocument]) -> AnyDocument:
    """`format` is always written first, so a current document is read in one pass."""
    if data.startswith(b'{"format":%d,' % FORMAT):
        document: AnyDocument = decoder(kind).decode(data)
        return document
    return msgspec.convert(upgrade(msgspec.json.decode(data)), kind, str_keys=True, dec_hook=read_game_data)


def upgrade(plain: dict[str, Any]) -> dict[str, Any]:
    if plain["format"] > FORMAT:
        raise Refusal(
            _("This was saved by a newer version of Runda. Ask whoever hosts the bot to upgrade it.")
        )
    for version in range(plain["format"], FORMAT):
        plain = _UPGRADES[version](plain)
    return {**plain, "format": FORMAT}


@cache
def decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, dec_hook=read_game_data)
