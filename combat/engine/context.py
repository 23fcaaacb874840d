"""One action in progress: the fight it changes, who asked, the dice, and what has happened so far."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from combat.dice import Dice, Roller, read_faces
from combat.engine.actions import DEFAULTS, OPTION_NAMES, Act, AnyAction, Ref
from combat.engine.caller import Caller
from combat.engine.events import CombatantSnapshot, CoreEvent, Event, EventKind
from combat.engine.lookup import NameLookup
from combat.engine.rolls import Roll
from combat.engine.ruleset import Ruleset
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Decision, Fight, PausedAction
from combat.names import clean
from combat.refusals import Refusal, RuleViolation
from combat.text import Phrase, Term, Text, _

_UNRECORDED = Event("")  # the rules still count the events


class LongAction(Exception):
    """The action has more events than `Caller.most_events` allows."""


class DiceSources(NamedTuple):
    """Whose dice decide what: the attacker's for location and damage, the victim's for saves."""

    attack: Dice
    saves: Dice


class Harmed(NamedTuple):
    """A combatant has taken damage, or has fallen."""

    victim: Combatant
    source: Combatant | None
    hp: tuple[int, int] | None  # before and after; `None` if it has fallen
    depth: int


class ActionContext(NameLookup):
    """What every rule is given. `fight` is a copy, which is thrown away if the action is refused."""

    rules: Ruleset["ActionContext"]

    def __init__(
        self, fight: Fight, rules: Ruleset["ActionContext"], caller: Caller, action: AnyAction, roller: Roller
    ) -> None:
        super().__init__(fight, rules, caller)
        self.action, self.roller = action, roller
        self.dice = Dice(roller, read_faces(action.dice))
        self.target_dice = Dice(roller, read_faces(action.target_dice))
        self.bot_dice = Dice(roller)  # for rolls that no user may enter
        self.events: list[Event] = []
        self.forced = False
        self.blows = 0
        self.harms: deque[Harmed] = deque()  # those whose triggers have yet to be looked at
        self.depth = 0  # of the trigger that is being run
        self.triggered = 0
        self.walked: dict[int, int] = {}  # the squares that each combatant has passed through, as a mask

    @property
    def entered_dice(self) -> DiceSources:
        return DiceSources(self.dice, self.target_dice)

    @property
    def unentered_dice(self) -> DiceSources:
        """For what acts by itself, and so takes none of the faces that a user entered."""
        return DiceSources(self.bot_dice, self.bot_dice)

    def add_event(
        self,
        kind: EventKind,
        who: Combatant | None = None,
        target: Combatant | None = None,
        *,
        what: Text = "",
        roll: Roll | None = None,
        npc_dice: bool | None = None,
        secret: bool = False,
        **details: Any,
    ) -> None:
        """Records an event. `secret` keeps it from the players only if it is about an NPC.

        The dice of a roll are taken to be those of `who`, unless `npc_dice` says whose they are.
        """
        if len(self.events) >= self.caller.most_events:
            raise LongAction
        if not self.caller.records:
            self.events.append(_UNRECORDED)
            return
        if isinstance(what, Phrase):
            details["what"] = what.message
        elif what:
            details["what" if isinstance(what, Term) else "text"] = str(what)
        npc = who is not None and who.npc
        if who and who.wear and details.get("pool") is who.hp:
            details["bruises"] = who.bruises
        if roll and (npc if npc_dice is None else npc_dice):
            roll = replace(roll, npc_dice=True)
        self.events.append(
            Event(
                kind.name,
                CombatantSnapshot.of(who),
                CombatantSnapshot.of(target),
                roll=roll,
                secret=secret and npc,
                **details,
            )
        )

    def report_unused_dice(self, *faces: int) -> None:
        if faces:
            self.add_event(CoreEvent.DICE_UNUSED, text=" ".join(map(str, faces)))

    def announce(self, combatant: Combatant, activity: Term, detail: str = "", target: Ref = "") -> None:
        """Records that a combatant does something for which the bot has no further rule."""
        aimed_at = self.find(target) if target != "" else None
        kind = CoreEvent.DOES_TO if aimed_at else CoreEvent.DOES
        self.add_event(kind, combatant, aimed_at, what=activity, text=detail and clean(detail))

    def refuse_unless_forced(self, why: Phrase | None) -> None:
        """Raises `RuleViolation` if `why` is given, unless the GM has forced the action."""
        if why is None:
            return
        if not self.action.force:
            raise RuleViolation(why)
        self.forced = True

    def refuse_options(self, *fields: str, using: Text = "") -> None:
        """Refuses any of these fields that was given, as having no effect on `using` or in this game."""
        for field in fields:
            if getattr(self.action, field, None) != DEFAULTS[type(self.action)].get(field):
                option = Phrase(f"`{OPTION_NAMES.get(field, field)}`", {})
                raise Refusal(
                    _(
                        "{option} does nothing here ({what}). Leave it out.",
                        option=option,
                        what=using or self.rules.title,
                    )
                )

    def no_such_rule(self) -> Refusal:
        return Refusal(_("{game} has no such rule.", game=self.rules.title))

    def pause(self, action: AnyAction, awaits: Sequence[int]) -> None:
        """Puts off an action until the decisions with these serials are answered."""
        self.fight.paused += (PausedAction(action, self.caller.user, self.fight.turn_serial, tuple(awaits)),)

    def decision(self, kind: str) -> Decision | None:
        """The open decision of this kind whose button was pressed."""
        return next(
            (d for d in self.fight.decisions if d.kind == kind and d.serial == self.caller.serial), None
        )


Handler = Callable[[ActionContext, Any], None]
Perform = Callable[[ActionContext, Combatant, Act], None]  # what an activity of `/act` does
