"""HP: temporary, subdual and negative; dying and death."""

from collections.abc import Sequence
from typing import NamedTuple

from combat.d20.checks import saving_throw
from combat.d20.events import D20Event
from combat.d20.health.conditions import MODIFIERS
from combat.d20.health.immunities import is_immune
from combat.d20.options import AutomaticCondition, Pools, Reason
from combat.d20.sheet.stats import (
    ability_modifier,
    is_undead_or_construct,
    negative_levels,
    score_modifier,
    score_now,
)
from combat.d20.sheet.terms import Condition, Save, Score, Trait
from combat.d20.state import counts_of, set_counts, set_turn_use, set_wear, turn_use, wear_of
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.effects import absorb, apply_effect, note_harm, remove_conditions, sync_condition
from combat.engine.health.pools import gain_hp, lose_hp
from combat.engine.rolls import Modifier, Roll, Scale, roll_die, summed
from combat.engine.state.combatant import Combatant, CoreCondition, Effect, TurnDeadline
from combat.sheets.model import CoreStat, LevelStat
from combat.text import Text

_DEAD_AT = -10
_MASSIVE_DAMAGE, _MASSIVE_DC = 50, 15
_ROUNDS_DOWN = 10  # one that regenerates is beaten once it would lie this long
_STABILISES_ON = 10
_SCORES = frozenset(Score)
_PROTECTIONS = (Reason.IMMUNE, Reason.REDUCTION, Reason.RESISTED)
_DRAINED_OR_STABLE = (AutomaticCondition.DRAINED, AutomaticCondition.STABLE)
_DOWN = (Condition.PETRIFIED, Condition.UNCONSCIOUS, AutomaticCondition.STABLE)
_CANCELS: dict[str, Condition] = {Condition.HASTE: Condition.SLOW, Condition.SLOW: Condition.HASTE}


class RolledDamage(NamedTuple):
    roll: Roll
    kinds: Sequence[str]  # what shields and regeneration go by


def fit_pools(combatant: Combatant) -> None:
    combatant.hp = combatant.hp.resized(_max_hp(combatant))
    combatant.sta = combatant.sta.resized(combatant.sheet.numbers.get(CoreStat.STA))


def _max_hp(combatant: Combatant) -> int | None:
    """A change to Con's modifier counts once for each level, if the sheet gives both."""
    numbers = combatant.sheet.numbers
    full = MODIFIERS.max_hp(combatant, numbers.get(CoreStat.HP))
    if full and LevelStat.LEVEL in numbers and Score.CON in numbers and MODIFIERS.on(combatant, Score.CON):
        level = numbers[LevelStat.LEVEL]
        return max(
            min(level, full),
            full + level * (score_modifier(combatant, Score.CON) - ability_modifier(numbers[Score.CON])),
        )
    return full


def on_join(context: ActionContext, combatant: Combatant) -> None:
    if combatant.npc or Trait.UNCANNY_DODGE not in combatant.sheet.traits:  # an NPC's trait is a secret
        apply_effect(context, combatant, Effect(Condition.FLAT_FOOTED, until=TurnDeadline(combatant.id)))


def update_conditions(context: ActionContext, combatant: Combatant) -> None:
    """Brings the conditions into line with HP, after a disabled combatant pays 1 HP for a strenuous act."""
    if counts_of(combatant).strained and not _in_mid_charge(context, combatant):
        set_counts(combatant, strained=False)
        if combatant.hp.value == 0:
            lose_hp(context, combatant, 1, None, CoreEvent.TICK, AutomaticCondition.DISABLED)
    if combatant.hp.maximum and (most := _max_hp(combatant)) != combatant.hp.maximum:
        combatant.hp = combatant.hp.resized(most)
    hp, subdual = combatant.hp.value, wear_of(combatant).subdual
    if hp > subdual and not _may_depend_on_health(combatant):  # nothing to add, or to end
        return
    _apply_drained_scores(context, combatant)
    if combatant.hp.maximum is None or combatant.has(CoreCondition.DEAD):
        return
    if hp <= (0 if is_undead_or_construct(combatant) or Trait.SWARM in combatant.sheet.traits else _DEAD_AT):
        kill(context, combatant)
        return
    defeated = hp < 0 and combatant.npc and Trait.MAKES_SAVES not in combatant.sheet.traits
    if hp >= 0:
        remove_conditions(context, combatant, AutomaticCondition.STABLE)
    sync_condition(context, combatant, CoreCondition.DEFEATED, CoreStat.HP, applies=defeated)
    sync_condition(context, combatant, AutomaticCondition.DISABLED, CoreStat.HP, applies=hp == 0)
    dying = hp < 0 and not defeated and not combatant.has(AutomaticCondition.STABLE)
    sync_condition(context, combatant, AutomaticCondition.DYING, CoreStat.HP, applies=dying)
    sync_condition(context, combatant, Condition.STAGGERED, Pools.SUBDUAL, applies=0 < subdual == hp)
    sync_condition(context, combatant, Condition.UNCONSCIOUS, Pools.SUBDUAL, applies=subdual > hp >= 0)
    # A condition, so that the players' view has it too: the blue button must not call that fight won.
    soon_healed = _ROUNDS_DOWN * regeneration.amount if (regeneration := combatant.sheet.regeneration) else 0
    waking = 0 < hp < subdual <= hp + soon_healed
    sync_condition(context, combatant, AutomaticCondition.WAKING, Pools.SUBDUAL, applies=waking)


def _may_depend_on_health(combatant: Combatant) -> bool:
    """Whether it has an effect that changes a score or the level, or one that HP or those can end."""
    for effect in combatant.effects:
        if effect.cause or effect.name in _DRAINED_OR_STABLE:
            return True
        for change in effect.changes:
            if change.what in _SCORES:
                return True
    return False


def _apply_drained_scores(context: ActionContext, combatant: Combatant) -> None:
    """At 0 Con or level a creature dies. At 0 Str or Dex it is helpless; at 0 in the rest, unconscious."""
    cause = AutomaticCondition.SCORE_DAMAGE
    if combatant.out or not any(effect.changes or effect.cause == cause for effect in combatant.effects):
        return
    changed = {change.what for effect in combatant.effects for change in effect.changes}
    gone = {
        score
        for score in Score
        if score in changed and combatant.sheet.numbers.get(score) and not score_now(combatant, score)
    }
    if Score.CON in gone or 0 < combatant.sheet.numbers.get(LevelStat.LEVEL, 0) <= negative_levels(combatant):
        kill(context, combatant)
        return
    sync_condition(context, combatant, Condition.HELPLESS, cause, applies=bool(gone & {Score.STR, Score.DEX}))
    sync_condition(
        context, combatant, Condition.UNCONSCIOUS, cause, applies=bool(gone - {Score.STR, Score.DEX})
    )


def regenerates(combatant: Combatant, kinds: Sequence[str]) -> bool:
    """Whether damage of these kinds is only subdual to the combatant."""
    regeneration = combatant.sheet.regeneration
    return regeneration is not None and set(kinds).isdisjoint(regeneration.lethal)


def take_hit(
    context: ActionContext,
    victim: Combatant,
    parts: Sequence[RolledDamage],
    source: Combatant | None,
    *,
    subdual: bool,
    tick: Text = "",
) -> int:
    """Applies shields and regeneration to a hit's damage, and deals the rest. Returns how much is taken."""
    lethal = nonlethal = 0
    for roll, kinds in parts:
        rolled = roll.total or 0
        amount = rolled - absorb(context, victim, rolled, kinds)
        if subdual or regenerates(victim, kinds):
            nonlethal += amount
        else:
            lethal += amount
    if nonlethal:
        take_damage(context, victim, nonlethal, source, subdual=True)
    if lethal:
        take_damage(context, victim, lethal, source, tick=tick)
    elif not (nonlethal or tick):
        reason = _stopped_by(parts)
        context.add_event(D20Event.DAMAGE_STOPPED if reason else D20Event.NO_DAMAGE, victim, what=reason)
        update_conditions(context, victim)
    if context.fight.acting(victim) and (use := turn_use(context.fight, victim)).off_guard:
        set_turn_use(context.fight, victim, hurt=use.hurt + lethal + nonlethal)
    return lethal + nonlethal


def _stopped_by(parts: Sequence[RolledDamage]) -> str:
    """The protection that took the damage to 0, unless it is an NPC's and so a secret."""
    for step in (step for part in parts if not part.roll.total for step in part.roll.steps):
        lowers = step.times == 0 if isinstance(step, Scale) else step.value < 0
        if isinstance(step, Modifier | Scale) and lowers and step.reason in _PROTECTIONS and not step.secret:
            return step.reason
    return ""


def regenerate(context: ActionContext, combatant: Combatant, amount: int) -> None:
    if healed := _heal_subdual(combatant, amount):
        context.add_event(D20Event.REGENERATES, combatant, amount=healed)


def is_unhurt(combatant: Combatant) -> bool:
    return combatant.hp.value == combatant.hp.maximum and not wear_of(combatant).subdual


def kill(context: ActionContext, combatant: Combatant) -> None:
    combatant.effects = tuple(e for e in combatant.effects if e.cause not in (CoreStat.HP, Pools.SUBDUAL))
    apply_effect(context, combatant, Effect(CoreCondition.DEAD))


def take_damage(
    context: ActionContext,
    victim: Combatant,
    amount: int,
    source: Combatant | None = None,
    *,
    subdual: bool = False,
    tick: Text = "",
) -> None:
    """`tick` names the effect that deals it each turn, if it is one."""
    if not amount or (subdual and is_undead_or_construct(victim)):
        context.add_event(D20Event.NO_DAMAGE, victim)
    elif subdual:
        set_wear(victim, subdual=wear_of(victim).subdual + amount)
        context.add_event(D20Event.SUBDUED, victim, amount=amount, source=source.id if source else 0)
        note_harm(context, victim, source, victim.hp.value)
    else:
        absorbed = _lose_temporary(victim, amount)
        if absorbed:
            context.add_event(D20Event.TEMPORARY_LOST, victim, amount=absorbed)
        if amount > absorbed:
            lose_hp(
                context, victim, amount - absorbed, source, CoreEvent.TICK if tick else CoreEvent.HURT, tick
            )
            remove_conditions(context, victim, AutomaticCondition.STABLE)
        else:
            note_harm(context, victim, source, victim.hp.value)
    update_conditions(context, victim)
    if amount >= _MASSIVE_DAMAGE and not subdual:
        save_or_die(context, victim, _MASSIVE_DC)


def save_or_die(context: ActionContext, victim: Combatant, dc: int) -> None:
    if not (victim.out or is_undead_or_construct(victim)):
        context.add_event(D20Event.MASSIVE, victim)
        if saving_throw(context, victim, Save.FORTITUDE, dc) is False:
            kill(context, victim)


def heal(context: ActionContext, combatant: Combatant, amount: int, tick: Text = "") -> None:
    """Any healing also stabilises, and removes the same amount of subdual damage."""
    gain_hp(context, combatant, amount, tick)
    _heal_subdual(combatant, amount)
    if combatant.has(AutomaticCondition.DYING) and combatant.hp.value < 0:
        stabilise(context, combatant)


def stabilise(context: ActionContext, combatant: Combatant) -> None:
    combatant.effects = tuple(
        effect for effect in combatant.effects if effect.name != AutomaticCondition.DYING
    )
    apply_effect(context, combatant, Effect(AutomaticCondition.STABLE, cause=CoreStat.HP))


def change_hp(context: ActionContext, combatant: Combatant, amount: int, kind: str) -> None:
    if kind == Pools.TEMPORARY and amount > 0:  # they overlap rather than add up
        set_wear(combatant, temporary=max(amount, wear_of(combatant).temporary))
        context.add_event(D20Event.TEMPORARY, combatant, amount=amount)
    elif kind == Pools.TEMPORARY:
        context.add_event(D20Event.TEMPORARY_LOST, combatant, amount=_lose_temporary(combatant, -amount))
    elif kind == Pools.SUBDUAL and amount > 0:
        context.add_event(D20Event.SUBDUAL_HEALED, combatant, amount=_heal_subdual(combatant, amount))
    elif amount > 0:
        heal(context, combatant, amount)
    else:
        take_damage(context, combatant, -amount, subdual=kind == Pools.SUBDUAL)


def roll_to_stabilise(context: ActionContext, combatant: Combatant) -> None:
    """A dying combatant's turn: a 10% chance to become stable, or else 1 HP is lost."""
    thrown = roll_die(context.bot_dice, 100)
    context.add_event(D20Event.STABILISING, combatant, roll=summed([thrown]))
    if thrown.value <= _STABILISES_ON:
        stabilise(context, combatant)
    else:
        lose_hp(context, combatant, 1, None, CoreEvent.TICK, AutomaticCondition.DYING)
    update_conditions(context, combatant)


def inflict(context: ActionContext, victim: Combatant, effect: Effect) -> None:
    name = "" if effect.custom else effect.name
    if is_immune(victim, name):
        context.add_event(CoreEvent.UNAFFECTED, victim, what=effect.label)
    elif name == CoreCondition.DEAD:
        kill(context, victim)
    elif name in _CANCELS and victim.has(_CANCELS[name]):
        remove_conditions(context, victim, _CANCELS[name])
    else:
        apply_effect(context, victim, effect)


def down(combatant: Combatant) -> bool:
    """Whether the combatant is stable, unconscious or petrified with no end in sight, and not dying."""
    if not combatant.has(*_DOWN):
        return False
    lasting = {
        effect.name for effect in combatant.effects if not (effect.ends or effect.until or effect.custom)
    }
    if Condition.PETRIFIED in lasting:
        return True
    return lasting.isdisjoint(
        (AutomaticCondition.DYING, AutomaticCondition.WAKING)
    ) and not lasting.isdisjoint((AutomaticCondition.STABLE, Condition.UNCONSCIOUS))


def _in_mid_charge(context: ActionContext, combatant: Combatant) -> bool:
    open_attack = turn_use(context.fight, combatant).attack
    return open_attack is not None and not open_attack.made


def _lose_temporary(combatant: Combatant, amount: int) -> int:
    """Returns how many temporary HP were lost."""
    if held := wear_of(combatant).temporary:
        set_wear(combatant, temporary=max(0, held - amount))
    return min(held, amount)


def _heal_subdual(combatant: Combatant, amount: int) -> int:
    """Returns how much subdual damage was healed."""
    if subdual := wear_of(combatant).subdual:
        set_wear(combatant, subdual=max(0, subdual - amount))
    return min(subdual, amount)
