"""The odds of each way to attack. They are worked out on a view, so they can't tell more than it does."""

from collections.abc import Sequence
from typing import NamedTuple

from combat.engine.combatant import Combatant
from combat.engine.encounter import Encounter
from combat.sheets.model import Weapon
from combat.words import Blank


class Matchup(NamedTuple):
    fight: Encounter
    attacker: Combatant
    target: Combatant
    weapon: Weapon
    # What the asker supposes, in place of numbers that the target's sheet doesn't show.
    defence: int | None = None  # an AC, or the stat + skill that it defends with
    armour: int | None = None  # its SP, or damage reduction


class Prospect(NamedTuple):
    way: Blank
    chances: Sequence[float]  # to hit, for each blow of the action
    damage: float  # expected from the whole action
