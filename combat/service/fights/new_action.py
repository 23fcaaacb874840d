"""Takes one new action: fetches any saved sheet that it names, runs the rules, and updates characters."""

from combat.dice import Dice, Roller
from combat.engine.actions import AddNpc, AnyAction, Join, TakeSheet
from combat.engine.caller import Caller
from combat.engine.context import ActionContext, LongAction
from combat.engine.perform import perform
from combat.engine.secrets.options import NAMING_FIELDS, holds_secret
from combat.engine.state.fight import Fight
from combat.refusals import OutOfDate, Refusal
from combat.service.fights import history
from combat.service.fights.channels import LoadedFight
from combat.service.fights.history import HistoryStep
from combat.service.library.character_sync import AnyArrival, CharacterSync
from combat.service.requests import Request
from combat.service.workers import TURNS
from combat.text import _

_MOST_EVENTS_ON_THE_LOOP = 40
_MOST_COMBATANTS_ON_THE_LOOP = 20


class RecordedDice:
    """Keeps the faces that an action has rolled."""

    def __init__(self, roller: Roller) -> None:
        self._roller = roller
        self.faces: list[int] = []

    def roll(self, sides: int) -> int:
        self.faces.append(face := self._roller(sides))
        return face


async def take_action(
    character_sync: CharacterSync,
    dice: RecordedDice,
    request: Request,
    caller: Caller,
    loaded: LoadedFight,
    action: AnyAction,
) -> HistoryStep:
    fight = loaded.fight
    if isinstance(action, Join | AddNpc | TakeSheet):
        sourced = await character_sync.source(
            request, fight.ruleset, action, joining=_is_for_a_player(fight, request, action)
        )
        return sourced.added_to(await _perform(dice, request, caller, loaded, sourced.action))
    return await character_sync.write_back(
        request, fight, await _perform(dice, request, caller, loaded, action)
    )


def _is_for_a_player(fight: Fight, request: Request, action: AnyArrival) -> bool:
    """Whether the sheet is for a player's combatant. Only a combatant's controller may give it a sheet."""
    if not isinstance(action, TakeSheet):
        return isinstance(action, Join)
    if (taker := fight.combatants.get(action.first)) is None:
        raise OutOfDate
    if fight.controller(taker) != request.user:
        raise Refusal(_("That button is for whoever added this combatant."))
    return not taker.npc


async def _perform(
    dice: RecordedDice, request: Request, caller: Caller, loaded: LoadedFight, action: AnyAction
) -> HistoryStep:
    """Runs the rules on the event loop, since most actions cost less than switching to a thread.

    An action that may be by or on many combatants goes to a thread at once. Any other that turns out to be
    long starts again there, with the dice that it has already rolled.
    """
    if _may_involve_many(loaded.fight, action):
        return await TURNS.run(_run_rules, dice.roll, request, caller, loaded, action)
    try:
        return _run_rules(
            dice.roll, request, caller._replace(most_events=_MOST_EVENTS_ON_THE_LOOP), loaded, action
        )
    except LongAction:
        return await TURNS.run(_run_rules, Dice(dice.roll, dice.faces).roll, request, caller, loaded, action)


def _may_involve_many(fight: Fight, action: AnyAction) -> bool:
    """Text that is not exactly one combatant's name may be a side, a group or a list. Finding out is slow."""
    if max(len(fight.actors), len(fight.decisions)) > _MOST_COMBATANTS_ON_THE_LOOP:
        return True
    if len(fight.combatants) <= _MOST_COMBATANTS_ON_THE_LOOP:
        return False
    given = (getattr(action, field, "") for field in NAMING_FIELDS)
    return any(
        isinstance(text, str) and text and not any(c.name == text for c in fight.combatants.values())
        for text in given
    )


def _run_rules(
    roller: Roller, request: Request, caller: Caller, loaded: LoadedFight, action: AnyAction
) -> HistoryStep:
    after, events = perform(loaded.fight, loaded.rules, caller, action, roller)
    step = history.action_step(request, loaded.saved, after, events)
    context = ActionContext(loaded.fight, loaded.rules, caller, action, roller)
    return step._replace(confidential=True) if holds_secret(context, after, events) else step
