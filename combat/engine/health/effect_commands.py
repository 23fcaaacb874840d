"""`/effect add` and `/effect remove`."""

from msgspec.structs import replace

from combat.engine.actions import AddEffect, RemoveEffect
from combat.engine.context import ActionContext
from combat.engine.health.effects import (
    MAX_ROUNDS,
    condition_rules,
    effect_objection,
    end_effects,
    inflict_whole,
    is_core_condition,
    named_effect,
    until_turn,
)
from combat.engine.questions import Choice, NeedsChoice, NeedsText
from combat.engine.state.clock import Moment
from combat.engine.state.combatant import Combatant, Effect, TurnBoundary, TurnDeadline
from combat.names import clean, nearest, pick
from combat.refusals import Refusal
from combat.sheets.stats import read_effect
from combat.text import Text, _
from combat.translation import translations

_MIN_SIMILARITY = 78  # percent


def add_effect(context: ActionContext, action: AddEffect) -> None:
    targets = context.targets(action.target)
    if not (context.on_own_turn or all(map(context.controls, targets))):
        raise Refusal(_("You can put an effect on others only on your own turn."))
    if not action.name:
        raise NeedsText(_("Name the effect."), "name", "rounds", "modifiers")
    effect = _read_effect(context, action)
    if action.secret:
        _require_may_be_secret(context, effect, targets)
        effect = replace(effect, secret=True)
    for target in targets:
        if objection := effect_objection(context, target, effect, from_player=not context.is_gm):
            raise Refusal(objection.why)
        inflict_whole(context, target, effect, context.dice)
    if action.secret:  # even that the target is immune to it
        context.events[:] = [
            replace(event, secret=True) if effect.name in (event.what, event.text) else event
            for event in context.events
        ]


def _require_may_be_secret(context: ActionContext, effect: Effect, targets: list[Combatant]) -> None:
    if not context.is_gm:
        raise Refusal(_("Only the GM can do that."))
    if not all(target.npc for target in targets):
        raise Refusal(_("Only an effect on an NPC can be secret."))
    if is_core_condition(effect):
        raise Refusal(_("Everyone can see that, so it can't be secret: {what}.", what=effect.label))


def remove_effect(context: ActionContext, action: RemoveEffect) -> None:
    targets = context.targets(action.target, filter(context.known_effects, context.visible()))
    effects = {effect.name: effect for target in targets for effect in context.known_effects(target)}
    if not effects:
        raise Refusal(_("{name} has no effects.", name=targets[0].name))
    if not action.name:
        raise NeedsChoice(
            _("Which effect ends?"), Choice("name", [(e.label, e.name) for e in effects.values()])
        )
    named = {word: e.name for e in effects.values() if not e.custom for word in translations(e.name)}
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
    controlled = {c.id for c in context.visible() if context.controls(c)}
    for target in targets:
        ending = [effect for effect in context.known_effects(target) if effect.name == name]
        for effect in () if context.is_gm else ending:
            _require_removable(context, target, effect, added_by_caller=effect.source in controlled)
        end_effects(context, target, ending.__contains__)


def _require_removable(
    context: ActionContext, target: Combatant, effect: Effect, *, added_by_caller: bool
) -> None:
    if is_core_condition(effect):
        raise Refusal(_("Only the GM can do that."))
    if not added_by_caller:
        context.require_control(target)


def _read_effect(context: ActionContext, action: AddEffect) -> Effect:
    fight = context.fight
    if action.rounds is not None and not 1 <= action.rounds <= MAX_ROUNDS:
        raise Refusal(_("An effect lasts from 1 to {limit} rounds.", limit=MAX_ROUNDS))
    anchor = context.find(action.anchor) if action.anchor != "" else None
    source = anchor or next(filter(context.controls, fight.actors), None)
    changes, contents = read_effect(action.modifiers, context.rules.vocabulary)
    effect = replace(
        named_effect(context, _read_name(context, action), action.rounds, source),
        changes=changes,
        contents=contents,
        where=context.choose(action.location, context.rules.choices.get("location", ()))
        if action.location
        else "",
    )
    if effect.changes and not effect.custom and condition_rules(context, effect.name).situation:
        # The given modifiers replace the game's own.
        effect = replace(effect, name=clean(action.name), custom=True)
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
        # Count from the anchor's last turn, or from its first if it has had none.
        began = Moment.at(fight.round, anchor.place)
        began = began.later(-1) if began > fight.clock and fight.round > 1 else began
        return replace(effect, ends=began.later(action.rounds))
    return effect


def _read_name(context: ActionContext, action: AddEffect) -> str:
    """Asks about a name that resembles a condition: as a custom effect it would look right and do nothing."""
    name, conditions = clean(action.name), context.rules.health.conditions
    if action.modifiers or action.misspelt is False or context.recognise(name, conditions):
        return name
    if context.recognise(name, context.rules.words):
        why = _(
            "“{name}” is a word of this game, but not a condition, so as an effect it would change nothing.",
            name=name,
        )
        raise NeedsChoice(why, Choice("misspelt", [(_("Keep it as a note"), False)]))
    named = {word: each for each in conditions for word in (str(each), *translations(each))}
    if (word := nearest(name, named, _MIN_SIMILARITY)) is None:
        return name
    if not action.misspelt:
        ways: list[tuple[Text, bool]] = [(named[word], True), (_("Keep it as a note"), False)]
        raise NeedsChoice(
            _("“{name}” is no condition of this game. Did you mean one?", name=name), Choice("misspelt", ways)
        )
    return named[word]
