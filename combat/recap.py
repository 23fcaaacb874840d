"""A summary of a fight, from its events. Built from the players' view, it reveals no secrets."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from combat.engine.events import NEW_ROUND, CombatantSnapshot, CoreEvent, Event
from combat.engine.ruleset import Ruleset
from combat.engine.state.combatant import OUT_CONDITIONS, Pool, Side
from combat.engine.state.fight import Fight

_LOSSES = {CoreEvent.HURT.name, CoreEvent.TICK.name}
_SHOWING_HP = _LOSSES | {
    kind.name
    for kind in (
        CoreEvent.JOINED,
        CoreEvent.SHEET_TAKEN,
        CoreEvent.EDITED,
        CoreEvent.HEALED,
        CoreEvent.TICK_HEALS,
        CoreEvent.HP_SET,
    )
}
_OUT_AFTER = {
    CoreEvent.EFFECT.name: True,
    CoreEvent.TIMED_EFFECT.name: True,
    CoreEvent.EFFECT_ENDED.name: False,
}
_MOST_POINTS = 200  # on the chart
_WORD_SHARES = (0.1, 0.35, 0.75, 1.0)  # the middle of each degree of health


@dataclass(slots=True)
class CombatantRecord:
    """One combatant's damage and HP over the fight."""

    name: str
    party: bool
    dealt: int = 0
    taken: int = 0
    out: bool = False
    hp: Pool = field(default_factory=Pool)  # as it was last seen
    shares: dict[int, float] = field(default_factory=dict)  # fraction of HP by round; 0 is the start

    def see(self, hp: Pool, round_number: int) -> None:
        self.hp = hp
        if hp.in_words:
            self.shares[round_number] = 0 if self.out else _WORD_SHARES[hp.value]
        elif hp.maximum:
            self.shares[round_number] = 0 if self.out else max(0, hp.value) / hp.maximum

    def course(self, rounds: int, step: int = 1) -> list[float | None]:
        """The fraction of HP at the start and after every `step` rounds; `None` until first known."""
        last = -(-rounds // step)  # the log may tell of later rounds, if the round has been set back
        points = {min(last, -(-number // step)): share for number, share in sorted(self.shares.items())}
        course: list[float | None] = []
        for point in range(last + 1):
            course.append(points.get(point, course[-1] if course else None))
        return course


class Recap(NamedTuple):
    rounds: int
    seconds: int
    records: list[CombatantRecord]  # the party first, then by damage dealt and taken

    @property
    def step(self) -> int:
        """The rounds from one point of the chart to the next: 1, or for a very long fight a power of ten."""
        step = 1
        while self.rounds > step * _MOST_POINTS:
            step *= 10
        return step


class RecapBuilder:
    """Takes a fight's events in order, without keeping them in memory."""

    def __init__(self, rules: Ruleset) -> None:
        self._round_seconds = rules.turns.seconds
        self._damage = _LOSSES.union(rules.event_kinds.phrasing().damage)
        self._records: dict[int, CombatantRecord] = {}
        self._dealt = Counter[int]()
        self._round = 0

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.kind in NEW_ROUND:
                self._round = event.amount or 1
            elif event.who:
                self._count(event, event.who)

    def finish(self, fight: Fight) -> Recap:
        """The recap. The fight must have begun."""
        records, rounds = self._records, max(1, fight.round)  # a surprise round is charted with the first
        for key, combatant in fight.combatants.items():
            record = records.setdefault(key, CombatantRecord(combatant.name, party=False))
            record.name, record.out = combatant.name, combatant.out
            record.party = combatant.side == Side.PARTY
            record.see(combatant.hp, rounds)
        for key, record in records.items():
            record.dealt = self._dealt[key]
        took_part = (
            each for key, each in records.items() if key in fight.combatants or each.dealt or each.taken
        )
        ranked = sorted(took_part, key=lambda record: (not record.party, -record.dealt, -record.taken))
        return Recap(rounds, (fight.round + 1 - fight.first_round) * self._round_seconds, ranked)

    def _count(self, event: Event, who: CombatantSnapshot) -> None:
        if who.id not in self._records:
            self._records[who.id] = CombatantRecord(who.name, party=not who.npc)
        record = self._records[who.id]
        if event.kind in self._damage:
            record.taken += event.amount or 0
            if event.source != who.id:
                self._dealt[event.source] += event.amount or 0
        if event.kind in _SHOWING_HP and event.pool:
            record.see(event.pool, self._round)
        elif event.kind in _OUT_AFTER and event.what in OUT_CONDITIONS:
            record.out = _OUT_AFTER[event.kind]
            record.see(record.hp, self._round)
