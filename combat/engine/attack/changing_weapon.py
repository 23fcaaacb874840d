"""Taking another weapon in hand without attacking, which decides whom the combatant threatens."""

from combat.engine.actions import Act
from combat.engine.attack.weapons import find_weapon, in_hand, wield
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.questions import Choice, NeedsChoice
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.refusals import Refusal
from combat.text import Phrase, _


def cannot_change_weapon(fight: Fight, combatant: Combatant) -> Phrase | None:
    if len(combatant.sheet.weapons) < 2:
        return _("{name} has no other weapon.", name=combatant.name)
    if fight.progress(combatant).mid_attack:
        return _("{name} is in the middle of an attack.", name=combatant.name)
    return None


def change_weapon(context: ActionContext, combatant: Combatant, action: Act) -> None:
    """With only one other weapon, that one is taken without asking."""
    weapons, held = combatant.sheet.weapons, in_hand(combatant)
    others = [(weapon.name, index) for index, weapon in enumerate(weapons, 1) if weapon != held]
    if not others:
        raise Refusal(_("{name} has no other weapon.", name=combatant.name))
    if action.weapon == "" and len(others) > 1:
        raise NeedsChoice(_("Which weapon?"), Choice("weapon", others))
    weapon = find_weapon(context, combatant, action.weapon or others[0][1], weapons)
    wield(combatant, weapon)
    context.add_event(CoreEvent.DOES_THIS, combatant, what=_("takes in hand"), text=weapon.name)
