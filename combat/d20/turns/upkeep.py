"""What happens automatically after an action, and as rounds and turns begin."""

from combat.d20.attack import opportunity
from combat.d20.events import D20Event
from combat.d20.health import hit_points
from combat.d20.health.conditions import FLEEING, PARTIAL_TURNS, incapacity
from combat.d20.manoeuvres.holds import update_holds
from combat.d20.options import Activity, AutomaticCondition, Confusion
from combat.d20.sheet.stats import initiative
from combat.d20.sheet.terms import Condition, OtherStat
from combat.d20.state import set_counts
from combat.d20.turns.activities import perform_activity
from combat.engine.abilities import triggers
from combat.engine.abilities.escapes import roll_ending_saves
from combat.engine.actions import Act
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.effects import remove_conditions
from combat.engine.rolls import roll_die, summed, total
from combat.engine.state.combatant import Combatant
from combat.engine.turns.initiative import assign_place
from combat.sheets.abilities.model import Healing, Quantity

_REFOCUSED_ON = 20
_CONFUSION = dict(zip(Confusion, (10, 20, 50, 70, 100), strict=True))  # by the highest roll of d100


def update_conditions(context: ActionContext, combatant: Combatant) -> None:
    hit_points.update_conditions(context, combatant)
    update_holds(context, combatant)
    opportunity.close_impossible_offers(context.fight, combatant)


def begin_round(context: ActionContext) -> None:
    for combatant in context.fight.combatants.values():
        combatant.unaware_of = ()  # being surprised is all that comes of it
        if combatant.has(AutomaticCondition.REFOCUSED):
            remove_conditions(context, combatant, AutomaticCondition.REFOCUSED)
            assign_place(context, [combatant], _REFOCUSED_ON + total(initiative(combatant)))
            context.add_event(CoreEvent.PLACED, combatant, amount=combatant.place.count)


def begin_turn(context: ActionContext, combatant: Combatant) -> bool:
    """Returns whether the combatant still gets its turn."""
    plays = _begin_turn(context, combatant)
    roll_ending_saves(context, combatant)
    return plays


def _begin_turn(context: ActionContext, combatant: Combatant) -> bool:
    """Handles dying, incapacity and a declared turn."""
    if combatant.counts:
        set_counts(combatant, opportunities=0)
    if plan := combatant.effect(AutomaticCondition.PLANNED):
        remove_conditions(context, combatant, AutomaticCondition.PLANNED)
    _heal_and_tick(context, combatant)
    if combatant.out:
        return False
    if combatant.has(AutomaticCondition.DYING):
        hit_points.roll_to_stabilise(context, combatant)
        return False
    if condition := incapacity(combatant):
        context.add_event(CoreEvent.TURN_LOST, combatant, what=condition)
        return False
    if combatant.has(Condition.CONFUSED) and _roll_confusion(context, combatant) is Confusion.BABBLES:
        return False
    if plan and _has_room_for(context, combatant, Activity(plan.where)):
        perform_activity(context, combatant, Activity(plan.where), Act(detail=plan.detail))
        return False
    return True


def _roll_confusion(context: ActionContext, combatant: Combatant) -> Confusion:
    """Its controller is trusted to play the turn as it falls."""
    thrown = roll_die(context.bot_dice, 100)
    behaviour = next(each for each, highest in _CONFUSION.items() if thrown.value <= highest)
    context.add_event(D20Event.CONFUSED, combatant, what=behaviour)
    context.add_event(D20Event.CONFUSION, combatant, roll=summed([thrown]))
    return behaviour


def _heal_and_tick(context: ActionContext, combatant: Combatant) -> None:
    sheet, events_before = combatant.sheet, len(context.events)
    if sheet.regeneration:
        hit_points.regenerate(context, combatant, sheet.regeneration.amount)
    if amount := sheet.numbers.get(OtherStat.FAST_HEALING):
        triggers.tick(
            context, combatant, OtherStat.FAST_HEALING, [Healing(Quantity(str(amount)))], of_condition=True
        )
    triggers.begin_turn(context, combatant)
    if len(context.events) > events_before:
        update_conditions(context, combatant)
        triggers.run_triggers(context)


def _has_room_for(context: ActionContext, combatant: Combatant, activity: Activity) -> bool:
    """A declared turn that no longer fits is played as usual."""
    if activity is Activity.DELAY:
        return True
    whole = context.fight.round > 0 and not combatant.has(*PARTIAL_TURNS)
    return not combatant.has(Condition.NAUSEATED, *FLEEING) and (whole or activity is Activity.READY)
