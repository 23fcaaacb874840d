"""One action in progress: the fight it changes, who asked, the dice, and what has happened so far."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from combat.dice import Dice, Roller, read_faces
from combat.engine.actions import DEFAULTS, OPTION_NAMES, Act, AnyAction, Ref
from combat.engine.caller import Caller
from combat.engine.events import CombatantSnapshot, CoreEvent, Event, EventKind
from combat.engine.questions import Choice, NeedsChoice, combatant_choice
from combat.engine.rolls import Roll
from combat.engine.ruleset import Ruleset
from combat.engine.state.combatant import Combatant, Side
from combat.engine.state.fight import Decision, Fight, PausedAction
from combat.names import clean, fold, pick
from combat.refusals import Refusal, RuleViolation
from combat.text import Phrase, Term, Text, _

AnyTerm = TypeVar("AnyTerm", bound=Term)


class LongAction(Exception):
    """The action has more events than the caller has time for."""


class ActionContext:
    def __init__(
        self, fight: Fight, rules: Ruleset["ActionContext"], caller: Caller, action: AnyAction, roller: Roller
    ) -> None:
        self.fight, self.rules, self.caller, self.action, self.roller = fight, rules, caller, action, roller
        self.is_gm = caller.user == fight.gm
        self.dice = Dice(roller, read_faces(action.dice))
        self.target_dice = Dice(roller, read_faces(action.target_dice))
        self.bot_dice = Dice(roller)  # for rolls that are nobody's to enter
        self.events: list[Event] = []
        self.forced = False
        self.blows = 0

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
        if isinstance(what, Phrase):
            details["what"] = what.message
        elif what:
            details["what" if isinstance(what, Term) else "text"] = str(what)
        npc = who is not None and who.npc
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
        aimed_at = self.find(target) if target != "" else None
        kind = CoreEvent.DOES_TO if aimed_at else CoreEvent.DOES
        self.add_event(kind, combatant, aimed_at, what=activity, text=detail and clean(detail))

    def refuse_unless_forced(self, why: Phrase | None) -> None:
        """Refuses by a rule of the game, if there is a reason to and the GM has not forced it."""
        if why is None:
            return
        if not self.action.force:
            raise RuleViolation(why)
        self.forced = True

    def refuse_options(self, *fields: str, using: Text = "") -> None:
        """Refuses whichever of these fields was given, since it would do nothing for `using` or this game."""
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
        self.fight.paused += (PausedAction(action, self.caller.user, self.fight.turn_serial, tuple(awaits)),)

    def decision(self, kind: str) -> Decision | None:
        """The one whose button was pressed."""
        return next(
            (d for d in self.fight.decisions if d.kind == kind and d.serial == self.caller.serial), None
        )

    def visible(self) -> list[Combatant]:
        """Those whom the caller can know of, in turn order."""
        return [combatant for combatant in self.fight.order() if self.is_gm or not combatant.hidden]

    def find(self, ref: Ref) -> Combatant:
        if isinstance(ref, int):
            found = self.fight.combatants.get(ref)
            if found is None or (found.hidden and not self.is_gm):
                raise Refusal(_("That combatant is no longer in the fight."))
            return found
        return pick(ref, self._by_name(), _nobody(ref))

    def find_all(self, ref: Ref) -> list[Combatant]:
        """Names, groups and sides, with commas between them."""
        return _distinct(self.find_each(ref))

    def find_in_fight(self, ref: Ref) -> list[Combatant]:
        """As `find_all`, but the fallen of a group or a side are passed over."""
        each = self.find_each(ref)
        found = _distinct([[c for c in named if not c.out or len(named) == 1] for named in each])
        if not found:
            raise Refusal(_("{name} is out of the fight.", name=each[0][0].name))
        return found

    def find_each(self, ref: Ref) -> list[list[Combatant]]:
        """Whom each name of a list means. A side's word always means the side."""
        if isinstance(ref, int):
            return [[self.find(ref)]]
        sides = self.side_words()
        if fold(ref) not in sides and (found := self._by_name().get(ref)):
            return [[found]]
        visible = self.visible()
        named: dict[str, list[Combatant]] = {}
        for combatant in visible:
            if combatant.group:
                named.setdefault(combatant.group, []).append(combatant)
        named |= {combatant.name: [combatant] for combatant in visible}
        named = {name: members for name, members in named.items() if fold(name) not in sides}
        for word, side in sides.items():
            if members := [combatant for combatant in visible if combatant.side == side]:
                named[word] = members
        whole = fold(ref) in map(fold, named)
        pieces = [ref] if whole else list(filter(None, map(str.strip, ref.replace(";", ",").split(","))))
        if not pieces:
            raise Refusal(_nobody(ref))
        return [pick(piece, named, _nobody(piece)) for piece in dict.fromkeys(pieces)]

    def side_words(self) -> dict[str, str]:
        """Each word for a side that the caller can know of, folded, with the side that it means."""
        own = {c.side for c in self.fight.combatants.values() if self.is_gm or not c.hidden}
        usual = {fold(word): side for side in Side for word in (side, *self.caller.spellings(side))}
        return {fold(side): side for side in own} | usual

    def victims(self, ref: Ref) -> list[Combatant]:
        """Those whom damage or a spell is aimed at."""
        return self.find_in_fight(ref) if ref != "" else [self.target(ref)]

    def targets(self, ref: Ref, candidates: Iterable[Combatant] | None = None) -> list[Combatant]:
        return self.find_all(ref) if ref != "" else [self.target(ref, candidates)]

    def target(
        self, ref: Ref, candidates: Iterable[Combatant] | None = None, second_choice: Choice | None = None
    ) -> Combatant:
        """The one named, or else a choice among the candidates."""
        if ref != "":
            return self.find(ref)
        offered = (
            self.visible() if candidates is None else [c for c in candidates if self.is_gm or not c.hidden]
        )
        if not offered:
            raise Refusal(_("There is nobody to choose as a target."))
        raise NeedsChoice(_("Choose a target."), combatant_choice("target", offered), second_choice)

    def controls(self, combatant: Combatant) -> bool:
        return self.is_gm or combatant.owner == self.caller.user

    def require_control(self, combatant: Combatant) -> None:
        if not self.controls(combatant):
            raise Refusal(_("{name} is not yours to play.", name=combatant.name))

    @property
    def on_own_turn(self) -> bool:
        return any(map(self.controls, self.fight.actors))

    def find_controlled(self, ref: Ref) -> list[Combatant]:
        """Everyone named, all of whom the caller has to control."""
        found = self.find_all(ref) if ref != "" else [self.actor(ref)]
        for combatant in found:
            self.require_control(combatant)
        return found

    def controlled_targets(self, ref: Ref) -> list[Combatant]:
        """As `find_controlled`, but with nobody named it asks."""
        return (
            self.find_controlled(ref)
            if ref != ""
            else self.targets(ref, filter(self.controls, self.visible()))
        )

    def controlled_victims(self, ref: Ref) -> list[Combatant]:
        standing = self.find_in_fight(ref) if ref != "" else self.controlled_targets(ref)
        for combatant in standing:
            self.require_control(combatant)
        return standing

    def actors(self, ref: Ref, *, together: bool = False) -> list[Combatant]:
        """Of a group or side, those who are taking this turn, if any are. `together` is all who are."""
        found = (together and list(filter(self.controls, self.fight.actors))) or self.find_controlled(ref)
        return list(filter(self.fight.acting, found)) or found

    def actor(self, ref: Ref, likely: Iterable[Combatant] | None = None) -> Combatant:
        """The one named. Left out, it is the caller's own, or for the GM whoever's turn it is."""
        if ref != "":
            found = self.find(ref)
            self.require_control(found)
            return found
        if likely is None and self.on_own_turn:
            return self.rules.next_to_act(self.fight, list(filter(self.controls, self.fight.actors)))
        own = list(filter(self.controls, likely or ())) or [c for c in self.visible() if self.controls(c)]
        if not own:
            raise Refusal(_("You have nobody in this fight. Enter it with `/join`."))
        if len(own) > 1:
            raise NeedsChoice(_("Who does this?"), combatant_choice("who", own))
        return own[0]

    def recognise(self, typed: str, terms: Iterable[AnyTerm]) -> AnyTerm | None:
        """The term that this is a name for, in any language."""
        wanted = fold(typed)
        known = list(terms)
        named = next(
            (t for t in known if t == typed or wanted in map(fold, [str(t), *self.caller.spellings(t)])), None
        )
        if named is None and (alias := self.rules.vocabulary.find(typed, *{type(t) for t in known})):
            return next((t for t in known if t == alias), None)
        return named

    def choose(self, typed: str, terms: Iterable[AnyTerm]) -> AnyTerm:
        """As `recognise`, but a beginning will do, and anything else is refused."""
        known = list(terms)
        if not known:
            raise Refusal(_("“{text}” means nothing in this game.", text=typed[:40]))
        if found := self.recognise(typed, known):
            return found
        named = {spelling: t for t in known for spelling in (*self.caller.spellings(t), str(t))}
        return pick(typed, named, _("“{text}” is not one of these: {terms}.", text=typed[:40], terms=known))

    def choose_all(self, typed: str, terms: Sequence[AnyTerm]) -> tuple[AnyTerm, ...]:
        pieces = filter(None, map(str.strip, typed.replace(";", ",").split(",")))
        return tuple(dict.fromkeys(self.choose(piece, terms) for piece in pieces))

    def _by_name(self) -> dict[str, Combatant]:
        return {c.name: c for c in self.fight.combatants.values() if self.is_gm or not c.hidden}


Handler = Callable[[ActionContext, Any], None]
Perform = Callable[[ActionContext, Combatant, Act], None]  # what an activity of `/act` does


def _nobody(typed: str) -> Phrase:
    return _("Nobody in this fight is called “{name}”.", name=typed[:100])


def _distinct(lists: Iterable[Iterable[Combatant]]) -> list[Combatant]:
    return list({combatant.id: combatant for each in lists for combatant in each}.values())
