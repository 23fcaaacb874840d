"""The odds of each way to attack, from the real attack rules applied to every possible roll."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from combat.dice.odds import Distribution, distribution, summed_distribution
from combat.engine.attack.engagement import add_engagement
from combat.engine.attack.odds import AttackOdds, Matchup
from combat.engine.attack.weapons import wield
from combat.engine.health.modifiers import Versus
from combat.engine.rolls import Modifier, apply_steps, total
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.refusals import Refusal
from combat.text import Text, _
from combat.witcher.attack.damage import (
    Hit,
    damage_bonuses,
    damage_dice,
    steps_after_armour,
    steps_through_armour,
)
from combat.witcher.attack.hit_location import HitLocation, hit_table
from combat.witcher.attack.modifiers import AimedBlow, blow_count, styles
from combat.witcher.attack.resolution import hit_of, margin, on_the_arm
from combat.witcher.checks import check_total
from combat.witcher.defence.choices import (
    NO_DEFENCE,
    DefenceChoice,
    defence_modifiers,
    undefended_dc,
    usual_defence,
)
from combat.witcher.health.locations import body_locations
from combat.witcher.health.wounds import Severity, severity
from combat.witcher.options import Style
from combat.witcher.sheet.stats import STAT_OF, has_stat, rolls_at_table
from combat.witcher.sheet.terms import OWN_SP, Defence, OtherStat
from combat.witcher.state import RolledBlow

_PLAIN_STYLES = (Style.FAST, Style.STRONG, Style.SINGLE)
_NEGLIGIBLE = 1e-6  # rarer chains of 10s can't change the odds by a tenth of a point


def attack_odds(matchup: Matchup) -> list[AttackOdds]:
    """Every blow is calculated as if it were the first. The fumble tables are left out."""
    if rolls_at_table(matchup.attacker):
        raise Refusal(_("{name} has no stats to work out the odds from.", name=matchup.attacker.name))
    fight = matchup.fight.copy()
    attacker, target = fight.combatants[matchup.attacker.id], fight.combatants[matchup.target.id]
    usual, *others = (style for style in styles(matchup.weapon) if style in _PLAIN_STYLES)
    plain = AimedBlow(fight, attacker, target, matchup.weapon, usual)
    attacker.hidden = False
    wield(attacker, matchup.weapon)
    if plain.melee:
        add_engagement(attacker, target)
    choice = usual_defence(target, plain.blow(None))
    _apply_supposed(matchup, target, choice)
    calculator = _OddsCalculator(plain, choice)
    ways: list[tuple[Text, AimedBlow]] = [(style, plain._replace(style=style)) for style in (usual, *others)]
    if plain.can_aim:
        ways += [(location, plain._replace(location=location)) for location in body_locations(target)]
    return [calculator.odds_of(way, aimed) for way, aimed in ways]


def _apply_supposed(matchup: Matchup, target: Combatant, choice: DefenceChoice) -> None:
    """Writes the `defence` and `armour` that the user supposes into the target's sheet."""
    numbers, armour = dict(target.sheet.numbers), target.sheet.armour
    if choice == NO_DEFENCE:
        if matchup.defence is not None:
            raise Refusal(_("{name} would roll no defence. Leave `defence` out.", name=target.name))
    elif matchup.defence is not None:
        numbers |= {STAT_OF[choice.skill]: matchup.defence, choice.skill: 0}
    elif rolls_at_table(target) or not has_stat(target, STAT_OF[choice.skill]):
        raise Refusal(
            _("Add `defence`: the stat + skill that you suppose {name} defends with.", name=target.name)
        )
    if matchup.armour is not None:
        numbers = {key: n for key, n in numbers.items() if key not in OWN_SP.values()}
        numbers[OtherStat.SP], armour, target.wear = matchup.armour, (), None
    target.sheet = replace(target.sheet, numbers=numbers, armour=armour)


class _OddsCalculator:
    def __init__(self, plain: AimedBlow, choice: DefenceChoice) -> None:
        self._choice, self._blow = choice, plain.blow(None)
        self._defences = _defence_totals(plain.fight, plain.attacker, plain.target, self._blow, choice)
        hit = hit_of(plain.attacker, plain.target, plain.weapon, self._blow)
        dice, bonus = (
            summed_distribution(notation for notation, _why in damage_dice(hit)),
            total(damage_bonuses(hit)),
        )
        self._damage = {rolled + bonus: chance for rolled, chance in dice.items()}
        self._averages: dict[tuple[str, HitLocation], float] = {}

    def odds_of(self, way: Text, aimed: AimedBlow) -> AttackOdds:
        hit = hit_of(aimed.attacker, aimed.target, aimed.weapon, aimed.blow(None))
        levels = self._severity_chances(_totals(aimed.modifiers()))
        chance = sum(levels.values())
        damage = sum(share * self._expected_damage(hit, level) for level, share in levels.items())
        if self._choice.defence is Defence.ARM_BLOCK:
            damage += (1 - chance) * self._expected_damage(on_the_arm(hit, self._choice), None)
        count = blow_count(aimed.weapon, aimed.style)
        return AttackOdds(way, [chance] * count, damage * count)

    def _severity_chances(self, attacks: Distribution) -> dict[Severity | None, float]:
        """The chance of an ordinary hit, and of each critical."""
        margins = defaultdict[int, float](float)
        for attack, chance in attacks.items():
            for defence, other_chance in self._defences.items():
                if (by := margin(attack, defence, self._choice)) is not None:
                    margins[by] += chance * other_chance
        levels = defaultdict[Severity | None, float](float)
        for by, chance in margins.items():
            levels[severity(by)] += chance
        return levels

    def _expected_damage(self, hit: Hit, level: Severity | None) -> float:
        if hit.effects_only:
            return 0
        return sum(
            chance * self._mean_damage(hit, hit_location._replace(wound=None))
            for hit_location, chance in _location_chances(hit, level)
        )

    def _mean_damage(self, hit: Hit, hit_location: HitLocation) -> float:
        if (hit.style, hit_location) not in self._averages:
            steps = [
                *steps_through_armour(hit, hit_location.location),
                *steps_after_armour(hit, hit_location.location, hit_location.critical),
            ]
            average = sum(chance * apply_steps(rolled, steps) for rolled, chance in self._damage.items())
            self._averages[hit.style, hit_location] = average
        return self._averages[hit.style, hit_location]


def _location_chances(hit: Hit, level: Severity | None) -> Iterator[tuple[HitLocation, float]]:
    rows, dice, _title, bonus = hit_table(hit, level)
    chances = {score: distribution(dice)[score - bonus] for score in rows}
    kept = sum(chances.values())  # the other scores are rolled again
    for score, hit_locations in rows.items():
        for hit_location in hit_locations:
            yield hit_location, chances[score] / kept / len(hit_locations)


def _defence_totals(
    fight: Fight, attacker: Combatant, target: Combatant, blow: RolledBlow, choice: DefenceChoice
) -> Distribution:
    if choice == NO_DEFENCE:
        return {total(undefended_dc(fight, target, blow)): 1.0}
    return _totals(defence_modifiers(fight, target, blow, choice, Versus(attacker)))


def _totals(modifiers: list[Modifier]) -> Distribution:
    totals = defaultdict[int, float](float)
    for value, chance in _check_die().items():
        totals[check_total(value, modifiers)] += chance
    return totals


@cache
def _check_die() -> Distribution:
    """The distribution of a check's d10: a 10 explodes, and after a 1 the next roll is subtracted."""
    exploding = distribution("d10!")
    values = {**exploding, **{-value: exploding[1] * chance for value, chance in exploding.items()}}
    return {value: chance for value, chance in values.items() if value != 1 and chance > _NEGLIGIBLE / 2}
