"""Days of rest: natural healing of HP, subdual damage and ability damage. Drain doesn't heal."""

from msgspec.structs import replace

from combat.d20.events import D20Event
from combat.d20.health.hit_points import update_conditions
from combat.d20.options import Activity, AutomaticCondition
from combat.d20.sheet.stats import is_undead_or_construct
from combat.d20.sheet.terms import OtherStat
from combat.d20.state import set_wear, wear_of
from combat.engine.actions import Rest
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.effects import end_effects, update_effect
from combat.engine.ruleset import RestRules
from combat.engine.state.combatant import Combatant, CoreCondition
from combat.sheets.model import LevelStat
from combat.text import term

_HOURS_A_DAY = 24


def _pass_days(context: ActionContext, combatant: Combatant, action: Rest) -> None:
    """A day gives a HP for each level, and a point of each score. Bed rest doubles both."""
    days, sheet = action.days or 0, combatant.sheet
    points, level = days * (2 if action.bed_rest else 1), sheet.numbers.get(LevelStat.LEVEL) or 1
    lost, subdual = (combatant.hp.maximum or 0) - combatant.hp.value, wear_of(combatant).subdual
    heals_fast = bool(sheet.numbers.get(OtherStat.FAST_HEALING))
    if combatant.has(AutomaticCondition.DYING):
        context.add_event(CoreEvent.CANNOT_RECOVER, combatant, what=AutomaticCondition.DYING)
    elif lost and is_undead_or_construct(combatant) and not heals_fast:
        context.add_event(D20Event.NOT_ALIVE, combatant)
    elif lost:
        combatant.hp = combatant.hp.plus(lost if heals_fast else level * points)
        if LevelStat.LEVEL not in sheet.numbers and not heals_fast:
            context.add_event(D20Event.NO_LEVEL, combatant)
    healed = subdual if heals_fast or sheet.regeneration else level * days * _HOURS_A_DAY
    set_wear(combatant, subdual=max(0, subdual - healed), temporary=0)
    _heal_scores(context, combatant, points)


def _heal_scores(context: ActionContext, combatant: Combatant, points: int) -> None:
    if (damage := combatant.effect(AutomaticCondition.SCORE_DAMAGE)) is None:
        return
    for change in damage.changes:
        amount = min(points, -change.amount)
        context.add_event(D20Event.SCORE_HEALED, combatant, what=term(change.what), amount=amount)
    if left := [
        replace(each, amount=each.amount + points) for each in damage.changes if each.amount < -points
    ]:
        update_effect(combatant, damage, changes=tuple(left))
    else:
        end_effects(context, combatant, damage.__eq__)


REST = RestRules[ActionContext](
    activities=(Activity.STABILISE, Activity.STAND),
    fleeting=(*AutomaticCondition, *CoreCondition),
    resume=update_conditions,
    options=("bed_rest",),
    pass_days=_pass_days,
    renewals={},
)
