"""One new action: its saved sheets going in, the rules, and what goes back to saved characters."""

from combat.dice import Roller
from combat.engine.actions import AddNpc, AnyAction, Join
from combat.engine.perform import perform
from combat.engine.play import Caller
from combat.service import steps
from combat.service.channels import Loaded
from combat.service.links import Links
from combat.service.messages import Request
from combat.service.steps import Step


async def play(
    links: Links, roller: Roller, request: Request, caller: Caller, loaded: Loaded, action: AnyAction
) -> Step:
    fight = loaded.fight
    sourced = None
    if isinstance(action, Join | AddNpc):
        sourced = await links.source(request, fight.ruleset, action)
        action = sourced.action
    step = steps.done(request, loaded.saved, *perform(fight, loaded.rules, caller, action, roller))
    return sourced.added_to(step) if sourced else await links.write_back(request, fight, step)
