"""Playing on while a player is away: default answers are given, and turns are passed."""

from combat.engine.actions import Away
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.expiry import Expiry
from combat.engine.questions import DecisionKind
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import TurnKind
from combat.engine.turns.flow import blocking_decisions, leave_turn
from combat.refusals import Refusal
from combat.text import _


def mark_away(context: ActionContext, action: Away) -> None:
    changed = [each for each in _named(context, action) if each.away != action.away]
    for combatant in changed:
        combatant.away = not combatant.away
        context.add_event(CoreEvent.AWAY if combatant.away else CoreEvent.BACK, combatant)
        if combatant.away and combatant.auto:
            combatant.auto = False
            context.add_event(CoreEvent.AUTO_OFF, combatant)
    answer_for_the_away(context)
    for combatant in changed:
        # A turn that waits for someone else's answer is left for the GM to end.
        if combatant.away and context.fight.acting(combatant) and not blocking_decisions(context.fight):
            _pass_turn(context, combatant)


def answer_for_the_away(context: ActionContext) -> None:
    """A missing number, and who noticed an ambush, have no default, and go to the GM."""
    fight = context.fight
    for decision in fight.decisions:
        who = fight.combatants.get(decision.who)
        if who and who.away and decision.kind not in tuple(DecisionKind) and decision in fight.decisions:
            context.rules.turns.answer_by_default(context, decision)


def _named(context: ActionContext, action: Away) -> list[Combatant]:
    """If nobody is named, all of a player's own combatants. The GM is asked to choose."""
    if action.who != "":
        named = context.find_controlled(action.who)
    elif context.is_gm:
        named = [_ask_who(context)]
    else:
        named = context.fight.played_by(context.caller.user) or [context.actor("")]
    if not (players := [combatant for combatant in named if combatant.away or not combatant.npc]):
        raise Refusal(_("Only a player's combatant can be away."))
    return players


def _ask_who(context: ActionContext) -> Combatant:
    players = [combatant for combatant in context.visible() if not combatant.npc]
    if not players:
        raise Refusal(_("Only a player's combatant can be away."))
    return context.actor("", players)


def _pass_turn(context: ActionContext, combatant: Combatant) -> None:
    context.add_event(CoreEvent.TURN_PASSED, combatant)
    if context.fight.begun and context.fight.turns[-1].kind is not TurnKind.INTERRUPTION:
        Expiry(context).expire(ending={combatant.id})
    leave_turn(context, combatant)
