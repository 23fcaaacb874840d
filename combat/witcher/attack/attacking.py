"""The attack action: paying for it, and making its blows one at a time."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.dice.notation import largest_die
from combat.dice.source import impossible
from combat.engine.actions import Attack
from combat.engine.attack.engagement import no_target, press, set_upon
from combat.engine.attack.weapons import use_ammunition, wield
from combat.engine.context import Play
from combat.engine.events import Core
from combat.engine.health.effects import put
from combat.engine.map.movement import approach, set_out, too_far
from combat.engine.map.positions import turn_towards
from combat.engine.rolls import Modifier
from combat.engine.roster.editing import reveal
from combat.engine.state.combatant import Combatant, Effect
from combat.engine.state.fight import Flurry
from combat.text import _
from combat.witcher.attack import fumbles
from combat.witcher.attack.declaration import Intent, intend
from combat.witcher.attack.modifiers import Strike, blows
from combat.witcher.attack.weapons import delivery, length, unready
from combat.witcher.checks import contest
from combat.witcher.defence.defending import deliver
from combat.witcher.health.conditions import incapacity
from combat.witcher.options import Delivery, State, Style, Tally
from combat.witcher.sheet.stats import declared, fumble, roll_check, run
from combat.witcher.sheet.terms import Skill
from combat.witcher.turns.economy import spend
from combat.witcher.turns.movement import rooted

_FEINT = 3


def attack(play: Play, action: Attack) -> None:
    attackers = play.actors(action.who, together=action.together)
    intents = [intend(play, attacker, action) for attacker in attackers]
    if len(intents) > 1:
        _attack_together(play, intents)
    else:
        _next_blow(play, intents[0], alone=True)


def _attack_together(play: Play, intents: Sequence[Intent]) -> None:
    """All who can close in first, so that the first blow already meets a surrounded defender."""
    # If none can, they all go ahead, to be refused with the reason or forced.
    able = [intent for intent in intents if not (intent.untimely() or intent.unfit())] or intents
    play.forbid(able[0].untimely())
    target = able[0].target()
    able = [intent for intent in able if intent.reaches(target)] or able
    for intent in able:
        reveal(play, intent.attacker)
        wield(intent.attacker, intent.weapon)
        if delivery(intent.weapon) is Delivery.MELEE:
            press(intent.attacker, target)
    for intent in able:
        member, action = intent.attacker, replace(intent.action, target=target.id)
        if intent is able[0] or not (target.out or member.out or incapacity(member)):
            _next_blow(play, intent._replace(action=action), alone=False)
        while play.fight.progress(member).flurry and not (target.out or member.out or incapacity(member)):
            _next_blow(play, intend(play, member, replace(action, weapon="", luck=0)), alone=False)


def _next_blow(play: Play, intent: Intent, *, alone: bool) -> None:
    _play, action, attacker, weapon, style, flurry = intent
    play.forbid(intent.untimely())
    target = intent.target(offer_weapons=flurry is None)
    play.forbid(intent.unfit())
    play.forbid(no_target(attacker, target))
    if flurry is None:
        spend(play, attacker, intent.cost, extra=action.extra)
        wield(attacker, weapon)
        kept = play.fight.progress(attacker).flurry
        flurry = Flurry(style, weapon.name, blows(weapon, style), extra=action.extra, then=kept)
    if style is Style.CHARGE and not _charge(play, intent, target):
        return
    if style in (Style.TRIP, Style.DISARM):
        play.refuse_options("cover", using=style)
    strike = intent.at(target)
    play.forbid(strike.objection())
    added, earned = declared(play, attacker, replace(action, extra=flurry.extra)), 0
    if style is Style.FEINT and not flurry.made:
        play.refuse_options("location", "situation", "cover", using=Style.FEINT)
        earned = _feint(play, attacker, target, added)
    else:
        _strike(play, strike, [*added, Modifier(Style.FEINT, flurry.bonus)], alone=alone)
    disarmed = style is not Style.JOINT and unready(attacker, weapon)
    rest = (
        None
        if attacker.out or incapacity(attacker)
        else flurry.then
        if disarmed
        else flurry.after_blow(earned)
    )
    if play.fight.acting(attacker):
        play.fight.record(attacker, flurry=rest)


def _charge(play: Play, intent: Intent, target: Combatant) -> bool:
    """Runs up to the target. Whether it got there."""
    attacker, distance = intent.attacker, intent.action.distance
    play.forbid(rooted(attacker))
    if not (attacker.at and target.at):
        if distance is not None:
            play.forbid(too_far(attacker, distance - length(intent.weapon), run(attacker)))
        return True
    play.refuse_options("distance", using=_("the map gives the distance"))
    path = approach(play, attacker, target, length(intent.weapon))
    play.forbid(too_far(attacker, path[-1].cost, run(attacker)))
    arrived = set_out(play, attacker, path)
    turn_towards(attacker, target)
    return arrived


def _feint(play: Play, attacker: Combatant, target: Combatant, added: Sequence[Modifier]) -> int:
    """What it earns for the second blow."""
    set_upon(play, attacker, target, melee=True)
    fooled = contest(play, Style.FEINT, (attacker, Skill.DECEIT), (target, Skill.AWARENESS), added)
    return _FEINT if fooled else 0


def _strike(play: Play, strike: Strike, added: Sequence[Modifier], *, alone: bool) -> None:
    attacker, target, weapon = strike.attacker, strike.target, strike.weapon
    modifiers = [*strike.modifiers(), *added]  # before it turns to face the target
    set_upon(play, attacker, target, melee=strike.melee)
    roll = roll_check(attacker, modifiers, play.dice)
    play.note(Core.ATTACK_ROLL, attacker, what=weapon.name, roll=roll)
    if alone and roll.total is not None:
        _check_faces(play, strike)
    if not strike.melee:
        attacker.tally.pop(Tally.AIM, None)
    use_ammunition(attacker, weapon)
    if weapon.skill == Skill.CROSSBOW and not weapon.strikes:
        put(play, attacker, Effect(State.UNLOADED, detail=weapon.name))
    deliver(play, attacker, target, strike.blow(roll.total), keep_faces=alone)
    mishap = fumbles.Fumble(play, attacker, target, weapon, play.chance)
    fumbles.suffer(mishap, fumbles.attacking(weapon), fumble(roll))


def _check_faces(play: Play, strike: Strike) -> None:
    """The faces that are left may have to wait for a defence, so any that can fit no die is refused now."""
    faces, weapon = list(play.dice.entered), strike.weapon
    if faces and not strike.location and (location := faces.pop(0)) > 10:
        raise impossible(location, 10)
    if faces and not weapon.inflicts:
        expressions = (weapon.damage or "0", *(extra.dice for extra in weapon.extras))
        sides = max(6, *map(largest_die, expressions))  # a wound is rolled on d6s
        if max(faces) > sides:
            raise impossible(max(faces), sides)
