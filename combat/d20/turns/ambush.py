"""Who is surprised, after an ambush or by the GM's choice."""

from collections.abc import Container

from msgspec.structs import replace

from combat.d20.events import D20Event
from combat.engine.actions import Surprise
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.effects import apply_effect, remove_conditions
from combat.engine.questions import Choice, NeedsChoice
from combat.engine.state.combatant import CoreCondition, Effect, Side
from combat.refusals import Refusal
from combat.text import Text, _


def surprise(context: ActionContext, action: Surprise) -> None:
    if context.fight.begun:
        raise Refusal(_("An ambush comes before round 1, and this fight has begun."))
    if action.aware == "" and not action.chosen:
        raise NeedsChoice(
            _("Who is aware, and so acts in the surprise round?"), _sides_and_combatants(context)
        )
    named = action.chosen or (action.aware,)
    _set_surprised(context, aware={combatant.id for ref in named for combatant in context.find_all(ref)})
    if not context.events:
        anyone_surprised = any(c.has(CoreCondition.SURPRISED) for c in context.visible())
        context.add_event(CoreEvent.CONFIGURED if anyone_surprised else D20Event.AWARE)


def ambushed(context: ActionContext) -> None:
    """Whoever noticed none of the ambushers is surprised."""
    fight = context.fight
    first_new = len(context.events)
    _set_surprised(
        context, {key for key, c in fight.combatants.items() if set(c.unaware_of) != set(fight.ambushers)}
    )
    if all(fight.combatants[key].hidden for key in fight.ambushers):
        context.events[first_new:] = [replace(event, secret=True) for event in context.events[first_new:]]


def _sides_and_combatants(context: ActionContext) -> Choice:
    everyone = context.visible()
    if not everyone:
        raise Refusal(_("There is nobody to choose as a target."))
    usual = {side.value: side for side in Side}
    sides = dict.fromkeys(str(combatant.side) for combatant in everyone)
    options: list[tuple[Text, int | str]] = [
        (_("Everyone in: {side}", side=usual.get(side, side)), side) for side in sides
    ]
    return Choice("chosen", [*options, *((each.name, each.id) for each in everyone)], many=True)


def _set_surprised(context: ActionContext, aware: Container[int]) -> None:
    for combatant in context.fight.order():
        if combatant.id in aware:
            remove_conditions(context, combatant, CoreCondition.SURPRISED)
        elif not combatant.has(CoreCondition.SURPRISED):
            apply_effect(context, combatant, Effect(CoreCondition.SURPRISED))
