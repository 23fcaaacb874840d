"""A combatant's states and effects, and what an effect holds, as text."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from cogs.cards.numbers import duration_text
from cogs.language import Language
from cogs.text import clip
from combat.engine.ruleset import Ruleset
from combat.engine.state.clock import Moment
from combat.engine.state.combatant import Combatant, Effect, TurnBoundary
from combat.engine.state.fight import Fight
from combat.rulesets import RULESETS
from combat.sheets.abilities.model import Contents, Quantity
from combat.sheets.change import Change
from combat.sheets.grammar.abilities.writing import ClauseWriter
from combat.sheets.vocabulary import Vocabulary
from combat.text import Text, _, ngettext, term

Names = tuple[tuple[int, str], ...]  # each after its combatant's id

DYING = "dying"  # a condition in every game
_HELD_ROOM = 200  # characters
_until_of = attrgetter("until")


def effects(reader: Language, fight: Fight, combatant: Combatant, *, in_full: bool = False) -> list[str]:
    """The combatant's states and effects as text. A condition that it has twice is shown once.

    Of what an effect holds, only its conditions and what it can still absorb, unless it is wanted `in_full`.
    """
    written: list[str] = []
    if combatant.real_name:
        written.append(reader(_("really {name}", name=combatant.real_name)))
    if combatant.away:
        written.append(reader(_("away")))
    if combatant.waiting:
        written.append(reader(_("waiting")))
    if combatant.unaware_of and fight.round <= 1:
        written.append(reader(_("unaware")))
    if in_full and fight.board and not combatant.at:  # the order says it once, for everyone
        written.append(reader(_("not on the map")))
    if combatant.hidden:
        written.append(reader(_("hidden")))
    if combatant.effects:
        written += _effects(
            reader, fight.ruleset, combatant.effects, in_full, fight.clock, _awaited(fight, combatant)
        )
    return written


@lru_cache(maxsize=1024)
def held_text(
    reader: Language, vocabulary: Vocabulary, changes: tuple[Change, ...], contents: Contents | None
) -> str:
    """The clauses that would make it, with a card's signs for minus and division. It is not escaped."""
    clauses = ClauseWriter(vocabulary, reader.code).effect(changes, contents)
    return clauses.replace(" -", " −").replace(" /", " ÷ ")


def _awaited(fight: Fight, combatant: Combatant) -> Names:
    """Those whose turn in a certain round ends one of the combatant's effects."""
    names: Names = ()
    for until in filter(None, map(_until_of, combatant.effects)):
        if until.round and (whose := fight.combatants.get(until.who)):
            names += ((whose.id, whose.name),)
    return names


@lru_cache(maxsize=64)  # the members of a group mostly have the same
def _effects(
    reader: Language, game: str, effects: tuple[Effect, ...], in_full: bool, now: Moment, awaited: Names
) -> tuple[str, ...]:
    names, written = dict(awaited), []
    for effect in _longest_of_each(effects):
        until = names.get(effect.until.who, "") if effect.until and effect.until.round else ""
        written.append(
            _effect(reader, game, effect, in_full, effect.ends and now.rounds_until(effect.ends), until)
        )
    return tuple(written)


def _longest_of_each(effects: tuple[Effect, ...]) -> Iterable[Effect]:
    longest: dict[tuple[str, str, str], Effect] = {}
    for effect in effects:
        if effect.part_of:
            continue
        kept = longest.get(key := (effect.name, "" if effect.cause else effect.where, effect.detail))
        if kept is None or (kept.ends and (effect.ends is None or effect.ends > kept.ends)):
            longest[key] = effect
    return longest.values()


@lru_cache(maxsize=1024)
def _effect(
    reader: Language, game: str, effect: Effect, in_full: bool, rounds: int | None, until: str
) -> str:
    rules = RULESETS[game]
    held = _held(reader, rules.vocabulary, effect, in_full=in_full)
    notes = [*filter(None, [held]), *_notes(rules, effect, rounds, until)]
    return reader(_("{effect} ({notes})", effect=effect.label, notes=notes) if notes else effect.label)


def _held(reader: Language, vocabulary: Vocabulary, effect: Effect, *, in_full: bool) -> str:
    held = effect.contents
    if held and (in_full or effect.pool or held.conditions):
        held = held if in_full else Contents(held.conditions, absorbed_kind=held.absorbed_kind)
        held = replace(held, absorbs=Quantity(str(effect.pool)) if effect.pool else None)
    elif not (in_full and effect.changes):
        return ""
    return clip(held_text(reader, vocabulary, effect.changes if in_full else (), held), _HELD_ROOM)


def _notes(rules: Ruleset, effect: Effect, rounds: int | None, until: str) -> Iterator[Text]:
    if effect.where and not effect.cause:
        yield term(effect.where)
    if effect.detail:
        yield effect.detail
    if effect.secret:
        yield _("secret")
    if effect.days:
        yield ngettext("heals in {n} day", "heals in {n} days", effect.days)
    elif effect.treated:
        yield _("treated")
    elif effect.stabilised:
        yield _("stabilised")
    if rounds is not None:
        yield duration_text(rules, max(1, rounds))
    elif until and effect.until and effect.until.edge is TurnBoundary.START:
        yield _("until {name}'s turn", name=until)
    elif until:
        yield _("through {name}'s turn", name=until)
