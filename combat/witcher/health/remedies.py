"""First Aid, and the activities that end a condition."""

from combat.engine.actions import Act
from combat.engine.context import ActionContext, Perform
from combat.engine.events import CoreEvent
from combat.engine.health.effects import end_effects, remove_conditions, update_effect
from combat.engine.map.positions import positions_for
from combat.engine.state.combatant import Combatant, Pool
from combat.engine.state.fight import Fight
from combat.refusals import Refusal
from combat.sheets.abilities.terms import Word
from combat.text import Term, _
from combat.witcher.attack.weapons import reach
from combat.witcher.checks import check_against_dc, declared_modifiers
from combat.witcher.events import WitcherEvent
from combat.witcher.health import treatment
from combat.witcher.health.hit_points import next_save_round
from combat.witcher.health.wounds import Wound, wound_dc
from combat.witcher.options import AutomaticCondition
from combat.witcher.sheet.terms import Condition, Skill

POTION_DC = 18
_STOP_BLEEDING_DC = _POISON_DC = 15
_ICE_DC = 16


def _problems(patient: Combatant) -> list[Term]:
    if patient.out:
        return []
    wounds = dict.fromkeys(
        Wound(e.name) for e in patient.effects if treatment.is_untreated(e) and not e.stabilised
    )
    return [*(each for each in (AutomaticCondition.DYING, Condition.BLEEDING) if patient.has(each)), *wounds]


def _known_problems(
    fight: Fight, healer: Combatant, patient: Combatant, *, is_gm: bool = False
) -> list[Term]:
    secrets = () if is_gm else patient.secret_effects
    problems = [problem for problem in _problems(patient) if problem not in secrets]
    if fight.between_fights and not patient.out and treatment.needs_tending(patient, healer):
        problems.append(treatment.Hurt.LOST_HP)
    return problems


def patients(fight: Fight, healer: Combatant) -> list[Combatant]:
    """The allies who need First Aid. An enemy is treated only when named."""
    return [
        c for c in fight.order() if not (c.opposes(healer) or c.hidden) and _known_problems(fight, healer, c)
    ]


def first_aid(context: ActionContext, healer: Combatant, action: Act) -> None:
    patient = treatment.chosen_patient(context, action, patients(context.fight, healer))
    if not (problems := _known_problems(context.fight, healer, patient, is_gm=context.is_gm)):
        raise Refusal(_("{name} has nothing that First Aid can help.", name=patient.name))
    context.refuse_unless_forced(positions_for(context.fight, reach).objection(healer, patient, 1))
    problem = treatment.chosen_problem(context, action, problems)
    added = declared_modifiers(context, healer, action)
    context.add_event(WitcherEvent.TREATS, healer, patient, what=problem)
    if problem is AutomaticCondition.DYING:
        if check_against_dc(
            context, healer, Skill.FIRST_AID, -patient.hp.value, added, secret_dc=patient.npc
        ):
            patient.hp = Pool(1, patient.hp.maximum)
            context.add_event(CoreEvent.HP_SET, patient, pool=patient.hp)
    elif problem is treatment.Hurt.LOST_HP:
        treatment.tend(context, healer, patient, added)
    elif problem is Condition.BLEEDING:
        if check_against_dc(context, healer, Skill.FIRST_AID, _STOP_BLEEDING_DC, added):
            remove_conditions(context, patient, Condition.BLEEDING)
    elif check_against_dc(context, healer, Skill.FIRST_AID, wound_dc(Wound(problem)), added):
        stabilise(context, patient, Wound(problem))


def break_ice(context: ActionContext, combatant: Combatant, action: Act) -> None:
    added = declared_modifiers(context, combatant, action)
    if check_against_dc(context, combatant, Skill.PHYSIQUE, _ICE_DC, added):
        remove_conditions(context, combatant, Condition.FROZEN)


def fight_poison(context: ActionContext, combatant: Combatant, action: Act) -> None:
    """Poison from too many potions is harder to shake off, and takes the latest potion with it."""
    overdosed = any(effect.cause == Word.TOXICITY for effect in combatant.effects)
    added = declared_modifiers(context, combatant, action)
    if not check_against_dc(
        context, combatant, Skill.ENDURANCE, POTION_DC if overdosed else _POISON_DC, added
    ):
        return
    if overdosed:
        potions = [effect for effect in combatant.effects if effect.toxicity]
        end_effects(context, combatant, lambda effect: effect is potions[-1])
    else:
        remove_conditions(context, combatant, Condition.POISONED)


def end_condition(condition: Condition | AutomaticCondition) -> Perform:
    return lambda context, combatant, _action: remove_conditions(context, combatant, condition)


def stabilise(context: ActionContext, patient: Combatant, wound: Wound) -> None:
    effect = next(effect for effect in patient.effects if effect.name == wound and not effect.stabilised)
    context.add_event(WitcherEvent.STABILISED, patient, what=wound)
    end_effects(context, patient, lambda other: (other.cause, other.where) == (wound, effect.where))
    update_effect(patient, effect, stabilised=True, due=next_save_round(context, wound, stabilised=True))
