"""A name that players see in place of an NPC's real one.

The alias is the combatant's `name`, so no event, refusal or label ever holds the real one.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.engine.actions import AddNpc
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.lookup import without_number
from combat.engine.roster import joining
from combat.engine.roster.naming import numbered, rename_hidden_namesakes, require_no_side, taken_names
from combat.engine.state.combatant import Combatant
from combat.names import DASHES, clean, fold
from combat.refusals import Refusal
from combat.text import _


def add_npc(context: ActionContext, action: AddNpc) -> None:
    if not (action.alias and action.name):
        joining.add_npc(context, action)
        return
    combatants, real_name = context.fight.combatants, clean(action.name)
    earlier = set(combatants)
    joining.add_npc(context, replace(action, name=action.alias))
    added = [combatant for key, combatant in context.fight.combatants.items() if key not in earlier]
    taken = {fold(combatant.real_name) for combatant in combatants.values()}
    for combatant, name in zip(added, numbered(real_name, len(added), taken), strict=True):
        set_real_name(context, combatant, name)


def set_real_name(context: ActionContext, combatant: Combatant, name: str) -> None:
    combatant.real_name = name
    context.add_event(CoreEvent.REALLY, combatant, text=name, concealed=True)


def drops_alias(text: str) -> bool:
    return text.translate(DASHES).strip() == "-"


def change_alias(context: ActionContext, targets: Sequence[Combatant], text: str) -> None:
    """A dash gives them their real names back."""
    if not context.is_gm:
        raise Refusal(_("Only the GM can do that."))
    if drops_alias(text):
        for target in (each for each in targets if each.real_name):
            name, target.real_name = target.real_name, ""
            _rename(context, [target], name, group=target.group and without_number(name))
        return
    if not all(target.npc for target in targets):
        raise Refusal(_("Only an NPC can have an alias."))
    targets = sorted(targets, key=lambda target: abs(target.id))  # so that they keep their numbers
    alias, real_names = clean(text), [target.real_name or target.name for target in targets]
    _rename(context, targets, alias, group=alias if len(targets) > 1 else "")
    for target, name in zip(targets, real_names, strict=True):
        set_real_name(context, target, name)


def _rename(context: ActionContext, targets: Sequence[Combatant], name: str, group: str) -> None:
    require_no_side(context, name)
    old_names = [target.name for target in targets]
    for target in targets:
        target.name = ""
    names = numbered(name, len(targets), taken_names(context, hidden=any(each.hidden for each in targets)))
    rename_hidden_namesakes(context, names)
    for target, old, new in zip(targets, old_names, names, strict=True):
        target.name, target.group = new, group
        context.add_event(CoreEvent.RENAMED, target, text=old)
