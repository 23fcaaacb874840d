"""One new action: its saved sheets going in, the rules, and what goes back to saved characters."""

from combat.dice import Dice, Roller
from combat.engine.actions import AddNpc, AnyAction, Join, TakeSheet
from combat.engine.caller import Caller
from combat.engine.context import ActionContext, LongAction
from combat.engine.perform import perform
from combat.engine.secrets.options import holds_secret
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


async def take_action(
    character_sync: CharacterSync,
    roller: Roller,
    request: Request,
    caller: Caller,
    loaded: LoadedFight,
    action: AnyAction,
) -> HistoryStep:
    fight = loaded.fight
    if isinstance(action, Join | AddNpc | TakeSheet):
        sourced = await character_sync.source(
            request, fight.ruleset, action, joining=_is_a_players(fight, request, action)
        )
        return sourced.added_to(await _perform(roller, request, caller, loaded, sourced.action))
    return await character_sync.write_back(
        request, fight, await _perform(roller, request, caller, loaded, action)
    )


def _is_a_players(fight: Fight, request: Request, action: AnyArrival) -> bool:
    """A sheet comes from the library of whoever gave the name, so nobody else can take it."""
    if not isinstance(action, TakeSheet):
        return isinstance(action, Join)
    if (taker := fight.combatants.get(action.first)) is None:
        raise OutOfDate
    if fight.controller(taker) != request.user:
        raise Refusal(_("That button is for whoever added this combatant."))
    return not taker.npc


async def _perform(
    roller: Roller, request: Request, caller: Caller, loaded: LoadedFight, action: AnyAction
) -> HistoryStep:
    """Most actions cost less than a hand-over to a thread. A long one starts again there, with its dice."""
    rolled: list[int] = []

    def recording(sides: int) -> int:
        rolled.append(roller(sides))
        return rolled[-1]

    def step(caller: Caller, roller: Roller) -> HistoryStep:
        after, events = perform(loaded.fight, loaded.rules, caller, action, roller)
        asked = ActionContext(loaded.fight, loaded.rules, caller, action, roller)
        done = history.action_step(request, loaded.saved, after, events)
        return done._replace(confidential=True) if holds_secret(asked, after, events) else done

    try:
        return step(caller._replace(most_events=_MOST_EVENTS_ON_THE_LOOP), recording)
    except LongAction:
        return await TURNS.run(step, caller, Dice(roller, rolled).roll)
