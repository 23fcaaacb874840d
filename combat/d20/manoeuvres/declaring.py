"""Beginning a manoeuvre: its target, the attack of opportunity that it provokes, and its touch attack."""

from msgspec.structs import replace

from combat.d20.attack.modifiers import AimedBlow
from combat.d20.attack.objections import behind_total_cover
from combat.d20.attack.opportunity import pop_provoked_damage, provoke_by_action
from combat.d20.attack.resolution import end_on_attack, roll_to_hit
from combat.d20.attack.weapons import default_weapon, reach, weapon_reach
from combat.d20.checks import declared_modifiers
from combat.d20.events import D20Event
from combat.d20.health.conditions import HELD, first_condition
from combat.d20.manoeuvres import grappling, shoving
from combat.d20.manoeuvres.contests import is_safe, unarmed_attack
from combat.d20.manoeuvres.holds import grapplers
from combat.d20.options import CoverDegree
from combat.d20.sheet.stats import rolls_at_table
from combat.d20.sheet.terms import Condition, Manoeuvre, OtherStat, Quality
from combat.d20.state import counts_of, set_counts
from combat.d20.turns.economy import objection, spend
from combat.engine.actions import Act
from combat.engine.attack.engagement import add_engagement, begin_attack, target_objection
from combat.engine.attack.targets import likely_targets
from combat.engine.context import ActionContext, DiceSources, Perform
from combat.engine.events import CoreEvent
from combat.engine.map.positions import positions_for
from combat.engine.state.abilities import TestResult
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.engine.turns.flow import prevented
from combat.refusals import Refusal
from combat.sheets.abilities.model import Attempt
from combat.sheets.abilities.terms import ActionType
from combat.sheets.model import Weapon
from combat.text import Phrase, _

_SPOILT_BY_DAMAGE = (Manoeuvre.GRAPPLE, Manoeuvre.DISARM)


def cannot_manoeuvre(fight: Fight, combatant: Combatant) -> Phrase | None:
    if why := objection(fight, combatant, ActionType.STANDARD):
        return why
    condition = first_condition(combatant, HELD)
    return prevented(combatant, condition) if condition else None


def declare(manoeuvre: Manoeuvre) -> Perform:
    return lambda context, attacker, action: _declare(context, attacker, manoeuvre, action)


def _declare(context: ActionContext, attacker: Combatant, manoeuvre: Manoeuvre, action: Act) -> None:
    target = context.target(action.target, likely_targets(context, attacker))
    if why := target_objection(attacker, target):
        raise Refusal(why)
    context.refuse_unless_forced(_objection(context.fight, attacker, target, manoeuvre))
    added, dice = declared_modifiers(context, action), context.entered_dice
    begin_attack(context, attacker, target, melee=True)
    add_engagement(target, attacker)
    if awaits := _provoke(context, attacker, target, manoeuvre):
        context.pause(replace(action, who=attacker.id, target=target.id), awaits)
        return
    hurt = pop_provoked_damage(context.fight, attacker)
    spend(context, attacker, ActionType.STANDARD)
    if hurt and manoeuvre in _SPOILT_BY_DAMAGE:
        context.add_event(D20Event.SPOILT, attacker, what=manoeuvre)
    elif manoeuvre is Manoeuvre.BULL_RUSH:
        shoving.bull_rush(context, attacker, target, dice, added)
    elif manoeuvre is Manoeuvre.DISARM:
        shoving.disarm(context, attacker, target, dice, added, risky=True)
    elif not _touches(context, attacker, target, manoeuvre):
        pass
    elif manoeuvre is Manoeuvre.TRIP:
        shoving.trip(context, attacker, target, dice, added, risky=True)
    else:
        grappling.get_hold(context, attacker, target, dice, added)
    end_on_attack(context, attacker)


def _objection(fight: Fight, attacker: Combatant, target: Combatant, manoeuvre: Manoeuvre) -> Phrase | None:
    """Only for what everyone can see. What the target's sheet prevents is found out by trying."""
    if manoeuvre is Manoeuvre.TRIP and target.has(Condition.PRONE):
        return _("{name} is prone already.", name=target.name)
    if target.has(CoverDegree.TOTAL):
        return behind_total_cover(target)
    if manoeuvre is Manoeuvre.DISARM:
        metres = weapon_reach(attacker, default_weapon(attacker, melee=True))
    else:
        metres = (
            1 if manoeuvre is Manoeuvre.BULL_RUSH else max(1, attacker.sheet.numbers.get(OtherStat.REACH, 1))
        )
    return positions_for(fight, reach).objection(attacker, target, metres)


def _provoke(
    context: ActionContext, attacker: Combatant, target: Combatant, manoeuvre: Manoeuvre
) -> list[int]:
    """A bull rush provokes everyone who threatens the attacker, and the others only their target."""
    grabs = any(Attempt(Manoeuvre.GRAB) in each.results for each in attacker.sheet.abilities)
    if is_safe(attacker, manoeuvre) or (grabs and manoeuvre is Manoeuvre.GRAPPLE):
        pop_provoked_damage(context.fight, attacker)  # forgets the damage that an earlier action provoked
        return []
    return provoke_by_action(context, attacker, None if manoeuvre is Manoeuvre.BULL_RUSH else target)


def _touches(context: ActionContext, attacker: Combatant, target: Combatant, manoeuvre: Manoeuvre) -> bool:
    """No roll is needed to join a grapple. With no sheet, it is left to the table with the rest."""
    joins = manoeuvre is Manoeuvre.GRAPPLE and grapplers(context.fight, target)
    if joins or rolls_at_table(attacker) or rolls_at_table(target):
        return True
    hand = Weapon(manoeuvre, traits=(Quality.TOUCH,))
    aimed = AimedBlow(context.fight, attacker, target, hand, unarmed_attack(attacker), ignores_grapple=True)
    result = roll_to_hit(context, aimed, aimed.modifiers(), can_be_critical=False, hit=D20Event.TOUCHES)
    return result is not TestResult.NOTHING


def attempt(
    context: ActionContext, user: Combatant, target: Combatant, manoeuvre: str, dice: DiceSources
) -> None:
    """An ability's free try, which needs no touch attack, and neither provokes nor can be turned back."""
    if is_done_already(context.fight, user, target, manoeuvre):
        return
    if manoeuvre == Manoeuvre.GRAB:
        grappling.get_hold(context, user, target, dice, by_hit=True)
    elif manoeuvre == Manoeuvre.TRIP:
        shoving.trip(context, user, target, dice)
    elif manoeuvre == Manoeuvre.DISARM:
        shoving.disarm(context, user, target, dice)
    else:
        shoving.bull_rush(context, user, target, dice)


def is_done_already(fight: Fight, user: Combatant, target: Combatant, manoeuvre: str) -> bool:
    """Whether the manoeuvre is pointless: the target has fallen, or is already held or prone."""
    if target.hp.maximum and target.hp.value < 0:
        return True
    if manoeuvre == Manoeuvre.GRAB:
        return target in grapplers(fight, user)
    return manoeuvre == Manoeuvre.TRIP and target.has(Condition.PRONE)


def cannot_pick_up(fight: Fight, combatant: Combatant) -> Phrase | None:
    if not counts_of(combatant).dropped:
        return _("{name} has dropped no weapon.", name=combatant.name)
    condition = first_condition(combatant, HELD)
    return prevented(combatant, condition) if condition else objection(fight, combatant, ActionType.MOVE)


def pick_up(context: ActionContext, combatant: Combatant, action: Act) -> None:
    """A move action, which provokes."""
    if awaits := provoke_by_action(context, combatant):
        context.pause(replace(action, who=combatant.id), awaits)
        return
    spend(context, combatant, ActionType.MOVE)
    for name in counts_of(combatant).dropped:
        context.add_event(CoreEvent.DOES_THIS, combatant, what=_("takes in hand"), text=name)
    set_counts(combatant, dropped=())
