"""The schema. A document comes last in its row, so that SQLite reads the other columns without it."""

from typing import Any, ClassVar

from sqlalchemy import BigInteger, Index, Integer, Text, text
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

# SQLite's INTEGER has 64 bits, and as a primary key it needs no separate index.
INT64 = BigInteger().with_variant(Integer(), "sqlite")


class Base(DeclarativeBase):
    type_annotation_map: ClassVar[dict[Any, Any]] = {int: INT64, str: Text()}


def _partial_index(name: str, column: str, where: str, *, unique: bool = False) -> Index:
    return Index(name, column, unique=unique, sqlite_where=text(where), postgresql_where=text(where))


class Fight(Base):
    __tablename__ = "fights"
    __table_args__ = (
        Index("fights_by_guild", "guild_id"),
        Index("fights_by_gm", "gm_id", "guild_id"),
        Index("fights_by_channel", "channel_id", "open", "opened"),
        _partial_index("one_open_fight", "channel_id", "open", unique=True),
        _partial_index("fights_by_reminder", "remind_at", "remind_at IS NOT NULL"),
    )

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    guild_id: Mapped[int]
    channel_id: Mapped[int]
    name: Mapped[str]
    open: Mapped[bool]
    opened: Mapped[int]
    version: Mapped[int]
    remind_at: Mapped[int | None]
    gm_id: Mapped[int] = mapped_column(server_default="0")
    log_bytes: Mapped[int] = mapped_column(server_default="0")
    document: Mapped[bytes]


class LogEntry(Base):
    __tablename__ = "log"
    __table_args__ = (Index("log_in_order", "fight_id", "seq"),)

    fight_id: Mapped[int] = mapped_column(primary_key=True)
    id: Mapped[int] = mapped_column(primary_key=True)
    seq: Mapped[int]
    live: Mapped[bool]
    document: Mapped[bytes]


class Record(Base):
    __tablename__ = "records"

    guild_id: Mapped[int] = mapped_column(primary_key=True)
    owner_id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    version: Mapped[int]
    document: Mapped[bytes]


class Share(Base):
    """A character that its owner has shared with a GM. The key is its record's."""

    __tablename__ = "shares"
    __table_args__ = (Index("shares_by_gm", "gm_id", "guild_id"),)

    guild_id: Mapped[int] = mapped_column(primary_key=True)
    owner_id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    gm_id: Mapped[int]


class GuildSettings(Base):
    __tablename__ = "settings"

    guild_id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    document: Mapped[bytes]


class Draft(Base):
    __tablename__ = "drafts"
    __table_args__ = (Index("drafts_by_owner", "owner_id"),)

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    guild_id: Mapped[int]
    owner_id: Mapped[int]
    created: Mapped[int]
    document: Mapped[bytes]


class Departure(Base):
    """A server that the bot has left, and whose data is waiting to be deleted."""

    __tablename__ = "departures"

    guild_id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    left_at: Mapped[int]


class CommandSync(Base):
    """The Discord application that the database belongs to, and a hash of the commands that it was sent."""

    __tablename__ = "command_syncs"

    application_id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    fingerprint: Mapped[str]


fights = Base.metadata.tables["fights"]
log = Base.metadata.tables["log"]
records = Base.metadata.tables["records"]
shares = Base.metadata.tables["shares"]
settings = Base.metadata.tables["settings"]
drafts = Base.metadata.tables["drafts"]
departures = Base.metadata.tables["departures"]
command_syncs = Base.metadata.tables["command_syncs"]
