"""Stats, what is derived from them, and the check."""

from collections.abc import Sequence

from combat.dice import Dice
from combat.dice.rolling import explode
from combat.engine.actions import CombatantAction
from combat.engine.context import ActionContext
from combat.engine.questions import NeedsNumber, require_number
from combat.engine.rolls import CommonReason, Modifier, Roll, RolledDice, at_the_table, sheet_modifier, total
from combat.engine.state.combatant import Combatant
from combat.refusals import Refusal
from combat.sheets.model import CoreStat
from combat.text import _
from combat.witcher.health.conditions import MODIFIERS
from combat.witcher.options import Reason
from combat.witcher.sheet.terms import OtherStat, Rolls, Skill, Stat, Trait
from combat.witcher.state import set_wear, wear_of

_SKILLS = {
    Stat.REF: (
        Skill.DODGE,
        Skill.BRAWLING,
        Skill.MELEE,
        Skill.SWORDSMANSHIP,
        Skill.SMALL_BLADES,
        Skill.STAFF,
        Skill.RIDING,
    ),
    Stat.DEX: (Skill.ATHLETICS, Skill.ARCHERY, Skill.CROSSBOW, Skill.STEALTH),
    Stat.INT: (Skill.AWARENESS, Skill.MONSTER_LORE, Skill.SURVIVAL, Skill.TACTICS),
    Stat.BODY: (Skill.PHYSIQUE, Skill.ENDURANCE),
    Stat.CRA: (Skill.FIRST_AID,),
    Stat.WILL: (
        Skill.SPELL_CASTING,
        Skill.HEX_WEAVING,
        Skill.RITUAL_CRAFTING,
        Skill.RESIST_MAGIC,
        Skill.RESIST_COERCION,
        Skill.COURAGE,
        Skill.INTIMIDATION,
    ),
    Stat.EMP: (
        Skill.DECEIT,
        Skill.CHARISMA,
        Skill.PERSUASION,
        Skill.SEDUCTION,
        Skill.LEADERSHIP,
        Skill.HUMAN_PERCEPTION,
    ),
}
STAT_OF = {skill: stat for stat, skills in _SKILLS.items() for skill in skills}
_FAMILY_OF = {
    **dict.fromkeys((*_SKILLS[Stat.REF], *_SKILLS[Stat.DEX], Skill.PHYSIQUE), Rolls.PHYSICAL),
    **dict.fromkeys((Skill.SPELL_CASTING, Skill.HEX_WEAVING, Skill.RITUAL_CRAFTING), Rolls.MAGIC),
    **dict.fromkeys(set(_SKILLS[Stat.EMP]) - {Skill.HUMAN_PERCEPTION}, Rolls.SOCIAL),
}
_ROLLED_WITH = frozenset((*Stat, *Skill)) - {Stat.SPD, Stat.LUCK}
_MELEE_BONUS = ((13, 8), (11, 6), (9, 4), (7, 2), (5, 0), (3, -2), (0, -4))  # by the least BODY
_NO_FLOOR = -1000
_EXTRA_ACTION = -3


def rolls_at_table(combatant: Combatant) -> bool:
    """It has no sheet to roll with. Pools, speed, Luck and armour don't make one."""
    sheet = combatant.sheet
    return not (sheet.weapons or sheet.spells) and _ROLLED_WITH.isdisjoint(sheet.numbers)


def has_stat(combatant: Combatant, stat: Stat) -> bool:
    return stat in combatant.sheet.numbers or (stat is Stat.REF and combatant.initiative_bonus is not None)


def stat_steps(combatant: Combatant, stat: Stat) -> list[Modifier]:
    given = combatant.initiative_bonus if stat is Stat.REF and stat not in combatant.sheet.numbers else None
    return MODIFIERS.adjusted(
        combatant, stat, require_number(combatant, stat) if given is None else given, floor=1
    )


def stat_value(combatant: Combatant, stat: Stat) -> int:
    return total(stat_steps(combatant, stat))


def derived_stat(combatant: Combatant, stat: OtherStat | CoreStat) -> int | None:
    """Before any wound or condition. A number given on the sheet wins."""
    numbers = combatant.sheet.numbers
    if stat in numbers or Stat.BODY not in numbers or Stat.WILL not in numbers:
        return numbers.get(stat)
    mean = (numbers[Stat.BODY] + numbers[Stat.WILL]) // 2
    pool = max(1, 5 * mean)
    return {CoreStat.HP: pool, CoreStat.STA: pool, OtherStat.REC: mean, OtherStat.STUN: min(mean, 10)}[stat]


def require_derived_stat(combatant: Combatant, stat: OtherStat) -> int:
    if (value := derived_stat(combatant, stat)) is None:
        raise NeedsNumber(combatant, stat)
    return value


def run_distance(combatant: Combatant) -> int:
    speed, numbers = stat_value(combatant, Stat.SPD), combatant.sheet.numbers
    return (
        numbers[OtherStat.RUN] * speed // max(1, numbers[Stat.SPD]) if OtherStat.RUN in numbers else 3 * speed
    )


def melee_bonus(combatant: Combatant) -> int:
    body = stat_value(combatant, Stat.BODY)
    return next(bonus for least, bonus in _MELEE_BONUS if body >= least)


def narrow_sighted(combatant: Combatant) -> bool:
    sheet = combatant.sheet
    return any(
        Trait.RESTRICTED_VISION in traits
        for traits in (sheet.traits, *(piece.traits for piece in sheet.armour))
    )


def skill_modifiers(combatant: Combatant, skill: Skill, *families: str) -> list[Modifier]:
    """Stat + skill, and everything that the combatant carries into such a roll."""
    stat, numbers = STAT_OF[skill], combatant.sheet.numbers
    from_effects = MODIFIERS.modifiers(combatant, Rolls.ALL, _FAMILY_OF.get(skill, Rolls.ALL), *families)
    if rolls_at_table(combatant):
        return [each for each in MODIFIERS.modifiers(combatant, stat, skill) if each.value] + from_effects
    if skill is Skill.AWARENESS and OtherStat.SENSES in numbers and not narrow_sighted(combatant):
        from_effects.append(sheet_modifier(combatant, OtherStat.SENSES, numbers[OtherStat.SENSES]))
    trained = MODIFIERS.adjusted(combatant, skill, numbers.get(skill, 0), _NO_FLOOR)
    return stat_steps(combatant, stat) + trained + from_effects


def luck_left(combatant: Combatant) -> int:
    luck = total(MODIFIERS.adjusted(combatant, Stat.LUCK, require_number(combatant, Stat.LUCK)))
    return max(0, luck - wear_of(combatant).luck)


def declared_modifiers(
    context: ActionContext, combatant: Combatant, action: CombatantAction
) -> list[Modifier]:
    """What the player adds before the roll: a modifier, Luck, which is spent, and an extra action's −3."""
    if action.luck < 0:
        raise Refusal(_("Luck can't be negative."))
    if action.luck:
        if action.luck > (left := luck_left(combatant)):
            context.refuse_unless_forced(_("{name} has {left} Luck left.", name=combatant.name, left=left))
        set_wear(combatant, luck=wear_of(combatant).luck + action.luck)
    added = {
        CommonReason.GIVEN: action.modifier,
        Stat.LUCK: action.luck,
        Reason.EXTRA: _EXTRA_ACTION * action.extra,
    }
    return [Modifier(reason, value) for reason, value in added.items() if value]


def check_total(die: int, modifiers: Sequence[Modifier]) -> int:
    return max(0, die + total(modifiers))


def roll_check(combatant: Combatant, modifiers: Sequence[Modifier], dice: Dice) -> Roll:
    """A 10 is rolled on and added. A first 1 doesn't count, and the next roll is taken away."""
    if rolls_at_table(combatant):
        return at_the_table(modifiers)
    faces = explode(dice, 10)
    if faces == [1]:
        faces += explode(dice, 10)
        thrown = RolledDice("d10", tuple(faces), -sum(faces[1:]), Reason.FUMBLE)
    else:
        thrown = RolledDice("d10", tuple(faces), sum(faces))
    return Roll(check_total(thrown.value, modifiers), (thrown, *modifiers))


def fumble_margin(roll: Roll) -> int:
    """By how much a check was fumbled, or 0."""
    return next(
        (-step.value for step in roll.steps if isinstance(step, RolledDice) and step.reason == Reason.FUMBLE),
        0,
    )
