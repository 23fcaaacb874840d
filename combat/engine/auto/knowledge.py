"""What a creature can tell of the others by looking, and whom it therefore goes for."""

from collections import Counter
from collections.abc import Mapping, Sequence
from heapq import nsmallest
from typing import NamedTuple

from combat.engine.map.positions import Positions, positions_for
from combat.engine.ruleset import Ruleset
from combat.engine.secrets.views import HEALTH_WORDS, HealthWord, NpcDetail, seen_pool
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.sheets.temper import Temper

BADLY_HURT = HEALTH_WORDS.index(HealthWord.BADLY_HURT)
_UNHURT = HEALTH_WORDS.index(HealthWord.UNHURT)
_MOST_TARGETS = 6  # that are tried for one attacker
_CROWD = 4  # attackers on one enemy, past which they would be in each other's way
_STRIDE = 4  # metres within which two enemies are about as near


class Surroundings(NamedTuple):
    """What one side sees as its turn begins."""

    enemies: Sequence[Combatant]
    allies: Sequence[Combatant]  # the fallen too, who may be healed
    positions: Positions
    attackers: Counter[int]  # how many of the side are on each enemy, by its id

    @classmethod
    def of(cls, fight: Fight, rules: Ruleset, side: str) -> "Surroundings":
        everyone, acting = fight.combatants.values(), fight.turn.actors if fight.turn else ()
        allies = [each for each in everyone if each.side == side and not each.out]
        return cls(
            [each for each in everyone if each.side != side and in_play(rules, each)],
            allies,
            positions_for(fight, rules.movement.reach),
            Counter([each.last_target for each in allies if each.id not in acting]),
        )


def in_play(rules: Ruleset, combatant: Combatant) -> bool:
    """Whether the combatant is in plain sight and still a threat."""
    return not (combatant.hidden or is_beaten(rules, combatant))


def is_beaten(rules: Ruleset, combatant: Combatant) -> bool:
    return bool(combatant.effects) and (combatant.out or rules.auto.fallen(combatant))


def standing_sides(fight: Fight, rules: Ruleset) -> set[str]:
    sides = set[str]()
    for each in fight.combatants.values():
        if each.side not in sides and not is_beaten(rules, each):
            sides.add(each.side)
    return sides


def health(combatant: Combatant) -> int:
    """The rank of the health word that anyone can see, from 0 for near death."""
    seen = seen_pool(combatant.hp, NpcDetail.WORDS, combatant.bruises)
    return seen.value if seen.in_words else _UNHURT


def in_melee(one: Combatant, other: Combatant, positions: Positions, reach: int = 1) -> bool:
    metres = positions.distance(one, other)
    return other.id in one.engaging or one.id in other.engaging if metres is None else metres <= reach


def stopped_by_cover(rules: Ruleset, positions: Positions, attacker: Combatant, target: Combatant) -> int:
    """How much damage the target's cover would take off."""
    stops = rules.tactics.cover_stops
    return stops[cover] if stops and (cover := positions.cover(attacker, target)) else 0


def nearest_targets(
    fight: Fight, rules: Ruleset, attacker: Combatant, taken: Mapping[int, int] | None = None
) -> list[Combatant]:
    """The blue button's targets, best first: one in reach, then the last one attacked, then the nearest.

    `taken` counts the attackers that each has already, so that a group spreads out.
    """
    positions, reach = positions_for(fight, rules.movement.reach), rules.movement.reach(attacker)

    def rank(enemy: Combatant) -> tuple[int, ...]:
        metres = positions.distance(attacker, enemy) or 0
        return (
            not fight.begun and attacker.id not in enemy.unaware_of,
            metres > reach,
            enemy.id != attacker.last_target,
            metres,
            taken.get(enemy.id, 0) if taken else 0,
            attacker.id not in enemy.engaging,
        )

    enemies = (c for c in fight.combatants.values() if c.side != attacker.side and in_play(rules, c))
    return nsmallest(_MOST_TARGETS, enemies, key=rank)


def ranked_targets(actor: Combatant, seen: Surroundings, reach: int) -> list[Combatant]:
    """`/auto`'s targets, best first: one in reach, then one that allies are on, then the most hurt.

    A bully puts the most hurt first.
    """
    is_bully, reach = Temper.BULLY in actor.sheet.traits, max(1, reach)

    def rank(enemy: Combatant) -> tuple[int, ...]:
        metres = seen.positions.distance(actor, enemy) or 0
        others, hurt = seen.attackers.get(enemy.id, 0), health(enemy)
        return (
            hurt if is_bully else 0,
            not in_melee(actor, enemy, seen.positions, reach),
            metres // _STRIDE,
            1 if others >= _CROWD else -min(others, 2),
            hurt,
            enemy.id != actor.last_target,
            metres,
        )

    return sorted(seen.enemies, key=rank)[:_MOST_TARGETS]
