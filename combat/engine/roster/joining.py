"""Joining the fight, and adding NPCs to it."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.dice import Dice
from combat.engine.actions import AddNpc, Arrival, Join, TakeSheet
from combat.engine.campaign.carrying import restore_carried
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.pools import fill_pools
from combat.engine.questions import Choice, NeedsChoice, NeedsText
from combat.engine.rolls import RolledDice, roll_die
from combat.engine.roster.naming import (
    numbered,
    read_side,
    rename_hidden_namesakes,
    require_free,
    require_no_side,
    taken_names,
)
from combat.engine.state.clock import Moment, Place
from combat.engine.state.combatant import CarriedState, Combatant, Side
from combat.engine.turns.initiative import (
    assign_places,
    read_initiative,
    roll_count,
    turn_groups,
)
from combat.names import clean
from combat.refusals import OutOfDate, Refusal
from combat.sheets.model import NO_SHEET
from combat.sheets.stats import read_sheet
from combat.text import _

MAX_COMBATANTS = 300
MAX_FOR_A_PLAYER = 10
NO_PLACE = Place(-10_000)


def join(context: ActionContext, action: Join) -> None:
    if not action.name:
        raise NeedsText(_("Name your character."), "name", "init", "hp", "sta", "stats")
    name = clean(action.name)
    require_free(context, name)
    require_room(context, 1)
    _add_arrivals(context, action, [Combatant(0, name, NO_PLACE, owner=context.caller.user)], together=False)


def add_npc(context: ActionContext, action: AddNpc) -> None:
    if not action.name:
        raise NeedsText(_("Name the NPC."), "name", "count", "init", "hp", "stats")
    require_room(context, action.count)
    if action.group is None and action.count > 1:
        ways = [(_("One turn for all"), True), (_("A turn each"), False)]
        raise NeedsChoice(_("Do they act together?"), Choice("group", ways))
    name = clean(action.name)
    require_no_side(context, name)
    side = read_side(context, action.side) if action.side else Side.ENEMIES
    names = numbered(name, action.count, taken_names(context, hidden=action.hidden))
    group = name if names != [name] else ""
    arrivals = [Combatant(0, each, NO_PLACE, side, group=group, hidden=action.hidden) for each in names]
    _add_arrivals(context, action, arrivals, together=bool(action.group))


def take_sheet(context: ActionContext, action: TakeSheet) -> None:
    """Keeps any HP and STA that were given, and adds the sheet's bonus to the initiative die."""
    step = 1 if action.first > 0 else -1  # hidden combatants' ids count downwards
    present = (context.fight.combatants.get(action.first + step * index) for index in range(action.count))
    takers = [combatant for combatant in present if combatant and combatant.sheet.blank]
    if not (takers and action.sheet):
        raise OutOfDate
    for taker in takers:
        context.require_control(taker)
        taker.sheet = replace(action.sheet, numbers=action.sheet.numbers | taker.sheet.numbers)
        if action.carried:
            restore_carried(context, taker, action.carried)
        context.rules.health.fit_pools(taker)
        # It names the group, so that a card tells all its members in one line.
        name = taker.group if len(takers) > 1 else ""
        context.add_event(CoreEvent.SHEET_TAKEN, taker, text=name or taker.name, pool=taker.hp)
    moves = []
    for members in turn_groups(takers):
        leader = members[0]
        if leader.initiative_face and not leader.count_entered and leader.initiative_bonus is None:
            face, sides = leader.initiative_face, context.rules.initiative.die
            count = roll_count(context, leader, RolledDice(f"d{sides}", (face,), face))
            if count != leader.place.count:
                moves.append((members, count))
    assign_places(context, moves)


def require_room(context: ActionContext, count: int) -> None:
    if not 1 <= count <= MAX_COMBATANTS - len(context.fight.combatants):
        raise Refusal(_("A fight holds from 1 to {limit} combatants.", limit=MAX_COMBATANTS))


def add_combatant(
    context: ActionContext,
    combatant: Combatant,
    hp: str = "",
    sta: str = "",
    carried: CarriedState | None = None,
) -> None:
    """Gives the combatant an id and its pools. `add_to_order` then gives it a place."""
    fight = context.fight
    if not (combatant.npc or context.is_gm) and len(fight.played_by(context.caller.user)) >= MAX_FOR_A_PLAYER:
        raise Refusal(_("A player can have at most {limit} combatants in a fight.", limit=MAX_FOR_A_PLAYER))
    combatant.id = fight.next_id(hidden=combatant.hidden)
    fight.combatants[combatant.id] = combatant
    if carried:
        restore_carried(context, combatant, carried)
    fill_pools(context, combatant, hp, sta)
    context.rules.health.on_join(context, combatant)


def add_to_order(
    context: ActionContext, groups: Sequence[Sequence[Combatant]], entered: int | None = None
) -> None:
    """Each group rolls one die. All roll before any tie-break, so entered dice are used in that order."""
    fight = context.fight
    fight.sort_combatants()
    assign_places(context, [(members, _initiative(context, members[0], entered)) for members in groups])
    for combatant in (member for members in groups for member in members):
        combatant.count_entered = entered is not None
        context.add_event(CoreEvent.JOINED, combatant, amount=combatant.place.count, pool=combatant.hp)
        if fight.begun and _would_gain_a_turn(context, combatant):
            combatant.last_round = fight.round
            context.add_event(CoreEvent.ACTS_NEXT_ROUND, combatant)
        elif fight.begun:  # if its place has gone by, it waits for the next round
            still_to_come = Moment.at(fight.round, combatant.place) > fight.clock
            combatant.last_round = fight.round - 1 if still_to_come else fight.round


def _would_gain_a_turn(context: ActionContext, combatant: Combatant) -> bool:
    """Whether the combatant's player has another in the fight, or removed one this round."""
    if combatant.owner is None or context.is_gm:
        return False
    left = context.fight.departures.get(combatant.owner)
    return len(context.fight.played_by(combatant.owner)) > 1 or bool(
        left and left.round == context.fight.round
    )


def _add_arrivals(
    context: ActionContext, action: Arrival, arrivals: Sequence[Combatant], *, together: bool
) -> None:
    bonus, entered = read_initiative(action.init)
    sheet = read_sheet(
        action.stats, context.rules.vocabulary, action.sheet or NO_SHEET, saved=context.caller.abilities
    )
    rename_hidden_namesakes(context, [combatant.name for combatant in arrivals if not combatant.hidden])
    for combatant in arrivals:
        combatant.initiative_bonus, combatant.sheet = bonus, sheet
        add_combatant(context, combatant, action.hp, action.sta, action.carried)
    add_to_order(context, [arrivals] if together else [[combatant] for combatant in arrivals], entered)


def _initiative(context: ActionContext, combatant: Combatant, entered: int | None) -> int:
    """A player who leaves and comes back keeps the die that was rolled."""
    if entered is not None:
        context.add_event(CoreEvent.INITIATIVE_ENTERED, combatant, amount=entered)
        return entered
    fight, user, dice = context.fight, combatant.owner or 0, context.dice
    if (left := fight.departures.get(user)) and left.faces and not dice.entered:
        dice = Dice(context.roller, left.faces[:1])
        fight.departures = {**fight.departures, user: replace(left, faces=left.faces[1:])}
    return roll_count(context, combatant, roll_die(dice, context.rules.initiative.die))
