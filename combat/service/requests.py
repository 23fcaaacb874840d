"""The service's request and result types."""

from typing import NamedTuple

from combat.engine.events import Event
from combat.engine.ruleset import Offer, Ruleset
from combat.engine.state.fight import Fight
from combat.text import Phrase

_DISCORD_EPOCH_MS = 1_420_070_400_000


class Request(NamedTuple):
    """Who is asking, and where."""

    id: int  # the interaction's snowflake
    guild: int
    channel: int
    user: int
    language: str = "en"
    manager: bool = False  # has Manage Server
    roles: tuple[int, ...] = ()
    # From a control's custom id: its fight, its turn or decision, and its stored draft. 0 for none.
    fight: int = 0
    serial: int = 0
    draft: int = 0

    @property
    def milliseconds(self) -> int:
        return (self.id >> 22) + _DISCORD_EPOCH_MS


class View(NamedTuple):
    """A fight and some of its events, as the GM or the players may know them."""

    fight: Fight
    rules: Ruleset
    events: list[Event]


class Outcome(NamedTuple):
    """An action that has been saved."""

    entry: int  # the log entry's id
    public: View
    private: View | None  # shown instead, to the caller alone, if the players saw nothing happen
    new_turn: bool
    pings: list[int]  # the users who now have to act
    remarks: tuple[Phrase, ...] = ()  # about saved sheets; they are not logged
    offers: tuple[Offer, ...] = ()  # buttons that go with the remarks
    confidential: bool = False  # the options that were typed hold a secret
