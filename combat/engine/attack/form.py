"""The form that takes a whole attack. Each game adds the menus for its own options."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from combat.engine.actions import Attack
from combat.engine.attack.targets import likely_targets
from combat.engine.attack.weapons import in_hand
from combat.engine.context import ActionContext
from combat.engine.questions import Menu, NeedsForm, Option, term_options
from combat.engine.state.combatant import Combatant
from combat.refusals import Refusal
from combat.text import Term, _


def attack_form(
    context: ActionContext,
    action: Attack,
    attackers: Sequence[Combatant],
    styles: Iterable[Term],
    *more: Menu,
) -> NeedsForm:
    """Several attackers may choose several targets. They share a weapon menu only if they are armed alike."""
    rules, fight = context.rules, context.fight
    attacker, alone = rules.next_to_act(fight, attackers), len(attackers) == 1
    targets = [
        Option(enemy.name, "target", enemy.id) if alone else Option(enemy.name, "chosen", (enemy.id,))
        for enemy in likely_targets(context, attacker)
    ]
    if not targets:
        raise Refusal(_("There is nobody to choose as a target."))
    label = _("Target") if alone else _("Targets to share the attacks")
    menus = [Menu(label, targets, most=len(attackers), required=True, tried=True)]
    weapons, held = rules.weapons_of(attacker), in_hand(attacker)
    if all(rules.weapons_of(each) == weapons for each in attackers):
        options = [Option(weapon.name, "weapon", index) for index, weapon in enumerate(weapons, 1)]
        menus.append(Menu(_("Weapon"), options, tried=True))
        if alone and action.weapon == "" and held in weapons:
            action = replace(action, weapon=weapons.index(held) + 1)
    menus.append(Menu(_("Style"), term_options("style", styles), tried=True))
    return NeedsForm(_("Attack"), replace(action, form=False, whole=True), [*menus, *more])
