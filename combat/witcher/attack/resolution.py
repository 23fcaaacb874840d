"""A blow against a defence: who wins, and what that brings."""

from collections.abc import Sequence

from combat.dice import Dice
from combat.engine.attack.engagement import end_engagements, engaged_with
from combat.engine.attack.weapons import in_hand
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.effects import apply_effect, inflict_spell, remove_conditions
from combat.engine.rolls import Modifier, Roll, summed
from combat.engine.state.combatant import Combatant, Effect
from combat.sheets.model import Spell, Weapon
from combat.witcher.attack import fumbles
from combat.witcher.attack.damage import Hit, harmful
from combat.witcher.attack.on_hit import DiceSources, land
from combat.witcher.attack.weapons import held_in, wear_out
from combat.witcher.defence.choices import (
    NO_DEFENCE,
    UNDEFENDED,
    DefenceChoice,
    awaited,
    defence_modifiers,
    price,
    undefended,
)
from combat.witcher.events import WitcherEvent
from combat.witcher.health.hit_points import inflict, update_conditions
from combat.witcher.health.locations import Location
from combat.witcher.health.wounds import severity
from combat.witcher.options import AutomaticCondition, Style
from combat.witcher.sheet.stats import fumble, roll_check
from combat.witcher.sheet.terms import Condition, Defence, Quality
from combat.witcher.state import RolledBlow, counts_of, set_counts

_HARMLESS = (Style.TRIP, Style.DISARM)


def margin(attack: int, defence: int, choice: DefenceChoice) -> int | None:
    """By how much a blow hits, or `None` if it doesn't: ties go to the defender."""
    if attack <= defence:
        return None
    return attack - (max(UNDEFENDED, defence) if choice == NO_DEFENCE else defence)


def hit_of(attacker: Combatant, defender: Combatant, weapon: Weapon, blow: RolledBlow) -> Hit:
    aim = Location(blow.location) if blow.location else None
    return Hit(weapon, defender, attacker, aim, blow.style, blow.cover)


def on_the_arm(hit: Hit, choice: DefenceChoice) -> Hit:
    """What is left of a blow that was blocked with an arm."""
    return hit._replace(aim=held_in(hit.victim, choice.item)[0])


def resolve(
    context: ActionContext,
    attacker: Combatant,
    defender: Combatant,
    blow: RolledBlow,
    choice: DefenceChoice,
    dice: DiceSources,
    added: Sequence[Modifier] = (),
) -> None:
    roll = _roll(context, defender, blow, choice, dice.saves, added)
    paid = _pay(defender) if choice != NO_DEFENCE else 0
    if roll.total is None:
        context.add_event(CoreEvent.AT_THE_TABLE, defender, what=choice.defence)
    elif blow.total is None:
        context.add_event(WitcherEvent.DEFENDS, defender, what=choice.defence, amount=roll.total)
    elif (by := margin(blow.total, roll.total, choice)) is not None:
        _hit(context, attacker, defender, blow, by, dice)
    elif choice == NO_DEFENCE:
        context.add_event(CoreEvent.MISS, attacker, defender)
    else:
        _ward_off(context, attacker, defender, blow, choice, dice)
    mishap = fumbles.Fumble(context, defender, attacker, choice.item, dice.saves)
    fumbles.suffer(mishap, fumbles.DEFENDING[choice.defence], fumble(roll))
    if paid:
        _tell_cost(context, defender, paid)
    update_conditions(context, defender, dice.saves)


def take_effect(
    context: ActionContext, caster: Combatant, target: Combatant, spell: Spell, cover: str, dice: DiceSources
) -> None:
    if spell.damage:
        land(context, Hit(harmful(spell.damage, spell.kind), target, caster, cover=cover), dice)
    if (spell.condition or spell.rounds) and not target.out:
        inflict_spell(context, target, spell, caster)
    elif not spell.damage:
        context.add_event(WitcherEvent.TAKES_EFFECT, target, text=spell.name)


def _roll(
    context: ActionContext,
    defender: Combatant,
    blow: RolledBlow,
    choice: DefenceChoice,
    dice: Dice,
    added: Sequence[Modifier],
) -> Roll:
    if choice == NO_DEFENCE:
        roll = summed(undefended(context.fight, defender, blow))
        context.add_event(WitcherEvent.TO_BEAT, defender, roll=roll)
        return roll
    roll = roll_check(defender, [*defence_modifiers(context.fight, defender, blow, choice), *added], dice)
    context.add_event(CoreEvent.CHECK, defender, what=choice.defence, roll=roll)
    return roll


def _pay(defender: Combatant) -> int:
    """A defence that the GM forces with no STA left costs nothing."""
    cost = price(defender) if defender.sta.has_at_least(price(defender)) else 0
    defender.sta = defender.sta.plus(-cost)
    set_counts(defender, defences=counts_of(defender).defences + 1)
    return cost


def _tell_cost(context: ActionContext, defender: Combatant, paid: int) -> None:
    """One line, after the outcomes, for all the defences of one action."""
    for event in context.events:
        if event.kind == WitcherEvent.PAYS.name and event.who and event.who.id == defender.id:
            context.events.remove(event)
            paid += event.amount or 0
            break
    context.add_event(WitcherEvent.PAYS, defender, amount=paid, pool=None if defender.npc else defender.sta)


def _hit(
    context: ActionContext,
    attacker: Combatant,
    defender: Combatant,
    blow: RolledBlow,
    by: int,
    dice: DiceSources,
) -> None:
    if blow.spell:
        take_effect(context, attacker, defender, blow.spell, blow.cover, dice)
    elif blow.style in _HARMLESS:
        _upset(context, attacker, defender, Style(blow.style))
    elif blow.weapon:
        land(context, hit_of(attacker, defender, blow.weapon, blow), dice, severity(by))


def _upset(context: ActionContext, attacker: Combatant, defender: Combatant, style: Style) -> None:
    context.add_event(WitcherEvent.HIT_AT, attacker, defender, what=style)
    remove_conditions(context, defender, Condition.STUNNED)
    if style is Style.TRIP:
        inflict(context, defender, Effect(Condition.PRONE))
    else:
        held = in_hand(defender)
        apply_effect(context, defender, Effect(AutomaticCondition.DROPPED, detail=held.name if held else ""))


def _ward_off(
    context: ActionContext,
    attacker: Combatant,
    defender: Combatant,
    blow: RolledBlow,
    choice: DefenceChoice,
    dice: DiceSources,
) -> None:
    context.add_event(WitcherEvent.AVOIDED, defender, attacker, what=choice.defence)
    if choice.defence is Defence.BLOCK:
        wear_out(context, defender, choice.item, 2 if Quality.CRUSHING in blow.situation else 1)
    elif choice.defence is Defence.PARRY:
        inflict(context, attacker, Effect(Condition.STAGGERED))
    elif choice.defence is Defence.REPOSITION and not defender.has(Condition.GRAPPLED):
        _reposition(context, defender)
    elif choice.defence is Defence.ARM_BLOCK and blow.weapon and blow.style not in _HARMLESS:
        land(context, on_the_arm(hit_of(attacker, defender, blow.weapon, blow), choice), dice)


def _reposition(context: ActionContext, defender: Combatant) -> None:
    """With no map a player breaks away, though not from those whose blows are still to be answered."""
    fight = context.fight
    if defender.at:
        set_counts(defender, repositioned=fight.turn_serial)
        context.add_event(WitcherEvent.MAY_MOVE, defender)
    elif not defender.npc:
        striking = {decision.about[0] for decision in awaited(fight).get(defender.id, ())}
        if any(other.id not in striking and not other.hidden for other in engaged_with(fight, defender)):
            end_engagements(fight, defender, but=striking)
            context.add_event(CoreEvent.DISENGAGED, defender)
