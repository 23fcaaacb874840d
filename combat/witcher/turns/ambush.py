"""After an ambush: the opening attack before round 1, and warning unaware allies."""

from operator import attrgetter

from combat.engine.actions import Act
from combat.engine.context import ActionContext
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight, Turn, TurnKind
from combat.text import Phrase, _
from combat.witcher.events import WitcherEvent


def open_with_attacks(context: ActionContext) -> None:
    """Each ambusher whom somebody failed to notice gets one attack action, before round 1."""
    fight = context.fight
    unnoticed = {
        key for watcher in fight.combatants.values() if not watcher.hidden for key in watcher.unaware_of
    }
    if actors := tuple(key for key in fight.ambushers if key in unnoticed):
        earlier = fight.turn or Turn(fight.next_serial(), ())
        fight.turns = (Turn(earlier.serial, actors, TurnKind.EARLY, earlier.progress),)


def opening_objection(fight: Fight, attacker: Combatant, target: Combatant) -> Phrase | None:
    """Why the opening attack can't be at this target."""
    if fight.begun or attacker.id in target.unaware_of:
        return None
    return _("{name} noticed. The opening attack must be at an enemy who did not.", name=target.name)


def nobody_to_warn(fight: Fight, combatant: Combatant) -> Phrase | None:
    unaware = filter(attrgetter("unaware_of"), fight.combatants.values())
    if any(_unnoticed_by_ally(combatant, ally) for ally in unaware if not ally.hidden):
        return None
    return _("{name} has noticed nothing that their allies have not.", name=combatant.name)


def warn(context: ActionContext, combatant: Combatant, _action: Act) -> None:
    for ally in context.fight.combatants.values():
        revealed = _unnoticed_by_ally(combatant, ally)
        ally.unaware_of = tuple(key for key in ally.unaware_of if key not in revealed)
    context.add_event(WitcherEvent.WARNS, combatant)


def _unnoticed_by_ally(combatant: Combatant, ally: Combatant) -> set[int]:
    """The ambushers whom the combatant has noticed and the ally has not."""
    if ally.opposes(combatant) or ally.out:
        return set()
    return set(ally.unaware_of) - set(combatant.unaware_of)
