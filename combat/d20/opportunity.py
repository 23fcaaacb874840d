"""Attacks of opportunity: who may make one, and offering it."""

from combat.d20.conditions import HELD, first_of, incapacity
from combat.d20.economy import OPPORTUNITY
from combat.d20.stats import flat_footed, modifier_of
from combat.d20.strike import reach
from combat.d20.terms import Ability, Ailment, Trait
from combat.d20.words import Deed, State, Told
from combat.engine.combatant import Combatant
from combat.engine.encounter import Decision, Encounter
from combat.engine.events import Core
from combat.engine.ground import survey
from combat.engine.play import Play
from combat.engine.questions import needed
from combat.engine.turns import out_of_turn, prevented
from combat.words import Phrase, _

TAKEN = "opportunities"  # since the start of its own last turn
_TOO_BUSY = (*HELD, Ailment.NAUSEATED, State.TOTAL_DEFENCE)


def objection(fight: Encounter, combatant: Combatant) -> Phrase | None:
    sheet = combatant.sheet
    reflexes = Trait.COMBAT_REFLEXES in sheet.traits
    if combatant.out or not fight.begun:
        return out_of_turn(fight, combatant)
    if condition := incapacity(combatant) or first_of(combatant, _TOO_BUSY):
        return prevented(combatant, condition)
    if flat_footed(combatant) and not reflexes:
        return prevented(combatant, Ailment.FLAT_FOOTED)
    if reflexes and Ability.DEX not in sheet.numbers:  # it is asked for when it comes to matter
        return None
    allowed = 1 + (max(0, modifier_of(sheet.numbers[Ability.DEX])) if reflexes else 0)
    if combatant.tally.get(TAKEN, 0) >= allowed:
        return _("{name} has no attack of opportunity left until their next turn.", name=combatant.name)
    return None


def offered(fight: Encounter) -> list[Decision]:
    return [decision for decision in fight.decisions if decision.kind == OPPORTUNITY]


def provoke(play: Play, provoker: Combatant) -> list[int]:
    """Offers one to each enemy that threatens it, and hasn't been offered one this turn."""
    fight, ground = play.fight, survey(play.fight, reach)
    if provoker.hidden or provoker.has(Ailment.INVISIBLE) or not fight.acting(provoker):
        return []
    asked = fight.progress(provoker).provoked
    enemies = [
        enemy
        for enemy in ground.pressing(provoker)
        if enemy.id not in asked and not objection(fight, enemy) and not ground.cover(enemy, provoker)
    ]
    if enemies:
        fight.record(provoker, provoked=(*asked, *(enemy.id for enemy in enemies)))
    for enemy in enemies:
        play.note(Told.PROVOKES, enemy, provoker)
    return [fight.ask(OPPORTUNITY, enemy, provoker) for enemy in enemies]


def take(play: Play, combatant: Combatant, target: Combatant) -> None:
    if combatant.tally.get(TAKEN) and Trait.COMBAT_REFLEXES in combatant.sheet.traits:
        needed(combatant, Ability.DEX)
    combatant.tally[TAKEN] = combatant.tally.get(TAKEN, 0) + 1
    for decision in offered(play.fight):
        if decision.who == combatant.id and (target.id in decision.about or objection(play.fight, combatant)):
            play.fight.close(decision)


def let_pass(play: Play, decision: Decision) -> None:
    play.fight.close(decision)
    play.note(Core.DOES, play.fight.combatants[decision.who], what=Deed.PASS)
