"""What goes into the store and comes out. Ids are Discord snowflakes, and times are Unix seconds."""

from typing import NamedTuple


class FightRow(NamedTuple):
    """Version 1 is a new fight; any other replaces the version before it."""

    id: int
    guild_id: int
    channel_id: int
    name: str
    open: bool
    opened: int  # the interaction that last started or resumed it
    version: int
    document: bytes
    remind_at: int | None = None
    gm_id: int = 0
    log_bytes: int = 0  # of all its log entries, the undone included


class FightSummary(NamedTuple):
    """Enough to list a fight without reading its document."""

    id: int
    channel_id: int
    name: str
    open: bool
    opened: int


class FightDrop(NamedTuple):
    id: int


class ReminderDrop(NamedTuple):
    """Clears a fight's `remind_at`, unless a later version has set it anew."""

    id: int
    version: int


class LogRow(NamedTuple):
    fight_id: int
    id: int  # the interaction's, so that one delivered twice is stored once
    seq: int  # the version of the fight that it made
    live: bool
    document: bytes


class LogMark(NamedTuple):
    """Undo and redo flip `live` on an earlier entry."""

    fight_id: int
    id: int
    live: bool


class LogRewrite(NamedTuple):
    fight_id: int
    id: int
    document: bytes


class LogDrop(NamedTuple):
    """Every entry of a fight."""

    fight_id: int


class RecordRow(NamedTuple):
    """A saved character, creature, encounter or ability, versioned as a fight is."""

    guild_id: int
    owner_id: int
    kind: str
    key: str
    name: str
    version: int
    document: bytes


class RecordDrop(NamedTuple):
    guild_id: int
    owner_id: int
    kind: str
    key: str


class ShareRow(NamedTuple):
    """Lets a GM see and change a character. It replaces any other share of that character."""

    guild_id: int
    owner_id: int
    kind: str
    key: str
    gm_id: int


class ShareDrop(NamedTuple):
    guild_id: int
    owner_id: int
    kind: str
    key: str


class SharedRecord(NamedTuple):
    """Enough to list a shared character without reading its document."""

    owner_id: int
    kind: str
    key: str
    name: str


class SettingsRow(NamedTuple):
    guild_id: int
    document: bytes


class DraftRow(NamedTuple):
    """Something that a button will finish later."""

    id: int
    guild_id: int
    owner_id: int
    created: int
    document: bytes


class DraftDrop(NamedTuple):
    """Conflicts if the draft is gone, so that a double click applies once."""

    id: int


class DepartureRow(NamedTuple):
    """The bot has left this server."""

    guild_id: int
    left_at: int


class DepartureDrop(NamedTuple):
    guild_id: int


class SyncRow(NamedTuple):
    """The application that the database belongs to, and a hash of the commands last sent to Discord."""

    application_id: int
    fingerprint: str


class SyncDrop(NamedTuple):
    application_id: int


Write = (
    FightRow
    | FightDrop
    | ReminderDrop
    | LogRow
    | LogMark
    | LogRewrite
    | LogDrop
    | RecordRow
    | RecordDrop
    | ShareRow
    | ShareDrop
    | SettingsRow
    | DraftRow
    | DraftDrop
    | DepartureRow
    | DepartureDrop
    | SyncRow
    | SyncDrop
)
