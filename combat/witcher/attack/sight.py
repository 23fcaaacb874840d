"""Cones of vision, and the attack modifiers for ambush and for being unseen."""

from collections.abc import Container

from combat.engine.map.positions import positions_for
from combat.engine.rolls import Modifier
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.grid.measure import NARROW_CONE, WIDE_CONE
from combat.witcher.attack.weapons import reach
from combat.witcher.options import Cone, Helmet, Reason
from combat.witcher.sheet.stats import narrow_sighted

_AMBUSH, _UNSEEN = 5, 3
# The options that limit each side's sight: it wears a helmet, the other is beside it, the other is behind it.
_ATTACKER_OPTIONS = (Helmet.ATTACKER, Cone.TARGET_ASIDE, Cone.TARGET_BEHIND)
_TARGET_OPTIONS = (Helmet.TARGET, Cone.FROM_SIDE, Cone.FROM_BEHIND)


def cone(combatant: Combatant) -> int:
    """The width of the combatant's cone of vision, in degrees."""
    return NARROW_CONE if narrow_sighted(combatant) else WIDE_CONE


def sees_target(fight: Fight, attacker: Combatant, target: Combatant, situations: Container[str]) -> bool:
    return _sees(fight, attacker, target, situations, _ATTACKER_OPTIONS)


def sight_modifiers(
    fight: Fight, attacker: Combatant, target: Combatant, situations: Container[str] = ()
) -> list[Modifier]:
    """The ambush bonus, which lasts through round 1, and the modifiers for being outside either cone."""
    modifiers = []
    if attacker.id in target.unaware_of and fight.round <= 1:
        modifiers.append(Modifier(Reason.AMBUSH, _AMBUSH))
    if not _sees(fight, target, attacker, situations, _TARGET_OPTIONS):
        modifiers.append(Modifier(Reason.UNSEEN_ATTACKER, _UNSEEN))
    if not sees_target(fight, attacker, target, situations):
        modifiers.append(Modifier(Reason.UNSEEN_TARGET, -_UNSEEN))
    return modifiers


def _sees(
    fight: Fight, viewer: Combatant, other: Combatant, situations: Container[str], options: tuple[str, ...]
) -> bool:
    """Whether `other` is in the viewer's cone. The attack's options override the map."""
    if not (situations or fight.board):
        return True
    helmeted, aside, behind = (option in situations for option in options)
    degrees = NARROW_CONE if helmeted else cone(viewer)
    if behind or aside:
        return not behind and degrees == WIDE_CONE
    return positions_for(fight, reach).in_cone(viewer, other, degrees) is not False
