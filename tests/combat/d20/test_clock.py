"""Initiative, surprise, and the monk's stun, which ends just before the count on which it began."""

import pytest

from combat.engine.actions import Act, Ambush, ChangePool, Join, Remove, Surprise, Use
from tests.combat.d20.arena import act, refusal

MONK = "Init +2, HP 20; spell Stun stunned 1 round 1 target free action"


@pytest.fixture
def dojo(game):
    game.npc("Early", init=16)
    game.hero("Monk", MONK, init=15)
    game.npc("Ogre", init=12)
    game.hero("Late", init=5)
    return game


def stun(game):
    while game.acting != "Monk":
        game.next()
    game.do(Use(ability="Stun", target="Ogre"))


def turns(game, count):
    """The next turns, each starred if the ogre is still stunned in it."""
    seen = []
    for _turn in range(count):
        game.next()
        seen.append(game.acting + "*" * game["Ogre"].has("stunned"))
    return seen


def test_the_stun_holds_through_16_and_is_gone_on_15(dojo):
    stun(dojo)
    assert turns(dojo, 4) == ["Late*", "Early*", "Monk", "Ogre"]


def test_when_the_monk_has_delayed(dojo):
    stun(dojo)
    act(dojo, "delay")
    act(dojo, "act now", who="Monk")
    assert dojo.acting == "Late"
    assert turns(dojo, 5) == ["Monk*", "Early*", "Ogre", "Late", "Monk"]


def test_when_the_monk_comes_back_between_16_and_15(dojo):
    stun(dojo)
    act(dojo, "delay")
    dojo.next()
    act(dojo, "act now", who="Monk")
    assert turns(dojo, 2) == ["Monk*", "Ogre"]


def test_when_the_monk_has_readied(dojo):
    stun(dojo)
    act(dojo, "ready", detail="anything")
    assert turns(dojo, 2) == ["Late*", "Early*"]
    act(dojo, "trigger")
    assert (dojo.acting, dojo["Ogre"].has("stunned")) == ("Monk", True)
    assert turns(dojo, 2) == ["Early*", "Monk"]


def test_when_the_monk_has_refocused(dojo):
    stun(dojo)
    act(dojo, "refocus")
    assert turns(dojo, 4) == ["Late*", "Monk*", "Early*", "Ogre"]


@pytest.mark.parametrize("fate", [ChangePool(target="Monk", change="-30"), Remove(target="Monk")])
def test_when_the_monk_has_died_or_been_removed(dojo, fate):
    stun(dojo)
    dojo.next()
    dojo.do(fate)
    assert turns(dojo, 2) == ["Early*", "Ogre"]


@pytest.mark.parametrize("removed", [False, True])
def test_among_those_tied_on_15_it_ends_at_the_monks_own_place(dojo, removed):
    dojo.npc("Quick", "Init +3", init=15)
    dojo.npc("Slow", "Init +1", init=15)
    stun(dojo)
    assert turns(dojo, 2) == ["Slow*", "Late*"]
    if removed:
        dojo.do(Remove(target="Monk"))
    assert turns(dojo, 3) == ["Early*", "Quick*", "Slow" if removed else "Monk"]


def test_from_the_surprise_round_it_ends_before_15_in_round_1(dojo):
    dojo.do(Surprise(aware="party"))
    stun(dojo)
    assert dojo.fight.round == 0
    assert turns(dojo, 4) == ["Late*", "Early*", "Monk", "Ogre"]


def test_from_a_readied_turn_it_counts_from_the_count_that_was_interrupted(dojo):
    dojo.next(2)
    act(dojo, "ready", detail="anything")
    dojo.next(2)
    act(dojo, "trigger")
    stun(dojo)
    assert turns(dojo, 4) == ["Late*", "Early*", "Monk*", "Late"]


def test_from_the_lobby_it_counts_from_the_top_of_round_1(dojo):
    dojo.effect("Ogre", "stunned", rounds=1)
    assert turns(dojo, 4) == ["Early*", "Monk*", "Late*", "Early"]


def test_ties_go_to_the_higher_modifier_and_then_to_a_roll_off(game):
    game.do(Join(name="A", init="2"), roll=[13])
    game.do(Join(name="B", stats="Dex 18"), roll=[11])
    game.do(Join(name="C", stats="Init +2"), roll=[13, 7, 7, 12, 9])
    assert [(c.name, c.place.count) for c in game.fight.order()] == [("B", 15), ("C", 15), ("A", 15)]


@pytest.mark.parametrize(
    ("aware", "expected"),
    [
        ("Monk, Ogre", [(0, "Monk"), (0, "Ogre"), (1, "Early")]),
        ("party, enemies", [(1, "Early"), (1, "Monk"), (1, "Ogre")]),
    ],
)
def test_there_is_a_surprise_round_only_when_some_are_unaware(dojo, aware, expected):
    dojo.do(Surprise(aware=aware))
    assert [(dojo.next() or dojo.fight.round, dojo.acting) for _turn in range(3)] == expected
    assert "has begun" in refusal(dojo, Surprise(aware="Monk"))


def test_everyone_is_flat_footed_until_their_first_turn_starts(dojo):
    dojo.do(Surprise(aware="Monk"))
    still = []
    for _turn in range(3):
        dojo.next()
        still.append([c.name for c in dojo.fight.order() if c.has("flat-footed")])
    assert still == [["Early", "Ogre", "Late"], ["Ogre", "Late"], ["Ogre", "Late"]]


def test_an_ambush_is_hide_against_spot(game):
    game.hero("Rogue", "Hide +8", init=5)
    game.npc("Sharp", "Spot +6", init=15)
    game.npc("Dull", "Spot +1", init=20)
    game.do(Ambush(who="Rogue"), roll=[10, 16, 12])  # 18, against 17 and a tie
    assert [c.name for c in game.fight.order() if c.has("surprised")] == ["Dull"]
    game.next()
    assert (game.fight.round, game.acting, game["Dull"].unaware_of) == (0, "Sharp", ())
    assert "no room for a full-round action" in refusal(game, Act(action="full-round"))
