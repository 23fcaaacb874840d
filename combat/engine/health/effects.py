"""Effects: putting them on, taking them off, and letting them run out."""

from collections.abc import Callable, Container
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from combat.engine.actions import AddEffect, RemoveEffect
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.modifiers import ConditionRules
from combat.engine.questions import Choice, NeedsChoice, NeedsText
from combat.engine.state.clock import Moment
from combat.engine.state.combatant import Combatant, CoreCondition, Effect, TurnBoundary, TurnDeadline
from combat.engine.state.fight import Fight
from combat.names import clean, nearest, pick
from combat.refusals import Refusal
from combat.sheets.model import Spell
from combat.sheets.stats import read_changes
from combat.text import Phrase, _

MAX_EFFECTS = 40
MAX_ROUNDS = 100_000
_ALIKE = 78  # percent
_identity = attrgetter("name", "custom", "cause", "where", "detail")


class _Objection(NamedTuple):
    """Why an effect can't be put on: as a refusal, and as an event for when dice have been rolled."""

    why: Phrase
    kind: CoreEvent


def inflict_spell(context: ActionContext, target: Combatant, spell: Spell, caster: Combatant | None) -> None:
    effect = _lasting(context, spell.condition or spell.name, spell.rounds, caster)
    if objection := _objection(context, target, effect, from_player=bool(caster and not caster.npc)):
        context.add_event(objection.kind, target, what=effect.label)
    else:
        context.rules.health.inflict(context, target, effect)


def rounds_left(fight: Fight, effect: Effect) -> int | None:
    return None if effect.ends is None else fight.clock.rounds_until(effect.ends)


def apply_effect(context: ActionContext, combatant: Combatant, effect: Effect) -> None:
    """A condition may be held twice, for different times or causes, but counts once."""
    alike = [old for old in combatant.effects if _is_same(effect, old)]
    if alike and not effect.changes:  # named again with no modifiers, it keeps those that it had
        effect = replace(effect, changes=alike[-1].changes)
    retyped = effect.custom and isinstance(context.action, AddEffect)
    replaced = [old for old in alike if retyped or _outlasts(effect, old)]
    combatant.effects = (*(old for old in combatant.effects if old not in replaced), effect)
    if not _quiet(context, effect):
        rounds = rounds_left(context.fight, effect)
        kind = CoreEvent.EFFECT if rounds is None else CoreEvent.TIMED_EFFECT
        context.add_event(kind, combatant, what=effect.label, amount=rounds, changes=effect.changes)


def remove_conditions(context: ActionContext, combatant: Combatant, *names: str) -> None:
    if combatant.has(*names):
        end_effects(context, combatant, lambda effect: effect.name in names and not effect.custom)


def sync_condition(
    context: ActionContext, combatant: Combatant, name: str, cause: str, *, applies: bool
) -> None:
    """Keeps a condition in step with the pool that causes it."""
    present = any(effect.name == name and effect.cause == cause for effect in combatant.effects)
    if applies and not present:
        apply_effect(context, combatant, Effect(name, cause=cause))
    elif present and not applies:
        end_effects(context, combatant, lambda effect: effect.name == name and effect.cause == cause)


def end_effects(context: ActionContext, combatant: Combatant, over: Callable[[Effect], bool]) -> None:
    """Ends effects, and with them whatever they caused."""
    causes = {
        (effect.name, effect.where) for effect in combatant.effects if over(effect) and not effect.custom
    }
    ended = [effect for effect in combatant.effects if over(effect) or (effect.cause, effect.where) in causes]
    combatant.effects = tuple(effect for effect in combatant.effects if effect not in ended)
    remaining = {effect.name for effect in combatant.effects}
    for effect in {effect.name: effect for effect in ended}.values():
        if effect.name not in remaining and not _quiet(context, effect):
            context.add_event(CoreEvent.EFFECT_ENDED, combatant, what=effect.label)


def update_effect(combatant: Combatant, effect: Effect, **changes: object) -> None:
    combatant.effects = tuple(replace(old, **changes) if old == effect else old for old in combatant.effects)


def expire_effects(
    context: ActionContext, *, starting: Container[int] = (), ending: Container[int] = ()
) -> None:
    """Ends what the clock has reached, and what was tied to these combatants' turns."""
    now = context.fight.clock

    def over(effect: Effect) -> bool:
        if until := effect.until:
            return (
                until.who in (starting if until.edge is TurnBoundary.START else ending)
                and until.round <= now.round
            )
        return effect.ends is not None and effect.ends <= now

    for combatant in context.fight.combatants.values():
        if combatant.effects and any(map(over, combatant.effects)):
            end_effects(context, combatant, over)


def until_turn(
    fight: Fight, whose: Combatant, edge: TurnBoundary = TurnBoundary.START, turns: int = 1
) -> TurnDeadline:
    """An edge of that combatant's next turn, or of a later one."""
    return TurnDeadline(whose.id, edge, max(whose.last_round, fight.round - 1) + turns)


def detach_from_turns(fight: Fight, leaving: Combatant) -> None:
    """What was tied to the turns of one who leaves now ends at the place that it had."""
    for combatant in fight.combatants.values():
        for effect in combatant.effects:
            if effect.until and effect.until.who == leaving.id:
                ends = Moment.at(max(effect.until.round, fight.round), leaving.place)
                update_effect(combatant, effect, until=None, ends=ends)


def add_effect(context: ActionContext, action: AddEffect) -> None:
    targets = context.targets(action.target)
    if not (context.on_own_turn or all(map(context.controls, targets))):
        raise Refusal(_("You can put an effect on others only on your own turn."))
    if not action.name:
        raise NeedsText(_("Name the effect."), "name", "rounds", "modifiers")
    effect = _described(context, action)
    for target in targets:
        if objection := _objection(context, target, effect, from_player=not context.is_gm):
            raise Refusal(objection.why)
        context.rules.health.inflict(context, target, effect)


def remove_effect(context: ActionContext, action: RemoveEffect) -> None:
    targets = context.targets(action.target, (c for c in context.visible() if c.effects))
    effects = {effect.name: effect for target in targets for effect in target.effects}
    if not effects:
        raise Refusal(_("{name} has no effects.", name=targets[0].name))
    if not action.name:
        raise NeedsChoice(
            _("Which effect ends?"), Choice("name", [(e.label, e.name) for e in effects.values()])
        )
    named = {
        word: e.name for e in effects.values() if not e.custom for word in context.caller.spellings(e.name)
    }
    known = context.recognise(action.name, context.rules.health.conditions)
    name = (
        known
        if known in effects
        else pick(
            action.name,
            named | {name: name for name in effects},
            _("There is no effect called “{name}” there.", name=action.name[:100]),
        )
    )
    own = {c.id for c in context.visible() if context.controls(c)}
    for target in targets:
        for effect in target.effects:
            if effect.name == name and not context.is_gm:
                _require_removable(context, target, effect, put_by_caller=effect.source in own)
        end_effects(context, target, lambda effect: effect.name == name)


def _objection(
    context: ActionContext, target: Combatant, effect: Effect, *, from_player: bool
) -> _Objection | None:
    """The one guard on effects that users name, in a command or on a sheet."""
    if from_player and not effect.custom and (_is_status(effect) or _condition(context, effect.name).fatal):
        return _Objection(_("Only the GM can do that."), CoreEvent.LEFT_TO_GM)
    if len(target.effects) >= MAX_EFFECTS:
        why = _(
            "{name} already has {limit} effects, the most there can be.", name=target.name, limit=MAX_EFFECTS
        )
        return _Objection(why, CoreEvent.NO_ROOM_FOR_EFFECT)
    return None


def _condition(context: ActionContext, name: str) -> ConditionRules:
    return context.rules.health.modifiers.conditions[name]


def _is_status(effect: Effect) -> bool:
    return not effect.custom and effect.name in tuple(CoreCondition)


def _require_removable(
    context: ActionContext, target: Combatant, effect: Effect, *, put_by_caller: bool
) -> None:
    if _is_status(effect):
        raise Refusal(_("Only the GM can do that."))
    if not put_by_caller:
        context.require_control(target)


def _lasting(
    context: ActionContext, name: str, rounds: int | None, source: Combatant | None = None
) -> Effect:
    """A condition if the name is one, or else the text as typed, counted from this place in the order."""
    known = context.recognise(name, context.rules.health.conditions)
    ends = context.fight.clock.later(rounds) if rounds else None
    return Effect(known or name, custom=known is None, ends=ends, source=source.id if source else 0)


def _described(context: ActionContext, action: AddEffect) -> Effect:
    fight = context.fight
    if action.rounds is not None and not 1 <= action.rounds <= MAX_ROUNDS:
        raise Refusal(_("An effect lasts from 1 to {limit} rounds.", limit=MAX_ROUNDS))
    anchor = context.find(action.anchor) if action.anchor != "" else None
    source = anchor or next(filter(context.controls, fight.actors), None)
    effect = replace(
        _lasting(context, _meant(context, action), action.rounds, source),
        changes=read_changes(action.modifiers, context.rules.vocabulary) if action.modifiers else (),
        where=context.choose(action.location, context.rules.choices.get("location", ()))
        if action.location
        else "",
    )
    if effect.changes and not effect.custom and _condition(context, effect.name).situation:
        effect = replace(effect, name=clean(action.name), custom=True)  # they are in place of the game's own
    if action.until:
        whose = anchor or next(iter(fight.actors), None)
        if whose is None:
            raise Refusal(_("Say whose turn it is tied to, with `from`."))
        edge = context.choose(action.until, TurnBoundary)
        until = (
            until_turn(fight, whose, edge, action.rounds) if action.rounds else TurnDeadline(whose.id, edge)
        )
        return replace(effect, ends=None, until=until)
    if anchor and action.rounds:
        # It counts from the last time that place came up, or from its first if it hasn't yet.
        began = Moment.at(fight.round, anchor.place)
        began = began.later(-1) if began > fight.clock and fight.round > 1 else began
        return replace(effect, ends=began.later(action.rounds))
    return effect


def _meant(context: ActionContext, action: AddEffect) -> str:
    """A misspelt condition would otherwise become a mere note, that looks the same and does nothing."""
    name, conditions = clean(action.name), context.rules.health.conditions
    if action.modifiers or action.misspelt is False or context.recognise(name, conditions):
        return name
    if context.recognise(name, context.rules.words):
        why = _(
            "“{name}” is a word of this game, but not a condition, so as an effect it would change nothing.",
            name=name,
        )
        raise NeedsChoice(why, Choice("misspelt", [(_("Keep it as a note"), False)]))
    named = {word: each for each in conditions for word in (str(each), *context.caller.spellings(each))}
    if (word := nearest(name, named, _ALIKE)) is None:
        return name
    if not action.misspelt:
        ways = [(named[word], True), (_("Keep it as a note"), False)]
        raise NeedsChoice(
            _("“{name}” is no condition of this game. Did you mean one?", name=name), Choice("misspelt", ways)
        )
    return named[word]


def _is_same(one: Effect, other: Effect) -> bool:
    return _identity(one) == _identity(other)


def _outlasts(new: Effect, old: Effect) -> bool:
    if new.ends and old.ends:
        return new.ends >= old.ends
    return (new.ends, new.until) == (old.ends, old.until)


def _quiet(context: ActionContext, effect: Effect) -> bool:
    """A routine condition comes and goes unannounced, unless that is just what was asked for."""
    asked_for = isinstance(context.action, AddEffect | RemoveEffect)
    return not (effect.custom or asked_for) and _condition(context, effect.name).quiet
