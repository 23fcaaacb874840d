"""The buttons of a d20 fight."""

from collections.abc import Iterator

from combat.d20.attack import opportunity
from combat.d20.attack.attacking import cannot_begin
from combat.d20.attack.weapons import is_ranged, usual
from combat.d20.health.conditions import HELPLESS
from combat.d20.options import Deed, State, Style
from combat.d20.sheet.terms import Effort
from combat.d20.turns.activities import IN_ADVANCE, OUT_OF_TURN, RULES, SOMEONE_WAITING, deed_objection
from combat.d20.turns.economy import can_act, objection, unable, untouched
from combat.engine.actions import Act, Attack, Cast
from combat.engine.ruleset import Offer, Weight, next_to_act
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Encounter
from combat.text import Blank, _

Button = tuple[Blank, Attack | Act | Cast, Weight]
_ON_THE_CARD = (Deed.MOVE, Deed.STAND, Deed.STABILISE)
_ON_THE_MAP = (Deed.MOVE, Deed.STEP, Deed.WITHDRAW)  # `/move` does these


def offers(fight: Encounter, more: bool) -> Iterator[Offer]:
    invitations = opportunity.offered(fight)
    for decision in invitations:
        who = fight.combatants[decision.who]
        label = _("{action}: {name}", action=Style.OPPORTUNITY, name=who.name)
        yield Offer(label, Attack(who=who.id, style=Style.OPPORTUNITY), decision.serial, Weight.PRIMARY, who)
        label = _("{action}: {name}", action=Deed.PASS, name=who.name)
        yield Offer(label, Act(action=Deed.PASS), decision.serial, Weight.SHOWN, who)
    if actors := fight.actors:
        actor = next_to_act(fight, actors, can_act)
        if not unable(fight, actor):
            for text, action, weight in (*_attacks(fight, actor), *_deeds(fight, actor, more)):
                yield Offer(text, action, fight.stamp, weight, actor)
        if not invitations and any(opportunity.on_guard(fight)):
            # With no map, it is at hand after whatever may have provoked without the bot knowing.
            unseen = not (
                actor.at or unable(fight, actor) or untouched(fight, actor) or fight.progress(actor).attacked
            )
            weight = Weight.SHOWN if unseen else Weight.MORE
            label = _("Attack of opportunity on {name}", name=actor.name)
            yield Offer(label, Attack(style=Style.OPPORTUNITY), fight.stamp, weight)
    if fight.turn:
        yield from _out_of_turn(fight)


def _attacks(fight: Encounter, actor: Combatant) -> Iterator[Button]:
    who = actor.id
    enemies = [other for other in fight.combatants.values() if other.opposes(actor) and not other.out]
    if not enemies:
        return
    if fight.progress(actor).flurry:
        yield _("Next attack"), Attack(who=who), Weight.PRIMARY
    if not cannot_begin(fight, actor, Style.SINGLE):
        yield _("Attack"), Attack(who=who, style=Style.SINGLE), Weight.PRIMARY
        if actor.group and sum(can_act(fight, c) for c in fight.actors) > 1:
            yield _("All attack"), Attack(together=True), Weight.PRIMARY
    room_to_run = actor.at is not None or any(enemy.id not in actor.engaging for enemy in enemies)
    for style, weight, has_a_target in (
        (Style.FULL, Weight.SHOWN, True),
        (Style.CHARGE, Weight.MORE, room_to_run and not is_ranged(usual(actor, melee=True))),
        (Style.COUP_DE_GRACE, Weight.MORE, any(enemy.has(*HELPLESS) for enemy in enemies)),
    ):
        if has_a_target and not cannot_begin(fight, actor, style):
            yield style, Attack(who=who, style=style), weight


def _deeds(fight: Encounter, actor: Combatant, more: bool) -> Iterator[Button]:
    if any(not objection(fight, actor, spell.casting or Effort.STANDARD) for spell in actor.sheet.spells):
        yield _("Cast"), Cast(who=actor.id), Weight.SHOWN
    elsewhere = (*OUT_OF_TURN, *(_ON_THE_MAP if actor.at else ()))
    for deed in RULES:
        wanted = deed not in elsewhere and (more or deed in _ON_THE_CARD)
        if wanted and not deed_objection(fight, actor, deed):
            yield deed, Act(who=actor.id, action=deed), Weight.SHOWN if deed in _ON_THE_CARD else Weight.MORE


def _out_of_turn(fight: Encounter) -> Iterator[Offer]:
    others = [c for c in fight.combatants.values() if not (fight.acting(c) or c.out)]
    for who in others:
        if who.has(State.READIED) and not deed_objection(fight, who, Deed.TRIGGER):
            label = _("Readied action: {name}", name=who.name)
            yield Offer(label, Act(who=who.id, action=Deed.TRIGGER), fight.stamp, Weight.SHOWN, who)
        if who.waiting and not deed_objection(fight, who, Deed.STEP_IN):
            for deed, weight in ((Deed.STEP_IN, Weight.SHOWN), (Deed.REFOCUS, Weight.MORE)):
                label = _("{action}: {name}", action=deed, name=who.name)
                yield Offer(label, Act(who=who.id, action=deed), fight.stamp, weight, who)
    for deed in IN_ADVANCE if others else ():
        yield Offer(
            _("Coming turn: {action}", action=deed), Act(who=SOMEONE_WAITING, action=deed), fight.stamp
        )
