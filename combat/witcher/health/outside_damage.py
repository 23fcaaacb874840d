"""Damage from outside an attack: a fall, a bomb, a trap."""

from collections.abc import Sequence

from combat.engine.actions import Damage
from combat.engine.context import Play
from combat.engine.health.effects import lift
from combat.engine.health.pools import read_kinds, roll_amount
from combat.engine.rolls import Modifier, total
from combat.grid.board import Cover
from combat.text import N_, Term
from combat.witcher.attack.damage import Hit, deal, harmful
from combat.witcher.attack.hit_location import roll_mark
from combat.witcher.attack.on_hit import aftermath
from combat.witcher.events import Told
from combat.witcher.health.locations import Location, body, located
from combat.witcher.sheet.terms import Ailment, Harm, Quality

DAMAGE_KINDS = (*Harm, Quality.NON_LETHAL, Quality.PIERCES_ARMOUR, Quality.IMPROVED_PIERCING)


class Spread(Term):
    EVERYWHERE = N_("every location")


def outside_damage(play: Play, action: Damage) -> None:
    """Rolled once, then taken through each victim's armour."""
    play.refuse_options("save", "dc")
    victims = play.own_victims(action.target)
    weapon = harmful(action.amount, *read_kinds(play, action.amount, action.kind, DAMAGE_KINDS))
    where = play.choose(action.location, (*Location, *Spread)) if action.location else None
    cover = play.choose(action.cover, Cover) if action.cover else ""
    rolled = [Modifier("", total(roll_amount(play, action.amount, victims)))]
    for victim in victims:
        hit = Hit(weapon, victim, cover=cover)
        amount = sum(deal(play, hit, rolled, location) for location in _struck(play, hit, where))
        lift(play, victim, Ailment.STUNNED)
        aftermath(play, hit, amount, play.target_dice)


def _struck(play: Play, hit: Hit, where: Term | None) -> Sequence[Location]:
    if where is Spread.EVERYWHERE:
        return body(hit.victim)
    if where:
        return [located(hit.victim, Location(where))]
    location = roll_mark(play, hit, None, play.dice).location
    play.note(Told.STRUCK_AT, hit.victim, what=location)
    return [location]
