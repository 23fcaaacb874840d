"""Damage to ability scores, their drain, and negative levels."""

from msgspec.structs import replace

from combat.d20.events import D20Event
from combat.d20.health.immunities import is_immune
from combat.d20.options import AutomaticCondition
from combat.d20.sheet.stats import is_undead_or_construct, negative_levels
from combat.d20.sheet.terms import Nature, Rolls, Score, Trait
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.modifiers import add_to
from combat.engine.state.combatant import Combatant, Effect
from combat.sheets.change import Change
from combat.sheets.model import CoreStat

_MENTAL = (Score.INT, Score.WIS, Score.CHA)
_MOST = 100  # no score or level is higher
HP_PER_LEVEL = 5


def damage_score(
    context: ActionContext, victim: Combatant, score: Score, amount: int, *, drain: bool = False
) -> None:
    """All of a combatant's ability damage is one lasting effect, and all its drain another."""
    name = AutomaticCondition.SCORE_DRAIN if drain else AutomaticCondition.SCORE_DAMAGE
    if is_undead_or_construct(victim) and (
        drain or score not in _MENTAL or Trait.CONSTRUCT in victim.sheet.traits
    ):
        context.add_event(CoreEvent.UNAFFECTED, victim, what=name)
        return
    old = victim.effect(name)
    lost = {change.what: change.amount for change in old.changes} if old else {}
    lost[score] = max(-_MOST, lost.get(score, 0) - amount)
    if amount:
        _set_changes(victim, name, tuple(Change(*each) for each in lost.items()))
    context.add_event(
        D20Event.SCORE_DRAINED if drain else D20Event.SCORE_DAMAGED, victim, what=score, amount=amount
    )


def drain_levels(context: ActionContext, victim: Combatant, amount: int) -> bool:
    """Returns whether the victim gained any negative levels."""
    if is_immune(victim, Nature.ENERGY_DRAIN):
        context.add_event(CoreEvent.UNAFFECTED, victim, what=Nature.ENERGY_DRAIN)
        return False
    if amount:
        levels = min(_MOST, negative_levels(victim) + amount)
        rolls = add_to(-levels, Rolls.ATTACK, Rolls.SAVES, Rolls.CHECKS)
        _set_changes(
            victim, AutomaticCondition.DRAINED, (*rolls, Change(CoreStat.HP, -HP_PER_LEVEL * levels))
        )
    context.add_event(D20Event.LEVELS_DRAINED, victim, amount=amount)
    return amount > 0


def _set_changes(victim: Combatant, name: AutomaticCondition, changes: tuple[Change, ...]) -> None:
    old = victim.effect(name)
    effect = replace(old or Effect(name), changes=changes)
    victim.effects = (*(each for each in victim.effects if each is not old), effect)
