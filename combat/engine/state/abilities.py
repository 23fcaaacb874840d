"""The state of abilities in a fight: one that is being run, those that go on, and what has been used up."""

from enum import Enum, auto

from msgspec import Struct

from combat.engine.state.bounds import Count, Number, Numbers, ShortText
from combat.engine.state.clock import Moment
from combat.grid.board import Cell
from combat.sheets.abilities.model import Ability, AbilityPart
from combat.text import Text, term

_NO_PART = AbilityPart()


class Activation(Struct, frozen=True, omit_defaults=True):
    """One use of an ability, on its way to a target. It is stored while it waits for a defence."""

    ability: Ability  # with its amounts and DCs worked out
    user: Number = 0  # 0 for a trap or a fall
    part: Count = 0
    total: Number | None = None  # what the user rolled, where one roll meets every target
    modifier: Number = 0  # that the user gave
    cover: ShortText = ""  # that the user gave
    origin: Cell | None = None  # the middle of its area
    ongoing: Count = 0  # the id of the `Ongoing` that its effects end with
    depth: Count = 0  # how many triggers led to it
    alone: bool = False  # it has only one target
    tick: bool = False  # it is what an effect does each turn
    of_condition: bool = False  # its name is a term

    @property
    def current(self) -> AbilityPart:
        return self.ability.parts[self.part] if self.ability.parts else _NO_PART

    @property
    def label(self) -> Text:
        return term(self.ability.name) if self.of_condition else self.ability.name


class TestResult(Enum):
    """How a part's test went for one target."""

    REACHED = auto()
    CRITICAL = auto()
    RESISTED = auto()  # the target passed its test
    NOTHING = auto()  # a miss, or the test is still to be answered or is rolled at the table


class Ongoing(Struct, frozen=True, omit_defaults=True):
    """A zone, an aura, or a spell that is kept up."""

    id: Count
    activation: Activation
    ends: Moment | None = None
    inside: Numbers = ()  # who is in its area
    reached: Numbers = ()  # whom it has acted on, if it acts on each only once

    @property
    def ability(self) -> Ability:
        return self.activation.ability

    @property
    def user(self) -> int:
        return self.activation.user


class AbilityUse(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a combatant has done with one of its abilities."""

    name: ShortText
    spent: Count = 0  # uses
    ready: Number = 0  # the round from which it has recharged
    power: Count = 0  # at which it is switched on; off, if 0
