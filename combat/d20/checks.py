"""Skill checks, ability checks and saving throws."""

from collections.abc import Sequence

from combat.d20.health.conditions import MODIFIERS
from combat.d20.options import CoverDegree
from combat.d20.sheet.stats import (
    COVER,
    ability_modifier,
    rolls_at_table,
    score_changes,
)
from combat.d20.sheet.terms import Rolls, Save, Score, Skill
from combat.dice import Dice
from combat.engine.actions import Check, CombatantAction
from combat.engine.checks import other_skill_modifier, report_check
from combat.engine.context import ActionContext
from combat.engine.health.modifiers import Versus
from combat.engine.questions import require_number
from combat.engine.rolls import (
    CommonReason,
    Modifier,
    Roll,
    RolledDice,
    at_the_table,
    given_modifier,
    roll_die,
    sheet_modifier,
    summed,
)
from combat.engine.state.combatant import Combatant
from combat.text import Term

CHECKS = (*Save, *Skill, *Score)
_KEYED_TO: dict[Score, tuple[Term, ...]] = {
    Score.STR: (Skill.CLIMB, Skill.JUMP, Skill.SWIM),
    Score.DEX: (
        Save.REFLEX,
        Skill.BALANCE,
        Skill.ESCAPE_ARTIST,
        Skill.HIDE,
        Skill.MOVE_SILENTLY,
        Skill.TUMBLE,
    ),
    Score.CON: (Save.FORTITUDE, Skill.CONCENTRATION),
    Score.INT: (Skill.SEARCH, Skill.SPELLCRAFT),
    Score.WIS: (Save.WILL, Skill.HEAL, Skill.LISTEN, Skill.SENSE_MOTIVE, Skill.SPOT),
    Score.CHA: (Skill.BLUFF, Skill.DIPLOMACY, Skill.INTIMIDATE),
}
_SCORE_OF = {what: score for score, rolls in _KEYED_TO.items() for what in (score, *rolls)}


def declared_modifiers(context: ActionContext, action: CombatantAction) -> list[Modifier]:
    context.refuse_options("luck", "extra")
    return given_modifier(action.modifier)


def roll_check(
    combatant: Combatant, what: Term, dice: Dice, added: Sequence[Modifier] = (), versus: Versus | None = None
) -> Roll:
    modifiers = [*check_modifiers(combatant, what, versus), *added]
    return at_the_table(modifiers) if rolls_at_table(combatant) else summed([roll_die(dice, 20), *modifiers])


def check_modifiers(combatant: Combatant, what: Term, versus: Versus | None = None) -> list[Modifier]:
    """For one who rolls at the table, only those of its effects."""
    family = Rolls.SAVES if isinstance(what, Save) else Rolls.CHECKS
    direct = () if isinstance(what, Score) else (what,)
    from_effects = [
        *MODIFIERS.modifiers(combatant, family, *direct, versus=versus),
        *score_changes(combatant, _SCORE_OF[what]),
    ]
    if rolls_at_table(combatant):
        return from_effects
    bonus = (
        combatant.sheet.numbers.get(what, 0) if isinstance(what, Skill) else require_number(combatant, what)
    )
    listed = ability_modifier(bonus) if isinstance(what, Score) else bonus
    return [sheet_modifier(combatant, what, listed), *from_effects]


def roll_for_action(
    context: ActionContext, combatant: Combatant, what: str, dice: Dice, action: Check
) -> Roll:
    """The roll for a `/check`, with the action's own modifier."""
    added = declared_modifiers(context, action)
    if isinstance(what, Term):
        return roll_check(combatant, what, dice, added)
    from_effects = MODIFIERS.modifiers(combatant, Rolls.CHECKS)
    return summed([roll_die(dice, 20), other_skill_modifier(combatant, what), *from_effects, *added])


def _natural(rolled: Roll) -> int:
    return next((step.value for step in rolled.steps if isinstance(step, RolledDice)), 0)


def succeeds(face: int, result: int, number: int) -> bool:
    """For attacks and saves: a natural 1 always fails, and a natural 20 always succeeds."""
    return face == 20 or (face != 1 and result >= number)


def passes(what: str, rolled: Roll, dc: int | None) -> bool | None:
    if dc is None or rolled.total is None:
        return None
    return succeeds(_natural(rolled), rolled.total, dc) if isinstance(what, Save) else rolled.total >= dc


def saving_throw(
    context: ActionContext,
    combatant: Combatant,
    save: Save,
    dc: int | None,
    cover: CoverDegree | None = None,
    *,
    secret_dc: bool = False,
    dice: Dice | None = None,
    versus: Versus | None = None,
) -> bool | None:
    added = []
    if cover and cover in COVER and save is Save.REFLEX:
        added.append(Modifier(CommonReason.COVER, COVER[cover].reflex))
    return report_check(
        context,
        combatant,
        save,
        roll_check(combatant, save, dice or context.target_dice, added, versus),
        dc,
        secret_dc=secret_dc,
    )
