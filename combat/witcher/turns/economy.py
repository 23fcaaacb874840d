"""What a turn allows: a move, an action and an extra action, or one thing that takes it all."""

from combat.engine.context import ActionContext
from combat.engine.health.pools import change_sta
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.engine.turns.flow import out_of_turn, prevented
from combat.text import Phrase, Text, _, ngettext
from combat.witcher.events import WitcherEvent
from combat.witcher.health.conditions import incapacity
from combat.witcher.options import Activity, AutomaticCondition
from combat.witcher.sheet.terms import OtherStat
from combat.witcher.state import Cost, counts_of, set_turn_use, turn_use

EXTRA_STA = 3


def objection(
    fight: Fight, combatant: Combatant, cost: Cost, *, extra: bool = False, attack: bool = False
) -> Phrase | None:
    """Why the combatant can't now do something with this cost, or `None` if it can."""
    if why := out_of_turn(fight, combatant):
        return why
    if condition := incapacity(combatant):
        return prevented(combatant, condition)
    if extra and cost is not Cost.ACTION:
        return _("That can't be taken as an extra action.")
    if cost is Cost.FREE:
        return None
    if not fight.begun and (extra or not attack or cost is not Cost.ACTION):
        return _("The opening of an ambush is one attack action, with no extra action.")
    if not (attack or extra or cost is Cost.MOVE) and (why := owes_attack(fight, combatant)):
        return why
    return no_room(fight, combatant, Cost.EXTRA if extra else cost)


def owes_attack(fight: Fight, combatant: Combatant) -> Phrase | None:
    progress = fight.progress(combatant)
    if not combatant.has(AutomaticCondition.FAST_DRAW) or progress.attacked or progress.auto_attacked:
        return None
    if all(enemy.hidden for enemy in fight.enemies(combatant)):
        return None
    return _("After a fast draw, {name} must attack.", name=combatant.name)


def no_room(fight: Fight, combatant: Combatant, cost: Cost) -> Phrase | None:
    """Why this cost doesn't fit in what is left of the turn."""
    spent, name = turn_use(fight, combatant).costs, combatant.name
    if Cost.WHOLE in spent:
        return _("{name} has used the whole turn.", name=name)
    if cost is Cost.WHOLE and spent:
        return _("That takes the whole turn, and {name} has already used some of it.", name=name)
    if cost is Cost.MOVE and cost in spent:
        return _("{name} has already moved this turn.", name=name)
    if cost is Cost.ACTION and cost in spent:
        if fight.begun and not no_room(fight, combatant, Cost.EXTRA):
            return _(
                "{name} has already acted this turn. An extra action costs 3 STA: add `extra` to the "
                "command, or press an Extra button on the newest card.",
                name=name,
            )
        return _("{name} has already acted this turn.", name=name)
    if cost is Cost.EXTRA and cost in spent:
        return _("{name} has already taken an extra action this turn.", name=name)
    if cost is Cost.EXTRA and not combatant.sta.has_at_least(EXTRA_STA):
        return _("An extra action costs 3 STA; {name} has {sta}.", name=name, sta=combatant.sta.value)
    return None


def spend(
    context: ActionContext, combatant: Combatant, cost: Cost, *activities: Activity, extra: bool = False
) -> None:
    """Records the cost. Any but a free one forfeits an open attack's blows, unless the GM forced it."""
    fight, use = context.fight, turn_use(context.fight, combatant)
    if extra and cost is Cost.ACTION:
        change_sta(context, combatant, -EXTRA_STA, WitcherEvent.EXTRA_ACTION)
        cost = Cost.EXTRA
    if cost is not Cost.FREE and fight.acting(combatant):
        set_turn_use(
            fight,
            combatant,
            costs=tuple(dict.fromkeys((*use.costs, cost))),
            activities=tuple(dict.fromkeys((*use.activities, *activities))),
            attack=use.attack if context.forced else None,
        )


def can_act(fight: Fight, combatant: Combatant) -> bool:
    in_mid_attack = turn_use(fight, combatant).attack is not None
    return in_mid_attack or not objection(fight, combatant, Cost.ACTION, attack=True)


def allowance(fight: Fight, combatant: Combatant) -> list[Text]:
    """What is left of the turn, in words for the card."""
    left: list[Text] = []
    if open_attack := turn_use(fight, combatant).attack:
        left.append(ngettext("{n} more blow", "{n} more blows", open_attack.left))
    if not objection(fight, combatant, Cost.ACTION, attack=True):
        left.append(_("an action") if fight.begun else _("one attack action"))
    if not objection(fight, combatant, Cost.MOVE):
        left.append(_("a move"))
    if not objection(fight, combatant, Cost.ACTION, extra=True):
        left.append(_("an extra action (3 STA, −3)"))
    if left and (spent := counts_of(combatant).magic) and OtherStat.VIGOR in combatant.sheet.numbers:
        left.append(_("Vigor left: {n}", n=max(0, combatant.sheet.numbers[OtherStat.VIGOR] - spent)))
    if combatant.has(AutomaticCondition.EXHAUSTED) and not turn_use(fight, combatant).costs:
        left.append(Activity.RECOVER)
    return left
