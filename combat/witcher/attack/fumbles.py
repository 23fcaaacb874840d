"""The four fumble tables."""

from collections.abc import Callable
from typing import NamedTuple

from combat.dice import Dice
from combat.engine.context import ActionContext
from combat.engine.health.effects import apply_effect, until_turn
from combat.engine.map.positions import positions_for
from combat.engine.rolls import roll_notation, summed, total
from combat.engine.state.combatant import Combatant, Effect, TurnBoundary
from combat.sheets.model import Weapon
from combat.witcher.attack.damage import Hit, deal_damage, roll_damage
from combat.witcher.attack.on_hit import after_damage, apply_hit
from combat.witcher.attack.weapons import damage_weapon, delivery, reach, weapon_reach
from combat.witcher.events import WitcherEvent
from combat.witcher.health.hit_points import inflict, stun_save
from combat.witcher.health.locations import Location
from combat.witcher.options import AutomaticCondition, Delivery
from combat.witcher.sheet.terms import Condition, Defence, Quality, Skill


class Fumble(NamedTuple):
    context: ActionContext
    who: Combatant
    opponent: Combatant
    weapon: Weapon
    saves: Dice


Consequence = Callable[[Fumble], None]
FumbleTable = dict[int, tuple[Consequence, ...]]


def _inflicts(condition: Condition) -> Consequence:
    return lambda fumble: inflict(fumble.context, fumble.who, Effect(condition))


def _damages_weapon(dice: str) -> Consequence:
    def consequence(fumble: Fumble) -> None:
        thrown = roll_notation(dice, fumble.context.bot_dice)
        fumble.context.add_event(WitcherEvent.WEAR_ROLL, fumble.who, roll=summed(thrown), secret=True)
        damage_weapon(fumble.context, fumble.who, fumble.weapon, total(thrown))

    return consequence


def _out_of_use(condition: AutomaticCondition) -> Consequence:
    """The weapon is unusable until its owner's next turn ends, so that the fumble costs a turn."""

    def consequence(fumble: Fumble) -> None:
        until = until_turn(fumble.context.fight, fumble.who, TurnBoundary.END)
        apply_effect(fumble.context, fumble.who, Effect(condition, detail=fumble.weapon.name, until=until))

    return consequence


def _knocks_head(*traits: str) -> Consequence:
    def consequence(fumble: Fumble) -> None:
        context, hit = fumble.context, Hit(fumble.who, "1d6", traits)
        context.add_event(WitcherEvent.FALLS_ON_HEAD, fumble.who)
        amount = deal_damage(context, hit, roll_damage(hit, context.bot_dice), [Location.HEAD])
        after_damage(context, hit, amount, fumble.saves)

    return consequence


def _drops_weapon(fumble: Fumble) -> None:
    apply_effect(fumble.context, fumble.who, Effect(AutomaticCondition.DROPPED, detail=fumble.weapon.name))


def _stun_save(fumble: Fumble) -> None:
    stun_save(fumble.context, fumble.who, fumble.saves)


def _missile_breaks(fumble: Fumble) -> None:
    fumble.context.add_event(WitcherEvent.MISSILE_BREAKS, fumble.who)


def _hits_self(fumble: Fumble) -> None:
    _stray_hit(fumble, fumble.who)


def _stray_hit(fumble: Fumble, victim: Combatant) -> None:
    """A plain hit on a random location, with no defence."""
    fumble.context.add_event(WitcherEvent.BLOW_STRAYS, fumble.who)
    hit = Hit.with_weapon(fumble.who, victim, fumble.weapon)
    apply_hit(fumble.context, hit, fumble.context.unentered_dice)


def _hits_ally(fumble: Fumble) -> None:
    """Hits a random ally in reach. With no map, a melee weapon reaches those fighting the same enemy."""
    context, who, weapon = fumble.context, fumble.who, fumble.weapon
    positions, melee = positions_for(context.fight, reach), delivery(weapon) is Delivery.MELEE
    beside = positions.melee_enemies(fumble.opponent)

    def exposed(ally: Combatant) -> bool:
        if (gap := positions.distance(who, ally)) is None:
            return not melee or ally in beside
        return positions.in_sight(who, ally) and gap <= (
            weapon_reach(weapon) if melee else weapon.range or gap
        )

    others = (c for c in context.fight.order() if c is not who and not (c.out or c.hidden))
    if allies := [other for other in others if not other.opposes(who) and exposed(other)]:
        _stray_hit(fumble, allies[context.bot_dice.roll(len(allies)) - 1] if len(allies) > 1 else allies[0])


_STAGGERS, _FALLS = _inflicts(Condition.STAGGERED), _inflicts(Condition.PRONE)

MELEE: FumbleTable = {
    6: (_STAGGERS,),
    7: (_out_of_use(AutomaticCondition.STUCK),),
    8: (_damages_weapon("1d10"),),
    9: (_hits_self,),
    10: (_hits_ally,),
}
BLOCKING: FumbleTable = {
    6: (_damages_weapon("1d6"),),
    7: (_drops_weapon,),
    8: (_FALLS, _stun_save),
    9: (_damages_weapon("2d6"),),
    10: (_hits_self,),
}
RANGED: FumbleTable = {
    6: (_missile_breaks,),
    7: (_missile_breaks,),
    8: (_out_of_use(AutomaticCondition.JAMMED),),
    9: (_out_of_use(AutomaticCondition.JAMMED),),
    10: (_hits_ally,),
}
UNARMED: FumbleTable = {
    6: (_STAGGERS,),
    7: (_FALLS,),
    8: (_FALLS, _stun_save),
    9: (_FALLS, _knocks_head(Quality.NON_LETHAL), _stun_save),
    10: (_FALLS, _knocks_head(), _stun_save),
}
DEFENDING: dict[Defence, FumbleTable] = {
    Defence.DODGE: UNARMED,
    Defence.REPOSITION: UNARMED,
    Defence.ARM_BLOCK: UNARMED,
    Defence.BLOCK: BLOCKING,
    Defence.PARRY: BLOCKING,
    Defence.RESIST_MAGIC: {},
    Defence.NONE: {},
}


def attack_table(weapon: Weapon) -> FumbleTable:
    if weapon.skill == Skill.BRAWLING:
        return UNARMED
    return MELEE if delivery(weapon) is Delivery.MELEE else RANGED


def report_fumble(context: ActionContext, who: Combatant, margin: int) -> None:
    """An NPC's margin is not shown: together with the total, it would reveal the NPC's bonus."""
    if who.npc:
        context.add_event(WitcherEvent.NPC_FUMBLE, who)
    else:
        context.add_event(WitcherEvent.FUMBLE, who, amount=margin)


def apply_fumble(fumble: Fumble, table: FumbleTable, margin: int) -> None:
    """Applies the table's row for this margin. Margins of 1 to 5 have no row."""
    if not margin or fumble.who.out:
        return
    report_fumble(fumble.context, fumble.who, margin)
    for consequence in table.get(min(margin, 10), ()):
        if not fumble.who.out:
            consequence(fumble)
