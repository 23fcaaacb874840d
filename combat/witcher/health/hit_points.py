"""HP and STA, stun and death saves, and inflicting conditions and wounds."""

from collections.abc import Sequence
from operator import attrgetter

from msgspec.structs import replace

from combat.dice import Dice, evaluate, parse
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.effects import apply_effect, sync_condition, until_turn
from combat.engine.health.pools import gain_hp, lose_hp
from combat.engine.health.protections import protections
from combat.engine.rolls import Modifier, at_the_table, roll_die, sheet_modifier, summed, total
from combat.engine.state.combatant import Combatant, CoreCondition, Effect, Pool
from combat.sheets.abilities.terms import Word
from combat.sheets.model import CoreStat
from combat.witcher.attack.hit_location import named_wound_location, unwounded_locations
from combat.witcher.events import WitcherEvent
from combat.witcher.health.conditions import MODIFIERS
from combat.witcher.health.locations import Location
from combat.witcher.health.wounds import WOUNDS, Wound
from combat.witcher.options import AutomaticCondition, Reason, Save
from combat.witcher.sheet.stats import derived_stat, require_derived_stat, rolls_at_table
from combat.witcher.sheet.terms import Condition, DamageType, OtherStat, Trait
from combat.witcher.state import counts_of, set_counts, turn_use

NAUSEA_ROUNDS = 3
MAX_TOXICITY = 100
_toxicity_of = attrgetter("toxicity")


def fit_pools(combatant: Combatant) -> None:
    combatant.hp = combatant.hp.resized(_max_hp(combatant))
    sta = combatant.sta.resized(_max_stamina(combatant))
    combatant.sta = sta if sta.has_at_least(0) else Pool(0, sta.maximum)


def is_defeated(combatant: Combatant) -> bool:
    """An NPC at 0 HP is out of the fight, unless its sheet says that it makes saves."""
    return _at_zero(combatant) and combatant.npc and Trait.MAKES_SAVES not in combatant.sheet.traits


def update_conditions(context: ActionContext, combatant: Combatant, dice: Dice | None = None) -> None:
    """Brings defeated, dying and exhausted into line with HP and STA."""
    if combatant.has(CoreCondition.DEAD):
        return
    if (most := _max_hp(combatant)) != combatant.hp.maximum and most is not None:
        combatant.hp = combatant.hp.resized(most)
    if combatant.effects:
        overdosed = sum(map(_toxicity_of, combatant.effects)) > MAX_TOXICITY
        sync_condition(context, combatant, Condition.POISONED, Word.TOXICITY, applies=overdosed)
    if (most := _max_stamina(combatant)) != combatant.sta.maximum and most is not None:
        combatant.sta = Pool(min(combatant.sta.value, most), most)
    was_dying, dying = combatant.has(AutomaticCondition.DYING), False
    if was_dying or _at_zero(combatant) or combatant.has(CoreCondition.DEFEATED):
        defeated = is_defeated(combatant)
        dying = not defeated and _at_zero(combatant)
        sync_condition(context, combatant, CoreCondition.DEFEATED, CoreStat.HP, applies=defeated)
        sync_condition(context, combatant, AutomaticCondition.DYING, CoreStat.HP, applies=dying)
    if dying and not was_dying:
        death_save(context, combatant, dice or context.bot_dice)
    elif not dying and counts_of(combatant).death_saves:
        set_counts(combatant, death_saves=0)
    # An attack that spent the last STA is finished before exhaustion sets in.
    spent = not combatant.sta.has_at_least(1) and turn_use(context.fight, combatant).attack is None
    if spent and not combatant.out and not combatant.has(AutomaticCondition.EXHAUSTED):
        apply_effect(context, combatant, Effect(AutomaticCondition.EXHAUSTED))


def after_injury(context: ActionContext, victim: Combatant, dice: Dice) -> None:
    """A victim who is dying, or starts to, makes one death save."""
    if victim.has(AutomaticCondition.DYING):
        death_save(context, victim, dice)
    update_conditions(context, victim, dice)


def take_damage(context: ActionContext, victim: Combatant, amount: int, dice: Dice) -> None:
    lose_hp(context, victim, amount)
    if amount:
        after_injury(context, victim, dice)


def change_hp(context: ActionContext, combatant: Combatant, amount: int, _kind: str) -> None:
    if amount > 0:
        gain_hp(context, combatant, amount)
    else:
        take_damage(context, combatant, -amount, context.target_dice)


def roll_save(
    context: ActionContext, combatant: Combatant, kind: Save, under: list[Modifier], dice: Dice
) -> bool:
    """Passes if a plain d10 is strictly below the total of `under`."""
    thrown = roll_die(dice, 10)
    passed = thrown.value < total(under)
    context.add_event(CoreEvent.PASSES if passed else CoreEvent.FAILS, combatant, what=kind)
    context.add_event(CoreEvent.CHECK, combatant, what=kind, roll=summed([thrown]))
    context.add_event(WitcherEvent.UNDER, combatant, roll=summed(under, secret=combatant.npc))
    return passed


def roll_stun(
    context: ActionContext, combatant: Combatant, dice: Dice, added: Sequence[Modifier] = ()
) -> bool | None:
    """Whether the save is made, or `None` if it is rolled at the table."""
    if _saves_at_table(context, combatant, Save.STUN, added):
        return None
    under = MODIFIERS.adjusted(
        combatant, OtherStat.STUN, require_derived_stat(combatant, OtherStat.STUN), floor=1
    )
    return roll_save(context, combatant, Save.STUN, [*under, *added], dice)


def stun_save(
    context: ActionContext, combatant: Combatant, dice: Dice, added: Sequence[Modifier] = ()
) -> None:
    """Rolls a stun save, and stuns the combatant if it fails."""
    if not (combatant.out or is_defeated(combatant)) and roll_stun(context, combatant, dice, added) is False:
        inflict(context, combatant, Effect(Condition.STUNNED))


def death_save(
    context: ActionContext, combatant: Combatant, dice: Dice, added: Sequence[Modifier] = ()
) -> None:
    if combatant.out or _saves_at_table(context, combatant, Save.DEATH, added):
        return
    earlier = counts_of(combatant).death_saves
    set_counts(combatant, death_saves=earlier + 1)
    under = [
        sheet_modifier(combatant, OtherStat.STUN, require_derived_stat(combatant, OtherStat.STUN)),
        Modifier(Reason.EARLIER_SAVES, -earlier),
        *added,
    ]
    if not roll_save(context, combatant, Save.DEATH, under, dice):
        kill(context, combatant)


def kill(context: ActionContext, combatant: Combatant) -> None:
    combatant.effects = tuple(
        effect for effect in combatant.effects if effect.name != AutomaticCondition.DYING
    )
    apply_effect(context, combatant, Effect(CoreCondition.DEAD))


def inflict(context: ActionContext, victim: Combatant, effect: Effect, dice: Dice | None = None) -> None:
    """Applies a condition or a wound, unless the victim is immune."""
    fight, immune = context.fight, protections(victim).immune
    if effect.custom:
        apply_effect(context, victim, effect)
    elif effect.name in immune or (effect.name == Condition.BURNING and DamageType.FIRE in immune):
        context.add_event(CoreEvent.UNAFFECTED, victim, what=effect.label)
    elif effect.name in WOUNDS:
        _inflict_wound(context, victim, effect, dice or context.target_dice)
    elif effect.name == Condition.STAGGERED and not (effect.ends or effect.until):
        apply_effect(context, victim, replace(effect, until=until_turn(fight, victim)))
    elif effect.name == Condition.NAUSEATED:
        apply_effect(context, victim, replace(effect, due=fight.round + NAUSEA_ROUNDS))
    else:
        apply_effect(context, victim, effect)


def next_save_round(context: ActionContext, wound: Wound, *, stabilised: bool) -> int:
    """The round in which this wound next forces a stun save, or 0."""
    when_untreated, when_stabilised = WOUNDS[wound].save_every
    rounds = when_stabilised if stabilised else when_untreated
    return context.fight.round + evaluate(parse(rounds).tree, context.bot_dice).total if rounds else 0


def _inflict_wound(context: ActionContext, victim: Combatant, effect: Effect, dice: Dice) -> None:
    wound = Wound(effect.name)
    wanted = named_wound_location(victim, wound, Location(effect.where)) if effect.where else None
    if (where := next(iter(unwounded_locations(victim, wound, wanted)), None)) is None:
        context.add_event(CoreEvent.UNAFFECTED, victim, what=wound)
        return
    apply_effect(
        context, victim, replace(effect, where=where, due=next_save_round(context, wound, stabilised=False))
    )
    if (brings := WOUNDS[wound].brings) and not is_defeated(victim):
        inflict(
            context,
            victim,
            Effect(brings, cause=wound, where=where, source=effect.source, secret=effect.secret),
        )
    if wound is Wound.NECK:
        kill(context, victim)
    elif wound is Wound.HEART and not is_defeated(victim):
        death_save(context, victim, dice)


def _at_zero(combatant: Combatant) -> bool:
    return not combatant.hp.has_at_least(1)


def _max_hp(combatant: Combatant) -> int | None:
    return MODIFIERS.max_hp(combatant, derived_stat(combatant, CoreStat.HP))


def _max_stamina(combatant: Combatant) -> int | None:
    full = derived_stat(combatant, CoreStat.STA)
    if full is None or not (combatant.effects and MODIFIERS.on(combatant, CoreStat.STA)):
        return full
    return total(MODIFIERS.adjusted(combatant, CoreStat.STA, full, floor=1))


def _saves_at_table(
    context: ActionContext, combatant: Combatant, kind: Save, added: Sequence[Modifier]
) -> bool:
    at_table = rolls_at_table(combatant) and derived_stat(combatant, OtherStat.STUN) is None
    if at_table:
        context.add_event(CoreEvent.AT_THE_TABLE, combatant, what=kind)
        if added:
            context.add_event(WitcherEvent.UNDER, combatant, roll=at_the_table(added))
    return at_table
