"""The blue button for a player's caster, which takes the step that `/auto` would take."""

from msgspec.structs import replace

from combat.engine.abilities import prices
from combat.engine.actions import Act, Move, Use
from combat.engine.auto.abilities import Plan, best_ability, choosable
from combat.engine.auto.choosing import urgent_activity, weapon_worth, with_tactics
from combat.engine.auto.knowledge import Surroundings, nearest_targets, ranked_targets, stopped_by_cover
from combat.engine.auto.moves import move_into_sight
from combat.engine.context import ActionContext
from combat.engine.map.positions import positions_for, require_body
from combat.engine.ruleset import Ruleset
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.text import Text, _, term

# A card waits for the choice, so only a sheet's first abilities are weighed, and on a map its first areas.
_MOST_ABILITIES, _MOST_AREAS = 20, 3
_MOST_CHOSEN = 6  # that a button's custom id has room for


def is_caster(combatant: Combatant) -> bool:
    """Never an NPC, since a public card must not tell of its spells."""
    abilities = combatant.sheet.abilities
    return bool(abilities) and not combatant.npc and choosable(abilities).is_caster


def casters_step(fight: Fight, rules: Ruleset, caster: Combatant) -> tuple[Text, Act | Use] | None:
    """The label and the action, or `None` if a weapon is best. The label says what is spent, and on whom."""
    if fight.progress(caster).mid_attack:
        return None
    if fight.begun and (urgent := urgent_activity(fight, rules, caster)):
        return term(urgent.action), urgent
    if not (plan := _best_plan(fight, rules, caster)):
        return None
    ability = caster.sheet.abilities[int(plan.use.ability) - 1]
    if ability.paid_power and plan.use.power:
        ability = replace(ability, paid_power=False, cost=plan.use.power)
    label, chosen = prices.label(fight, rules, caster, ability), plan.use.chosen[:_MOST_CHOSEN]
    if names := [each.name for each in plan.targets[: len(chosen) or None]]:
        label = _("{action}: {name}", action=label, name=names)
    return label, replace(plan.use, chosen=chosen)


def step_into_sight(context: ActionContext, caster: Combatant) -> Move | None:
    """For a caster with no clear view of an enemy. Closing in would take it all the way into melee."""
    fight, rules = context.fight, context.rules
    targets = [each for each in nearest_targets(fight, rules, caster) if each.at]
    if not (targets and (board := fight.board) and (body := caster.body)):
        return None
    positions = positions_for(fight, rules.movement.reach)
    for target in targets:
        if positions.in_sight(caster, target) and not stopped_by_cover(rules, positions, caster, target):
            return None
    return move_into_sight(context, board, caster, body, require_body(targets[0]))


def _best_plan(fight: Fight, rules: Ruleset, caster: Combatant) -> Plan | None:
    seen = Surroundings.of(fight, rules, caster.side)
    if not (targets := ranked_targets(caster, seen, rules.movement.reach(caster))):
        return None
    among = choosable(caster.sheet.abilities).actions[:_MOST_ABILITIES]
    if caster.at:
        untried = [position for position, ability in among if ability.area][_MOST_AREAS:]
        among = [(position, ability) for position, ability in among if position not in untried]
    weapon = next(iter(with_tactics(rules).weapons(fight, caster, targets[0])), None)
    to_beat = weapon_worth(fight, rules, caster, seen, targets[0], weapon)
    return best_ability(fight, rules, caster, among, seen, targets, to_beat)
