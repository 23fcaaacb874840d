"""The modifiers on an attack roll, the styles that a weapon allows, and what prevents a blow."""

from typing import NamedTuple

from combat.engine.health.modifiers import Versus
from combat.engine.map.positions import out_of_sight, positions_for
from combat.engine.rolls import CommonReason, Modifier, sheet_modifier
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.sheets.model import Weapon
from combat.text import Phrase, _
from combat.witcher.attack.sight import sees_target, sight_modifiers
from combat.witcher.attack.weapons import arms_holding, delivery, max_distance, reach
from combat.witcher.checks import skill_modifiers
from combat.witcher.health.conditions import ATTACKED, ATTACKED_IN_MELEE, MODIFIERS, POOR_LIGHT
from combat.witcher.health.locations import LOCATIONS, Location
from combat.witcher.options import Activity, Delivery, Reason, Situation, Style
from combat.witcher.sheet.terms import Condition, Quality, Rolls, Skill
from combat.witcher.state import RolledBlow, counts_of
from combat.witcher.turns.ambush import opening_objection

_STYLE_PENALTIES = {
    Style.STRONG: Modifier(Style.STRONG, -3),
    Style.CHARGE: Modifier(Style.STRONG, -3),
    Style.JOINT: Modifier(Style.JOINT, -3),
}
_SITUATIONS = {**POOR_LIGHT, Situation.SILHOUETTED: 2, Situation.PINNED: 4}
_AFFECTS_DEFENCE = (*POOR_LIGHT, Quality.CRUSHING)
_MELEE_STYLES = tuple(style for style in Style if style is not Style.SINGLE)
_TWO_BLOWS = (Style.FAST, Style.JOINT, Style.FEINT)


class RangeBand(NamedTuple):
    to_hit: int
    dc: int


_POINT_BLANK = RangeBand(5, 10)
# By quarters of the weapon's range.
_BANDS = {
    1: RangeBand(0, 15),
    2: RangeBand(-2, 20),
    4: RangeBand(-4, 25),
    8: RangeBand(-6, 30),
}


def styles(weapon: Weapon) -> tuple[Style, ...]:
    """The styles that this weapon can use, with its default first."""
    if weapon.strikes or weapon.skill == Skill.CROSSBOW:
        return (Style.SINGLE,)
    if delivery(weapon) is Delivery.MELEE:
        return _MELEE_STYLES
    return (Style.FAST, Style.STRONG)


def blow_count(weapon: Weapon, style: Style) -> int:
    if weapon.strikes and style is Style.SINGLE:
        return weapon.strikes
    return 2 if style in _TWO_BLOWS and delivery(weapon) is not Delivery.MISSILE else 1


class AimedBlow(NamedTuple):
    """One blow with its target and options chosen, before it is rolled."""

    fight: Fight
    attacker: Combatant
    target: Combatant
    weapon: Weapon
    style: Style
    location: Location | None = None
    situation: tuple[str, ...] = ()
    cover: str = ""
    given_distance: int | None = None

    @property
    def melee(self) -> bool:
        return delivery(self.weapon) is Delivery.MELEE

    @property
    def situations(self) -> tuple[str, ...]:
        """This blow's own, and the whole fight's."""
        both = (*self.situation, *self.fight.situation)
        return both and tuple(dict.fromkeys(both))

    @property
    def distance(self) -> int | None:
        if self.given_distance is not None:
            return self.given_distance
        return positions_for(self.fight, reach).distance(self.attacker, self.target)

    @property
    def band(self) -> RangeBand:
        """The range band. A shot whose distance or range is unknown counts as close."""
        distance, full = self.distance, self.weapon.range
        if distance is not None and distance <= 1:
            return _POINT_BLANK
        if distance is None or not full:
            return _BANDS[1]
        return next((band for quarters, band in _BANDS.items() if distance * 4 <= full * quarters), _BANDS[8])

    @property
    def can_aim(self) -> bool:
        return sees_target(self.fight, self.attacker, self.target, self.situation)

    def objection(self) -> Phrase | None:
        fight, attacker, target = self.fight, self.attacker, self.target
        if Situation.UNSEEN in self.situation:
            return out_of_sight(target)
        if why := positions_for(fight, reach).objection(
            attacker, target, max_distance(self.weapon), self.given_distance
        ):
            return why
        if self.location and not self.can_aim:
            return _(
                "{name} is outside the attacker's cone of vision, so there is no aiming.", name=target.name
            )
        return opening_objection(fight, attacker, target)

    def modifiers(self) -> list[Modifier]:
        attacker, target, weapon = self.attacker, self.target, self.weapon
        situations = [
            each for each in self.situations if each in _SITUATIONS and not self._is_an_effect(each)
        ]
        modifiers = [
            *skill_modifiers(
                attacker,
                Skill(weapon.skill),
                Rolls.ATTACK,
                *arms_holding(attacker, weapon),
                versus=Versus(target, weapon.traits, self.distance),
            ),
            *sight_modifiers(self.fight, attacker, target, self.situation),
            *(Modifier(each, _SITUATIONS[each]) for each in situations),
            *MODIFIERS.modifiers(target, ATTACKED),
        ]
        if weapon.accuracy:
            modifiers.append(sheet_modifier(attacker, Reason.ACCURACY, weapon.accuracy))
        if self.melee:
            modifiers += MODIFIERS.modifiers(target, ATTACKED_IN_MELEE)
        else:
            modifiers.append(Modifier(CommonReason.RANGE, self.band.to_hit))
        if not self.melee and self.can_aim:
            modifiers.append(Modifier(Activity.AIM, counts_of(attacker).aim))
        if self.style in _STYLE_PENALTIES:
            modifiers.append(_STYLE_PENALTIES[self.style])
        if self.location:
            modifiers.append(Modifier(self.location, LOCATIONS[self.location].aim_penalty))
        return modifiers

    def _is_an_effect(self, situation: str) -> bool:
        """Whether an effect already gives this situation's modifier, which must not count twice."""
        if situation in POOR_LIGHT:
            return self.attacker.has(situation)
        return self.target.has(Condition.PINNED if situation == Situation.PINNED else situation)

    def blow(self, total: int | None) -> RolledBlow:
        """The rolled blow, keeping only the situations that affect the defence."""
        return RolledBlow(
            delivery(self.weapon),
            total,
            self.weapon,
            style=self.style,
            location=self.location or "",
            situation=tuple(
                each for each in (*self.situations, *self.weapon.traits) if each in _AFFECTS_DEFENCE
            ),
            cover=self.cover or positions_for(self.fight, reach).cover(self.attacker, self.target) or "",
            dc=None if self.melee else self.band.dc,
        )
