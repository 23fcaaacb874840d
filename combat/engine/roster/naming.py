"""Keeping names apart, without ever giving away that a hidden combatant has one."""

from collections.abc import Iterable, Sequence
from itertools import count as numbers_from

from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.state.combatant import Side
from combat.names import MAX_NAME, clean, fold
from combat.refusals import Refusal
from combat.text import _


def read_side(context: ActionContext, typed: str) -> str:
    side = context.side_words().get(fold(name := clean(typed)), name)
    players = (combatant for combatant in context.fight.combatants.values() if not combatant.npc)
    if side not in tuple(Side) and any(fold(player.name) == fold(side) for player in players):
        raise _taken(side)
    return side


def require_free(context: ActionContext, name: str) -> None:
    """A player who took the word for a side or a group would be hit in its place."""
    visible = [combatant for combatant in context.fight.combatants.values() if not combatant.hidden]
    require_no_side(context, name, {combatant.side for combatant in visible})
    taken = {c.name for c in visible} | (set() if context.is_gm else {c.group for c in visible})
    if fold(name) in map(fold, taken):
        raise _taken(name)


def require_no_side(context: ActionContext, name: str, own_sides: Iterable[str] = ()) -> None:
    if context.recognise(name, Side) or fold(name) in map(fold, own_sides):
        raise Refusal(_("“{name}” is the word for a side. Choose another name.", name=name))


def rename_hidden_namesakes(context: ActionContext, names: Sequence[str]) -> None:
    """A hidden combatant gives up its name, because refusing the newcomer would reveal it."""
    claimed = set(map(fold, names))
    for unseen in context.fight.combatants.values():
        if unseen.hidden and fold(old := unseen.name) in claimed:
            taken = claimed | {fold(combatant.name) for combatant in context.fight.combatants.values()}
            [unseen.name] = numbered(unseen.group or old, 1, taken | {fold(unseen.group)})
            context.add_event(CoreEvent.RENAMED, unseen, text=old)


def numbered(name: str, count: int, taken: set[str]) -> list[str]:
    if count == 1 and not {fold(name), fold(f"{name} 1")} & taken:
        return [name]
    free = (
        each
        for number in numbers_from(1 + (fold(name) in taken))
        if fold(each := f"{name[: MAX_NAME - len(str(number)) - 1]} {number}") not in taken
    )
    return [next(free) for _each in range(count)]


def taken_names(context: ActionContext, *, hidden: bool) -> set[str]:
    """The visible are numbered among themselves: a gap would give the hidden away."""
    return {fold(c.name) for c in context.fight.combatants.values() if hidden or not c.hidden}


def _taken(name: str) -> Refusal:
    return Refusal(_("{name} is already in the fight. Choose another name.", name=name))
