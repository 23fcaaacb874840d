"""What goes in at the door, and what comes out."""

from collections.abc import Callable, Iterable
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
    spellings: Callable[[str], Iterable[str]] = lambda _term: ()
    # A button says which fight, and which turn or decision, it was made for.
    fight: int = 0
    serial: int = 0
    draft: int = 0

    @property
    def milliseconds(self) -> int:
        return (self.id >> 22) + _DISCORD_EPOCH_MS


class View(NamedTuple):
    """A fight and some of its events, as one reader may know them."""

    fight: Fight
    rules: Ruleset
    events: list[Event]


class Outcome(NamedTuple):
    """An action that has been saved."""

    entry: int
    public: View
    private: View | None  # in its place, when nothing happened that the players could know of
    new_turn: bool
    pings: list[int]  # those whose move it has become
    remarks: tuple[Phrase, ...] = ()  # on saved sheets, which are no part of the story
    offers: tuple[Offer, ...] = ()  # that go with the remarks
    confidential: bool = False  # the options that were typed hold a secret
