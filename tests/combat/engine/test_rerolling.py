"""The house rule that rolls initiative anew each round."""

from collections import Counter

import pytest

from combat.engine.actions import AddNpc, Configure, Join, Use
from tests.game import PLAYER, Game

SHEET = "HP 99, AC 10, Init +0; ability Fog: zone 2m 2 rounds, effect Fogged (attack -1)"


def begun(seed=0, ruleset="d20", stats=SHEET):
    game = Game(ruleset, seed)
    game.do(Configure(reroll_initiative=True))
    for name, face in (("Ann", "9"), ("Bo", "6"), ("Cy", "3")):
        game.do(AddNpc(name=name, stats=stats, dice=face))
    game.next()
    return game


def test_rolled_counts_change_and_entered_ones_stay():
    game = Game("witcher")
    game.do(Configure(reroll_initiative=True))
    game.do(Join(name="Geralt", stats="REF 8"), PLAYER, roll=[9])
    game.do(AddNpc(name="Ghoul", count=2, group=True, stats="REF 6"), roll=[2])
    game.npc("Bear", init=12)
    game.next(3)
    game.next(roll=[1, 10])
    order = [(c.name, c.place.count) for c in game.fight.order()]
    assert order == [("Ghoul 1", 16), ("Ghoul 2", 16), ("Bear", 12), ("Geralt", 9)]
    assert (game.fight.round, game.acting) == (2, "Ghoul 1, Ghoul 2")


@pytest.mark.parametrize(("ruleset", "stats"), [("d20", SHEET), ("witcher", "HP 99, REF 5")])
@pytest.mark.parametrize("rounds", [1, 2, 3])
def test_a_duration_covers_as_many_of_its_bearers_turns(ruleset, stats, rounds):
    for seed in range(12):
        game = begun(seed, ruleset, stats)
        game.next()
        game.effect("enemies", "Hex", rounds=rounds)  # on Bo's turn: Ann has acted, and Cy has not
        game.effect("enemies", "Mark", rounds=rounds, anchor="Bo", until="end of turn")
        covered, turns, marked = Counter(), Counter(), 0
        while game.fight.round < 6:
            names = {effect.name for effect in game[game.acting].effects}
            covered[game.acting] += "Hex" in names
            marked += game.acting == "Bo" and "Mark" in names
            turns[game.fight.round, game.acting] += 1
            game.next()
        assert covered == dict.fromkeys(("Ann", "Bo", "Cy"), rounds)
        assert marked == 1 + rounds
        assert (len(turns), set(turns.values())) == (14, {1})


def test_a_zone_ends_as_its_users_turn_comes_up():
    for seed in range(12):
        game = begun(seed)
        game.next()
        game.do(Use(ability="Fog", target="Cy"))
        while (game.fight.round, game.acting) != (3, "Bo"):
            assert game.fight.ongoing
            game.next()
        assert not game.fight.ongoing
