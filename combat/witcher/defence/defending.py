"""Answering a blow, at once or when the player has chosen how."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.dice import Dice
from combat.engine.actions import Defend
from combat.engine.context import Play
from combat.engine.questions import Choice, Choose
from combat.engine.rolls import Modifier
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Blow, Decision
from combat.refusals import Refusal
from combat.text import _
from combat.witcher.attack.on_hit import Dealt
from combat.witcher.attack.resolution import resolve
from combat.witcher.attack.weapons import chosen
from combat.witcher.defence.choices import (
    DEFENCE,
    NO_GUARD,
    WITH_AN_ITEM,
    Guard,
    affordable,
    awaited,
    guards,
    items,
    price,
    usual_guard,
)
from combat.witcher.events import Told
from combat.witcher.sheet.stats import declared, rolls_at_table
from combat.witcher.sheet.terms import Defence


def deliver(play: Play, attacker: Combatant, target: Combatant, blow: Blow, *, keep_faces: bool) -> None:
    """A player who has a choice to make is asked. Everyone else answers at once."""
    guard = usual_guard(target, blow)
    stands = target.standing == Defence.NONE or (target.standing and guard != NO_GUARD)
    asked = not (target.npc or stands) and affordable(target, blow)
    if blow.total is None:
        play.note(Told.STRIKES_AT_TABLE, attacker, target)
    elif asked or (guard != NO_GUARD and rolls_at_table(target)):
        play.note(Told.STRIKES, attacker, target, amount=blow.total)
    if asked:
        faces = tuple(play.dice.entered) if keep_faces else ()
        if keep_faces:
            play.dice.entered.clear()
        play.fight.ask(DEFENCE, target, attacker, blow=replace(blow, faces=faces))
    else:
        resolve(play, attacker, target, blow, guard, Dealt(play.dice, play.target_dice))


def defend(play: Play, action: Defend) -> None:
    fight, pressed, waiting = play.fight, play.decision(DEFENCE), awaited(play.fight)
    if not waiting and action.standing is None:
        raise Refusal(_("No attack is waiting for an answer. To set a standing defence, add `standing`."))
    defender = play.actor(pressed.who if pressed else action.who, [fight.combatants[key] for key in waiting])
    defence = play.choose(action.defence, Defence)
    if defence is Defence.NONE or defender.id not in waiting:
        play.refuse_options(
            "modifier",
            "luck",
            "weapon",
            using=defence if defender.id in waiting else _("no attack is waiting"),
        )
    if defender.id not in waiting:
        play.refuse_options("every", using=_("no attack is waiting"))
    if defence not in WITH_AN_ITEM or rolls_at_table(defender):
        play.refuse_options("weapon", using=_("no sheet") if defence in WITH_AN_ITEM else defence)
    if action.standing is not None:
        defender.standing = defence if action.standing else ""
        if defender.saved_by(play.caller.user):
            defender.answers = replace(defender.answers, standing=defender.standing)
        fact = Told.STANDING if action.standing else Told.NOT_STANDING
        play.note(fact, defender, what=defence, secret=True)
    if blows := waiting.get(defender.id):
        _defend(play, defender, defence, blows if action.every else [pressed or blows[0]], action)
    elif action.standing is None:
        raise Refusal(_("No attack on {name} is waiting for an answer.", name=defender.name))


def decide(play: Play, decision: Decision) -> None:
    defender = play.fight.combatants[decision.who]
    if not defender.out:
        _answer(play, decision, usual_guard(defender, _blow(decision)))


def _defend(
    play: Play, defender: Combatant, defence: Defence, decisions: Sequence[Decision], action: Defend
) -> None:
    """Of several blows answered at once, the later ones make do with what is still possible."""
    first, *later = decisions
    guard = _insist(play, defender, _blow(first), defence, action)
    if guard != NO_GUARD and not action.confirmed:
        _confirm_last_point(defender, len(decisions))
    _answer(play, first, guard, declared(play, defender, action) if guard != NO_GUARD else ())
    for decision in later:
        if not defender.out:
            added = declared(play, defender, replace(action, luck=0))
            _answer(play, decision, _make_do(defender, _blow(decision), guard), added)
    # One who has just been stunned or exhausted has nothing left to be asked.
    for decision in awaited(play.fight).get(defender.id, ()):
        if affordable(defender, _blow(decision)):
            break
        decide(play, decision)


def _insist(play: Play, defender: Combatant, blow: Blow, defence: Defence, action: Defend) -> Guard:
    if defence is Defence.NONE:
        return NO_GUARD
    possible, name = guards(defender, blow), defender.name
    if defence not in possible:
        play.forbid(
            _(
                "{name} can't answer this with {defence}. Possible: {others}.",
                name=name,
                defence=defence,
                others=[*possible, Defence.NONE],
            )
        )
    if not defender.sta.holds(price(defender)):
        play.forbid(_("Another defence this round costs 1 STA; {name} has none.", name=name))
    if action.weapon == "":
        return possible.get(defence, Guard(defence))
    item = chosen(play, defender, action.weapon)
    if item not in items(defender, blow, defence):
        play.forbid(_("{weapon} can't stop this blow.", weapon=item.name))
    return Guard(defence, item)


def _make_do(defender: Combatant, blow: Blow, wanted: Guard) -> Guard:
    possible = affordable(defender, blow)
    if wanted == NO_GUARD or not possible:
        return NO_GUARD
    if wanted.defence in possible and wanted.item in items(defender, blow, wanted.defence):
        return wanted
    return possible.get(wanted.defence) or usual_guard(defender, blow)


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


def _answer(play: Play, decision: Decision, guard: Guard, added: Sequence[Modifier] = ()) -> None:
    fight, blow = play.fight, _blow(decision)
    attacker, defender = fight.combatants[decision.about[0]], fight.combatants[decision.who]
    fight.close(decision)
    if blow.total is not None:
        play.note(Told.ATTACK_WAS, attacker, amount=blow.total)
    # A face that fits no die can no longer be refused: it was the attacker's, and the blow stands.
    dice = Dealt(Dice(play.roller, blow.faces, skip_misfits=True), play.dice)
    resolve(play, attacker, defender, blow, guard, dice, added)
    play.note_unused(*dice.attack.entered)


def _blow(decision: Decision) -> Blow:
    assert decision.blow, "a defence is only ever asked for against a blow"
    return decision.blow
