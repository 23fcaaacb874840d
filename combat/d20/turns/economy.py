"""What a turn allows: standard, move, full-round and free actions, and the 1 m step."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations

from combat.d20.health.conditions import (
    FLEEING,
    MODIFIERS,
    NO_MOVEMENT,
    PARTIAL_TURNS,
    first_condition,
    incapacity,
)
from combat.d20.options import Activity, AutomaticCondition, Style
from combat.d20.sheet.terms import Condition, OtherStat
from combat.d20.state import OpenAttack, house_rules, set_counts, set_turn_use, turn_use
from combat.engine.context import ActionContext
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight, TurnKind
from combat.engine.turns.flow import out_of_turn, prevented
from combat.sheets.abilities.terms import ActionType
from combat.text import Phrase, Text, _, ngettext

OPPORTUNITY = "opportunity"  # the kind of decision
UNCOUNTED = 1000  # the attacks left in a full attack that is rolled at the table

_MOVE, _STANDARD, _FULL = ActionType.MOVE, ActionType.STANDARD, ActionType.FULL
_CHARGE = Style.CHARGE  # at up to single speed, it fills either kind of turn
ActionSequences = frozenset[tuple[str, ...]]
NORMAL: ActionSequences = frozenset(
    {(), (_MOVE,), (_STANDARD,), (_MOVE, _MOVE), (_MOVE, _STANDARD), (_STANDARD, _MOVE), (_FULL,), (_CHARGE,)}
)
PARTIAL: ActionSequences = frozenset({(), (_MOVE,), (_STANDARD,), (_CHARGE,)})
ONE_MOVE: ActionSequences = frozenset({(), (_MOVE,)})
_ONLY_MOVES: ActionSequences = ONE_MOVE | {(_MOVE, _MOVE)}
_NOTHING: ActionSequences = frozenset({()})
_CHANGE_THE_TURN = (Condition.NAUSEATED, Condition.HASTE, *PARTIAL_TURNS, *FLEEING)
_STRENUOUS = (_STANDARD, _FULL, _CHARGE)
_MAX_ACTIONS_KEPT = 8  # more than any turn allows; only forcing by the GM can exceed it

# What is left of a turn, most first. The first row whose sequences all fit is shown.
_ACTIONS_LEFT: Sequence[tuple[Sequence[tuple[str, ...]], Phrase]] = (
    ([(_FULL, _STANDARD)], _("a normal turn and a partial one")),
    ([(_FULL,), (_STANDARD, _STANDARD)], _("two standard actions, or a full-round action")),
    ([(_FULL,)], _("a standard and a move action, or a full-round action")),
    ([(_STANDARD, _STANDARD)], _("two standard actions")),
    ([(_STANDARD,)], _("a standard or a move action")),
    ([(_MOVE,)], _("a move action")),
)


def allowed_sequences(fight: Fight, combatant: Combatant) -> tuple[ActionSequences, ActionSequences]:
    """The sequences of actions allowed in the turn itself, and in the extra one that haste gives."""
    kind = fight.turn.kind if fight.turn else TurnKind.NORMAL
    if not combatant.has(*_CHANGE_THE_TURN):
        return NORMAL if kind is TurnKind.NORMAL else PARTIAL, _NOTHING
    if combatant.has(Condition.NAUSEATED):
        return ONE_MOVE, _NOTHING
    own = NORMAL if kind is TurnKind.NORMAL and not combatant.has(*PARTIAL_TURNS) else PARTIAL
    if combatant.has(*FLEEING):
        return own & _ONLY_MOVES, _NOTHING
    return own, PARTIAL if combatant.has(Condition.HASTE) and kind is not TurnKind.INTERRUPTION else _NOTHING


def fits(fight: Fight, combatant: Combatant, *more: str) -> bool:
    """Whether these actions fit in what is left of the turn."""
    return _can_split(allowed_sequences(fight, combatant), turn_use(fight, combatant).actions + more)


def cannot_act(fight: Fight, combatant: Combatant) -> Phrase | None:
    """Why the combatant can do nothing at all now."""
    if why := out_of_turn(fight, combatant):
        return why
    if condition := incapacity(combatant):
        return prevented(combatant, condition)
    if fight.decisions and any(
        d.kind == OPPORTUNITY and combatant.id in d.about and d.serial > fight.turn_serial
        for d in fight.decisions
    ):
        return _("An attack of opportunity on {name} has to be made or let pass first.", name=combatant.name)
    return None


def objection(fight: Fight, combatant: Combatant, action_type: str) -> Phrase | None:
    """Why the combatant can't now take an action of this type, or `None` if it can."""
    if why := cannot_act(fight, combatant):
        return why
    if action_type == ActionType.FREE:
        if 0 < (limit := house_rules(fight).free_actions) <= turn_use(fight, combatant).free_actions:
            return _("The GM's limit on free actions in a turn is {limit}.", limit=limit)
        return None
    if fits(fight, combatant, action_type):
        return None
    if action_type != _MOVE and (condition := first_condition(combatant, FLEEING)):
        return prevented(combatant, condition)
    if fits(fight, combatant, _STANDARD):
        return _("There is no room for a full-round action: a standard or a move action is left.")
    if fits(fight, combatant, _MOVE):
        return _("Only a move action is left.")
    return _("No action is left this turn.")


def move_objection(combatant: Combatant) -> Phrase | None:
    if combatant.out:
        return _("{name} is out of the fight.", name=combatant.name)
    if condition := incapacity(combatant) or first_condition(combatant, NO_MOVEMENT):
        return prevented(combatant, condition)
    return _("{name} can't move at a speed of 0.", name=combatant.name) if _has_no_speed(combatant) else None


def _has_no_speed(combatant: Combatant) -> bool:
    """Only flat amounts count, since halving a speed always leaves 1 m."""
    if (listed := combatant.sheet.numbers.get(OtherStat.SPEED)) is None:
        return False
    return listed + sum(each.change.amount for each in MODIFIERS.on(combatant, OtherStat.SPEED)) <= 0


def cannot_move(fight: Fight, combatant: Combatant) -> Phrase | None:
    if turn_use(fight, combatant).stepped:
        return _("After a 1 m step there is no other movement that turn.")
    return move_objection(combatant)


def cannot_step(fight: Fight, combatant: Combatant) -> Phrase | None:
    if turn_use(fight, combatant).moved:
        return _("A 1 m step is only for a turn with no other movement.")
    return cannot_act(fight, combatant) or cannot_move(fight, combatant)


def turn_untouched(fight: Fight, combatant: Combatant) -> bool:
    """Nothing but free actions has been taken."""
    use = turn_use(fight, combatant)
    return not (use.actions or use.moved or use.stepped or use.off_guard)


def spend(
    context: ActionContext, combatant: Combatant, action_type: str, times: int = 1, *, strains: bool = True
) -> None:
    """Records the action. Any but a free one forfeits an open attack's blows, unless the GM forced it."""
    fight, use = context.fight, turn_use(context.fight, combatant)
    if not fight.acting(combatant):
        return
    if action_type == ActionType.FREE:
        set_turn_use(fight, combatant, free_actions=use.free_actions + 1, off_guard=False)
        return
    strenuous = action_type in _STRENUOUS
    set_turn_use(
        fight,
        combatant,
        actions=(*use.actions, *[action_type] * times)[-_MAX_ACTIONS_KEPT:],
        attack=use.attack if context.forced else None,
        provoked=() if strenuous else use.provoked,  # what follows is a new provocation
        off_guard=False,
    )
    if strenuous and strains:
        strain(combatant)


def mark_moved(fight: Fight, combatant: Combatant, *, step: bool = False) -> None:
    """A turn has either a 1 m step or other movement."""
    if not fight.acting(combatant):
        return
    if step:
        set_turn_use(fight, combatant, stepped=True)
    else:
        set_turn_use(fight, combatant, moved=True)


def strain(combatant: Combatant) -> None:
    """Marks a disabled combatant to lose 1 HP when the action is complete."""
    if combatant.has(AutomaticCondition.DISABLED):
        set_counts(combatant, strained=True)


def commit_to_full_attack(fight: Fight, combatant: Combatant) -> None:
    set_turn_use(fight, combatant, actions=_as_full_attack(turn_use(fight, combatant).actions))


def can_act(fight: Fight, combatant: Combatant) -> bool:
    return turn_use(fight, combatant).attack is not None or objection(fight, combatant, _STANDARD) is None


def allowance(fight: Fight, combatant: Combatant) -> list[Text]:
    """What is left of the turn, in words for the card."""
    if incapacity(combatant) or combatant.out:
        return []
    use, left = turn_use(fight, combatant), list[Text]()
    spent = use.actions
    if open_attack := use.attack:
        attacks = _attacks_left(combatant, open_attack)
        if open_attack.made == 1 and open_attack.style == Style.FULL:
            attacks = _("{attacks}, or a move action instead", attacks=attacks)
            spent = _as_full_attack(spent)
        left.append(attacks)
    if words := _actions_left(allowed_sequences(fight, combatant), spent):
        left.append(words)
    if not cannot_step(fight, combatant):
        left.append(Activity.STEP)
    return left


@lru_cache(maxsize=256)
def _actions_left(room: tuple[ActionSequences, ActionSequences], spent: tuple[str, ...]) -> Phrase | None:
    fitting = (words for ways, words in _ACTIONS_LEFT if all(_can_split(room, spent + way) for way in ways))
    return next(fitting, None)


@lru_cache(maxsize=256)
def _can_split(room: tuple[ActionSequences, ActionSequences], taken: tuple[str, ...]) -> bool:
    """Whether these actions can be split between the turn and haste's extra one, in either order."""
    return any(
        taken[:cut] in first and taken[cut:] in second
        for first, second in permutations(room)
        for cut in range(len(taken) + 1)
    )


def _as_full_attack(spent: tuple[str, ...]) -> tuple[str, ...]:
    """Turns the last standard action, which paid for the first blow, into a full-round action."""
    if _STANDARD not in spent:  # the GM has forced so many actions that it was dropped
        return spent
    first = len(spent) - 1 - spent[::-1].index(_STANDARD)
    return (*spent[:first], _FULL, *spent[first + 1 :])


def _attacks_left(combatant: Combatant, open_attack: OpenAttack) -> Phrase:
    """The number is told only to those who can see the sheet."""
    if (open_attack.style == Style.FULL or open_attack.left + open_attack.made > 1) and (
        open_attack.left + open_attack.made == UNCOUNTED or combatant.sheet.blank
    ):
        return _("the rest of the full attack")
    return ngettext("{n} more attack", "{n} more attacks", open_attack.left)
