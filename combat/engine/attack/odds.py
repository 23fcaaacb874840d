"""The input and result of `/odds`. They are worked out on the asker's view, so they reveal no secrets."""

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
    # The asker's guesses, in place of numbers that the target's sheet doesn't show.
    defence: int | None = None  # an AC, or the stat + skill that it defends with
    armour: int | None = None  # the target's SP, or damage reduction


class AttackOdds(NamedTuple):
    way: Text
    chances: Sequence[float]  # to hit, for each blow of the action
    damage: float  # expected from the whole action
