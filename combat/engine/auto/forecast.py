"""Playing a fight to its end with the bot on every side, and adding up how such fights went."""

from collections.abc import Callable, Iterable
from math import sqrt

from msgspec import Struct, field

from combat.dice import Roller
from combat.engine.actions import AnyAction, AutoPlay, Next, Remove
from combat.engine.auto.knowledge import is_beaten, standing_sides
from combat.engine.auto.playing import automatic_action
from combat.engine.caller import Caller
from combat.engine.perform import perform_one
from combat.engine.questions import DecisionKind
from combat.engine.ruleset import Ruleset
from combat.engine.state.combatant import Side
from combat.engine.state.fight import Decision, Fight
from combat.engine.turns.flow import blocking_decisions

MOST_ROUNDS = 40  # after which a fight counts as undecided
_Z = 1.96  # for a margin that holds 19 times in 20


class Fate(Struct):
    """Of one member of the party, added up over the fights."""

    falls: int = 0
    hp_left: int = 0


class Tally(Struct):
    fights: int = 0
    wins: int = 0
    undecided: int = 0
    rounds: dict[int, int] = field(default_factory=dict)  # how many fights lasted so many more
    fates: dict[int, Fate] = field(default_factory=dict)  # by id

    def share(self, count: int) -> tuple[float, float]:
        """The share of the fights, and how far the true share may be from it, by Wilson's interval."""
        share, weight = count / self.fights, _Z**2 / self.fights
        middle = (share + weight / 2) / (1 + weight)
        spread = _Z * sqrt(share * (1 - share) / self.fights + weight / 4 / self.fights) / (1 + weight)
        return share, abs(middle - share) + spread


class LacksNumber(Exception):
    """A rule needed a number that a sheet lacks."""

    def __init__(self, question: Decision) -> None:
        self.who, self.number = question.who, question.what


def for_the_bot(fight: Fight, rules: Ruleset, left_out: Iterable[int], roller: Roller) -> Fight:
    """The fight without those left out, with the bot playing everyone else."""
    fight = fight.copy()
    questions = {decision.serial for decision in fight.decisions if decision.kind == DecisionKind.NUMBER}
    fight.decisions = tuple(each for each in fight.decisions if each.serial not in questions)
    fight.paused = tuple(each for each in fight.paused if questions.isdisjoint(each.awaits))
    for combatant in fight.combatants.values():
        combatant.auto, combatant.away = True, False
    for key in left_out:
        fight, _events = perform_one(fight, rules, Caller(fight.gm), Remove(target=key), roller)
    return fight


def play_out(
    fight: Fight, rules: Ruleset, roller: Roller, tally: Tally, has_time: Callable[[], bool]
) -> None:
    """Plays one fight from `for_the_bot`, and adds it to the tally, unless time runs out first."""
    start, caller = fight.round, Caller(fight.gm, records=False)
    party = [key for key, each in fight.combatants.items() if each.side == Side.PARTY]
    fallen = set[int]()
    sides, last_round = standing_sides(fight, rules), start
    while len(sides) > 1 and Side.PARTY in sides and fight.round < start + MOST_ROUNDS:
        if not has_time():
            return
        last_round = fight.round
        fight, _events = perform_one(fight, rules, caller, next_action(fight, rules), roller)
        for decision in fight.decisions:
            if decision.kind == DecisionKind.NUMBER:
                raise LacksNumber(decision)
        for key in party:
            member = None if key in fallen else fight.combatants.get(key)
            if member and (member.hp.value <= 0 or is_beaten(rules, member)):
                fallen.add(key)
        sides = standing_sides(fight, rules)
    rounds = last_round - start + 1
    tally.fights += 1
    tally.wins += sides == {Side.PARTY}
    tally.undecided += len(sides) > 1 and Side.PARTY in sides
    tally.rounds[rounds] = tally.rounds.get(rounds, 0) + 1
    for key in party:
        fate, member = tally.fates.setdefault(key, Fate()), fight.combatants.get(key)
        fate.falls += key in fallen
        fate.hp_left += max(0, member.hp.value) if member and not member.out else 0


def next_action(fight: Fight, rules: Ruleset) -> AnyAction:
    if fight.decisions and (answer := automatic_action(fight, rules, may_play=False)):
        _user, action = answer
        return action
    can_play = fight.actors and not blocking_decisions(fight)
    return AutoPlay(resumed=True) if can_play else Next(force=True)
