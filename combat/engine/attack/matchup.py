"""Reading `/odds`: who would attack whom, and with what."""

from combat.engine.actions import Attack
from combat.engine.attack.odds import Matchup
from combat.engine.attack.weapons import find_weapon, in_hand
from combat.engine.caller import Caller
from combat.engine.context import ActionContext
from combat.engine.ruleset import Ruleset
from combat.engine.state.fight import Fight
from combat.refusals import Refusal
from combat.text import _


def read_matchup(fight: Fight, rules: Ruleset, caller: Caller, attack: Attack) -> Matchup:
    """Finds the attacker, target and weapon in the same way as `/attack`."""
    context = ActionContext(fight, rules, caller, attack, roller=lambda sides: sides)
    attacker = context.actor(attack.who)
    weapons = rules.weapons_of(attacker)
    weapon = (
        find_weapon(context, attacker, attack.weapon, weapons)
        if attack.weapon
        else in_hand(attacker) or weapons[0]
    )
    if (target := context.find(attack.target)) is attacker:
        raise Refusal(_("{name} can't be the target.", name=target.name))
    return Matchup(fight, attacker, target, weapon)
