"""Attacks of opportunity: who may make one, and offering it."""

from collections.abc import Iterator

from combat.d20.attack.weapons import reach
from combat.d20.events import D20Event
from combat.d20.health.conditions import FLEEING, HELD, first_condition, incapacity
from combat.d20.options import AutomaticCondition
from combat.d20.sheet.stats import ability_modifier, flat_footed
from combat.d20.sheet.terms import Condition, Score, Trait
from combat.d20.state import counts_of, set_counts, set_turn_use, turn_use
from combat.d20.turns.economy import OPPORTUNITY, strain
from combat.engine.context import ActionContext
from combat.engine.map.positions import positions_for
from combat.engine.questions import require_number
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Decision, Fight
from combat.engine.turns.flow import out_of_turn, prevented
from combat.text import Phrase, _

_PREVENTED_BY = (*HELD, *FLEEING, Condition.CONFUSED, Condition.NAUSEATED, AutomaticCondition.TOTAL_DEFENCE)


def objection(fight: Fight, combatant: Combatant) -> Phrase | None:
    """Why the combatant can't make an attack of opportunity now."""
    sheet = combatant.sheet
    reflexes = Trait.COMBAT_REFLEXES in sheet.traits
    if combatant.out or not fight.begun:
        return out_of_turn(fight, combatant)
    if condition := incapacity(combatant) or first_condition(combatant, _PREVENTED_BY):
        return prevented(combatant, condition)
    if flat_footed(combatant) and not reflexes:
        return prevented(combatant, Condition.FLAT_FOOTED)
    if reflexes and Score.DEX not in sheet.numbers:  # Dex is asked for at the second attack
        return None
    allowed = 1 + (max(0, ability_modifier(sheet.numbers[Score.DEX])) if reflexes else 0)
    if counts_of(combatant).opportunities >= allowed:
        return _("{name} has no attack of opportunity left until their next turn.", name=combatant.name)
    return None


def possible_attackers(fight: Fight) -> Iterator[Combatant]:
    """The acting combatant's enemies who could make an attack of opportunity."""
    actors = fight.actors
    return (c for c in fight.combatants.values() if any(map(c.opposes, actors)) and not objection(fight, c))


def offered(fight: Fight) -> list[Decision]:
    """The open offers of this turn. Those of an interrupted turn wait until it resumes."""
    return [d for d in fight.decisions if d.kind == OPPORTUNITY and d.serial > fight.turn_serial]


def provoke(context: ActionContext, provoker: Combatant, only: Combatant | None = None) -> list[int]:
    """Offers an attack to each threatening enemy, once per action or movement. Returns the serials."""
    fight, positions = context.fight, positions_for(context.fight, reach)
    if provoker.hidden or provoker.has(Condition.INVISIBLE) or not fight.acting(provoker):
        return []
    if not (threatening := positions.melee_enemies(provoker)):
        return []
    asked = turn_use(fight, provoker).provoked
    enemies = [
        enemy
        for enemy in threatening
        if enemy.id not in asked
        and (only is None or enemy is only)
        and Trait.SWARM not in enemy.sheet.traits
        and not (objection(fight, enemy) or positions.cover(enemy, provoker))
    ]
    if enemies:
        set_turn_use(fight, provoker, provoked=(*asked, *(enemy.id for enemy in enemies)))
    for enemy in enemies:
        context.add_event(D20Event.PROVOKES, enemy, provoker)
    return [fight.ask(OPPORTUNITY, enemy, provoker) for enemy in enemies]


def provoke_by_action(
    context: ActionContext, provoker: Combatant, only: Combatant | None = None
) -> list[int]:
    """A shot or a spell provokes even after a move did, but not again when it resumes after a pause."""
    fight = context.fight
    if not fight.acting(provoker) or (use := turn_use(fight, provoker)).off_guard:
        return []
    if use.provoked or use.hurt:
        set_turn_use(fight, provoker, provoked=(), hurt=0)
    if awaits := provoke(context, provoker, only):
        set_turn_use(fight, provoker, off_guard=True)
    return awaits


def pop_provoked_damage(fight: Fight, combatant: Combatant) -> int:
    """Returns and clears the damage that its action has cost it in attacks of opportunity."""
    hurt = turn_use(fight, combatant).hurt if fight.acting(combatant) else 0
    if hurt:
        set_turn_use(fight, combatant, hurt=0)
    return hurt


def use_opportunity(context: ActionContext, combatant: Combatant, target: Combatant) -> None:
    if counts_of(combatant).opportunities and Trait.COMBAT_REFLEXES in combatant.sheet.traits:
        require_number(combatant, Score.DEX)
    set_counts(combatant, opportunities=counts_of(combatant).opportunities + 1)
    strain(combatant)
    for decision in offered(context.fight):
        if decision.who == combatant.id and target.id in decision.about:
            context.fight.close(decision)


def let_pass(context: ActionContext, decision: Decision) -> None:
    context.fight.close(decision)
    context.add_event(D20Event.LETS_PASS, context.fight.combatants[decision.who])


def close_impossible_offers(fight: Fight, combatant: Combatant) -> None:
    """Closes the offers that the combatant can no longer take, and those against it if it has fallen."""
    for decision in fight.decisions:
        fallen = combatant.out or combatant.has(AutomaticCondition.DYING)
        unable = decision.who == combatant.id and objection(fight, combatant)
        if decision.kind == OPPORTUNITY and (unable or (combatant.id in decision.about and fallen)):
            fight.close(decision)
