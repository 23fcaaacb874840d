"""Events as lines: the outcome first, the arithmetic after."""

from collections.abc import Iterator
from functools import cache
from itertools import chain

from cogs.cards.numbers import pool_text, roll_text, signed
from cogs.language import Language
from cogs.text import Markup, bold, capital, clip, escape, fitted
from combat.engine.events import CombatantSnapshot, CoreEvent, Event, EventKind
from combat.engine.ruleset import Ruleset
from combat.sheets.change import Change
from combat.sheets.stats import write_sheet
from combat.text import Phrase, Text, _, ngettext, term

_LONGEST_LINE, _LONGEST_PART = 700, 1200


def kind_of(rules: Ruleset, event: Event) -> EventKind:
    return _kinds(rules.event_kinds)[event.kind]


def line(reader: Language, rules: Ruleset, event: Event) -> str:
    """One event as text. Empty for a roll that has nothing to show."""
    kind = kind_of(rules, event)
    pool = event.pool and pool_text(reader, event.pool)
    if event.was:
        pool = f"{pool_text(reader, event.was) or '—'} → {pool or '—'}"
    notes = [_change(reader, change) for change in event.changes]
    if event.what and event.text:
        notes.append(escape(event.text))
    blanks: dict[str, Text] = {
        "who": _name(event.who, kind),
        "target": _name(event.target, kind),
        "amount": event.amount or 0,
        "what": term(event.what) if event.what else event.text,
        "text": event.text,
        "pool": Markup(f" ({pool})" if pool else ""),
        "note": Markup(f" ({', '.join(notes)})" if notes else ""),
        "before": event.before or 0,
    }
    if event.revision:
        written = (write_sheet(part, rules.vocabulary, reader.code) for part in event.revision)
        blanks["revision"] = " → ".join(
            clip(text.replace("\n", ", "), _LONGEST_PART) or "—" for text in written
        )
    if kind is CoreEvent.TIMED_EFFECT:
        blanks["rounds"] = ngettext("{n} round", "{n} rounds", event.amount or 0)
    text = reader(Phrase(kind.wording, blanks))
    if kind.icon:
        return f"{kind.icon} {text}"
    text = capital(text) if reader.gettext(kind.wording).startswith("{what}") else text
    sums = roll_text(reader, event.roll) if event.roll else None
    return "" if sums == "" else clip(f"{text}: {sums}" if sums else text, _LONGEST_LINE)


def events_text(reader: Language, rules: Ruleset, events: list[Event], limit: int) -> str:
    """The events as lines within `limit` characters. A last line counts those that don't fit."""

    def more(count: int) -> str:
        return "> " + reader(_("… and {n} more, under Details", n=count))

    def written(part: list[tuple[Event, int]]) -> Iterator[str]:
        texts = ((line(reader, rules, event), times) for event, times in part)
        return (text if times == 1 else f"{text} ×{times}" for text, times in texts if text)

    merged = _merge_repeats(events)
    outcomes = [each for each in merged if kind_of(rules, each[0]).icon]
    arithmetic = [each for each in merged if not kind_of(rules, each[0]).icon]
    if events and events[0].kind == CoreEvent.UNDONE.name:
        outcomes, arithmetic = outcomes[:1], outcomes[1:]
    lines = chain(written(outcomes), (f"> {text}" for text in written(arithmetic)))
    return fitted(lines, len(outcomes) + len(arithmetic), limit, more)


def _merge_repeats(events: list[Event]) -> list[tuple[Event, int]]:
    """Pairs each event with a count. Identical events for dice rolled at the table are merged."""
    counts: dict[Event | int, tuple[Event, int]] = {}
    for index, event in enumerate(events):
        unrolled = event.kind == CoreEvent.AT_THE_TABLE.name or (event.roll and event.roll.total is None)
        key = event if unrolled else index
        counts[key] = (event, counts[key][1] + 1 if key in counts else 1)
    return list(counts.values())


@cache
def _kinds(game_kinds: type[EventKind]) -> dict[str, EventKind]:
    return {**CoreEvent.__members__, **game_kinds.__members__}


def _name(who: CombatantSnapshot | None, kind: EventKind) -> Markup:
    return Markup("") if who is None else bold(who.name) if kind.icon else Markup(escape(who.name))


def _change(reader: Language, change: Change) -> str:
    amount = signed(change.amount) if change.divisor == 1 else f"÷ {change.divisor}"
    return f"{reader.gettext(change.what)} {amount} {change.kind and reader.gettext(change.kind)}".rstrip()
