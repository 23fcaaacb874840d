"""Connects d20's rules for abilities to the engine."""

from combat.d20.abilities import casting, levels, resolving
from combat.d20.abilities.turning import those_turned
from combat.d20.attack.attacking import extra_attack, extra_blow
from combat.d20.health.immunities import is_immune
from combat.d20.manoeuvres.declaring import attempt, is_done_already
from combat.d20.sheet.stats import negative_levels
from combat.engine.abilities.results import extra_targets, extra_weapon
from combat.engine.context import ActionContext
from combat.engine.ruleset import AbilityRules
from combat.engine.state.combatant import Combatant
from combat.sheets.abilities.model import Ability, Attempt, ExtraAttack, Result


def _rolls_once(ability: Ability, _targets: int) -> bool:
    """Damage that needs an attack roll is rolled for each hit, which may be a critical."""
    return not (ability.trigger and not ability.area) and not any(
        part.test and part.test.attack for part in ability.parts
    )


def _is_pointless(context: ActionContext, user: Combatant, target: Combatant, result: Result) -> bool:
    fight, rules = context.fight, context.rules
    if isinstance(result, ExtraAttack):
        targets = extra_targets(fight, rules, user, target)
        return not extra_blow(fight, user, targets, extra_weapon(rules, user, result.weapon))
    return isinstance(result, Attempt) and is_done_already(fight, user, target, result.manoeuvre)


ABILITIES = AbilityRules[ActionContext](
    has_extra_actions=False,
    turn_objection=casting.turn_objection,
    price_objection=casting.switch_objection,
    dc=casting.dc,
    take_action=casting.take_action,
    activate=casting.activate,
    rolls_once=_rolls_once,
    is_immune=is_immune,
    test=resolving.test,
    apply=resolving.apply,
    extra_attack=extra_attack,
    keeps_up=lambda _user: True,  # no ability of this game has an upkeep
    pay_upkeep=lambda _context, _user, _ongoing: True,
    lost_levels=negative_levels,
    number_now=levels.number_now,
    hit_dice=levels.hit_dice,
    narrow=those_turned,
    attempt=attempt,
    is_pointless=_is_pointless,
)
