"""Applying and ending effects."""

from collections.abc import Callable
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

MAX_EFFECTS = 40  # besides routine conditions, such as flat-footed
_identity = attrgetter("name", "custom", "cause", "where", "detail")


class EffectObjection(NamedTuple):
    """Why an effect can't be applied: as a refusal, and as an event for when dice have been rolled."""

    why: Phrase
    kind: CoreEvent


def inflict_spell(context: ActionContext, target: Combatant, spell: Spell, caster: Combatant | None) -> None:
    """Applies a spell's condition, or else a custom effect named after the spell."""
    effect = named_effect(context, spell.condition or spell.name, spell.rounds, caster)
    if objection := effect_objection(context, target, effect, from_player=bool(caster and not caster.npc)):
        context.add_event(objection.kind, target, what=effect.label)
    else:
        context.rules.health.inflict(context, target, effect)


def rounds_left(fight: Fight, effect: Effect) -> int | None:
    return None if effect.ends is None else fight.clock.rounds_until(effect.ends)


def apply_effect(context: ActionContext, combatant: Combatant, effect: Effect) -> None:
    """Adds an effect, replacing any copy of it that would end no later.

    A combatant may have a condition twice, with different ends or causes. It then counts once.
    """
    alike = [old for old in combatant.effects if _is_same(effect, old)]
    if alike and not effect.changes:  # added again with no modifiers, the effect keeps its old ones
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
    """Adds or ends a condition that follows from a cause, such as dying from HP."""
    present = any(effect.name == name and effect.cause == cause for effect in combatant.effects)
    if applies and not present:
        apply_effect(context, combatant, Effect(name, cause=cause))
    elif present and not applies:
        end_effects(context, combatant, lambda effect: effect.name == name and effect.cause == cause)


def end_effects(context: ActionContext, combatant: Combatant, should_end: Callable[[Effect], bool]) -> None:
    """Ends the effects that match, and the effects that they caused."""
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


def until_turn(
    fight: Fight, whose: Combatant, edge: TurnBoundary = TurnBoundary.START, turns: int = 1
) -> TurnDeadline:
    """The start or end of a combatant's next turn, or of a later one."""
    return TurnDeadline(whose.id, edge, max(whose.last_round, fight.round - 1) + turns)


def detach_from_turns(fight: Fight, leaving: Combatant) -> None:
    """Makes effects tied to a leaving combatant's turn end at its place in the order instead."""
    for combatant in fight.combatants.values():
        for effect in combatant.effects:
            if effect.until and effect.until.who == leaving.id:
                ends = Moment.at(max(effect.until.round, fight.round), leaving.place)
                update_effect(combatant, effect, until=None, ends=ends)


def effect_objection(
    context: ActionContext, target: Combatant, effect: Effect, *, from_player: bool
) -> EffectObjection | None:
    """Why an effect that a user named, in a command or on a sheet, can't be applied, or `None`."""
    if (
        from_player
        and not effect.custom
        and (is_core_condition(effect) or condition_rules(context, effect.name).fatal)
    ):
        return EffectObjection(_("Only the GM can do that."), CoreEvent.LEFT_TO_GM)
    routine = {e.name for e in target.effects if not e.custom and condition_rules(context, e.name).quiet}
    if len(target.effects) - len(routine) >= MAX_EFFECTS:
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
    """The condition of that name, or else a custom effect. Its rounds count from the present moment."""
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
    """A routine condition gets no event, unless `/effect` itself added or removed it."""
    asked_for = isinstance(context.action, AddEffect | RemoveEffect)
    return not (effect.custom or asked_for) and condition_rules(context, effect.name).quiet
