"""Being hurt, spent and dying: saves, wounds taking hold, and conditions being inflicted."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.dice import Dice, evaluate, parse
from combat.engine.context import Play
from combat.engine.events import Core
from combat.engine.health.effects import keep, put, until_turn
from combat.engine.health.pools import gain_hp, lose_hp
from combat.engine.rolls import Modifier, at_the_table, die, own, summed, total
from combat.engine.state.combatant import Combatant, Effect, Pool, Status
from combat.sheets.model import Vital
from combat.witcher.attack.hit_location import free_sites, site_named
from combat.witcher.events import Told
from combat.witcher.health.conditions import INFLUENCES
from combat.witcher.health.locations import Location
from combat.witcher.health.wounds import INJURIES, Wound
from combat.witcher.options import Reason, Save, State, Tally
from combat.witcher.sheet.stats import derived, required, rolls_at_table
from combat.witcher.sheet.terms import Ailment, Figure, Harm, Trait

NAUSEA_ROUNDS = 3


def fit(combatant: Combatant) -> None:
    combatant.hp = combatant.hp.resized(derived(combatant, Vital.HP))
    sta = combatant.sta.resized(_most_stamina(combatant))
    combatant.sta = sta if sta.holds(0) else Pool(0, sta.maximum)


def falls(combatant: Combatant) -> bool:
    """An NPC at 0 HP is out of the fight, unless it is marked to make saves."""
    return _at_zero(combatant) and combatant.npc and Trait.MAKES_SAVES not in combatant.sheet.traits


def settle(play: Play, combatant: Combatant, dice: Dice | None = None) -> None:
    if combatant.has(Status.DEAD):
        return
    if (most := _most_stamina(combatant)) != combatant.sta.maximum and most is not None:
        combatant.sta = Pool(min(combatant.sta.value, most), most)
    was_dying, dying = combatant.has(State.DYING), _at_zero(combatant) and not falls(combatant)
    keep(play, combatant, Status.DEFEATED, Vital.HP, holds=falls(combatant))
    keep(play, combatant, State.DYING, Vital.HP, holds=dying)
    if not dying:
        combatant.tally.pop(Tally.DEATH_SAVES, None)
    elif not was_dying:
        death_save(play, combatant, dice or play.chance)
    # The action that spent the last of it is finished first.
    spent = not combatant.sta.holds(1) and play.fight.progress(combatant).flurry is None
    if spent and not combatant.out and not combatant.has(State.EXHAUSTED):
        put(play, combatant, Effect(State.EXHAUSTED))


def injured(play: Play, victim: Combatant, dice: Dice) -> None:
    """After a new injury: a first death save if it brought the victim down, or else another."""
    if victim.has(State.DYING):
        death_save(play, victim, dice)
    settle(play, victim, dice)


def injure(play: Play, victim: Combatant, amount: int, dice: Dice) -> None:
    lose_hp(play, victim, amount)
    if amount:
        injured(play, victim, dice)


def change_hp(play: Play, combatant: Combatant, amount: int, _kind: str) -> None:
    if amount > 0:
        gain_hp(play, combatant, amount)
    else:
        injure(play, combatant, -amount, play.target_dice)


def save(play: Play, combatant: Combatant, kind: Save, under: list[Modifier], dice: Dice) -> bool:
    """A flat d10, strictly under the number."""
    thrown = die(dice, 10)
    passed = thrown.value < total(under)
    play.note(Core.PASSES if passed else Core.FAILS, combatant, what=kind)
    play.note(Core.CHECK, combatant, what=kind, roll=summed([thrown]))
    play.note(Told.UNDER, combatant, roll=summed(under, secret=combatant.npc))
    return passed


def roll_stun(play: Play, combatant: Combatant, dice: Dice, added: Sequence[Modifier] = ()) -> bool | None:
    """Whether the save is made, or `None` if it is rolled at the table."""
    if _saves_at_table(play, combatant, Save.STUN, added):
        return None
    under = INFLUENCES.adjusted(combatant, Figure.STUN, required(combatant, Figure.STUN), floor=1)
    return save(play, combatant, Save.STUN, [*under, *added], dice)


def stun_save(play: Play, combatant: Combatant, dice: Dice, added: Sequence[Modifier] = ()) -> None:
    if not (combatant.out or falls(combatant)) and roll_stun(play, combatant, dice, added) is False:
        inflict(play, combatant, Effect(Ailment.STUNNED))


def death_save(play: Play, combatant: Combatant, dice: Dice, added: Sequence[Modifier] = ()) -> None:
    if combatant.out or _saves_at_table(play, combatant, Save.DEATH, added):
        return
    earlier = combatant.tally.get(Tally.DEATH_SAVES, 0)
    combatant.tally[Tally.DEATH_SAVES] = earlier + 1
    under = [
        own(combatant, Figure.STUN, required(combatant, Figure.STUN)),
        Modifier(Reason.EARLIER_SAVES, -earlier),
        *added,
    ]
    if not save(play, combatant, Save.DEATH, under, dice):
        kill(play, combatant)


def kill(play: Play, combatant: Combatant) -> None:
    combatant.effects = tuple(effect for effect in combatant.effects if effect.name != State.DYING)
    put(play, combatant, Effect(Status.DEAD))


def inflict(play: Play, victim: Combatant, effect: Effect, dice: Dice | None = None) -> None:
    fight, immune = play.fight, victim.sheet.immune
    if effect.typed:
        put(play, victim, effect)
    elif effect.name in immune or (effect.name == Ailment.BURNING and Harm.FIRE in immune):
        play.note(Core.UNAFFECTED, victim, what=effect.label)
    elif effect.name in INJURIES:
        _wound(play, victim, effect, dice or play.target_dice)
    elif effect.name == Ailment.STAGGERED and not (effect.ends or effect.until):
        put(play, victim, replace(effect, until=until_turn(fight, victim)))
    elif effect.name == Ailment.NAUSEATED:
        put(play, victim, replace(effect, due=fight.round + NAUSEA_ROUNDS))
    else:
        put(play, victim, effect)


def next_save(play: Play, wound: Wound, *, stabilised: bool) -> int:
    """The round in which this wound next forces a stun save, or 0."""
    rounds = INJURIES[wound].save_every[stabilised]
    return play.fight.round + evaluate(parse(rounds).tree, play.chance).total if rounds else 0


def _wound(play: Play, victim: Combatant, effect: Effect, dice: Dice) -> None:
    wound = Wound(effect.name)
    wanted = site_named(victim, wound, Location(effect.where)) if effect.where else None
    if (where := next(iter(free_sites(victim, wound, wanted)), None)) is None:
        play.note(Core.UNAFFECTED, victim, what=wound)
        return
    put(play, victim, replace(effect, where=where, due=next_save(play, wound, stabilised=False)))
    if (brings := INJURIES[wound].brings) and not falls(victim):
        inflict(play, victim, Effect(brings, cause=wound, where=where, source=effect.source))
    if wound is Wound.NECK:
        kill(play, victim)
    elif wound is Wound.HEART and not falls(victim):
        death_save(play, victim, dice)


def _at_zero(combatant: Combatant) -> bool:
    return not combatant.hp.holds(1)


def _most_stamina(combatant: Combatant) -> int | None:
    full = derived(combatant, Vital.STA)
    if full is None or not combatant.effects:
        return full
    return total(INFLUENCES.adjusted(combatant, Vital.STA, full, floor=1))


def _saves_at_table(play: Play, combatant: Combatant, kind: Save, added: Sequence[Modifier]) -> bool:
    at_table = rolls_at_table(combatant) and derived(combatant, Figure.STUN) is None
    if at_table:
        play.note(Core.AT_THE_TABLE, combatant, what=kind)
        if added:
            play.note(Told.UNDER, combatant, roll=at_the_table(added))
    return at_table
