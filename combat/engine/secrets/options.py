"""Whether a command's options hold a secret. Discord shows everyone the options of a public reply.

The result depends only on what was typed. Otherwise a private reply would itself reveal something.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from operator import attrgetter

from combat.engine import actions
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent, Event
from combat.engine.lookup import NameLookup
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.refusals import Refusal

NAMING_FIELDS = ("who", "target", "before", "after", "anchor", "aware", "noticed")


def holds_secret(asked: ActionContext, after: Fight, events: Sequence[Event]) -> bool:
    """Whether the reply must be private. `asked` has the action, and the fight as it was before it."""
    action = asked.action
    if not asked.is_gm or asked.caller.serial:
        return False
    if isinstance(action, actions.Load) or getattr(action, "hidden", False):
        return True
    if _names_the_hidden(asked, after) or _gives_a_real_name(asked, events):
        return True
    if _names_a_secret_effect(action, events):
        return True
    if (action.dice or action.target_dice) and any(event.roll and event.roll.npc_dice for event in events):
        return True
    if isinstance(action, actions.AddEffect):  # a DC, or what protects an NPC
        return any(e.contents and (e.contents.ends_on or (e.who and e.who.npc)) for e in events)
    return _sets_a_sheet(action) and any(event.who and event.who.npc for event in events)


def _names_the_hidden(asked: ActionContext, after: Fight) -> bool:
    """A side or a group that also has members in plain sight gives nothing away."""

    def stays_secret(combatant: Combatant) -> bool:
        now = after.combatants.get(combatant.id)
        return combatant.hidden and (now is None or now.hidden or now.name != combatant.name)

    return bool(asked.fight.hidden_ids()) and any(all(map(stays_secret, named)) for named in _named(asked))


def _gives_a_real_name(asked: ActionContext, events: Sequence[Event]) -> bool:
    """Whether it sets one, or names someone whom the same words would not find without real names."""
    if any(event.kind == CoreEvent.REALLY.name for event in events):
        return True
    if not any(map(attrgetter("real_name"), asked.fight.combatants.values())):
        return False
    by_alias = NameLookup(asked.fight, asked.rules, asked.caller)
    by_alias.knows_real_names = False
    return list(_named(asked)) != list(_named(asked, by_alias))


def _names_a_secret_effect(action: actions.AnyAction, events: Sequence[Event]) -> bool:
    if isinstance(action, actions.AddEffect):
        return action.secret
    ended = CoreEvent.EFFECT_ENDED.name
    return isinstance(action, actions.RemoveEffect | actions.Use | actions.Act) and any(
        event.concealed or (event.secret and event.kind == ended) for event in events
    )


def _named(asked: ActionContext, lookup: NameLookup | None = None) -> Iterator[list[Combatant]]:
    for field in NAMING_FIELDS:
        if isinstance(text := getattr(asked.action, field, None), str) and text:
            with suppress(Refusal):  # a word such as "nobody"
                yield from (lookup or asked).find_each(text)


def _sets_a_sheet(action: actions.AnyAction) -> bool:
    """Whether the action's options give numbers or choices that are secret for an NPC."""
    match action:
        case actions.AddNpc():
            bonus = action.init.strip() and not action.init.strip().startswith("=")
            return bool(action.hp or action.sta or action.stats or bonus)
        case actions.Edit():
            return bool(action.hp or action.sta or action.stats)
        case actions.ChangePool():
            return action.change.strip().startswith("=")
        case actions.Defend():
            return action.standing is not None
    return False
