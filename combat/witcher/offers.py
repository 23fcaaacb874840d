"""The buttons of a Witcher fight."""

from collections.abc import Iterator, Sequence

from combat.engine.actions import Act, Attack, Cast, Defend, Move
from combat.engine.combatant import Combatant
from combat.engine.encounter import Decision, Encounter
from combat.engine.gear import in_hand
from combat.engine.ruleset import Offer, Weight
from combat.witcher.actions import RULES, deed_objection
from combat.witcher.defence import awaited
from combat.witcher.economy import Cost, can_act, objection
from combat.witcher.footwork import may_reposition
from combat.witcher.guard import guards, price
from combat.witcher.strike import styles
from combat.witcher.terms import Defence
from combat.witcher.weapons import arms
from combat.witcher.words import Deed, Style
from combat.words import Blank, _

_ROUTINE = {
    Deed.MOVE,
    Deed.OTHER,
    Deed.AIM,
    Deed.RUN,
    Deed.TALK,
    Deed.VERBAL_DUEL,
    Deed.HOLD,
    Deed.GRAPPLE,
    Deed.FIRST_AID,
}
_EVASIONS = (Defence.DODGE, Defence.REPOSITION)


def offers(fight: Encounter) -> Iterator[Offer]:
    waiting = awaited(fight)
    for key, decisions in waiting.items():
        yield from _defences(fight.combatants[key], decisions, named=len(waiting) > 1)
    if actors := fight.actors:
        first = max(actors, key=lambda c: (fight.progress(c).flurry is not None, can_act(fight, c)))
        # The ambushers who share an opening have different players.
        for actor in [first] if fight.begun else actors:
            for offer in _turn(fight, actor, named=not fight.begun and len(actors) > 1):
                yield offer._replace(weight=Weight.MORE) if waiting else offer
    for combatant in fight.combatants.values():
        if combatant.waiting:
            label = _("Act now: {name}", name=combatant.name)
            yield Offer(
                label, Act(who=combatant.id, action=Deed.STEP_IN), fight.stamp, Weight.SHOWN, combatant
            )
        if combatant.tally and may_reposition(fight, combatant):
            label = _("Reposition: {name}", name=combatant.name)
            yield Offer(label, Move(who=combatant.id), fight.stamp, Weight.SHOWN, combatant)
    if fight.combatants:
        yield Offer(Deed.FAST_DRAW, Act(action=Deed.FAST_DRAW), fight.stamp)


def _defences(defender: Combatant, decisions: Sequence[Decision], *, named: bool) -> Iterator[Offer]:
    serial, blow = decisions[0].serial, decisions[0].blow
    possible = list(guards(defender, blow)) if blow and defender.sta.holds(price(defender)) else []
    for defence in (*possible, Defence.NONE):
        cost = price(defender) if defence in possible else 0
        label = _("{defence} ({cost} STA)", defence=defence, cost=cost) if cost else defence
        weight = Weight.PRIMARY if defence in possible[:1] else Weight.SHOWN
        if defence is Defence.ARM_BLOCK or (named and defence in possible[2:]):
            weight = Weight.MORE
        yield Offer(_for(label, defender, named=named), Defend(defence=defence), serial, weight, defender)
    for defence in possible if len(decisions) > 1 else ():
        label = _(
            "{defence} against all {n} ({cost} STA)",
            defence=defence,
            n=len(decisions),
            cost=price(defender, len(decisions)),
        )
        weight = Weight.SHOWN if defence in _EVASIONS else Weight.MORE
        yield Offer(
            _for(label, defender, named=named), Defend(defence=defence, every=True), serial, weight, defender
        )


def _turn(fight: Encounter, actor: Combatant, *, named: bool) -> Iterator[Offer]:
    def offer(label: Blank, action: Attack | Act | Cast, weight: Weight = Weight.MORE) -> Offer:
        return Offer(_for(label, actor, named=named), action, fight.stamp, weight, actor)

    who, flurry = actor.id, fight.progress(actor).flurry
    if flurry:
        yield offer(_("Next blow"), Attack(who=who), Weight.PRIMARY)
    extra = objection(fight, actor, Cost.ACTION, attack=True) is not None
    if not objection(fight, actor, Cost.ACTION, extra=extra, attack=True):
        yield from (offer(*each) for each in _attacks(fight, actor, extra=extra))
    for deed, rule in RULES.items():
        as_extra = extra and rule.cost is Cost.ACTION
        if (
            rule.cost
            and not (deed is Deed.MOVE and actor.at)
            and not deed_objection(fight, actor, deed, extra=as_extra)
        ):
            label = _("Extra: {action}", action=deed) if as_extra else deed
            yield offer(
                label,
                Act(who=who, action=deed, extra=as_extra),
                Weight.MORE if deed in _ROUTINE else Weight.SHOWN,
            )


def _attacks(
    fight: Encounter, actor: Combatant, *, extra: bool
) -> Iterator[tuple[Blank, Attack | Cast, Weight]]:
    who = actor.id
    others = styles(in_hand(actor) or arms(actor)[0])[1:]
    yield (
        _("Extra attack (3 STA)") if extra else _("Attack"),
        Attack(who=who, extra=extra),
        Weight.SHOWN if extra else Weight.PRIMARY,
    )
    if (
        not extra
        and actor.group
        and sum(can_act(fight, c) and c.group == actor.group for c in fight.actors) > 1
    ):
        yield _("All attack"), Attack(together=True), Weight.PRIMARY
    for style in others:
        if style is not Style.CHARGE or not objection(fight, actor, Cost.WHOLE, attack=True):
            label: Blank = _("Strong attack") if style is Style.STRONG else style
            weight = Weight.SHOWN if style is Style.STRONG and not extra else Weight.MORE
            yield (
                _("Extra: {action}", action=label) if extra else label,
                Attack(who=who, style=style, extra=extra),
                weight,
            )
    if actor.sheet.spells:
        yield (
            _("Extra: {action}", action=_("Cast")) if extra else _("Cast"),
            Cast(who=who, extra=extra),
            Weight.SHOWN,
        )


def _for(label: Blank, combatant: Combatant, *, named: bool) -> Blank:
    return _("{action}: {name}", action=label, name=combatant.name) if named else label
