"""Damage from outside an attack (`/damage`): a fall, a bomb, a trap."""

from collections.abc import Sequence

from combat.engine.actions import Damage
from combat.engine.context import ActionContext
from combat.engine.health.damage_form import damage_form
from combat.engine.health.effects import remove_conditions
from combat.engine.health.pools import read_kinds, roll_amount
from combat.engine.questions import Menu, term_options
from combat.engine.rolls import Modifier, total
from combat.grid.board import Cover
from combat.text import N_, Term, _
from combat.witcher.attack.damage import Hit, damage_source, deal_damage
from combat.witcher.attack.hit_location import roll_hit_location
from combat.witcher.attack.on_hit import after_damage
from combat.witcher.events import WitcherEvent
from combat.witcher.health.locations import Location, aimed_location, body_locations
from combat.witcher.sheet.stats import rolls_at_table
from combat.witcher.sheet.terms import Condition, DamageType, Quality

DAMAGE_KINDS = (*DamageType, Quality.NON_LETHAL, Quality.PIERCES_ARMOUR, Quality.IMPROVED_PIERCING)


class Spread(Term):
    EVERYWHERE = N_("every location")


def outside_damage(context: ActionContext, action: Damage) -> None:
    """Rolled once, then taken through each victim's armour."""
    context.refuse_options("save", "dc")
    if action.form:
        places = Menu(_("Location"), term_options("location", (*Location, *Spread)))
        kinds = Menu(_("Type of damage"), term_options("kind", DAMAGE_KINDS), most=len(DAMAGE_KINDS))
        raise damage_form(context, action, places, kinds)
    victims = context.controlled_victims(action.target)
    weapon = damage_source(action.amount, *read_kinds(context, action.amount, action.kind, DAMAGE_KINDS))
    where = context.choose(action.location, (*Location, *Spread)) if action.location else None
    cover = context.choose(action.cover, Cover) if action.cover else ""
    rolled = [Modifier("", total(roll_amount(context, action.amount, victims)))]
    for victim in victims:
        hit = Hit(weapon, victim, cover=cover)
        amount = sum(
            deal_damage(context, hit, rolled, location) for location in _locations_hit(context, hit, where)
        )
        remove_conditions(context, victim, Condition.STUNNED)
        after_damage(context, hit, amount, context.target_dice)


def _locations_hit(context: ActionContext, hit: Hit, where: Term | None) -> Sequence[Location]:
    if where is Spread.EVERYWHERE:
        return body_locations(hit.victim)
    if where:
        return [aimed_location(hit.victim, Location(where))]
    if rolls_at_table(hit.victim) and not hit.victim.sheet.armour:
        return [Location.TORSO]  # the amount was worked out at the table, and the torso leaves it as it is
    location = roll_hit_location(context, hit, None, context.dice).location
    context.add_event(WitcherEvent.STRUCK_AT, hit.victim, what=location)
    return [location]
