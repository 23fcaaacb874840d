"""Answering a blow, at once or when the player has chosen how."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.dice import Dice
from combat.engine.actions import Defend
from combat.engine.combatant import Combatant, Effect
from combat.engine.effects import lasting, put
from combat.engine.encounter import Blow, Decision, Encounter
from combat.engine.engagement import opponents, part
from combat.engine.events import Core
from combat.engine.gear import in_hand
from combat.engine.play import Play
from combat.engine.pools import change_sta
from combat.engine.questions import Choice, Choose
from combat.engine.rolls import Modifier, Roll, summed
from combat.witcher import fumbles
from combat.witcher.damage import Hit, harmful
from combat.witcher.guard import (
    NO_GUARD,
    UNDEFENDED,
    WITH_AN_ITEM,
    Guard,
    defence_modifiers,
    guards,
    items,
    price,
    undefended,
    usual_guard,
)
from combat.witcher.health import inflict, settle
from combat.witcher.hits import Dealt, land
from combat.witcher.locations import Location, counterpart
from combat.witcher.stats import declared, fumble, roll_check
from combat.witcher.terms import Ailment, Defence
from combat.witcher.upkeep import DEFENCES
from combat.witcher.weapons import chosen, wear_out
from combat.witcher.words import State, Style, Told
from combat.witcher.wounds import severity
from combat.words import Refusal, _

DEFENCE = "defence"  # the kind of decision
REPOSITIONED = "repositioned"  # the turn in which it may still move


def awaited(fight: Encounter) -> dict[int, list[Decision]]:
    """The blows that wait for an answer, by defender."""
    waiting: dict[int, list[Decision]] = {}
    for decision in fight.decisions:
        if decision.kind == DEFENCE:
            waiting.setdefault(decision.who, []).append(decision)
    return waiting


def deliver(play: Play, attacker: Combatant, target: Combatant, blow: Blow, *, keep_faces: bool) -> None:
    """A player who has a choice to make is asked. Everyone else answers at once."""
    has_choice = bool(guards(target, blow)) and target.sta.holds(price(target))
    settled = (
        target.npc
        or target.standing == Defence.NONE
        or (target.standing and usual_guard(target, blow) != NO_GUARD)
    )
    asked = has_choice and not settled
    if blow.total is None:
        play.note(Told.STRIKES_AT_TABLE, attacker, target)
    elif asked:
        play.note(Told.STRIKES, attacker, target, amount=blow.total)
    if asked:
        play.fight.ask(
            DEFENCE, target, attacker, blow=replace(blow, faces=tuple(play.dice.entered) * keep_faces)
        )
    else:
        _resolve(play, attacker, target, blow, usual_guard(target, blow), Dealt(play.dice, play.target_dice))


def defend(play: Play, action: Defend) -> None:
    fight, pressed = play.fight, play.decision(DEFENCE)
    waiting = awaited(fight)
    if not waiting and action.standing is None:
        raise Refusal(_("No attack is waiting for an answer. To set a standing defence, add `standing`."))
    defender = play.actor(pressed.who if pressed else action.who, [fight.combatants[key] for key in waiting])
    defence = play.choose(action.defence, Defence)
    if action.standing is not None:
        defender.standing = defence if action.standing else ""
        play.note(
            Told.STANDING if action.standing else Told.NOT_STANDING, defender, what=defence, secret=True
        )
    elif defender.id not in waiting:
        raise Refusal(_("No attack on {name} is waiting for an answer.", name=defender.name))
    blows = waiting.get(defender.id, [])
    blows = blows if action.every else [pressed] if pressed else blows[:1]
    if blows and defence is not Defence.NONE and not action.confirmed:
        _confirm_last_point(defender, len(blows))
    for decision in blows:
        if decision.blow and not defender.out:
            first = decision is blows[0]
            guard = _chosen_guard(play, defender, decision.blow, defence, action, insisted=first)
            added = (
                declared(play, defender, action if first else replace(action, luck=0))
                if guard != NO_GUARD
                else []
            )
            _answer(play, decision, guard, added)


def decide(play: Play, decision: Decision) -> None:
    defender = play.fight.combatants[decision.who]
    if decision.blow and not defender.out:
        _answer(play, decision, usual_guard(defender, decision.blow), [])


def take_effect(play: Play, caster: Combatant, target: Combatant, blow: Blow, dice: Dealt) -> None:
    if (spell := blow.spell) is None:
        return
    if spell.damage:
        land(
            play,
            Hit(harmful(spell.damage, spell.kind), target, Location.TORSO, caster, cover=blow.cover),
            dice,
            aimed=False,
        )
    if (spell.condition or spell.rounds) and not target.out:
        inflict(play, target, lasting(play, spell.condition or spell.name, spell.rounds, caster))
    elif not spell.damage:
        play.note(Core.HIT, caster, target)


def _confirm_last_point(defender: Combatant, blows: int) -> None:
    cost, sta = price(defender, blows), defender.sta
    if cost and sta.holds(1) and not sta.holds(cost + 1):
        why = _(
            "That costs {cost} STA, and {name} has {sta}. At 0, they are exhausted.",
            cost=cost,
            name=defender.name,
            sta=sta.value,
        )
        raise Choose(why, Choice("confirmed", [(_("Defend anyway"), True)]))


def _chosen_guard(
    play: Play, defender: Combatant, blow: Blow, defence: Defence, action: Defend, *, insisted: bool
) -> Guard:
    """Of several blows answered at once, the later ones make do with what is still possible."""
    possible, affordable = guards(defender, blow), defender.sta.holds(price(defender))
    if defence is Defence.NONE or (not insisted and not (possible and affordable)):
        return NO_GUARD
    if not insisted and defence not in possible:
        return usual_guard(defender, blow)
    if defence not in possible:
        play.forbid(
            _(
                "{name} can't answer this with {defence}. Possible: {others}.",
                name=defender.name,
                defence=defence,
                others=[*possible, Defence.NONE],
            )
        )
    if not affordable:
        play.forbid(_("Another defence this round costs 1 STA; {name} has none.", name=defender.name))
    if action.weapon == "" or defence not in WITH_AN_ITEM:
        return possible.get(defence, Guard(defence))
    item = chosen(play, defender, action.weapon)
    if item.damage and item not in items(defender, blow, defence):
        play.forbid(_("{weapon} can't stop this blow.", weapon=item.name))
    return Guard(defence, item)


def _answer(play: Play, decision: Decision, guard: Guard, added: Sequence[Modifier]) -> None:
    fight = play.fight
    fight.close(decision)
    if blow := decision.blow:
        attacker = fight.combatants[decision.about[0]]
        if blow.total is not None:
            play.note(Told.ATTACK_WAS, attacker, amount=blow.total)
        # A face that fits no die can no longer be refused: it was the attacker's, and the blow stands.
        dice = Dealt(Dice(play.roller, blow.faces, skip_misfits=True), play.dice)
        _resolve(play, attacker, fight.combatants[decision.who], blow, guard, dice, added)


def _resolve(
    play: Play,
    attacker: Combatant,
    defender: Combatant,
    blow: Blow,
    guard: Guard,
    dice: Dealt,
    added: Sequence[Modifier] = (),
) -> None:
    roll = _roll(play, defender, blow, guard, dice.saves, added)
    if roll.total is None:
        if blow.total is not None:
            play.note(Told.STRIKES, attacker, defender, amount=blow.total)
        play.note(Core.AT_THE_TABLE, defender, what=guard.defence)
    elif blow.total is None:
        play.note(Told.DEFENDS, defender, what=guard.defence, amount=roll.total)
    elif blow.total > roll.total:
        margin = blow.total - (max(UNDEFENDED, roll.total) if guard == NO_GUARD else roll.total)
        _hit(play, attacker, defender, blow, margin, dice)
    else:
        _ward_off(play, attacker, defender, blow, guard, dice)
    table = (
        fumbles.GUARD
        if guard.defence in WITH_AN_ITEM
        else {}
        if guard.defence is Defence.RESIST_MAGIC
        else fumbles.UNARMED
    )
    fumbles.suffer(fumbles.Fumble(play, defender, attacker, guard.item, dice.saves), table, fumble(roll))
    settle(play, defender, dice.saves)


def _roll(
    play: Play, defender: Combatant, blow: Blow, guard: Guard, dice: Dice, added: Sequence[Modifier]
) -> Roll:
    if guard == NO_GUARD:
        roll = summed(undefended(play.fight, defender, blow))
        play.note(Told.TO_BEAT, defender, roll=roll)
        return roll
    roll = roll_check(defender, [*defence_modifiers(play.fight, defender, blow, guard), *added], dice)
    play.note(Core.CHECK, defender, what=guard.defence, roll=roll)
    if cost := price(defender):
        change_sta(play, defender, -cost)
    defender.tally[DEFENCES] = defender.tally.get(DEFENCES, 0) + 1
    return roll


def _hit(play: Play, attacker: Combatant, defender: Combatant, blow: Blow, margin: int, dice: Dealt) -> None:
    if blow.weapon is None:
        take_effect(play, attacker, defender, blow, dice)
    elif blow.style == Style.TRIP:
        play.note(Core.HIT, attacker, defender)
        inflict(play, defender, Effect(Ailment.PRONE))
    elif blow.style == Style.DISARM:
        play.note(Core.HIT, attacker, defender)
        held = in_hand(defender)
        put(play, defender, Effect(State.DROPPED, detail=held.name if held else ""))
    else:
        hit = Hit(
            blow.weapon, defender, Location(blow.location or Location.TORSO), attacker, blow.style, blow.cover
        )
        land(play, hit, dice, aimed=bool(blow.location), level=severity(margin))


def _ward_off(
    play: Play, attacker: Combatant, defender: Combatant, blow: Blow, guard: Guard, dice: Dealt
) -> None:
    if guard == NO_GUARD:
        play.note(Core.MISS, attacker, defender)
        return
    play.note(Told.AVOIDED, defender, attacker, what=guard.defence)
    if guard.defence is Defence.BLOCK:
        wear_out(play, defender, guard.item, 1)
    elif guard.defence is Defence.PARRY:
        inflict(play, attacker, Effect(Ailment.STAGGERED))
    elif guard.defence is Defence.REPOSITION:
        _reposition(play, defender)
    elif guard.defence is Defence.ARM_BLOCK and blow.weapon and blow.style not in (Style.TRIP, Style.DISARM):
        arm = counterpart(defender, Location.RIGHT_ARM)
        land(play, Hit(blow.weapon, defender, arm, attacker, blow.style, blow.cover), dice, aimed=True)


def _reposition(play: Play, defender: Combatant) -> None:
    """With no map a player breaks away, though not from those whose blows are still to be answered."""
    fight = play.fight
    if defender.has(Ailment.GRAPPLED):
        return
    if defender.at:
        defender.tally[REPOSITIONED] = fight.stamp
        play.note(Told.MAY_MOVE, defender)
    elif not defender.npc:
        striking = {decision.about[0] for decision in awaited(fight).get(defender.id, ())}
        if any(other.id not in striking and not other.hidden for other in opponents(fight, defender)):
            part(fight, defender, but=striking)
            play.note(Core.DISENGAGED, defender)
