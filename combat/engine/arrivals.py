"""Joining the fight, and adding NPCs to it."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.engine.actions import AddNpc, Entrance, Join
from combat.engine.clock import Moment, Place
from combat.engine.combatant import Carried, Combatant, Pool, Side
from combat.engine.events import Core
from combat.engine.naming import make_way, numbered, read_side, require_free, taken_names
from combat.engine.order import read_initiative, roll_count, seat
from combat.engine.play import Play
from combat.engine.pools import fill_pools
from combat.engine.questions import Choice, Choose, Fill
from combat.engine.rolls import die
from combat.names import clean
from combat.sheets.model import Sheet
from combat.sheets.stats import read_sheet
from combat.words import Refusal, _

MAX_COMBATANTS = 300
UNSEATED = Place(-10_000)


def join(play: Play, action: Join) -> None:
    if not action.name:
        raise Fill(_("Name your character."), "name", "init", "hp", "sta", "stats")
    name = clean(action.name)
    require_free(play, name)
    require_room(play, 1)
    _enter(play, action, [Combatant(0, name, UNSEATED, owner=play.caller.user)], together=False)


def add_npc(play: Play, action: AddNpc) -> None:
    if not action.name:
        raise Fill(_("Name the NPC."), "name", "count", "init", "hp", "stats")
    require_room(play, action.count)
    if action.group is None and action.count > 1:
        ways = [(_("One turn for all"), True), (_("A turn each"), False)]
        raise Choose(_("Do they act together?"), Choice("group", ways))
    name = clean(action.name)
    side = read_side(play, action.side) if action.side else Side.ENEMIES
    names = numbered(name, action.count, taken_names(play, hidden=action.hidden))
    group = name if names != [name] else ""
    arrivals = [Combatant(0, each, UNSEATED, side, group=group, hidden=action.hidden) for each in names]
    _enter(play, action, arrivals, together=bool(action.group))


def require_room(play: Play, count: int) -> None:
    if not 1 <= count <= MAX_COMBATANTS - len(play.fight.combatants):
        raise Refusal(_("A fight holds from 1 to {limit} combatants.", limit=MAX_COMBATANTS))


def admit(
    play: Play, combatant: Combatant, hp: str = "", sta: str = "", carried: Carried | None = None
) -> None:
    fight = play.fight
    combatant.id = fight.next_id(hidden=combatant.hidden)
    fight.combatants[combatant.id] = combatant
    if carried:
        _unpack(play, combatant, carried)
    fill_pools(play, combatant, hp, sta)
    play.rules.health.enter(play, combatant)


def line_up(play: Play, parties: Sequence[Sequence[Combatant]], entered: int | None = None) -> None:
    """Each party rolls one die. All roll before any tie is settled, which is the order of entered dice."""
    fight = play.fight
    fight.sort_combatants()
    counts = [_initiative(play, members[0], entered) for members in parties]
    for members, count in zip(parties, counts, strict=True):
        seat(play, members, count)
    for combatant in (member for members in parties for member in members):
        if fight.begun:  # one whose place has gone by waits for the next round
            combatant.acted = fight.round - (Moment.at(fight.round, combatant.place) > fight.clock)
        play.note(Core.JOINED, combatant, amount=combatant.place.count, pool=combatant.hp)


def _enter(play: Play, action: Entrance, arrivals: Sequence[Combatant], *, together: bool) -> None:
    bonus, entered = read_initiative(action.init)
    sheet = read_sheet(action.stats, play.rules.vocabulary, action.sheet or Sheet())
    make_way(play, [combatant.name for combatant in arrivals if not combatant.hidden])
    for combatant in arrivals:
        combatant.bonus, combatant.sheet = bonus, sheet
        admit(play, combatant, action.hp, action.sta, action.carried)
    line_up(play, [arrivals] if together else [[combatant] for combatant in arrivals], entered)


def _unpack(play: Play, combatant: Combatant, carried: Carried) -> None:
    """A wound that calls for a roll now and then calls for its first next round."""
    combatant.link, combatant.wear, combatant.standing = carried.link, dict(carried.wear), carried.standing
    combatant.effects = tuple(
        replace(each, due=each.due and play.fight.round + 1) for each in carried.effects
    )
    play.rules.health.fit(combatant)
    if carried.hp is not None:
        combatant.hp = Pool(0, combatant.hp.maximum).plus(carried.hp)
    if carried.sta is not None:
        combatant.sta = Pool(0, combatant.sta.maximum).plus(carried.sta)


def _initiative(play: Play, combatant: Combatant, entered: int | None) -> int:
    if entered is None:
        return roll_count(play, combatant, die(play.dice, play.rules.initiative.die))
    play.note(Core.INITIATIVE_ENTERED, combatant, amount=entered)
    return entered
