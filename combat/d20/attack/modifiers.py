"""The modifiers on an attack roll, on the target's AC and on damage, and what prevents a blow."""

from typing import NamedTuple

from combat.d20.attack.damage import DamagePart, against_energy, against_weapon
from combat.d20.attack.weapons import is_ranged, reach, weapon_reach
from combat.d20.health.conditions import (
    ATTACKED_AT_RANGE,
    ATTACKED_IN_MELEE,
    HELD,
    HELPLESS,
    MODIFIERS,
    NO_DEX,
    incapacity,
)
from combat.d20.options import Concealment, CoverDegree, Reason, Situation, Style
from combat.d20.sheet.stats import (
    COVER,
    HELPLESS_DEX,
    ability_changes,
    ability_modifier,
    flat_footed,
    is_undead_or_construct,
    rolls_at_table,
)
from combat.d20.sheet.terms import Bonus, Condition, DamageType, OtherStat, Quality, Rolls, Score, Trait
from combat.d20.sheet.vocabulary import ENERGIES
from combat.engine.attack.engagement import target_objection
from combat.engine.attack.weapons import ammunition
from combat.engine.health.modifiers import Versus
from combat.engine.map.positions import Positions, positions_for
from combat.engine.questions import require_number
from combat.engine.rolls import CommonReason, Modifier, sheet_modifier, total
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.sheets.model import Weapon
from combat.text import Phrase, _

_MISS_CHANCE: dict[str, int] = dict(zip(Concealment, (10, 20, 30, 40, 50), strict=True))
_LOST_WITH_DEX = (Bonus.DODGE, Bonus.HASTE)
_LOST_TO_TOUCH = (Bonus.ARMOUR, Bonus.SHIELD, Bonus.NATURAL)
_SNEAK_RANGE = 6


def cover_of(positions: Positions, attacker: Combatant | None, target: Combatant) -> CoverDegree | None:
    """The best cover that an effect gives the target. Otherwise, any cover on the map is half cover."""
    if target.has(*CoverDegree):
        return next(filter(target.has, reversed(CoverDegree)))
    return CoverDegree.HALF if attacker and positions.cover(attacker, target) else None


class AimedBlow(NamedTuple):
    """One blow with its target and options chosen, before it is rolled."""

    fight: Fight
    attacker: Combatant
    target: Combatant
    weapon: Weapon
    bonus: int | None  # none if it is rolled at the table
    style: Style = Style.SINGLE
    situation: tuple[str, ...] = ()
    given_cover: CoverDegree | None = None
    given_distance: int | None = None

    @property
    def positions(self) -> Positions:
        return positions_for(self.fight, reach)

    @property
    def melee(self) -> bool:
        return not is_ranged(self.weapon)

    @property
    def distance(self) -> int | None:
        given = self.given_distance
        return self.positions.distance(self.attacker, self.target) if given is None else given

    @property
    def cover(self) -> CoverDegree | None:
        return self.given_cover or cover_of(self.positions, self.attacker, self.target)

    @property
    def flanking(self) -> bool:
        return self.melee and (
            self._in_situation(Situation.FLANKING) or self.positions.flanks(self.attacker, self.target)
        )

    @property
    def touch(self) -> bool:
        return Quality.TOUCH in self.weapon.traits or Situation.TOUCH in self.situation

    @property
    def subdual(self) -> bool:
        return Quality.SUBDUAL in self.weapon.traits or Situation.SUBDUAL in self.situation

    @property
    def denies_dex(self) -> bool:
        attacker, target = self.attacker, self.target
        from_outside = target.has(*HELD) and not attacker.has(*HELD)
        return target.has(*NO_DEX) or flat_footed(target) or attacker.has(Condition.INVISIBLE) or from_outside

    @property
    def miss_chance(self) -> int:
        """In percent. Of several, only the highest counts."""
        if self.attacker.has(Condition.BLINDED) or self.target.has(Condition.INVISIBLE):
            return _MISS_CHANCE[Concealment.TOTAL]
        effects = (effect.name for effect in self.target.effects if not effect.custom)
        causes = (*self.situation, *self.fight.situation, *effects)
        return max((_MISS_CHANCE.get(each, 0) for each in causes), default=0)

    def threatens(self, face: int) -> bool:
        """Whether a hit with this face of the die may be a critical."""
        return face >= self.weapon.threat and not is_undead_or_construct(self.target)

    def objection(self) -> Phrase | None:
        """Why the blow can't be made, apart from distance."""
        name = self.target.name
        if why := target_objection(self.attacker, self.target):
            return why
        if self.cover is CoverDegree.TOTAL:
            return _("{name} has total cover, and can't be attacked.", name=name)
        if self.style is Style.OPPORTUNITY and self.cover not in (None, CoverDegree.QUARTER):
            return _("Half cover or better prevents attacks of opportunity.")
        if self.style in (Style.OPPORTUNITY, Style.CHARGE) and not self.melee:
            return _("That needs a melee weapon.")
        if self.style is Style.COUP_DE_GRACE and not self.target.has(*HELPLESS):
            return _("A coup de grace needs a helpless target, and {name} is not.", name=name)
        if ammunition(self.attacker, self.weapon) == 0:
            return _("{weapon} has no ammunition left.", weapon=self.weapon.name)
        return None

    def out_of_reach(self) -> Phrase | None:
        """Why the target is too far away. A shot has no limit, unless it is a coup de grace."""
        if self.melee:
            limit = weapon_reach(self.attacker, self.weapon)
        else:
            limit = 1 if self.style is Style.COUP_DE_GRACE else 0
        return self.positions.objection(self.attacker, self.target, limit, self.given_distance)

    def modifiers(self) -> list[Modifier]:
        attacker, melee = self.attacker, self.melee
        kind = Rolls.MELEE_ATTACK if melee else Rolls.RANGED_ATTACK
        modifiers = [
            *([] if self.bonus is None else [sheet_modifier(attacker, Reason.ATTACK, self.bonus)]),
            *MODIFIERS.modifiers(attacker, Rolls.ATTACK, kind, versus=self._versus(self.target)),
            *ability_changes(attacker, Score.STR if melee else Score.DEX),
            *MODIFIERS.modifiers(self.target, ATTACKED_IN_MELEE if melee else ATTACKED_AT_RANGE),
            *(self._melee_modifiers() if melee else self._ranged_modifiers()),
        ]
        return [modifier for modifier in modifiers if modifier.value or modifier.secret]

    def armour_class(self) -> list[Modifier] | None:
        """`None` if the target has no sheet. A lone AC serves as touch and flat-footed AC too."""
        target, numbers = self.target, self.target.sheet.numbers
        if rolls_at_table(target):
            return None
        full = require_number(target, OtherStat.AC)
        stat = OtherStat.TOUCH if self.touch else OtherStat.AC
        listed = sheet_modifier(target, stat, numbers.get(stat, full))
        return [listed, *self._without_dex(full - numbers.get(OtherStat.FLAT, full)), *self.armour_changes()]

    def armour_changes(self) -> list[Modifier]:
        """What effects and cover add to the target's AC against this blow."""
        target, cover, no_dex = self.target, self.cover, self.denies_dex
        lost = (*(_LOST_TO_TOUCH if self.touch else ()), *(_LOST_WITH_DEX if no_dex else ()))
        effects = [
            each.as_modifier(each.change.amount)
            for each in MODIFIERS.on(target, OtherStat.AC, versus=self._versus(self.attacker))
            if each.change.kind not in lost or each.change.amount < 0
        ]
        from_cover = (
            [Modifier(CommonReason.COVER, COVER[cover].armour_class)] if cover and cover in COVER else []
        )
        return [*([] if no_dex else ability_changes(target, Score.DEX)), *effects, *from_cover]

    def damage_parts(self, *, critical: bool) -> list[DamagePart]:
        """A critical rolls the weapon's dice and modifiers several times; extra dice are rolled once."""
        attacker, target, weapon = self.attacker, self.target, self.weapon
        times = weapon.multiplier if critical else 1
        if self.melee:
            added = MODIFIERS.modifiers(
                attacker, Rolls.DAMAGE, Rolls.MELEE_DAMAGE, versus=self._versus(target)
            )
            added += ability_changes(attacker, Score.STR)
        else:
            added = MODIFIERS.modifiers(attacker, Rolls.DAMAGE, versus=self._versus(target))
        dice, energies = [(weapon.damage, "")] * times, []
        for extra in weapon.extras:
            if extra.kind in ENERGIES:
                energies.append(
                    DamagePart(
                        [(extra.dice, extra.kind)],
                        (),
                        against_energy(target, extra.kind),
                        kinds=(extra.kind,),
                    )
                )
            elif extra.kind != DamageType.SNEAK or self._is_sneak_attack():
                dice.append((extra.dice, extra.kind))
        if not weapon.damage:
            return energies
        return [
            DamagePart(dice, added * times, against_weapon(target, weapon), minimum=1, kinds=weapon.traits),
            *energies,
        ]

    def _versus(self, other: Combatant) -> Versus:
        return Versus(other, (self.style,), self.distance)

    def _in_situation(self, situation: Situation) -> bool:
        return situation in self.situation or self.attacker.has(situation)

    def _is_sneak_attack(self) -> bool:
        in_the_clear = not self.miss_chance and (self.melee or (self.distance or 0) <= _SNEAK_RANGE)
        return (self.denies_dex or self.flanking) and in_the_clear and not is_undead_or_construct(self.target)

    def _melee_modifiers(self) -> list[Modifier]:
        modifiers = []
        if self.style is Style.CHARGE:
            modifiers.append(Modifier(Style.CHARGE, 2))
        if self.flanking:
            modifiers.append(Modifier(Situation.FLANKING, 2))
        if self._in_situation(Situation.HIGHER_GROUND):
            modifiers.append(Modifier(Situation.HIGHER_GROUND, 1))
        return modifiers

    def _ranged_modifiers(self) -> list[Modifier]:
        increments = (self.distance or 0) // self.weapon.range if self.weapon.range else 0
        into_melee = Situation.INTO_MELEE in self.situation or self._fights_an_ally()
        return [
            Modifier(Situation.INTO_MELEE, -4 if into_melee else 0),
            Modifier(CommonReason.RANGE, -2 * increments),
        ]

    def _fights_an_ally(self) -> bool:
        """The target and one of the attacker's side are in melee if either threatens the other."""
        attacker, target, positions = self.attacker, self.target, self.positions
        threatening, threatened = {each.id for each in positions.melee_enemies(target)}, reach(target)
        for ally in self.fight.enemies(target):
            if ally is attacker or ally.opposes(attacker) or ally.hidden or incapacity(ally):
                continue
            gap = positions.distance(ally, target)
            if ally.id in threatening or (ally.id in target.engaging if gap is None else gap <= threatened):
                return True
        return False

    def _without_dex(self, dex_part: int) -> list[Modifier]:
        """Takes off the part of AC that is lost when flat-footed. A Dex penalty is never lost."""
        target, sheet = self.target, self.target.sheet
        if not self.denies_dex:
            return []
        usual = ability_modifier(sheet.numbers[Score.DEX]) if Score.DEX in sheet.numbers else dex_part
        if Trait.UNCANNY_DODGE in sheet.traits:  # its flat-footed AC is listed with Dex still in it
            dex_part = max(dex_part, usual)
        now = HELPLESS_DEX if target.has(*HELPLESS) else usual + total(ability_changes(target, Score.DEX))
        return [sheet_modifier(target, Reason.NO_DEX, min(0, now) - min(0, usual) - dex_part)]
