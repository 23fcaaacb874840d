"""Applying and ending effects."""

from collections.abc import Callable, Collection
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from combat.dice import Dice
from combat.engine.actions import AddEffect, RemoveEffect
from combat.engine.context import ActionContext, Harmed
from combat.engine.events import CoreEvent
from combat.engine.health.modifiers import ConditionRules
from combat.engine.rolls import roll_notation, total
from combat.engine.state.clock import Moment
from combat.engine.state.combatant import (
    OUT_CONDITIONS,
    Combatant,
    CoreCondition,
    Effect,
    TurnBoundary,
    TurnDeadline,
)
from combat.engine.state.fight import Fight
from combat.sheets.abilities.model import Quantity
from combat.text import Phrase, _

MAX_ROUNDS = 100_000
MAX_EFFECTS = 40  # besides routine conditions, such as flat-footed
_identity = attrgetter("name", "custom", "cause", "where", "detail", "part_of", "ongoing", "secret")


class EffectObjection(NamedTuple):
    """Why an effect can't be applied: as a refusal, and as an event for when dice have been rolled."""

    why: Phrase
    kind: CoreEvent


def inflict_whole(context: ActionContext, target: Combatant, effect: Effect, dice: Dice) -> None:
    """Puts on an effect that a user wrote, and the conditions that it holds. `dice` roll what it absorbs."""
    held = effect.contents
    if held and held.absorbs:
        pool = max(1, total(roll_notation(held.absorbs.dice, dice)))
        effect = replace(effect, pool=pool, contents=replace(held, absorbs=Quantity(str(pool))))
    context.rules.health.inflict(context, target, effect)
    if held and any(each.name == effect.name for each in target.effects):
        for name in held.conditions:
            condition = Effect(name, ends=effect.ends, until=effect.until, source=effect.source)
            context.rules.health.inflict(
                context, target, replace(condition, part_of=effect.name, secret=effect.secret)
            )


def rounds_left(fight: Fight, effect: Effect) -> int | None:
    return None if effect.ends is None else fight.clock.rounds_until(effect.ends)


def apply_effect(context: ActionContext, combatant: Combatant, effect: Effect) -> None:
    """Adds an effect, replacing any copy of it that would end no later.

    A combatant may have a condition twice, with different ends or causes. It then counts once.
    """
    alike = [old for old in combatant.effects if _is_same(effect, old)]
    # Added again with no modifiers, it keeps its old ones.
    if alike and not (effect.changes or effect.contents):
        effect = replace(effect, changes=alike[-1].changes, contents=alike[-1].contents, pool=alike[-1].pool)
    if effect.name in OUT_CONDITIONS and not (effect.custom or combatant.out):
        context.harms.append(Harmed(combatant, None, None, context.depth))
    added_again = effect.custom and isinstance(context.action, AddEffect)
    replaced = [old for old in alike if not old.toxicity and (added_again or _outlasts(effect, old))]
    # Secret ones go last, so that a button's position of an effect is the same in every view.
    others = (old for old in combatant.effects if old not in replaced)
    combatant.effects = tuple(sorted((*others, effect), key=attrgetter("secret")))
    if not (effect.part_of or _is_unannounced(context, effect)):
        rounds = rounds_left(context.fight, effect)
        kind = CoreEvent.EFFECT if rounds is None else CoreEvent.TIMED_EFFECT
        context.add_event(
            kind,
            combatant,
            what=effect.label,
            amount=rounds,
            changes=effect.changes,
            contents=effect.contents,
            secret=effect.secret,
        )


def remove_conditions(context: ActionContext, combatant: Combatant, *names: str) -> None:
    if combatant.has(*names):
        end_effects(context, combatant, lambda effect: effect.name in names and not effect.custom)


def sync_condition(
    context: ActionContext, combatant: Combatant, name: str, cause: str, *, applies: bool
) -> None:
    """Adds or ends a condition that follows from a cause, such as dying from HP."""
    present = combatant.has(name) and any(
        effect.name == name and effect.cause == cause for effect in combatant.effects
    )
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
    ended, kept = list[Effect](), list[Effect]()
    for effect in combatant.effects:
        (ended if should_end(effect) or (effect.cause, effect.where) in causes else kept).append(effect)
    gone = {effect.name for effect in ended} - {effect.name for effect in kept}
    combatant.effects = tuple(effect for effect in kept if effect.part_of not in gone)
    still_seen = {effect.name for effect in kept if not effect.secret}
    for effect in {effect.name: effect for effect in sorted(ended, key=lambda e: not e.secret)}.values():
        is_over = effect.name in gone or not (effect.secret or effect.name in still_seen)
        if is_over and not (effect.part_of in gone or _is_unannounced(context, effect)):
            context.add_event(CoreEvent.EFFECT_ENDED, combatant, what=effect.label, secret=effect.secret)
        if effect.contents and effect.name in gone and not combatant.out:
            for name in effect.contents.afterwards:
                context.rules.health.inflict(context, combatant, Effect(name))
    holders = {effect.part_of for effect in ended} - {effect.part_of for effect in kept} - gone - {""}
    if holders:  # an effect that held nothing but conditions ends with the last of them
        end_effects(
            context, combatant, lambda effect: effect.name in holders and _only_holds_conditions(effect)
        )


def _only_holds_conditions(effect: Effect) -> bool:
    held = effect.contents
    return bool(held and effect.custom and not (effect.changes or held.absorbs or held.each_turn))


def absorb(context: ActionContext, victim: Combatant, amount: int, kinds: Collection[str]) -> int:
    """Takes damage into the victim's shields, oldest first. Returns how much they took."""
    left = amount
    for effect in victim.effects:
        if effect.pool and left and effect.contents and effect.contents.absorbed_kind in ("", *kinds):
            taken = min(left, effect.pool)
            left -= taken
            context.add_event(CoreEvent.ABSORBED, victim, what=effect.label, amount=taken)
            if taken < effect.pool:
                update_effect(victim, effect, pool=effect.pool - taken)
            else:
                end_effects(context, victim, effect.__eq__)
    return amount - left


def note_harm(context: ActionContext, victim: Combatant, source: Combatant | None, hp_before: int) -> None:
    """After any damage: ends the effects that end on it, and notes it for the triggers."""
    context.harms.append(Harmed(victim, source, (hp_before, victim.hp.value), context.depth))

    def ends(effect: Effect) -> bool:
        by_rule = not effect.custom and condition_rules(context, effect.name).ends_on_damage
        return by_rule or (effect.contents is not None and effect.contents.ends_on_damage)

    if any(map(ends, victim.effects)):
        end_effects(context, victim, ends)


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
