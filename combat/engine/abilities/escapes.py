"""Effects that end on a test. A save is rolled each turn by itself; any other check takes an action."""

from combat.engine.abilities.running import run
from combat.engine.context import ActionContext
from combat.engine.ruleset import Ruleset
from combat.engine.state.abilities import Activation
from combat.engine.state.combatant import Combatant, Effect
from combat.sheets.abilities.model import Ability, AbilityPart, Cure
from combat.sheets.abilities.terms import AbilityKind


def escapes(rules: Ruleset, combatant: Combatant, *, saves: bool = False) -> list[tuple[int, Effect]]:
    """The effects that an action can end, with their positions from 1. With `saves`, those a save ends."""
    return [
        (position, effect)
        for position, effect in enumerate(combatant.effects, 1)
        if effect.contents
        and (test := effect.contents.ends_on)
        and (test.against[0] in rules.vocabulary.saves) == saves
    ]


def escape_ability(effect: Effect) -> Ability:
    """The test as an ability of the effect's bearer."""
    part = AbilityPart(
        test=effect.contents.ends_on if effect.contents else None, otherwise=(Cure(effect.name),)
    )
    return Ability(effect.name, AbilityKind.ABILITY, (part,), on_self=True)


def roll_ending_saves(context: ActionContext, combatant: Combatant) -> None:
    """Call it once the game has decided whether the turn is lost, so that a save doesn't win it back."""
    for _position, effect in escapes(context.rules, combatant, saves=True):
        if effect in combatant.effects and not combatant.out:
            activation = Activation(escape_ability(effect), combatant.id)
            run(context, activation, [combatant], context.unentered_dice)
