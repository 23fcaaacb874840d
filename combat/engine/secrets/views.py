"""The one filter for secrets. Everything a player can see is built from what comes out of here."""

from collections.abc import Container, Iterable, Mapping
from enum import StrEnum
from itertools import compress, takewhile
from operator import attrgetter

from msgspec.structs import replace

from combat.engine.events import CoreEvent, Event
from combat.engine.rolls import Modifier, Roll, RolledDice, RollStep, Scale, summed, total
from combat.engine.state.abilities import Activation, Ongoing
from combat.engine.state.combatant import NO_GEAR, Combatant, CoreCondition, Effect, Pool
from combat.engine.state.fight import LOBBY, Decision, Fight, Turn
from combat.sheets.abilities.model import Ability, Contents
from combat.sheets.model import NO_SHEET, CoreStat, Sheet
from combat.text import N_, Term


class NpcDetail(StrEnum):
    """What players see of an NPC."""

    WORDS = "words"
    NUMBERS = "numbers"
    NOTHING = "nothing"
    EVERYTHING = "everything"  # its sheet and its dice too


class HealthWord(Term):
    NEAR_DEATH = N_("Near death")
    BADLY_HURT = N_("Badly hurt")
    HURT = N_("Hurt")
    UNHURT = N_("Unhurt")


HEALTH_WORDS = tuple(HealthWord)
_UNKNOWN = Pool()
_NEAR_DEATH, _BADLY_HURT, _HURT, _UNHURT = (Pool(index, in_words=True) for index in range(len(HEALTH_WORDS)))
_MINOR_EVENTS = {
    CoreEvent.DICE_UNUSED.name,
    CoreEvent.NOTE.name,
    CoreEvent.FORCED.name,
    CoreEvent.DICE_ENTERED.name,
    CoreEvent.UNDONE.name,
    CoreEvent.REDONE.name,
}
_contents_of = attrgetter("contents")
_is_secret = attrgetter("secret")
# What a secret effect does can be seen. These kinds tell it without the effect's name.
_WITHOUT_CAUSE = {
    CoreEvent.TICK.name: CoreEvent.HURT.name,
    CoreEvent.TICK_HEALS.name: CoreEvent.HEALED.name,
    CoreEvent.TURN_LOST.name: CoreEvent.TURN_PASSED.name,
}
_TURNS = {CoreEvent.TURN.name, CoreEvent.TURN_RESUMES.name}


def players_view(fight: Fight, detail: NpcDetail, unchanged: Mapping[int, Combatant] | None = None) -> Fight:
    """A copy of the fight in which NPCs have no sheets and hidden combatants don't exist.

    `unchanged` are combatants of an earlier view to use again. See `is_seen_alike` for when they may be.
    """
    hidden, known = fight.hidden_ids(), unchanged or {}
    view = replace(fight)
    view.combatants = {
        key: known.get(key) or _seen(c, hidden, detail)
        for key, c in fight.combatants.items()
        if key not in hidden
    }
    if hidden:
        view.turns = (
            ()
            if seen_turn_serial(fight) == LOBBY
            else tuple(_seen_turn(turn, hidden) for turn in fight.turns)
        )
    if not fight.begun and fight.ambushers and hidden.issuperset(fight.ambushers):
        for seen in view.combatants.values():
            seen.effects = tuple(effect for effect in seen.effects if effect.name != CoreCondition.SURPRISED)
    view.decisions = tuple(
        _seen_decision(decision, hidden)
        for decision in fight.decisions
        if decision.who not in hidden and not (decision.about and hidden.issuperset(decision.about))
    )
    view.ambushers = {key: check for key, check in fight.ambushers.items() if key not in hidden}
    if fight.ongoing:
        view.ongoing = tuple(
            filter(None, (_seen_ongoing(fight, each, hidden, detail) for each in fight.ongoing))
        )
    view.paused, view.watchers, view.ids = (), {}, (0, 0)
    return view


def is_seen_alike(before: Fight, after: Fight) -> bool:
    """Whether a combatant that is the same in both fights is also the same in both players' views."""
    return before.begun and after.begun and before.hidden_ids() == after.hidden_ids()


def seen_turn_serial(fight: Fight) -> int:
    """The turn's serial as players see it. Before round 1, a turn of hidden combatants is the lobby."""
    return fight.turn_serial if fight.begun or not all(actor.hidden for actor in fight.actors) else LOBBY


def players_events(events: Iterable[Event], detail: NpcDetail) -> list[Event]:
    """The events without their secrets. Empty when nothing happened that the players could know of."""
    seen = []
    for event in filter(None, map(_without_concealed, events)):
        who, target = event.who, event.target
        if (who and who.hidden) or (target and target.hidden):
            if event.kind in _TURNS:
                seen.append(Event(CoreEvent.UNSEEN_TURN.name))
        elif event.secret:
            continue
        elif detail is NpcDetail.EVERYTHING or not (event.roll or event.pool or event.contents):
            seen.append(event)
        else:
            npc = bool(who and who.npc)
            pool = _pool_in_event(event, detail) if npc else event.pool
            contents = event.contents and _seen_contents(event.contents, npc=npc)
            roll = event.roll and _seen_roll(event.roll)
            seen.append(replace(event, roll=roll, pool=pool, bruises=0, contents=contents))
    return seen if any(event.kind not in _MINOR_EVENTS for event in seen) else []


def _without_concealed(event: Event) -> Event | None:
    """Takes out what no setting shows to players: secret effects and real names."""
    if event.concealed:
        kind = _WITHOUT_CAUSE.get(event.kind)
        return replace(event, kind=kind, what="", text="", concealed=False) if kind else None
    if roll := event.roll:
        steps = tuple(step for step in roll.steps if not (isinstance(step, Modifier) and step.concealed))
        if len(steps) < len(roll.steps):
            return replace(event, roll=_with_only(roll, steps))
    return event


def _with_only(roll: Roll, steps: tuple[RollStep, ...]) -> Roll:
    """If the total is known, it is shown without a sum, which would no longer add up."""
    if roll.total is None:
        return replace(roll, steps=steps)
    flat = tuple(step for step in steps if not isinstance(step, RolledDice))
    return replace(roll, steps=flat, partial=True)


def seen_pool(pool: Pool, detail: NpcDetail, bruises: int) -> Pool:
    """An NPC's pool as players see it. One with no maximum holds only damage that everyone saw."""
    if detail is NpcDetail.NOTHING:
        return _UNKNOWN
    if detail is NpcDetail.NUMBERS or pool.maximum is None:
        return pool
    value, maximum = pool.value - bruises, pool.maximum
    if value == maximum:
        return _UNHURT
    if value * 2 > maximum:
        return _HURT
    return _BADLY_HURT if value * 5 >= maximum else _NEAR_DEATH


def _pool_in_event(event: Event, detail: NpcDetail) -> Pool | None:
    """At 0 HP or less no health word is shown: a separate event says that the NPC fell."""
    pool = event.pool
    seen = pool and seen_pool(pool, detail, event.bruises)
    return None if pool and seen and seen.in_words and pool.value <= 0 else seen


def _seen(combatant: Combatant, hidden: Container[int], detail: NpcDetail) -> Combatant:
    seen = replace(combatant, rolloffs=(), real_name="")
    if seen.owner is None and any(map(_is_secret, seen.effects)):
        seen.effects = tuple(effect for effect in seen.effects if not effect.secret)
    if hidden:
        seen.engaging = tuple(key for key in seen.engaging if key not in hidden)
        seen.unaware_of = tuple(key for key in seen.unaware_of if key not in hidden)
    if detail is not NpcDetail.EVERYTHING and any(map(_contents_of, seen.effects)):
        seen.effects = tuple(_seen_effect(effect, npc=seen.npc) for effect in seen.effects)
    if seen.owner is None and detail is not NpcDetail.EVERYTHING:
        size = seen.size
        seen.sheet = NO_SHEET if size == 1 else Sheet({CoreStat.SIZE: size})
        seen.hp, seen.initiative_bonus = seen_pool(seen.hp, detail, seen.bruises), None
        seen.gear, seen.wear, seen.choices = NO_GEAR, None, None
        seen.initiative_face, seen.count_entered = 0, False
        if detail is not NpcDetail.NUMBERS:
            seen.sta = _UNKNOWN
    return seen


def _seen_effect(effect: Effect, *, npc: bool) -> Effect:
    if effect.contents is None:
        return effect
    contents = _seen_contents(effect.contents, npc=npc)
    return (
        replace(effect, contents=contents, pool=0, toxicity=0) if npc else replace(effect, contents=contents)
    )


def _seen_contents(contents: Contents, *, npc: bool) -> Contents:
    """The DC that ends an effect may be an NPC's. So is what the effect protects an NPC from."""
    ends_on = contents.ends_on and replace(contents.ends_on, dc=None)
    if npc:
        return Contents(
            contents.conditions,
            each_turn=contents.each_turn,
            ends_on_damage=contents.ends_on_damage,
            ends_on=ends_on,
        )
    return replace(contents, ends_on=ends_on)


def _seen_ongoing(
    fight: Fight, ongoing: Ongoing, hidden: Container[int], detail: NpcDetail
) -> Ongoing | None:
    """Of an NPC's, only its name and where it is. Its standing auras are not shown at all."""
    user, ability = fight.combatants[ongoing.user], ongoing.ability
    inside, reached = (
        tuple(key for key in keys if key not in hidden) for keys in (ongoing.inside, ongoing.reached)
    )
    if not user.npc or (detail is NpcDetail.EVERYTHING and not user.hidden):
        return replace(ongoing, inside=inside, reached=reached)
    if user.hidden or ability.is_standing_aura:
        return None
    shown = Ability(
        ability.name, area=ability.area, difficult=ability.difficult, upkeep=min(1, ability.upkeep)
    )
    return Ongoing(
        ongoing.id, Activation(shown, user.id, origin=ongoing.activation.origin), ongoing.ends, inside
    )


def _seen_turn(turn: Turn, hidden: Container[int]) -> Turn:
    actors = tuple(key for key in turn.actors if key not in hidden)
    return replace(
        turn, actors=actors, progress={key: turn.progress[key] for key in actors if key in turn.progress}
    )


def _seen_decision(decision: Decision, hidden: Container[int]) -> Decision:
    about = tuple(key for key in decision.about if key not in hidden)
    return replace(decision, about=about, pending=decision.pending and decision.pending.for_players())


def _seen_roll(roll: Roll) -> Roll:
    """Keeps a roll's total, its public modifiers, and a player's dice."""
    shown = [not (roll.npc_dice if isinstance(step, RolledDice) else step.secret) for step in roll.steps]
    if all(shown) and not roll.secret:
        return roll
    steps = tuple(compress(roll.steps, shown))
    bare_die = all(isinstance(step, RolledDice) for step in roll.steps)
    seen_total = None if roll.secret or bare_die else roll.total
    leading = takewhile(
        lambda pair: pair[1] and not isinstance(pair[0], Scale), zip(roll.steps, shown, strict=True)
    )
    terms = [step for step, _shown in leading if not isinstance(step, Scale)]
    while terms and total(terms) < 0:  # such as cover that stops more than was rolled
        terms.pop()
    if not any(isinstance(step, RolledDice) for step in terms):
        return Roll(
            seen_total, tuple(step for step in steps if not isinstance(step, RolledDice)), partial=True
        )
    return Roll(seen_total, steps[len(terms) :], partial=True, rolled=summed(terms))
