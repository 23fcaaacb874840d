"""The `/defend` action, and deciding whether a defender is asked or defends automatically."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.dice import Dice
from combat.engine.actions import Defend
from combat.engine.context import ActionContext, DiceSources
from combat.engine.questions import Choice, NeedsChoice
from combat.engine.rolls import Modifier
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Decision
from combat.refusals import Refusal
from combat.text import _
from combat.witcher.attack.resolution import resolve_blow
from combat.witcher.attack.weapons import chosen_weapon
from combat.witcher.checks import declared_modifiers
from combat.witcher.defence.choices import (
    DEFENCE,
    NO_DEFENCE,
    WITH_AN_ITEM,
    DefenceChoice,
    affordable_defences,
    blocking_items,
    blow_of,
    defence_cost,
    pending_defences,
    possible_defences,
    usual_defence,
)
from combat.witcher.events import WitcherEvent
from combat.witcher.sheet.stats import rolls_at_table
from combat.witcher.sheet.terms import Defence
from combat.witcher.state import RolledBlow, WitcherChoices, standing_defence


def ask_or_defend(
    context: ActionContext,
    attacker: Combatant,
    target: Combatant,
    blow: RolledBlow,
    dice: DiceSources,
    *,
    keep_faces: bool,
) -> None:
    """Asks a player who has a choice to make; anyone else defends at once.

    With `keep_faces`, the attacker's unused entered dice are stored with the pending blow.
    """
    choice = usual_defence(target, blow)
    uses_standing = standing_defence(target) == Defence.NONE or (
        standing_defence(target) and choice != NO_DEFENCE
    )
    asked = not (target.npc or target.away or target.auto or uses_standing) and affordable_defences(
        target, blow
    )
    if blow.total is None:
        context.add_event(WitcherEvent.STRIKES_AT_TABLE, attacker, target)
    elif asked or (choice != NO_DEFENCE and rolls_at_table(target)):
        context.add_event(WitcherEvent.STRIKES, attacker, target, amount=blow.total)
    if asked:
        faces = tuple(context.dice.entered) if keep_faces else ()
        if keep_faces:
            context.dice.entered.clear()
        context.fight.ask(DEFENCE, target, attacker, pending=replace(blow, faces=faces))
    else:
        resolve_blow(context, attacker, target, blow, choice, dice)


def defend(context: ActionContext, action: Defend) -> None:
    fight, pressed, waiting = context.fight, context.decision(DEFENCE), pending_defences(context.fight)
    if not waiting and action.standing is None:
        raise Refusal(_("No attack is waiting for an answer. To set a standing defence, add `standing`."))
    named = context.find_controlled(action.who) if action.standing is not None and action.who != "" else []
    if len(named) > 1:
        _set_for_several(context, named, action)
        return
    defender = context.actor(
        pressed.who if pressed else named[0].id if named else action.who,
        [fight.combatants[key] for key in waiting],
    )
    defence = context.choose(action.defence, Defence)
    if defence is Defence.NONE or defender.id not in waiting:
        context.refuse_options(
            "modifier",
            "luck",
            "weapon",
            using=defence if defender.id in waiting else _("no attack is waiting"),
        )
    if defender.id not in waiting:
        context.refuse_options("every", using=_("no attack is waiting"))
    if defence not in WITH_AN_ITEM or rolls_at_table(defender):
        context.refuse_options("weapon", using=_("no sheet") if defence in WITH_AN_ITEM else defence)
    if action.standing is not None:
        _set_standing(context, defender, defence, standing=action.standing)
    if blows := waiting.get(defender.id):
        _defend(context, defender, defence, blows if action.every else [pressed or blows[0]], action)
    elif action.standing is None:
        raise Refusal(_("No attack on {name} is waiting for an answer.", name=defender.name))


def answer_by_default(context: ActionContext, decision: Decision) -> None:
    defender = context.fight.combatants[decision.who]
    if not defender.out:
        _answer(context, decision, usual_defence(defender, blow_of(decision)))


def _set_standing(context: ActionContext, defender: Combatant, defence: Defence, *, standing: bool) -> None:
    defender.choices = WitcherChoices(defence) if standing else None
    defender.answers = replace(defender.answers, chose=defender.saved_by(context.caller.user))
    kind = WitcherEvent.STANDING if standing else WitcherEvent.NOT_STANDING
    context.add_event(kind, defender, what=defence, secret=True)


def _set_for_several(context: ActionContext, defenders: Sequence[Combatant], action: Defend) -> None:
    """The new standing defence also answers the blows that wait for them."""
    defence = context.choose(action.defence, Defence)
    context.refuse_options("modifier", "luck", "weapon", "every", using=_("several defenders"))
    for defender in defenders:
        _set_standing(context, defender, defence, standing=bool(action.standing))
    answering = {defender.id for defender in defenders if action.standing}
    for decision in context.fight.decisions:
        if decision.kind == DEFENCE and decision.who in answering and decision in context.fight.decisions:
            answer_by_default(context, decision)


def _defend(
    context: ActionContext,
    defender: Combatant,
    defence: Defence,
    decisions: Sequence[Decision],
    action: Defend,
) -> None:
    """Answers the blows in order. Later ones use the closest defence that is still possible."""
    first, *later = decisions
    choice = _requested_defence(context, defender, blow_of(first), defence, action)
    if choice != NO_DEFENCE and not action.confirmed:
        _confirm_exhaustion(defender, len(decisions))
    _answer(
        context, first, choice, declared_modifiers(context, defender, action) if choice != NO_DEFENCE else ()
    )
    for decision in later:
        if not defender.out:
            added = declared_modifiers(context, defender, replace(action, luck=0))
            _answer(context, decision, _closest_defence(defender, blow_of(decision), choice), added)
    # A defender who is now stunned or exhausted has no choice, so the remaining blows are resolved.
    for decision in pending_defences(context.fight).get(defender.id, ()):
        if affordable_defences(defender, blow_of(decision)):
            break
        answer_by_default(context, decision)


def _requested_defence(
    context: ActionContext, defender: Combatant, blow: RolledBlow, defence: Defence, action: Defend
) -> DefenceChoice:
    """The defence that the user asked for. An impossible one is refused, unless the GM forces it."""
    if defence is Defence.NONE:
        return NO_DEFENCE
    possible, name = possible_defences(defender, blow), defender.name
    if defence not in possible:
        context.refuse_unless_forced(
            _(
                "{name} can't answer this with {defence}. Possible: {others}.",
                name=name,
                defence=defence,
                others=[*possible, Defence.NONE],
            )
        )
    if not defender.sta.has_at_least(defence_cost(defender)):
        context.refuse_unless_forced(_("Another defence this round costs 1 STA; {name} has none.", name=name))
    if action.weapon == "":
        return possible.get(defence, DefenceChoice(defence))
    item = chosen_weapon(context, defender, action.weapon)
    if item not in blocking_items(defender, blow, defence):
        context.refuse_unless_forced(_("{weapon} can't stop this blow.", weapon=item.name))
    return DefenceChoice(defence, item)


def _closest_defence(defender: Combatant, blow: RolledBlow, wanted: DefenceChoice) -> DefenceChoice:
    possible = affordable_defences(defender, blow)
    if wanted == NO_DEFENCE or not possible:
        return NO_DEFENCE
    if wanted.defence in possible and wanted.item in blocking_items(defender, blow, wanted.defence):
        return wanted
    return possible.get(wanted.defence) or usual_defence(defender, blow)


def _confirm_exhaustion(defender: Combatant, blows: int) -> None:
    cost, sta = defence_cost(defender, blows), defender.sta
    if cost and sta.has_at_least(1) and not sta.has_at_least(cost + 1):
        why = _(
            "That costs {cost} STA, and {name} has {sta}. At 0, they are exhausted.",
            cost=cost,
            name=defender.name,
            sta=sta.value,
        )
        raise NeedsChoice(why, Choice("confirmed", [(_("Defend anyway"), True)]))


def _answer(
    context: ActionContext, decision: Decision, choice: DefenceChoice, added: Sequence[Modifier] = ()
) -> None:
    fight, blow = context.fight, blow_of(decision)
    attacker, defender = fight.combatants[decision.about[0]], fight.combatants[decision.who]
    fight.close(decision)
    if blow.total is not None:
        context.add_event(WitcherEvent.ATTACK_WAS, attacker, amount=blow.total)
    # The attacker's entered dice can't be refused any more, so an impossible face is skipped.
    dice = DiceSources(Dice(context.roller, blow.faces, skip_misfits=True), context.dice)
    resolve_blow(context, attacker, defender, blow, choice, dice, added)
    context.report_unused_dice(*dice.attack.entered)
