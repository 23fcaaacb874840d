"""A blow against a defence: who wins, and what that brings."""

from collections.abc import Sequence

from combat.dice import Dice
from combat.engine.attack.engagement import opponents, part
from combat.engine.attack.weapons import in_hand
from combat.engine.context import Play
from combat.engine.events import Core
from combat.engine.health.effects import inflict_spell, lift, put
from combat.engine.rolls import Modifier, Roll, summed
from combat.engine.state.combatant import Combatant, Effect
from combat.engine.state.fight import Blow
from combat.sheets.model import Spell, Weapon
from combat.witcher.attack import fumbles
from combat.witcher.attack.damage import Hit, harmful
from combat.witcher.attack.on_hit import Dealt, land
from combat.witcher.attack.weapons import held_in, wear_out
from combat.witcher.defence.choices import (
    NO_GUARD,
    UNDEFENDED,
    Guard,
    awaited,
    defence_modifiers,
    price,
    undefended,
)
from combat.witcher.events import Told
from combat.witcher.health.hit_points import inflict, settle
from combat.witcher.health.locations import Location
from combat.witcher.health.wounds import severity
from combat.witcher.options import State, Style, Tally
from combat.witcher.sheet.stats import fumble, roll_check
from combat.witcher.sheet.terms import Ailment, Defence, Quality

_HARMLESS = (Style.TRIP, Style.DISARM)


def margin(attack: int, defence: int, guard: Guard) -> int | None:
    """By how much a blow hits, or `None` if it doesn't: ties go to the defender."""
    if attack <= defence:
        return None
    return attack - (max(UNDEFENDED, defence) if guard == NO_GUARD else defence)


def hit_of(attacker: Combatant, defender: Combatant, weapon: Weapon, blow: Blow) -> Hit:
    aim = Location(blow.location) if blow.location else None
    return Hit(weapon, defender, attacker, aim, blow.style, blow.cover)


def on_the_arm(hit: Hit, guard: Guard) -> Hit:
    """What is left of a blow that was blocked with an arm."""
    return hit._replace(aim=held_in(hit.victim, guard.item)[0])


def resolve(
    play: Play,
    attacker: Combatant,
    defender: Combatant,
    blow: Blow,
    guard: Guard,
    dice: Dealt,
    added: Sequence[Modifier] = (),
) -> None:
    roll = _roll(play, defender, blow, guard, dice.saves, added)
    paid = _pay(defender) if guard != NO_GUARD else 0
    if roll.total is None:
        play.note(Core.AT_THE_TABLE, defender, what=guard.defence)
    elif blow.total is None:
        play.note(Told.DEFENDS, defender, what=guard.defence, amount=roll.total)
    elif (by := margin(blow.total, roll.total, guard)) is not None:
        _hit(play, attacker, defender, blow, by, dice)
    elif guard == NO_GUARD:
        play.note(Core.MISS, attacker, defender)
    else:
        _ward_off(play, attacker, defender, blow, guard, dice)
    mishap = fumbles.Fumble(play, defender, attacker, guard.item, dice.saves)
    fumbles.suffer(mishap, fumbles.DEFENDING[guard.defence], fumble(roll))
    if paid:
        _tell_cost(play, defender, paid)
    settle(play, defender, dice.saves)


def take_effect(
    play: Play, caster: Combatant, target: Combatant, spell: Spell, cover: str, dice: Dealt
) -> None:
    if spell.damage:
        land(play, Hit(harmful(spell.damage, spell.kind), target, caster, cover=cover), dice)
    if (spell.condition or spell.rounds) and not target.out:
        inflict_spell(play, target, spell, caster)
    elif not spell.damage:
        play.note(Told.TAKES_EFFECT, target, text=spell.name)


def _roll(
    play: Play, defender: Combatant, blow: Blow, guard: Guard, dice: Dice, added: Sequence[Modifier]
) -> Roll:
    if guard == NO_GUARD:
        roll = summed(undefended(play.fight, defender, blow))
        play.note(Told.TO_BEAT, defender, roll=roll)
        return roll
    roll = roll_check(defender, [*defence_modifiers(play.fight, defender, blow, guard), *added], dice)
    play.note(Core.CHECK, defender, what=guard.defence, roll=roll)
    return roll


def _pay(defender: Combatant) -> int:
    """A defence that the GM forces with no STA left costs nothing."""
    cost = price(defender) if defender.sta.holds(price(defender)) else 0
    defender.sta = defender.sta.plus(-cost)
    defender.tally[Tally.DEFENCES] = defender.tally.get(Tally.DEFENCES, 0) + 1
    return cost


def _tell_cost(play: Play, defender: Combatant, paid: int) -> None:
    """One line, after the outcomes, for all the defences of one action."""
    for event in play.events:
        if event.fact == Told.PAYS.name and event.who and event.who.id == defender.id:
            play.events.remove(event)
            paid += event.amount or 0
            break
    play.note(Told.PAYS, defender, amount=paid, pool=None if defender.npc else defender.sta)


def _hit(play: Play, attacker: Combatant, defender: Combatant, blow: Blow, by: int, dice: Dealt) -> None:
    if blow.spell:
        take_effect(play, attacker, defender, blow.spell, blow.cover, dice)
    elif blow.style in _HARMLESS:
        _upset(play, attacker, defender, Style(blow.style))
    elif blow.weapon:
        land(play, hit_of(attacker, defender, blow.weapon, blow), dice, severity(by))


def _upset(play: Play, attacker: Combatant, defender: Combatant, style: Style) -> None:
    play.note(Told.HIT_AT, attacker, defender, what=style)
    lift(play, defender, Ailment.STUNNED)
    if style is Style.TRIP:
        inflict(play, defender, Effect(Ailment.PRONE))
    else:
        held = in_hand(defender)
        put(play, defender, Effect(State.DROPPED, detail=held.name if held else ""))


def _ward_off(
    play: Play, attacker: Combatant, defender: Combatant, blow: Blow, guard: Guard, dice: Dealt
) -> None:
    play.note(Told.AVOIDED, defender, attacker, what=guard.defence)
    if guard.defence is Defence.BLOCK:
        wear_out(play, defender, guard.item, 2 if Quality.CRUSHING in blow.situation else 1)
    elif guard.defence is Defence.PARRY:
        inflict(play, attacker, Effect(Ailment.STAGGERED))
    elif guard.defence is Defence.REPOSITION and not defender.has(Ailment.GRAPPLED):
        _reposition(play, defender)
    elif guard.defence is Defence.ARM_BLOCK and blow.weapon and blow.style not in _HARMLESS:
        land(play, on_the_arm(hit_of(attacker, defender, blow.weapon, blow), guard), dice)


def _reposition(play: Play, defender: Combatant) -> None:
    """With no map a player breaks away, though not from those whose blows are still to be answered."""
    fight = play.fight
    if defender.at:
        defender.tally[Tally.REPOSITIONED] = fight.stamp
        play.note(Told.MAY_MOVE, defender)
    elif not defender.npc:
        striking = {decision.about[0] for decision in awaited(fight).get(defender.id, ())}
        if any(other.id not in striking and not other.hidden for other in opponents(fight, defender)):
            part(fight, defender, but=striking)
            play.note(Core.DISENGAGED, defender)
