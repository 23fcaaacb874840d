"""The buttons of a d20 fight."""

from collections.abc import Iterator
from operator import attrgetter

from combat.d20.attack import opportunity
from combat.d20.attack.attacking import cannot_begin
from combat.d20.attack.weapons import default_weapon, is_ranged, reach
from combat.d20.health.conditions import HELPLESS
from combat.d20.manoeuvres.holds import grapplers
from combat.d20.options import Activity, AutomaticCondition, Pace, Style
from combat.d20.sheet.terms import Condition
from combat.d20.state import turn_use
from combat.d20.turns.activities import (
    IN_ADVANCE,
    MANOEUVRES,
    OUT_OF_TURN,
    RULES,
    SOMEONE_WAITING,
    activity_objection,
)
from combat.d20.turns.economy import can_act, cannot_act, cannot_step, turn_untouched
from combat.d20.turns.movement import cannot_run, cannot_withdraw
from combat.engine.actions import Act, Attack, Move, Surprise
from combat.engine.map.movement import NEARBY
from combat.engine.map.positions import positions_for
from combat.engine.ruleset import Offer, Prominence, next_to_act
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.engine.turns.offers import unless_crowded
from combat.sheets.abilities.terms import AbilityKind
from combat.text import Text, _

Button = tuple[Text, Attack | Act, Prominence]
_ON_THE_CARD = (
    Activity.MOVE,
    Activity.STAND,
    Activity.STABILISE,
    Activity.HURT,
    Activity.PIN,
    Activity.ESCAPE,
    Activity.LET_GO,
    Activity.PICK_UP,
)
_IN_THE_MENU = list(dict.fromkeys((*MANOEUVRES, *RULES)))  # the manoeuvres come next to the attacks
_MAY_BE_SHOWN = [each for each in RULES if each in (*_ON_THE_CARD, Activity.CAST_DEFENSIVELY)]
_ON_THE_MAP = (Activity.MOVE, Activity.STEP, Activity.WITHDRAW, Activity.RUN)  # `/move` does these


def offers(fight: Fight, more: bool) -> Iterator[Offer]:
    """The buttons for attacks of opportunity, the turn, and acting out of turn. `more` adds the menu's."""
    opportunities = opportunity.offered(fight)
    several = len({decision.who for decision in opportunities}) > 1
    for decision in opportunities:
        who = fight.combatants[decision.who]
        if several:  # or else the blue button does just this
            label = _("{action}: {name}", action=Style.OPPORTUNITY, name=who.name)
            take = Attack(who=who.id, style=Style.OPPORTUNITY)
            yield Offer(label, take, decision.serial, Prominence.SHOWN, who)
        label = _("{action}: {name}", action=Activity.PASS, name=who.name)
        yield Offer(label, Act(action=Activity.PASS), decision.serial, Prominence.SHOWN, who)
    if actors := fight.actors:
        actor = next_to_act(fight, actors, can_act)
        if able := not cannot_act(fight, actor):
            for text, action, prominence in (*_attacks(fight, actor, more), *_activities(fight, actor, more)):
                yield Offer(text, action, fight.turn_serial, prominence, actor)
            if more:
                yield from _paced_moves(fight, actor)
        # With no map the bot can't see every provocation, so the button is shown after any likely one.
        unseen = able and not (actor.at or turn_untouched(fight, actor) or fight.progress(actor).attacked)
        if (unseen or more) and not opportunities and any(opportunity.possible_attackers(fight)):
            prominence = Prominence.SHOWN if unseen else Prominence.MORE
            label = _("Attack of opportunity on {name}", name=actor.name)
            yield Offer(label, Attack(style=Style.OPPORTUNITY), fight.turn_serial, prominence)
    if fight.turn:
        yield from _out_of_turn(fight, more)
    if not fight.begun and len({combatant.side for combatant in fight.combatants.values()}) > 1:
        yield Offer(_("Say who is aware…"), Surprise(), fight.turn_serial)


def _attacks(fight: Fight, actor: Combatant, more: bool) -> Iterator[Button]:
    who = actor.id
    if not any(_enemies(fight, actor)) or (actor.has(Condition.PINNED) and grapplers(fight, actor)):
        return
    if turn_use(fight, actor).attack:
        yield _("Next attack…"), Attack(who=who), Prominence.SHOWN
    has_room_for_full = not cannot_begin(fight, actor, Style.FULL)
    if not cannot_begin(fight, actor, Style.SINGLE):
        yield _("Attack…"), Attack(who=who, form=True), Prominence.SHOWN
        # After the first blow of a full attack, a move action can still be taken instead of the rest.
        first_blow = Attack(who=who, style=Style.FULL if has_room_for_full else Style.SINGLE)
        yield _("One blow…"), first_blow, Prominence.MORE
        if actor.group and sum(can_act(fight, c) for c in fight.actors) > 1:
            yield _("All attack…"), Attack(together=True, form=True), Prominence.SHOWN
    if has_room_for_full:
        yield Style.FULL, Attack(who=who, style=Style.FULL, whole=True), unless_crowded(actor)
    if not more:
        return
    room_to_run = actor.at is not None or any(
        each.id not in actor.engaging for each in _enemies(fight, actor)
    )
    for style, has_a_target in (
        (Style.CHARGE, room_to_run and not is_ranged(default_weapon(actor, melee=True))),
        (Style.COUP_DE_GRACE, any(enemy.has(*HELPLESS) for enemy in _enemies(fight, actor))),
    ):
        if has_a_target and not cannot_begin(fight, actor, style):
            yield style, Attack(who=who, style=style, whole=True), Prominence.MORE


def _enemies(fight: Fight, actor: Combatant) -> Iterator[Combatant]:
    return (other for other in fight.combatants.values() if other.opposes(actor) and not other.out)


def _activities(fight: Fight, actor: Combatant, more: bool) -> Iterator[Button]:
    elsewhere = (*OUT_OF_TURN, *(_ON_THE_MAP if actor.at else ()))
    for activity in _IN_THE_MENU if more else _MAY_BE_SHOWN:
        if activity in elsewhere or not _is_of_use(fight, actor, activity):
            continue
        if RULES[activity].objection(fight, actor):  # cheaper than the full check below, and stops most
            continue
        shown = activity in _ON_THE_CARD or (
            activity is Activity.CAST_DEFENSIVELY and _casts_in_melee(fight, actor)
        )
        if (more or shown) and not activity_objection(fight, actor, activity):
            yield activity, Act(who=actor.id, action=activity), Prominence.SHOWN if shown else Prominence.MORE


def _is_of_use(fight: Fight, actor: Combatant, activity: Activity) -> bool:
    """The rest can still be typed, such as stabilising an enemy."""
    if activity is Activity.STABILISE:
        return not all(map(actor.opposes, fight.with_condition(AutomaticCondition.DYING)))
    if activity is Activity.CAST_DEFENSIVELY:
        return actor.npc or _has_spells(actor)
    return activity not in MANOEUVRES or any(_enemies(fight, actor))


def _has_spells(actor: Combatant) -> bool:
    return any(ability.kind is AbilityKind.SPELL for ability in actor.sheet.abilities)


def _casts_in_melee(fight: Fight, actor: Combatant) -> bool:
    return not actor.npc and _has_spells(actor) and bool(positions_for(fight, reach).melee_enemies(actor))


def _out_of_turn(fight: Fight, more: bool) -> Iterator[Offer]:
    def is_waiting(combatant: Combatant) -> bool:
        return not (fight.acting(combatant) or combatant.out)

    everyone = fight.combatants.values()
    for who in fight.with_condition(AutomaticCondition.READIED):
        if is_waiting(who) and not activity_objection(fight, who, Activity.TRIGGER):
            label = _("Readied action: {name}", name=who.name)
            yield Offer(
                label, Act(who=who.id, action=Activity.TRIGGER), fight.turn_serial, Prominence.SHOWN, who
            )
    for who in filter(attrgetter("waiting"), everyone):
        if is_waiting(who) and not activity_objection(fight, who, Activity.STEP_IN):
            for activity, prominence in (
                (Activity.STEP_IN, Prominence.SHOWN),
                (Activity.REFOCUS, Prominence.MORE),
            ):
                label = _("{action}: {name}", action=activity, name=who.name)
                yield Offer(label, Act(who=who.id, action=activity), fight.turn_serial, prominence, who)
    if not (more and any(map(is_waiting, everyone))):
        return
    for activity in IN_ADVANCE:
        yield Offer(
            _("Coming turn: {action}", action=activity),
            Act(who=SOMEONE_WAITING, action=activity),
            fight.turn_serial,
        )


def _paced_moves(fight: Fight, actor: Combatant) -> Iterator[Offer]:
    """The step, the withdrawal and the run on a map, which ask for a direction."""
    for label, pace, why_not in (
        (_("1 m step…"), Pace.STEP, cannot_step),
        (_("Withdraw…"), Pace.WITHDRAW, cannot_withdraw),
        (_("Run…"), Pace.RUN, cannot_run),
    ):
        if actor.at and not why_not(fight, actor):
            yield Offer(label, Move(who=actor.id, to=NEARBY, pace=pace), fight.turn_serial, whose=actor)
