"""What happens by itself as rounds and turns begin and end."""

from combat.engine.combatant import Combatant, Edge, Effect
from combat.engine.effects import alter, lift, put, until_turn
from combat.engine.events import Core
from combat.engine.order import seat
from combat.engine.play import Play
from combat.engine.pools import lose_hp
from combat.witcher.armour import stopping_power, wear_down
from combat.witcher.conditions import incapacity
from combat.witcher.health import NAUSEA_ROUNDS, death_save, next_save, roll_stun, save, settle, stun_save
from combat.witcher.locations import body
from combat.witcher.stats import rolls_at_table, stat_steps
from combat.witcher.terms import Ailment, Stat
from combat.witcher.words import Deed, Save, State
from combat.witcher.wounds import Wound
from combat.words import _

DEFENCES = "defences"  # this round
MAGIC = "magic"  # stamina spent on it this round
AIM = "aim"

_TICKS = {Ailment.BLEEDING: 2, Ailment.POISONED: 3, Ailment.SUFFOCATING: 3, Wound.STOMACH: 4}
_BURN = 5
_WAKING_STA = 20
_FAST_DRAW = 3


def begin_round(play: Play) -> None:
    for combatant in play.fight.combatants.values():
        combatant.tally.pop(DEFENCES, None)
        combatant.tally.pop(MAGIC, None)
        if combatant.has(State.DRAWING):
            lift(play, combatant, State.DRAWING)
            home = combatant.place
            seat(play, [combatant], home.count + _FAST_DRAW)
            combatant.home = home
            put(play, combatant, Effect(State.FAST_DRAW, until=until_turn(play.fight, combatant, Edge.END)))


def begin_turn(play: Play, combatant: Combatant) -> bool:
    if not combatant.effects:
        return True
    was_dying, was_stunned = combatant.has(State.DYING), incapacity(combatant)
    _tick(play, combatant)
    if was_dying:
        death_save(play, combatant, play.chance)
    settle(play, combatant)
    if combatant.out:
        return False
    retching = _periodic_saves(play, combatant)
    lost_to = Ailment.NAUSEATED if retching else was_stunned or incapacity(combatant)
    if was_stunned and not retching and _struggles_on(play, combatant):
        return True
    if lost_to:
        combatant.tally.pop(AIM, None)
        play.note(Core.TURN_LOST, combatant, what=lost_to)
    return not lost_to


def end_turn(play: Play, combatant: Combatant) -> None:
    fight = play.fight
    progress = fight.progress(combatant)
    if Deed.AIM not in progress.spent:
        combatant.tally.pop(AIM, None)
    must_attack = combatant.has(State.FAST_DRAW) and not (
        progress.attacked or combatant.out or incapacity(combatant)
    )
    if must_attack and any(not enemy.hidden for enemy in fight.enemies(combatant)):
        play.forbid(_("After a fast draw, {name} must attack.", name=combatant.name))


def _tick(play: Play, victim: Combatant) -> None:
    for condition, amount in _TICKS.items():
        if (effect := victim.effect(condition)) and not effect.eased:
            lose_hp(
                play,
                victim,
                amount // 2 if condition in victim.sheet.resists else amount,
                None,
                Core.TICK,
                condition,
            )
    if victim.has(Ailment.BURNING):
        burns = sum(max(0, _BURN - stopping_power(victim, location)) for location in body(victim))
        lose_hp(play, victim, burns, None, Core.TICK, Ailment.BURNING)
        for location in body(victim):
            wear_down(play, victim, location, 1)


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
    sta = combatant.sta
    if combatant.has(State.EXHAUSTED):
        if sta.maximum is not None and sta.value < min(_WAKING_STA, sta.maximum):
            return True
        awake = roll_stun(play, combatant, play.chance)
        if awake:
            lift(play, combatant, State.EXHAUSTED)
        return awake is None
    # A stun that was given a duration runs its time.
    if any(effect.ends or effect.until for effect in combatant.effects if effect.name == Ailment.STUNNED):
        return False
    awake = roll_stun(play, combatant, play.chance)
    if awake:
        lift(play, combatant, Ailment.STUNNED)
    return awake is None
