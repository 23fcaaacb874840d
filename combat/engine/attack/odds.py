"""The odds of each way to attack. They are worked out on a view, so they can't tell more than it does."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from combat.engine.actions import Attack
from combat.engine.attack.weapons import find_weapon, in_hand
from combat.engine.context import ActionContext, Caller
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.refusals import Refusal
from combat.sheets.model import Weapon
from combat.text import Text, _

if TYPE_CHECKING:
    from combat.engine.ruleset import Ruleset


class Matchup(NamedTuple):
    fight: Fight
    attacker: Combatant
    target: Combatant
    weapon: Weapon
    # What the asker supposes, in place of numbers that the target's sheet doesn't show.
    defence: int | None = None  # an AC, or the stat + skill that it defends with
    armour: int | None = None  # its SP, or damage reduction


class AttackOdds(NamedTuple):
    way: Text
    chances: Sequence[float]  # to hit, for each blow of the action
    damage: float  # expected from the whole action


def match_up(fight: Fight, rules: "Ruleset", caller: Caller, attack: Attack) -> Matchup:
    """Reads the names as that attack would."""
    context = ActionContext(fight, rules, caller, attack, roller=lambda sides: sides)
    attacker = context.actor(attack.who)
    arms = rules.weapons_of(attacker)
    weapon = (
        find_weapon(context, attacker, attack.weapon, arms) if attack.weapon else in_hand(attacker) or arms[0]
    )
    if (target := context.find(attack.target)) is attacker:
        raise Refusal(_("{name} can't be the target.", name=target.name))
    return Matchup(fight, attacker, target, weapon)
