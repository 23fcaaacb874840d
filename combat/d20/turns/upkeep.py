"""Surprise, and what happens by itself after an action and as rounds and turns begin."""

from collections.abc import Container

from msgspec.structs import replace

from combat.d20.attack import opportunity
from combat.d20.events import D20Event
from combat.d20.health import hit_points
from combat.d20.health.conditions import PARTIAL_TURNS, incapacity
from combat.d20.options import Activity, AutomaticCondition
from combat.d20.sheet.stats import initiative
from combat.d20.sheet.terms import Condition
from combat.d20.state import set_counts
from combat.d20.turns.activities import perform_activity
from combat.engine.actions import Act, Surprise
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.effects import apply_effect, remove_conditions
from combat.engine.rolls import total
from combat.engine.state.combatant import Combatant, CoreCondition, Effect
from combat.engine.turns.initiative import assign_place
from combat.refusals import Refusal
from combat.text import _

_REFOCUSED_ON = 20


def surprise(context: ActionContext, action: Surprise) -> None:
    if context.fight.begun:
        raise Refusal(_("An ambush comes before round 1, and this fight has begun."))
    _set_surprised(context, aware={combatant.id for combatant in context.find_all(action.aware)})
    if not context.events:
        context.add_event(
            D20Event.AWARE
            if not any(c.has(CoreCondition.SURPRISED) for c in context.visible())
            else CoreEvent.CONFIGURED
        )


def ambushed(context: ActionContext) -> None:
    """Whoever noticed none of the ambushers is surprised."""
    fight = context.fight
    first_new = len(context.events)
    _set_surprised(
        context, {key for key, c in fight.combatants.items() if set(c.unaware_of) != set(fight.ambushers)}
    )
    if all(fight.combatants[key].hidden for key in fight.ambushers):
        context.events[first_new:] = [replace(event, secret=True) for event in context.events[first_new:]]


def update_conditions(context: ActionContext, combatant: Combatant) -> None:
    hit_points.update_conditions(context, combatant)
    opportunity.close_impossible_offers(context.fight, combatant)


def begin_round(context: ActionContext) -> None:
    for combatant in context.fight.combatants.values():
        combatant.unaware_of = ()  # being surprised is all that comes of it
        if combatant.has(AutomaticCondition.REFOCUSED):
            remove_conditions(context, combatant, AutomaticCondition.REFOCUSED)
            assign_place(context, [combatant], _REFOCUSED_ON + total(initiative(combatant)))
            context.add_event(CoreEvent.PLACED, combatant, amount=combatant.place.count)


def begin_turn(context: ActionContext, combatant: Combatant) -> bool:
    set_counts(combatant, opportunities=0)
    plan = combatant.effect(AutomaticCondition.PLANNED)
    remove_conditions(context, combatant, AutomaticCondition.PLANNED)
    if combatant.has(AutomaticCondition.DYING):
        hit_points.roll_to_stabilise(context, combatant)
        return False
    if condition := incapacity(combatant):
        context.add_event(CoreEvent.TURN_LOST, combatant, what=condition)
        return False
    if plan and _has_room_for(context, combatant, Activity(plan.where)):
        perform_activity(context, combatant, Activity(plan.where), Act(detail=plan.detail))
        return False
    return True


def _has_room_for(context: ActionContext, combatant: Combatant, activity: Activity) -> bool:
    """A declared turn that no longer fits is played as usual."""
    if activity is Activity.DELAY:
        return True
    whole = context.fight.round > 0 and not combatant.has(*PARTIAL_TURNS)
    return not combatant.has(Condition.NAUSEATED) and (whole or activity is Activity.READY)


def _set_surprised(context: ActionContext, aware: Container[int]) -> None:
    for combatant in context.fight.order():
        if combatant.id in aware:
            remove_conditions(context, combatant, CoreCondition.SURPRISED)
        elif not combatant.has(CoreCondition.SURPRISED):
            apply_effect(context, combatant, Effect(CoreCondition.SURPRISED))
