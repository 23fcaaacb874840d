"""The run that comes before a charge's attack."""

from combat.d20.attack.modifiers import AimedBlow
from combat.d20.attack.weapons import weapon_reach
from combat.d20.health.conditions import NO_CHARGE, first_condition
from combat.d20.options import AutomaticCondition, Style
from combat.d20.state import OpenAttack, set_turn_use
from combat.d20.turns.economy import cannot_move, fits, mark_moved, objection, spend
from combat.d20.turns.movement import leave_melee, speed
from combat.engine.actions import Attack
from combat.engine.context import ActionContext
from combat.engine.health.effects import apply_effect
from combat.engine.map.movement import approach, follow_path, too_far
from combat.engine.state.combatant import Combatant, Effect
from combat.engine.state.fight import Fight
from combat.engine.turns.flow import prevented
from combat.grid.paths import Path
from combat.refusals import Refusal
from combat.sheets.abilities.terms import ActionType
from combat.text import Phrase, _

_MIN_METRES = 2


def cannot_charge(fight: Fight, combatant: Combatant) -> Phrase | None:
    if condition := first_condition(combatant, NO_CHARGE):
        return prevented(combatant, condition)
    return objection(fight, combatant, Style.CHARGE) or cannot_move(fight, combatant)


def run_charge(context: ActionContext, aimed: AimedBlow, open_attack: OpenAttack, action: Attack) -> bool:
    """Pays for a charge and moves. Returns whether the attacker arrived; if not, `action` is paused."""
    fight, attacker, target = context.fight, aimed.attacker, aimed.target
    path = _charge_path(context, aimed) if attacker.at and target.at else None
    metres = path[-1].cost if path else action.distance
    if metres is None and target.id in attacker.engaging:
        metres = 0
    if metres is not None and metres < _MIN_METRES:
        context.refuse_unless_forced(_("A charge needs at least 2 m to run."))
    elif metres is not None:
        most = speed(attacker) * (2 if fits(fight, attacker, ActionType.FULL) else 1)
        context.refuse_unless_forced(too_far(attacker, metres, most))
    long = metres is not None and metres >= _MIN_METRES and metres > speed(attacker)
    spend(context, attacker, ActionType.FULL if long else Style.CHARGE)
    mark_moved(fight, attacker)
    apply_effect(context, attacker, Effect(AutomaticCondition.CHARGING, ends=fight.clock.later(1)))
    if fight.acting(attacker):
        set_turn_use(fight, attacker, attack=open_attack)
    if path:
        return follow_path(context, attacker, path, then=action)
    if awaits := leave_melee(context, attacker):
        context.pause(action, awaits)
    return not awaits


def _charge_path(context: ActionContext, aimed: AimedBlow) -> Path:
    """A straight path to the target. If there is none, the GM can force a crooked one."""
    attacker, target, reach = aimed.attacker, aimed.target, weapon_reach(aimed.attacker, aimed.weapon)
    try:
        return approach(context, attacker, target, reach, straight=True)
    except Refusal as refusal:
        context.refuse_unless_forced(refusal.why)
    return approach(context, attacker, target, reach)
