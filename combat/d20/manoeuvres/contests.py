"""The opposed checks of manoeuvres, and the bonuses that go into them."""

from collections.abc import Sequence
from typing import NamedTuple

from combat.d20.attack.weapons import is_ranged, single_attack
from combat.d20.checks import check_modifiers
from combat.d20.events import D20Event
from combat.d20.health.conditions import MODIFIERS
from combat.d20.sheet.kinds import size_steps, size_to_attack
from combat.d20.sheet.stats import listed_modifier, rolls_at_table, score_changes
from combat.d20.sheet.terms import Bonus, Manoeuvre, OtherStat, Rolls, Score
from combat.dice import Dice
from combat.engine.context import ActionContext, DiceSources
from combat.engine.events import CoreEvent, EventKind
from combat.engine.health.protections import passive_effects
from combat.engine.questions import require_number
from combat.engine.rolls import Modifier, Roll, at_the_table, roll_die, sheet_modifier, summed, total
from combat.engine.state.combatant import Combatant
from combat.sheets.model import LevelStat
from combat.text import Term

PER_SIZE = 4


class Contestant(NamedTuple):
    combatant: Combatant
    what: Term
    modifiers: Sequence[Modifier]

    def plus(self, *more: Modifier) -> "Contestant":
        return self._replace(modifiers=(*self.modifiers, *(each for each in more if each.value)))

    def roll(self, dice: Dice) -> Roll:
        return summed([roll_die(dice, 20), *self.modifiers])


def contest(
    context: ActionContext,
    attacker: Contestant,
    defender: Contestant,
    dice: DiceSources,
    won: EventKind,
    what: Term,
    text: str = "",
) -> int | None:
    """Tells the outcome. Returns by how much the attacker won, or `None` if it didn't, or nobody rolled.

    A tie goes to the higher bonus, and then to the defender.
    """
    one, other = attacker.combatant, defender.combatant
    if rolls_at_table(one) or rolls_at_table(other):
        context.add_event(D20Event.CONTEST_AT_TABLE, one, other, what=what)
        for each in (attacker, defender):
            roll = at_the_table(each.modifiers) if rolls_at_table(each.combatant) else each.roll(dice.attack)
            context.add_event(CoreEvent.CHECK, each.combatant, what=each.what, roll=roll)
        return None
    first, second = attacker.roll(dice.attack), defender.roll(dice.saves)
    margin = (first.total or 0) - (second.total or 0)
    wins = margin > 0 or (margin == 0 and total(attacker.modifiers) > total(defender.modifiers))
    if wins:
        context.add_event(won, one, other, text=text)
    else:
        context.add_event(D20Event.WITHSTOOD, one, other, what=what)
    context.add_event(CoreEvent.CHECK, one, what=attacker.what, roll=first)
    context.add_event(CoreEvent.CHECK, other, what=defender.what, roll=second)
    return margin if wins else None


def base_attack(combatant: Combatant) -> int:
    """The sheet's BAB. With none, it is worked back from the grapple bonus or the first melee weapon."""
    sheet, strength = combatant.sheet, listed_modifier(combatant, Score.STR)
    if OtherStat.BASE_ATTACK in sheet.numbers:
        return sheet.numbers[OtherStat.BASE_ATTACK]
    if OtherStat.GRAPPLE in sheet.numbers:
        return sheet.numbers[OtherStat.GRAPPLE] - strength - PER_SIZE * size_steps(sheet)
    for weapon, bonus in map(single_attack, sheet.weapons):
        if bonus is not None and not is_ranged(weapon):
            worked_out = max(0, bonus - weapon.enhancement - strength - size_to_attack(sheet))
            return min(worked_out, sheet.numbers.get(LevelStat.LEVEL, worked_out))
    return require_number(combatant, OtherStat.BASE_ATTACK)


def unarmed_attack(combatant: Combatant) -> int:
    return base_attack(combatant) + listed_modifier(combatant, Score.STR) + size_to_attack(combatant.sheet)


def grapple_contestant(combatant: Combatant) -> Contestant:
    """A grapple bonus on the sheet is taken to include the feats that are on it."""
    sheet, effects = combatant.sheet, MODIFIERS.on(combatant, Manoeuvre.GRAPPLE, Rolls.ATTACK)
    if OtherStat.GRAPPLE in sheet.numbers:
        feats = {each.name for each in sheet.abilities if each.is_passive and not each.toggle}
        effects = [e for e in effects if not (e.source in feats and e.change.what == Manoeuvre.GRAPPLE)]
        own = [sheet_modifier(combatant, OtherStat.GRAPPLE, sheet.numbers[OtherStat.GRAPPLE])]
    elif rolls_at_table(combatant):
        own = []
    else:
        own = [
            sheet_modifier(combatant, OtherStat.BASE_ATTACK, base_attack(combatant)),
            sheet_modifier(combatant, Score.STR, listed_modifier(combatant, Score.STR)),
            _for_size(combatant),
        ]
    changes = [each.as_modifier(each.change.amount) for each in effects]
    return Contestant(combatant, Manoeuvre.GRAPPLE, ()).plus(
        *own, *changes, *score_changes(combatant, Score.STR)
    )


def score_contestant(combatant: Combatant, score: Score, *modified_by: str) -> Contestant:
    """An ability check with size, for a trip or a bull rush."""
    own = Contestant(combatant, score, check_modifiers(combatant, score))
    return own.plus(_for_size(combatant), *MODIFIERS.modifiers(combatant, *modified_by))


def _for_size(combatant: Combatant) -> Modifier:
    return sheet_modifier(combatant, Bonus.SIZE, PER_SIZE * size_steps(combatant.sheet))


def is_too_large(attacker: Combatant, target: Combatant) -> bool:
    return size_steps(target.sheet) > size_steps(attacker.sheet) + 1


def is_safe(combatant: Combatant, manoeuvre: Manoeuvre) -> bool:
    """Whether it can try the manoeuvre without provoking."""
    held = (
        *(each.contents for each in combatant.effects),
        *(each.contents for each in passive_effects(combatant)),
    )
    return any(contents and manoeuvre in contents.safe for contents in held)
