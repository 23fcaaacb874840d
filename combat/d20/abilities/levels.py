"""The levels and scores that abilities go by, as they are now."""

from combat.d20.manoeuvres.contests import base_attack
from combat.d20.sheet.stats import negative_levels, score_now
from combat.d20.sheet.terms import GroupTest, OtherStat, Score
from combat.engine.abilities.preparing import level_for
from combat.engine.questions import require_number
from combat.engine.state.combatant import Combatant
from combat.sheets.abilities.model import Ability
from combat.sheets.model import LevelStat


def level_now(user: Combatant, ability: Ability) -> int:
    return ability.level or max(1, level_for(user, ability) - negative_levels(user))


def number_now(user: Combatant, number: str) -> int:
    if number == OtherStat.BASE_ATTACK:
        return base_attack(user)
    require_number(user, Score(number))
    return score_now(user, Score(number)) or 0


def is_turning(ability: Ability) -> bool:
    return any(part.test and part.test.attack == GroupTest.TURNING for part in ability.parts)


def hit_dice(target: Combatant, ability: Ability) -> int:
    resistance = target.sheet.numbers.get(OtherStat.TURN_RESISTANCE, 0) if is_turning(ability) else 0
    return require_number(target, LevelStat.LEVEL) + resistance
