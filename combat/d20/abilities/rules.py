"""Connects d20's rules for abilities to the engine."""

from combat.d20.abilities import casting, resolving
from combat.d20.attack.attacking import extra_attack
from combat.d20.health.immunities import is_immune
from combat.engine.context import ActionContext
from combat.engine.ruleset import AbilityRules
from combat.sheets.abilities.model import Ability


def _rolls_once(ability: Ability, _targets: int) -> bool:
    """Damage that needs an attack roll is rolled for each hit, which may be a critical."""
    return not (ability.trigger and not ability.area) and not any(
        part.test and part.test.attack for part in ability.parts
    )


ABILITIES = AbilityRules[ActionContext](
    has_extra_actions=False,
    turn_objection=casting.turn_objection,
    price_objection=lambda _fight, _user, _ability, _extra: None,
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
)
