"""What `/auto` needs to know to fight well in The Witcher."""

from msgspec.structs import replace

from combat.dice.odds import rough_mean
from combat.engine.actions import Act, Attack
from combat.engine.auto.abilities import choosable
from combat.engine.ruleset import Tactics
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.sheets.abilities.model import Ability, Harm
from combat.sheets.abilities.terms import AbilityKind
from combat.sheets.model import Weapon
from combat.witcher.abilities.casting import stamina_cost
from combat.witcher.attack.auto_attack import known_sheet
from combat.witcher.attack.modifiers import blow_count, styles
from combat.witcher.attack.weapons import is_silver, weapons_of
from combat.witcher.health.armour import COVER_SP
from combat.witcher.health.conditions import incapacity
from combat.witcher.health.hit_points import MAX_TOXICITY
from combat.witcher.options import Activity, Style
from combat.witcher.sheet.stats import rolls_at_table
from combat.witcher.sheet.terms import Condition, DamageType, OtherStat, Quality, Trait
from combat.witcher.state import Cost, counts_of, turn_use
from combat.witcher.turns.activities import activity_objection
from combat.witcher.turns.economy import EXTRA_STA, objection, owes_attack
from combat.witcher.turns.movement import move_distance

_HIT_CHANCE = 0.55  # supposed for every blow
_RESERVE = 5  # STA that is kept for defending
_WINDED = 3  # STA under which it recovers
_STOPS_FIRE = 5  # the SP at which burning does no harm


def _worn_armour(target: Combatant) -> int:
    """The SP that can be seen: that of the best piece worn. Natural armour is left out."""
    return max([piece.stopping for piece in target.sheet.armour], default=0)


def _mean_damage(attacker: Combatant, target: Combatant, weapon: Weapon) -> float:
    known = known_sheet(attacker, target)
    wants_silver = known is not None and Trait.RESISTS_NON_SILVER in known.traits
    mean = rough_mean(weapon.damage)
    for extra in weapon.extras:
        if wants_silver or extra.kind != DamageType.SILVER:
            mean += rough_mean(extra.dice)
    if Quality.NON_LETHAL in weapon.traits:
        return mean / 4
    return mean / 2 if wants_silver and not is_silver(weapon) else mean


def _worth(attacker: Combatant, target: Combatant, weapon: Weapon) -> float:
    mean = _mean_damage(attacker, target, weapon)
    return _HIT_CHANCE * blow_count(weapon, styles(weapon)[0]) * max(mean / 4, mean - _worn_armour(target))


def _styled(_fight: Fight, attacker: Combatant, target: Combatant, blow: Attack) -> Attack:
    """A strong strike is for a target that can't defend, and for armour that stops most of a fast one."""
    weapon = weapons_of(attacker)[int(blow.weapon) - 1]
    if Style.STRONG not in styles(weapon):
        return blow
    is_better = incapacity(target) or 3 * _worn_armour(target) >= 2 * _mean_damage(attacker, target, weapon)
    return replace(blow, style=Style.STRONG) if is_better else blow


def _least_sta(actor: Combatant) -> int:
    """What it needs to go on fighting. For a caster, enough for its cheapest spell that does damage."""
    sheet = choosable(actor.sheet.abilities)
    if not sheet.is_caster:
        return _WINDED
    harming = (each for _position, each in sheet.actions if any(isinstance(r, Harm) for r in each.results))
    cheapest = min((stamina_cost(actor, each) for each in harming), default=0)
    return cheapest + _RESERVE if cheapest else _WINDED


def _tend(fight: Fight, actor: Combatant) -> Act | None:
    if actor.effects and actor.has(Condition.BURNING) and _worn_armour(actor) < _STOPS_FIRE:
        activity = Activity.PUT_OUT
    elif actor.sta.maximum and actor.sta.value < min(_least_sta(actor), actor.sta.maximum // 2):
        activity = Activity.RECOVER
    else:
        return None
    return None if activity_objection(fight, actor, activity) else Act(who=actor.id, action=activity)


def _affords_extra(fight: Fight, actor: Combatant) -> bool:
    """Only while it has over half its STA left afterwards."""
    sta, use = actor.sta, turn_use(fight, actor)
    if (
        not sta.maximum
        or 2 * (sta.value - EXTRA_STA) <= sta.maximum
        or use.attack
        or Cost.ACTION not in use.costs
    ):
        return False
    return not objection(fight, actor, Cost.ACTION, extra=True, attack=True)


def _affords(fight: Fight, actor: Combatant, ability: Ability) -> bool:
    cost, numbers = stamina_cost(actor, ability), actor.sheet.numbers
    if cost and not actor.sta.has_at_least(cost + _RESERVE):
        return False
    vigor = numbers.get(OtherStat.VIGOR, 0) - counts_of(actor).magic
    if ability.kind is AbilityKind.SPELL and cost > max(0, vigor):
        return False
    if ability.toxicity:
        toxicity = ability.toxicity + sum(effect.toxicity for effect in actor.effects)
        if Trait.MUTANT not in actor.sheet.traits or toxicity > MAX_TOXICITY or not ability.on_self:
            return False
    return ability.is_harmful or not owes_attack(fight, actor)


TACTICS = Tactics(
    has_sheet=lambda combatant: not rolls_at_table(combatant),
    worth=_worth,
    styled=_styled,
    tend=_tend,
    affords_extra=_affords_extra,
    affords=_affords,
    cover_stops=COVER_SP,
    safe_move=lambda fight, actor: move_distance(fight, actor) or 0,  # nothing provokes in this game
)
