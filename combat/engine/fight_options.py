"""A fight's own name, language and house rules."""

from combat.engine.actions import Configure
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.names import clean
from combat.refusals import Refusal
from combat.text import _


def set_options(context: ActionContext, action: Configure) -> None:
    fight = context.fight
    if action == Configure():
        raise Refusal(_("Say what should change."))
    fight.name = clean(action.name) if action.name else fight.name
    fight.language = action.language or fight.language
    fight.open_dice = fight.open_dice if action.open_dice is None else action.open_dice
    fight.free_actions = fight.free_actions if action.free_actions is None else action.free_actions
    context.add_event(CoreEvent.CONFIGURED)
