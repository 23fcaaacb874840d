"""Everything that `/act` can do: what each takes of the turn, when it is possible, and what it does."""

from typing import NamedTuple

from combat.engine.actions import Act
from combat.engine.context import Play
from combat.engine.health.effects import put, until_turn
from combat.engine.rolls import total
from combat.engine.ruleset import Objection, Perform
from combat.engine.state.combatant import Combatant, Effect
from combat.engine.state.fight import Encounter
from combat.engine.turns.flow import not_waiting, out_of_turn, prevented, step_in, step_out
from combat.text import Phrase, _
from combat.witcher.defence.choices import awaited
from combat.witcher.events import Told
from combat.witcher.health import remedies
from combat.witcher.health.conditions import INFLUENCES
from combat.witcher.options import Deed, State, Tally
from combat.witcher.sheet.stats import required
from combat.witcher.sheet.terms import Ailment, Figure, Skill
from combat.witcher.turns.ambush import nobody_to_warn, warn
from combat.witcher.turns.economy import Cost, no_room, objection, spend
from combat.witcher.turns.movement import rooted

_MOST_AIM = 3
_ROLLED = ("modifier", "luck")
_OPTIONS = ("target", "detail", "extra", *_ROLLED)


class Rule(NamedTuple):
    cost: Cost | None  # none for what is done out of turn
    perform: Perform = lambda _play, _combatant, _action: None
    objection: Objection = lambda _fight, _combatant: None
    announced: bool = True  # or else its own events say enough
    targeted: bool = False  # its objection is only that there is nobody to pick, so naming someone lifts it
    options: tuple[str, ...] = ()  # those that it uses; an announcement also shows `detail` and `target`


def act(play: Play, action: Act) -> None:
    deed = play.choose(action.action, RULES)
    rule, fight = RULES[deed], play.fight
    used = {
        *rule.options,
        *(["detail", "target"] if rule.announced else []),
        *(["extra"] if rule.cost is Cost.ACTION else []),
    }
    play.refuse_options(*(option for option in _OPTIONS if option not in used), using=deed)
    if rule.cost is None and action.who == "":
        actors = [play.actor("", [c for c in play.visible() if not deed_objection(fight, c, deed)])]
    else:
        actors = play.actors(action.who) if rule.cost else play.own(action.who)
    for combatant in actors:
        if not (deed is Deed.WARN and play.is_gm):  # the GM may say that there was time
            play.forbid(_timing(fight, combatant, deed, extra=action.extra))
        if not (rule.targeted and action.target != ""):
            play.forbid(rule.objection(fight, combatant))
        if rule.announced:
            play.announce(combatant, deed, action.detail, action.target)
        if rule.cost:
            spend(play, combatant, rule.cost, deed, extra=action.extra)
        rule.perform(play, combatant, action)


def deed_objection(
    fight: Encounter, combatant: Combatant, deed: Deed, *, extra: bool = False
) -> Phrase | None:
    return _timing(fight, combatant, deed, extra=extra) or RULES[deed].objection(fight, combatant)


def _timing(fight: Encounter, combatant: Combatant, deed: Deed, *, extra: bool) -> Phrase | None:
    cost = RULES[deed].cost
    if cost is None:
        return out_of_turn(fight, combatant) if combatant.out else None
    if deed is Deed.RECOVER and combatant.has(State.EXHAUSTED) and not extra:
        return out_of_turn(fight, combatant) or no_room(fight, combatant, cost)
    return objection(fight, combatant, cost, extra=extra)


def _needs(condition: Ailment | State) -> Objection:
    def objection(_fight: Encounter, combatant: Combatant) -> Phrase | None:
        if combatant.has(condition):
            return None
        return _(
            "{name} has no need of that: it only ends a condition ({condition}).",
            name=combatant.name,
            condition=condition,
        )

    return objection


def _cure(cost: Cost, condition: Ailment | State) -> Rule:
    return Rule(cost, remedies.ends(condition), _needs(condition))


def _struggle(ailment: Ailment, skill: Skill, dc: int) -> Rule:
    return Rule(Cost.ACTION, remedies.shake_off(ailment, skill, dc), _needs(ailment), options=_ROLLED)


def _cannot_move(_fight: Encounter, combatant: Combatant) -> Phrase | None:
    return rooted(combatant)


def _dodge(play: Play, combatant: Combatant, _action: Act) -> None:
    put(play, combatant, Effect(State.DODGING, until=until_turn(play.fight, combatant)))


def _recover(play: Play, combatant: Combatant, _action: Act) -> None:
    recovery = INFLUENCES.adjusted(combatant, Figure.REC, required(combatant, Figure.REC))
    combatant.sta = combatant.sta.plus(total(recovery))
    play.note(Told.RECOVERS, combatant, pool=None if combatant.npc else combatant.sta)


def _aim(_play: Play, combatant: Combatant, _action: Act) -> None:
    combatant.tally[Tally.AIM] = min(_MOST_AIM, combatant.tally.get(Tally.AIM, 0) + 1)


def _declare_draw(play: Play, combatant: Combatant, _action: Act) -> None:
    put(play, combatant, Effect(State.DRAWING))


def _hold(play: Play, combatant: Combatant, _action: Act) -> None:
    step_out(play, combatant)


def _step_in(play: Play, combatant: Combatant, _action: Act) -> None:
    step_in(play, combatant)


def _already_drawing(_fight: Encounter, combatant: Combatant) -> Phrase | None:
    return prevented(combatant, State.DRAWING) if combatant.has(State.DRAWING) else None


def _cannot_hold(fight: Encounter, combatant: Combatant) -> Phrase | None:
    if not fight.begun or fight.progress(combatant).spent or awaited(fight) or combatant.has(State.FAST_DRAW):
        return _("Only a whole, untouched turn can be held.")
    if all(c.acted >= fight.round or c.out or c.hidden for c in fight.combatants.values()):
        return _("Nobody acts later this round, so holding would only lose the turn.")
    return None


def _nobody_to_aid(fight: Encounter, combatant: Combatant) -> Phrase | None:
    return None if remedies.patients(fight, combatant) else _("No ally has anything that First Aid can help.")


def _nobody_to_grapple(fight: Encounter, combatant: Combatant) -> Phrase | None:
    if all(enemy.hidden for enemy in fight.enemies(combatant)):
        return _("There is nobody to choose as a target.")
    return None


RULES = {
    Deed.MOVE: Rule(Cost.MOVE, objection=_cannot_move),
    Deed.OTHER: Rule(Cost.ACTION),
    Deed.ACTIVE_DODGE: Rule(Cost.WHOLE, _dodge),
    Deed.RECOVER: Rule(Cost.WHOLE, _recover, announced=False),
    Deed.AIM: Rule(Cost.WHOLE, _aim),
    Deed.RUN: Rule(Cost.WHOLE, objection=_cannot_move),
    Deed.RELOAD: _cure(Cost.ACTION, State.UNLOADED),
    Deed.WARN: Rule(Cost.FREE, warn, nobody_to_warn, announced=False),
    Deed.TALK: Rule(Cost.FREE),
    Deed.VERBAL_DUEL: Rule(Cost.ACTION),
    Deed.FAST_DRAW: Rule(None, _declare_draw, _already_drawing),
    Deed.HOLD: Rule(Cost.FREE, _hold, _cannot_hold, announced=False),
    Deed.STEP_IN: Rule(None, _step_in, not_waiting, announced=False),
    Deed.FIRST_AID: Rule(
        Cost.ACTION,
        remedies.first_aid,
        _nobody_to_aid,
        announced=False,
        targeted=True,
        options=("target", "detail", *_ROLLED),
    ),
    Deed.FIGHT_POISON: _struggle(Ailment.POISONED, Skill.ENDURANCE, 15),
    Deed.BREAK_ICE: _struggle(Ailment.FROZEN, Skill.PHYSIQUE, 16),
    Deed.PUT_OUT: _cure(Cost.WHOLE, Ailment.BURNING),
    Deed.CLEAR_EYES: _cure(Cost.WHOLE, Ailment.BLINDED),
    Deed.STAND: _cure(Cost.MOVE, Ailment.PRONE),
    Deed.GRAPPLE: Rule(
        Cost.ACTION,
        remedies.grapple,
        _nobody_to_grapple,
        announced=False,
        targeted=True,
        options=("target", *_ROLLED),
    ),
    Deed.ESCAPE: Rule(
        Cost.ACTION, remedies.escape, _needs(Ailment.GRAPPLED), announced=False, options=("target", *_ROLLED)
    ),
    Deed.PICK_UP: _cure(Cost.ACTION, State.DROPPED),
}
