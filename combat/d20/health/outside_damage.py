"""Damage from outside an attack (`/damage`): a fall, a trap."""

from combat.d20.attack.modifiers import cover_of
from combat.d20.attack.weapons import reach
from combat.d20.magic import apply_spell, chosen_cover
from combat.d20.sheet.terms import DamageType, Quality, Save
from combat.d20.sheet.vocabulary import ENERGIES
from combat.engine.actions import Damage
from combat.engine.context import ActionContext
from combat.engine.health.damage_form import damage_form
from combat.engine.health.pools import one_kind, read_kinds, roll_amount
from combat.engine.map.positions import positions_for
from combat.engine.questions import Menu, term_options
from combat.engine.rolls import total
from combat.refusals import Refusal
from combat.sheets.model import Spell
from combat.text import _

DAMAGE_KINDS = (*(kind for kind in DamageType if kind in ENERGIES), Quality.SUBDUAL)


def outside_damage(context: ActionContext, action: Damage) -> None:
    """A trap or a fall: rolled once, with a save for half if one is named."""
    context.refuse_options("location")
    if action.form:
        raise damage_form(context, action, Menu(_("Type of damage"), term_options("kind", DAMAGE_KINDS)))
    if bool(action.save) != (action.dc is not None):
        raise Refusal(_("Give `save` and `dc` together."))
    victims, positions = context.controlled_victims(action.target), positions_for(context.fight, reach)
    kind = one_kind(read_kinds(context, action.amount, action.kind, DAMAGE_KINDS))
    harm = Spell(
        "",
        defence=context.choose(action.save, Save) if action.save else "",
        dc=action.dc,
        kind=kind,
        half=True,
    )
    cover, rolled = (
        chosen_cover(context, action.cover, harm),
        total(roll_amount(context, action.amount, victims)),
    )
    for victim in victims:
        apply_spell(context, harm, rolled, victim, cover or cover_of(positions, None, victim))
