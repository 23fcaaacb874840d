"""One blow as it is aimed: what may stop it being made, and every modifier on its roll."""

from typing import NamedTuple

from combat.engine.combatant import Combatant
from combat.engine.encounter import Blow, Encounter
from combat.engine.ground import out_of_sight, survey
from combat.engine.rolls import Cause, Modifier, own
from combat.sheets.model import Weapon
from combat.witcher.conditions import ATTACKED, ATTACKED_IN_MELEE, INFLUENCES
from combat.witcher.guard import POOR_LIGHT
from combat.witcher.locations import PARTS, Location
from combat.witcher.stats import base, narrow_sighted
from combat.witcher.terms import Ailment, Rolls, Skill
from combat.witcher.upkeep import AIM
from combat.witcher.weapons import delivery, held_in, length, reach
from combat.witcher.words import Cone, Deed, Delivery, Helmet, Reason, Situation, Style
from combat.words import Phrase, _

AMBUSH = 5
WIDE, NARROW = 180, 90
_STYLE_PENALTY = {Style.STRONG: Style.STRONG, Style.CHARGE: Style.STRONG, Style.JOINT: Style.JOINT}
_SITUATIONS = {**POOR_LIGHT, Situation.SILHOUETTED: 2, Situation.PINNED: 4}
_TWO_BLOWS = (Style.FAST, Style.JOINT, Style.FEINT)


class Band(NamedTuple):
    to_hit: int
    dc: int


_TOUCHING = Band(5, 10)
_BANDS = {1: Band(0, 15), 2: Band(-2, 20), 4: Band(-4, 25), 8: Band(-6, 30)}  # by quarters of the range


def cone(combatant: Combatant) -> int:
    return NARROW if narrow_sighted(combatant) else WIDE


def styles(weapon: Weapon) -> tuple[Style, ...]:
    """The first is the default."""
    if weapon.strikes or weapon.skill == Skill.CROSSBOW:
        return (Style.SINGLE,)
    if delivery(weapon) is Delivery.MELEE:
        return tuple(style for style in Style if style is not Style.SINGLE)
    return (Style.FAST, Style.STRONG)


def blows(weapon: Weapon, style: Style) -> int:
    if weapon.strikes and style is Style.SINGLE:
        return weapon.strikes
    return 2 if style in _TWO_BLOWS and delivery(weapon) is not Delivery.MISSILE else 1


def ambush_bonus(fight: Encounter, attacker: Combatant, target: Combatant) -> Modifier:
    """Against each enemy who did not notice, until the end of round 1."""
    return Modifier(Reason.AMBUSH, AMBUSH if attacker.id in target.unaware_of and fight.round <= 1 else 0)


class Strike(NamedTuple):
    fight: Encounter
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
    def distance(self) -> int | None:
        if self.given_distance is not None:
            return self.given_distance
        return survey(self.fight, reach).distance(self.attacker, self.target)

    @property
    def band(self) -> Band:
        """A shot whose distance or range is not known is taken to be close."""
        distance, full = self.distance, self.weapon.range
        if distance is not None and distance <= 1:
            return _TOUCHING
        if distance is None or not full:
            return _BANDS[1]
        return next((band for quarters, band in _BANDS.items() if distance * 4 <= full * quarters), _BANDS[8])

    @property
    def sees_target(self) -> bool:
        return self._sees(self.attacker, self.target, Helmet.ATTACKER, Cone.TARGET_ASIDE, Cone.TARGET_BEHIND)

    @property
    def is_seen(self) -> bool:
        return self._sees(self.target, self.attacker, Helmet.TARGET, Cone.FROM_SIDE, Cone.FROM_BEHIND)

    def objection(self) -> Phrase | None:
        name, limit = self.target.name, length(self.weapon) if self.melee else 2 * self.weapon.range
        if Situation.UNSEEN in self.situation:
            return out_of_sight(self.target)
        if why := survey(self.fight, reach).objection(self.attacker, self.target, limit, self.given_distance):
            return why
        if self.location and not self.sees_target:
            return _("{name} is outside the attacker's cone of vision, so there is no aiming.", name=name)
        if not self.fight.begun and self.attacker.id not in self.target.unaware_of:
            return _("{name} noticed. The opening attack must be at an enemy who did not.", name=name)
        return None

    def modifiers(self) -> list[Modifier]:
        attacker, target, weapon = self.attacker, self.target, self.weapon
        exposed = INFLUENCES.modifiers(target, ATTACKED, ATTACKED_IN_MELEE if self.melee else ATTACKED)
        counted_already = Situation.PINNED if target.has(Ailment.PINNED) else None
        modifiers = [
            *base(attacker, Skill(weapon.skill), Rolls.ATTACK, *held_in(attacker, weapon)),
            *([own(attacker, Reason.ACCURACY, weapon.accuracy)] if weapon.accuracy else []),
            ambush_bonus(self.fight, attacker, target),
            Modifier(Reason.UNSEEN_ATTACKER, 0 if self.is_seen else 3),
            Modifier(Reason.UNSEEN_TARGET, 0 if self.sees_target else -3),
            *(
                Modifier(each, _SITUATIONS[each])
                for each in self.situation
                if each in _SITUATIONS and each != counted_already
            ),
            *exposed,
        ]
        if not self.melee:
            modifiers.append(Modifier(Cause.RANGE, self.band.to_hit))
            modifiers.append(Modifier(Deed.AIM, attacker.tally.get(AIM, 0) * self.sees_target))
        if self.style in _STYLE_PENALTY:
            modifiers.append(Modifier(_STYLE_PENALTY[self.style], -3))
        if self.location:
            modifiers.append(Modifier(self.location, PARTS[self.location].aimed))
        return [modifier for modifier in modifiers if modifier.value or modifier.secret]

    def blow(self, total: int | None) -> Blow:
        return Blow(
            delivery(self.weapon),
            total,
            self.weapon,
            style=self.style,
            location=self.location or "",
            situation=tuple(each for each in self.situation if each in POOR_LIGHT),
            cover=self.cover or survey(self.fight, reach).cover(self.attacker, self.target) or "",
            dc=None if self.melee else self.band.dc,
        )

    def _sees(self, viewer: Combatant, other: Combatant, helmet: Helmet, aside: Cone, behind: Cone) -> bool:
        degrees = NARROW if helmet in self.situation else cone(viewer)
        if behind in self.situation or aside in self.situation:
            return behind not in self.situation and degrees == WIDE
        return survey(self.fight, reach).in_cone(viewer, other, degrees) is not False
