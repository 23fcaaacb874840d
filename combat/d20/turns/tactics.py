"""What `/auto` needs to know to fight well in d20."""

from functools import lru_cache

from combat.d20.attack.weapons import ListedAttack, full_attack, is_ranged, single_attack
from combat.d20.sheet.stats import rolls_at_table
from combat.d20.sheet.terms import DamageType
from combat.d20.turns.economy import cannot_step
from combat.dice.odds import rough_mean
from combat.engine.map.positions import bodies
from combat.engine.ruleset import Tactics
from combat.engine.state.combatant import Combatant
from combat.grid.measure import distance
from combat.sheets.model import Weapon

_USUAL_AC = 16  # a target's own can't be seen
_WITH_NO_DICE = 2.0  # such a weapon may still set an ability off


@lru_cache(maxsize=1024)
def _blow_worth(blow: ListedAttack) -> float:
    weapon, chance = blow.weapon, min(0.95, max(0.05, (21 + (blow.bonus or 0) - _USUAL_AC) / 20))
    extras = sum(
        rough_mean(extra.dice) / (3 if extra.kind == DamageType.SNEAK else 1) for extra in weapon.extras
    )
    return 0 if blow.bonus is None else chance * (rough_mean(weapon.damage) + extras or _WITH_NO_DICE)


def _worth(attacker: Combatant, target: Combatant, weapon: Weapon) -> float:
    """A shot from melee provokes, and so is worth half."""
    worth = sum(map(_blow_worth, full_attack(attacker, weapon) or [single_attack(weapon)]))
    if not is_ranged(weapon):
        return worth
    pair = bodies(attacker, target)
    return worth / 2 if (distance(*pair) <= 1 if pair else attacker.id in target.engaging) else worth


TACTICS = Tactics(
    has_sheet=lambda combatant: not rolls_at_table(combatant),
    worth=_worth,
    styled=lambda _fight, _attacker, _target, blow: blow,  # a full attack, wherever there is room for one
    tend=lambda _fight, _actor: None,
    affords_extra=lambda _fight, _actor: False,
    affords=lambda _fight, _actor, _ability: True,
    cover_stops={},
    safe_move=lambda fight, actor: 0 if cannot_step(fight, actor) else 1,
)
