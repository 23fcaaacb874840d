"""What follows a hit, in order: location, damage, wound, weapon effects and saves."""

from collections.abc import Sequence

from combat.dice import Dice
from combat.engine.abilities.triggers import after_hit
from combat.engine.context import ActionContext, DiceSources
from combat.engine.events import CoreEvent
from combat.engine.health.effects import remove_conditions
from combat.engine.state.combatant import Combatant, Effect
from combat.witcher.attack.damage import Hit, deal_damage, past_shields, roll_damage
from combat.witcher.attack.hit_location import roll_hit_location
from combat.witcher.events import WitcherEvent
from combat.witcher.health.hit_points import after_injury, inflict, is_defeated, stun_save, update_conditions
from combat.witcher.health.locations import Location, Spread
from combat.witcher.health.wounds import Severity
from combat.witcher.sheet.terms import Condition


def apply_hit(context: ActionContext, hit: Hit, dice: DiceSources, level: Severity | None = None) -> bool:
    """`level` is the severity of a critical hit. Returns false if a shield took the whole blow."""
    victim = hit.victim
    if hit.effects_only:
        context.add_event(CoreEvent.HIT, hit.attacker, victim)
        _end_stun(context, victim)
        _weapon_effects(context, hit, dice)
        return True
    location, wound, critical = roll_hit_location(context, hit, level, dice.attack)
    _announce(context, hit, location)
    rolled = roll_damage(hit, dice.attack)
    if (shielded := past_shields(context, hit, rolled)) is None:
        return False
    if level:
        context.add_event(WitcherEvent.CRITICAL, victim, what=level)
    amount = deal_damage(context, shielded, rolled, [location], critical)
    _end_stun(context, victim)
    if wound:
        inflict(context, victim, Effect(wound, where=location, source=hit.source), dice.saves)
    if amount and not (victim.out or is_defeated(victim)):
        _weapon_effects(context, hit, dice)
    if level:
        stun_save(context, victim, dice.saves)
    after_damage(context, hit, amount, dice.saves)
    return True


def apply_to_locations(
    context: ActionContext, hit: Hit, locations: Sequence[Location], dice: DiceSources
) -> bool:
    """One roll of damage meets each location's own SP and multiplier. Returns as `apply_hit` does."""
    if hit.attacker and len(locations) == 1:
        _announce(context, hit, locations[0])
    elif hit.attacker:
        context.add_event(CoreEvent.HIT, hit.attacker, hit.victim, what=Spread.EVERYWHERE)
    rolled = roll_damage(hit, dice.attack)
    if (shielded := past_shields(context, hit, rolled)) is None:
        return False
    amount = deal_damage(context, shielded, rolled, locations)
    _end_stun(context, hit.victim)
    after_damage(context, hit, amount, dice.saves)
    return True


def _announce(context: ActionContext, hit: Hit, location: Location) -> None:
    if hit.attacker is None or (hit.attacker is hit.victim and hit.weapon is None):
        context.add_event(WitcherEvent.STRUCK_AT, hit.victim, what=location)
    elif hit.attacker is hit.victim:
        context.add_event(WitcherEvent.HITS_SELF, hit.victim, what=location)
    else:
        context.add_event(WitcherEvent.HIT_AT, hit.attacker, hit.victim, what=location)


def _end_stun(context: ActionContext, victim: Combatant) -> None:
    """Any hit ends a stun, but a card doesn't say so of a victim that the hit has felled."""
    first_event = len(context.events)
    remove_conditions(context, victim, Condition.STUNNED)
    if is_defeated(victim):
        del context.events[first_event:]


def _weapon_effects(context: ActionContext, hit: Hit, dice: DiceSources) -> None:
    if hit.attacker and hit.weapon:
        after_hit(context, hit.attacker, hit.victim, hit.weapon, dice)


def after_damage(context: ActionContext, hit: Hit, amount: int, saves: Dice) -> None:
    """Rolls a death save if one is due, and updates the victim's conditions."""
    if amount and not hit.non_lethal:
        after_injury(context, hit.victim, saves)
    else:
        update_conditions(context, hit.victim, saves)
