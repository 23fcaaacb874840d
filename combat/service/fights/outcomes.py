"""Builds the views of a saved action, and works out whom to ping."""

from itertools import chain

from combat.engine.events import Event
from combat.engine.questions import DecisionKind
from combat.engine.secrets.views import players_events, seen_turn_serial
from combat.engine.state.fight import Decision, Fight
from combat.engine.turns.blue_button import is_won
from combat.service.fights.channels import LoadedFight
from combat.service.fights.history import HistoryStep
from combat.service.requests import Outcome, Request, View
from combat.service.storage.documents import ServerSettings


def view_of(loaded: LoadedFight, events: list[Event], settings: ServerSettings, *, gm: bool) -> View:
    if gm:
        return View(loaded.fight, loaded.rules, events)
    detail = settings.npc_detail
    return View(loaded.for_players(detail), loaded.rules, players_events(events, detail))


def view_of_actions(
    loaded: LoadedFight, actions: list[list[Event]], settings: ServerSettings, *, gm: bool
) -> View:
    """Filters each action by itself: a note is secret if the rest of its action is."""
    seen = actions if gm else (players_events(events, settings.npc_detail) for events in actions)
    return view_of(loaded, [], settings, gm=gm)._replace(events=list(chain.from_iterable(seen)))


def who_answers(fight: Fight, decision: Decision) -> int:
    return (
        fight.gm
        if decision.kind == DecisionKind.NOTICED
        else fight.answers_for(fight.combatants[decision.who])
    )


def outcome_of(
    request: Request,
    before: LoadedFight | None,
    after: LoadedFight,
    step: HistoryStep,
    settings: ServerSettings,
) -> Outcome:
    fight, events = after.fight, step.entry.events
    public = view_of(after, events, settings, gm=False)
    private = None if public.events else view_of(after, events, settings, gm=request.user == fight.gm)
    new_turn = (
        before is None or before.fight.ended or seen_turn_serial(before.fight) != public.fight.turn_serial
    )
    pings = [
        who_answers(fight, d) for d in fight.decisions if before is None or d not in before.fight.decisions
    ]
    wait_is_over = before is not None and before.fight.decisions and not fight.decisions
    if wait_is_over or (new_turn and public.fight.turn and not pings):
        pings = [fight.answers_for(actor) for actor in fight.actors]
    if not fight.decisions and is_won(public.fight, after.rules):  # the blue button is now the GM's
        just_won = before is not None and not is_won(before.for_players(settings.npc_detail), after.rules)
        pings = [fight.gm] if request.user != fight.gm and (new_turn or just_won) else []
    if not new_turn:
        pings = [user for user in pings if user != request.user]
    return Outcome(
        request.id,
        public,
        private,
        new_turn and not fight.ended,
        [] if fight.ended else list(dict.fromkeys(pings)),
        step.remarks,
        step.offers,
        step.confidential or (before is None and bool(fight.combatants)),  # an imported file has the secrets
    )
