"""The modifiers on an attack roll, on the target's AC and on damage."""

from collections.abc import Iterator
from typing import NamedTuple

from combat.d20.attack.damage import (
    DamagePart,
    against_energy,
    against_weapon,
    cannot_touch,
    immunity,
    passes_through,
)
from combat.d20.attack.weapons import (
    grapple_weapons,
    is_ranged,
    reach,
)
from combat.d20.health.conditions import (
    ATTACKED_AT_RANGE,
    ATTACKED_IN_MELEE,
    HELD,
    HELPLESS,
    MODIFIERS,
    NO_DEX,
    incapacity,
)
from combat.d20.manoeuvres.holds import grapplers
from combat.d20.options import Concealment, CoverDegree, Reason, Situation, Style
from combat.d20.sheet.kinds import can_be_flanked, has_vitals
from combat.d20.sheet.standard_weapons import THROWN, TWO_HANDED, standard_name
from combat.d20.sheet.stats import (
    COVER,
    HELPLESS_DEX,
    ability_modifier,
    flat_footed,
    listed_modifier,
    rolls_at_table,
    score_changes,
)
from combat.d20.sheet.terms import (
    ArmourPart,
    Bonus,
    Condition,
    DamageType,
    Knack,
    Occasion,
    OtherStat,
    Quality,
    Rolls,
    Score,
    Trait,
)
from combat.d20.sheet.vocabulary import ENERGIES
from combat.d20.state import counts_of, turn_use
from combat.engine.health.modifiers import Versus
from combat.engine.map.positions import Positions, positions_for
from combat.engine.questions import require_number
from combat.engine.rolls import CommonReason, Modifier, sheet_modifier, total
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.sheets.model import Weapon

_MISS_CHANCE: dict[str, int] = dict(zip(Concealment, (10, 20, 30, 40, 50), strict=True))
_LOST_WITH_DEX = (Bonus.DODGE, Bonus.HASTE)
_LOST_TO_TOUCH = (Bonus.ARMOUR, Bonus.SHIELD, Bonus.NATURAL)
_PART_OF_AC: dict[str, str] = {
    Bonus.ARMOUR: ArmourPart.ARMOUR,
    Bonus.SHIELD: ArmourPart.SHIELD,
    Bonus.NATURAL: ArmourPart.NATURAL,
    Bonus.DEFLECTION: ArmourPart.DEFLECTION,
}
_SNEAK_RANGE = 6
_DEGREES_OF_COVER = tuple(CoverDegree)
_USUAL_PENALTY = -4  # to shoot into melee, to attack in a grapple, or to subdue with a lethal weapon


def cover_of(positions: Positions, attacker: Combatant | None, target: Combatant) -> CoverDegree | None:
    """The best cover that an effect gives the target. Otherwise, any cover on the map is half cover."""
    if target.has(*_DEGREES_OF_COVER):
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
    ignores_grapple: bool = False  # it is part of a manoeuvre or of a spell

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
        return (
            self.melee
            and can_be_flanked(self.target.sheet)
            and (self._in_situation(Situation.FLANKING) or self.positions.flanks(self.attacker, self.target))
        )

    @property
    def touch(self) -> bool:
        asked = Quality.TOUCH in self.weapon.traits or Situation.TOUCH in self.situation
        return asked or (self.melee and Trait.INCORPOREAL in self.attacker.sheet.traits)

    @property
    def subdual(self) -> bool:
        return Quality.SUBDUAL in self.weapon.traits or Situation.SUBDUAL in self.situation

    @property
    def denies_dex(self) -> bool:
        attacker, target = self.attacker, self.target
        within = counts_of(target).grapplers
        from_outside = target.has(*HELD) and not (attacker.id in within if within else attacker.has(*HELD))
        return target.has(*NO_DEX) or flat_footed(target) or attacker.has(Condition.INVISIBLE) or from_outside

    @property
    def miss_chance(self) -> int:
        """In percent. Of several, only the highest counts."""
        unseen = self.attacker.has(Condition.BLINDED) or self.target.has(Condition.INVISIBLE)
        if unseen or passes_through(self.attacker, self.target, self.weapon.traits):
            return _MISS_CHANCE[Concealment.TOTAL]
        effects = (effect.name for effect in self.target.effects if not effect.custom)
        causes = (*self.situation, *self.fight.situation, *effects)
        return max((_MISS_CHANCE.get(each, 0) for each in causes), default=0)

    def threatens(self, face: int) -> bool:
        """Whether a hit with this face of the die may be a critical."""
        return face >= self.weapon.threat and has_vitals(self.target.sheet)

    def is_hindered_by_grapple(self) -> bool:
        """Whether a grapple hinders the blow. It doesn't hinder rakes, or blows in the turn of the grab."""
        attacker = self.attacker
        if (
            self.ignores_grapple
            or not grapplers(self.fight, attacker)
            or self.weapon in grapple_weapons(attacker)
        ):
            return False
        return not (self.fight.acting(attacker) and turn_use(self.fight, attacker).seized)

    def modifiers(self) -> list[Modifier]:
        attacker, melee = self.attacker, self.melee
        kind = Rolls.MELEE_ATTACK if melee else Rolls.RANGED_ATTACK
        modifiers = [
            *([] if self.bonus is None else [sheet_modifier(attacker, Reason.ATTACK, self.bonus)]),
            *MODIFIERS.modifiers(attacker, Rolls.ATTACK, kind, versus=self._versus(self.target)),
            *score_changes(attacker, Score.STR if melee else Score.DEX),
            *MODIFIERS.modifiers(self.target, ATTACKED_IN_MELEE if melee else ATTACKED_AT_RANGE),
            *(self._melee_modifiers() if melee else self._ranged_modifiers()),
            Modifier(Situation.SUBDUAL, _USUAL_PENALTY if self._subdues_with_lethal_weapon() else 0),
        ]
        return [modifier for modifier in modifiers if modifier.value or modifier.secret]

    def armour_class(self) -> list[Modifier] | None:
        """`None` if the target has no sheet. A lone AC serves as touch and flat-footed AC too."""
        target, numbers = self.target, self.target.sheet.numbers
        if rolls_at_table(target):
            return None
        full = require_number(target, OtherStat.AC)
        stat = OtherStat.TOUCH if self.touch else OtherStat.AC
        worn = sum(numbers.get(_PART_OF_AC[kind], 0) for kind in _LOST_TO_TOUCH)
        listed = sheet_modifier(target, stat, numbers.get(stat, full - worn))
        return [listed, *self._without_dex(full - numbers.get(OtherStat.FLAT, full)), *self.armour_changes()]

    def armour_changes(self) -> list[Modifier]:
        """What effects and cover add to the target's AC against this blow."""
        target, cover, no_dex = self.target, self.cover, self.denies_dex
        lost = (*(_LOST_TO_TOUCH if self.touch else ()), *(_LOST_WITH_DEX if no_dex else ()))
        effects = []
        for each in MODIFIERS.on(target, OtherStat.AC, versus=self._versus_attacker()):
            kind, amount = each.change.kind, each.change.amount
            if kind not in lost or amount < 0:
                effects.append(each.as_modifier(amount))
                if (counted := min(amount, target.sheet.numbers.get(_PART_OF_AC.get(kind, ""), 0))) > 0:
                    effects.append(sheet_modifier(target, Reason.ALREADY_COUNTED, -counted))
        from_cover = (
            [Modifier(CommonReason.COVER, COVER[cover].armour_class)] if cover and cover in COVER else []
        )
        return [*([] if no_dex else score_changes(target, Score.DEX)), *effects, *from_cover]

    def damage_parts(self, *, critical: bool) -> list[DamagePart]:
        """A critical rolls the weapon's dice and modifiers several times; extra dice are rolled once."""
        attacker, target, weapon = self.attacker, self.target, self.weapon
        times = weapon.multiplier if critical else 1
        kind = Rolls.MELEE_DAMAGE if self.melee else Rolls.RANGED_DAMAGE
        added = MODIFIERS.modifiers(attacker, Rolls.DAMAGE, kind, versus=self._versus(target))
        added += self._strength_to_damage()
        untouched = [immunity(target)] if cannot_touch(attacker, target, weapon) else []
        dice, energies = [(weapon.damage, "")] * times, []
        for extra in weapon.extras:
            if extra.kind in ENERGIES:
                energies.append(
                    DamagePart(
                        [(extra.dice, extra.kind)],
                        (),
                        untouched or against_energy(target, extra.kind),
                        kinds=(extra.kind,),
                    )
                )
            elif extra.kind != DamageType.SNEAK or self._is_sneak_attack():
                dice.append((extra.dice, extra.kind))
        if not weapon.damage:
            return energies
        return [
            DamagePart(
                dice,
                added * times,
                untouched or against_weapon(target, weapon),
                minimum=1,
                kinds=weapon.traits,
            ),
            *energies,
        ]

    def _versus(self, other: Combatant) -> Versus:
        return Versus(other, (self.style,), self.distance)

    def _versus_attacker(self) -> Versus:
        """What the target's AC is against."""
        fight, target = self.fight, self.target
        words: list[str] = [] if self.style is Style.FULL else [self.style]  # `with full attack` is one's own
        if target.last_target == self.attacker.id:
            words.append(Occasion.LAST_TARGET)
        if self.style is Style.OPPORTUNITY and not (
            fight.acting(target) and turn_use(fight, target).off_guard
        ):
            words.append(Occasion.MOVING)
        return Versus(self.attacker, words, self.distance)

    def _strength_to_damage(self) -> list[Modifier]:
        """What changes to Str add: in melee and to what is thrown, and half as much again in two hands."""
        attacker, changes = self.attacker, score_changes(self.attacker, Score.STR)
        name = standard_name(self.weapon) if changes else ""
        if not self.melee:
            return changes if name in THROWN or name == "sling" else []
        if name not in TWO_HANDED:
            return changes
        usual = listed_modifier(attacker, Score.STR)
        more = max(0, usual + total(changes)) // 2 - max(0, usual) // 2
        return [*changes, sheet_modifier(attacker, Reason.TWO_HANDED, more)]

    def _in_situation(self, situation: Situation) -> bool:
        return situation in self.situation or self.attacker.has(situation)

    def _subdues_with_lethal_weapon(self) -> bool:
        weapon = self.weapon
        asked = Situation.SUBDUAL in self.situation and Quality.SUBDUAL not in weapon.traits
        return asked and standard_name(weapon) not in ("unarmed strike", "sap", "whip")

    def _is_sneak_attack(self) -> bool:
        in_the_clear = not self.miss_chance and (self.melee or (self.distance or 0) <= _SNEAK_RANGE)
        return (self.denies_dex or self.flanking) and in_the_clear and has_vitals(self.target.sheet)

    def _melee_modifiers(self) -> list[Modifier]:
        modifiers = []
        if self.style is Style.CHARGE:
            modifiers.append(Modifier(Style.CHARGE, 2))
        if self.flanking:
            modifiers.append(Modifier(Situation.FLANKING, 2))
        if self._in_situation(Situation.HIGHER_GROUND):
            modifiers.append(Modifier(Situation.HIGHER_GROUND, 1))
        if self.is_hindered_by_grapple():
            modifiers.append(Modifier(Condition.GRAPPLING, _USUAL_PENALTY))
        return modifiers

    def _ranged_modifiers(self) -> list[Modifier]:
        increments = (self.distance or 0) // self.weapon.range if self.weapon.range else 0
        into_melee = Situation.INTO_MELEE in self.situation or self._fights_an_ally()
        penalty = _USUAL_PENALTY if into_melee else 0
        return [
            Modifier(Situation.INTO_MELEE, penalty),
            *self._into_melee_bonuses(-penalty),
            Modifier(CommonReason.RANGE, -2 * increments),
        ]

    def _into_melee_bonuses(self, most: int) -> Iterator[Modifier]:
        """The bonuses, such as Precise Shot's, that cancel up to `most` of the penalty for melee."""
        for each in MODIFIERS.on(self.attacker, Knack.INTO_MELEE) if most else ():
            yield each.as_modifier(min(most, each.change.amount))
            most -= min(most, each.change.amount)

    def _fights_an_ally(self) -> bool:
        """The target and one of the attacker's side are in melee if either threatens the other."""
        attacker, target, positions = self.attacker, self.target, self.positions
        threatening, threatened = {each.id for each in positions.melee_enemies(target)}, reach(target)
        for ally in self.fight.enemies(target):
            if ally is attacker or ally.opposes(attacker) or ally.hidden or incapacity(ally):
                continue
            gap = positions.distance(ally, target)
            if ally.id in counts_of(target).grapplers:
                return True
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
        now = HELPLESS_DEX if target.has(*HELPLESS) else usual + total(score_changes(target, Score.DEX))
        return [sheet_modifier(target, Reason.NO_DEX, min(0, now) - min(0, usual) - dex_part)]
