"""Rolling the defence against a blow, and applying the outcome."""

from collections.abc import Sequence

from combat.dice import Dice
from combat.engine.abilities.running import after_test, versus_of
from combat.engine.abilities.triggers import run_triggers
from combat.engine.attack.engagement import end_engagements, engaged_with
from combat.engine.attack.weapons import in_hand
from combat.engine.context import ActionContext, DiceSources
from combat.engine.events import CoreEvent
from combat.engine.health.effects import apply_effect, remove_conditions
from combat.engine.health.modifiers import Versus
from combat.engine.map.positions import bodies
from combat.engine.rolls import Modifier, Roll, summed
from combat.engine.state.abilities import TestResult
from combat.engine.state.combatant import Combatant, Effect
from combat.grid.measure import distance
from combat.sheets.abilities.model import Harm
from combat.sheets.model import Weapon
from combat.witcher.attack import fumbles
from combat.witcher.attack.damage import Hit
from combat.witcher.attack.on_hit import apply_hit
from combat.witcher.attack.weapons import arms_holding, damage_weapon
from combat.witcher.checks import fumble_margin, roll_check
from combat.witcher.defence.choices import (
    NO_DEFENCE,
    UNDEFENDED,
    DefenceChoice,
    defence_cost,
    defence_modifiers,
    pending_defences,
    undefended_dc,
)
from combat.witcher.events import WitcherEvent
from combat.witcher.health.hit_points import inflict, update_conditions
from combat.witcher.health.locations import Location
from combat.witcher.health.wounds import severity
from combat.witcher.options import AutomaticCondition, Style
from combat.witcher.sheet.terms import Condition, Defence, Quality
from combat.witcher.state import RolledBlow, counts_of, set_counts

NO_DAMAGE_STYLES = (Style.TRIP, Style.DISARM)


def margin(attack: int, defence: int, choice: DefenceChoice) -> int | None:
    """By how much a blow hits, or `None` if it doesn't: ties go to the defender."""
    if attack <= defence:
        return None
    return attack - (max(UNDEFENDED, defence) if choice == NO_DEFENCE else defence)


def hit_of(attacker: Combatant, defender: Combatant, weapon: Weapon, blow: RolledBlow) -> Hit:
    pair = bodies(attacker, defender)
    aim = Location(blow.location) if blow.location else None
    return Hit.with_weapon(attacker, defender, weapon)._replace(
        aim=aim, style=blow.style, cover=blow.cover, metres=distance(*pair) if pair else None
    )


def on_the_arm(hit: Hit, choice: DefenceChoice) -> Hit:
    """The same hit, moved to the arm that blocked it."""
    return hit._replace(aim=arms_holding(hit.victim, choice.item)[0])


def resolve_blow(
    context: ActionContext,
    attacker: Combatant,
    defender: Combatant,
    blow: RolledBlow,
    choice: DefenceChoice,
    dice: DiceSources,
    added: Sequence[Modifier] = (),
) -> None:
    versus = versus_of(context, blow.activation) if blow.activation else Versus(attacker)
    roll = _roll_defence(context, defender, blow, choice, dice.saves, added, versus)
    paid = _pay_for_defence(defender) if choice != NO_DEFENCE else 0
    if roll.total is None:
        context.add_event(CoreEvent.AT_THE_TABLE, defender, what=choice.defence)
    elif blow.total is None:
        context.add_event(WitcherEvent.DEFENDS, defender, what=choice.defence, amount=roll.total)
    elif (hit_margin := margin(blow.total, roll.total, choice)) is not None:
        _hit(context, attacker, defender, blow, hit_margin, dice)
    elif choice == NO_DEFENCE:
        context.add_event(CoreEvent.MISS, attacker, defender)
    else:
        _defence_succeeds(context, attacker, defender, blow, choice, dice)
    if paid:
        _report_cost(context, defender, paid)
    update_conditions(context, defender, dice.saves)
    # The fumble comes last, since a card tells all that follows on the fumble's line.
    fumbled = fumbles.Fumble(context, defender, attacker, choice.item, dice.saves)
    fumbles.apply_fumble(fumbled, fumbles.DEFENDING[choice.defence], fumble_margin(roll))
    if not blow.activation:  # an ability runs them once it has reached all its targets
        run_triggers(context)


def _roll_defence(
    context: ActionContext,
    defender: Combatant,
    blow: RolledBlow,
    choice: DefenceChoice,
    dice: Dice,
    added: Sequence[Modifier],
    versus: Versus,
) -> Roll:
    if choice == NO_DEFENCE:
        roll = summed(undefended_dc(context.fight, defender, blow))
        context.add_event(WitcherEvent.TO_BEAT, defender, roll=roll)
        return roll
    roll = roll_check(
        defender, [*defence_modifiers(context.fight, defender, blow, choice, versus), *added], dice
    )
    context.add_event(CoreEvent.CHECK, defender, what=choice.defence, roll=roll)
    return roll


def _pay_for_defence(defender: Combatant) -> int:
    """Returns the STA paid. A defence that the GM forces with no STA left costs nothing."""
    cost = defence_cost(defender)
    paid = cost if defender.sta.has_at_least(cost) else 0
    defender.sta = defender.sta.plus(-paid)
    set_counts(defender, defences=counts_of(defender).defences + 1)
    return paid


def _report_cost(context: ActionContext, defender: Combatant, paid: int) -> None:
    """Merges the STA cost of all this action's defences into one event, placed after their outcomes."""
    pays = WitcherEvent.PAYS.name
    for event in context.events:
        if event.kind == pays and event.who and event.who.id == defender.id:
            context.events.remove(event)
            paid += event.amount or 0
            break
    context.add_event(WitcherEvent.PAYS, defender, amount=paid, pool=None if defender.npc else defender.sta)


def _hit(
    context: ActionContext,
    attacker: Combatant,
    defender: Combatant,
    blow: RolledBlow,
    hit_margin: int,
    dice: DiceSources,
) -> None:
    if blow.activation:
        if not any(isinstance(result, Harm) for result in blow.activation.current.results):
            context.add_event(CoreEvent.HIT, attacker, defender)
        after_test(context, blow.activation, defender, TestResult.REACHED, dice)
    elif blow.style in NO_DAMAGE_STYLES:
        _trip_or_disarm(context, attacker, defender, Style(blow.style))
    elif blow.weapon:
        apply_hit(context, hit_of(attacker, defender, blow.weapon, blow), dice, severity(hit_margin))


def _trip_or_disarm(context: ActionContext, attacker: Combatant, defender: Combatant, style: Style) -> None:
    context.add_event(WitcherEvent.HIT_AT, attacker, defender, what=style)
    remove_conditions(context, defender, Condition.STUNNED)
    if style is Style.TRIP:
        inflict(context, defender, Effect(Condition.PRONE))
    else:
        held = in_hand(defender)
        apply_effect(context, defender, Effect(AutomaticCondition.DROPPED, detail=held.name if held else ""))


def _defence_succeeds(
    context: ActionContext,
    attacker: Combatant,
    defender: Combatant,
    blow: RolledBlow,
    choice: DefenceChoice,
    dice: DiceSources,
) -> None:
    context.add_event(WitcherEvent.AVOIDED, defender, attacker, what=choice.defence)
    if choice.defence is Defence.BLOCK:
        damage_weapon(context, defender, choice.item, 2 if Quality.CRUSHING in blow.situation else 1)
    elif choice.defence is Defence.PARRY:
        inflict(context, attacker, Effect(Condition.STAGGERED))
    elif choice.defence is Defence.REPOSITION and not defender.has(Condition.GRAPPLED):
        _reposition(context, defender)
    elif choice.defence is Defence.ARM_BLOCK and blow.weapon and blow.style not in NO_DAMAGE_STYLES:
        apply_hit(context, on_the_arm(hit_of(attacker, defender, blow.weapon, blow), choice), dice)
    if blow.activation:
        after_test(context, blow.activation, defender, TestResult.RESISTED, dice)


def _reposition(context: ActionContext, defender: Combatant) -> None:
    """On a map, allows a move. With no map, a player disengages from all but those with blows pending."""
    fight = context.fight
    if defender.at:
        set_counts(defender, repositioned=fight.turn_serial)
        context.add_event(WitcherEvent.MAY_MOVE, defender)
    elif not defender.npc:
        attacker_ids = {decision.about[0] for decision in pending_defences(fight).get(defender.id, ())}
        if any(other.id not in attacker_ids and not other.hidden for other in engaged_with(fight, defender)):
            end_engagements(fight, defender, but=attacker_ids)
            context.add_event(CoreEvent.DISENGAGED, defender)
