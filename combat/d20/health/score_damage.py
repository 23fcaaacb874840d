"""Damage to ability scores, and what a score of 0 does."""

from msgspec.structs import replace

from combat.d20.events import D20Event
from combat.d20.options import AutomaticCondition
from combat.d20.sheet.stats import is_undead_or_construct
from combat.d20.sheet.terms import Score, Trait
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.state.combatant import Combatant, Effect
from combat.sheets.change import Change

_MENTAL = (Score.INT, Score.WIS, Score.CHA)
_MOST = 100  # no score is higher


def damage_score(context: ActionContext, victim: Combatant, score: Score, amount: int) -> None:
    """All of a combatant's ability damage is one lasting effect."""
    if is_undead_or_construct(victim) and (score not in _MENTAL or Trait.CONSTRUCT in victim.sheet.traits):
        context.add_event(CoreEvent.UNAFFECTED, victim, what=AutomaticCondition.SCORE_DAMAGE)
        return
    old = victim.effect(AutomaticCondition.SCORE_DAMAGE)
    lost = {change.what: change.amount for change in old.changes} if old else {}
    lost[score] = max(-_MOST, lost.get(score, 0) - amount)
    effect = replace(
        old or Effect(AutomaticCondition.SCORE_DAMAGE), changes=tuple(Change(*each) for each in lost.items())
    )
    if amount:
        victim.effects = (*(each for each in victim.effects if each is not old), effect)
    context.add_event(D20Event.SCORE_DAMAGED, victim, what=score, amount=amount)
