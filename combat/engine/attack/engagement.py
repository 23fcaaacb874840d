"""Who is in melee with whom when there is no map, and the steps that begin every attack."""

from collections.abc import Container

from combat.engine.actions import Disengage, Engage
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.map.positions import bodies, turn_towards
from combat.engine.secrets.revealing import reveal
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.engine.turns.flow import out_of_turn
from combat.refusals import Refusal
from combat.text import Phrase, _

MAX_BLOWS = 300


def target_objection(attacker: Combatant, target: Combatant) -> Phrase | None:
    """Why the target can't be attacked at all, or `None`."""
    if target.out:
        return _("{name} is out of the fight.", name=target.name)
    return _("{name} can't be the target.", name=target.name) if target is attacker else None


def add_engagement(attacker: Combatant, target: Combatant) -> None:
    """Records that the attacker is in melee with the target, in that direction only."""
    if target.id not in attacker.engaging:
        attacker.engaging += (target.id,)


def begin_attack(context: ActionContext, attacker: Combatant, target: Combatant, *, melee: bool) -> None:
    """Before an attack's dice: reveals both combatants, turns the attacker, and in melee engages it."""
    fight = context.fight
    context.blows += 1
    if context.blows > MAX_BLOWS:
        raise Refusal(_("One action can make at most {limit} blows. Name fewer attackers.", limit=MAX_BLOWS))
    reveal(context, attacker)
    reveal(context, target)
    turn_towards(attacker, target)
    attacker.last_target = target.id
    if melee:
        add_engagement(attacker, target)
    if fight.acting(attacker) and target.id not in (attacked := fight.progress(attacker).attacked):
        fight.update_progress(attacker, attacked=(*attacked, target.id))


def engaged_with(fight: Fight, combatant: Combatant) -> list[Combatant]:
    """Everyone that the combatant is engaged with, in either direction."""
    return [
        other
        for other in fight.combatants.values()
        if other.id in combatant.engaging or combatant.id in other.engaging
    ]


def end_engagements(fight: Fight, combatant: Combatant, but: Container[int] = ()) -> None:
    """Takes the combatant out of melee with everyone but the ids in `but`."""
    for other in engaged_with(fight, combatant):
        if other.id not in but:
            other.engaging = tuple(key for key in other.engaging if key != combatant.id)
    combatant.engaging = tuple(key for key in combatant.engaging if key in but)


def engage(context: ActionContext, action: Engage) -> None:
    actors = context.actors("", together=True) if action.who == "" else context.find_controlled(action.who)
    enemies = context.fight.enemies(actors[0])
    actors = _still_in_fight(actors)
    targets = _still_in_fight(context.targets(action.target, enemies))
    for actor in actors:
        if context.fight.begun and not context.is_gm:
            context.refuse_unless_forced(out_of_turn(context.fight, actor))
        for target in targets:
            if not actor.opposes(target):
                raise Refusal(
                    _("{name} and {other} are on the same side.", name=actor.name, other=target.name)
                )
            if bodies(actor, target):
                raise Refusal(_("The map decides who stands in melee. Use `/move`."))
            add_engagement(actor, target)
            add_engagement(target, actor)
            context.add_event(CoreEvent.ENGAGED, actor, target)


def disengage(context: ActionContext, action: Disengage) -> None:
    """The GM disengages for free; a player pays what the game's rules ask."""
    fight = context.fight
    for actor in (
        context.actors("", together=True) if action.who == "" else context.find_controlled(action.who)
    ):
        if actor.at:
            raise Refusal(_("The map decides who stands in melee. Use `/move`."))
        engaged = {other.id for other in engaged_with(fight, actor) if context.is_gm or not other.hidden}
        leaving = {other.id for other in context.find_all(action.target)} if action.target != "" else engaged
        if leaving & engaged and not context.is_gm:
            context.rules.movement.withdraw(context, actor)
        if leaving & engaged:
            end_engagements(fight, actor, but=engaged - leaving)
            context.add_event(CoreEvent.DISENGAGED, actor)
    if not context.events:
        raise Refusal(_("There is no such melee to break away from."))


def _still_in_fight(named: list[Combatant]) -> list[Combatant]:
    if remaining := [combatant for combatant in named if not combatant.out]:
        return remaining
    raise Refusal(_("{name} is out of the fight.", name=named[0].name))
