"""Initiative: who stands where in the order."""

import re
from collections.abc import Iterable, Sequence
from itertools import count as depths

from combat.dice import Dice
from combat.engine.actions import Reorder, RollInitiative
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.rolls import RolledDice, roll_die, summed, total
from combat.engine.state.clock import TOP, Place
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.names import DASHES, fold
from combat.refusals import Refusal
from combat.text import _

INITIATIVE = "Init"  # the term of every game that an effect modifies


def read_initiative(text: str) -> tuple[int | None, int | None]:
    """Reads a bonus (`8`) or a finished total (`=17`), as (bonus, total)."""
    if not text.strip():
        return None, None
    found = re.fullmatch(r"(=?)([+-]?[0-9]{1,3})", "".join(text.translate(DASHES).split()))
    if not found:
        raise Refusal(
            _(
                "“{text}” is not an initiative. Give a bonus, like `8`, or a finished total, like `=17`.",
                text=text[:40],
            )
        )
    return (None, int(found[2])) if found[1] else (int(found[2]), None)


def roll_count(context: ActionContext, combatant: Combatant, thrown: RolledDice) -> int:
    """Adds the combatant's bonus to a rolled die, records the roll, and returns the initiative count."""
    on_initiative = context.rules.health.modifiers.modifiers(combatant, INITIATIVE)
    bonus = [*context.rules.initiative.bonus(combatant), *on_initiative]
    combatant.initiative_shift = _shift_from_effects(combatant)
    combatant.initiative_face, combatant.count_entered = thrown.value, False
    context.add_event(
        CoreEvent.INITIATIVE if bonus else CoreEvent.BARE_DIE, combatant, roll=summed([thrown, *bonus])
    )
    return total([thrown, *bonus])


def follow_effects(context: ActionContext, combatant: Combatant) -> None:
    """Moves the combatant's count when an effect on its initiative begins or ends."""
    if (shift := _shift_from_effects(combatant)) != combatant.initiative_shift:
        assign_place(context, [combatant], combatant.place.count + shift - combatant.initiative_shift)
        combatant.initiative_shift = shift
        context.add_event(CoreEvent.PLACED, combatant, amount=combatant.place.count)


def _shift_from_effects(combatant: Combatant) -> int:
    return sum(c.amount for effect in combatant.effects for c in effect.changes if c.what == INITIATIVE)


def assign_place(context: ActionContext, members: Sequence[Combatant], count: int) -> None:
    """Gives the members one shared place on this count. Ties are rolled off, and nobody else moves."""
    newcomer, placed = members[0], {member.id for member in members}
    newcomer.rolloffs = ()
    tied = {
        c.place: c for c in context.fight.combatants.values() if c.place.count == count and c.id not in placed
    }
    ranks = sorted((place.rank for place in tied), reverse=True)
    above = next(
        (i for i, rank in enumerate(ranks) if _beats(context, newcomer, tied[Place(count, rank)])), len(ranks)
    )
    place = Place(count, _between(ranks[:above], ranks[above:], 1)[0])
    for member in members:
        member.place, member.usual_place = place, None


def assign_places(context: ActionContext, moves: Sequence[tuple[Sequence[Combatant], int]]) -> None:
    """`assign_place` for several groups, each with its count."""
    _take_out_of_order(member for members, _count in moves for member in members)
    for members, count in moves:
        assign_place(context, members, count)


def _take_out_of_order(combatants: Iterable[Combatant]) -> None:
    """So that their old places cause no ties."""
    for combatant in combatants:
        combatant.place = Place(-TOP)


def place_next_to(fight: Fight, place: Place, *, before: bool) -> Place:
    """A new place on the same count, just before or after this one."""
    return _places_next_to(fight, place, 1, before=before)[0]


def _places_next_to(fight: Fight, place: Place, many: int, *, before: bool) -> list[Place]:
    ranks = {c.place.rank for c in fight.combatants.values() if c.place.count == place.count} | {place.rank}
    ordered = sorted(ranks, reverse=True)
    cut = ordered.index(place.rank) + (0 if before else 1)
    return [Place(place.count, rank) for rank in _between(ordered[:cut], ordered[cut:], many)]


def turn_groups(combatants: Sequence[Combatant]) -> list[list[Combatant]]:
    """Groups the combatants that share a turn. Any other is a group of one."""
    gathered: dict[object, list[Combatant]] = {}
    for combatant in combatants:
        gathered.setdefault(
            (combatant.group, combatant.place) if combatant.group else combatant.id, []
        ).append(combatant)
    return list(gathered.values())


def reorder(context: ActionContext, action: Reorder) -> None:
    moving = turn_groups(context.find_all(action.who))
    if action.before != "" and action.after != "":
        raise Refusal(_("Give `before` or `after`, not both."))
    if action.before != "":
        anchor = context.find_all(action.before)[0].place
        places = _places_next_to(context.fight, anchor, len(moving), before=True)
    elif action.after != "":
        anchor = context.find_all(action.after)[-1].place
        places = _places_next_to(context.fight, anchor, len(moving), before=False)
    elif len(moving) > 1:
        places = sorted(
            (members[0].place for members in moving), key=lambda p: (p.count, p.rank), reverse=True
        )
    else:
        raise Refusal(_("Name several in the order they should act, or give `before` or `after`."))
    for members, place in zip(moving, places, strict=True):
        _put_at(context, members, place)


def roll_together(context: ActionContext, action: RollInitiative) -> None:
    """One die for everyone named, and each adds its own bonus. An entered count stays, unless named alone.

    Members of one group who tie act one after another, and share a turn only if they did before.
    """
    named = context.find_each(action.who)
    alone = len(named) == 1 and fold(str(action.who)) not in context.side_words()
    thrown = roll_die(context.dice, context.rules.initiative.die)
    rolled: dict[tuple[object, int], list[Combatant]] = {}
    for combatant in context.find_all(action.who):
        if combatant.count_entered and not alone:
            context.add_event(CoreEvent.KEEPS_COUNT, combatant, amount=combatant.place.count)
            continue
        count = roll_count(context, combatant, thrown)
        rolled.setdefault((combatant.group or combatant.id, count), []).append(combatant)
    ties = [(count, turn_groups(members)) for (_group, count), members in rolled.items()]
    _take_out_of_order(member for members in rolled.values() for member in members)
    for count, turns in ties:
        assign_place(context, turns[0], count)
        first = turns[0][0].place
        places = [first, *_places_next_to(context.fight, first, len(turns) - 1, before=False)]
        for members, place in zip(turns, places, strict=True):
            _put_at(context, members, place)


def _put_at(context: ActionContext, members: Sequence[Combatant], place: Place) -> None:
    for member in members:
        member.place, member.usual_place = place, None
        context.add_event(CoreEvent.PLACED, member, amount=place.count)


def _between(above: Sequence[float], below: Sequence[float], many: int) -> list[float]:
    """Falling ranks, evenly spaced: halving the gap for each would soon exhaust a float's precision."""
    top = above[-1] if above else below[0] + many + 1 if below else 1.0
    step = (top - below[0]) / (many + 1) if above and below else 1.0
    return [top - step * number for number in range(1, many + 1)]


def _beats(context: ActionContext, newcomer: Combatant, placed: Combatant) -> bool:
    """Whether the newcomer wins the tie. Earlier roll-offs are reused, as if all had rolled at once."""
    unseen = next((c for c in (newcomer, placed) if c.hidden), None)
    scores = (
        (
            _rolloff(context, newcomer, depth, context.dice, unseen),
            _rolloff(context, placed, depth, context.bot_dice, unseen),
        )
        for depth in depths()
    )
    return next(mine > theirs for mine, theirs in scores if mine != theirs)


def _rolloff(
    context: ActionContext, combatant: Combatant, depth: int, dice: Dice, unseen: Combatant | None
) -> int:
    if depth == len(combatant.rolloffs):
        roll = context.rules.initiative.tiebreak(combatant, depth, dice)
        combatant.rolloffs += (roll.total or 0,)
        if roll.steps:
            # A bare die gives away no bonus, and without it players would see only one side of the tie.
            has_bonus = len(roll.steps) > 1
            context.add_event(
                CoreEvent.ROLL_OFF, combatant, unseen, roll=roll, npc_dice=combatant.npc and has_bonus
            )
    return combatant.rolloffs[depth]
