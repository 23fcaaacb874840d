"""Builds the views of a saved action, and works out whom to ping."""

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


def who_answers(fight: Fight, decision: Decision) -> int:
    return (
        fight.gm
        if decision.kind == DecisionKind.NOTICED
        else fight.controller(fight.combatants[decision.who])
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
    if new_turn and public.fight.turn and not pings:
        pings = [fight.controller(actor) for actor in fight.actors]
    elif before and before.fight.decisions and not fight.decisions:  # the turn that was waiting goes on
        pings = [user for actor in fight.actors if (user := fight.controller(actor)) != request.user]
    if not fight.decisions and is_won(public.fight, after.rules):  # the blue button is now the GM's
        just_won = before is not None and not is_won(before.for_players(settings.npc_detail), after.rules)
        pings = [fight.gm] if request.user != fight.gm and (new_turn or just_won) else []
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
