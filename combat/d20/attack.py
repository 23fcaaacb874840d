"""Attack actions: paying for them, and rolling their attacks one at a time."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.d20 import opportunity
from combat.d20.conditions import NO_CHARGE, first_of
from combat.d20.economy import (
    MOVEMENT,
    OPPORTUNITY,
    UNCOUNTED,
    can_act,
    cannot_move,
    fits,
    objection,
    spend,
    unable,
)
from combat.d20.footwork import speed
from combat.d20.health import save_or_die, wound
from combat.d20.stats import declared, lifeless, meets, natural
from combat.d20.strike import Strike, arms, is_ranged, length, listed, single_bonus
from combat.d20.terms import Effort
from combat.d20.words import Concealment, Shelter, Situation, State, Style, Told
from combat.engine.actions import Attack
from combat.engine.combatant import Combatant, Effect
from combat.engine.effects import put
from combat.engine.encounter import Flurry
from combat.engine.engagement import press, set_upon
from combat.engine.events import Core
from combat.engine.gear import find_weapon, in_hand, weapon_choice, wield
from combat.engine.movement import approach, set_out, too_far
from combat.engine.play import Play
from combat.engine.rolls import Modifier, at_the_table, die, summed, total
from combat.engine.turns import prevented
from combat.sheets.model import Weapon
from combat.words import Refusal, _

SITUATIONS = (*Situation, *Concealment)
_EFFORTS: dict[Style, str] = {
    Style.SINGLE: Effort.STANDARD,
    Style.FULL: Effort.FULL,
    Style.CHARGE: Style.CHARGE,
    Style.COUP_DE_GRACE: Effort.FULL,
}
_SHORTEST_CHARGE = 2
_COUP_DC = 10


def attack(play: Play, action: Attack) -> None:
    if action.location:
        raise Refusal(_("{game} has no such rule.", game=play.rules.title))
    style = play.choose(action.style, Style) if action.style else None
    if style is Style.OPPORTUNITY or (style is None and _answers_an_offer(play, action)):
        _seize(play, action)
        return
    attackers = play.actors(action.who, together=action.together)
    if len(attackers) == 1:
        _next_attack(play, attackers[0], style, action)
        return
    able = [member for member in attackers if can_act(play.fight, member)] or attackers
    target = play.target(action.target, play.fight.enemies(able[0]))
    for member in able:
        own = replace(action, who=member.id, target=target.id, together=False)
        while not target.out and _next_attack(play, member, style, own):
            pass


def _answers_an_offer(play: Play, action: Attack) -> bool:
    """A plain `/attack` from one who has been offered an attack of opportunity is that attack."""
    offered = [play.fight.combatants[decision.who] for decision in opportunity.offered(play.fight)]
    return any(play.controls(c) and (action.who == "" or c in play.find_all(action.who)) for c in offered)


def _seize(play: Play, action: Attack) -> None:
    fight, pressed = play.fight, play.decision(OPPORTUNITY)
    offers = [pressed] if pressed else opportunity.offered(fight)
    invited = [fight.combatants[offer.who] for offer in offers if play.controls(fight.combatants[offer.who])]
    able = (
        c for c in play.visible() if any(map(c.opposes, fight.actors)) and not opportunity.objection(fight, c)
    )
    attacker = play.actor(action.who, invited or able)
    play.forbid(opportunity.objection(fight, attacker))
    provokers = [fight.combatants[offer.about[0]] for offer in offers if offer.who == attacker.id]
    provokers = provokers or [c for c in fight.actors if c.opposes(attacker) and (play.is_gm or not c.hidden)]
    target = (
        provokers[0]
        if action.target == "" and len(provokers) == 1
        else play.target(action.target, provokers or fight.enemies(attacker))
    )
    weapon = _weapon(play, attacker, action, melee=True)
    strike = _aim(play, attacker, target, (weapon, single_bonus(weapon)), Style.OPPORTUNITY, action)
    play.forbid(strike.objection())
    opportunity.take(play, attacker, target)
    play.note(Told.SEIZES, attacker)
    _roll(play, strike, declared(play, action))


def _weapon(play: Play, attacker: Combatant, action: Attack, *, melee: bool = False) -> Weapon:
    if action.weapon != "":
        return find_weapon(play, attacker, action.weapon, arms(attacker))
    usual = in_hand(attacker) or arms(attacker)[0]
    return next((weapon for weapon in (usual, *arms(attacker)) if not (melee and is_ranged(weapon))), usual)


def _aim(
    play: Play,
    attacker: Combatant,
    target: Combatant,
    armed: tuple[Weapon, int | None],
    style: Style,
    action: Attack,
) -> Strike:
    if target is attacker or target.out:
        play.forbid(_("{name} can't be the target.", name=target.name))
    cover = play.choose(action.cover, Shelter) if action.cover else None
    distance = None if style is Style.CHARGE else action.distance
    return Strike(
        play.fight,
        attacker,
        target,
        *armed,
        style,
        play.choose_all(action.situation, SITUATIONS),
        cover,
        distance,
    )


def _next_attack(play: Play, attacker: Combatant, style: Style | None, action: Attack) -> bool:
    """Whether the action has more attacks that can be made right away."""
    fight = play.fight
    flurry = fight.progress(attacker).flurry
    flurry = flurry if flurry and style in (None, flurry.style) else None
    style = Style(flurry.style) if flurry else style or Style.SINGLE
    play.forbid(unable(fight, attacker) if flurry else objection(fight, attacker, _EFFORTS[style]))
    weapon = _weapon(
        play,
        attacker,
        replace(action, weapon=flurry.weapon) if flurry else action,
        melee=style is Style.CHARGE,
    )
    target = play.target(
        action.target, fight.enemies(attacker), None if flurry else weapon_choice(arms(attacker), weapon)
    )
    attacks: Sequence[tuple[Weapon, int | None]] = listed(attacker, weapon) if style is Style.FULL else ()
    count = len(attacks) or (UNCOUNTED if style is Style.FULL else 1)
    begun = flurry or Flurry(style, arms(attacker).index(weapon) + 1, count)
    armed = attacks[min(begun.made, count - 1)] if attacks else (weapon, single_bonus(weapon))
    strike = _aim(play, attacker, target, armed, style, action)
    resumed = replace(action, who=attacker.id, target=target.id)
    if style is Style.CHARGE and not flurry and not _charge(play, strike, begun, resumed):
        return False
    play.forbid(strike.objection())
    if not strike.melee and (awaits := opportunity.provoke(play, attacker)):
        play.hold(resumed, awaits)
        return False
    if not flurry and style is not Style.CHARGE:
        spend(play, attacker, _EFFORTS[style])
    wield(attacker, weapon)
    _roll(play, strike, declared(play, action))
    if fight.acting(attacker):
        fight.record(
            attacker,
            flurry=replace(begun, left=begun.left - 1, made=begun.made + 1) if begun.left > 1 else None,
        )
    return begun.left > 1 and count != UNCOUNTED and fight.acting(attacker)


def _charge(play: Play, strike: Strike, blow: Flurry, action: Attack) -> bool:
    """Pays for a charge and runs it. Whether the attacker has arrived."""
    fight, attacker, target = play.fight, strike.attacker, strike.target
    hindrance = first_of(attacker, NO_CHARGE)
    play.forbid(prevented(attacker, hindrance) if hindrance else cannot_move(fight, attacker))
    path = (
        approach(play, attacker, target, length(attacker, strike.weapon), straight=True)
        if attacker.at and target.at
        else None
    )
    metres, effort = path[-1].cost if path else action.distance, str(Style.CHARGE)
    if metres is not None:
        play.forbid(_("A charge needs at least 2 m to run.") if metres < _SHORTEST_CHARGE else None)
        play.forbid(
            too_far(attacker, metres, speed(attacker) * (2 if fits(fight, attacker, Effort.FULL) else 1))
        )
        effort = Effort.FULL if metres > speed(attacker) else effort
    spend(play, attacker, effort, MOVEMENT)
    put(play, attacker, Effect(State.CHARGING, ends=fight.clock.later(1)))
    if fight.acting(attacker):
        fight.record(attacker, flurry=blow)
    return path is None or set_out(play, attacker, path, then=action)


def _roll(play: Play, strike: Strike, added: Sequence[Modifier]) -> None:
    attacker, target = strike.attacker, strike.target
    modifiers, defences = [*strike.modifiers(), *added], strike.armour_class()
    set_upon(play, attacker, target, melee=strike.melee)
    if strike.melee:  # it works both ways here: each now threatens the other
        press(target, attacker)
    if strike.style is Style.COUP_DE_GRACE and strike.bonus is not None:
        save_or_die(play, target, _COUP_DC + _hit(play, strike, critical=not lifeless(target)))
        return
    roll = at_the_table(modifiers) if strike.bonus is None else summed([die(play.dice, 20), *modifiers])
    play.note(Core.ATTACK_ROLL, attacker, what=strike.weapon.name, roll=roll)
    if defences:
        play.note(Told.AC, target, roll=summed(defences, secret=target.npc))
    face = natural(roll)
    if roll.total is None:
        play.note(Told.STRIKES_AT_TABLE, attacker, target)
    elif not meets(face, roll.total, total(defences) if defences else roll.total):
        play.note(Core.MISS, attacker, target)
    elif _lost_in_the_murk(play, strike):
        play.note(Told.CONCEALED, attacker, target)
    elif defences is None:
        play.note(Told.STRIKES, attacker, target, amount=roll.total)
        _damage(play, strike, Told.IF_IT_HITS, critical=False)
    else:
        threat = face >= strike.weapon.threat and not lifeless(target)
        _hit(play, strike, critical=threat and _confirmed(play, attacker, modifiers, total(defences)))


def _lost_in_the_murk(play: Play, strike: Strike) -> bool:
    if not (chance := strike.miss_chance):
        return False
    thrown = die(play.dice, 100)
    play.note(Told.MISS_CHANCE, strike.attacker, amount=chance, roll=summed([thrown]))
    return thrown.value <= chance


def _confirmed(play: Play, attacker: Combatant, modifiers: Sequence[Modifier], armour_class: int) -> bool:
    thrown = die(play.dice, 20)
    play.note(Told.CONFIRMATION, attacker, roll=summed([thrown, *modifiers]))
    return meets(thrown.value, thrown.value + total(modifiers), armour_class)


def _hit(play: Play, strike: Strike, *, critical: bool) -> int:
    play.note(Told.CRITICAL if critical else Core.HIT, strike.attacker, strike.target)
    amount = _damage(play, strike, Core.DAMAGE_ROLL, critical=critical)
    wound(play, strike.target, amount, strike.attacker, subdual=strike.subdual)
    return amount


def _damage(play: Play, strike: Strike, fact: Core | Told, *, critical: bool) -> int:
    rolls = [
        each.result(each.throw(play.dice, secret=strike.attacker.npc))
        for each in strike.portions(critical=critical)
    ]
    for roll in rolls:
        play.note(fact, strike.target, roll=roll)
    return sum(roll.total or 0 for roll in rolls)
