"""What a turn allows."""

import pytest

from combat.engine.actions import Next
from tests.combat.witcher.arena import BANDIT, duel, violation
from tests.game import PLAYER


def test_one_move_one_action_and_free_talk():
    game = duel()
    for activity in ("talk", "move", "verbal duel", "talk"):
        game.act(activity, by=PLAYER)
    with violation("already moved"):
        game.act("move")
    with violation("An extra action costs 3 STA: add `extra`"):
        game.attack()
    with violation("It is not Bandit's turn"):
        game.act("move", who="Bandit")


def test_an_extra_fast_strike_is_paid_once_and_both_blows_take_3():
    game = duel()
    game.act("other action")
    game.attack(extra=True, target_dice="9")
    assert game.roll("ATTACK_ROLL").total == 16
    game.attack(target_dice="9")
    assert game.roll("ATTACK_ROLL").total == 16
    assert game["Geralt"].sta.value == 27
    with violation("already taken an extra action"):
        game.attack(extra=True)


def test_an_extra_action_needs_3_sta_and_exhausts_only_once_it_is_over():
    game = duel()
    game.edit("Geralt", sta="2/30")
    with violation("An extra action costs 3 STA; Geralt has 2."):
        game.attack(extra=True)
    game.edit("Geralt", sta="3/30")
    game.attack(extra=True, target_dice="9")
    assert not game["Geralt"].has("exhausted")
    game.attack(target_dice="9")
    assert game["Geralt"].has("exhausted")


def test_another_action_forfeits_the_second_blow():
    game = duel()
    game.attack(target_dice="9")
    game.act("move")
    with violation("already acted"):
        game.attack()


@pytest.mark.parametrize("activity", ["active dodge", "recover", "aim", "run"])
def test_a_whole_turn_action_leaves_room_for_nothing(activity):
    game = duel()
    game.act(activity)
    with violation("whole turn"):
        game.attack(extra=True)
    with violation("whole turn"):
        game.act("move")
    game.next(2)
    with violation("can't be taken as an extra action"):
        game.act(activity, extra=True)
    game.act("move")
    with violation("takes the whole turn"):
        game.act(activity)


def test_active_dodge_frees_defences_and_hinders_melee_until_the_next_turn():
    game = duel(bandit="sling 1d6 Archery")
    game.act("active dodge")
    game.next()
    for options, total in (({}, 13), ({}, 13), ({"weapon": "sling"}, 10)):
        game.bandit_attacks(**options)
        assert game.roll("ATTACK_ROLL").total == total
        game.defend()
    assert game["Geralt"].sta.value == 30
    game.next()
    assert not game.conditions("Geralt")


@pytest.mark.parametrize(("turns", "bonus"), [(1, 1), (2, 2), (3, 3), (4, 3)])
def test_aiming_adds_up_to_3_for_one_shot(turns, bonus):
    game = duel()
    for _turn in range(turns):
        game.act("aim")
        game.next(2)
    game.attack(weapon="bow", target_dice="10 9")
    assert game.roll("ATTACK_ROLL").total == 17 + bonus
    game.attack(extra=True)
    assert game.roll("ATTACK_ROLL").total == 17 - 3


def test_aim_is_lost_with_a_turn_spent_otherwise():
    game = duel()
    game.act("aim")
    game.next(4)
    game.attack(weapon="bow")
    assert game.roll("ATTACK_ROLL").total == 17


def test_a_fast_draw_is_3_earlier_for_one_round_and_must_attack_at_minus_3():
    game = duel()
    game.edit("Bandit", init="=18")
    game.act("fast draw", who="Bandit")
    game.next()
    assert game["Bandit"].place.count == 18
    game.next()
    assert (game.acting, game["Bandit"].place.count) == ("Bandit", 21)
    with violation("must attack"):
        game.act("recover")
    with violation("must attack"):
        game.next()
    game.attack("Geralt", target_dice="")
    assert game.roll("ATTACK_ROLL").total == 15 - 3
    game.defend()
    game.next(2)
    assert (game.fight.round, game.acting, game["Bandit"].place.count) == (3, "Geralt", 18)
    assert not game.conditions("Bandit")


def test_effects_keep_their_anchors_through_a_fast_draw():
    game = duel()
    game.edit("Bandit", init="=18")
    game.next()
    game.effect("Geralt", "dazzled", rounds=1)
    game.act("fast draw", who="Bandit")
    game.next()
    game.do(Next(force=True))
    assert (game.acting, game.conditions("Geralt")) == ("Geralt", {"dazzled"})
    game.next()
    assert not game.conditions("Geralt")


def test_a_group_that_draws_fast_still_shares_its_turn():
    game = duel(begin=False)
    game.npc("Thug", BANDIT, init=19, count=2, group=True)
    game.act("fast draw", who="Thug")
    game.next()
    assert game.acting == "Thug 1, Thug 2"


def test_a_held_turn_is_taken_later_and_ticks_once():
    game = duel(begin=False)
    game.effect("Geralt", "bleeding")
    game.next()
    game.act("hold", by=PLAYER)
    assert game.acting == "Bandit"
    game.act("act now", by=PLAYER)
    game.next()
    assert (game.fight.round, game.acting, game["Geralt"].hp.value) == (1, "Geralt", 28)
    game.next()
    assert (game.fight.round, game.acting) == (2, "Geralt")


def test_a_held_turn_is_lost_with_the_round():
    game = duel()
    game.act("hold")
    with violation("Nobody acts later"):
        game.act("hold")
    game.next()
    assert "WAIT_LAPSED" in game.event_kinds
    game.act("move")
    with violation("untouched turn"):
        game.act("hold")
