"""The state of one fight, as plain data."""

from enum import StrEnum
from itertools import chain, compress
from operator import attrgetter
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from combat.engine.actions import AnyAction
from combat.engine.state.abilities import Ongoing
from combat.engine.state.bounds import Count, Number, Numbers, ShortText
from combat.engine.state.clock import Moment
from combat.engine.state.combatant import Combatant
from combat.engine.state.game_data import HouseRules, Pending, TurnUse
from combat.grid.board import Board

LOBBY = 1  # the serial of the time before the first turn
_id, _is_hidden, _place = attrgetter("id"), attrgetter("hidden"), attrgetter("place.count", "place.rank")
_effects, _name = attrgetter("effects"), attrgetter("name")


class Progress(Struct, frozen=True, omit_defaults=True):
    """What one combatant has done with a turn."""

    attacked: Numbers = ()
    moved: Count = 0  # metres
    diagonals: Count = 0
    auto_attacked: bool = False  # an automatic attack has done all that it could
    use: TurnUse | None = None

    @property
    def mid_attack(self) -> bool:
        return self.use is not None and self.use.mid_attack


class TurnKind(StrEnum):
    NORMAL = "normal"
    EARLY = "early"  # before round 1
    INTERRUPTION = "interruption"


class Turn(Struct, frozen=True, omit_defaults=True):
    serial: Count
    actors: Numbers
    kind: TurnKind = TurnKind.NORMAL
    progress: dict[int, Progress] = {}


class Decision(Struct, frozen=True, omit_defaults=True):
    """Something that a combatant's controller has to answer."""

    serial: int
    kind: str
    who: int
    about: tuple[int, ...] = ()  # the other combatants concerned
    what: str = ""
    pending: Pending | None = None
    binding: bool = False  # dice were rolled for the paused action, so play must wait for the answer


class PausedAction(Struct, frozen=True, omit_defaults=True):
    """An action that goes on by itself once its decisions are answered."""

    action: AnyAction
    user: int
    turn_serial: int
    awaits: tuple[int, ...]
    serial: int = 0  # of the button that it came from
    faces: tuple[int, ...] = ()  # the dice already rolled for it, which are used again


class Departure(Struct, frozen=True, omit_defaults=True):
    """A record of the combatants that a player removed, so that joining again gains no turn or roll."""

    round: int = 0  # in which the last one left
    faces: tuple[int, ...] = ()  # of their initiative dice


class Fight(Struct, omit_defaults=True):
    id: int
    ruleset: str
    gm: int
    name: ShortText = ""
    language: str = "en"
    open_dice: bool | None = None  # whether players may enter dice; `None` follows the server
    reroll_initiative: bool = False  # each round
    house_rules: HouseRules | None = None
    combatants: dict[int, Combatant] = {}
    between_fights: bool = False  # it is made from saved characters for one action, and never stored
    begun: bool = False
    first_round: Literal[0, 1] = 1  # 0 is a surprise round
    ended: bool = False
    clock: Moment = Moment(1)  # before the fight begins, it stands at the top of round 1
    turns: tuple[Turn, ...] = ()  # the last is current; those under it were interrupted
    decisions: tuple[Decision, ...] = ()
    paused: tuple[PausedAction, ...] = ()
    ambushers: dict[int, Number | None] = {}  # stealth checks by id; `None` if the bot rolled none
    watchers: dict[int, Number] = {}  # the awareness checks of the ambushers' enemies
    board: Board | None = None
    situation: tuple[ShortText, ...] = ()  # such as darkness; it applies to every attack
    ongoing: tuple[Ongoing, ...] = ()
    departures: dict[int, Departure] = {}  # by player
    # Undo never changes the fields below, nor `gm`.
    serial: Count = LOBBY
    ids: tuple[Number, Number] = (0, 0)  # the last visible and hidden ids; apart, so gaps reveal nothing
    last_ended: tuple[int, int] = (0, 0)  # who last ended a turn, and when in milliseconds

    @property
    def round(self) -> int:
        return self.clock.round

    @property
    def turn(self) -> Turn | None:
        return self.turns[-1] if self.turns else None

    @property
    def turn_serial(self) -> int:
        """The serial that this turn's buttons carry."""
        return self.turns[-1].serial if self.turns else LOBBY

    @property
    def actors(self) -> list[Combatant]:
        return list(map(self.combatants.__getitem__, self.turns[-1].actors)) if self.turns else []

    def order(self) -> list[Combatant]:
        """Highest first. Those who share a place go by id."""
        return sorted(sorted(self.combatants.values(), key=_id), key=_place, reverse=True)

    def acting(self, combatant: Combatant) -> bool:
        return bool(self.turns) and combatant.id in self.turns[-1].actors

    def enemies(self, combatant: Combatant) -> list[Combatant]:
        """The combatant's enemies that are still in the fight, in turn order."""
        return [other for other in self.order() if other.opposes(combatant) and not other.out]

    def with_condition(self, condition: str) -> list[Combatant]:
        """Usually nobody has it, and that is found out with no loop in Python."""
        everyone = self.combatants.values()
        if condition not in map(_name, chain.from_iterable(map(_effects, everyone))):
            return []
        return [combatant for combatant in everyone if combatant.has(condition)]

    def hidden_ids(self) -> set[int]:
        return set(compress(self.combatants, map(_is_hidden, self.combatants.values())))

    def played_by(self, user: int) -> list[Combatant]:
        return [combatant for combatant in self.combatants.values() if combatant.owner == user]

    def controller(self, combatant: Combatant) -> int:
        return self.gm if combatant.owner is None else combatant.owner

    def answers_for(self, combatant: Combatant) -> int:
        """Who is pinged for the combatant: the GM, if its player is away."""
        return self.gm if combatant.away else self.controller(combatant)

    def progress(self, combatant: Combatant) -> Progress:
        return self.turns[-1].progress.get(combatant.id, _NO_PROGRESS) if self.turns else _NO_PROGRESS

    def update_progress(self, combatant: Combatant, **changes: Any) -> None:
        """Notes what a combatant has done with the current turn."""
        if turn := self.turn:
            progress = {**turn.progress, combatant.id: replace(self.progress(combatant), **changes)}
            self.turns = (*self.turns[:-1], replace(turn, progress=progress))

    def next_serial(self) -> int:
        self.serial += 1
        return self.serial

    def sort_combatants(self) -> None:
        """Sorts by id, so that rules go through combatants in the same order after an undo."""
        self.combatants = dict(sorted(self.combatants.items(), key=lambda item: (item[0] < 0, abs(item[0]))))

    def next_id(self, *, hidden: bool) -> int:
        """Visible combatants count up from 1, and hidden ones down from -1."""
        last_visible, last_hidden = self.ids
        if hidden:
            self.ids = (last_visible, last_hidden - 1)
            return last_hidden - 1
        self.ids = (last_visible + 1, last_hidden)
        return last_visible + 1

    def ask(
        self,
        kind: str,
        who: Combatant,
        *about: Combatant,
        what: str = "",
        pending: Pending | None = None,
        binding: bool = False,
    ) -> int:
        """Opens a decision for the controller of `who`, and returns its serial."""
        decision = Decision(
            self.next_serial(), kind, who.id, tuple(other.id for other in about), what, pending, binding
        )
        self.decisions += (decision,)
        return decision.serial

    def close(self, decision: Decision) -> None:
        self.decisions = tuple(other for other in self.decisions if other.serial != decision.serial)

    def copy(self) -> "Fight":
        new = replace(self)
        new.combatants = dict(zip(self.combatants, map(replace, self.combatants.values()), strict=True))
        return new


_NO_PROGRESS = Progress()
