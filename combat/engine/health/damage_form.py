"""The form for damage that was rolled at the table. Each game adds the menus for its own options."""

from msgspec.structs import replace

from combat.engine.actions import Damage
from combat.engine.context import ActionContext
from combat.engine.questions import Menu, NeedsForm, Option
from combat.refusals import Refusal
from combat.text import _


def damage_form(context: ActionContext, action: Damage, *more: Menu) -> NeedsForm:
    """Whoever was attacked last this turn is chosen already."""
    fight = context.fight
    attacked = [key for actor in fight.actors for key in fight.progress(actor).attacked]
    victims = [each for each in context.visible() if context.controls(each) and not each.out]
    if not victims:
        raise Refusal(_("There is nobody to choose as a target."))
    victims.sort(key=lambda victim: -attacked.index(victim.id) if victim.id in attacked else 1)
    if attacked and context.caller.serial and not context.is_gm and victims[0].id not in attacked:
        # The card's button is about the last attack, so it mustn't lead a player to their own combatant.
        raise Refusal(_("Tell the GM the damage: only whoever plays the target can enter it."))
    if action.target == "" and victims[0].id in attacked:
        action = replace(action, target=victims[0].id)
    targets = Menu(_("Target"), [Option(each.name, "target", each.id) for each in victims], required=True)
    return NeedsForm(_("Damage"), replace(action, form=False), [targets, *more], "amount")
