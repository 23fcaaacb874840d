"""A combatant's weapons: the default one, its reach, and the attacks that the sheet lists."""

from typing import NamedTuple

from combat.d20.health.conditions import incapacity
from combat.d20.options import DefaultWeapon
from combat.d20.sheet.terms import OtherStat, Quality
from combat.engine.attack.weapons import in_hand
from combat.engine.state.combatant import Combatant
from combat.sheets.model import Weapon

AT_THE_TABLE = (Weapon(DefaultWeapon.MELEE), Weapon(DefaultWeapon.RANGED, traits=(Quality.RANGED,)))


class ListedAttack(NamedTuple):
    weapon: Weapon
    bonus: int | None  # none if it is rolled at the table


def weapons_of(combatant: Combatant) -> tuple[Weapon, ...]:
    return combatant.sheet.weapons or AT_THE_TABLE


def is_ranged(weapon: Weapon) -> bool:
    return bool(weapon.range) or Quality.RANGED in weapon.traits


def default_weapon(combatant: Combatant, *, melee: bool = False) -> Weapon:
    """The weapon in hand. If `melee` is needed and that one is ranged, the first melee weapon."""
    held = in_hand(combatant) or weapons_of(combatant)[0]
    return next(
        (weapon for weapon in (held, *weapons_of(combatant)) if not (melee and is_ranged(weapon))), held
    )


def weapon_reach(combatant: Combatant, weapon: Weapon) -> int:
    """In metres. A creature with a reach of 0 can still attack its neighbours."""
    return max(
        1, combatant.sheet.numbers.get(OtherStat.REACH, 1) * (2 if Quality.REACH in weapon.traits else 1)
    )


def reach(combatant: Combatant) -> int:
    """How far the combatant threatens in melee: 0 if it is incapacitated or holds a ranged weapon."""
    weapon = default_weapon(combatant)
    if incapacity(combatant) or is_ranged(weapon) or combatant.sheet.numbers.get(OtherStat.REACH) == 0:
        return 0
    return weapon_reach(combatant, weapon)


def full_attack_weapons(combatant: Combatant, weapon: Weapon) -> list[Weapon]:
    """The weapons that are used in one full attack with this one."""
    routines: list[list[Weapon]] = []
    for each in weapons_of(combatant):
        if not (each.follows and routines):
            routines.append([])
        routines[-1].append(each)
    return next(weapons for weapons in routines if weapon in weapons)


def single_attack(weapon: Weapon) -> ListedAttack:
    return ListedAttack(
        weapon, weapon.single if weapon.single is not None else max(weapon.bonuses, default=None)
    )


def full_attack(combatant: Combatant, weapon: Weapon) -> list[ListedAttack]:
    """Every listed attack, highest bonus first. Empty if the sheet lists none: the players then count."""
    listed = [
        (each, bonus)
        for each in full_attack_weapons(combatant, weapon)
        for bonus in each.bonuses
        for _limb in range(each.strikes or 1)
    ]
    return [ListedAttack(*attack) for attack in sorted(listed, key=lambda attack: -attack[1])]
