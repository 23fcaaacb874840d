"""The button that saves a sheet which was typed to join a fight."""

from cogs.controls.buttons import button
from cogs.interactions.reply import Reply
from cogs.language import language
from combat.engine.events import CoreEvent
from combat.service import View
from combat.text import _


def add_save_button(reply: Reply, view: View) -> None:
    """A combatant with a link is a saved character already."""
    fight = view.fight
    for event in view.events:
        if event.kind == CoreEvent.JOINED.name and event.who and not fight.combatants[event.who.id].link:
            custom_id = f"character-save:{fight.id:x}:{event.who.id}"
            save = button(language(fight.language, fight.ruleset), _("Save my sheet"), custom_id)
            reply.controls = [*reply.controls, save]
