"""An action on saved characters. They are put in a small fight, so that the same rules apply."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from combat.dice.source import Roller
from combat.engine.actions import Act, AddEffect, AnyAction, Join, Next, Use
from combat.engine.caller import Caller
from combat.engine.context import ActionContext
from combat.engine.events import CombatantSnapshot, CoreEvent, Event
from combat.engine.lookup import NameLookup
from combat.engine.perform import perform
from combat.engine.questions import DecisionKind
from combat.engine.roster.joining import add_combatant
from combat.engine.ruleset import Ruleset
from combat.engine.state.clock import Moment, Place
from combat.engine.state.combatant import CarriedState, Combatant, CoreCondition, Effect
from combat.engine.state.fight import Fight, Turn
from combat.refusals import Refusal
from combat.sheets.abilities.model import Healing
from combat.sheets.model import Sheet
from combat.text import Phrase, Text, _, term

MAX_HEALING_ROUNDS = 100
_APART = 10_000  # initiative counts, so that no effect makes a tie to roll off
_OF_THE_ORDER = {CoreEvent.PLACED.name, CoreEvent.TURN.name}
_TOLD_OF_ROUNDS = {kind.name for kind in (CoreEvent.EFFECT, CoreEvent.EFFECT_ENDED, CoreEvent.ONGOING_ENDED)}


class Character(NamedTuple):
    name: str
    owner: int | None
    sheet: Sheet
    carried: CarriedState


class NumberMissing(Refusal):
    """Between fights nobody is asked for a number: its owner adds it to the sheet."""

    def __init__(self, combatant: Combatant, number: str) -> None:
        super().__init__(_("{name}'s sheet has no {number}.", name=combatant.name, number=term(number)))
        self.who = combatant.id


def small_fight(rules: Ruleset, characters: Sequence[Character], gm: int = 0) -> Fight:
    """The characters get ids from 1. They get none of the conditions that joining a real fight adds."""
    fight = Fight(0, rules.key, gm, between_fights=True, clock=Moment.at(1, Place(0)))
    context = ActionContext(fight, rules, Caller(gm), Join(), _no_dice)
    for index, (name, owner, sheet, carried) in enumerate(characters):
        combatant = Combatant(0, name, Place(-index * _APART), owner=owner, sheet=sheet)
        add_combatant(context, combatant, carried=carried)
        combatant.effects = combatant.effects[: len(carried.effects)]
        rules.rest.resume(context, combatant)
    return fight


def perform_between_fights(
    fight: Fight, rules: Ruleset, caller: Caller, action: AnyAction, roller: Roller
) -> tuple[Fight, list[Event]]:
    """An action that takes a turn is the first character's."""
    _require_no_need_of_a_fight(NameLookup(fight, rules, caller), action)
    before = fight
    if isinstance(action, Use | Act):
        fight = fight.copy()
        fight.begun, fight.turns, fight.combatants[1].last_round = True, (Turn(fight.next_serial(), (1,)),), 1
    fight, events = _with_default_answers(rules, roller, *perform(fight, rules, caller, action, roller))
    if isinstance(action, Use):
        fight, later = _let_healing_work(fight, rules, roller)
        events += later
        events += (
            Event(
                CoreEvent.ONGOING_ENDED.name,
                CombatantSnapshot.of(fight.combatants[each.user]),
                text=each.ability.name,
            )
            for each in fight.ongoing
            if not each.ability.is_standing_aura
        )
    for key, combatant in fight.combatants.items():
        earlier = before.combatants[key].effects
        combatant.effects = tuple(
            replace(effect, kept=True) if effect not in earlier and _is_kept(rules, effect) else effect
            for effect in combatant.effects
        )
        if isinstance(action, AddEffect) and (
            brief := [e for e in combatant.effects if _is_lost(rules, e, earlier)]
        ):
            raise Refusal(_needs_a_fight(brief[0].label))
    return fight, [event for event in events if event.kind not in _OF_THE_ORDER]


def _require_no_need_of_a_fight(lookup: NameLookup, action: AnyAction) -> None:
    if isinstance(action, Act):
        activity = lookup.choose(action.action, lookup.rules.choices["action"])
        if activity not in lookup.rules.rest.activities:
            raise Refusal(_needs_a_fight(activity))
    if isinstance(action, AddEffect) and (action.until or action.anchor != ""):
        raise Refusal(_("Between fights nobody has a turn. Leave out `from` and `until`."))


def _needs_a_fight(what: Text) -> Phrase:
    return _("That needs a fight: {what}. Start one with `/combat start`.", what=what)


def _with_default_answers(
    rules: Ruleset, roller: Roller, fight: Fight, events: list[Event]
) -> tuple[Fight, list[Event]]:
    while fight.decisions:
        if missing := next((each for each in fight.decisions if each.kind == DecisionKind.NUMBER), None):
            raise NumberMissing(fight.combatants[missing.who], missing.what)
        fight, answers = perform(fight, rules, Caller(fight.gm), Next(), roller)
        events = events + answers
    return fight, events


def _let_healing_work(fight: Fight, rules: Ruleset, roller: Roller) -> tuple[Fight, list[Event]]:
    """Plays turns while something heals the hurt each turn. What is left of it goes to the next fight."""
    start, told = fight, list[Event]()
    with suppress(Refusal):  # everybody is down
        while fight.round <= MAX_HEALING_ROUNDS and any(
            _is_healing(fight, c) for c in fight.combatants.values()
        ):
            played = perform(fight, rules, Caller(fight.gm), Next(force=True), roller)
            fight, events = _with_default_answers(rules, roller, *played)
            told += (event for event in events if event.kind in _TOLD_OF_ROUNDS)
    if fight is start:
        return fight, []
    passed = Event(CoreEvent.ROUNDS_PASS.name, amount=max(1, fight.round - start.round))
    return fight, [passed, *_changes_of_pools(start, fight), *told]


def _is_healing(fight: Fight, combatant: Combatant) -> bool:
    ticks = [each for effect in combatant.effects if effect.contents for each in effect.contents.each_turn]
    zones = (each.ability for each in fight.ongoing if combatant.id in each.inside)
    results = (*ticks, *(result for zone in zones for result in zone.results))
    is_hurt = combatant.hp.value < (combatant.hp.maximum or 0) and not combatant.out
    return is_hurt and any(isinstance(result, Healing) for result in results)


def _changes_of_pools(before: Fight, after: Fight) -> Iterator[Event]:
    for key, new in after.combatants.items():
        old = before.combatants[key]
        for was, now, gain, loss in (
            (old.hp, new.hp, CoreEvent.HEALED, CoreEvent.HURT),
            (old.sta, new.sta, CoreEvent.RESTED, CoreEvent.TIRED),
        ):
            if change := now.value - was.value:
                kind = gain if change > 0 else loss
                yield Event(kind.name, CombatantSnapshot.of(new), amount=abs(change), pool=now)


def _is_kept(rules: Ruleset, effect: Effect) -> bool:
    """Whether to mark it `kept` for the next fight. Wounds, and what they cause, are saved unmarked."""
    if effect.until or effect.ongoing or effect.cause or effect.part_of:
        return False
    return effect.custom or not (_is_lasting(rules, effect) or effect.name in rules.rest.fleeting)


def _is_lost(rules: Ruleset, effect: Effect, earlier: Sequence[Effect]) -> bool:
    if effect.kept or effect.cause or effect.part_of or effect in earlier:
        return False
    return not _is_lasting(rules, effect)


def _is_lasting(rules: Ruleset, effect: Effect) -> bool:
    if effect.custom or effect.ends:
        return False
    return effect.name == CoreCondition.DEAD or rules.health.modifiers.conditions[effect.name].lasting


def _no_dice(_sides: int) -> int:
    raise AssertionError("nothing is rolled to put a character in a small fight")
