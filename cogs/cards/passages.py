"""Sorts an action's events into passages, each of which is a line on a card with its rolls under it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from cogs.cards.events import kind_of
from combat.engine.events import NEW_ROUND, CoreEvent, Event, Role
from combat.engine.ruleset import Ruleset

_BEGINS_A_BLOW = (Role.ATTACK, Role.ANSWERED)
_BLOW_LINES = (Role.PENDING, Role.OUTCOME, Role.DEFENCE)
_BEGINS_A_USE = {kind.name for kind in (CoreEvent.CASTS, CoreEvent.USES, CoreEvent.SET_OFF, CoreEvent.IS_IN)}
_ENDS_A_USE = {*NEW_ROUND, CoreEvent.TURN.name, CoreEvent.UNSEEN_TURN.name, CoreEvent.TURN_RESUMES.name}
_NEW_EFFECT = {CoreEvent.EFFECT.name, CoreEvent.TIMED_EFFECT.name}


@dataclass(slots=True)
class Passage:
    head: Event | None = None  # begins the line; rolls may come before it
    role: Role = Role.LINE  # the head's
    clauses: list[Event] = field(default_factory=list)
    rolls: list[Event] = field(default_factory=list)
    in_use: bool = False  # it is part of an ability's use, in which each target has one line

    @property
    def is_blow(self) -> bool:
        return self.role in _BLOW_LINES

    @property
    def awaits_defence(self) -> bool:
        """Whether it is a blow with a total, against which nothing has been rolled yet."""
        has_total = self.head is not None and self.head.amount is not None
        return self.role is Role.PENDING and has_total and not self.clauses and len(self.rolls) <= 1

    def is_about(self, event: Event) -> bool:
        """Whether the event's `who` is named by the head. Before there is a head, any event belongs."""
        if self.head is None or event.who is None:
            return True
        who, target = self.head.who, self.head.target
        return event.who.id in (who and who.id, target and target.id)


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
    current, in_use = Passage(), False
    for event in _without_held_conditions(events):
        in_use = event.kind in _BEGINS_A_USE or (in_use and event.kind not in _ENDS_A_USE)
        kind = kind_of(rules, event)
        if not _belongs(current, event, kind.role, is_roll=not kind.icon):
            if current.head or current.rolls:
                yield current
            current = Passage()
        if not kind.icon:
            current.rolls.append(event)
        elif current.head is None:
            current.head, current.role, current.in_use = event, kind.role, in_use
        elif _only_names_the_effect(current, event):
            current.head = event
        elif kind.role is Role.CLAUSE:
            current.clauses.append(event)
    if current.head or current.rolls:
        yield current


def _only_names_the_effect(current: Passage, effect: Event) -> bool:
    """Whether the passage says no more than the effect's own line: an ability of that name was set off."""
    head = current.head
    return bool(
        head
        and not current.clauses
        and effect.kind in _NEW_EFFECT
        and (head.kind, head.text) == (CoreEvent.SET_OFF.name, effect.what or effect.text)
    )


def _without_held_conditions(events: Iterable[Event]) -> Iterator[Event]:
    """An effect's own line names the conditions that it holds."""
    holder: Event | None = None
    for event in events:
        if event.contents:
            holder = event
        elif event.kind in _NEW_EFFECT and holder and holder.contents:
            if event.who == holder.who and event.what in holder.contents.conditions:
                continue
            holder = None
        yield event


def _belongs(current: Passage, event: Event, role: Role, *, is_roll: bool) -> bool:
    if role in _BEGINS_A_BLOW:
        # A blow that is rolled at the table may be announced before its modifiers.
        return not current.rolls and current.role is Role.PENDING and current.is_about(event)
    if (
        is_roll
        and current.head
        and not current.is_blow
        and any(_is_same_roll(event, each) for each in current.rolls)
    ):
        return False  # the same roll again belongs to the next line
    if is_roll or current.head is None:
        return current.is_about(event)
    if role not in (Role.CLAUSE, Role.DETAIL) or not current.is_about(event):
        return False
    if current.awaits_defence and event.who == current.head.who:
        return False  # the attacker's fumble or STA, which would keep the blow out of the defender's list
    if event.kind == CoreEvent.SET_OFF.name:  # only what the attacker's hit sets off is part of the blow
        return current.role is Role.OUTCOME and event.who == current.head.who and not event.squares
    if current.head.kind in (CoreEvent.CASTS.name, CoreEvent.USES.name):
        return event.kind == CoreEvent.TIRED.name  # its price
    is_of_a_target = current.role is Role.CLAUSE or current.head.kind == CoreEvent.IS_IN.name
    return current.is_blow or (current.in_use and is_of_a_target)


def _is_same_roll(one: Event, other: Event) -> bool:
    return (one.kind, one.who, one.target, one.what) == (other.kind, other.who, other.target, other.what)
