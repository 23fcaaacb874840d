"""What the blue button chooses in a d20 fight: the weapon, the attack, and taking an opportunity."""

from collections.abc import Sequence

from combat.d20.attack import opportunity
from combat.d20.attack.attacking import attack, cannot_begin
from combat.d20.attack.modifiers import AimedBlow
from combat.d20.attack.objections import blow_objection, out_of_reach
from combat.d20.attack.weapons import (
    ListedAttack,
    attacks_of,
    default_weapon,
    fits_a_grapple,
    full_attack,
    is_dropped,
    is_ranged,
    reach,
    single_attack,
    weapons_of,
)
from combat.d20.health.hit_points import down
from combat.d20.manoeuvres.holds import grapplers
from combat.d20.options import Activity, AutomaticCondition, Style
from combat.d20.sheet.terms import Condition
from combat.d20.state import counts_of, turn_use
from combat.d20.turns.activities import activity_objection
from combat.d20.turns.economy import cannot_act
from combat.engine.actions import Act, Attack
from combat.engine.attack.weapons import ammunition
from combat.engine.context import ActionContext
from combat.engine.map.positions import positions_for
from combat.engine.ruleset import AutoRules
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Decision, Fight
from combat.sheets.abilities.terms import Trigger
from combat.sheets.model import Weapon
from combat.text import Text, _


def _prepare(fight: Fight, actor: Combatant) -> Act | None:
    """Standing up, picking up a weapon, and what a grappler does in place of an attack."""
    counts = counts_of(actor)
    if (
        not (counts.grapplers or counts.dropped or actor.has(Condition.PRONE))
        or turn_use(fight, actor).attack
    ):
        return None
    for activity in (Activity.STAND, Activity.PICK_UP, *_in_a_grapple(fight, actor)):
        if not activity_objection(fight, actor, activity):
            # With one opponent it is the same action as the grey button's, which is then not shown.
            held = grapplers(fight, actor) if activity is Activity.HURT else []
            return Act(who=actor.id, action=activity, target=held[0].id if len(held) > 1 else "")
    return None


def _in_a_grapple(fight: Fight, actor: Combatant) -> list[Activity]:
    """Nothing, if it does better to attack with a weapon."""
    if not (held := grapplers(fight, actor)):
        return []
    if not actor.opposes(held[0]):
        return [Activity.LET_GO, Activity.ESCAPE]
    if actor.has(Condition.PINNED):
        return [Activity.ESCAPE]
    squeezes = any(ability.trigger is Trigger.ON_GRAPPLE for ability in actor.sheet.abilities)
    if squeezes:
        return [Activity.HURT]
    return [] if _weapons(fight, actor, held[0]) else [Activity.ESCAPE, Activity.HURT]


def _weapons(fight: Fight, attacker: Combatant, _target: Combatant) -> list[Weapon]:
    """The weapon in hand, but a melee one in melee, where a shot would provoke."""
    held = default_weapon(attacker)
    threatened = is_ranged(held) and bool(positions_for(fight, reach).melee_enemies(attacker))
    grappling = bool(grapplers(fight, attacker))
    loaded = [
        weapon
        for weapon in weapons_of(attacker)
        if ammunition(attacker, weapon) != 0
        and not is_dropped(attacker, weapon)
        and (not grappling or fits_a_grapple(weapon))
    ]
    return sorted(loaded, key=lambda weapon: (threatened and is_ranged(weapon), weapon != held))


def _attack(fight: Fight, attacker: Combatant, target: Combatant, weapon: Weapon) -> Attack | None:
    """A full attack where it gives more blows. One that is rolled at the table is left to the players."""
    number = weapons_of(attacker).index(weapon) + 1
    if open_attack := turn_use(fight, attacker).attack:
        style, blows = open_attack.style, attacks_of(attacker, weapon, open_attack.style)
        if number != open_attack.weapon or not blows or cannot_act(fight, attacker):
            return None
        blow = blows[min(open_attack.made, len(blows) - 1)]
    elif len(listed := full_attack(attacker, weapon)) > 1 and not cannot_begin(fight, attacker, Style.FULL):
        style, blow = Style.FULL, listed[0]
    elif not cannot_begin(fight, attacker, Style.SINGLE):
        style, blow = Style.SINGLE, single_attack(weapon)
    else:
        return None
    if not _can_land(fight, attacker, target, blow, style):
        return None
    return Attack(who=attacker.id, target=target.id, weapon=number, style=style)


def _can_land(fight: Fight, attacker: Combatant, target: Combatant, blow: ListedAttack, style: Style) -> bool:
    aimed = AimedBlow(fight, attacker, target, *blow, style)
    return not (blow_objection(aimed) or out_of_reach(aimed))


def _answer_label(fight: Fight, decisions: Sequence[Decision]) -> Text:
    if any(decision.who != decisions[0].who for decision in decisions):
        return Style.OPPORTUNITY
    return _("{action}: {name}", action=Style.OPPORTUNITY, name=fight.combatants[decisions[0].who].name)


def _answer(context: ActionContext, decision: Decision) -> None:
    fight = context.fight
    attacker, target = fight.combatants[decision.who], fight.combatants[decision.about[0]]
    blow = single_attack(default_weapon(attacker, melee=True))
    if opportunity.objection(fight, attacker) or not _can_land(
        fight, attacker, target, blow, Style.OPPORTUNITY
    ):
        opportunity.let_pass(context, decision)
    else:
        attack(context, Attack(who=attacker.id, target=target.id, style=Style.OPPORTUNITY))


AUTO = AutoRules(
    fallen=lambda combatant: combatant.has(AutomaticCondition.DYING) or down(combatant),
    prepare=_prepare,
    weapons=_weapons,
    attack=_attack,
    answer_label=_answer_label,
    answer=_answer,
)
