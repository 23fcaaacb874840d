"""What prevents a blow: its target, cover, the weapon, a grapple, fear or distance."""

from combat.d20.attack.modifiers import AimedBlow
from combat.d20.attack.weapons import fits_a_grapple, greatest_range, is_dropped, weapon_reach
from combat.d20.health.conditions import FLEEING, HELPLESS, first_condition
from combat.d20.manoeuvres.holds import grapplers, only_grapplers
from combat.d20.options import CoverDegree, Style
from combat.d20.sheet.terms import Condition
from combat.d20.state import counts_of
from combat.engine.attack.engagement import target_objection
from combat.engine.attack.weapons import ammunition
from combat.engine.state.combatant import Combatant
from combat.engine.turns.flow import prevented
from combat.text import Phrase, _


def behind_total_cover(target: Combatant) -> Phrase:
    return _("{name} has total cover, and can't be attacked.", name=target.name)


def blow_objection(blow: AimedBlow) -> Phrase | None:
    """Why the blow can't be made, apart from distance."""
    name = blow.target.name
    if why := target_objection(blow.attacker, blow.target):
        return why
    if blow.cover is CoverDegree.TOTAL:
        return behind_total_cover(blow.target)
    if blow.style is Style.OPPORTUNITY and blow.cover not in (None, CoverDegree.QUARTER):
        return _("Half cover or better prevents attacks of opportunity.")
    if blow.style in (Style.OPPORTUNITY, Style.CHARGE) and not blow.melee:
        return _("That needs a melee weapon.")
    if blow.style is Style.COUP_DE_GRACE and not blow.target.has(*HELPLESS):
        return _("A coup de grace needs a helpless target, and {name} is not.", name=name)
    if ammunition(blow.attacker, blow.weapon) == 0:
        return _("{weapon} has no ammunition left.", weapon=blow.weapon.name)
    if is_dropped(blow.attacker, blow.weapon):
        return _("{weapon} has to be picked up first.", weapon=blow.weapon.name)
    return None if blow.ignores_grapple else hindrance(blow)


def hindrance(blow: AimedBlow) -> Phrase | None:
    """Why a grapple or fear prevents the blow."""
    attacker = blow.attacker
    if condition := first_condition(attacker, FLEEING):
        return prevented(attacker, condition)
    if not (held := grapplers(blow.fight, attacker)):
        return None
    if attacker.has(Condition.PINNED):
        return prevented(attacker, Condition.PINNED)
    if blow.target not in held:
        return only_grapplers(attacker, held)
    if blow.is_hindered_by_grapple() and not fits_a_grapple(blow.weapon):
        return _("Only a light or natural weapon can be used in a grapple.")
    return None


def out_of_reach(blow: AimedBlow) -> Phrase | None:
    """Why the target is too far away."""
    if blow.melee and blow.target.id in counts_of(blow.attacker).grapplers:
        return None
    if blow.melee:
        limit = weapon_reach(blow.attacker, blow.weapon)
    else:
        limit = 1 if blow.style is Style.COUP_DE_GRACE else greatest_range(blow.weapon)
    return blow.positions.objection(blow.attacker, blow.target, limit, blow.given_distance)
