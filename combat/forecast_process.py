"""The process that plays a forecast's fights. It reads a `Job` as JSON, and writes a `Forecast`."""

import os
import sys
import time
from random import Random

from msgspec import Struct, json

from combat.dice import Roller
from combat.engine.auto.forecast import LacksNumber, Tally, for_the_bot, play_out
from combat.engine.auto.knowledge import standing_sides
from combat.engine.state.combatant import Side
from combat.engine.state.fight import Fight
from combat.engine.state.game_data import read_game_data
from combat.garbage import collect_garbage_less_often
from combat.rulesets import RULESETS

_NICENESS = 19  # so that the bot's own process always comes first


class Job(Struct):
    fight: Fight
    seed: int
    deadline: float  # as `time.time` gives it
    most_fights: int


class Forecast(Struct):
    tally: Tally
    left_out: dict[int, str]  # by id: the number that its sheet lacks, or "" if it has no sheet
    has_two_sides: bool


def seeded_roller(seed: int) -> Roller:
    chance = Random(seed).random  # much quicker than `randint`
    return lambda sides: int(chance() * sides) + 1


def forecast(job: Job) -> Forecast:
    """Starts over, without it, whenever a combatant turns out to lack a number."""
    rules, roll = RULESETS[job.fight.ruleset], seeded_roller(job.seed)
    left_out = {
        key: ""
        for key, each in job.fight.combatants.items()
        if not (each.out or rules.tactics.has_sheet(each))
    }

    def has_time() -> bool:
        return time.time() < job.deadline

    while True:
        fight, tally = for_the_bot(job.fight, rules, left_out, roll), Tally()
        sides = standing_sides(fight, rules)
        if Side.PARTY not in sides or len(sides) < 2:
            return Forecast(tally, left_out, has_two_sides=False)
        try:
            while tally.fights < job.most_fights and has_time():
                play_out(fight, rules, roll, tally, has_time)
        except LacksNumber as lack:
            left_out[lack.who] = lack.number
        else:
            return Forecast(tally, left_out, has_two_sides=True)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(_NICENESS)
    collect_garbage_less_often()
    asked = json.decode(sys.stdin.buffer.read(), type=Job, dec_hook=read_game_data)
    sys.stdout.buffer.write(json.encode(forecast(asked)))
