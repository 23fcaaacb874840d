"""The four fumble tables."""

from collections.abc import Callable
from typing import NamedTuple

from combat.dice import Dice
from combat.engine.context import Play
from combat.engine.health.effects import put, until_turn
from combat.engine.map.positions import survey
from combat.engine.rolls import summed, throw, total
from combat.engine.state.combatant import Combatant, Edge, Effect
from combat.sheets.model import Weapon
from combat.witcher.attack.damage import Hit, deal, harmful, roll_dice
from combat.witcher.attack.on_hit import Dealt, aftermath, land
from combat.witcher.attack.weapons import delivery, length, reach, wear_out
from combat.witcher.events import Told
from combat.witcher.health.hit_points import inflict, stun_save
from combat.witcher.health.locations import Location
from combat.witcher.options import Delivery, State
from combat.witcher.sheet.terms import Ailment, Defence, Quality, Skill


class Fumble(NamedTuple):
    play: Play
    who: Combatant
    opponent: Combatant
    weapon: Weapon
    saves: Dice


Mishap = Callable[[Fumble], None]
Table = dict[int, tuple[Mishap, ...]]


def _suffers(ailment: Ailment) -> Mishap:
    return lambda fumble: inflict(fumble.play, fumble.who, Effect(ailment))


def _wears(dice: str) -> Mishap:
    def mishap(fumble: Fumble) -> None:
        thrown = throw(dice, fumble.play.chance)
        fumble.play.note(Told.WEAR_ROLL, fumble.who, roll=summed(thrown), secret=True)
        wear_out(fumble.play, fumble.who, fumble.weapon, total(thrown))

    return mishap


def _out_of_use(state: State) -> Mishap:
    """For a round, which has to take in the owner's next turn to cost anything."""

    def mishap(fumble: Fumble) -> None:
        until = until_turn(fumble.play.fight, fumble.who, Edge.END)
        put(fumble.play, fumble.who, Effect(state, detail=fumble.weapon.name, until=until))

    return mishap


def _knocks_head(*traits: str) -> Mishap:
    def mishap(fumble: Fumble) -> None:
        play, hit = fumble.play, Hit(harmful("1d6", *traits), fumble.who)
        play.note(Told.STRUCK_AT, fumble.who, what=Location.HEAD)
        aftermath(play, hit, deal(play, hit, roll_dice(hit, play.chance), Location.HEAD), fumble.saves)

    return mishap


def _drops(fumble: Fumble) -> None:
    put(fumble.play, fumble.who, Effect(State.DROPPED, detail=fumble.weapon.name))


def _saves(fumble: Fumble) -> None:
    stun_save(fumble.play, fumble.who, fumble.saves)


def _missile_breaks(fumble: Fumble) -> None:
    fumble.play.note(Told.MISSILE_BREAKS, fumble.who)


def _hits_self(fumble: Fumble) -> None:
    _strays(fumble, fumble.who)


def _strays(fumble: Fumble, victim: Combatant) -> None:
    """A plain hit on a random location, with no defence."""
    chance = fumble.play.chance
    land(fumble.play, Hit(fumble.weapon, victim, fumble.who), Dealt(chance, chance))


def _hits_ally(fumble: Fumble) -> None:
    """With no map, those in reach are the allies who press the same enemy."""
    play, who, weapon = fumble.play, fumble.who, fumble.weapon
    ground, melee = survey(play.fight, reach), delivery(weapon) is Delivery.MELEE
    beside = ground.pressing(fumble.opponent)

    def exposed(ally: Combatant) -> bool:
        if (gap := ground.distance(who, ally)) is None:
            return not melee or ally in beside
        return ground.in_sight(who, ally) and gap <= (length(weapon) if melee else weapon.range or gap)

    others = (c for c in play.fight.order() if c is not who and not (c.out or c.hidden))
    if allies := [other for other in others if not other.opposes(who) and exposed(other)]:
        _strays(fumble, allies[play.chance.roll(len(allies)) - 1] if len(allies) > 1 else allies[0])


_STAGGERS, _FALLS = _suffers(Ailment.STAGGERED), _suffers(Ailment.PRONE)

MELEE: Table = {
    6: (_STAGGERS,),
    7: (_out_of_use(State.STUCK),),
    8: (_wears("1d10"),),
    9: (_hits_self,),
    10: (_hits_ally,),
}
GUARD: Table = {
    6: (_wears("1d6"),),
    7: (_drops,),
    8: (_FALLS, _saves),
    9: (_wears("2d6"),),
    10: (_hits_self,),
}
RANGED: Table = {
    6: (_missile_breaks,),
    7: (_missile_breaks,),
    8: (_out_of_use(State.JAMMED),),
    9: (_out_of_use(State.JAMMED),),
    10: (_hits_ally,),
}
UNARMED: Table = {
    6: (_STAGGERS,),
    7: (_FALLS,),
    8: (_FALLS, _saves),
    9: (_FALLS, _knocks_head(Quality.NON_LETHAL), _saves),
    10: (_FALLS, _knocks_head(), _saves),
}
DEFENDING: dict[Defence, Table] = {
    Defence.DODGE: UNARMED,
    Defence.REPOSITION: UNARMED,
    Defence.ARM_BLOCK: UNARMED,
    Defence.BLOCK: GUARD,
    Defence.PARRY: GUARD,
    Defence.RESIST_MAGIC: {},
    Defence.NONE: {},
}


def attacking(weapon: Weapon) -> Table:
    if weapon.skill == Skill.BRAWLING:
        return UNARMED
    return MELEE if delivery(weapon) is Delivery.MELEE else RANGED


def note_fumble(play: Play, who: Combatant, margin: int) -> None:
    """An NPC's margin is its die, which with its total would give its bonus away."""
    if who.npc:
        play.note(Told.NPC_FUMBLE, who)
    else:
        play.note(Told.FUMBLE, who, amount=margin)


def suffer(fumble: Fumble, table: Table, margin: int) -> None:
    """A margin of 1 to 5 does nothing more than spoil the roll."""
    if margin:
        note_fumble(fumble.play, fumble.who, margin)
    for mishap in table.get(min(margin, 10), ()):
        if not fumble.who.out:
            mishap(fumble)
