"""Damage from outside an attack (`/damage`): a fall, a trap."""

from combat.d20.abilities.casting import chosen_cover
from combat.d20.sheet.terms import DamageType, Quality, Save
from combat.d20.sheet.vocabulary import ENERGIES
from combat.engine.abilities.running import run
from combat.engine.actions import Damage
from combat.engine.context import ActionContext
from combat.engine.health.damage_form import damage_form
from combat.engine.health.pools import one_kind, read_kinds, roll_amount
from combat.engine.questions import Menu, term_options
from combat.engine.rolls import total
from combat.engine.state.abilities import Activation
from combat.refusals import Refusal
from combat.sheets.abilities.model import Ability, AbilityPart, Harm, Quantity, Test
from combat.sheets.abilities.terms import AbilityKind
from combat.text import _

DAMAGE_KINDS = (*(kind for kind in DamageType if kind in ENERGIES), Quality.SUBDUAL)


def outside_damage(context: ActionContext, action: Damage) -> None:
    """A trap or a fall: rolled once, with a save for half if one is named."""
    context.refuse_options("location")
    if action.form:
        raise damage_form(context, action, Menu(_("Type of damage"), term_options("kind", DAMAGE_KINDS)))
    if bool(action.save) != (action.dc is not None):
        raise Refusal(_("Give `save` and `dc` together."))
    victims = context.controlled_victims(action.target)
    kind = one_kind(read_kinds(context, action.amount, action.kind, DAMAGE_KINDS))
    test = (
        Test(against=(context.choose(action.save, Save),), dc=action.dc, half=True) if action.save else None
    )
    amount = Quantity(str(max(0, total(roll_amount(context, action.amount, victims)))))
    harm = Ability("", AbilityKind.ABILITY, (AbilityPart((Harm(amount, (kind,) if kind else ()),), test),))
    run(
        context,
        Activation(harm, cover=chosen_cover(context, action.cover, harm)),
        victims,
        context.entered_dice,
    )
