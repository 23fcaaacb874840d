"""First Aid, and the ways out of conditions."""

from collections.abc import Callable, Sequence

from combat.engine.actions import Act
from combat.engine.combatant import Combatant, Effect, Pool, Status
from combat.engine.effects import alter, end, lift
from combat.engine.engagement import set_upon
from combat.engine.ground import survey
from combat.engine.play import Play
from combat.engine.questions import Choice, Choose
from combat.engine.rolls import Modifier
from combat.witcher.contests import attempt, contest
from combat.witcher.health import inflict, next_save
from combat.witcher.terms import Ailment, Skill
from combat.witcher.weapons import reach
from combat.witcher.words import Deed, State, Told
from combat.witcher.wounds import GRADES, SEVERITY_OF, Wound
from combat.words import Refusal, Term, _

Perform = Callable[[Play, Combatant, Act, Sequence[Modifier]], None]
_STOP_BLEEDING = 15


def treatable(patient: Combatant) -> list[Term]:
    if patient.has(Status.DEAD):
        return []
    wounds = dict.fromkeys(
        Wound(e.name) for e in patient.effects if e.name in SEVERITY_OF and not (e.eased or e.typed)
    )
    return [*(each for each in (State.DYING, Ailment.BLEEDING) if patient.has(each)), *wounds]


def first_aid(play: Play, healer: Combatant, action: Act, added: Sequence[Modifier]) -> None:
    patients = [combatant for combatant in play.visible() if treatable(combatant)]
    patient = (
        patients[0] if action.target == "" and len(patients) == 1 else play.target(action.target, patients)
    )
    if not (troubles := treatable(patient)):
        raise Refusal(_("{name} has nothing that First Aid can help.", name=patient.name))
    play.forbid(survey(play.fight, reach).objection(healer, patient, 1))
    if not action.detail and len(troubles) > 1:
        raise Choose(_("What is being treated?"), Choice("detail", [(each, str(each)) for each in troubles]))
    trouble = play.choose(action.detail, troubles) if action.detail else troubles[0]
    if trouble is State.DYING:
        if attempt(play, healer, Skill.FIRST_AID, -patient.hp.value, added, secret_dc=patient.npc):
            patient.hp = Pool(1, patient.hp.maximum)
    elif trouble is Ailment.BLEEDING:
        if attempt(play, healer, Skill.FIRST_AID, _STOP_BLEEDING, added):
            lift(play, patient, Ailment.BLEEDING)
    elif attempt(play, healer, Skill.FIRST_AID, GRADES[SEVERITY_OF[Wound(trouble)]].first_aid, added):
        _stabilise(play, patient, Wound(trouble))


def shake_off(ailment: Ailment, skill: Skill, dc: int) -> Perform:
    def perform(play: Play, combatant: Combatant, _action: Act, added: Sequence[Modifier]) -> None:
        if attempt(play, combatant, skill, dc, added):
            lift(play, combatant, ailment)

    return perform


def ends(condition: Ailment | State) -> Perform:
    return lambda play, combatant, _action, _added: lift(play, combatant, condition)


def grapple(play: Play, combatant: Combatant, action: Act, added: Sequence[Modifier]) -> None:
    target = play.target(action.target, play.fight.enemies(combatant))
    play.forbid(survey(play.fight, reach).objection(combatant, target, 1))
    set_upon(play, combatant, target, melee=True)
    if contest(play, Deed.GRAPPLE, (combatant, Skill.BRAWLING), (target, Skill.DODGE), added):
        inflict(play, target, Effect(Ailment.GRAPPLED, source=combatant.id))


def escape(play: Play, combatant: Combatant, action: Act, added: Sequence[Modifier]) -> None:
    hold = combatant.effect(Ailment.GRAPPLED)
    holder = play.fight.combatants.get(hold.source) if hold and action.target == "" else None
    if holder is None or holder.hidden or not holder.opposes(combatant):
        holder = play.target(action.target, play.fight.enemies(combatant))
    if holder.out or contest(play, Deed.ESCAPE, (combatant, Skill.DODGE), (holder, Skill.BRAWLING), added):
        lift(play, combatant, Ailment.GRAPPLED, Ailment.PINNED)


def _stabilise(play: Play, patient: Combatant, wound: Wound) -> None:
    effect = next(effect for effect in patient.effects if effect.name == wound and not effect.eased)
    play.note(Told.STABILISED, patient, what=wound)
    end(play, patient, lambda other: (other.cause, other.where) == (wound, effect.where))
    alter(patient, effect, eased=True, due=next_save(play, wound, stabilised=True))
