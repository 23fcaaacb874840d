"""Sneaking up before round 1: who noticed whom. What that is worth is up to the ruleset."""

from collections import Counter
from collections.abc import Container, Sequence

from combat.dice import Dice
from combat.engine.actions import Ambush, Check, Noticed
from combat.engine.context import Play
from combat.engine.events import Core
from combat.engine.questions import Asked, Choice, Choose, Missing, among
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Decision
from combat.engine.turns.initiative import parties
from combat.refusals import Refusal, Stale
from combat.text import N_, Term, _


class Noticers(Term):
    NOBODY = N_("nobody")


def ambush(play: Play, action: Ambush) -> None:
    fight = play.fight
    ambushers = _ambushers(play, action)
    watchers = fight.enemies(ambushers[0])
    if not any(play.is_gm or not watcher.hidden for watcher in watchers):
        raise Refusal(_("There is nobody to ambush yet."))
    if action.noticed and not play.is_gm:
        raise Refusal(_("Only the GM can say who noticed."))
    for ambusher in ambushers:
        play.note(Core.SNEAKS, ambusher)
        stealth = None if action.noticed else _check(play, ambusher, play.rules.checks.stealth, play.dice)
        fight.ambushers = {**fight.ambushers, ambusher.id: stealth}
    if action.noticed:
        nobody = play.recognise(action.noticed, Noticers)
        _judge(play, ambushers, () if nobody else {c.id for c in play.find_all(action.noticed)})
        return
    if any(fight.ambushers[ambusher.id] is not None for ambusher in ambushers):
        for watcher in watchers:
            _watch(play, watcher, ambushers)
    unrolled = [watcher for watcher in _unrolled(play, ambushers) if play.is_gm or not watcher.hidden]
    if unrolled:
        fight.ask(Asked.NOTICED, unrolled[0], *ambushers)
        play.note(Core.WHO_NOTICED, target=min(ambushers, key=lambda ambusher: ambusher.hidden))
    else:
        _judge(play, ambushers, {watcher.id for watcher in watchers})


def noticed(play: Play, action: Noticed) -> None:
    decision = play.decision(Asked.NOTICED)
    if decision is None:
        raise Stale
    if action.who is None:
        watchers = _unrolled(play, [play.fight.combatants[key] for key in decision.about])
        raise Choose(_("Who noticed the ambush?"), among("who", watchers)._replace(many=True))
    answer(play, decision, action.who)


def answer(play: Play, decision: Decision, aware: Container[int]) -> None:
    play.fight.close(decision)
    _judge(play, [play.fight.combatants[key] for key in decision.about], aware)


def _ambushers(play: Play, action: Ambush) -> list[Combatant]:
    fight = play.fight
    if fight.begun:
        raise Refusal(_("An ambush comes before round 1, and this fight has begun."))
    if action.who == "" and play.is_gm:
        raise Choose(_("Who lies in ambush?"), _candidates(play))
    named = play.own(action.who) if action.who != "" else [play.actor("", likely=())]
    if isinstance(action.who, int):  # a button names a group by its first member
        named = next(members for members in parties(play.visible()) if named[0] in members)
        named = list(filter(play.controls, named))
    fresh = [combatant for combatant in named if combatant.id not in fight.ambushers]
    if not fresh:
        raise Refusal(_("{name} has already made that check.", name=named[0].name))
    if any(combatant.opposes(named[0]) for combatant in named):
        raise Refusal(_("Ambushers must be on one side."))
    if any(fight.combatants[key].opposes(named[0]) for key in fight.ambushers):
        play.forbid(_("Only whoever opens the fight can ambush."))
    if fight.turn and fight.turn.progress:
        play.forbid(_("The ambush has been sprung: all checks come before the first attack."))
    return fresh


def _candidates(play: Play) -> Choice:
    waiting = [combatant for combatant in play.visible() if combatant.id not in play.fight.ambushers]
    if not waiting:
        raise Refusal(_("There is nobody to choose as a target."))
    gathered = parties(waiting)
    namesakes = Counter(members[0].group for members in gathered)

    def label(members: list[Combatant]) -> str:
        first, last = members[0], members[-1]
        if first is last:
            return first.name
        return first.group if namesakes[first.group] == 1 else f"{first.name} … {last.name}"

    return Choice("who", [(label(members), members[0].id) for members in gathered])


def _check(
    play: Play, combatant: Combatant, skill: Term, dice: Dice, about: Combatant | None = None
) -> int | None:
    roll = play.rules.checks.roll(play, combatant, skill, dice, Check())
    if roll.total is not None:
        play.note(Core.CHECK, combatant, about, what=skill, roll=roll)
    return roll.total


def _watch(play: Play, watcher: Combatant, ambushers: Sequence[Combatant]) -> None:
    """Each enemy rolls once, however many sneak up on it."""
    if watcher.id in play.fight.watchers:
        return
    unseen = watcher.hidden and not play.is_gm
    about = min(ambushers, key=lambda ambusher: ambusher.hidden)
    try:
        total = _check(
            play, watcher, play.rules.checks.awareness, play.chance if unseen else play.target_dice, about
        )
    except Missing:
        if unseen:  # asking for the number would give it away
            return
        raise
    if total is not None:
        play.fight.watchers = {**play.fight.watchers, watcher.id: total}


def _unrolled(play: Play, ambushers: Sequence[Combatant]) -> list[Combatant]:
    fight = play.fight
    at_the_table = any(fight.ambushers[ambusher.id] is None for ambusher in ambushers)
    return [
        watcher for watcher in fight.enemies(ambushers[0]) if at_the_table or watcher.id not in fight.watchers
    ]


def _judge(play: Play, ambushers: Sequence[Combatant], aware: Container[int]) -> None:
    """Checks decide where both were rolled, a tie being noticed; `aware` decides the rest."""
    fight = play.fight
    for watcher in fight.enemies(ambushers[0]):
        for ambusher in ambushers:
            stealth, awareness = fight.ambushers[ambusher.id], fight.watchers.get(watcher.id)
            notices = watcher.id in aware if stealth is None or awareness is None else awareness >= stealth
            if not notices:
                watcher.unaware_of += (ambusher.id,)
            play.note(Core.NOTICES if notices else Core.UNAWARE, watcher, ambusher)
    play.rules.checks.ambushed(play)
