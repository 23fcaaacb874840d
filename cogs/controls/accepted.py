"""Narrows pickers and forms to what the rules would accept. The trials run off the event loop."""

import time
from collections.abc import Callable
from itertools import islice
from typing import TypeVar

from msgspec.structs import replace

from cogs.controls.buttons import MAX_OPTIONS
from combat.engine.actions import AnyAction, Move, Next
from combat.engine.caller import Caller
from combat.engine.questions import Choice, NeedsForm, Option
from combat.engine.ruleset import Offer, Prominence
from combat.engine.trials import Rejected, Trials
from combat.engine.turns.offers import offers
from combat.service import Request, View
from combat.service.workers import TURNS
from combat.text import Term, _

Result = TypeVar("Result")

_SECONDS = 0.4  # of processor time for one list. A form has to open within the first response
_MOST_OFFERS = 9
_MOST_TARGETS = MAX_OPTIONS - 2  # in a form, leaving room for Someone else and Force


async def options(request: Request, view: View, action: AnyAction, choice: Choice) -> tuple[Choice, Rejected]:
    return await _run(request, view, lambda trials: trials.narrow(action, choice))


async def form(request: Request, view: View, question: NeedsForm) -> tuple[NeedsForm, Rejected]:
    """If the first menu has too many options, its last one leads to a picker with pages."""
    first, *others = question.menus
    menus = [first._replace(options=first.options[:_MOST_TARGETS]), *others]
    shorter = NeedsForm(question.prompt, question.action, menus, *question.fields)
    narrowed, rejected = await _run(request, view, lambda trials: trials.narrow_form(shorter))
    if len(first.options) > _MOST_TARGETS and (kept := narrowed.menus[0].options):
        more = [*kept, Option(_("Someone else…"), "target", "")]
        narrowed.menus = [first._replace(options=more), *narrowed.menus[1:]]
    return narrowed, rejected


async def paces(request: Request, view: View, action: AnyAction) -> list[Term]:
    """The paces at which a refused move would be accepted."""
    if not isinstance(action, Move) or action.pace:
        return []
    known = view.rules.choices["pace"]
    return await _run(
        request,
        view,
        lambda trials: [pace for pace in known if not trials.refusal(replace(action, pace=pace))],
    )


async def usable_offers(request: Request, view: View) -> list[Offer]:
    """The card's offers that this user could take now."""

    def find(trials: Trials) -> list[Offer]:
        found = (
            offer
            for offer in offers(view.fight, view.rules, more=False)
            if offer.prominence is not Prominence.MORE
            and may_take(request.user, view, offer)
            and not trials.refusal(offer.action)
        )
        return list(islice(found, _MOST_OFFERS))

    return await _run(request, view, find)


def may_take(user: int, view: View, offer: Offer) -> bool:
    fight = view.fight
    if user == fight.gm:
        return True
    if offer.whose:
        return offer.whose.owner == user
    ends_turn = isinstance(offer.action, Next) and not any(actor.owner == user for actor in fight.actors)
    return not (offer.action.gm_only or ends_turn)


async def _run(request: Request, view: View, work: Callable[[Trials], Result]) -> Result:
    caller = Caller(request.user, request.milliseconds, request.serial)

    def timed() -> Result:
        deadline = time.thread_time() + _SECONDS
        return work(Trials(view.fight, view.rules, caller, lambda: time.thread_time() < deadline))

    return await TURNS.run(timed)
