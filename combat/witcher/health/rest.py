"""Days of rest: HP come back to those who are tended, and treated wounds heal."""

from msgspec.structs import replace

from combat.engine.actions import Rest
from combat.engine.campaign.resting import Renewal
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.effects import remove_conditions
from combat.engine.rolls import total
from combat.engine.ruleset import RestRules
from combat.engine.state.combatant import Combatant, CoreCondition, Effect, Pool
from combat.sheets.model import CoreStat
from combat.witcher.events import WitcherEvent
from combat.witcher.health.conditions import MODIFIERS
from combat.witcher.health.hit_points import update_conditions
from combat.witcher.health.remedies import stabilise
from combat.witcher.health.treatment import healing_days, is_hurt, is_untreated, mark_treated
from combat.witcher.health.wounds import WOUNDS, Wound
from combat.witcher.options import Activity, AutomaticCondition
from combat.witcher.sheet.stats import require_derived_stat
from combat.witcher.sheet.terms import OtherStat, Skill
from combat.witcher.state import set_wear, wear_of

CARE = (Skill.FIRST_AID, Skill.HEALING_HANDS)
_MORE_WITH_HEALING_HANDS = 3


def end_care(context: ActionContext, combatant: Combatant) -> None:
    """After another fight, a character has to be tended again."""
    if not context.fight.between_fights:
        set_wear(combatant, care=None)


def _resume(context: ActionContext, combatant: Combatant) -> None:
    if not (combatant.hp.has_at_least(1) or combatant.out):  # it has been dying, so it makes no first save
        combatant.effects += (Effect(AutomaticCondition.DYING, cause=CoreStat.HP),)
    update_conditions(context, combatant)


def _pass_days(context: ActionContext, combatant: Combatant, action: Rest) -> None:
    if action.care:
        _receive_care(context, combatant, context.choose(action.care, CARE))
    worsening, care = _worsening(combatant), wear_of(combatant).care
    if is_hurt(combatant) and worsening:
        context.add_event(CoreEvent.CANNOT_RECOVER, combatant, what=worsening.label)
    elif is_hurt(combatant) and not care:
        context.add_event(WitcherEvent.UNTENDED, combatant)
    for _day in range(action.days or 0):  # one at a time, since a wound may lower REC until it heals
        recovers = care and not worsening and is_hurt(combatant)
        if recovers:
            combatant.hp = combatant.hp.plus(_hp_a_day(combatant, active=action.active))
        if not (_heal_wounds_a_day(context, combatant) or recovers):
            break
    for effect in combatant.effects:
        if effect.days:
            context.add_event(WitcherEvent.WOUND_HEALS, combatant, what=effect.label, amount=effect.days)
        elif is_untreated(effect):
            context.add_event(WitcherEvent.UNTREATED, combatant, what=effect.label)
    if not is_hurt(combatant):
        set_wear(combatant, care=None)


def _receive_care(context: ActionContext, patient: Combatant, skill: Skill) -> None:
    """A healer with no sheet passes every check."""
    if not patient.hp.has_at_least(1):
        patient.hp = Pool(1, patient.hp.maximum)
        remove_conditions(context, patient, AutomaticCondition.DYING)
    for effect in filter(is_untreated, patient.effects):
        if skill is Skill.HEALING_HANDS:
            mark_treated(context, patient, effect, healing_days(patient, Wound(effect.name)))
        elif not effect.stabilised:
            stabilise(context, patient, Wound(effect.name))
    if wear_of(patient).care is not Skill.HEALING_HANDS:
        set_wear(patient, care=skill)


def _worsening(combatant: Combatant) -> Effect | None:
    """What goes on taking HP, and has to be stopped first."""
    for effect in combatant.effects:
        damages = is_untreated(effect) and not effect.stabilised and WOUNDS[Wound(effect.name)].damage
        if damages or effect.cause in WOUNDS or effect.cause == CoreStat.HP:
            return effect
    return None


def _hp_a_day(combatant: Combatant, *, active: bool) -> int:
    amount = total(
        MODIFIERS.adjusted(combatant, OtherStat.REC, require_derived_stat(combatant, OtherStat.REC))
    )
    if wear_of(combatant).care is Skill.HEALING_HANDS:
        amount += _MORE_WITH_HEALING_HANDS
    return amount // 2 if active else amount


def _heal_wounds_a_day(context: ActionContext, combatant: Combatant) -> bool:
    """Returns whether any was healing."""
    healing = [effect for effect in combatant.effects if effect.days]
    for effect in healing:
        if effect.days == 1:
            context.add_event(WitcherEvent.WOUND_HEALED, combatant, what=effect.label)
    combatant.effects = tuple(
        replace(effect, days=effect.days - 1) if effect.days else effect
        for effect in combatant.effects
        if effect.days != 1
    )
    return bool(healing)


REST = RestRules[ActionContext](
    activities=(
        *(Activity.FIRST_AID, Activity.TREAT, Activity.FIGHT_POISON, Activity.RECOVER),
        *(Activity.BREAK_ICE, Activity.PUT_OUT, Activity.CLEAR_EYES, Activity.STAND),
    ),
    fleeting=(*AutomaticCondition, *CoreCondition),
    resume=_resume,
    options=("care", "active"),
    pass_days=_pass_days,
    renewals={
        Renewal.LUCK: lambda combatant: set_wear(combatant, luck=0),
        Renewal.REPAIRS: lambda combatant: set_wear(combatant, armour={}, reliability={}),
    },
)
