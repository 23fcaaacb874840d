"""One event as text."""

from functools import cache

from cogs.cards.effects import held_text
from cogs.cards.numbers import duration_text, pool_text, roll_text
from cogs.language import Language
from cogs.text import Markup, bold, capital, clip, escape
from combat.engine.events import SPECIAL_WORDINGS, CombatantSnapshot, CoreEvent, Event, EventKind
from combat.engine.ruleset import Ruleset
from combat.sheets.stats import write_sheet
from combat.text import Phrase, Text, term

_LONGEST_LINE, _LONGEST_PART, _LONGEST_NOTE = 700, 1200, 500


def kind_of(rules: Ruleset, event: Event) -> EventKind:
    return _kinds(rules.event_kinds)[event.kind]


def line(reader: Language, rules: Ruleset, event: Event) -> str:
    """An event on a line of its own. Empty for a roll that has nothing to show."""
    kind, text = kind_of(rules, event), event_text(reader, rules, event)
    return f"{kind.icon} {text}" if kind.icon else text


def event_text(reader: Language, rules: Ruleset, event: Event, *, brief: bool = False) -> str:
    """An event with no icon. `brief` asks for the wording that is used within a blow, if there is one."""
    kind = kind_of(rules, event)
    wording = (brief and kind.brief) or _special(rules.event_kinds).get(
        (event.kind, event.what), kind.wording
    )
    pool = event.pool and pool_text(reader, event.pool)
    if event.was:
        pool = f"{pool_text(reader, event.was) or '—'} → {pool or '—'}"
    notes = []
    if event.changes or event.contents:
        held = held_text(reader, rules.vocabulary, event.changes, event.contents)
        notes += [escape(clip(held, _LONGEST_NOTE))] if held else []
    if event.what and event.text:
        notes.append(escape(event.text))
    blanks: dict[str, Text] = {
        "who": _name(event.who, kind) if "{who}" in wording else "",
        "target": _name(event.target, kind) if "{target}" in wording else "",
        "amount": event.amount or 0,
        "what": term(event.what) if event.what else event.text,
        "text": event.text,
        "pool": Markup(f" ({pool})") if pool else "",
        "note": Markup(f" ({', '.join(notes)})") if notes else "",
        "before": event.before or 0,
    }
    if event.revision:
        written = (write_sheet(part, rules.vocabulary, reader.code) for part in event.revision)
        blanks["revision"] = " → ".join(
            clip(text.replace("\n", ", "), _LONGEST_PART) or "—" for text in written
        )
    if kind is CoreEvent.TIMED_EFFECT:
        blanks["rounds"] = duration_text(rules, event.amount or 0)
    text = reader(Phrase(wording, blanks))
    if kind.icon:
        return text
    text = capital(text) if reader.gettext(wording).startswith("{what}") else text
    sums = roll_text(reader, event.roll) if event.roll else None
    return "" if sums == "" else clip(f"{text}: {sums}" if sums else text, _LONGEST_LINE)


@cache
def _kinds(game_kinds: type[EventKind]) -> dict[str, EventKind]:
    return {**CoreEvent.__members__, **game_kinds.__members__}


@cache
def _special(game_kinds: type[EventKind]) -> dict[tuple[str, str], str]:
    return {**SPECIAL_WORDINGS, **game_kinds.phrasing().special}


def _name(who: CombatantSnapshot | None, kind: EventKind) -> Markup:
    return Markup("") if who is None else bold(who.name) if kind.icon else Markup(escape(who.name))
