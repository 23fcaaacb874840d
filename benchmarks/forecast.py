"""Whole fights a second, what another channel feels of a forecast, and how well the bot plays."""

import asyncio
import time
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from benchmarks import report
from benchmarks.bench import open_bench
from benchmarks.fights import RULESETS, Table
from combat.engine import actions
from combat.engine.auto.forecast import MOST_ROUNDS, Tally, for_the_bot, next_action, play_out
from combat.engine.auto.knowledge import standing_sides
from combat.engine.caller import Caller
from combat.engine.perform import perform_one
from combat.engine.questions import NeedsChoice, NeedsForm, Question
from combat.engine.state.combatant import Side
from combat.engine.turns.offers import offers
from combat.forecast_process import seeded_roller
from combat.refusals import Refusal
from tests.game import GM, Game
from tests.wire import slash

# For each game: the party, the group of six, and the single NPC. All are ready-made, with their abilities.
CAST = {
    "witcher": (("Witcher", "Archer", "Mage", "Soldier"), "Ghoul", "Bear"),
    "d20": (("Fighter", "Monk", "Rogue", "Wizard"), "Ghoul", "Ogre"),
}
MAP = (
    actions.CreateMap(width=16, height=12),
    actions.PaintMap(at="H4:H6", wall=True),
    actions.PlaceTokens(who="party", at="B5:C7"),
    actions.PlaceTokens(who="enemies", at="L4:O8"),
)
TARGETS = {"No map": 50, "A map of 16 × 12": 50 / 3}
_MOST_TRIES = 30  # of the random player, in one turn


async def forecast(quick):
    seconds, fights = (1, 20) if quick else (8, 200)
    rows = []
    for ruleset, game in RULESETS.items():
        for (name, target), setup in zip(TARGETS.items(), ((), MAP), strict=True):
            rate, rounds = _fights_a_second(four_against_seven(ruleset, setup), seconds)
            rows.append(
                (
                    f"{game}. {name}",
                    f"{rate:.0f} fights a second, of {rounds:.1f} rounds",
                    f"{target:.0f}",
                    rate >= target,
                )
            )
        took, waits = await _while_a_forecast_runs(ruleset)
        rows.append((f"{game}. `/combat forecast` answers in", f"{took:.1f} s", "5 s", took <= 5))
        longest = f"{report.ms(report.percentile(waits, 50))}, at most {report.ms(max(waits))}"
        rows.append((f"{game}. `/next` in another channel meanwhile", longest, "50 ms", max(waits) <= 0.05))
        wins = wins_against_random(ruleset, fights)
        rows.append(
            (f"{game}. The bot against random play, with the same sheets", f"wins {wins} of {fights}")
        )
    return report.results("Four against seven, played by the bot on one core", *rows)


def ready_made(game):
    return {
        creature.name: creature.sheet for kind in game.rules.formats.ready_made("en") for creature in kind
    }


def four_against_seven(ruleset, setup=()):
    game, (party, group, single) = Game(ruleset), CAST[ruleset]
    sheets = ready_made(game)
    for player, name in enumerate(party, 10):
        game.do(actions.Join(name=name, sheet=sheets[name]), player)
    game.do(actions.AddNpc(name=group, count=6, group=True, sheet=sheets[group]))
    game.do(actions.AddNpc(name=single, sheet=sheets[single]))
    for action in setup:
        game.do(action)
    return game


def _fights_a_second(game, seconds):
    """By this process's own processor time."""
    roll, tally = seeded_roller(0), Tally()
    fight, started = for_the_bot(game.fight, game.rules, (), roll), time.process_time()
    while (took := time.process_time() - started) < seconds:
        play_out(fight, game.rules, roll, tally, lambda: True)
    return tally.fights / took, sum(rounds * count for rounds, count in tally.rounds.items()) / tally.fights


async def _while_a_forecast_runs(ruleset):
    """The seconds that it takes, and those of each `/next` that another table plays meanwhile."""
    async with open_bench() as bench:
        other, table = await Table.in_round_one(bench, ruleset, 8), Table(bench, ruleset)
        party, group, single = CAST[ruleset]
        await table.do(slash("combat start", ruleset=ruleset))
        for player, name in enumerate(party, 10):
            await table.do(slash("join", name=f"★ {name}"), user=player)
        await table.do(slash("npc add", name=f"★ {group}", count=6, group=True))
        await table.do(slash("npc add", name=f"★ {single}"))
        running, waits = asyncio.create_task(table.do(slash("combat forecast"), shows="The party wins")), []
        while not running.done():
            waits.append(await other.do(slash("next")))
            await asyncio.sleep(0.02)
        return await running, waits


def wins_against_random(ruleset, fights):
    """Each side has the ready-made party. Both defend in the usual way, and initiative is rolled anew."""
    wins = 0
    for seed in range(fights):
        game, random = Game(ruleset, seed), Random(seed)
        for side in Side:
            for name in CAST[ruleset][0]:
                game.do(actions.AddNpc(name=f"{name} of the {side}", side=side, sheet=ready_made(game)[name]))
        fight, rules = for_the_bot(game.fight, game.rules, (), game.dice), game.rules
        while len(sides := standing_sides(fight, rules)) > 1 and fight.round < MOST_ROUNDS:
            if fight.actors and fight.actors[0].side == Side.ENEMIES and not fight.decisions:
                fight = _random_action(fight, rules, random, game.dice)
            else:
                fight, _events = perform_one(fight, rules, Caller(GM), next_action(fight, rules), game.dice)
        wins += sides == {Side.PARTY}
    return wins


def _random_action(fight, rules, random, dice):
    """One of the turn's offers that the rules accept, with its questions answered at random."""
    own = [offer for offer in offers(fight, rules) if offer.whose in fight.actors]
    possible = [offer.action for offer in own if isinstance(offer.action, actions.CombatantAction)]
    for _try in range(_MOST_TRIES):
        action = random.choice([*possible, actions.Next()])
        with suppress(Refusal, Question):
            return _answered_at_random(fight, rules, random, dice, action)
    return perform_one(fight, rules, Caller(GM), actions.Next(force=True), dice)[0]


def _answered_at_random(fight, rules, random, dice, action):
    while True:
        try:
            return perform_one(fight, rules, Caller(GM), action, dice)[0]
        except NeedsChoice as question:
            choice = question.choice
            _label, value = random.choice(choice.options)
            action = replace(action, **{choice.field: (value,) if choice.many else value})
        except NeedsForm as form:
            action = random.choice(form.menus[0].options).given_to(form.action)
