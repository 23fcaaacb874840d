"""The `/attack` action: its cost, and the attack roll of each blow."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.dice.notation import largest_die
from combat.dice.source import impossible_face
from combat.engine.actions import Attack
from combat.engine.attack.engagement import add_engagement, begin_attack, target_objection
from combat.engine.attack.targets import group_targets, spread
from combat.engine.attack.weapons import use_ammunition, wield
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.effects import apply_effect
from combat.engine.map.movement import approach, follow_path, too_far
from combat.engine.map.positions import turn_towards
from combat.engine.rolls import Modifier
from combat.engine.secrets.revealing import reveal
from combat.engine.state.combatant import Combatant, Effect
from combat.sheets.model import Weapon
from combat.text import _
from combat.witcher.attack import fumbles
from combat.witcher.attack.declaration import Declaration, declare
from combat.witcher.attack.form import witcher_attack_form
from combat.witcher.attack.modifiers import AimedBlow, blow_count
from combat.witcher.attack.resolution import NO_DAMAGE_STYLES
from combat.witcher.attack.weapons import cannot_attack_with, delivery, weapon_reach
from combat.witcher.checks import declared_modifiers, fumble_margin, opposed_check, roll_check
from combat.witcher.defence.defending import ask_or_defend
from combat.witcher.health.conditions import incapacity
from combat.witcher.options import AutomaticCondition, Delivery, Style
from combat.witcher.sheet.stats import run_distance
from combat.witcher.sheet.terms import Skill
from combat.witcher.state import OpenAttack, set_counts, set_turn_use, turn_use
from combat.witcher.turns.economy import spend
from combat.witcher.turns.movement import move_objection

_FEINT_BONUS = 3


def attack(context: ActionContext, action: Attack) -> None:
    attackers = context.actors(action.who, together=action.together)
    if action.form:
        raise witcher_attack_form(context, action, attackers)
    if len(attackers) == 1 and len(action.chosen) == 1:
        action = replace(action, target=action.chosen[0], chosen=())
    declarations = [declare(context, attacker, action) for attacker in attackers]
    if len(declarations) > 1 or action.chosen:
        _attack_together(context, declarations)
    elif action.whole:
        context.refuse_unless_forced(declarations[0].turn_objection())
        _all_blows(context, declarations[0], declarations[0].choose_target())
    else:
        _next_blow(context, declarations[0], alone=True)


def extra_attack(
    context: ActionContext, attacker: Combatant, targets: Sequence[Combatant], weapon: Weapon
) -> None:
    """One blow that takes no action, at the first of the targets that it can reach."""
    blows = (AimedBlow(context.fight, attacker, target, weapon, Style.SINGLE) for target in targets)
    aimed = next((blow for blow in blows if not blow.objection()), None)
    if aimed and not (incapacity(attacker) or cannot_attack_with(attacker, weapon)):
        _roll_blow(context, aimed, (), alone=False)


def _attack_together(context: ActionContext, declarations: Sequence[Declaration]) -> None:
    """Every attacker who can reach engages first, so that the first blow already counts as surrounding."""
    # If none is able, all are kept, so that the refusal gives the reason and the GM can force it.
    able = [
        declaration
        for declaration in declarations
        if not (declaration.turn_objection() or declaration.weapon_objection())
    ] or declarations
    context.refuse_unless_forced(able[0].turn_objection())
    by_id = {declaration.attacker.id: declaration for declaration in able}
    targets = group_targets(context, able[0].action, able[0].attacker)
    shares = spread(
        [each.attacker for each in able], targets, lambda member, target: by_id[member.id].reaches(target)
    )
    able = [declaration for declaration in able if declaration.attacker.id in shares]
    for declaration in able:
        reveal(context, declaration.attacker)
        wield(declaration.attacker, declaration.weapon)
        if delivery(declaration.weapon) is Delivery.MELEE:
            add_engagement(declaration.attacker, shares[declaration.attacker.id])
    for declaration in able:
        member, target = declaration.attacker, shares[declaration.attacker.id]
        if target.out:
            target = next((each for each in targets if not each.out and declaration.reaches(each)), target)
        if declaration is able[0] or not (target.out or member.out or incapacity(member)):
            _all_blows(context, declaration, target)


def _all_blows(context: ActionContext, declaration: Declaration, target: Combatant) -> None:
    """Makes blows until the action has none left, or either combatant is down. Luck goes on the first."""
    attacker, action = declaration.attacker, replace(declaration.action, target=target.id)
    feints = declaration.style is Style.FEINT and not declaration.open_attack
    first = replace(action, location="", situation="", cover="") if feints else action
    _next_blow(context, declaration._replace(action=first), alone=False)
    while turn_use(context.fight, attacker).attack and not (
        target.out or attacker.out or incapacity(attacker)
    ):
        following = declare(context, attacker, replace(action, weapon="", luck=0))
        hindered = following.weapon_objection() or not following.reaches(target)
        if not following.open_attack or (hindered and not action.force):
            return
        _next_blow(context, following, alone=False)


def _next_blow(context: ActionContext, declaration: Declaration, *, alone: bool) -> None:
    """Makes one blow, and pays for the action if it is the first.

    `alone` is whether it is the command's only blow: only then can entered dice wait for its defence.
    """
    _context, action, attacker, weapon, style, open_attack = declaration
    context.refuse_unless_forced(declaration.turn_objection())
    target = declaration.choose_target(offer_weapons=open_attack is None)
    context.refuse_unless_forced(declaration.weapon_objection())
    context.refuse_unless_forced(target_objection(attacker, target))
    if open_attack is None:
        spend(context, attacker, declaration.cost, extra=action.extra)
        wield(attacker, weapon)
        interrupted = turn_use(context.fight, attacker).attack
        open_attack = OpenAttack(
            style, weapon.name, blow_count(weapon, style), extra=action.extra, then=interrupted
        )
    if style is Style.CHARGE and not _charge(context, declaration, target):
        return
    if style in NO_DAMAGE_STYLES:
        context.refuse_options("cover", using=style)
    aimed = declaration.aim_at(target)
    context.refuse_unless_forced(aimed.objection())
    added, feint_bonus = declared_modifiers(context, attacker, replace(action, extra=open_attack.extra)), 0
    if style is Style.FEINT and not open_attack.made:
        context.refuse_options("location", "situation", "cover", using=Style.FEINT)
        feint_bonus = _feint(context, attacker, target, added)
    else:
        _roll_blow(context, aimed, [*added, Modifier(Style.FEINT, open_attack.bonus)], alone=alone)
    disarmed = style is not Style.JOINT and cannot_attack_with(attacker, weapon)
    if attacker.out or incapacity(attacker):
        rest = None
    elif disarmed:
        rest = open_attack.then
    else:
        rest = open_attack.after_blow(feint_bonus)
    if context.fight.acting(attacker):
        set_turn_use(context.fight, attacker, attack=rest)


def _charge(context: ActionContext, declaration: Declaration, target: Combatant) -> bool:
    """Runs up to the target. Returns whether the attacker arrived."""
    attacker, distance = declaration.attacker, declaration.action.distance
    context.refuse_unless_forced(move_objection(attacker))
    if not (attacker.at and target.at):
        if distance is not None:
            context.refuse_unless_forced(
                too_far(attacker, distance - weapon_reach(declaration.weapon), run_distance(attacker))
            )
        return True
    context.refuse_options("distance", using=_("the map gives the distance"))
    path = approach(context, attacker, target, weapon_reach(declaration.weapon))
    context.refuse_unless_forced(too_far(attacker, path[-1].cost, run_distance(attacker)))
    arrived = follow_path(context, attacker, path)
    turn_towards(attacker, target)
    return arrived


def _feint(context: ActionContext, attacker: Combatant, target: Combatant, added: Sequence[Modifier]) -> int:
    """Rolls the feint. Returns the bonus for the second blow."""
    begin_attack(context, attacker, target, melee=True)
    fooled = opposed_check(context, Style.FEINT, (attacker, Skill.DECEIT), (target, Skill.AWARENESS), added)
    return _FEINT_BONUS if fooled else 0


def _roll_blow(context: ActionContext, aimed: AimedBlow, added: Sequence[Modifier], *, alone: bool) -> None:
    attacker, target, weapon = aimed.attacker, aimed.target, aimed.weapon
    modifiers = [*aimed.modifiers(), *added]  # before it turns to face the target
    begin_attack(context, attacker, target, melee=aimed.melee)
    roll = roll_check(attacker, modifiers, context.dice)
    context.add_event(CoreEvent.ATTACK_ROLL, attacker, what=weapon.name, roll=roll)
    if alone and roll.total is not None:
        _refuse_impossible_faces(context, aimed)
    if not aimed.melee:
        set_counts(attacker, aim=0)
    use_ammunition(attacker, weapon)
    if weapon.skill == Skill.CROSSBOW and not weapon.strikes:
        apply_effect(context, attacker, Effect(AutomaticCondition.UNLOADED, detail=weapon.name))
    ask_or_defend(context, attacker, target, aimed.blow(roll.total), context.entered_dice, keep_faces=alone)
    fumbled = fumbles.Fumble(context, attacker, target, weapon, context.bot_dice)
    fumbles.apply_fumble(fumbled, fumbles.attack_table(weapon), fumble_margin(roll))


def _refuse_impossible_faces(context: ActionContext, aimed: AimedBlow) -> None:
    """Checks the entered dice now: once the blow waits for a defence, it is too late to refuse them."""
    faces, weapon = list(context.dice.entered), aimed.weapon
    if faces and not aimed.location and (location := faces.pop(0)) > 10:
        raise impossible_face(location, 10)
    if faces and not (weapon.inflicts or aimed.attacker.sheet.abilities):
        expressions = (weapon.damage or "0", *(extra.dice for extra in weapon.extras))
        sides = max(6, *map(largest_die, expressions))  # a wound is rolled on d6s
        if max(faces) > sides:
            raise impossible_face(max(faces), sides)
