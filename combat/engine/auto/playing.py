"""`/auto`: whose turn the bot plays, and when that turn ends."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.engine.actions import AnyAction, AutoAnswer, AutoPlay, Ref
from combat.engine.auto.attacking import MOST_ATTACKERS
from combat.engine.auto.choosing import play
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.questions import DecisionKind
from combat.engine.ruleset import Ruleset
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.engine.turns import flow
from combat.engine.turns.blue_button import is_won
from combat.names import fold
from combat.refusals import Refusal
from combat.text import N_, Term, _


class Many(Term):
    """What `/auto who` takes, besides names and sides."""

    ALL = N_("all")
    EVERYONE = N_("everyone")
    NPCS = N_("NPCs")
    NPC = N_("NPC")


def auto_play(context: ActionContext, action: AutoPlay) -> None:
    if action.always is not None:
        _set_always(context, action, always=action.always)
        return
    fight, rules, serial = context.fight, context.rules, context.fight.turn_serial
    actors = _actors(context, action)
    fight.paused = tuple(each for each in fight.paused if not isinstance(each.action, AutoPlay))
    if not flow.blocking_decisions(fight):
        waiting = [
            each
            for each in actors
            if rules.tactics.has_sheet(each) and not fight.progress(each).auto_attacked
        ]
        play(context, waiting[:MOST_ATTACKERS])
    if fight.turn_serial == serial:  # or else the last of them has fled
        _finish(context, action, [each for each in actors if fight.acting(each)])


def _many(context: ActionContext, who: Ref) -> list[Combatant]:
    """Those of the caller's that a word of `Many` means. A combatant of that very name comes first."""
    if not who or isinstance(who, int) or not (word := context.recognise(who, Many)):
        return []
    visible = context.visible()
    if any(fold(each.name) == fold(who) for each in visible):
        return []
    meant = [each for each in visible if each.npc or word in (Many.ALL, Many.EVERYONE)]
    if not meant:
        raise Refusal(_("There is nobody for the bot to play."))
    if not (own := list(filter(context.controls, meant))):
        context.require_control(meant[0])
    return own


def _set_always(context: ActionContext, action: AutoPlay, *, always: bool) -> None:
    named, has_sheet = _many(context, action.who), context.rules.tactics.has_sheet
    if always:  # of many, those with no sheet are left to their controllers
        named = list(filter(has_sheet, named)) or named
    for combatant in named or context.find_controlled(action.who):
        if always and not has_sheet(combatant):
            raise _no_sheet(combatant)
        if combatant.auto != always:
            combatant.auto, combatant.away = always, False  # its turns are played, not passed
            context.add_event(CoreEvent.AUTO_ON if always else CoreEvent.AUTO_OFF, combatant)


def _no_sheet(combatant: Combatant) -> Refusal:
    return Refusal(
        _("{name} has no sheet, so the bot can't play it. Add one with `/combat edit`.", name=combatant.name)
    )


def _actors(context: ActionContext, action: AutoPlay) -> list[Combatant]:
    fight = context.fight
    if not fight.actors:
        raise Refusal(_("The fight has not begun. The GM begins it with `/next`."))
    if action.who == "" and not context.on_own_turn:
        raise Refusal(_("It is not your turn. To have the bot play you from now on, add `always`."))
    if many := _many(context, action.who):
        actors = list(filter(fight.acting, many)) or many
    else:
        actors = context.actors(action.who, together=action.who == "")
    if not fight.acting(actors[0]):
        raise Refusal(
            _(
                "It is not {name}'s turn. To have the bot play it from now on, add `always`.",
                name=actors[0].name,
            )
        )
    if not action.resumed and not any(map(context.rules.tactics.has_sheet, actors)):
        raise _no_sheet(actors[0])
    if not action.resumed and flow.blocking_decisions(fight):
        raise Refusal(_("The turn is waiting for an answer. The GM's `/next` gives the default one."))
    return actors


def _finish(context: ActionContext, action: AutoPlay, actors: Sequence[Combatant]) -> None:
    """Ends the turn, unless an answer is awaited or someone who shares the turn is still to be played."""
    fight, rules = context.fight, context.rules
    unplayed = [
        each
        for each in fight.actors
        if not fight.progress(each).auto_attacked and rules.turns.can_act(fight, each)
    ]
    handed_back = [each for each in unplayed if each in actors and not rules.tactics.has_sheet(each)]
    has_more = context.events and any(each in actors and each not in handed_back for each in unplayed)
    paused = [each for each in fight.paused if each.turn_serial == fight.turn_serial]
    awaited = [decision.serial for decision in flow.blocking_decisions(fight)]
    if has_more or paused or awaited:
        awaited += (serial for each in paused for serial in each.awaits)
        context.pause(replace(action, resumed=True), awaited)
        return
    for actor in handed_back:
        context.add_event(CoreEvent.HANDED_BACK, actor)
    if not handed_back and all(each in actors for each in unplayed) and (fight.begun or context.is_gm):
        for actor in actors:
            if not fight.progress(actor).auto_attacked:
                fight.update_progress(actor, auto_attacked=True)
        flow.end_turn(context)
    elif not context.events:
        context.add_event(CoreEvent.CANNOT_REACH, actors[0])


def automatic_action(fight: Fight, rules: Ruleset, *, may_play: bool) -> tuple[int, AnyAction] | None:
    """What the bot does next for those that it always plays, and as which user. Answers come first."""
    if fight.ended or any(decision.kind == DecisionKind.NUMBER for decision in fight.decisions):
        return None
    waiting = flow.blocking_decisions(fight)
    for decision in waiting:
        if (who := fight.combatants[decision.who]).auto and decision.kind != DecisionKind.NOTICED:
            return fight.controller(who), AutoAnswer(who=who.id)
    actors = fight.actors if may_play and fight.begun and not waiting else []
    if actors and all(actor.auto for actor in actors) and not is_won(fight, rules):
        controllers = set(map(fight.controller, actors))
        return controllers.pop() if len(controllers) == 1 else fight.gm, AutoPlay()
    return None
