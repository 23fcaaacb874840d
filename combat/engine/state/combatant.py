"""One combatant, with its pools and effects."""

from msgspec import Struct
from msgspec.structs import replace

from combat.engine.state.clock import Moment, Place
from combat.grid.board import Body, Cell
from combat.sheets.change import Change
from combat.sheets.model import CoreStat, Sheet
from combat.text import N_, Term, Text, term


class Side(Term):
    PARTY = N_("party")
    ENEMIES = N_("enemies")


class CoreCondition(Term):
    """The conditions that the engine itself acts on."""

    DEAD = N_("dead")
    DEFEATED = N_("out of the fight")
    SURPRISED = N_("surprised")


_OUT = frozenset({CoreCondition.DEAD, CoreCondition.DEFEATED})


class Edge(Term):
    START = N_("start of turn")
    END = N_("end of turn")


class Pool(Struct, frozen=True, array_like=True, gc=False):
    """With no maximum, the value starts at 0 and shows the amount lost."""

    value: int = 0
    maximum: int | None = None
    veiled: bool = False  # only in a player's view: the value is then a degree of health, not a number

    def plus(self, amount: int) -> "Pool":
        return Pool(min(self.value + amount, self.maximum or 0), self.maximum)

    def holds(self, amount: int) -> bool:
        return self.maximum is None or self.value >= amount

    def resized(self, maximum: int | None) -> "Pool":
        """Keeps the amount lost."""
        return Pool(self.value + (maximum or 0) - (self.maximum or 0), maximum)


class Until(Struct, frozen=True, array_like=True):
    """An edge of somebody's turn: the first one in or after the given round."""

    who: int
    edge: Edge = Edge.START
    round: int = 0


class Effect(Struct, frozen=True, omit_defaults=True, gc=False):
    name: str
    typed: bool = False  # a user's own text, not a condition of the ruleset
    ends: Moment | None = None
    until: Until | None = None
    changes: tuple[Change, ...] = ()
    source: int = 0  # the combatant that put it there
    cause: str = ""  # the condition or pool that it follows from, and ends with
    where: str = ""  # a term: the part of the body, or the action, that it is about
    detail: str = ""  # a user's text: a trigger, or a weapon's name
    eased: bool = False  # treated, so that its milder form applies
    due: int = 0  # the round in which it next calls for a roll

    @property
    def label(self) -> Text:
        return self.name if self.typed else term(self.name)


class CarriedState(Struct, frozen=True, omit_defaults=True):
    """What a character takes with it from one fight to the next."""

    link: str = ""  # the saved sheet to write back to, if any
    hp: int | None = None  # full, if none
    sta: int | None = None
    effects: tuple[Effect, ...] = ()
    wear: dict[str, int] = {}
    standing: str = ""


class Answers(Struct, frozen=True, omit_defaults=True):
    """What a saved character's owner has told the fight, and so wants saved."""

    numbers: dict[str, int] = {}  # that a rule asked for
    standing: str | None = None


class Combatant(Struct, omit_defaults=True, gc=False):
    id: int
    name: str
    place: Place
    side: str = Side.PARTY
    owner: int | None = None  # a player; the GM controls the rest
    group: str = ""  # members who have the same place share a turn
    hidden: bool = False
    bonus: int | None = None  # to initiative, where it was given apart from the sheet
    initiative_face: int = 0
    count_entered: bool = False  # it was given, not rolled
    rolloffs: tuple[int, ...] = ()
    acted: int = -1  # the last round in which its turn came up
    home: Place | None = None  # the place it goes back to next round
    waiting: bool = False  # it has stepped out of the order
    returning: bool = False  # it steps back in after this turn
    link: str = ""
    answers: Answers = Answers()
    sheet: Sheet = Sheet()
    hp: Pool = Pool()
    sta: Pool = Pool()
    effects: tuple[Effect, ...] = ()
    tally: dict[str, int] = {}  # the ruleset's counts that everyone can see
    wear: dict[str, int] = {}  # the ruleset's counts against the sheet, which are as secret as it is
    engaging: tuple[int, ...] = ()
    unaware_of: tuple[int, ...] = ()
    standing: str = ""  # the answer to give to an attack without being asked
    at: Cell | None = None
    facing: int = 0
    posed: bool = False  # the GM chose its facing when placing it

    @property
    def npc(self) -> bool:
        return self.owner is None

    @property
    def out(self) -> bool:
        for effect in self.effects:  # noqa: SIM110 - asked of everyone, several times an action
            if effect.name in _OUT and not effect.typed:
                return True
        return False

    @property
    def size(self) -> int:
        return self.sheet.numbers.get(CoreStat.SIZE, 1)

    @property
    def body(self) -> Body | None:
        return None if self.at is None else Body(self.at, self.size)

    def saved_by(self, user: int) -> bool:
        return self.link.startswith(f"{user}:")

    def has(self, *conditions: str) -> bool:
        for effect in self.effects:  # noqa: SIM110 - asked dozens of times an action
            if effect.name in conditions and not effect.typed:
                return True
        return False

    def effect(self, *conditions: str) -> Effect | None:
        for effect in self.effects:
            if effect.name in conditions and not effect.typed:
                return effect
        return None

    def opposes(self, other: "Combatant") -> bool:
        return self.side != other.side

    def copy(self) -> "Combatant":
        """Everything but the two tables of counts is immutable, and can be shared."""
        return replace(self, tally=self.tally.copy(), wear=self.wear.copy())
