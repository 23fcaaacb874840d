"""Settling a trip, a bull rush or a disarm."""

from collections.abc import Sequence

from combat.d20.attack.attacking import extra_attack
from combat.d20.attack.weapons import default_weapon, is_dropped, is_ranged, single_attack
from combat.d20.events import D20Event
from combat.d20.health.conditions import MODIFIERS, incapacity
from combat.d20.health.immunities import is_immune
from combat.d20.manoeuvres.contests import (
    PER_SIZE,
    Contestant,
    contest,
    is_safe,
    is_too_large,
    score_contestant,
    unarmed_attack,
)
from combat.d20.options import Reason
from combat.d20.sheet.kinds import is_solid, size_steps
from combat.d20.sheet.standard_weapons import LIGHT, PART_OF_THE_BODY, TWO_HANDED, standard_name
from combat.d20.sheet.stats import knack, rolls_at_table, score_changes
from combat.d20.sheet.terms import Bonus, Condition, Knack, Manoeuvre, Rolls, Score
from combat.d20.state import counts_of, set_counts
from combat.engine.abilities.results import push
from combat.engine.context import ActionContext, DiceSources
from combat.engine.events import CoreEvent
from combat.engine.health.effects import apply_effect
from combat.engine.map.routes import Routes
from combat.engine.rolls import CommonReason, Modifier, sheet_modifier, total
from combat.engine.state.combatant import Combatant, Effect
from combat.grid import masks
from combat.grid.notation import cell_name
from combat.sheets.bounds import MAX_BONUSES, MAX_ITEMS

_MARGIN_PER_METRE = 5


def trip(
    context: ActionContext,
    attacker: Combatant,
    target: Combatant,
    dice: DiceSources,
    added: Sequence[Modifier] = (),
    *,
    risky: bool = False,
) -> None:
    """If a `risky` one fails, the target tries to trip the attacker in turn."""
    if _cannot_budge(attacker, target) or is_immune(target, Condition.PRONE):
        context.add_event(CoreEvent.UNAFFECTED, target, what=Manoeuvre.TRIP)
        return
    scores = [score for score in (Score.STR, Score.DEX) if score in target.sheet.numbers] or [Score.STR]
    steadiest = max(
        (score_contestant(target, s, Knack.STABILITY) for s in scores), key=lambda way: total(way.modifiers)
    )
    own = score_contestant(attacker, Score.STR, Manoeuvre.TRIP).plus(*added)
    if contest(context, own, steadiest, dice, D20Event.TRIPS, Manoeuvre.TRIP) is not None:
        apply_effect(context, target, Effect(Condition.PRONE))
        for _attack in range(min(MAX_BONUSES, knack(attacker, Knack.AFTER_TRIP)) if risky else 0):
            extra_attack(context, attacker, [target], default_weapon(attacker, melee=True))
    elif risky and _can_answer(target, attacker) and not attacker.has(Condition.PRONE):
        trip(context, target, attacker, DiceSources(dice.saves, dice.attack))


def bull_rush(
    context: ActionContext,
    attacker: Combatant,
    target: Combatant,
    dice: DiceSources,
    added: Sequence[Modifier] = (),
) -> None:
    if _cannot_budge(attacker, target):
        context.add_event(CoreEvent.UNAFFECTED, target, what=Manoeuvre.BULL_RUSH)
        return
    own = score_contestant(attacker, Score.STR, Manoeuvre.BULL_RUSH).plus(*added)
    other = score_contestant(target, Score.STR, Knack.STABILITY)
    if (margin := contest(context, own, other, dice, D20Event.RUSHES, Manoeuvre.BULL_RUSH)) is not None:
        start = target.at
        push(context, target, attacker.at, 1 + margin // _MARGIN_PER_METRE, attacker)
        if start and target.at and target.at != start:
            _follow(context, attacker, target.at[0] - start[0], target.at[1] - start[1])


def _follow(context: ActionContext, attacker: Combatant, east: int, south: int) -> None:
    if attacker.at and context.fight.board:
        routes, cell = Routes(context, attacker.side), (attacker.at[0] + east, attacker.at[1] + south)
        routes.vacate(attacker)
        if cell in context.fight.board and routes.free(attacker) & masks.bit(cell):
            attacker.at = cell
            context.add_event(CoreEvent.MOVES, attacker, text=cell_name(cell))


def disarm(
    context: ActionContext,
    attacker: Combatant,
    target: Combatant,
    dice: DiceSources,
    added: Sequence[Modifier] = (),
    *,
    risky: bool = False,
) -> None:
    """If a `risky` one fails, the target tries to disarm the attacker in turn."""
    if not (_can_be_disarmed(target) and is_solid(attacker.sheet)):
        context.add_event(CoreEvent.UNAFFECTED, target, what=Manoeuvre.DISARM)
        return
    weapon = default_weapon(target)
    own = _disarm_contestant(attacker, target, melee=True).plus(
        *MODIFIERS.modifiers(attacker, Manoeuvre.DISARM), *added
    )
    other = _disarm_contestant(target, attacker, melee=False)
    if contest(context, own, other, dice, D20Event.DISARMS, Manoeuvre.DISARM, weapon.name) is not None:
        set_counts(target, dropped=(*counts_of(target).dropped, weapon.name)[-MAX_ITEMS:])
        return
    exposed = risky and _can_be_disarmed(attacker) and not is_safe(attacker, Manoeuvre.DISARM)
    if exposed and _can_answer(target, attacker) and not is_ranged(weapon):
        disarm(context, target, attacker, DiceSources(dice.saves, dice.attack))


def _can_be_disarmed(combatant: Combatant) -> bool:
    weapon = default_weapon(combatant)
    attached = standard_name(weapon) in PART_OF_THE_BODY or is_dropped(combatant, weapon)
    return (
        is_solid(combatant.sheet)
        and not attached
        and (bool(combatant.sheet.weapons) or rolls_at_table(combatant))
    )


def _disarm_contestant(combatant: Combatant, other: Combatant, *, melee: bool) -> Contestant:
    """A disarm's attack roll: +4 for each size larger, +4 with a two-handed weapon, -4 with a light one."""
    weapon, bonus = single_attack(default_weapon(combatant, melee=melee))
    name, unarmed = standard_name(weapon), is_dropped(combatant, weapon) or (melee and is_ranged(weapon))
    if (bonus is None or unarmed) and not rolls_at_table(combatant):
        bonus = unarmed_attack(combatant)
    grip = -4 if unarmed or is_ranged(weapon) or name in LIGHT else 4 if name in TWO_HANDED else 0
    larger = max(0, size_steps(combatant.sheet) - size_steps(other.sheet))
    return Contestant(combatant, Rolls.ATTACK, ()).plus(
        sheet_modifier(combatant, Reason.ATTACK, bonus or 0),
        sheet_modifier(combatant, CommonReason.WEAPON, grip),
        Modifier(Bonus.SIZE, PER_SIZE * larger, secret=combatant.npc or other.npc),
        *MODIFIERS.modifiers(combatant, Rolls.ATTACK, Rolls.MELEE_ATTACK),
        *score_changes(combatant, Score.STR),
    )


def _cannot_budge(attacker: Combatant, target: Combatant) -> bool:
    return is_too_large(attacker, target) or not (is_solid(attacker.sheet) and is_solid(target.sheet))


def _can_answer(defender: Combatant, attacker: Combatant) -> bool:
    return not (incapacity(defender) or rolls_at_table(defender) or rolls_at_table(attacker))
