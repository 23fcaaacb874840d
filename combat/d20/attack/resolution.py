"""Rolling one attack: the attack roll, the miss chance, the confirmation and the damage, in that order."""

from collections.abc import Sequence

from combat.d20.attack.modifiers import Strike
from combat.d20.events import Told
from combat.d20.health.hit_points import save_or_die, wound
from combat.d20.options import Style
from combat.d20.sheet.stats import lifeless, meets
from combat.d20.sheet.terms import Figure
from combat.engine.attack.engagement import press, set_upon
from combat.engine.attack.weapons import use_ammunition
from combat.engine.context import Play
from combat.engine.events import Core, Fact
from combat.engine.rolls import Modifier, at_the_table, die, summed, total

_COUP_DC = 10


def deliver(play: Play, strike: Strike, added: Sequence[Modifier]) -> None:
    attacker, target = strike.attacker, strike.target
    engages = strike.melee and strike.style is not Style.OPPORTUNITY  # its target may just have left
    set_upon(play, attacker, target, melee=engages)
    if engages:
        press(target, attacker)
    use_ammunition(attacker, strike.weapon)
    if not (strike.melee or strike.weapon.range or strike.touch) and (strike.distance or 0) > 1:
        play.note(Told.RANGE_UNKNOWN, attacker, amount=strike.distance)
    modifiers = [*strike.modifiers(), *added]
    if strike.style is Style.COUP_DE_GRACE:
        _coup_de_grace(play, strike)
    elif strike.bonus is None:
        _leave_to_the_table(play, strike, modifiers)
    elif (defences := strike.armour_class()) is None:
        _roll_against_unknown(play, strike, modifiers)
    else:
        _roll_against(play, strike, modifiers, total(defences))


def _roll_against(play: Play, strike: Strike, modifiers: Sequence[Modifier], armour_class: int) -> None:
    attacker, target = strike.attacker, strike.target
    face, result = _roll(play, strike, modifiers, Core.ATTACK_ROLL)
    _note_armour(play, strike)
    if not meets(face, result, armour_class):
        play.note(Core.MISS, attacker, target)
    elif not _lost_to_concealment(play, strike):
        critical = strike.threatens(face) and meets(
            *_roll(play, strike, modifiers, Told.CONFIRMATION), armour_class
        )
        _hit(play, strike, critical=critical)


def _roll_against_unknown(play: Play, strike: Strike, modifiers: Sequence[Modifier]) -> None:
    """The target has no sheet, so the table compares the total with its AC."""
    attacker, target = strike.attacker, strike.target
    face, result = _roll(play, strike, modifiers, Core.ATTACK_ROLL)
    _note_armour(play, strike)
    if face == 1:
        play.note(Core.MISS, attacker, target)
    elif not _lost_to_concealment(play, strike):
        play.note(Told.STRIKES_ANY if face == 20 else Told.STRIKES, attacker, target, amount=result)
        if strike.threatens(face):
            play.note(Told.THREAT, attacker, target)
        _damage(play, strike, Told.IF_IT_HITS, critical=False)


def _leave_to_the_table(play: Play, strike: Strike, modifiers: Sequence[Modifier]) -> None:
    play.note(Told.STRIKES_AT_TABLE, strike.attacker, strike.target)
    play.note(Core.ATTACK_ROLL, strike.attacker, what=strike.weapon.name, roll=at_the_table(modifiers))
    _note_armour(play, strike)
    if strike.miss_chance:
        play.note(Told.MISS_CHANCE, strike.attacker, amount=strike.miss_chance)


def _note_armour(play: Play, strike: Strike) -> None:
    """The AC where it is known, and otherwise what the table has to allow for."""
    target = strike.target
    if Figure.AC in target.sheet.numbers:
        play.note(Told.AC, target, roll=summed(strike.armour_class() or (), secret=target.npc))
        return
    if strike.denies_dex:
        play.note(Told.DENIED_DEX, target)
    play.note(Told.AC, target, roll=at_the_table(strike.armour_changes()))


def _coup_de_grace(play: Play, strike: Strike) -> None:
    if not strike.weapon.damage:
        play.note(Told.COUP_AT_TABLE, strike.attacker, strike.target)
        return
    play.note(Told.COUP, strike.attacker, strike.target)
    amount = _hit(play, strike, critical=not lifeless(strike.target))
    if not strike.subdual:
        save_or_die(play, strike.target, _COUP_DC + amount)


def _roll(play: Play, strike: Strike, modifiers: Sequence[Modifier], fact: Fact) -> tuple[int, int]:
    """The face of the die, and the total."""
    thrown = die(play.dice, 20)
    play.note(fact, strike.attacker, what=strike.weapon.name, roll=summed([thrown, *modifiers]))
    return thrown.value, thrown.value + total(modifiers)


def _lost_to_concealment(play: Play, strike: Strike) -> bool:
    if not (chance := strike.miss_chance):
        return False
    thrown = die(play.dice, 100)
    play.note(Told.MISS_CHANCE, strike.attacker, amount=chance, roll=summed([thrown]))
    if lost := thrown.value <= chance:
        play.note(Told.CONCEALED, strike.attacker, strike.target)
    return lost


def _hit(play: Play, strike: Strike, *, critical: bool) -> int:
    play.note(Told.CRITICAL if critical else Core.HIT, strike.attacker, strike.target)
    amounts = _damage(play, strike, Core.DAMAGE_ROLL, critical=critical)
    if amounts:
        wound(play, strike.target, sum(amounts), strike.attacker, subdual=strike.subdual)
    else:
        play.note(Told.NO_DICE, strike.attacker)
    return sum(amounts)


def _damage(play: Play, strike: Strike, fact: Fact, *, critical: bool) -> list[int]:
    portions = strike.portions(critical=critical)
    rolls = [portion.roll(play.dice, secret=strike.attacker.npc) for portion in portions]
    for roll in rolls:
        play.note(fact, strike.target, roll=roll, npc_dice=strike.attacker.npc)
    return [roll.total or 0 for roll in rolls]
