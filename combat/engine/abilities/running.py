"""Running an ability on its targets: each part's test, and then its results."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.engine.abilities.results import apply_result
from combat.engine.context import ActionContext, DiceSources
from combat.engine.events import CoreEvent
from combat.engine.health.modifiers import Versus
from combat.engine.rolls import given_modifier, roll_notation, summed
from combat.engine.state.abilities import Activation, TestResult
from combat.engine.state.combatant import Combatant, CoreCondition
from combat.sheets.abilities.model import Harm, Healing, HealthResult, Quantity, Result
from combat.text import Text, term


def run(
    context: ActionContext, activation: Activation, targets: Sequence[Combatant], dice: DiceSources
) -> None:
    targets = context.rules.abilities.narrow(context, activation, targets, dice)
    activation = replace(activation, alone=len(targets) == 1)
    if targets and context.rules.abilities.rolls_once(activation.ability, len(targets)):
        activation = _with_amounts_rolled(context, activation, dice)
    for target in targets:
        run_part(context, activation, target, dice)


def run_part(context: ActionContext, activation: Activation, target: Combatant, dice: DiceSources) -> None:
    if why := _why_unaffected(context, activation, target):
        context.add_event(CoreEvent.UNAFFECTED, target, what=why)
    elif _has_too_many_levels(context, activation, target):
        if not activation.part:  # a later part says nothing, since an earlier one did affect it
            context.add_event(CoreEvent.UNAFFECTED, target, what=activation.label)
    else:
        result = context.rules.abilities.test(context, activation, target, dice)
        after_test(context, activation, target, result, dice)


def after_test(
    context: ActionContext, activation: Activation, target: Combatant, tested: TestResult, dice: DiceSources
) -> None:
    """Applies the part's results, and goes on to the next. A game calls this once a defence is answered."""
    if tested is TestResult.NOTHING:
        return
    part, outer_depth = activation.current, context.depth
    context.depth = activation.depth
    resisted, half = tested is TestResult.RESISTED, bool(part.test and part.test.half)
    reached = half or not resisted
    if reached:
        results = [each for each in part.results if isinstance(each, HealthResult) or not resisted]
        reached = _apply_all(context, activation, target, results, tested, dice)
    if resisted:
        _apply_all(context, activation, target, part.otherwise, TestResult.REACHED, dice)
    if reached and not target.out:
        if activation.part + 1 < len(activation.ability.parts):
            run_part(context, replace(activation, part=activation.part + 1), target, dice)
        elif not (resisted or part.test or any(activation.ability.results)):
            context.add_event(CoreEvent.TAKES_EFFECT, target, text=activation.ability.name)
    context.depth = outer_depth


def user_of(context: ActionContext, activation: Activation) -> Combatant | None:
    return context.fight.combatants.get(activation.user)


def versus_of(context: ActionContext, activation: Activation) -> Versus:
    """What the target's save is against."""
    part = activation.current
    words = {*part.natures, activation.ability.kind}
    for result in part.results:
        words.update(result.kinds if isinstance(result, Harm) else [getattr(result, "condition", "")])
    return Versus(user_of(context, activation), words)


def is_dc_secret(context: ActionContext, activation: Activation, target: Combatant) -> bool:
    """True of an NPC's DCs, and of the DC to shake off an effect, since an NPC may have set it."""
    user = user_of(context, activation)
    return user is not None and (user.npc or (user is target and activation.ability.on_self))


def _apply_all(
    context: ActionContext,
    activation: Activation,
    target: Combatant,
    results: Sequence[Result],
    tested: TestResult,
    dice: DiceSources,
) -> bool:
    """Damage comes first, since it can end effects. Returns false if a shield took all of it."""
    amounts = [result for result in results if isinstance(result, HealthResult)]
    through = [
        context.rules.abilities.apply(context, activation, target, each, tested, dice) for each in amounts
    ]
    if amounts and not any(through):
        return False
    for result in results:
        if not isinstance(result, HealthResult):
            apply_result(context, activation, target, result, dice)
    return True


def _why_unaffected(context: ActionContext, activation: Activation, target: Combatant) -> Text | None:
    part = activation.current
    if target.has(CoreCondition.DEAD) and not (part.results and all(map(_needs_no_life, part.results))):
        return CoreCondition.DEAD
    kinds_of = context.rules.health.modifiers.kinds_of
    if part.only and not any(kind in kinds_of(target.sheet) for kind in part.only):
        return activation.label
    for nature in part.natures:
        if context.rules.abilities.is_immune(target, nature):
            return term(nature)
    return None


def _has_too_many_levels(context: ActionContext, activation: Activation, target: Combatant) -> bool:
    most = activation.current.most_level
    return most is not None and context.rules.abilities.hit_dice(target, activation.ability) > int(most.dice)


def _needs_no_life(result: Result) -> bool:
    return not (isinstance(result, HealthResult) or hasattr(result, "condition"))


def _with_amounts_rolled(context: ActionContext, activation: Activation, dice: DiceSources) -> Activation:
    """The activation with numbers in place of its dice of damage and healing."""
    user, parts = user_of(context, activation), list(activation.ability.parts)
    added = given_modifier(activation.modifier)
    for index, part in enumerate(parts[:1] if activation.alone else parts):
        results = list(part.results)
        for place, result in enumerate(results):
            if user and isinstance(result, Harm | Healing):
                roll = summed(roll_notation(result.amount.dice, dice.attack, secret=user.npc) + added)
                kind = CoreEvent.SHARED_DAMAGE if isinstance(result, Harm) else CoreEvent.AMOUNT
                context.add_event(kind, user, roll=roll)
                results[place], added = replace(result, amount=Quantity(str(max(0, roll.total or 0)))), []
        parts[index] = replace(part, results=tuple(results))
    return replace(activation, ability=replace(activation.ability, parts=tuple(parts)), modifier=0)
