"""What follows a hit, in order: location, damage, wound, weapon effects and saves."""

from typing import NamedTuple

from combat.dice import Dice
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.effects import remove_conditions
from combat.engine.rolls import roll_die, summed
from combat.engine.state.combatant import Effect
from combat.text import term
from combat.witcher.attack.damage import Hit, deal_damage, roll_damage
from combat.witcher.attack.hit_location import roll_hit_location
from combat.witcher.events import WitcherEvent
from combat.witcher.health.hit_points import after_injury, inflict, is_defeated, stun_save, update_conditions
from combat.witcher.health.wounds import Severity
from combat.witcher.sheet.terms import Condition


class DiceSources(NamedTuple):
    """Whose dice decide what: the attacker's for location and damage, the victim's for saves."""

    attack: Dice
    saves: Dice


def apply_hit(context: ActionContext, hit: Hit, dice: DiceSources, level: Severity | None = None) -> None:
    """`level` is the severity of a critical hit, or `None` for an ordinary one."""
    victim, attacker = hit.victim, hit.attacker
    if hit.effects_only:
        context.add_event(CoreEvent.HIT, attacker, victim)
        remove_conditions(context, victim, Condition.STUNNED)
        _weapon_effects(context, hit, dice.attack)
        return
    location, wound, critical = roll_hit_location(context, hit, level, dice.attack)
    if attacker is victim:
        context.add_event(WitcherEvent.HITS_SELF, victim, what=location)
    else:
        context.add_event(WitcherEvent.HIT_AT, attacker, victim, what=location)
    if level:
        context.add_event(WitcherEvent.CRITICAL, victim, what=level)
    amount = deal_damage(context, hit, roll_damage(hit, dice.attack), location, critical)
    remove_conditions(context, victim, Condition.STUNNED)
    if wound:
        inflict(context, victim, Effect(wound, where=location, source=hit.source), dice.saves)
    if amount and not (victim.out or is_defeated(victim)):
        _weapon_effects(context, hit, dice.attack)
    if level:
        stun_save(context, victim, dice.saves)
    after_damage(context, hit, amount, dice.saves)


def after_damage(context: ActionContext, hit: Hit, amount: int, saves: Dice) -> None:
    """Rolls a death save if one is due, and updates the victim's conditions."""
    if amount and not hit.non_lethal:
        after_injury(context, hit.victim, saves)
    else:
        update_conditions(context, hit.victim, saves)


def _weapon_effects(context: ActionContext, hit: Hit, dice: Dice) -> None:
    for chance in hit.weapon.inflicts:
        thrown = roll_die(dice, 100)
        context.add_event(
            WitcherEvent.CHANCE,
            hit.victim,
            what=term(chance.condition),
            roll=summed([thrown]),
            npc_dice=hit.by_npc,
        )
        if thrown.value <= chance.percent:
            inflict(context, hit.victim, Effect(chance.condition, source=hit.source))
