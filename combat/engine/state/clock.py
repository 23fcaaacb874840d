"""Places in the order, and moments on the initiative-count clock."""

from msgspec import Struct

from combat.engine.state.bounds import Number, Rank

MAX_ROUND = 10_000
TOP = 1_000_000


class Place(Struct, frozen=True, array_like=True, gc=False):
    count: Number
    rank: Rank = 0.0  # orders a tie; fractional, so that inserting one never renumbers the others


class Moment(Struct, frozen=True, order=True, array_like=True, gc=False):
    """A place in one round. Count and rank are negated, so that later compares as greater."""

    round: Number
    count: Number = -TOP
    rank: Rank = 0.0

    @classmethod
    def at(cls, number: int, place: Place) -> "Moment":
        return cls(number, -place.count, -place.rank)

    @property
    def place(self) -> Place:
        return Place(-self.count, -self.rank)

    def later(self, rounds: int) -> "Moment":
        return Moment(self.round + rounds, self.count, self.rank)

    def rounds_until(self, end: "Moment") -> int:
        """The rounds from this moment to `end`, rounded up."""
        rounds = end.round - self.round
        return rounds + 1 if (self.count, self.rank) < (end.count, end.rank) else rounds
