"""What a saved character carries out of one fight and into the next."""

from msgspec.structs import replace

from combat.engine.context import ActionContext
from combat.engine.ruleset import Ruleset
from combat.engine.state.clock import Moment
from combat.engine.state.combatant import CarriedState, Combatant, CoreCondition, Pool


def carried_state(combatant: Combatant, rules: Ruleset, now: Moment) -> CarriedState:
    """What is written back to a saved sheet. An effect's end becomes the rounds that it has left."""
    conditions, rested = rules.health.modifiers.conditions, combatant.copy()
    endless = [e for e in combatant.effects if not (e.custom or e.ends or e.until or e.part_of or e.ongoing)]
    lasting = {e.name for e in endless if e.name == CoreCondition.DEAD or conditions[e.name].lasting}
    # Effects that a lasting wound causes, such as bleeding, are saved with it.
    wounds = [
        replace(e, source=0, due=min(e.due, 1)) for e in endless if not lasting.isdisjoint((e.name, e.cause))
    ]
    running = {effect.name for effect in combatant.effects if effect.toxicity or effect.kept}
    others = [
        replace(e, source=0, ongoing=0, due=min(e.due, 1), ends=e.ends and Moment(now.rounds_until(e.ends)))
        for e in combatant.effects
        if e.toxicity or e.kept or e.part_of in running
    ]
    rested.effects = (*wounds, *others)
    rules.health.fit_pools(rested)  # HP that an effect lent go when it does
    hp, sta, uses = rested.hp, combatant.sta, (replace(use, ready=0) for use in combatant.gear.abilities)
    return CarriedState(
        combatant.link,
        None if hp.value == (hp.maximum or 0) else hp.value,
        None if sta.value == (sta.maximum or 0) else sta.value,
        rested.effects,
        replace(combatant.gear, abilities=tuple(use for use in uses if use.spent or use.power)),
        combatant.wear,
        combatant.choices,
    )


def restore_carried(context: ActionContext, combatant: Combatant, carried: CarriedState) -> None:
    """Restores a saved character's state. A wound's recurring save first falls due next round."""
    combatant.link, combatant.gear = carried.link, carried.gear
    combatant.wear, combatant.choices = carried.wear, carried.choices
    combatant.effects += tuple(
        replace(
            each,
            due=each.due and context.fight.round + 1,
            ends=each.ends and context.fight.clock.later(each.ends.round),
        )
        for each in carried.effects
    )
    context.rules.health.fit_pools(combatant)
    if carried.hp is not None:
        combatant.hp = Pool(0, combatant.hp.maximum).plus(carried.hp)
    if carried.sta is not None:
        combatant.sta = Pool(0, combatant.sta.maximum).plus(carried.sta)
