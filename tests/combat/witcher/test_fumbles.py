"""The four fumble tables. Each row gives Geralt's conditions, and what is lost by whom."""

import pytest

from combat.engine.actions import Engage
from combat.witcher.state import wear_of
from tests.combat.witcher.arena import GERALT, duel, violation
from tests.game import OTHER_PLAYER

NOTHING = (set(), {})


@pytest.fixture
def game():
    game = duel()
    game.hero("Ciri", GERALT, init=1, by=OTHER_PLAYER)
    game.do(Engage(who="Ciri", target="Bandit"))
    game.dice.random.randint = lambda _low, high: min(high, 4)  # a torso, 4 on each die, and saves made
    return game


def fumble(n):
    return f"1 {n}" if n < 10 else f"1 10 {n - 10}"


def toll(game):
    geralt = game["Geralt"]
    losses = {
        "hp": 30 - geralt.hp.value,
        "sta": 30 - geralt.sta.value,
        "ally": 30 - game["Ciri"].hp.value,
        "sword": wear_of(geralt).reliability.get("sword"),
        "saves": game.whats("PASSES").count("stun save"),
        "missiles": game.event_kinds.count("MISSILE_BREAKS"),
    }
    return game.conditions("Geralt"), {name: lost for name, lost in losses.items() if lost}


MARGINS = [*range(1, 10), 11, 19]  # a 10 always rolls on
MELEE = {6: ({"staggered"}, {}), 7: ({"weapon stuck"}, {}), 8: (set(), {"sword": 4}), 9: (set(), {"hp": 12})}
MELEE[10] = (set(), {"ally": 12})
GUARD = {6: (set(), {"sword": 4}), 7: ({"weapon dropped"}, {}), 8: ({"prone"}, {"saves": 1})}
GUARD |= {9: (set(), {"sword": 8}), 10: (set(), {"hp": 12})}
RANGED = dict.fromkeys((6, 7), (set(), {"missiles": 1})) | dict.fromkeys((8, 9), ({"weapon jammed"}, {}))
RANGED[10] = (set(), {"ally": 12})
UNARMED = {6: ({"staggered"}, {}), 7: ({"prone"}, {}), 8: ({"prone"}, {"saves": 1})}
UNARMED |= {9: ({"prone"}, {"sta": 4 * 3, "saves": 1}), 10: ({"prone"}, {"hp": 4 * 3, "saves": 1})}


@pytest.mark.parametrize(("weapon", "table"), [("sword", MELEE), ("bow", RANGED), ("punch", UNARMED)])
def test_a_fumbled_attack(game, weapon, table):
    start = game.fight
    for n in MARGINS:
        game.fight = start
        game.attack(dice=fumble(n), weapon=weapon)
        assert (game.amounts("FUMBLE"), toll(game)) == ([n], table.get(min(n, 10), NOTHING))


@pytest.mark.parametrize(
    ("defence", "table"), [("parry", GUARD), ("block", GUARD), ("dodge", UNARMED), ("reposition", UNARMED)]
)
def test_a_fumbled_defence(game, defence, table):
    game.bandit_attacks("2", modifier=-12)  # a total of 0, which ties even with the worst defence
    start = game.fight
    for n in MARGINS:
        game.fight = start
        game.defend(defence, fumble(n))
        conditions, lost = table.get(min(n, 10), NOTHING)
        if defence == "block":  # which succeeds, and so costs its usual point
            lost = {**lost, "sword": lost.get("sword", 0) + 1}
        assert toll(game) == (conditions, lost)


def test_the_totals_are_still_compared(game):
    game.attack(dice="1 1", target_dice="2")
    assert game.roll("ATTACK_ROLL").total == 13
    assert "HIT_AT" in game.event_kinds


def test_a_stuck_weapon_ends_the_action_and_costs_the_next_turn(game):
    game.attack(dice="1 7")
    assert "Next blow…" not in game.buttons
    game.next(3)
    with violation("weapon stuck"):
        game.attack()
    game.next(3)
    game.attack()


def test_an_ally_out_of_reach_is_safe():
    game = duel()
    game.hero("Ciri", GERALT, init=1, by=OTHER_PLAYER)
    game.attack(dice="1 10 5")
    assert game["Ciri"].hp.value == 30
