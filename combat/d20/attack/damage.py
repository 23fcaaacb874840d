"""Damage: the dice, damage reduction and energy resistance."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from combat.d20.options import Reason
from combat.d20.sheet.kinds import size_of
from combat.d20.sheet.standard_weapons import standard_weapon
from combat.d20.sheet.terms import DamageType, Quality, Size, Trait
from combat.d20.sheet.vocabulary import ENERGIES
from combat.dice import Dice
from combat.engine.health.protections import protections
from combat.engine.rolls import Modifier, Roll, Scale, apply_steps, roll_notation, sheet_modifier, total
from combat.engine.state.combatant import Combatant
from combat.sheets.abilities.model import Reduction
from combat.sheets.model import Weapon

_DAMAGE_TYPES = frozenset((Quality.BLUDGEONING, Quality.PIERCING, Quality.SLASHING))


class DamagePart(NamedTuple):
    """The damage of one type in a hit: the weapon's own, or one energy. Each is reduced separately."""

    dice: Sequence[tuple[str, str]]  # expressions, each with its reason
    added: Sequence[Modifier] = ()
    protections: Sequence[Modifier | Scale] = ()
    minimum: int = 0
    kinds: Sequence[str] = ()  # what shields and regeneration go by

    def amount(self, rolled: int) -> int:
        return apply_steps(max(self.minimum, rolled + total(self.added)), self.protections)

    def roll(self, dice: Dice, *, secret: bool = False) -> Roll:
        """`secret` hides the flat bonus, and also what was added to reach the minimum."""
        rolled = [
            step
            for notation, reason in self.dice
            for step in roll_notation(notation, dice, reason, secret=secret)
        ]
        short = max(0, self.minimum - total([*rolled, *self.added]))
        raised = [Modifier(Reason.MINIMUM, short, secret)] if short else []
        return Roll(self.amount(total(rolled)), (*rolled, *self.added, *raised, *self.protections))


def bypasses(weapon: Weapon, reduction: Reduction) -> bool:
    """Whether the weapon ignores this reduction."""
    traits = _qualities(weapon)
    met = [each in traits for each in reduction.traits]
    if reduction.enhancement:
        met.append(weapon.enhancement >= reduction.enhancement)
    return all(met) if reduction.needs_all else any(met)


def _qualities(weapon: Weapon) -> set[str]:
    """The weapon's traits. If it lists no damage type, it has those of the standard weapon of its name."""
    traits = set(weapon.traits)
    if traits.isdisjoint(_DAMAGE_TYPES) and (standard := standard_weapon(weapon.name)):
        traits |= _DAMAGE_TYPES.intersection(standard.traits)
    if weapon.enhancement:
        traits.add(Quality.MAGIC)
    return traits


def passes_through(attacker: Combatant | None, victim: Combatant, kinds: Collection[str]) -> bool:
    """Whether the victim is incorporeal to this harm, and so has an even chance to ignore it."""
    return (
        Trait.INCORPOREAL in victim.sheet.traits
        and DamageType.FORCE not in kinds
        and not (attacker and Trait.INCORPOREAL in attacker.sheet.traits)
    )


def cannot_touch(attacker: Combatant, victim: Combatant, weapon: Weapon) -> bool:
    """Only magic harms the incorporeal. A touch attack is taken to be a spell."""
    return passes_through(attacker, victim, weapon.traits) and _qualities(weapon).isdisjoint(
        (Quality.MAGIC, Quality.TOUCH)
    )


def immunity(victim: Combatant) -> Scale:
    return Scale(Reason.IMMUNE, times=0, secret=victim.npc)


def _against_swarm(victim: Combatant, weapon: Weapon) -> list[Scale]:
    """A swarm of Tiny creatures takes half from slashing and piercing. Smaller ones ignore weapons."""
    if Trait.SWARM not in victim.sheet.traits:
        return []
    if size_of(victim.sheet) in (Size.FINE, Size.DIMINUTIVE):
        return [immunity(victim)]
    types = _DAMAGE_TYPES & _qualities(weapon)
    halved = types and Quality.BLUDGEONING not in types
    return [Scale(Trait.SWARM, over=2, secret=victim.npc)] if halved else []


def against_weapon(victim: Combatant, weapon: Weapon) -> list[Modifier | Scale]:
    if energy := next(filter(ENERGIES.__contains__, weapon.traits), None):
        return against_energy(victim, energy)
    reduction = protections(victim).reduction
    stopped = reduction.amount if reduction and not bypasses(weapon, reduction) else 0
    return [*_against_swarm(victim, weapon), sheet_modifier(victim, Reason.REDUCTION, -stopped)]


def against_energy(victim: Combatant, kind: str) -> list[Modifier | Scale]:
    sheet, steps = protections(victim), list[Modifier | Scale]()
    if kind in sheet.immune:
        steps.append(immunity(victim))
    if kind in sheet.susceptible:
        steps.append(Scale(Reason.SUSCEPTIBLE, times=2, secret=victim.npc))
    return [*steps, sheet_modifier(victim, Reason.RESISTED, -sheet.resists.get(kind, 0))]
