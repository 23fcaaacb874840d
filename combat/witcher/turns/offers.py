"""The buttons of a Witcher fight."""

from collections.abc import Iterator, Sequence

from combat.engine.actions import Act, Attack, Defend, Move, RemoveEffect
from combat.engine.ruleset import Offer, Prominence, next_to_act
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Decision, Fight
from combat.engine.turns.offers import unless_crowded
from combat.text import Text, _
from combat.witcher.attack.modifiers import styles
from combat.witcher.attack.weapons import cannot_attack_with, default_weapon, weapons_of
from combat.witcher.defence.choices import (
    NO_DEFENCE,
    affordable_defences,
    against_all,
    blow_of,
    defence_cost,
    pending_defences,
    usual_defence,
)
from combat.witcher.options import Activity, Style
from combat.witcher.sheet.terms import Condition, Defence, Quality
from combat.witcher.state import Cost, turn_use
from combat.witcher.turns.activities import RULES, activity_objection
from combat.witcher.turns.economy import can_act, objection
from combat.witcher.turns.movement import may_reposition, move_objection

Button = tuple[Text, Attack | Act | RemoveEffect, Prominence]

_ALL_ATTACK = Attack(together=True, form=True)
_MOST_AMBUSHERS = 12  # who get buttons of their own; the blue button and `/attack` serve the rest
_IN_THE_MENU = {
    Activity.MOVE,
    Activity.OTHER,
    Activity.AIM,
    Activity.RUN,
    Activity.TALK,
    Activity.VERBAL_DUEL,
    Activity.HOLD,
    Activity.GRAPPLE,
    Activity.FIRST_AID,
    Activity.TREAT,
    Activity.CHANGE_WEAPON,
}
_MAY_BE_SHOWN = {each: rule for each, rule in RULES.items() if rule.cost and each not in _IN_THE_MENU}


def offers(fight: Fight, more: bool) -> Iterator[Offer]:
    """The buttons for pending defences, the turn, and acting out of turn. `more` adds the menu's."""
    waiting = pending_defences(fight)
    for key, decisions in waiting.items():
        yield from _defences(fight, fight.combatants[key], decisions, named=len(waiting) > 1)
    # A group acts one member at a time, but the ambushers who share an opening have different players.
    actors = fight.actors
    if fight.begun and actors:
        actors = [next_to_act(fight, actors, can_act)]
    elif len(actors) > _MOST_AMBUSHERS:
        actors = [actor for actor in actors if can_act(fight, actor)]
    for actor in actors[:_MOST_AMBUSHERS]:
        for label, action, prominence in _turn_buttons(fight, actor, more):
            label = _with_name(label, actor) if len(actors) > 1 and action != _ALL_ATTACK else label
            yield Offer(label, action, fight.turn_serial, Prominence.MORE if waiting else prominence, actor)
    yield from _out_of_turn(fight, more)


def _defences(
    fight: Fight, defender: Combatant, decisions: Sequence[Decision], *, named: bool
) -> Iterator[Offer]:
    """Each defence against the first blow, and against all. With several defenders they go in the menu."""

    def offer(label: Text, action: Defend, *, rare: bool) -> Offer:
        prominence = Prominence.MORE if rare or named else Prominence.SHOWN
        label = _with_name(label, defender) if named else label
        return Offer(label, action, decisions[0].serial, prominence, defender)

    first, count = decisions[0], len(decisions)
    possible = affordable_defences(defender, blow_of(first))
    usual = usual_defence(defender, blow_of(first)).defence
    cost, cost_of_all = defence_cost(defender), defence_cost(defender, count)
    choices = {**possible, Defence.NONE: NO_DEFENCE}
    for defence, choice in sorted(choices.items(), key=lambda pair: pair[0] is not usual):
        if defence is usual and count == 1 and not named:  # the blue button does just this
            continue
        label: Text = defence
        if defence is Defence.BLOCK and Quality.SHIELD in choice.item.traits:
            label = _("{defence} with {weapon}", defence=defence, weapon=choice.item.name)
        # Of the buttons for one blow of several, only the first says which blow, and what it costs.
        in_full = count == 1 or defence is usual or named
        if cost and in_full and defence is not Defence.NONE:
            label = _("{defence} ({cost} STA)", defence=label, cost=cost)
        if count > 1 and in_full and first.about:
            label = _(
                "{defence}: next blow, by {name}", defence=label, name=fight.combatants[first.about[0]].name
            )
        elif count > 1:
            label = _("{defence}: 1 blow", defence=label)
        yield offer(label, Defend(defence=defence), rare=defence is Defence.ARM_BLOCK)
    if count > 1 and defender.sta.has_at_least(cost_of_all):
        for defence in possible:
            yield offer(
                against_all(defence, count, cost_of_all), Defend(defence=defence, every=True), rare=True
            )


def _turn_buttons(fight: Fight, actor: Combatant, more: bool) -> Iterator[Button]:
    enemies = any(other.opposes(actor) and not other.out for other in fight.combatants.values())
    if actor.has(Condition.STUNNED) and not turn_use(fight, actor).costs:  # its save was rolled at the table
        yield _("End the stun"), RemoveEffect(target=actor.id, name=Condition.STUNNED), Prominence.SHOWN
    if enemies and turn_use(fight, actor).attack and not objection(fight, actor, Cost.FREE):
        yield _("Next blow…"), Attack(who=actor.id), Prominence.SHOWN
    extra = objection(fight, actor, Cost.ACTION, attack=True) is not None
    if enemies and not objection(fight, actor, Cost.ACTION, extra=extra, attack=True):
        yield from _attacks(fight, actor, extra=extra)
    for activity, rule in (RULES if more else _MAY_BE_SHOWN).items():
        if rule.objection(fight, actor):  # cheaper than the full check below
            continue
        as_extra = extra and rule.cost is Cost.ACTION
        on_the_map = activity is Activity.MOVE and actor.at  # where moving has buttons of its own
        if rule.cost and not on_the_map and not activity_objection(fight, actor, activity, extra=as_extra):
            rested = activity is Activity.RECOVER and 0 < actor.sta.value == actor.sta.maximum
            rare = activity in _IN_THE_MENU or (as_extra if actor.npc else rested)
            usually = unless_crowded(actor) if activity is Activity.ACTIVE_DODGE else Prominence.SHOWN
            prominence = Prominence.MORE if rare else usually
            yield (
                _extra_label(activity, extra=as_extra),
                Act(who=actor.id, action=activity, extra=as_extra),
                prominence,
            )


def _attacks(fight: Fight, actor: Combatant, *, extra: bool) -> Iterator[Button]:
    """Public buttons must not reveal an NPC's weapons or STA, so those that would go in the GM's menu."""
    who, held = actor.id, default_weapon(actor)
    unless_npc = Prominence.MORE if actor.npc else Prominence.SHOWN
    ready = next((each for each in (held, *weapons_of(actor)) if not cannot_attack_with(actor, each)), None)
    if ready is None:
        return
    weapon: int | str = "" if ready == held else weapons_of(actor).index(ready) + 1
    if extra:
        yield _("Extra attack (3 STA)"), Attack(who=who, extra=True, form=True), unless_npc
    elif not turn_use(fight, actor).attack:  # or else this would only be its next blow
        yield _("Attack…"), Attack(who=who, form=True), Prominence.SHOWN
        yield _("One blow…"), Attack(who=who, weapon=weapon), Prominence.MORE
    if (
        not extra
        and actor.group
        and sum(can_act(fight, c) for c in fight.actors if c.group == actor.group) > 1
    ):
        yield _("All attack…"), _ALL_ATTACK, Prominence.SHOWN
    for style in styles(ready)[1:]:
        action = Attack(who=who, weapon=weapon, style=style, extra=extra)
        if style is Style.STRONG:
            yield (
                _extra_label(_("Strong attack"), extra=extra),
                action,
                Prominence.MORE if extra or actor.npc else unless_crowded(actor),
            )
        elif style is not Style.CHARGE or not (
            move_objection(actor) or objection(fight, actor, Cost.WHOLE, attack=True)
        ):
            yield _extra_label(style, extra=extra), action, Prominence.MORE


def _out_of_turn(fight: Fight, more: bool) -> Iterator[Offer]:
    for combatant in fight.combatants.values():
        who, name = combatant.id, combatant.name
        if combatant.waiting and not combatant.out:
            step_in = Act(who=who, action=Activity.STEP_IN)
            yield Offer(
                _("Act now: {name}", name=name), step_in, fight.turn_serial, Prominence.SHOWN, combatant
            )
        if combatant.at and may_reposition(fight, combatant) and not fight.acting(combatant):
            yield Offer(
                _("Reposition: {name}", name=name),
                Move(who=who),
                fight.turn_serial,
                Prominence.SHOWN,
                combatant,
            )
    if more and any(not activity_objection(fight, c, Activity.FAST_DRAW) for c in fight.combatants.values()):
        yield Offer(Activity.FAST_DRAW, Act(action=Activity.FAST_DRAW), fight.turn_serial)


def _extra_label(label: Text, *, extra: bool) -> Text:
    return _("Extra: {action}", action=label) if extra else label


def _with_name(label: Text, combatant: Combatant) -> Text:
    return _("{action}: {name}", action=label, name=combatant.name)
