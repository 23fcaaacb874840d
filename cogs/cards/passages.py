"""Sorts an action's events into passages, each of which is a line on a card with its rolls under it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from cogs.cards.events import kind_of
from combat.engine.events import CoreEvent, Event, Role
from combat.engine.ruleset import Ruleset

_BEGINS_A_BLOW = (Role.ATTACK, Role.ANSWERED)
_BLOW_LINES = (Role.PENDING, Role.OUTCOME, Role.DEFENCE)


@dataclass(slots=True)
class Passage:
    head: Event | None = None  # begins the line; rolls may come before it
    role: Role = Role.LINE  # the head's
    clauses: list[Event] = field(default_factory=list)
    rolls: list[Event] = field(default_factory=list)

    @property
    def is_blow(self) -> bool:
        return self.role in _BLOW_LINES

    def is_about(self, event: Event) -> bool:
        """Whether the event's `who` is named by the head. Before there is a head, any event belongs."""
        if self.head is None or event.who is None:
            return True
        return any(named and named.id == event.who.id for named in (self.head.who, self.head.target))


def passages(rules: Ruleset, events: Iterable[Event]) -> Iterator[Passage]:
    """A save that costs the turn, as shaking off a stun does, is told by the line of the lost turn alone."""
    save: Event | None = None
    held: list[Passage] = []  # the save's passage, and those of the effects that it ended
    for passage in _split(rules, events):
        head = passage.head
        if save and head and head.who == save.who:
            if head.kind == CoreEvent.EFFECT_ENDED.name:
                held.append(passage)
                continue
            if head.kind == CoreEvent.TURN_LOST.name and head.what == save.what:
                passage.rolls[:0], held = held[0].rolls, []
        yield from held
        if head and head.kind == CoreEvent.PASSES.name:
            save, held = head, [passage]
        else:
            save, held = None, []
            yield passage
    yield from held


def _split(rules: Ruleset, events: Iterable[Event]) -> Iterator[Passage]:
    current = Passage()
    for event in events:
        kind = kind_of(rules, event)
        if not _belongs(current, event, kind.role, is_roll=not kind.icon):
            if current.head or current.rolls:
                yield current
            current = Passage()
        if not kind.icon:
            current.rolls.append(event)
        elif current.head is None:
            current.head, current.role = event, kind.role
        elif kind.role is Role.CLAUSE:
            current.clauses.append(event)
    if current.head or current.rolls:
        yield current


def _belongs(current: Passage, event: Event, role: Role, *, is_roll: bool) -> bool:
    if role in _BEGINS_A_BLOW:
        # A blow that is rolled at the table may be announced before its modifiers.
        return not current.rolls and current.role is Role.PENDING and current.is_about(event)
    if (
        is_roll
        and current.head
        and not current.is_blow
        and any(_alike(event, each) for each in current.rolls)
    ):
        return False  # the same roll again belongs to the next line
    if is_roll or current.head is None:
        return current.is_about(event)
    return role in (Role.CLAUSE, Role.DETAIL) and current.is_blow and current.is_about(event)


def _alike(one: Event, other: Event) -> bool:
    return (one.kind, one.who, one.target, one.what) == (other.kind, other.who, other.target, other.what)
