"""Treating wounds with Healing Hands, and tending the hurt so that rest gives back HP."""

from collections.abc import Sequence

from combat.engine.actions import Act
from combat.engine.context import ActionContext
from combat.engine.health.effects import end_effects, update_effect
from combat.engine.lookup import AnyTerm
from combat.engine.map.positions import positions_for
from combat.engine.questions import Choice, NeedsChoice, require_number
from combat.engine.rolls import Modifier
from combat.engine.state.combatant import Combatant, Effect
from combat.engine.state.fight import Fight
from combat.refusals import Refusal
from combat.text import N_, Phrase, Term, _
from combat.witcher.attack.weapons import reach
from combat.witcher.checks import check_against_dc, declared_modifiers
from combat.witcher.events import WitcherEvent
from combat.witcher.health.wounds import SEVERITIES, SEVERITY_OF, Wound, wound_dc
from combat.witcher.sheet.terms import Skill, Stat
from combat.witcher.state import set_wear, wear_of

_TENDING_DC = 14


class Hurt(Term):
    """What First Aid helps between fights, besides dying, bleeding and wounds."""

    LOST_HP = N_("lost HP")


def is_hurt(combatant: Combatant) -> bool:
    return combatant.hp.value < (combatant.hp.maximum or 0)


def chosen_patient(context: ActionContext, action: Act, needy: Sequence[Combatant]) -> Combatant:
    """The named target. With none named, the only one in need, or else the user is asked."""
    return needy[0] if action.target == "" and len(needy) == 1 else context.target(action.target, needy)


def chosen_problem(context: ActionContext, action: Act, problems: Sequence[AnyTerm]) -> AnyTerm:
    """The one that `detail` names. With no `detail`, the only one, or else the user is asked."""
    if action.detail:
        return context.choose(action.detail, problems)
    if len(problems) > 1:
        raise NeedsChoice(
            _("What is being treated?"), Choice("detail", [(each, str(each)) for each in problems])
        )
    return problems[0]


def needs_tending(patient: Combatant, healer: Combatant) -> bool:
    """Healing Hands can take over from First Aid."""
    care = wear_of(patient).care
    return (
        is_hurt(patient)
        and patient.hp.has_at_least(1)
        and care not in (_best_skill(healer), Skill.HEALING_HANDS)
    )


def tend(context: ActionContext, healer: Combatant, patient: Combatant, added: Sequence[Modifier]) -> None:
    if check_against_dc(context, healer, skill := _best_skill(healer), _TENDING_DC, added):
        set_wear(patient, care=skill)
        context.add_event(WitcherEvent.TENDED, patient)


def cannot_treat(_fight: Fight, healer: Combatant) -> Phrase | None:
    if Skill.HEALING_HANDS in healer.sheet.numbers:
        return None
    return _("{name}'s sheet has no {number}.", name=healer.name, number=Skill.HEALING_HANDS)


def treat(context: ActionContext, healer: Combatant, action: Act) -> None:
    def known(patient: Combatant) -> list[Effect]:
        return [] if patient.out else list(filter(is_untreated, context.known_effects(patient)))

    needy = [each for each in context.visible() if known(each) and not each.opposes(healer)]
    if action.target == "" and not needy:
        raise Refusal(_("No ally has a wound to treat."))
    patient = chosen_patient(context, action, needy)
    if not (wounds := {Wound(effect.name): effect for effect in reversed(known(patient))}):
        raise Refusal(_("{name} has no wound to treat.", name=patient.name))
    context.refuse_unless_forced(positions_for(context.fight, reach).objection(healer, patient, 1))
    wound = chosen_problem(context, action, list(wounds))
    days, added = healing_days(patient, wound), declared_modifiers(context, healer, action)
    context.add_event(WitcherEvent.TREATS, healer, patient, what=wound)
    if check_against_dc(context, healer, Skill.HEALING_HANDS, wound_dc(wound), added):
        mark_treated(context, patient, wounds[wound], days)


def is_untreated(effect: Effect) -> bool:
    return effect.name in SEVERITY_OF and not (effect.treated or effect.custom)


def healing_days(patient: Combatant, wound: Wound) -> int:
    """0 for a wound that never heals. BODY is the sheet's own, since the wound may lower it."""
    days = SEVERITIES[SEVERITY_OF[wound]].days
    return days and max(1, days - require_number(patient, Stat.BODY))


def mark_treated(context: ActionContext, patient: Combatant, effect: Effect, days: int) -> None:
    """It is stabilised too, if it wasn't yet."""
    kind = WitcherEvent.TREATED if days else WitcherEvent.TREATED_FOR_GOOD
    context.add_event(kind, patient, what=effect.label, amount=days, secret=True)  # the days tell BODY
    end_effects(context, patient, lambda other: (other.cause, other.where) == (effect.name, effect.where))
    update_effect(patient, effect, stabilised=True, treated=True, days=days, due=0)


def _best_skill(healer: Combatant) -> Skill:
    return Skill.HEALING_HANDS if Skill.HEALING_HANDS in healer.sheet.numbers else Skill.FIRST_AID
