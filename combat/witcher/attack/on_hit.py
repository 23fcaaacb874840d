"""A blow that has landed: its damage, and what follows from it."""

from typing import NamedTuple

from combat.dice import Dice
from combat.engine.context import Play
from combat.engine.events import Core
from combat.engine.health.effects import lift
from combat.engine.rolls import die, summed
from combat.engine.state.combatant import Effect
from combat.text import term
from combat.witcher.attack.damage import Hit, deal, roll_dice
from combat.witcher.attack.hit_location import roll_mark
from combat.witcher.events import Told
from combat.witcher.health.hit_points import falls, inflict, injured, settle, stun_save
from combat.witcher.health.wounds import Severity
from combat.witcher.sheet.terms import Ailment


class Dealt(NamedTuple):
    """Whose dice decide what: the attacker's for location and damage, the victim's for saves."""

    attack: Dice
    saves: Dice


def land(play: Play, hit: Hit, dice: Dealt, level: Severity | None = None) -> None:
    victim, attacker = hit.victim, hit.attacker
    if hit.harmless:
        play.note(Core.HIT, attacker, victim)
        lift(play, victim, Ailment.STUNNED)
        _weapon_effects(play, hit, dice.attack)
        return
    location, wound, critical = roll_mark(play, hit, level, dice.attack)
    if attacker is victim:
        play.note(Told.HITS_SELF, victim, what=location)
    else:
        play.note(Told.HIT_AT, attacker, victim, what=location)
    if level:
        play.note(Told.CRITICAL, victim, what=level)
    amount = deal(play, hit, roll_dice(hit, dice.attack), location, critical)
    lift(play, victim, Ailment.STUNNED)
    if wound:
        inflict(play, victim, Effect(wound, where=location, source=hit.source), dice.saves)
    if amount and not (victim.out or falls(victim)):
        _weapon_effects(play, hit, dice.attack)
    if level:
        stun_save(play, victim, dice.saves)
    aftermath(play, hit, amount, dice.saves)


def aftermath(play: Play, hit: Hit, amount: int, saves: Dice) -> None:
    if amount and not hit.non_lethal:
        injured(play, hit.victim, saves)
    else:
        settle(play, hit.victim, saves)


def _weapon_effects(play: Play, hit: Hit, dice: Dice) -> None:
    for chance in hit.weapon.inflicts:
        thrown = die(dice, 100)
        play.note(
            Told.CHANCE, hit.victim, what=term(chance.condition), roll=summed([thrown]), npc_dice=hit.by_npc
        )
        if thrown.value <= chance.percent:
            inflict(play, hit.victim, Effect(chance.condition, source=hit.source))
