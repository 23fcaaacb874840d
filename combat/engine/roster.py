"""Who is in the fight: joining, adding, editing and leaving."""

import re
from collections.abc import Sequence
from itertools import count as numbers_from

from msgspec.structs import replace

from combat.dice import evaluate, parse
from combat.engine.actions import AddNpc, Edit, Entrance, Join, Remove
from combat.engine.clock import Moment, Place
from combat.engine.combatant import Combatant, Pool, Side
from combat.engine.effects import untie
from combat.engine.events import Core
from combat.engine.order import read_initiative, roll_count, seat
from combat.engine.play import Play
from combat.engine.pools import MAX_POOL, set_number
from combat.engine.questions import Fill
from combat.engine.rolls import die
from combat.engine.turns import leave_turn
from combat.grid.placing import fits
from combat.names import DASHES, clean, fold
from combat.sheets.model import Sheet, Vital
from combat.sheets.stats import read_sheet
from combat.words import Refusal, _

MAX_COMBATANTS = 300
_UNSEATED = Place(-10_000)


def join(play: Play, action: Join) -> None:
    if not action.name:
        raise Fill(_("Name your character."), "name", "init", "hp", "sta", "stats")
    name = clean(action.name)
    _require_free(play, name)
    _enter(play, action, [Combatant(0, name, _UNSEATED, owner=play.caller.user)], together=False)


def add_npc(play: Play, action: AddNpc) -> None:
    if not action.name:
        raise Fill(_("Name the NPC."), "name", "count", "init", "hp", "stats")
    if not 1 <= action.count <= MAX_COMBATANTS:
        raise Refusal(_("A fight holds from 1 to {limit} combatants.", limit=MAX_COMBATANTS))
    name = clean(action.name)
    side = _side(play, action.side) if action.side else Side.ENEMIES
    # The visible are numbered among themselves: a gap would give the hidden away.
    taken = {fold(c.name) for c in play.fight.combatants.values() if action.hidden or not c.hidden}
    names = _numbered(name, action.count, taken)
    group = name if names != [name] else ""
    arrivals = [Combatant(0, each, _UNSEATED, side, group=group, hidden=action.hidden) for each in names]
    _enter(play, action, arrivals, together=action.group)


def edit(play: Play, action: Edit) -> None:
    targets = play.targets(action.target, filter(play.controls, play.visible()))
    for target in targets:
        play.require_control(target)
    if (action.init or action.side or action.hidden is not None or action.controller) and not play.is_gm:
        raise Refusal(_("Only the GM can change initiative, sides, hiding or who plays a combatant."))
    if replace(action, target="") == Edit():
        raise Fill(_("Say what should change."), "name", "init", "hp", "sta", "stats")
    if action.name and len(targets) > 1:
        raise Refusal(_("Rename one combatant at a time."))
    for target in targets:
        _edit_one(play, target, action)
    if action.init:
        count = next(number for number in read_initiative(action.init) if number is not None)
        seat(play, targets, count)
        for target in targets:
            play.note(Core.PLACED, target, amount=count)


def remove(play: Play, action: Remove) -> None:
    fight = play.fight
    leaving = play.targets(action.target, filter(play.controls, play.visible()))
    for combatant in leaving:
        play.require_control(combatant)
        play.note(Core.LEFT, combatant)
    # Whoever is acting goes last, so that the turn never passes to another who is leaving.
    for combatant in sorted(
        leaving, key=lambda c: (fight.acting(c), any(c.id in t.actors for t in fight.turns))
    ):
        untie(fight, combatant)
        del fight.combatants[combatant.id]
        leave_turn(play, combatant)
    gone = {combatant.id for combatant in leaving}
    fight.ambushers = {key: check for key, check in fight.ambushers.items() if key not in gone}
    for other in fight.combatants.values():
        other.engaging = tuple(key for key in other.engaging if key not in gone)
        other.unaware_of = tuple(key for key in other.unaware_of if key not in gone)


def reveal(play: Play, combatant: Combatant) -> None:
    if combatant.hidden:
        combatant.hidden = False
        play.note(Core.REVEALED, combatant)


def _enter(play: Play, action: Entrance, arrivals: Sequence[Combatant], *, together: bool) -> None:
    fight = play.fight
    if len(fight.combatants) + len(arrivals) > MAX_COMBATANTS:
        raise Refusal(_("A fight holds from 1 to {limit} combatants.", limit=MAX_COMBATANTS))
    bonus, entered = read_initiative(action.init)
    sheet = read_sheet(action.stats, play.rules.vocabulary, action.sheet or Sheet())
    _make_way(play, [] if arrivals[0].hidden else [combatant.name for combatant in arrivals])
    for combatant in arrivals:
        combatant.id, combatant.bonus, combatant.sheet = fight.next_id(hidden=combatant.hidden), bonus, sheet
        fight.combatants[combatant.id] = combatant
        _fill_pools(play, combatant, action.hp, action.sta)
        play.rules.health.enter(play, combatant)
    parties = [list(arrivals)] if together else [[combatant] for combatant in arrivals]
    counts = [_initiative(play, members[0], entered) for members in parties]
    for members, count in zip(parties, counts, strict=True):
        seat(play, members, count)
    for combatant in arrivals:
        if fight.begun:  # one whose place has gone by waits for the next round
            combatant.acted = fight.round - (Moment.at(fight.round, combatant.place) > fight.clock)
        play.note(Core.JOINED, combatant, amount=combatant.place.count, pool=combatant.hp)


def _initiative(play: Play, combatant: Combatant, entered: int | None) -> int:
    if entered is None:
        return roll_count(play, combatant, die(play.dice, play.rules.initiative.die))
    play.note(Core.INITIATIVE_ENTERED, combatant, amount=entered)
    return entered


def _edit_one(play: Play, target: Combatant, action: Edit) -> None:
    if action.name and (name := clean(action.name)) != target.name:
        old, target.name = target.name, ""
        _require_free(play, name)
        _make_way(play, [name])
        target.name = name
        play.note(Core.RENAMED, target, text=old)
    if action.side:
        target.side = _side(play, action.side)
    if action.controller:
        target.owner = None if action.controller == play.fight.gm else action.controller
    if action.hidden is False:
        reveal(play, target)
    target.hidden = target.npc and (target.hidden or bool(action.hidden))
    if action.hidden and not target.npc:
        raise Refusal(_("Only an NPC can be hidden."))
    target.sheet = read_sheet(action.stats, play.rules.vocabulary, target.sheet)
    target.wear = {} if action.renew else target.wear
    _fill_pools(play, target, action.hp, action.sta)
    if play.fight.board and target.body and not fits(play.fight.board, target.body):
        target.at = None
    if any(
        (action.stats, action.hp, action.sta, action.side, action.controller, action.hidden, action.renew)
    ):
        play.note(Core.EDITED, target, pool=target.hp, secret=not (action.side or action.controller))


def _fill_pools(play: Play, combatant: Combatant, hp: str, sta: str) -> None:
    """Each is a maximum (`30`, `4d8+8`), or what is left of one (`18/30`)."""
    left = {}
    for vital, text in ((Vital.HP, hp), (Vital.STA, sta)):
        if found := re.fullmatch(r"\s*(-?[0-9]{1,9})\s*/\s*([0-9]{1,9})\s*", text.translate(DASHES)):
            left[vital], maximum = int(found[1]), int(found[2])
        elif text.strip():
            maximum = evaluate(parse(text).tree, play.chance).total
        else:
            continue
        if not 1 <= maximum <= MAX_POOL or left.get(vital, 0) > maximum:
            raise Refusal(
                _("{pool} must be from 1 to {limit}, like `30` or `18/30`.", pool=vital, limit=MAX_POOL)
            )
        set_number(combatant, vital, maximum)
    play.rules.health.fit(combatant)
    if Vital.HP in left:
        combatant.hp = Pool(0, combatant.hp.maximum).plus(left[Vital.HP])
    if Vital.STA in left:
        combatant.sta = Pool(0, combatant.sta.maximum).plus(max(0, left[Vital.STA]))


def _side(play: Play, typed: str) -> str:
    known = {fold(combatant.side): combatant.side for combatant in play.fight.combatants.values()}
    return play.recognise(typed, Side) or known.get(fold(typed)) or clean(typed)


def _require_free(play: Play, name: str) -> None:
    if any(fold(c.name) == fold(name) and not c.hidden for c in play.fight.combatants.values()):
        raise Refusal(_("{name} is already in the fight. Choose another name.", name=name))


def _make_way(play: Play, names: Sequence[str]) -> None:
    """A hidden combatant gives up its name, because refusing the newcomer would reveal it."""
    claimed = set(map(fold, names))
    for unseen in play.fight.combatants.values():
        if unseen.hidden and fold(old := unseen.name) in claimed:
            taken = claimed | {fold(combatant.name) for combatant in play.fight.combatants.values()}
            [unseen.name] = _numbered(unseen.group or old, 1, taken | {fold(unseen.group)})
            play.note(Core.RENAMED, unseen, text=old)


def _numbered(name: str, count: int, taken: set[str]) -> list[str]:
    if count == 1 and not {fold(name), fold(f"{name} 1")} & taken:
        return [name]
    free = (
        each
        for number in numbers_from(1 + (fold(name) in taken))
        if fold(each := f"{name} {number}") not in taken
    )
    return [next(free) for _each in range(count)]
