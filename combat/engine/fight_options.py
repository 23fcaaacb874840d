"""A fight's own name, language and house rules."""

from combat.engine.actions import Configure
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.names import clean
from combat.refusals import Refusal
from combat.text import _


def configure(context: ActionContext, action: Configure) -> None:
    """Handles `/combat options` in a game with no house rules."""
    context.refuse_options("free_actions")
    set_options(context, action)


def set_options(context: ActionContext, action: Configure) -> None:
    fight = context.fight
    if action == Configure():
        raise Refusal(_("Say what should change."))
    fight.name = clean(action.name) if action.name else fight.name
    fight.language = action.language or fight.language
    fight.open_dice = fight.open_dice if action.open_dice is None else action.open_dice
    context.add_event(CoreEvent.CONFIGURED)
