"""Ambushes before round 1: who noticed whom. The ruleset decides what an unnoticed ambusher gains."""

from collections import Counter
from collections.abc import Container, Sequence

from combat.dice import Dice
from combat.engine.actions import Ambush, Check, Noticed
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.questions import (
    Choice,
    DecisionKind,
    NeedsChoice,
    NeedsNumber,
    combatant_choice,
    side_options,
)
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Decision
from combat.engine.turns.initiative import turn_groups
from combat.refusals import OutOfDate, Refusal
from combat.text import N_, Term, _


class NoticedBy(Term):
    NOBODY = N_("nobody")


def ambush(context: ActionContext, action: Ambush) -> None:
    fight = context.fight
    ambushers = _ambushers(context, action)
    watchers = fight.enemies(ambushers[0])
    if not any(context.is_gm or not watcher.hidden for watcher in watchers):
        raise Refusal(_("There is nobody to ambush yet."))
    if action.noticed and not context.is_gm:
        raise Refusal(_("Only the GM can say who noticed."))
    for ambusher in ambushers:
        context.add_event(CoreEvent.SNEAKS, ambusher)
        stealth = (
            None if action.noticed else _check(context, ambusher, context.rules.checks.stealth, context.dice)
        )
        fight.ambushers = {**fight.ambushers, ambusher.id: stealth}
    if action.noticed:
        nobody = context.recognise(action.noticed, NoticedBy)
        _decide_who_notices(
            context, ambushers, () if nobody else {c.id for c in context.find_all(action.noticed)}
        )
        return
    if any(fight.ambushers[ambusher.id] is not None for ambusher in ambushers):
        for watcher in watchers:
            _roll_awareness(context, watcher, ambushers)
    unrolled = [
        watcher for watcher in _undecided_watchers(context, ambushers) if context.is_gm or not watcher.hidden
    ]
    if unrolled:
        fight.ask(DecisionKind.NOTICED, unrolled[0], *ambushers)
        context.add_event(CoreEvent.WHO_NOTICED, target=min(ambushers, key=lambda ambusher: ambusher.hidden))
    else:
        _decide_who_notices(context, ambushers, {watcher.id for watcher in watchers})


def noticed(context: ActionContext, action: Noticed) -> None:
    decision = context.decision(DecisionKind.NOTICED)
    if decision is None:
        raise OutOfDate
    if action.who is None:
        watchers = _undecided_watchers(context, [context.fight.combatants[key] for key in decision.about])
        raise NeedsChoice(_("Who noticed the ambush?"), combatant_choice("who", watchers)._replace(many=True))
    answer_who_noticed(context, decision, action.who)


def answer_who_noticed(context: ActionContext, decision: Decision, aware: Container[int]) -> None:
    context.fight.close(decision)
    _decide_who_notices(context, [context.fight.combatants[key] for key in decision.about], aware)


def _ambushers(context: ActionContext, action: Ambush) -> list[Combatant]:
    fight = context.fight
    if fight.begun:
        raise Refusal(_("An ambush comes before round 1, and this fight has begun."))
    if action.who == "" and context.is_gm:
        raise NeedsChoice(_("Who lies in ambush?"), _candidates(context))
    named = context.find_controlled(action.who) if action.who != "" else [context.actor("", likely=())]
    if isinstance(action.who, int):  # a button names a group by its first member
        named = next(members for members in turn_groups(context.visible()) if named[0] in members)
        named = list(filter(context.controls, named))
    fresh = [combatant for combatant in named if combatant.id not in fight.ambushers]
    if not fresh:
        raise Refusal(_("{name} has already made that check.", name=named[0].name))
    if any(combatant.opposes(named[0]) for combatant in named):
        raise Refusal(_("Ambushers must be on one side."))
    if any(fight.combatants[key].opposes(named[0]) for key in fight.ambushers):
        context.refuse_unless_forced(_("Only whoever opens the fight can ambush."))
    if fight.turn and fight.turn.progress:
        context.refuse_unless_forced(
            _("The ambush has been sprung: all checks come before the first attack.")
        )
    return fresh


def _candidates(context: ActionContext) -> Choice:
    """Those who share a turn are one option. A side that has several such options is one too."""
    waiting = [combatant for combatant in context.visible() if combatant.id not in context.fight.ambushers]
    if not waiting:
        raise Refusal(_("There is nobody to choose as a target."))
    gathered = turn_groups(waiting)
    namesakes = Counter(members[0].group for members in gathered)

    def label(members: list[Combatant]) -> str:
        first, last = members[0], members[-1]
        if first is last:
            return first.name
        return first.group if namesakes[first.group] == 1 else f"{first.name} … {last.name}"

    turns = Counter(members[0].side for members in gathered)
    sides = side_options(side for side, count in turns.items() if count > 1)
    return Choice("who", [*sides, *((label(members), members[0].id) for members in gathered)])


def _check(
    context: ActionContext, combatant: Combatant, skill: Term, dice: Dice, about: Combatant | None = None
) -> int | None:
    roll = context.rules.checks.roll(context, combatant, skill, dice, Check())
    if roll.total is not None:
        context.add_event(CoreEvent.CHECK, combatant, about, what=skill, roll=roll)
    return roll.total


def _roll_awareness(context: ActionContext, watcher: Combatant, ambushers: Sequence[Combatant]) -> None:
    """Each enemy rolls once, however many sneak up on it."""
    if watcher.id in context.fight.watchers:
        return
    unseen = watcher.hidden and not context.is_gm
    about = min(ambushers, key=lambda ambusher: ambusher.hidden)
    try:
        total = _check(
            context,
            watcher,
            context.rules.checks.awareness,
            context.bot_dice if unseen else context.target_dice,
            about,
        )
    except NeedsNumber:
        if unseen:  # asking for the number would give it away
            return
        raise
    if total is not None:
        context.fight.watchers = {**context.fight.watchers, watcher.id: total}


def _undecided_watchers(context: ActionContext, ambushers: Sequence[Combatant]) -> list[Combatant]:
    """The enemies for whom dice can't decide, so that the GM has to say."""
    fight = context.fight
    at_the_table = any(fight.ambushers[ambusher.id] is None for ambusher in ambushers)
    return [
        watcher for watcher in fight.enemies(ambushers[0]) if at_the_table or watcher.id not in fight.watchers
    ]


def _decide_who_notices(
    context: ActionContext, ambushers: Sequence[Combatant], aware: Container[int]
) -> None:
    """Compares the checks where both were rolled; a tie is noticed. `aware` decides the rest."""
    fight = context.fight
    watchers = fight.enemies(ambushers[0])
    for watcher in watchers:
        for ambusher in ambushers:
            stealth, awareness = fight.ambushers[ambusher.id], fight.watchers.get(watcher.id)
            notices = watcher.id in aware if stealth is None or awareness is None else awareness >= stealth
            if not notices:
                watcher.unaware_of += (ambusher.id,)
        _report_noticing(context, watcher, ambushers)
    # Each watcher's check goes with its own line.
    places = {watcher.id: place for place, watcher in enumerate(watchers, 1)}
    context.events.sort(key=lambda event: places.get(event.who.id, 0) if event.who else 0)
    context.rules.checks.ambushed(context)


def _report_noticing(context: ActionContext, watcher: Combatant, ambushers: Sequence[Combatant]) -> None:
    """One event if it notices all of several, or none. Hidden ones don't count beside those who are seen."""
    unnoticed = set(watcher.unaware_of)
    several = [each for each in ambushers if not each.hidden] or ambushers
    if len(several) > 1 and len({each.id in unnoticed for each in several}) == 1:
        kind = CoreEvent.NOTICES_NONE if several[0].id in unnoticed else CoreEvent.NOTICES_ALL
        context.add_event(kind, watcher, several[0])
        ambushers = [each for each in ambushers if each.hidden != several[0].hidden]
    for ambusher in ambushers:
        context.add_event(
            CoreEvent.UNAWARE if ambusher.id in unnoticed else CoreEvent.NOTICES, watcher, ambusher
        )
