"""Whose turn it is: beginning, ending, interrupting, and stepping out of the order and back."""

from collections import deque
from collections.abc import Sequence

from msgspec.structs import replace

from combat.engine.actions import Next
from combat.engine.context import Play
from combat.engine.events import Core
from combat.engine.health.effects import expire, lift
from combat.engine.questions import Asked
from combat.engine.state.clock import MAX_ROUND, Moment
from combat.engine.state.combatant import Combatant, Status
from combat.engine.state.fight import Decision, Encounter, Turn, TurnKind
from combat.engine.turns.ambush import answer
from combat.engine.turns.initiative import beside
from combat.refusals import Refusal
from combat.text import Blank, Phrase, _

SIMULTANEOUS_MS = 1000


def out_of_turn(fight: Encounter, combatant: Combatant) -> Phrase | None:
    if combatant.out:
        return _("{name} is out of the fight.", name=combatant.name)
    if fight.acting(combatant):
        return None
    if not fight.begun:
        return _("The fight has not begun. The GM begins it with `/next`.")
    return _("It is not {name}'s turn.", name=combatant.name)


def not_waiting(_fight: Encounter, combatant: Combatant) -> Phrase | None:
    return None if combatant.waiting else _("{name} is not waiting to act.", name=combatant.name)


def prevented(combatant: Combatant, condition: Blank) -> Phrase:
    return _("{name} can't do that: {condition}.", name=combatant.name, condition=condition)


def holding_up(fight: Encounter) -> list[Decision]:
    """Serials only grow, so a decision older than the turn belongs to one that was interrupted."""
    return [
        d for d in fight.decisions if d.kind != Asked.NUMBER and (d.serial > fight.stamp or not fight.begun)
    ]


def next_turn(play: Play, _action: Next) -> None:
    fight = play.fight
    _require_may_end(play)
    if waiting := holding_up(fight):
        if not play.is_gm:
            raise Refusal(_("The turn is waiting for an answer. The GM's `/next` gives the default one."))
        for decision in waiting:
            if decision.kind == Asked.NOTICED:
                answer(play, decision, aware=fight.combatants)
            elif decision in fight.decisions:
                play.rules.turns.decide(play, decision)
        return
    if not fight.combatants:
        raise Refusal(
            _("Nobody is in the fight yet. Players enter with `/join`, and the GM adds NPCs with `/npc add`.")
        )
    if all(c.out or play.rules.health.down(c) for c in fight.combatants.values()):
        raise Refusal(_("Everybody is down. Heal someone, add an NPC, or finish with `/combat end`."))
    if fight.turn:
        fight.last_ended = (play.caller.user, play.caller.at)
    end_turn(play)


def end_turn(play: Play) -> None:
    fight = play.fight
    ended = fight.turn
    fight.held = tuple(held for held in fight.held if held.stamp != fight.stamp)
    fight.decisions = tuple(
        decision for decision in fight.decisions if fight.begun and decision.serial < fight.stamp
    )
    actors = fight.actors
    for actor in actors:
        if attacked := fight.progress(actor).attacked:
            actor.engaging = tuple(other for other in actor.engaging if other in attacked)
        play.rules.turns.end(play, actor)
    fight.turns = fight.turns[:-1]
    for actor in actors:
        play.rules.health.settle(play, actor)
    if not fight.begun:
        _begin(play)
    elif ended and ended.kind is not TurnKind.INTERRUPTION:
        expire(play, ending=ended.actors)
    if not fight.turns:
        advance(play)
    elif fight.actors:
        play.note(Core.TURN_RESUMES, fight.actors[0])
    else:
        end_turn(play)


def advance(play: Play) -> None:
    """Goes on to the next who can play. If a whole lap finds nobody, it stops there anyway."""
    fight = play.fight
    queue, skipped = _still_to_act(fight), set[int]()
    while not all(combatant.out for combatant in fight.combatants.values()):
        fallen = []
        while queue and queue[0].out:
            fallen.append(queue.popleft())
        if fallen:
            _pass_over(play, fallen)
        if not queue:
            _begin_round(play, fight.round + 1)
            queue = _still_to_act(fight)
            continue
        members = [queue.popleft()]
        while (
            queue
            and members[0].group
            and (queue[0].group, queue[0].place) == (members[0].group, members[0].place)
        ):
            members.append(queue.popleft())
        if _open_turn(play, members, stop=members[0].id in skipped):
            return
        skipped.update(member.id for member in members)


def interrupt(play: Play, combatant: Combatant) -> None:
    """Gives a turn of its own, after which the current one goes on with what it had left."""
    fight = play.fight
    fight.turns += (Turn(fight.next_serial(), (combatant.id,), TurnKind.INTERRUPTION),)
    play.note(Core.TURN, combatant)


def leave_turn(play: Play, combatant: Combatant) -> None:
    """The turn goes on for any who share it, and otherwise ends."""
    fight = play.fight
    fight.turns = tuple(
        replace(turn, actors=tuple(actor for actor in turn.actors if actor != combatant.id))
        for turn in fight.turns
    )
    if fight.turn and not fight.actors:
        if fight.begun:
            end_turn(play)
        else:
            fight.turns = ()


def step_out(play: Play, combatant: Combatant) -> None:
    combatant.waiting = True
    play.note(Core.STEPS_OUT, combatant)
    if play.fight.acting(combatant):
        leave_turn(play, combatant)


def step_in(play: Play, combatant: Combatant) -> None:
    combatant.waiting, combatant.returning = False, True
    play.note(Core.STEPS_IN, combatant)


def _require_may_end(play: Play) -> None:
    fight, caller = play.fight, play.caller
    ender, ended_at = fight.last_ended
    if not caller.serial and ender not in (0, caller.user) and abs(caller.at - ended_at) < SIMULTANEOUS_MS:
        raise Refusal(_("Someone else has just ended that turn."))
    if play.is_gm:
        return
    if not fight.begun and not play.on_own_turn:
        raise Refusal(_("Only the GM can begin the fight."))
    others = [actor for actor in fight.actors if not play.controls(actor)]
    if not play.on_own_turn or any(play.rules.turns.can_act(fight, actor) for actor in others):
        raise Refusal(_("Only the GM, or whoever's turn it is, can end a turn."))


def _begin(play: Play) -> None:
    combatants = play.fight.combatants.values()
    surprised = [combatant for combatant in combatants if combatant.has(Status.SURPRISED)]
    play.fight.begun = True
    for combatant in surprised:
        combatant.acted = 0
    play.fight.first_round = 0 if 0 < len(surprised) < len(combatants) else 1
    _begin_round(play, play.fight.first_round)


def _begin_round(play: Play, number: int) -> None:
    if number > MAX_ROUND:
        raise Refusal(
            _("A fight lasts at most {limit} rounds. Finish it with `/combat end`.", limit=MAX_ROUND)
        )
    play.fight.clock = Moment(number)
    play.note(Core.ROUND if number else Core.EARLY_ROUND, amount=number)
    for combatant in play.fight.combatants.values():
        if combatant.home:
            combatant.place, combatant.home = combatant.home, None
        if combatant.waiting and not play.rules.turns.waiting_moves_place:
            _lapse(play, combatant)
        if number == 1:
            lift(play, combatant, Status.SURPRISED)
        if number == 2:
            combatant.unaware_of = ()
    play.rules.turns.begin_round(play)


def _still_to_act(fight: Encounter) -> deque[Combatant]:
    """Going by who has had a turn, not by position, so that no edit gains or loses one."""
    order, number = fight.order(), fight.round
    return deque(
        [c for c in order if c.returning] + [c for c in order if c.acted < number and not c.returning]
    )


def _pass_over(play: Play, fallen: Sequence[Combatant]) -> None:
    for combatant in fallen:
        combatant.acted, combatant.waiting, combatant.returning = play.fight.round, False, False
    ids = {combatant.id for combatant in fallen}
    expire(play, starting=ids, ending=ids)


def _open_turn(play: Play, members: Sequence[Combatant], *, stop: bool) -> bool:
    fight, first = play.fight, members[0]
    if first.returning and play.rules.turns.waiting_moves_place:
        place = beside(fight, fight.clock.place, before=False)
        for member in members:
            member.place = place
    fight.clock = max(fight.clock, Moment.at(fight.round, first.place))
    fresh = {member.id for member in members if member.acted < fight.round}
    expire(play, starting=fresh)
    for member in members:
        if member.waiting:
            _lapse(play, member)
        member.acted, member.returning = fight.round, False
    able = [m for m in members if not m.out and (m.id not in fresh or play.rules.turns.begin(play, m))]
    actors = [member for member in (members if stop and not able else able) if not member.out]
    if lost := {member.id for member in members if not member.waiting} - {actor.id for actor in actors}:
        expire(play, ending=lost)
    if actors:
        kind = TurnKind.NORMAL if fight.round else TurnKind.EARLY
        fight.turns = (Turn(fight.next_serial(), tuple(actor.id for actor in actors), kind),)
        play.note(Core.TURN, min(actors, key=lambda actor: actor.hidden))
    return bool(actors)


def _lapse(play: Play, combatant: Combatant) -> None:
    combatant.waiting = False
    play.note(Core.WAIT_LAPSED, combatant)
