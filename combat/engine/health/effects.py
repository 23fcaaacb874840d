"""Effects: putting them on, taking them off, and letting them run out."""

from collections.abc import Callable, Container
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from combat.engine.actions import AddEffect, RemoveEffect
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.modifiers import ConditionRules
from combat.engine.state.clock import Moment
from combat.engine.state.combatant import Combatant, CoreCondition, Effect, TurnBoundary, TurnDeadline
from combat.engine.state.fight import Fight
from combat.sheets.model import Spell
from combat.text import Phrase, _

MAX_EFFECTS = 40
_identity = attrgetter("name", "custom", "cause", "where", "detail")


class EffectObjection(NamedTuple):
    """Why an effect can't be put on: as a refusal, and as an event for when dice have been rolled."""

    why: Phrase
    kind: CoreEvent


def inflict_spell(context: ActionContext, target: Combatant, spell: Spell, caster: Combatant | None) -> None:
    effect = named_effect(context, spell.condition or spell.name, spell.rounds, caster)
    if objection := effect_objection(context, target, effect, from_player=bool(caster and not caster.npc)):
        context.add_event(objection.kind, target, what=effect.label)
    else:
        context.rules.health.inflict(context, target, effect)


def rounds_left(fight: Fight, effect: Effect) -> int | None:
    return None if effect.ends is None else fight.clock.rounds_until(effect.ends)


def apply_effect(context: ActionContext, combatant: Combatant, effect: Effect) -> None:
    """A condition may be held twice, for different times or causes, but counts once."""
    alike = [old for old in combatant.effects if _is_same(effect, old)]
    if alike and not effect.changes:  # named again with no modifiers, it keeps those that it had
        effect = replace(effect, changes=alike[-1].changes)
    added_again = effect.custom and isinstance(context.action, AddEffect)
    replaced = [old for old in alike if added_again or _outlasts(effect, old)]
    combatant.effects = (*(old for old in combatant.effects if old not in replaced), effect)
    if not _is_unannounced(context, effect):
        rounds = rounds_left(context.fight, effect)
        kind = CoreEvent.EFFECT if rounds is None else CoreEvent.TIMED_EFFECT
        context.add_event(kind, combatant, what=effect.label, amount=rounds, changes=effect.changes)


def remove_conditions(context: ActionContext, combatant: Combatant, *names: str) -> None:
    if combatant.has(*names):
        end_effects(context, combatant, lambda effect: effect.name in names and not effect.custom)


def sync_condition(
    context: ActionContext, combatant: Combatant, name: str, cause: str, *, applies: bool
) -> None:
    """Keeps a condition in step with the pool that causes it."""
    present = any(effect.name == name and effect.cause == cause for effect in combatant.effects)
    if applies and not present:
        apply_effect(context, combatant, Effect(name, cause=cause))
    elif present and not applies:
        end_effects(context, combatant, lambda effect: effect.name == name and effect.cause == cause)


def end_effects(context: ActionContext, combatant: Combatant, should_end: Callable[[Effect], bool]) -> None:
    """Ends effects, and with them whatever they caused."""
    causes = {
        (effect.name, effect.where)
        for effect in combatant.effects
        if should_end(effect) and not effect.custom
    }
    ended = [
        effect for effect in combatant.effects if should_end(effect) or (effect.cause, effect.where) in causes
    ]
    combatant.effects = tuple(effect for effect in combatant.effects if effect not in ended)
    remaining = {effect.name for effect in combatant.effects}
    for effect in {effect.name: effect for effect in ended}.values():
        if effect.name not in remaining and not _is_unannounced(context, effect):
            context.add_event(CoreEvent.EFFECT_ENDED, combatant, what=effect.label)


def update_effect(combatant: Combatant, effect: Effect, **changes: object) -> None:
    combatant.effects = tuple(replace(old, **changes) if old == effect else old for old in combatant.effects)


def expire_effects(
    context: ActionContext, *, starting: Container[int] = (), ending: Container[int] = ()
) -> None:
    """Ends what the clock has reached, and what was tied to these combatants' turns."""
    now = context.fight.clock

    def should_end(effect: Effect) -> bool:
        if until := effect.until:
            return (
                until.who in (starting if until.edge is TurnBoundary.START else ending)
                and until.round <= now.round
            )
        return effect.ends is not None and effect.ends <= now

    for combatant in context.fight.combatants.values():
        if combatant.effects and any(map(should_end, combatant.effects)):
            end_effects(context, combatant, should_end)


def until_turn(
    fight: Fight, whose: Combatant, edge: TurnBoundary = TurnBoundary.START, turns: int = 1
) -> TurnDeadline:
    """An edge of that combatant's next turn, or of a later one."""
    return TurnDeadline(whose.id, edge, max(whose.last_round, fight.round - 1) + turns)


def detach_from_turns(fight: Fight, leaving: Combatant) -> None:
    """What was tied to the turns of one who leaves now ends at the place that it had."""
    for combatant in fight.combatants.values():
        for effect in combatant.effects:
            if effect.until and effect.until.who == leaving.id:
                ends = Moment.at(max(effect.until.round, fight.round), leaving.place)
                update_effect(combatant, effect, until=None, ends=ends)


def effect_objection(
    context: ActionContext, target: Combatant, effect: Effect, *, from_player: bool
) -> EffectObjection | None:
    """The one guard on effects that users name, in a command or on a sheet."""
    if (
        from_player
        and not effect.custom
        and (is_core_condition(effect) or condition_rules(context, effect.name).fatal)
    ):
        return EffectObjection(_("Only the GM can do that."), CoreEvent.LEFT_TO_GM)
    if len(target.effects) >= MAX_EFFECTS:
        why = _(
            "{name} already has {limit} effects, the most there can be.", name=target.name, limit=MAX_EFFECTS
        )
        return EffectObjection(why, CoreEvent.NO_ROOM_FOR_EFFECT)
    return None


def condition_rules(context: ActionContext, name: str) -> ConditionRules:
    return context.rules.health.modifiers.conditions[name]


def is_core_condition(effect: Effect) -> bool:
    return not effect.custom and effect.name in tuple(CoreCondition)


def named_effect(
    context: ActionContext, name: str, rounds: int | None, source: Combatant | None = None
) -> Effect:
    """A condition if the name is one, or else the text as typed, counted from this place in the order."""
    known = context.recognise(name, context.rules.health.conditions)
    ends = context.fight.clock.later(rounds) if rounds else None
    return Effect(known or name, custom=known is None, ends=ends, source=source.id if source else 0)


def _is_same(one: Effect, other: Effect) -> bool:
    return _identity(one) == _identity(other)


def _outlasts(new: Effect, old: Effect) -> bool:
    if new.ends and old.ends:
        return new.ends >= old.ends
    return (new.ends, new.until) == (old.ends, old.until)


def _is_unannounced(context: ActionContext, effect: Effect) -> bool:
    """A routine condition comes and goes unannounced, unless that is just what was asked for."""
    asked_for = isinstance(context.action, AddEffect | RemoveEffect)
    return not (effect.custom or asked_for) and condition_rules(context, effect.name).quiet
