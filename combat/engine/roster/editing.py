"""Editing and removing combatants."""

from msgspec import json
from msgspec.structs import replace

from combat.engine.abilities.prices import forget_old_uses
from combat.engine.actions import Edit, Remove
from combat.engine.attack.weapons import forget_old_ammunition
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.effects import detach_from_turns
from combat.engine.health.pools import fill_pools
from combat.engine.questions import NeedsText
from combat.engine.roster.naming import read_side, rename_hidden_namesakes, require_free
from combat.engine.roster.revisions import note_edits
from combat.engine.secrets.aliases import change_alias, set_real_name
from combat.engine.secrets.revealing import reveal
from combat.engine.state.combatant import NO_GEAR, Combatant
from combat.engine.state.fight import Departure
from combat.engine.turns.flow import leave_turn
from combat.engine.turns.initiative import assign_place, read_initiative
from combat.grid.placing import fits
from combat.names import clean
from combat.refusals import Refusal
from combat.sheets.model import Sheet
from combat.sheets.stats import read_sheet
from combat.text import _


def edit(context: ActionContext, action: Edit) -> None:
    targets = context.controlled_targets(action.target)
    if (action.init or action.side or action.hidden is not None or action.controller) and not context.is_gm:
        raise Refusal(_("Only the GM can change initiative, sides, hiding or who plays a combatant."))
    if replace(action, target="") == Edit():
        raise NeedsText(_("Say what should change."), "name", "init", "hp", "sta", "stats")
    if action.name and len(targets) > 1:
        raise Refusal(_("Rename one combatant at a time."))
    if action.init.lstrip().startswith("+"):  # it looks like a bonus, or like a change to the count
        raise Refusal(
            _("Here `init` is a finished total, like `=8`. To roll anew, use `/combat initiative`.")
        )
    if action.alias:
        for target in targets:  # so that hiding it at the same time shows nothing
            target.hidden = target.hidden or bool(action.hidden)
        change_alias(context, targets, action.alias)
    edited: dict[bytes, Sheet] = {}  # by the old sheet, since the members of a group mostly have the same
    for target in targets:
        repeated = (old := json.encode(target.sheet)) in edited
        if not repeated:
            edited[old] = read_sheet(
                action.stats, context.rules.vocabulary, target.sheet, saved=context.caller.abilities
            )
        _edit_one(context, target, action, edited[old], repeated=repeated)
    if action.init.strip():
        count = next(number for number in read_initiative(action.init) if number is not None)
        assign_place(context, targets, count)
        for target in targets:
            target.count_entered = True
            context.add_event(CoreEvent.PLACED, target, amount=count)


def remove(context: ActionContext, action: Remove) -> None:
    fight = context.fight
    leaving = context.controlled_targets(action.target)
    for combatant in leaving:
        context.add_event(CoreEvent.LEFT, combatant)
    if not context.is_gm:
        earlier = fight.departures.get(context.caller.user, Departure()).faces
        faces = (*earlier, *filter(None, (combatant.initiative_face for combatant in leaving)))
        departure = Departure(fight.round if fight.begun else -1, faces)
        fight.departures = {**fight.departures, context.caller.user: departure}
    # Whoever is acting goes last, so that the turn never passes to another who is leaving.
    for combatant in sorted(
        leaving, key=lambda c: (fight.acting(c), any(c.id in t.actors for t in fight.turns))
    ):
        detach_from_turns(fight, combatant)
        del fight.combatants[combatant.id]
        leave_turn(context, combatant)
    gone = {combatant.id for combatant in leaving}
    fight.ambushers = {key: check for key, check in fight.ambushers.items() if key not in gone}
    for other in fight.combatants.values():
        other.engaging = tuple(key for key in other.engaging if key not in gone)
        other.unaware_of = tuple(key for key in other.unaware_of if key not in gone)


def _pools_and_wear(combatant: Combatant) -> tuple[object, ...]:
    return combatant.hp, combatant.sta, combatant.gear, combatant.wear


def _edit_one(
    context: ActionContext, target: Combatant, action: Edit, sheet: Sheet, *, repeated: bool
) -> None:
    """Hides first and reveals last, so that players see nothing else of the edit.

    If the same change of sheet is `repeated` on an NPC, it is not spelt out again.
    """
    if action.controller:
        target.owner = None if action.controller == context.fight.gm else action.controller
    if action.hidden and not target.npc:
        raise Refusal(_("Only an NPC can be hidden."))
    if action.hidden:
        target.hidden = True
    old = target.copy()
    if action.name and target.real_name and context.is_gm:
        set_real_name(context, target, clean(action.name))
    elif action.name and (name := clean(action.name)) != target.name:
        target.name = ""
        require_free(context, name)
        rename_hidden_namesakes(context, [name])
        target.name = name
        context.add_event(CoreEvent.RENAMED, target, text=old.name)
    if action.side:
        target.side = read_side(context, action.side)
    target.sheet = sheet
    forget_old_ammunition(target)
    forget_old_uses(target, old.sheet.abilities)
    context.rules.health.sheet_edited(target, old.sheet)
    if action.renew:
        target.gear, target.wear = NO_GEAR, None
    fill_pools(context, target, action.hp, action.sta)
    if context.fight.board and target.body and not fits(context.fight.board, target.body):
        target.at = None
    in_brief = repeated and target.npc and sheet != old.sheet
    note_edits(context, old, target, with_sheet=not in_brief)
    if action.side or action.controller:
        context.add_event(CoreEvent.EDITED, target, pool=target.hp)
    elif target.npc and (in_brief or action.hidden or _pools_and_wear(old) != _pools_and_wear(target)):
        context.add_event(CoreEvent.EDITED, target, pool=target.hp, secret=True)
    if action.hidden is False or not target.npc:
        reveal(context, target)
