"""Whose turn it is: beginning, ending, interrupting, and stepping out of the order and back."""

from collections import deque
from collections.abc import Sequence

from msgspec.structs import replace

from combat.engine.context import ActionContext, LongAction
from combat.engine.events import CoreEvent
from combat.engine.health.effects import remove_conditions
from combat.engine.health.expiry import Expiry
from combat.engine.questions import DecisionKind
from combat.engine.state.clock import MAX_ROUND, Moment
from combat.engine.state.combatant import Combatant, CoreCondition
from combat.engine.state.fight import Decision, Fight, Turn, TurnKind
from combat.engine.turns import rerolling
from combat.engine.turns.ambush import answer_who_noticed
from combat.engine.turns.initiative import place_next_to
from combat.refusals import Refusal
from combat.text import Phrase, Text, _

SIMULTANEOUS_MS = 1000


def out_of_turn(fight: Fight, combatant: Combatant) -> Phrase | None:
    """Why the combatant can't act now, or `None` on its own turn."""
    if combatant.out:
        return _("{name} is out of the fight.", name=combatant.name)
    if fight.acting(combatant):
        return None
    if not fight.begun:
        return _("The fight has not begun. The GM begins it with `/next`.")
    return _("It is not {name}'s turn.", name=combatant.name)


def not_waiting(_fight: Fight, combatant: Combatant) -> Phrase | None:
    return None if combatant.waiting else _("{name} is not waiting to act.", name=combatant.name)


def prevented(combatant: Combatant, condition: Text) -> Phrase:
    return _("{name} can't do that: {condition}.", name=combatant.name, condition=condition)


def blocking_decisions(fight: Fight) -> list[Decision]:
    """The decisions that must be answered before this turn can end.

    Serials only grow, so a decision older than the turn belongs to a turn that was interrupted.
    """
    return [
        d
        for d in fight.decisions
        if d.kind != DecisionKind.NUMBER and (d.serial > fight.turn_serial or not fight.begun)
    ]


def next_turn(context: ActionContext) -> None:
    fight = context.fight
    _require_may_end(context)
    if waiting := blocking_decisions(fight):
        if not context.is_gm:
            raise Refusal(_("The turn is waiting for an answer. The GM's `/next` gives the default one."))
        for decision in waiting:
            if decision.kind == DecisionKind.NOTICED:
                answer_who_noticed(context, decision, aware=fight.combatants)
            elif decision in fight.decisions:
                context.rules.turns.answer_by_default(context, decision)
        return
    if not fight.combatants:
        raise Refusal(
            _("Nobody is in the fight yet. Players enter with `/join`, and the GM adds NPCs with `/npc add`.")
        )
    if all(c.out or context.rules.health.down(c) for c in fight.combatants.values()):
        raise Refusal(_("Everybody is down. Heal someone, add an NPC, or finish with `/combat end`."))
    if fight.turn:
        fight.last_ended = (context.caller.user, context.caller.at)
    end_turn(context)


def end_turn(context: ActionContext) -> None:
    fight = context.fight
    ended = fight.turn
    fight.paused = tuple(paused for paused in fight.paused if paused.turn_serial != fight.turn_serial)
    fight.decisions = tuple(
        decision for decision in fight.decisions if fight.begun and decision.serial < fight.turn_serial
    )
    actors = fight.actors
    for actor in actors:
        if attacked := fight.progress(actor).attacked:
            actor.engaging = tuple(other for other in actor.engaging if other in attacked)
        context.rules.turns.end(context, actor)
    fight.turns = fight.turns[:-1]
    for actor in actors:
        context.rules.health.update_conditions(context, actor)
    expiry = Expiry(context)
    if not fight.begun:
        _begin_fight(context)
    elif ended and ended.kind is not TurnKind.INTERRUPTION:
        expiry.expire(ending=ended.actors)
    if not fight.turns:
        advance(context, expiry)
    elif fight.actors:
        context.add_event(CoreEvent.TURN_RESUMES, fight.actors[0])
    else:
        end_turn(context)


def advance(context: ActionContext, expiry: Expiry | None = None) -> None:
    """Opens the next turn. If everyone in a row loses theirs, the first to come up again gets one anyway."""
    fight, expiry = context.fight, expiry or Expiry(context)
    queue, skipped = _still_to_act(fight), set[int]()
    while not all(combatant.out for combatant in fight.combatants.values()):
        fallen = []
        while queue and queue[0].out:
            fallen.append(queue.popleft())
        if fallen:
            _skip_fallen(context, expiry, fallen)
        if not queue:
            _begin_round(context, fight.round + 1)
            queue = _still_to_act(fight)
            continue
        members = [queue.popleft()]
        while (
            queue
            and members[0].group
            and (queue[0].group, queue[0].place) == (members[0].group, members[0].place)
        ):
            members.append(queue.popleft())
        if len(skipped) + len(members) > context.caller.most_events:  # a turn can be long without events
            raise LongAction
        if _open_turn(context, expiry, members, even_if_unable=members[0].id in skipped):
            return
        skipped.update(member.id for member in members)


def interrupt(context: ActionContext, combatant: Combatant) -> None:
    """Gives the combatant a turn at once. The current turn goes on afterwards with what it had left."""
    fight = context.fight
    fight.turns += (Turn(fight.next_serial(), (combatant.id,), TurnKind.INTERRUPTION),)
    context.add_event(CoreEvent.TURN, combatant)


def leave_turn(context: ActionContext, combatant: Combatant) -> None:
    """Takes the combatant out of the turn, which ends unless others share it."""
    fight = context.fight
    fight.turns = tuple(
        replace(turn, actors=tuple(actor for actor in turn.actors if actor != combatant.id))
        for turn in fight.turns
    )
    if fight.turn and not fight.actors:
        if fight.begun:
            end_turn(context)
        else:
            fight.turns = ()


def step_out(context: ActionContext, combatant: Combatant) -> None:
    """Takes the combatant out of the order, to act later."""
    combatant.waiting = True
    context.add_event(CoreEvent.STEPS_OUT, combatant)
    if context.fight.acting(combatant):
        leave_turn(context, combatant)


def step_in(context: ActionContext, combatant: Combatant) -> None:
    """Brings a waiting combatant back, to act when the current turn ends."""
    combatant.waiting, combatant.returning = False, True
    context.add_event(CoreEvent.STEPS_IN, combatant)


def _require_may_end(context: ActionContext) -> None:
    fight, caller = context.fight, context.caller
    ender, ended_at = fight.last_ended
    if not caller.serial and ender not in (0, caller.user) and abs(caller.at - ended_at) < SIMULTANEOUS_MS:
        raise Refusal(_("Someone else has just ended that turn."))
    if context.is_gm:
        return
    if not fight.begun and not context.on_own_turn:
        raise Refusal(_("Only the GM can begin the fight."))
    others = [c for c in fight.actors if not (context.controls(c) or fight.progress(c).auto_attacked)]
    if not context.on_own_turn or any(context.rules.turns.can_act(fight, actor) for actor in others):
        raise Refusal(_("Only the GM, or whoever's turn it is, can end a turn."))


def _begin_fight(context: ActionContext) -> None:
    combatants = context.fight.combatants.values()
    surprised = [combatant for combatant in combatants if combatant.has(CoreCondition.SURPRISED)]
    context.fight.begun = True
    for combatant in surprised:
        combatant.last_round = 0
    context.fight.first_round = 0 if 0 < len(surprised) < len(combatants) else 1
    _begin_round(context, context.fight.first_round)


def _begin_round(context: ActionContext, number: int) -> None:
    if number > MAX_ROUND:
        raise Refusal(
            _("A fight lasts at most {limit} rounds. Finish it with `/combat end`.", limit=MAX_ROUND)
        )
    context.fight.clock = Moment(number)
    context.add_event(CoreEvent.ROUND if number else CoreEvent.EARLY_ROUND, amount=number)
    rerolls = context.fight.reroll_initiative and number > context.fight.first_round
    if rerolls:
        rerolling.detach_durations(context.fight)
    for combatant in context.fight.combatants.values():
        if combatant.usual_place:
            combatant.place, combatant.usual_place = combatant.usual_place, None
        if combatant.waiting and not context.rules.turns.waiting_moves_place:
            _lose_waiting_turn(context, combatant)
        if number == 1:
            remove_conditions(context, combatant, CoreCondition.SURPRISED)
        if number == 2:
            combatant.unaware_of = ()
    if rerolls:
        rerolling.roll_again(context)
    context.rules.turns.begin_round(context)
    if rerolls:
        rerolling.attach_durations(context.fight)


def _still_to_act(fight: Fight) -> deque[Combatant]:
    """Goes by who has had a turn, not by place, so that editing the order never gains or loses one."""
    order, number = fight.order(), fight.round
    return deque(
        [c for c in order if c.returning] + [c for c in order if c.last_round < number and not c.returning]
    )


def _skip_fallen(context: ActionContext, expiry: Expiry, fallen: Sequence[Combatant]) -> None:
    for combatant in fallen:
        combatant.last_round, combatant.waiting, combatant.returning = context.fight.round, False, False
    ids = {combatant.id for combatant in fallen}
    expiry.expire(starting=ids, ending=ids)


def _open_turn(
    context: ActionContext, expiry: Expiry, members: Sequence[Combatant], *, even_if_unable: bool
) -> bool:
    """Starts the members' turn, and returns whether any of them gets to play it."""
    fight, first = context.fight, members[0]
    if first.returning and context.rules.turns.waiting_moves_place:
        place = place_next_to(fight, fight.clock.place, before=False)
        for member in members:
            member.place = place
    fight.clock = max(fight.clock, Moment.at(fight.round, first.place))
    fresh = {member.id for member in members if member.last_round < fight.round}
    expiry.expire(starting=fresh)
    for member in members:
        if member.waiting:
            _lose_waiting_turn(context, member)
        member.last_round, member.returning = fight.round, False
    able = [m for m in members if not m.out and (m.id not in fresh or context.rules.turns.begin(context, m))]
    for member in (each for each in able if each.away and not even_if_unable):
        context.add_event(CoreEvent.TURN_PASSED, member)
    able = [member for member in able if not member.away]
    actors = [member for member in (members if even_if_unable and not able else able) if not member.out]
    if lost := {member.id for member in members if not member.waiting} - {actor.id for actor in actors}:
        expiry.expire(ending=lost)
    if actors:
        kind = TurnKind.NORMAL if fight.round else TurnKind.EARLY
        fight.turns = (Turn(fight.next_serial(), tuple(actor.id for actor in actors), kind),)
        # A defence that was asked for as the turn began belongs to it.
        fight.decisions = tuple(
            each if each.pending is None else replace(each, serial=fight.next_serial())
            for each in fight.decisions
        )
        context.add_event(CoreEvent.TURN, min(actors, key=lambda actor: actor.hidden))
    return bool(actors)


def _lose_waiting_turn(context: ActionContext, combatant: Combatant) -> None:
    combatant.waiting = False
    context.add_event(CoreEvent.WAIT_LAPSED, combatant)
