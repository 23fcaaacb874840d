"""Keeping names unique, without revealing a hidden combatant's."""

from collections.abc import Iterable, Sequence
from itertools import count as numbers_from

from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.state.combatant import Side
from combat.names import MAX_NAME, clean, fold
from combat.refusals import Refusal
from combat.text import _


def read_side(context: ActionContext, text: str) -> str:
    side = context.side_words().get(fold(name := clean(text)), name)
    players = (combatant for combatant in context.fight.combatants.values() if not combatant.npc)
    if side not in tuple(Side) and any(fold(player.name) == fold(side) for player in players):
        raise _taken(side)
    return side


def require_free(context: ActionContext, name: str) -> None:
    """Refuses a name in use. A player named after a side or group would be targeted in its place."""
    visible = [combatant for combatant in context.fight.combatants.values() if not combatant.hidden]
    require_no_side(context, name, {combatant.side for combatant in visible})
    taken = {c.name for c in visible} | (set() if context.is_gm else {c.group for c in visible})
    if fold(name) in map(fold, taken):
        raise _taken(name)


def require_no_side(context: ActionContext, name: str, own_sides: Iterable[str] = ()) -> None:
    if context.recognise(name, Side) or fold(name) in map(fold, own_sides):
        raise Refusal(_("“{name}” is the word for a side. Choose another name.", name=name))


def rename_hidden_namesakes(context: ActionContext, names: Sequence[str]) -> None:
    """Renames hidden combatants that have these names, since refusing a name would reveal them."""
    claimed = set(map(fold, names))
    for other in context.fight.combatants.values():
        if other.hidden and fold(old := other.name) in claimed:
            taken = claimed | {fold(combatant.name) for combatant in context.fight.combatants.values()}
            [other.name] = numbered(other.group or old, 1, taken | {fold(other.group)})
            context.add_event(CoreEvent.RENAMED, other, text=old)


def numbered(name: str, count: int, taken: set[str]) -> list[str]:
    """Free names for `count` combatants: "Ghoul" for one alone, or else "Ghoul 1", "Ghoul 2" and so on."""
    if count == 1 and not {fold(name), fold(f"{name} 1")} & taken:
        return [name]
    free = (
        each
        for number in numbers_from(2 if fold(name) in taken else 1)
        if fold(each := f"{name[: MAX_NAME - len(str(number)) - 1]} {number}") not in taken
    )
    return [next(free) for _each in range(count)]


def taken_names(context: ActionContext, *, hidden: bool) -> set[str]:
    """The folded names to avoid. Visible combatants ignore hidden ones: a gap in numbers would show."""
    return {fold(c.name) for c in context.fight.combatants.values() if hidden or not c.hidden}


def _taken(name: str) -> Refusal:
    return Refusal(_("{name} is already in the fight. Choose another name.", name=name))
