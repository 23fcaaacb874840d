"""First Aid, and the ways out of conditions."""

from combat.engine.actions import Act
from combat.engine.attack.engagement import no_target, set_upon
from combat.engine.context import Play
from combat.engine.events import Core
from combat.engine.health.effects import alter, end, lift
from combat.engine.map.positions import survey
from combat.engine.questions import Choice, Choose
from combat.engine.ruleset import Perform
from combat.engine.state.combatant import Combatant, Effect, Pool
from combat.engine.state.fight import Encounter
from combat.refusals import Refusal
from combat.text import Term, _
from combat.witcher.attack.weapons import reach
from combat.witcher.checks import attempt, contest
from combat.witcher.events import Told
from combat.witcher.health.conditions import incapacity
from combat.witcher.health.hit_points import inflict, next_save
from combat.witcher.health.wounds import GRADES, SEVERITY_OF, Wound
from combat.witcher.options import Deed, State
from combat.witcher.sheet.stats import declared
from combat.witcher.sheet.terms import Ailment, Skill

_STOP_BLEEDING = 15


def treatable(patient: Combatant) -> list[Term]:
    if patient.out:
        return []
    wounds = dict.fromkeys(
        Wound(e.name) for e in patient.effects if e.name in SEVERITY_OF and not (e.eased or e.typed)
    )
    return [*(each for each in (State.DYING, Ailment.BLEEDING) if patient.has(each)), *wounds]


def patients(fight: Encounter, healer: Combatant) -> list[Combatant]:
    """The allies who need it. An enemy can be treated too, if it is named."""
    return [c for c in fight.order() if not (c.opposes(healer) or c.hidden) and treatable(c)]


def first_aid(play: Play, healer: Combatant, action: Act) -> None:
    needy = patients(play.fight, healer)
    patient = needy[0] if action.target == "" and len(needy) == 1 else play.target(action.target, needy)
    if not (troubles := treatable(patient)):
        raise Refusal(_("{name} has nothing that First Aid can help.", name=patient.name))
    play.forbid(survey(play.fight, reach).objection(healer, patient, 1))
    if not action.detail and len(troubles) > 1:
        raise Choose(_("What is being treated?"), Choice("detail", [(each, str(each)) for each in troubles]))
    trouble = play.choose(action.detail, troubles) if action.detail else troubles[0]
    added = declared(play, healer, action)
    play.note(Told.TREATS, healer, patient, what=trouble)
    if trouble is State.DYING:
        if attempt(play, healer, Skill.FIRST_AID, -patient.hp.value, added, secret_dc=patient.npc):
            patient.hp = Pool(1, patient.hp.maximum)
            play.note(Core.HP_SET, patient, pool=patient.hp)
    elif trouble is Ailment.BLEEDING:
        if attempt(play, healer, Skill.FIRST_AID, _STOP_BLEEDING, added):
            lift(play, patient, Ailment.BLEEDING)
    elif attempt(play, healer, Skill.FIRST_AID, GRADES[SEVERITY_OF[Wound(trouble)]].first_aid, added):
        _stabilise(play, patient, Wound(trouble))


def shake_off(ailment: Ailment, skill: Skill, dc: int) -> Perform:
    def perform(play: Play, combatant: Combatant, action: Act) -> None:
        if attempt(play, combatant, skill, dc, declared(play, combatant, action)):
            lift(play, combatant, ailment)

    return perform


def ends(condition: Ailment | State) -> Perform:
    return lambda play, combatant, _action: lift(play, combatant, condition)


def grapple(play: Play, combatant: Combatant, action: Act) -> None:
    target = play.target(action.target, play.fight.enemies(combatant))
    play.forbid(no_target(combatant, target))
    play.forbid(survey(play.fight, reach).objection(combatant, target, 1))
    set_upon(play, combatant, target, melee=True)
    added = declared(play, combatant, action)
    if contest(play, Deed.GRAPPLE, (combatant, Skill.BRAWLING), (target, Skill.DODGE), added):
        inflict(play, target, Effect(Ailment.GRAPPLED, source=combatant.id))


def escape(play: Play, combatant: Combatant, action: Act) -> None:
    hold = combatant.effect(Ailment.GRAPPLED)
    holder = play.fight.combatants.get(hold.source) if hold and action.target == "" else None
    if holder is None or holder.hidden or not holder.opposes(combatant):
        holder = play.target(action.target, play.fight.enemies(combatant))
    sides = (combatant, Skill.DODGE), (holder, Skill.BRAWLING)
    if (
        holder.out
        or incapacity(holder)
        or contest(play, Deed.ESCAPE, *sides, declared(play, combatant, action))
    ):
        lift(play, combatant, Ailment.GRAPPLED, Ailment.PINNED)


def _stabilise(play: Play, patient: Combatant, wound: Wound) -> None:
    effect = next(effect for effect in patient.effects if effect.name == wound and not effect.eased)
    play.note(Told.STABILISED, patient, what=wound)
    end(play, patient, lambda other: (other.cause, other.where) == (wound, effect.where))
    alter(patient, effect, eased=True, due=next_save(play, wound, stabilised=True))
