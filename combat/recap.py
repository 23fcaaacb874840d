"""How a fight went, from its events. Given the players' view, it tells no more than they have seen."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from combat.engine.combatant import Pool, Side, Status
from combat.engine.encounter import Encounter
from combat.engine.events import NEW_ROUND, Core, Event, Who

_LOSSES = {Core.HURT.name, Core.TICK.name}
_SHOWING_HP = _LOSSES | {fact.name for fact in (Core.JOINED, Core.EDITED, Core.HEALED, Core.HP_SET)}
_HOLDS_AFTER = {Core.EFFECT.name: True, Core.TIMED_EFFECT.name: True, Core.EFFECT_ENDED.name: False}
_VEILED_SHARES = (0.1, 0.35, 0.75, 1.0)  # the middle of each degree of health


@dataclass
class Record:
    """One combatant's part in it."""

    name: str
    party: bool
    dealt: int = 0
    taken: int = 0
    out: bool = False
    hp: Pool = field(default_factory=Pool)  # as it was last seen
    shares: dict[int, float] = field(default_factory=dict)  # of its HP after a round; 0 is the start

    def see(self, hp: Pool, number: int) -> None:
        self.hp = hp
        if hp.veiled:
            self.shares[number] = 0 if self.out else _VEILED_SHARES[hp.value]
        elif hp.maximum:
            self.shares[number] = 0 if self.out else max(0, hp.value) / hp.maximum

    def course(self, rounds: int) -> list[float | None]:
        """Its share at the start and after each round, from when it is first known."""
        course: list[float | None] = []
        for number in range(rounds + 1):
            course.append(self.shares.get(number, course[-1] if course else None))
        return course


class Recap(NamedTuple):
    rounds: int
    seconds: int
    records: list[Record]  # the party first, and within a side those who did and suffered most


def recap(fight: Encounter, round_seconds: int, events: Iterable[Event]) -> Recap:
    """Of a fight that has begun."""
    records: dict[int, Record] = {}
    dealt: dict[int, int] = {}
    number = 0

    def record_of(who: Who) -> Record:
        return records.setdefault(who.id, Record(who.name, party=not who.npc))

    for event in events:
        if event.fact in NEW_ROUND:
            number = event.amount or 1
        elif event.who:
            record = record_of(event.who)
            if event.fact in _LOSSES:
                record.taken += event.amount or 0
                dealt[event.source] = dealt.get(event.source, 0) + (event.amount or 0)
            if event.fact in _SHOWING_HP and event.pool:
                record.see(event.pool, number)
            elif event.fact in _HOLDS_AFTER and event.what in (Status.DEAD, Status.DEFEATED):
                record.out = _HOLDS_AFTER[event.fact]
                record.see(record.hp, number)
    rounds = max(1, fight.round)  # a surprise round is charted with the first
    for key, combatant in fight.combatants.items():
        record = records.setdefault(key, Record(combatant.name, party=False))
        record.name, record.party, record.out = combatant.name, combatant.side == Side.PARTY, combatant.out
        record.see(combatant.hp, rounds)
    for key, record in records.items():
        record.dealt = dealt.get(key, 0)
    ranked = sorted(records.values(), key=lambda record: (not record.party, -record.dealt, -record.taken))
    return Recap(rounds, (fight.round + 1 - fight.first_round) * round_seconds, ranked)
