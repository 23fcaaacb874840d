"""The defences: which are possible against a blow, their modifiers, and their STA cost."""

from collections.abc import Container
from typing import NamedTuple

from msgspec.structs import replace

from combat.engine.attack.weapons import in_hand
from combat.engine.health.modifiers import Versus
from combat.engine.map.positions import positions_for
from combat.engine.rolls import CommonReason, Modifier, total
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Decision, Fight
from combat.sheets.model import Weapon
from combat.text import Phrase, _
from combat.witcher.attack.weapons import UNARMED, arms_holding, cannot_use, delivery, reach, weapons_of
from combat.witcher.checks import skill_modifiers
from combat.witcher.health.conditions import POOR_LIGHT, incapacity
from combat.witcher.options import AutomaticCondition, Delivery, Reason
from combat.witcher.sheet.stats import STAT_OF, has_stat, rolls_at_table
from combat.witcher.sheet.terms import Defence, Quality, Rolls, Skill
from combat.witcher.state import RolledBlow, counts_of, standing_defence

DEFENCE = "defence"  # the kind of decision
UNDEFENDED = 10
_SKILLS = {
    Defence.DODGE: Skill.DODGE,
    Defence.REPOSITION: Skill.ATHLETICS,
    Defence.ARM_BLOCK: Skill.BRAWLING,
    Defence.RESIST_MAGIC: Skill.RESIST_MAGIC,
}
_DEFENCES_AGAINST = {
    Delivery.MELEE: (Defence.DODGE, Defence.REPOSITION, Defence.BLOCK, Defence.PARRY, Defence.ARM_BLOCK),
    Delivery.THROWN: (Defence.DODGE, Defence.REPOSITION, Defence.BLOCK, Defence.PARRY),
    Delivery.MISSILE: (Defence.DODGE, Defence.REPOSITION, Defence.BLOCK),
}
_EVASIONS = (Defence.DODGE, Defence.REPOSITION)
WITH_AN_ITEM = (Defence.BLOCK, Defence.PARRY)
_WITH_AN_ARM = (*WITH_AN_ITEM, Defence.ARM_BLOCK)
_BARE_ARMS = (replace(UNARMED[0], traits=(Quality.OFF_HAND,)), UNARMED[0])


class DefenceChoice(NamedTuple):
    """A defence, and the weapon, shield or arm that it is made with."""

    defence: Defence
    item: Weapon = UNARMED[0]

    @property
    def skill(self) -> Skill:
        if self.defence not in WITH_AN_ITEM:
            return _SKILLS[self.defence]
        return Skill.MELEE if Quality.SHIELD in self.item.traits else Skill(self.item.skill)


NO_DEFENCE, _DODGE = DefenceChoice(Defence.NONE), DefenceChoice(Defence.DODGE)


def pending_defences(fight: Fight) -> dict[int, list[Decision]]:
    """The blows that wait for an answer, by defender."""
    waiting: dict[int, list[Decision]] = {}
    for decision in fight.decisions:
        if decision.kind == DEFENCE:
            waiting.setdefault(decision.who, []).append(decision)
    return waiting


def blow_of(decision: Decision) -> RolledBlow:
    assert isinstance(decision.pending, RolledBlow), "a defence is only ever asked for against a blow"
    return decision.pending


def _surround_penalty(fight: Fight, defender: Combatant) -> Modifier:
    """-1 for every enemy in melee reach after the first."""
    return Modifier(Reason.SURROUNDED, -max(0, len(positions_for(fight, reach).melee_enemies(defender)) - 1))


def defence_cost(defender: Combatant, defences: int = 1) -> int:
    """The STA for this many defences. The first in a round is free, as are all while actively dodging."""
    if defender.has(AutomaticCondition.DODGING):
        return 0
    return defences if counts_of(defender).defences else defences - 1


def blocking_items(defender: Combatant, blow: RolledBlow, defence: Defence) -> list[Weapon]:
    """What the defender can block or parry with, best first. Only a shield blocks a ranged attack."""
    if defence is Defence.ARM_BLOCK:
        return [arm for arm in _BARE_ARMS if not cannot_use(defender, arm)]
    if rolls_at_table(defender):
        return [weapons_of(defender)[0]]
    shields_only = defence is Defence.BLOCK and blow.delivery != Delivery.MELEE
    usable = [
        weapon
        for weapon in defender.sheet.weapons
        if delivery(weapon) is Delivery.MELEE
        and (Quality.SHIELD in weapon.traits or not shields_only)
        and not cannot_use(defender, weapon)
    ]
    numbers, held = defender.sheet.numbers, in_hand(defender)
    return sorted(
        usable, key=lambda each: (-numbers.get(DefenceChoice(defence, each).skill, 0), each != held)
    )


def possible_defences(
    defender: Combatant, blow: RolledBlow, among: Container[Defence] = frozenset(Defence)
) -> dict[Defence, DefenceChoice]:
    """Every defence that the defender could roll against this blow, ignoring the STA cost."""
    if incapacity(defender) or defender.out:
        return {}
    found = {}
    for defence in map(Defence, blow.defences) if blow.defences else _DEFENCES_AGAINST[blow.delivery]:
        if defence not in among or (defence is Defence.PARRY and Quality.CRUSHING in blow.situation):
            continue
        if defence not in _WITH_AN_ARM:
            found[defence] = DefenceChoice(defence)
        elif usable := blocking_items(defender, blow, defence):
            found[defence] = DefenceChoice(defence, usable[0])
    return found


def affordable_defences(defender: Combatant, blow: RolledBlow) -> dict[Defence, DefenceChoice]:
    return possible_defences(defender, blow) if defender.sta.has_at_least(defence_cost(defender)) else {}


def usual_defence(defender: Combatant, blow: RolledBlow) -> DefenceChoice:
    """The standing defence, or the higher of dodge and reposition. It never spends the last STA."""
    cost, standing = defence_cost(defender), standing_defence(defender)
    if standing is Defence.NONE or (cost and not defender.sta.has_at_least(cost + 1)):
        return NO_DEFENCE
    if standing and (possible := possible_defences(defender, blow, (standing,))):
        return possible[standing]
    evasions = possible_defences(defender, blow, _EVASIONS).values()
    if known := [choice for choice in evasions if has_stat(defender, STAT_OF[choice.skill])]:
        return max(
            known, key=lambda choice: (total(skill_modifiers(defender, choice.skill)), choice == _DODGE)
        )
    return next(iter(possible_defences(defender, blow).values()), NO_DEFENCE)


def defence_modifiers(
    fight: Fight, defender: Combatant, blow: RolledBlow, choice: DefenceChoice, versus: Versus | None = None
) -> list[Modifier]:
    limbs = arms_holding(defender, choice.item) if choice.defence in _WITH_AN_ARM else []
    modifiers = skill_modifiers(defender, choice.skill, Rolls.DEFENCE, *limbs, versus=versus)
    if choice.defence is Defence.PARRY:
        modifiers.append(Modifier(Defence.PARRY, -5 if blow.delivery == Delivery.THROWN else -3))
    modifiers += [
        Modifier(each, POOR_LIGHT[each])
        for each in blow.situation
        if each in POOR_LIGHT and not defender.has(each)
    ]
    return [*modifiers, _surround_penalty(fight, defender)]


def undefended_dc(fight: Fight, defender: Combatant, blow: RolledBlow) -> list[Modifier]:
    """What the attack has to beat when no defence is rolled."""
    if incapacity(defender):
        return [Modifier(Reason.UNDEFENDED, UNDEFENDED)]
    if blow.dc is not None:
        return [Modifier(CommonReason.RANGE, blow.dc)]
    return [Modifier(Reason.UNDEFENDED, UNDEFENDED), _surround_penalty(fight, defender)]


def against_all(defence: Defence, blows: int, cost: int) -> Phrase:
    """The label of a button that answers several blows."""
    if blows == 2:
        return _("{defence} against both blows ({cost} STA)", defence=defence, cost=cost)
    return _("{defence} against all {n} blows ({cost} STA)", defence=defence, n=blows, cost=cost)
