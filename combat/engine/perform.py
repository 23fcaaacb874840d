"""Performing an action: (state, action, dice) → (state, events), or a refusal that changes nothing."""

from collections.abc import Mapping

from combat.dice import Dice, Roller
from combat.engine import actions, checks, fight_options
from combat.engine.abilities.ongoing import raise_auras, update_ongoing
from combat.engine.abilities.triggers import run_triggers
from combat.engine.abilities.using import use
from combat.engine.actions import Action, AnyAction
from combat.engine.attack import auto_attack, engagement
from combat.engine.auto.playing import auto_play, automatic_action
from combat.engine.caller import Caller
from combat.engine.campaign import resting
from combat.engine.context import ActionContext, Handler, LongAction
from combat.engine.events import CoreEvent, Event
from combat.engine.health import effect_commands, pools
from combat.engine.map import movement, setup
from combat.engine.missing_numbers import ask_for_number, supply_number, withdraw_questions
from combat.engine.questions import DecisionKind, NeedsNumber, Question
from combat.engine.roster import editing, encounters, joining
from combat.engine.ruleset import Ruleset
from combat.engine.secrets import aliases
from combat.engine.secrets.secret_effects import mark_secret_effects
from combat.engine.state.fight import LOBBY, Fight
from combat.engine.turns import ambush, away, blue_button, flow, initiative
from combat.refusals import OutOfDate, Refusal, TurnOver
from combat.text import _

MAX_DICE_IN_AN_ACTION = 10_000
MAX_DECISIONS = 300
MAX_AUTO_TURNS = 30  # that the bot plays by itself after one action


def perform(
    fight: Fight, rules: Ruleset, caller: Caller, action: AnyAction, roller: Roller
) -> tuple[Fight, list[Event]]:
    """Returns the new fight and its events, with those of the turns that the bot then plays by itself.

    It plays nobody twice, so that a fight with no other player still stops after each round.
    """
    after, events = perform_one(fight, rules, caller, action, roller)
    may_play = after.turn_serial != fight.turn_serial or (
        isinstance(action, actions.AutoPlay) and bool(action.always)
    )
    played = set[int]()
    while step := automatic_action(after, rules, may_play=may_play and len(played) < MAX_AUTO_TURNS):
        user, automatic = step
        if isinstance(automatic, actions.AutoPlay):
            if after.actors[0].id in played:
                break
            played.add(after.actors[0].id)
        if len(events) >= caller.most_events:
            raise LongAction
        serial = after.turn_serial
        try:
            after, more = perform_one(
                after, rules, caller._replace(user=user, at=0, serial=0), automatic, roller
            )
        except (Refusal, Question):
            return after, [*events, Event(CoreEvent.LAPSED.name)]
        events, may_play = events + more, may_play or after.turn_serial != serial
    return after, events


def perform_one(
    fight: Fight,
    rules: Ruleset,
    caller: Caller,
    action: AnyAction,
    roller: Roller,
    faces: tuple[int, ...] = (),
) -> tuple[Fight, list[Event]]:
    """Returns the new fight and its events, with those of any paused action that can now go on.

    `faces` are the dice that the bot had rolled for this action before it was paused.
    """
    authorise(fight, caller, action)
    roll, rolled = Dice(roller, faces, skip_misfits=True).roll if faces else roller, list[int]()

    def recording(sides: int) -> int:
        if len(rolled) == MAX_DICE_IN_AN_ACTION:
            raise Refusal(
                _(
                    "One action can roll at most {limit} dice. Name fewer combatants.",
                    limit=MAX_DICE_IN_AN_ACTION,
                )
            )
        rolled.append(roll(sides))
        return rolled[-1]

    context = _new_context(fight, rules, caller, action, recording)
    try:
        _apply(context, fight)
    except NeedsNumber as missing:
        context = _new_context(fight, rules, caller, action, roller)
        ask_for_number(context, missing, tuple(rolled))
    after, events = _resume_paused(context.fight, rules, caller, roller, context.events)
    if after.board:
        setup.separate_overlapping(fight, after, after.board)
    return after, events


def authorise(fight: Fight, caller: Caller, action: AnyAction) -> None:
    """Refuses an out-of-date button, and a player's use of anything that is for the GM."""
    current = {
        0,
        fight.turn_serial,
        0 if fight.begun else LOBBY,
        *(decision.serial for decision in fight.decisions),
    }
    if caller.serial not in current:
        raise TurnOver() if isinstance(action, actions.Next) else OutOfDate()
    if caller.user == fight.gm:
        return
    if action.gm_only or action.force:
        raise Refusal(_("Only the GM can do that."))
    if (action.dice or action.target_dice) and not (
        caller.open_dice if fight.open_dice is None else fight.open_dice
    ):
        raise Refusal(_("Only the GM may enter dice. The GM can open that up with `/combat options`."))


def _new_context(
    fight: Fight, rules: Ruleset, caller: Caller, action: AnyAction, roller: Roller
) -> ActionContext:
    context = ActionContext(fight.copy(), rules, caller, action, roller)
    if fight.decisions and not isinstance(action, actions.Supply):
        withdraw_questions(context)
    return context


def _apply(context: ActionContext, before: Fight) -> None:
    fight, action = context.fight, context.action
    handler = context.rules.handlers.get(type(action)) or _HANDLERS.get(type(action))
    if handler is None:
        raise context.no_such_rule()
    handler(context, action)
    if not context.events and fight.paused == before.paused:
        raise Refusal(_("That would change nothing."))
    _settle(context, before)
    _drop_obsolete_decisions(fight)
    if fight.begun and not fight.turns and not fight.ended:
        flow.advance(context)
    _require_within_limits(fight, before)
    mark_secret_effects(context.events, before, fight)
    if action.dice or action.target_dice:
        context.add_event(CoreEvent.DICE_ENTERED)
        if len(fight.paused) <= len(before.paused):  # a paused action uses them when it goes on
            context.report_unused_dice(*context.dice.entered, *context.target_dice.entered)
    if context.forced:
        context.add_event(CoreEvent.FORCED)


def _settle(context: ActionContext, before: Fight) -> None:
    """Brings conditions, zones and initiative into line with what has happened, and runs the triggers."""
    fight = context.fight
    while True:
        acting = fight.turns[-1].actors if fight.turns else ()
        earlier = before.combatants if fight.begun == before.begun else {}
        for key, combatant in list(fight.combatants.items()):
            if key in acting or combatant != earlier.get(key):
                context.rules.health.update_conditions(context, combatant)
                initiative.follow_effects(context, combatant)
                raise_auras(context, combatant)
        settled = len(context.events)
        away.answer_for_the_away(context)
        run_triggers(context)
        if fight.ongoing:
            update_ongoing(context)
        if len(context.events) == settled:
            return


def _require_within_limits(fight: Fight, before: Fight) -> None:
    if len(fight.decisions) > max(MAX_DECISIONS, len(before.decisions)):
        raise Refusal(_("At most {limit} attacks or questions can wait for an answer.", limit=MAX_DECISIONS))


def _drop_obsolete_decisions(fight: Fight) -> None:
    present = fight.combatants
    for decision in fight.decisions:
        if any(key not in present for key in (decision.who, *decision.about)):
            obsolete = True
        elif decision.kind == DecisionKind.NUMBER:  # an edit may have answered it
            obsolete = decision.what in present[decision.who].sheet.numbers
        else:
            obsolete = decision.kind != DecisionKind.NOTICED and present[decision.who].out
        if obsolete:
            fight.close(decision)


def _resume_paused(
    fight: Fight, rules: Ruleset, caller: Caller, roller: Roller, events: list[Event]
) -> tuple[Fight, list[Event]]:
    """Performs the first paused action whose decisions have all been answered."""
    unanswered = {decision.serial for decision in fight.decisions}
    ready = next(
        (
            each
            for each in fight.paused
            if each.turn_serial == fight.turn_serial and unanswered.isdisjoint(each.awaits)
        ),
        None,
    )
    if ready is None:
        return fight, events
    fight.paused = tuple(paused for paused in fight.paused if paused is not ready)
    original = caller._replace(user=ready.user, at=0, serial=ready.serial)
    try:
        fight, more = perform_one(fight, rules, original, ready.action, roller, ready.faces)
    except (Refusal, Question) as why:
        kind = CoreEvent.ASKS_MORE if isinstance(why, Question) else CoreEvent.LAPSED
        return _resume_paused(fight, rules, caller, roller, [*events, Event(kind.name)])
    return fight, events + more


_HANDLERS: Mapping[type[Action], Handler] = {
    actions.Join: joining.join,
    actions.AddNpc: aliases.add_npc,
    actions.TakeSheet: joining.take_sheet,
    actions.Load: encounters.load,
    actions.Edit: editing.edit,
    actions.Remove: editing.remove,
    actions.Away: away.mark_away,
    actions.Reorder: initiative.reorder,
    actions.RollInitiative: initiative.roll_together,
    actions.Configure: fight_options.configure,
    actions.End: blue_button.end,
    actions.Next: blue_button.next_turn,
    actions.AutoAttack: auto_attack.auto_attack,
    actions.AutoAnswer: blue_button.auto_answer,
    actions.AutoPlay: auto_play,
    actions.Use: use,
    actions.Check: checks.check,
    actions.Engage: engagement.engage,
    actions.Disengage: engagement.disengage,
    actions.Move: movement.move,
    actions.Walk: movement.walk,
    actions.Ambush: ambush.ambush,
    actions.Noticed: ambush.noticed,
    actions.ChangePool: pools.change_pool,
    actions.AddEffect: effect_commands.add_effect,
    actions.RemoveEffect: effect_commands.remove_effect,
    actions.Rest: resting.rest,
    actions.Supply: supply_number,
    actions.CreateMap: setup.create_map,
    actions.PaintMap: setup.paint_map,
    actions.RemoveMap: setup.remove_map,
    actions.PlaceTokens: setup.place_tokens,
}
