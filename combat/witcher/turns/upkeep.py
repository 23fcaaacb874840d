"""What happens by itself as rounds and turns begin and end."""

from collections.abc import Sequence
from typing import Literal

from combat.engine.context import Play
from combat.engine.events import Core
from combat.engine.health.effects import alter, lift, put, until_turn
from combat.engine.health.pools import lose_hp
from combat.engine.state.combatant import Combatant, Edge, Effect
from combat.engine.turns.initiative import parties, seat
from combat.text import Term
from combat.witcher.events import Told
from combat.witcher.health.armour import protection, stopping_power, wear_down
from combat.witcher.health.conditions import incapacity
from combat.witcher.health.hit_points import (
    NAUSEA_ROUNDS,
    death_save,
    next_save,
    roll_stun,
    save,
    settle,
    stun_save,
)
from combat.witcher.health.locations import body
from combat.witcher.health.wounds import Wound
from combat.witcher.options import Deed, Save, State, Tally
from combat.witcher.sheet.stats import rolls_at_table, stat_steps
from combat.witcher.sheet.terms import Ailment, Stat
from combat.witcher.turns.economy import owes_attack

_TICKS = {Ailment.BLEEDING: 2, Ailment.POISONED: 3, Ailment.SUFFOCATING: 3, Wound.STOMACH: 4}
_BURN = 5
_WAKING_STA = 20
_FAST_DRAW = 3


def begin_round(play: Play) -> None:
    combatants = play.fight.combatants.values()
    for combatant in combatants:
        for count in (Tally.DEFENCES, Tally.MAGIC, Tally.REPOSITIONED):
            combatant.tally.pop(count, None)
    for members in parties([c for c in combatants if c.has(State.DRAWING) and not c.out]):
        _draw_fast(play, members)


def begin_turn(play: Play, combatant: Combatant) -> bool:
    """Whether there is a turn left to play."""
    if not combatant.effects:
        return True
    was_dying, was_stunned = combatant.has(State.DYING), incapacity(combatant)
    _tick(play, combatant)
    if was_dying:
        death_save(play, combatant, play.chance)
    settle(play, combatant)
    if combatant.out:
        return False
    if _periodic_saves(play, combatant):
        return _loses_turn(play, combatant, Ailment.NAUSEATED)
    if was_stunned:
        return _struggles_on(play, combatant) or _loses_turn(
            play, combatant, incapacity(combatant) or Save.STUN
        )
    if stunned := incapacity(combatant):
        return _loses_turn(play, combatant, stunned)
    return True


def end_turn(play: Play, combatant: Combatant) -> None:
    if Deed.AIM not in play.fight.progress(combatant).spent:
        combatant.tally.pop(Tally.AIM, None)
    if not (combatant.out or incapacity(combatant)):
        play.forbid(owes_attack(play.fight, combatant))


def _loses_turn(play: Play, combatant: Combatant, cause: Term) -> Literal[False]:
    combatant.tally.pop(Tally.AIM, None)
    play.note(Core.TURN_LOST, combatant, what=cause)
    return False


def _draw_fast(play: Play, members: Sequence[Combatant]) -> None:
    """Up the order for this round only."""
    home, rolloffs = members[0].place, members[0].rolloffs
    seat(play, members, home.count + _FAST_DRAW)
    members[0].rolloffs = rolloffs
    for member in members:
        member.home = home
        lift(play, member, State.DRAWING)
        put(play, member, Effect(State.FAST_DRAW, until=until_turn(play.fight, member, Edge.END)))


def _tick(play: Play, victim: Combatant) -> None:
    sheet = victim.sheet
    resisted = {*sheet.resists, *(kind for piece in sheet.armour for kind in piece.resists)}
    for condition, amount in _TICKS.items():
        if (effect := victim.effect(condition)) and not effect.eased:
            lose_hp(
                play, victim, amount // 2 if condition in resisted else amount, None, Core.TICK, condition
            )
    if victim.has(Ailment.BURNING):
        _burn(play, victim)


def _burn(play: Play, victim: Combatant) -> None:
    burns = sum(max(0, _BURN - protection(victim, location)) for location in body(victim))
    lose_hp(play, victim, burns, None, Core.TICK, Ailment.BURNING)
    armoured = [location for location in body(victim) if stopping_power(victim, location)]
    for location in armoured:
        wear_down(victim, location, 1)
    if armoured:
        play.note(Told.ARMOUR_BURNT, victim, secret=True)


def _periodic_saves(play: Play, combatant: Combatant) -> bool:
    """Rolls the saves that have fallen due. Whether nausea takes the turn."""
    retching, now = False, play.fight.round
    for effect in [effect for effect in combatant.effects if 0 < effect.due <= now]:
        if effect.name != Ailment.NAUSEATED:
            alter(combatant, effect, due=next_save(play, Wound(effect.name), stabilised=effect.eased))
            stun_save(play, combatant, play.chance)
            continue
        alter(combatant, effect, due=now + NAUSEA_ROUNDS)
        if rolls_at_table(combatant):
            play.note(Core.AT_THE_TABLE, combatant, what=Save.NAUSEA)
        else:
            retching = retching or not save(
                play, combatant, Save.NAUSEA, stat_steps(combatant, Stat.BODY), play.chance
            )
    return retching


def _struggles_on(play: Play, combatant: Combatant) -> bool:
    """Rolls the save that may end a stun or exhaustion. Whether the turn still has a use."""
    sta, exhausted = combatant.sta, combatant.has(State.EXHAUSTED)
    if exhausted and sta.maximum is not None and sta.value < min(_WAKING_STA, sta.maximum):
        return True  # to Recover
    timed = any(each.ends or each.until for each in combatant.effects if each.name == Ailment.STUNNED)
    if timed and not exhausted:
        return False  # a stun that was given a duration runs its time
    awake = roll_stun(play, combatant, play.chance)
    if awake:
        lift(play, combatant, State.EXHAUSTED if exhausted else Ailment.STUNNED)
    return awake is None
