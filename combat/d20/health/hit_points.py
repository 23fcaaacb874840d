"""HP: temporary, subdual and negative; dying and death."""

from combat.d20.events import Told
from combat.d20.options import Pools, State
from combat.d20.sheet.stats import lifeless, saving_throw
from combat.d20.sheet.terms import Ailment, Save, Trait
from combat.d20.turns.economy import STRAINED
from combat.engine.attack.weapons import ammunition, quivers
from combat.engine.context import Play
from combat.engine.events import Core
from combat.engine.health.effects import keep, lift, put
from combat.engine.health.pools import gain_hp, lose_hp
from combat.engine.rolls import die, summed
from combat.engine.state.combatant import Combatant, Effect, Status, Until
from combat.sheets.model import Vital
from combat.text import Blank, Term, _

DEAD_AT = -10
MASSIVE, MASSIVE_DC = 50, 15
_STABILISES_ON = 10
_CANCELS: dict[str, Ailment] = {Ailment.HASTE: Ailment.SLOW, Ailment.SLOW: Ailment.HASTE}


def fit(combatant: Combatant) -> None:
    combatant.hp = combatant.hp.resized(combatant.sheet.numbers.get(Vital.HP))
    combatant.sta = combatant.sta.resized(combatant.sheet.numbers.get(Vital.STA))


def enter(play: Play, combatant: Combatant) -> None:
    if combatant.npc or Trait.UNCANNY_DODGE not in combatant.sheet.traits:  # an NPC's knack is a secret
        put(play, combatant, Effect(Ailment.FLAT_FOOTED, until=Until(combatant.id)))


def settle(play: Play, combatant: Combatant) -> None:
    """A strenuous act costs the disabled 1 HP, once it is complete."""
    if not _in_mid_charge(play, combatant) and combatant.tally.pop(STRAINED, 0) and combatant.hp.value == 0:
        lose_hp(play, combatant, 1, None, Core.TICK, State.DISABLED)
    hp, subdual = combatant.hp.value, combatant.wear.get(Pools.SUBDUAL, 0)
    if combatant.hp.maximum is None or combatant.has(Status.DEAD):
        return
    if hp <= (0 if lifeless(combatant) else DEAD_AT):
        kill(play, combatant)
        return
    falls = hp < 0 and combatant.npc and Trait.MAKES_SAVES not in combatant.sheet.traits
    if hp >= 0:
        lift(play, combatant, State.STABLE)
    keep(play, combatant, Status.DEFEATED, Vital.HP, holds=falls)
    keep(play, combatant, State.DISABLED, Vital.HP, holds=hp == 0)
    dying = hp < 0 and not falls and not combatant.has(State.STABLE)
    keep(play, combatant, State.DYING, Vital.HP, holds=dying)
    keep(play, combatant, Ailment.STAGGERED, Pools.SUBDUAL, holds=0 < subdual == hp)
    keep(play, combatant, Ailment.UNCONSCIOUS, Pools.SUBDUAL, holds=subdual > hp >= 0)


def kill(play: Play, combatant: Combatant) -> None:
    combatant.effects = tuple(e for e in combatant.effects if e.cause not in (Vital.HP, Pools.SUBDUAL))
    put(play, combatant, Effect(Status.DEAD))


def wound(
    play: Play, victim: Combatant, amount: int, source: Combatant | None = None, *, subdual: bool = False
) -> None:
    if not amount or (subdual and lifeless(victim)):
        play.note(Told.NO_DAMAGE, victim)
    elif subdual:
        victim.wear[Pools.SUBDUAL] = victim.wear.get(Pools.SUBDUAL, 0) + amount
        play.note(Told.SUBDUED, victim, amount=amount, source=source.id if source else 0)
    else:
        absorbed = _drain(victim, Pools.TEMPORARY, amount)
        if absorbed:
            play.note(Told.TEMPORARY_LOST, victim, amount=absorbed)
        if amount > absorbed:
            lose_hp(play, victim, amount - absorbed, source)
            lift(play, victim, State.STABLE)
    settle(play, victim)
    if amount >= MASSIVE and not subdual:
        save_or_die(play, victim, MASSIVE_DC)


def save_or_die(play: Play, victim: Combatant, dc: int) -> None:
    if not (victim.out or lifeless(victim)):
        play.note(Told.MASSIVE, victim)
        if saving_throw(play, victim, Save.FORTITUDE, dc) is False:
            kill(play, victim)


def heal(play: Play, combatant: Combatant, amount: int) -> None:
    """Any healing stabilises, and takes away as much subdual damage."""
    gain_hp(play, combatant, amount)
    _drain(combatant, Pools.SUBDUAL, amount)
    if combatant.has(State.DYING) and combatant.hp.value < 0:
        stabilise(play, combatant)


def stabilise(play: Play, combatant: Combatant) -> None:
    combatant.effects = tuple(effect for effect in combatant.effects if effect.name != State.DYING)
    put(play, combatant, Effect(State.STABLE, cause=Vital.HP))


def change_hp(play: Play, combatant: Combatant, amount: int, kind: str) -> None:
    if kind == Pools.TEMPORARY and amount > 0:  # they overlap rather than add up
        combatant.wear[kind] = max(amount, combatant.wear.get(kind, 0))
        play.note(Told.TEMPORARY, combatant, amount=amount)
    elif kind == Pools.TEMPORARY:
        _drain(combatant, kind, -amount)
        play.note(Told.TEMPORARY_LOST, combatant, amount=-amount)
    elif kind == Pools.SUBDUAL and amount > 0:
        _drain(combatant, kind, amount)
        play.note(Told.SUBDUAL_HEALED, combatant, amount=amount)
    elif amount > 0:
        heal(play, combatant, amount)
    else:
        wound(play, combatant, -amount, subdual=kind == Pools.SUBDUAL)


def cling_to_life(play: Play, combatant: Combatant) -> None:
    thrown = die(play.chance, 100)
    play.note(Told.STABILISING, combatant, roll=summed([thrown]))
    if thrown.value <= _STABILISES_ON:
        stabilise(play, combatant)
    else:
        lose_hp(play, combatant, 1, None, Core.TICK, State.DYING)
    settle(play, combatant)


def inflict(play: Play, victim: Combatant, effect: Effect) -> None:
    name = "" if effect.typed else effect.name
    if name in victim.sheet.immune or (name == Ailment.STUNNED and lifeless(victim)):
        play.note(Core.UNAFFECTED, victim, what=effect.label)
    elif name in _CANCELS and victim.has(_CANCELS[name]):
        lift(play, victim, _CANCELS[name])
    else:
        put(play, victim, effect)


def down(combatant: Combatant) -> bool:
    lasting = {
        effect.name for effect in combatant.effects if not (effect.ends or effect.until or effect.typed)
    }
    return State.DYING not in lasting and not lasting.isdisjoint((State.STABLE, Ailment.UNCONSCIOUS))


def rows(combatant: Combatant) -> list[Blank]:
    labels = {Pools.TEMPORARY: _("Temporary HP"), Pools.SUBDUAL: _("Subdual damage")}
    pools = [
        _("{what}: {amount}", what=label, amount=combatant.wear[pool])
        for pool, label in labels.items()
        if pool in combatant.wear
    ]
    shots = [
        _("{weapon}: ammunition {left}", weapon=weapon.name, left=left)
        for weapon in combatant.sheet.weapons
        if (left := ammunition(combatant, weapon)) is not None
    ]
    return [*pools, *shots]


def supplies(combatant: Combatant) -> dict[tuple[Term, str], int]:
    return quivers(combatant) | {(pool, ""): combatant.wear.get(pool, 0) for pool in Pools}


def _in_mid_charge(play: Play, combatant: Combatant) -> bool:
    flurry = play.fight.progress(combatant).flurry
    return flurry is not None and not flurry.made


def _drain(combatant: Combatant, pool: str, amount: int) -> int:
    """Takes up to so much from a count, and says how much there was to take."""
    held = combatant.wear.pop(pool, 0)
    if held > amount:
        combatant.wear[pool] = held - amount
    return min(held, amount)
