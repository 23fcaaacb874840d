"""The odds of each way to attack. They are worked out on a view, so they can't tell more than it does."""

from collections.abc import Sequence
from typing import NamedTuple

from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.sheets.model import Weapon
from combat.text import Text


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
