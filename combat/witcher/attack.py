"""The attack action: paying for it, and making its blows one at a time."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.dice.notation import largest_die
from combat.dice.source import impossible
from combat.engine.actions import Attack
from combat.engine.combatant import Combatant, Effect
from combat.engine.effects import put
from combat.engine.encounter import Flurry
from combat.engine.engagement import press, set_upon
from combat.engine.events import Core
from combat.engine.gear import weapon_choice, wield
from combat.engine.movement import approach, set_out, too_far
from combat.engine.play import Play
from combat.engine.rolls import Modifier
from combat.engine.roster import reveal
from combat.grid.board import Cover
from combat.sheets.model import Weapon
from combat.witcher import fumbles
from combat.witcher.conditions import incapacity
from combat.witcher.contests import contest
from combat.witcher.defence import deliver
from combat.witcher.economy import EXTRA_PENALTY, Cost, can_act, objection, spend
from combat.witcher.footwork import rooted
from combat.witcher.locations import Location, body, counterpart
from combat.witcher.stats import declared, fumble, roll_check, rolls_at_table, run
from combat.witcher.strike import Strike, blows, styles
from combat.witcher.terms import Skill
from combat.witcher.upkeep import AIM
from combat.witcher.weapons import ammunition_key, arms, chosen, delivery, length, unready
from combat.witcher.words import Cone, Delivery, Helmet, Situation, State, Style
from combat.words import Refusal, _

SITUATIONS = (*Situation, *Cone, *Helmet)
_FEINT = 3


def attack(play: Play, action: Attack) -> None:
    attackers = play.actors(action.who, together=action.together)
    if len(attackers) > 1:
        _attack_together(play, attackers, action)
    else:
        _next_blow(play, attackers[0], action, alone=True)


def _attack_together(play: Play, group: Sequence[Combatant], action: Attack) -> None:
    """All close in first, so that the first blow already meets a surrounded defender."""
    fight = play.fight
    able = [member for member in group if action.extra or can_act(fight, member)] or list(group)
    target = play.target(action.target, fight.enemies(able[0]))
    if not (action.style and play.choose(action.style, Style) is Style.CHARGE):
        able = [
            m for m in able if not _aim(play, m, target, *_arm(play, m, action)[:2], action).objection()
        ] or able
    for member in able:
        weapon = _arm(play, member, action)[0]
        reveal(play, member)
        wield(member, weapon)
        if delivery(weapon) is Delivery.MELEE:
            press(member, target)
    action = replace(action, target=target.id)
    for member in able:
        if not target.out:
            _next_blow(play, member, action, alone=False)
        while fight.progress(member).flurry and not (
            target.out or unready(member, _arm(play, member, action)[0])
        ):
            _next_blow(play, member, replace(action, luck=0), alone=False)


def _arm(play: Play, attacker: Combatant, action: Attack) -> tuple[Weapon, Style, Flurry | None]:
    """The weapon and style, and the action that this blow belongs to if it doesn't begin a new one."""
    flurry = play.fight.progress(attacker).flurry
    style = play.choose(action.style, Style) if action.style else None
    if flurry and style in (None, flurry.style) and (flurry.extra or not action.extra):
        first = chosen(play, attacker, flurry.weapon)
        if flurry.style == Style.JOINT:
            return _second_weapon(play, attacker, first, action), Style.JOINT, flurry
        if action.weapon == "" or chosen(play, attacker, action.weapon) == first:
            return first, Style(flurry.style), flurry
    weapon = chosen(play, attacker, action.weapon)
    return weapon, style or styles(weapon)[0], None


def _second_weapon(play: Play, attacker: Combatant, first: Weapon, action: Attack) -> Weapon:
    others = [weapon for weapon in arms(attacker) if weapon != first and delivery(weapon) is Delivery.MELEE]
    second = chosen(play, attacker, action.weapon) if action.weapon != "" else next(iter(others), first)
    if second not in others and not rolls_at_table(attacker):
        play.forbid(_("A joint attack's second blow is made with another melee weapon."))
    return second


def _aim(
    play: Play, attacker: Combatant, target: Combatant, weapon: Weapon, style: Style, action: Attack
) -> Strike:
    location = play.choose(action.location, Location) if action.location else None
    if location and not rolls_at_table(target):
        location = counterpart(target, location)
        if location not in body(target):
            raise Refusal(_("{name} has no {location}.", name=target.name, location=location))
    situation = play.choose_all(action.situation, SITUATIONS)
    cover = play.choose(action.cover, Cover) if action.cover else ""
    return Strike(play.fight, attacker, target, weapon, style, location, situation, cover, action.distance)


def _next_blow(play: Play, attacker: Combatant, action: Attack, *, alone: bool) -> None:
    fight = play.fight
    weapon, style, flurry = _arm(play, attacker, action)
    cost = Cost.WHOLE if style is Style.CHARGE else Cost.ACTION
    if flurry is None:
        play.forbid(objection(fight, attacker, cost, extra=action.extra, attack=True))
    candidates = [
        enemy for enemy in fight.enemies(attacker) if fight.begun or attacker.id in enemy.unaware_of
    ]
    target = play.target(action.target, candidates, None if flurry else weapon_choice(arms(attacker), weapon))
    if style not in styles(weapon):
        play.forbid(
            _(
                "{weapon} can't be used that way. Possible: {styles}.",
                weapon=weapon.name,
                styles=styles(weapon),
            )
        )
    play.forbid(unready(attacker, weapon))
    if target is attacker or target.out:
        play.forbid(_("{name} can't be the target.", name=target.name))
    if flurry is None:
        spend(play, attacker, cost, extra=action.extra)
        flurry = Flurry(style, weapon.name, blows(weapon, style), extra=action.extra)
    if style is Style.CHARGE and not _charge(play, attacker, target, weapon):
        return
    strike = _aim(
        play,
        attacker,
        target,
        weapon,
        style,
        replace(action, distance=None) if style is Style.CHARGE else action,
    )
    play.forbid(strike.objection())
    if style is not Style.JOINT:
        wield(attacker, weapon)
    added = [*declared(play, attacker, action), *[EXTRA_PENALTY] * flurry.extra]
    earned = 0
    if style is Style.FEINT and not flurry.made:
        set_upon(play, attacker, target, melee=True)
        earned = _FEINT * bool(
            contest(play, Style.FEINT, (attacker, Skill.DECEIT), (target, Skill.AWARENESS), added)
        )
    else:
        _strike(
            play, strike, [*added, *[Modifier(Style.FEINT, flurry.bonus)] * bool(flurry.bonus)], alone=alone
        )
    more = flurry.left > 1 and not (attacker.out or incapacity(attacker))
    if fight.acting(attacker):
        fight.record(
            attacker,
            flurry=replace(flurry, left=flurry.left - 1, made=flurry.made + 1, bonus=earned)
            if more
            else None,
        )


def _charge(play: Play, attacker: Combatant, target: Combatant, weapon: Weapon) -> bool:
    """Runs up to the target, where there is a map. Whether it got there."""
    play.forbid(rooted(attacker))
    if not (attacker.at and target.at):
        return True
    path = approach(play, attacker, target, length(weapon))
    play.forbid(too_far(attacker, path[-1].cost, run(attacker)))
    return set_out(play, attacker, path)


def _strike(play: Play, strike: Strike, added: Sequence[Modifier], *, alone: bool) -> None:
    attacker, target, weapon = strike.attacker, strike.target, strike.weapon
    modifiers = [*strike.modifiers(), *added]  # before it turns to face the target
    set_upon(play, attacker, target, melee=strike.melee)
    roll = roll_check(attacker, modifiers, play.dice)
    play.note(Core.ATTACK_ROLL, attacker, what=weapon.name, roll=roll)
    _check_faces(play, weapon)
    if not strike.melee:
        attacker.tally.pop(AIM, None)
    if weapon.ammunition is not None:
        attacker.wear[ammunition_key(weapon)] = attacker.wear.get(ammunition_key(weapon), 0) + 1
    if weapon.skill == Skill.CROSSBOW and not weapon.strikes:
        put(play, attacker, Effect(State.UNLOADED, detail=weapon.name))
    deliver(play, attacker, target, strike.blow(roll.total), keep_faces=alone)
    table = (
        fumbles.UNARMED
        if weapon.skill == Skill.BRAWLING
        else fumbles.MELEE
        if strike.melee
        else fumbles.RANGED
    )
    fumbles.suffer(fumbles.Fumble(play, attacker, target, weapon, play.chance), table, fumble(roll))


def _check_faces(play: Play, weapon: Weapon) -> None:
    """The faces that are left may have to wait for a defence, so any that can fit no die is refused now."""
    if play.dice.entered:
        expressions = (weapon.damage or "0", *(extra.dice for extra in weapon.extras))
        sides = max(100 if weapon.inflicts else 10, *map(largest_die, expressions))
        if (face := max(play.dice.entered)) > sides:
            raise impossible(face, sides)
