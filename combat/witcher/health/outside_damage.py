"""The `/damage` action: a blow that was rolled at the table, a fall or a trap."""

from combat.engine.abilities.running import run
from combat.engine.actions import Damage
from combat.engine.context import ActionContext
from combat.engine.health.damage_form import damage_form
from combat.engine.health.pools import read_kinds, roll_amount
from combat.engine.questions import Menu, term_options
from combat.engine.rolls import total
from combat.engine.state.abilities import Activation
from combat.grid.board import Cover
from combat.sheets.abilities.model import Ability, AbilityPart, Harm, Quantity
from combat.sheets.abilities.terms import AbilityKind
from combat.text import _
from combat.witcher.health.locations import Location, Spread, aimed_location
from combat.witcher.sheet.terms import DamageType, Quality

DAMAGE_KINDS = (*DamageType, Quality.NON_LETHAL, Quality.PIERCES_ARMOUR, Quality.IMPROVED_PIERCING)


def outside_damage(context: ActionContext, action: Damage) -> None:
    """Rolled once, then taken through each victim's armour."""
    context.refuse_options("save", "dc")
    if action.form:
        places = Menu(_("Location"), term_options("location", (*Location, *Spread)))
        types = Menu(_("Type of damage"), term_options("kind", DAMAGE_KINDS), most=len(DAMAGE_KINDS))
        raise damage_form(context, action, places, types)
    victims = context.controlled_victims(action.target)
    kinds = read_kinds(context, action.amount, action.kind, DAMAGE_KINDS)
    where = context.choose(action.location, (*Location, *Spread)) if action.location else ""
    for victim in victims if isinstance(where, Location) else ():
        aimed_location(victim, Location(where))  # refuses one that the victim lacks
    cover = context.choose(action.cover, Cover) if action.cover else ""
    amount = Quantity(str(max(0, total(roll_amount(context, action.amount, victims)))))
    harm = Ability("", AbilityKind.ABILITY, (AbilityPart((Harm(amount, kinds, where),)),))
    run(context, Activation(harm, cover=cover), victims, context.entered_dice)
