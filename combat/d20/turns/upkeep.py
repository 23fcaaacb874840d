"""Surprise, and what happens by itself after an action and as rounds and turns begin."""

from collections.abc import Container

from msgspec.structs import replace

from combat.d20.attack import opportunity
from combat.d20.events import Told
from combat.d20.health import hit_points
from combat.d20.health.conditions import PARTIAL_TURNS, incapacity
from combat.d20.options import Deed, State
from combat.d20.sheet.stats import initiative
from combat.d20.sheet.terms import Ailment
from combat.d20.turns.activities import carry_out
from combat.engine.actions import Act, Surprise
from combat.engine.context import Play
from combat.engine.events import Core
from combat.engine.health.effects import lift, put
from combat.engine.rolls import total
from combat.engine.state.combatant import Combatant, Effect, Status
from combat.engine.turns.initiative import seat
from combat.refusals import Refusal
from combat.text import _

_REFOCUSED_ON = 20


def surprise(play: Play, action: Surprise) -> None:
    if play.fight.begun:
        raise Refusal(_("An ambush comes before round 1, and this fight has begun."))
    _mark(play, aware={combatant.id for combatant in play.find_all(action.aware)})
    if not play.events:
        play.note(Told.AWARE if not any(c.has(Status.SURPRISED) for c in play.visible()) else Core.CONFIGURED)


def ambushed(play: Play) -> None:
    """Whoever noticed none of the ambushers is surprised."""
    fight = play.fight
    told = len(play.events)
    _mark(play, {key for key, c in fight.combatants.items() if set(c.unaware_of) != set(fight.ambushers)})
    if all(fight.combatants[key].hidden for key in fight.ambushers):
        play.events[told:] = [replace(event, secret=True) for event in play.events[told:]]


def settle(play: Play, combatant: Combatant) -> None:
    hit_points.settle(play, combatant)
    opportunity.drop_moot(play.fight, combatant)


def begin_round(play: Play) -> None:
    for combatant in play.fight.combatants.values():
        combatant.unaware_of = ()  # being surprised is all that comes of it
        if combatant.has(State.REFOCUSED):
            lift(play, combatant, State.REFOCUSED)
            seat(play, [combatant], _REFOCUSED_ON + total(initiative(combatant)))
            play.note(Core.PLACED, combatant, amount=combatant.place.count)


def begin_turn(play: Play, combatant: Combatant) -> bool:
    combatant.tally.pop(opportunity.TAKEN, None)
    plan = combatant.effect(State.PLANNED)
    lift(play, combatant, State.PLANNED)
    if combatant.has(State.DYING):
        hit_points.cling_to_life(play, combatant)
        return False
    if condition := incapacity(combatant):
        play.note(Core.TURN_LOST, combatant, what=condition)
        return False
    if plan and _has_room_for(play, combatant, Deed(plan.where)):
        carry_out(play, combatant, Deed(plan.where), Act(detail=plan.detail))
        return False
    return True


def _has_room_for(play: Play, combatant: Combatant, deed: Deed) -> bool:
    """A declared turn that no longer fits is played as usual."""
    if deed is Deed.DELAY:
        return True
    whole = play.fight.round > 0 and not combatant.has(*PARTIAL_TURNS)
    return not combatant.has(Ailment.NAUSEATED) and (whole or deed is Deed.READY)


def _mark(play: Play, aware: Container[int]) -> None:
    for combatant in play.fight.order():
        if combatant.id in aware:
            lift(play, combatant, Status.SURPRISED)
        elif not combatant.has(Status.SURPRISED):
            put(play, combatant, Effect(Status.SURPRISED))
