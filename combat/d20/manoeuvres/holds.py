"""Who is grappling with whom."""

from combat.d20.events import D20Event
from combat.d20.health.conditions import FLEEING, incapacity
from combat.d20.options import AutomaticCondition
from combat.d20.sheet.terms import Condition, Manoeuvre, OtherStat
from combat.d20.state import counts_of, set_counts, set_turn_use
from combat.engine.context import ActionContext
from combat.engine.map.positions import bodies
from combat.engine.state.combatant import Combatant, Effect
from combat.engine.state.fight import Fight
from combat.grid.measure import distance
from combat.text import Phrase, _

_FALLEN = (AutomaticCondition.DYING, AutomaticCondition.STABLE, Condition.UNCONSCIOUS, Condition.PETRIFIED)
_GRAPPLING = Effect(Condition.GRAPPLING, cause=Manoeuvre.GRAPPLE)


def grapplers(fight: Fight, combatant: Combatant) -> list[Combatant]:
    """Those whom it holds or is held by. A hold that can't be kept is left out at once."""
    others = (fight.combatants.get(key) for key in counts_of(combatant).grapplers)
    return [other for other in others if other and (_holds(combatant, other) or _holds(other, combatant))]


def held_by(fight: Fight, holder: Combatant) -> list[Combatant]:
    return [other for other in grapplers(fight, holder) if other.id in counts_of(holder).holds]


def holders_of(fight: Fight, combatant: Combatant) -> list[Combatant]:
    """Those from whom it can escape: all its grapplers, if it is pinned."""
    pinned, own = combatant.has(Condition.PINNED), counts_of(combatant).holds
    return [other for other in grapplers(fight, combatant) if pinned or other.id not in own]


def only_grapplers(combatant: Combatant, others: list[Combatant]) -> Phrase:
    """The objection to attacking anyone outside the grapple."""
    names = [each.name for each in others]
    return _("{name} is grappling, and can attack only {others}.", name=combatant.name, others=names)


def _holds(holder: Combatant, victim: Combatant) -> bool:
    if victim.id not in counts_of(holder).holds or incapacity(holder) or holder.has(*FLEEING):
        return False
    return (
        victim.has(Condition.GRAPPLING)
        and holder.has(Condition.GRAPPLING)
        and not (holder.out or victim.out or victim.has(*_FALLEN))
    )


def seize(fight: Fight, holder: Combatant, victim: Combatant) -> None:
    set_counts(holder, holds=_with(counts_of(holder).holds, victim))
    for one, other in ((holder, victim), (victim, holder)):
        set_counts(one, grapplers=_with(counts_of(one).grapplers, other))
        one.last_target = other.id
        if _GRAPPLING not in one.effects:
            one.effects += (_GRAPPLING,)
    if fight.acting(holder):
        set_turn_use(fight, holder, seized=True)


def _with(keys: tuple[int, ...], combatant: Combatant) -> tuple[int, ...]:
    return keys if combatant.id in keys else (*keys, combatant.id)


def separate(one: Combatant, other: Combatant) -> None:
    _forget(one, other.id)
    _forget(other, one.id)


def unpin(combatant: Combatant) -> None:
    combatant.effects = tuple(e for e in combatant.effects if e.custom or e.name != Condition.PINNED)


def _forget(combatant: Combatant, key: int) -> None:
    """Drops one grappler, and any pin by it. The grappling condition ends with the last grappler."""
    counts = counts_of(combatant)
    left = tuple(each for each in counts.grapplers if each != key)
    set_counts(combatant, grapplers=left, holds=tuple(each for each in counts.holds if each != key))
    combatant.effects = tuple(
        effect
        for effect in combatant.effects
        if effect.cause != Manoeuvre.GRAPPLE or (left and effect.source != key)
    )


def update_holds(context: ActionContext, combatant: Combatant) -> None:
    """Ends the holds that can't be kept, as when one of the two has fallen or has been moved away."""
    fight = context.fight
    for key in counts_of(combatant).grapplers:
        other = fight.combatants.get(key)
        if other is None:
            _forget(combatant, key)
        elif other not in grapplers(fight, combatant) or _are_apart(combatant, other):
            holder, victim = (combatant, other) if key in counts_of(combatant).holds else (other, combatant)
            separate(holder, victim)
            if not (holder.out or victim.out):
                context.add_event(D20Event.LETS_GO, holder, victim)


def _are_apart(one: Combatant, other: Combatant) -> bool:
    """Farther than either could reach, even with a reach weapon."""
    longest = 2 * max(1, *(each.sheet.numbers.get(OtherStat.REACH, 1) for each in (one, other)))
    pair = bodies(one, other)
    return pair is not None and distance(*pair) > longest
