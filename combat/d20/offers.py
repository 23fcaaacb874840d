"""The buttons of a d20 fight."""

from collections.abc import Iterator

from combat.d20 import opportunity
from combat.d20.actions import IN_ADVANCE, RULES, deed_objection
from combat.d20.conditions import HELPLESS, NO_CHARGE
from combat.d20.economy import can_act, cannot_move, objection, unable
from combat.d20.terms import Effort
from combat.d20.words import Deed, State, Style
from combat.engine.actions import Act, Attack, Cast
from combat.engine.combatant import Combatant
from combat.engine.encounter import Encounter
from combat.engine.ruleset import Offer, Weight
from combat.words import Blank, _

_ON_THE_CARD = {Deed.MOVE, Deed.STAND, Deed.STABILISE}
_OUT_OF_TURN = {Deed.TRIGGER, Deed.STEP_IN, Deed.PASS}
_ON_THE_MAP = {Deed.MOVE, Deed.STEP}  # `/move` does these


def offers(fight: Encounter) -> Iterator[Offer]:
    invitations = opportunity.offered(fight)
    for decision in invitations:
        who = fight.combatants[decision.who]
        label = _("{action}: {name}", action=Style.OPPORTUNITY, name=who.name)
        yield Offer(label, Attack(who=who.id, style=Style.OPPORTUNITY), decision.serial, Weight.PRIMARY, who)
        label = _("{action}: {name}", action=Deed.PASS, name=who.name)
        yield Offer(label, Act(action=Deed.PASS), decision.serial, Weight.SHOWN, who)
    if actors := fight.actors:
        actor = max(actors, key=lambda c: (fight.progress(c).flurry is not None, can_act(fight, c)))
        for text, action, weight in _turn(fight, actor):
            yield Offer(text, action, fight.stamp, weight, actor)
    if fight.turn:
        yield from _out_of_turn(fight, invited=bool(invitations))


def _turn(fight: Encounter, actor: Combatant) -> Iterator[tuple[Blank, Attack | Act | Cast, Weight]]:
    who = actor.id
    if unable(fight, actor):
        return
    if fight.progress(actor).flurry:
        yield _("Next attack"), Attack(who=who), Weight.PRIMARY
    if not objection(fight, actor, Effort.STANDARD):
        yield _("Attack"), Attack(who=who, style=Style.SINGLE), Weight.PRIMARY
        if actor.group and sum(can_act(fight, c) for c in fight.actors) > 1:
            yield _("All attack"), Attack(together=True), Weight.PRIMARY
    if not objection(fight, actor, Effort.FULL):
        yield Style.FULL, Attack(who=who, style=Style.FULL), Weight.SHOWN
        if any(
            other.opposes(actor) and other.has(*HELPLESS) and not other.out
            for other in fight.combatants.values()
        ):
            yield Style.COUP_DE_GRACE, Attack(who=who, style=Style.COUP_DE_GRACE), Weight.MORE
    if not (objection(fight, actor, Style.CHARGE) or cannot_move(fight, actor) or actor.has(*NO_CHARGE)):
        yield Style.CHARGE, Attack(who=who, style=Style.CHARGE), Weight.MORE
    if any(not objection(fight, actor, spell.casting or Effort.STANDARD) for spell in actor.sheet.spells):
        yield _("Cast"), Cast(who=who), Weight.SHOWN
    for deed in RULES:
        if (
            deed not in _OUT_OF_TURN
            and not (actor.at and deed in _ON_THE_MAP)
            and not deed_objection(fight, actor, deed)
        ):
            yield deed, Act(who=who, action=deed), Weight.SHOWN if deed in _ON_THE_CARD else Weight.MORE


def _out_of_turn(fight: Encounter, *, invited: bool) -> Iterator[Offer]:
    stamp, acting = fight.stamp, fight.actors
    for combatant in fight.combatants.values():
        deeds = (
            [Deed.STEP_IN, Deed.REFOCUS]
            if combatant.waiting
            else [Deed.TRIGGER] * combatant.has(State.READIED)
        )
        for deed in deeds:
            if not deed_objection(fight, combatant, deed):
                label = _("{action}: {name}", action=deed, name=combatant.name)
                weight = Weight.MORE if deed is Deed.REFOCUS else Weight.SHOWN
                yield Offer(label, Act(who=combatant.id, action=deed), stamp, weight, combatant)
        if not (combatant.npc or combatant.waiting or combatant.out or fight.acting(combatant)):
            for deed in IN_ADVANCE:
                label = _("Coming turn: {action} ({name})", action=deed, name=combatant.name)
                yield Offer(label, Act(who=combatant.id, action=deed), stamp, Weight.MORE, combatant)
    enemies = (c for c in fight.combatants.values() if acting and c.opposes(acting[0]))
    if not invited and any(not opportunity.objection(fight, enemy) for enemy in enemies):
        yield Offer(Style.OPPORTUNITY, Attack(style=Style.OPPORTUNITY), stamp, Weight.SHOWN)
