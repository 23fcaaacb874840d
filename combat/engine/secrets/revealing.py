"""Bringing a hidden combatant into plain sight."""

from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.state.combatant import Combatant


def reveal(context: ActionContext, combatant: Combatant) -> None:
    if combatant.hidden:
        combatant.hidden = False
        context.add_event(CoreEvent.REVEALED, combatant)
