"""Skill checks: their modifiers, the d10, and checks against a DC or an opponent."""

from collections.abc import Sequence

from combat.dice import Dice
from combat.dice.rolling import explode
from combat.engine import checks
from combat.engine.actions import Check, CombatantAction
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.modifiers import Versus
from combat.engine.rolls import CommonReason, Modifier, Roll, RolledDice, at_the_table, sheet_modifier, total
from combat.engine.state.combatant import Combatant
from combat.refusals import Refusal
from combat.text import Term, _
from combat.witcher.health.conditions import MODIFIERS
from combat.witcher.health.hit_points import death_save, stun_save
from combat.witcher.options import Reason, Save
from combat.witcher.sheet.stats import (
    SKILLS_OF,
    STAT_OF,
    luck_left,
    narrow_sighted,
    rolls_at_table,
    stat_steps,
)
from combat.witcher.sheet.terms import OtherStat, Rolls, Skill, Stat
from combat.witcher.state import set_wear, wear_of

CHECKS = (*Skill, Save.STUN, Save.DEATH)
_FAMILY_OF = {
    **dict.fromkeys((*SKILLS_OF[Stat.REF], *SKILLS_OF[Stat.DEX], Skill.PHYSIQUE), Rolls.PHYSICAL),
    **dict.fromkeys((Skill.SPELL_CASTING, Skill.HEX_WEAVING, Skill.RITUAL_CRAFTING), Rolls.MAGIC),
    **dict.fromkeys(set(SKILLS_OF[Stat.EMP]) - {Skill.HUMAN_PERCEPTION}, Rolls.SOCIAL),
}
_NO_FLOOR = -1000
_EXTRA_ACTION = -3


def skill_modifiers(
    combatant: Combatant, skill: Skill, *families: str, versus: Versus | None = None
) -> list[Modifier]:
    """Stat, skill, and the effects on them. `families` adds other effects, such as those on attacks."""
    stat, numbers = STAT_OF[skill], combatant.sheet.numbers
    from_effects = MODIFIERS.modifiers(
        combatant, Rolls.ALL, _FAMILY_OF.get(skill, Rolls.ALL), *families, versus=versus
    )
    if rolls_at_table(combatant):
        return [each for each in MODIFIERS.modifiers(combatant, stat, skill) if each.value] + from_effects
    if skill is Skill.AWARENESS and OtherStat.SENSES in numbers and not narrow_sighted(combatant):
        from_effects.append(sheet_modifier(combatant, OtherStat.SENSES, numbers[OtherStat.SENSES]))
    trained = MODIFIERS.adjusted(combatant, skill, numbers.get(skill, 0), _NO_FLOOR)
    return stat_steps(combatant, stat) + trained + from_effects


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
        Reason.EXTRA: _EXTRA_ACTION if action.extra else 0,
    }
    return [Modifier(reason, value) for reason, value in added.items() if value]


def check_total(die: int, modifiers: Sequence[Modifier]) -> int:
    return max(0, die + total(modifiers))


def roll_check(combatant: Combatant, modifiers: Sequence[Modifier], dice: Dice) -> Roll:
    """A 10 is rolled again and added. After a first 1, the next roll is subtracted instead."""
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


def roll_for_action(
    context: ActionContext, combatant: Combatant, skill: str, dice: Dice, action: Check
) -> Roll:
    """The roll for a `/check`, with the action's own modifier and Luck."""
    if isinstance(skill, Skill):
        modifiers = skill_modifiers(combatant, skill)
    else:
        modifiers = _other_skill_modifiers(context, combatant, skill)
    return roll_check(combatant, [*modifiers, *declared_modifiers(context, combatant, action)], dice)


def _other_skill_modifiers(context: ActionContext, combatant: Combatant, name: str) -> list[Modifier]:
    """`Cooking (CRA)` adds its stat. A skill whose name has none is the whole base."""
    stat = context.rules.vocabulary.find(name.rpartition("(")[2], Stat)
    return [
        *(stat_steps(combatant, stat) if stat else ()),
        checks.other_skill_modifier(combatant, name),
        *MODIFIERS.modifiers(combatant, Rolls.ALL),
    ]


def passes(_what: str, roll: Roll, dc: int | None) -> bool | None:
    """The DC has to be exceeded."""
    return None if dc is None or roll.total is None else roll.total > dc


def check(context: ActionContext, action: Check) -> None:
    """The `/check` action. A failed stun save also stuns, and a failed death save kills."""
    what = checks.chosen_check(context, action)
    if not isinstance(what, Save):
        checks.check(context, action)
        return
    context.refuse_options("dc", "luck", using=what)
    added = [Modifier(CommonReason.GIVEN, action.modifier)]
    for combatant in checks.checkers(context, action):
        (stun_save if what is Save.STUN else death_save)(context, combatant, context.dice, added)


def check_against_dc(
    context: ActionContext,
    combatant: Combatant,
    skill: Skill,
    dc: int,
    added: Sequence[Modifier],
    *,
    secret_dc: bool = False,
) -> bool:
    roll = roll_check(combatant, [*skill_modifiers(combatant, skill), *added], context.dice)
    return bool(checks.report_check(context, combatant, skill, roll, dc, secret_dc=secret_dc))


def opposed_check(
    context: ActionContext,
    what: Term,
    active: tuple[Combatant, Skill],
    passive: tuple[Combatant, Skill],
    added: Sequence[Modifier],
) -> bool | None:
    """Whether the active side wins; it loses ties. `None` if either side rolls at the table."""
    totals = []
    for (combatant, skill), dice, more in ((active, context.dice, added), (passive, context.target_dice, ())):
        roll = roll_check(combatant, [*skill_modifiers(combatant, skill), *more], dice)
        context.add_event(CoreEvent.CHECK, combatant, what=skill, roll=roll)
        totals.append(roll.total)
    mine, theirs = totals
    if mine is None or theirs is None:
        context.add_event(CoreEvent.AT_THE_TABLE, active[0], what=what)
        return None
    won = mine > theirs
    context.add_event(CoreEvent.PASSES if won else CoreEvent.FAILS, active[0], what=what)
    return won
