"""What has happened on a card: a line to a blow, with its rolls in small text under it."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from cogs.cards.events import event_text, kind_of, line
from cogs.cards.numbers import is_shown, modifiers_text
from cogs.cards.passages import Passage, passages
from cogs.cards.tracker import row
from cogs.language import Language
from cogs.text import Markup, bold, capital, clip, escape, fitted
from combat.engine.events import CombatantSnapshot, CoreEvent, Event, Role
from combat.engine.rolls import Modifier, Roll, RolledDice
from combat.engine.ruleset import Ruleset
from combat.grid.notation import cell_name
from combat.service import View
from combat.text import _

_MOST_LINES = 100  # of one action; a card has no room for more
_MOST_CLAUSES = _MOST_ROLLS = 20
_LONGEST_BLOW, _LONGEST_ROLLS = 900, 900  # characters
_MOST_RESTORED, _RESTORED_ROOM = 8, 200
# A turn's card says these in its text and title, so its story leaves them out.
_ANNOUNCED = {
    kind.name
    for kind in (
        CoreEvent.TURN,
        CoreEvent.UNSEEN_TURN,
        CoreEvent.STARTED,
        CoreEvent.ROUND,
        CoreEvent.EARLY_ROUND,
    )
}
_TESTS = (CoreEvent.PASSES, CoreEvent.FAILS, CoreEvent.PASSES_DC, CoreEvent.FAILS_DC)
_NEW_SENTENCE = ". "
_SET_VALUES = {kind.name for kind in (CoreEvent.PLACED, CoreEvent.MOVES, CoreEvent.STANDS)}


class PendingBlow(NamedTuple):
    attacker: CombatantSnapshot
    target: CombatantSnapshot
    total: int


class Line(NamedTuple):
    text: str
    rolls: tuple[str, ...] = ()
    prominent: tuple[str, ...] = ()  # the modifiers that are shown when the rolls have no room
    pending: PendingBlow | None = None  # the line gives way to the one that answers this blow


class Story(NamedTuple):
    lines: tuple[Line, ...] = ()
    left_out: int = 0


def is_undo_or_redo(view: View) -> bool:
    return bool(view.events) and view.events[0].kind in (CoreEvent.UNDONE.name, CoreEvent.REDONE.name)


def story_after(
    reader: Language, view: View, earlier: Story | None = None, *, announced: bool = False
) -> Story:
    """The story after one more action. `announced` is for a card that begins a turn."""
    if view.events and view.events[0].kind == CoreEvent.UNDONE.name:
        return _undone(reader, view)
    lines, left_out = list(earlier.lines if earlier else ()), earlier.left_out if earlier else 0
    found = passages(view.rules, view.events)
    if announced and not is_undo_or_redo(view):
        found = (each for each in found if each.rolls or not (each.head and each.head.kind in _ANNOUNCED))
    for passage in islice(found, _MOST_LINES):
        new = _line(reader, view.rules, passage)
        if answered := _announcing_line(view.rules, passage, lines):
            lines.remove(answered)
            new = new._replace(rolls=answered.rolls + new.rolls, prominent=answered.prominent + new.prominent)
        lines.append(new)
    return Story(tuple(lines), left_out + sum(1 for _passage in found))


def story_text(reader: Language, story: Story, limit: int) -> tuple[str, bool]:
    """The story within `limit` characters, and whether all of it fits. The rolls are the first to go."""
    if not story.lines:
        return "", True
    lines = _gathered(reader, story.lines)
    whole = "\n".join(filter(None, (_with_small_text(each.text, each.rolls) for each in lines)))
    if len(whole) <= limit and not story.left_out:
        return whole, True
    short = list(filter(None, (_with_small_text(each.text, each.prominent) for each in lines)))
    if story.left_out:
        short.append(" " * limit)  # never fits, so the count of those left out takes its place
    count = len(short) + max(0, story.left_out - 1)
    return fitted(short, count, limit, lambda n: reader(_("… and {n} more, under Details", n=n))), False


def _with_small_text(text: str, small: Sequence[str]) -> str:
    return f"{text}\n-# {clip(' · '.join(small), _LONGEST_ROLLS)}".lstrip() if small else text


def _gathered(reader: Language, lines: Sequence[Line]) -> list[Line]:
    """Puts the blows that wait for one defender on one line, and counts lines that repeat."""
    waiting: dict[int, list[Line]] = {}
    for each in lines:
        if each.pending:
            waiting.setdefault(each.pending.target.id, []).append(each)
    gathered = []
    for each, repeats in groupby(lines):
        if each.pending is None:
            times = len(list(repeats))
            gathered.append(each._replace(text=f"{each.text} ×{times}") if times > 1 and each.text else each)
        elif blows := waiting.pop(each.pending.target.id, None):
            gathered.append(_attacks_on(reader, each.pending.target, blows) if len(blows) > 1 else each)
    return gathered


def _attacks_on(reader: Language, target: CombatantSnapshot, blows: list[Line]) -> Line:
    totals: dict[str, list[str]] = {}
    for blow in filter(None, (each.pending for each in blows)):
        totals.setdefault(blow.attacker.name, []).append(reader(blow.total))
    listed = Markup(", ".join(f"{escape(name)} ({', '.join(each)})" for name, each in totals.items()))
    text = reader(_("{target} is attacked by {attackers}.", target=bold(target.name), attackers=listed))
    return Line(
        clip(f"⚔️ {text}", _LONGEST_BLOW),
        tuple(roll for each in blows for roll in each.rolls),
        tuple(dict.fromkeys(modifier for each in blows for modifier in each.prominent)),
    )


def _announcing_line(rules: Ruleset, passage: Passage, lines: list[Line]) -> Line | None:
    """The earlier line that announced the blow which this passage settles."""
    first, head = passage.rolls[0] if passage.rolls else None, passage.head
    if not (first and first.who and head and kind_of(rules, first).role is Role.ANSWERED):
        return None
    named, wanted = {each.id for each in (head.who, head.target) if each}, (first.who.id, first.amount)
    for each in lines:
        if (blow := each.pending) and (blow.attacker.id, blow.total) == wanted and blow.target.id in named:
            return each
    return None


def _line(reader: Language, rules: Ruleset, passage: Passage) -> Line:
    head, rolls = passage.head, passage.rolls[:_MOST_ROLLS]
    if head and passage.in_use and not passage.is_blow:
        small = (
            event_text(reader, rules, roll, brief=True) for roll in rolls if _adds_to_the_line(rules, roll)
        )
        text = _with_clauses(
            reader, rules, passage, line(reader, rules, head), head.who, _separator_after(rules, head)
        )
        return Line(clip(text, _LONGEST_BLOW), tuple(filter(None, small)), _prominent(reader, rules, rolls))
    if head is None or not passage.is_blow:
        small = (event_text(reader, rules, roll) for roll in rolls)
        return Line(
            line(reader, rules, head) if head else "",
            tuple(filter(None, small)),
            _prominent(reader, rules, rolls),
        )
    pending = None
    if passage.awaits_defence and head.who and head.target:
        pending = PendingBlow(head.who, head.target, head.amount or 0)
    small = (event_text(reader, rules, roll, brief=True) for roll in _rolls_of_blow(rules, passage))
    return Line(
        clip(_blow(reader, rules, passage, head), _LONGEST_BLOW),
        tuple(filter(None, small)),
        _prominent(reader, rules, rolls),
        pending,
    )


def _blow(reader: Language, rules: Ruleset, passage: Passage, head: Event) -> str:
    """`A hits B in the torso, 28 against 16: loses 19 HP, stunned. A fumbles.`"""
    text = line(reader, rules, head)
    subject = None  # whom a clause with no name is about
    if passage.role is not Role.PENDING:
        subject = head.who if passage.role is Role.DEFENCE else head.target or head.who
        text = _with_totals(reader, rules, passage, head, text)
    return _with_clauses(reader, rules, passage, text, subject, ": ")


def _with_clauses(
    reader: Language,
    rules: Ruleset,
    passage: Passage,
    text: str,
    subject: CombatantSnapshot | None,
    separator: str,
) -> str:
    """A clause about the subject names nobody. An ability's test is a sentence, and its results the next."""
    in_use = passage.in_use and not passage.is_blow
    for clause in _without_renewed(passage.clauses[:_MOST_CLAUSES]):
        kind = kind_of(rules, clause)
        if kind is CoreEvent.SET_OFF:
            text, subject, in_use = f"{text} {kind.icon} {escape(clause.text)}:", None, True
        elif (
            kind.brief
            and subject
            and clause.who
            and clause.who.id == subject.id
            and not (in_use and kind in _TESTS)
        ):
            if kind is CoreEvent.HURT and not in_use:  # a blow names two, so this says whose HP they are
                brief = event_text(reader, rules, clause).removesuffix(".")
            else:
                brief = event_text(reader, rules, clause, brief=True)
            text = f"{text[:-1]}{separator}{capital(brief) if separator == _NEW_SENTENCE else brief}."
            separator = ", "
        else:
            text = f"{text} {event_text(reader, rules, clause)}"
            subject, separator = clause.who if in_use else None, _separator_after(rules, clause)
    return f"{text[:-1]}." if text.endswith(":") else text


def _separator_after(rules: Ruleset, event: Event) -> str:
    """What joins an event's own wording to a brief clause."""
    kind = kind_of(rules, event)
    if kind.role is Role.LINE:
        return ": "
    return ", " if kind.brief and kind not in _TESTS else _NEW_SENTENCE


def _adds_to_the_line(rules: Ruleset, event: Event) -> bool:
    """Damage that is only a number does not: the line says how much was lost."""
    if not event.roll or kind_of(rules, event) is not CoreEvent.DAMAGE_ROLL:
        return True
    steps = filter(is_shown, event.roll.steps)
    return bool(event.roll.rolled) or any(not isinstance(step, Modifier) or step.reason for step in steps)


def _without_renewed(clauses: list[Event]) -> Iterator[Event]:
    """Leaves out the end of an effect that the same blow puts on again."""
    for index, clause in enumerate(clauses):
        renewed = clause.kind == CoreEvent.EFFECT_ENDED.name and any(
            (later.kind, later.who, later.what) == (CoreEvent.EFFECT.name, clause.who, clause.what)
            for later in clauses[index:]
        )
        if not renewed:
            yield clause


def _with_totals(reader: Language, rules: Ruleset, passage: Passage, head: Event, text: str) -> str:
    own, other = (_total(rules, passage, named) for named in (head.who, head.target))
    if own is None or head.target is None:
        return text
    outcome = Markup(text[:-1])  # without its full stop
    if other is None:
        return reader(_("{outcome} with {total}.", outcome=outcome, total=own))
    return reader(_("{outcome}, {total} against {other}.", outcome=outcome, total=own, other=other))


def _total(rules: Ruleset, passage: Passage, who: CombatantSnapshot | None) -> int | None:
    """The total of this combatant's side of the blow, if the reader may know it."""
    for event in passage.rolls:
        role = kind_of(rules, event).role
        if (
            who
            and event.who
            and event.who.id == who.id
            and role in (Role.ATTACK, Role.ANSWERED, Role.OPPOSED)
        ):
            return event.roll.total if event.roll else event.amount
    return None


def _rolls_of_blow(rules: Ruleset, passage: Passage) -> Iterator[Event]:
    """Leaves out minor rolls, saves whose result is a clause, and totals that the line already gives."""
    of_the_blow = takewhile(lambda clause: clause.kind != CoreEvent.SET_OFF.name, passage.clauses)
    settled = {clause.what for clause in of_the_blow if clause.what}
    # One roll meets all of an ability's targets, so the line has no totals.
    has_totals = not (passage.in_use and passage.head) or _total(rules, passage, passage.head.who) is not None
    for event in passage.rolls[:_MOST_ROLLS]:
        role, roll = kind_of(rules, event).role, event.roll
        if roll is None:
            if role is not Role.ANSWERED:
                yield event
        elif roll.total is None and not roll.partial:  # the table needs these modifiers for its own dice
            yield event
        elif role is Role.DETAIL or event.what in settled:
            continue
        elif role is Role.ROLL and roll.partial and passage.clauses and passage.role is not Role.PENDING:
            # Damage with a secret step: what is known of it would not add up to the total.
            yield replace(event, roll=replace(roll, total=None))
        elif role is Role.ROLL or not has_totals or _has_arithmetic(roll):
            yield event


def _has_arithmetic(roll: Roll) -> bool:
    steps = [step for step in roll.steps if is_shown(step)]
    if roll.partial:
        return bool(steps or roll.rolled)
    return len(steps) > 1 or any(isinstance(step, RolledDice) for step in steps)


def _prominent(reader: Language, rules: Ruleset, rolls: Sequence[Event]) -> tuple[str, ...]:
    reasons = rules.event_kinds.phrasing().prominent
    steps = (step for event in rolls if event.roll for step in event.roll.steps)
    found = [step for step in steps if isinstance(step, Modifier) and step.value and step.reason in reasons]
    return (modifiers_text(reader, found),) if found else ()


def _undone(reader: Language, view: View) -> Story:
    """What was undone, without the values that it led to, and then the values that are back."""
    marker, *events = view.events
    found = (passage for passage in passages(view.rules, events) if passage.head)
    lines = [Line(line(reader, view.rules, marker))]
    for passage in islice(found, _MOST_LINES):
        passage.head = passage.head and _without_values(passage.head)
        passage.clauses = list(map(_without_values, passage.clauses))
        lines.append(Line(f"> {_line(reader, view.rules, passage).text}"))
    changed = dict.fromkeys(
        event.who.id
        for event in events
        if event.who and (event.pool or event.was or event.kind in _SET_VALUES)
    )
    restored = [view.fight.combatants[key] for key in changed if key in view.fight.combatants]
    if restored:
        lines.append(Line("\n" + reader(_("Back to:"))))
    for combatant in restored[:_MOST_RESTORED]:
        place = f" · {cell_name(combatant.at)}" if combatant.at else ""
        lines.append(Line(row(reader, view, combatant, _RESTORED_ROOM) + place))
    if len(restored) > _MOST_RESTORED:
        lines.append(Line(f"+{len(restored) - _MOST_RESTORED}"))
    return Story(tuple(lines), sum(1 for _passage in found))


def _without_values(event: Event) -> Event:
    return replace(event, pool=None, was=None)
