"""Connects the Witcher's rules for abilities to the engine."""

from combat.engine.context import ActionContext
from combat.engine.ruleset import AbilityRules
from combat.sheets.abilities.terms import AbilityKind
from combat.witcher.abilities import casting, resolving
from combat.witcher.attack.attacking import extra_attack
from combat.witcher.health.conditions import incapacity

ABILITIES = AbilityRules[ActionContext](
    has_extra_actions=True,
    turn_objection=casting.turn_objection,
    price_objection=casting.price_objection,
    dc=lambda _user, _ability, _test: None,  # the target has to beat the user's roll
    take_action=casting.take_action,
    activate=casting.activate,
    rolls_once=lambda ability, targets: targets > 1 and ability.kind is not AbilityKind.SPELL,
    is_immune=resolving.is_immune,
    test=resolving.test,
    apply=resolving.apply,
    extra_attack=extra_attack,
    stamina_cost=casting.stamina_cost,
    price_note=casting.price_note,
    keeps_up=lambda user: not incapacity(user),
    pay_upkeep=casting.pay_upkeep,
)
