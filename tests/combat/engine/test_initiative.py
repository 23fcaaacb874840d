"""Turn order and the clock, which both games share. The order is A, B, C unless a test says otherwise."""

from collections import Counter

import pytest

from combat.engine.actions import AddNpc, ChangePool, Edit, Join, Next, Remove, Reorder, RollInitiative
from combat.refusals import Refusal
from tests.game import Game


@pytest.fixture(params=["witcher", "d20"])
def game(request):
    game = Game(request.param)
    for name, count in (("A", 20), ("B", 15), ("C", 10)):
        game.npc(name, init=count, hp="30")
    return game


def order(game):
    return [combatant.name for combatant in game.fight.order()]


def turns(game, count):
    taken = []
    for _turn in range(count):
        game.next()
        taken.append(f"{game.acting}{game.fight.round}")
    return " ".join(taken)


def has(game, name, effect="ward"):
    return effect in [each.name for each in game[name].effects]


def test_highest_first_and_the_same_every_round(game):
    assert turns(game, 5) == "A1 B1 C1 A2 B2"


def test_removing_another_leaves_the_turn_where_it_is(game):
    game.next(2)
    game.do(Remove(target="A"))
    assert (game.acting, turns(game, 2)) == ("B", "C1 B2")


def test_removing_the_last_on_its_turn_begins_the_next_round(game):
    game.next(3)
    game.do(Remove(target="C"))
    assert (game.acting, game.fight.round) == ("A", 2)


def test_removing_several_never_gives_one_of_them_a_turn(game):
    game.next()
    game.do(Remove(target="A, B"))
    assert (game.acting, game.event_kinds.count("TURN")) == ("C", 1)


def test_a_fight_that_was_emptied_goes_on_when_someone_joins(game):
    game.next()
    game.do(Remove(target="enemies"))
    assert game.fight.turn is None
    game.hero("D", init=3)
    assert game.acting == "D"


@pytest.mark.parametrize(("count", "expected"), [(18, "C1 A2 D2 B2"), (12, "D1 C1 A2 B2")])
def test_a_latecomer_acts_this_round_only_if_its_place_is_still_to_come(game, count, expected):
    game.next(2)
    game.hero("D", init=count)
    assert (game.acting, turns(game, 4)) == ("B", expected)


@pytest.mark.parametrize(
    ("edited", "count", "expected"),
    [
        ("A", "1", "C1 B2 C2 A2"),
        ("C", "30", "C1 C2 A2 B2"),
        ("B", "1", "C1 A2 C2 B2"),
        ("B", "30", "C1 B2 A2 C2"),
    ],
)
def test_nobody_gains_or_loses_a_turn_by_an_edit(game, edited, count, expected):
    game.next(2)
    game.do(Edit(target=edited, init=count))
    assert (game.acting, turns(game, 4)) == ("B", expected)


def test_the_dead_are_passed_over_when_the_round_wraps(game):
    game.next(3)
    game.effect("A", "dead")
    assert turns(game, 1) == "B2"


def test_next_with_nobody_or_with_everybody_down_is_refused(game):
    game.next()
    game.do(ChangePool(target="enemies", change="-45"))
    with pytest.raises(Refusal, match="Everybody is down"):
        game.next()
    with pytest.raises(Refusal, match="Nobody is in the fight"):
        Game(game.rules.key).next()


def test_when_nobody_can_act_a_turn_still_comes(game):
    game.effect("enemies", "stunned", rounds=50)
    game.next()
    assert (game.acting, game.fight.round) == ("A", 2)


def test_a_one_round_stun_takes_a_turn_and_ends_as_the_stunners_next_begins(game):
    game.next()
    game.effect("B", "stunned", rounds=1)
    assert (turns(game, 1), has(game, "B", "stunned")) == ("C1", True)
    assert (turns(game, 1), has(game, "B", "stunned")) == ("A2", False)


def test_among_the_tied_an_effect_ends_at_its_casters_own_place(game):
    game.do(Reorder(who="B", after="A"))
    assert game["A"].place.count == game["B"].place.count
    game.next(2)
    game.effect("C", "ward", rounds=1)
    game.next(2)
    assert (game.acting, has(game, "C")) == ("A", True)
    game.next()
    assert not has(game, "C")


def test_an_effect_from_the_lobby_counts_from_the_top_of_round_one(game):
    game.effect("C", "ward", rounds=1)
    game.next(3)
    assert has(game, "C")
    game.next()
    assert not has(game, "C")


def test_an_effect_can_be_anchored_on_a_place_that_has_gone_by(game):
    game.next(3)
    game.effect("A", "ward", rounds=1, anchor="B")
    assert (turns(game, 1), has(game, "A")) == ("A2", True)
    assert (turns(game, 1), has(game, "A")) == ("B2", False)


@pytest.mark.parametrize(("edge", "holds_for"), [("start", 2), ("end", 3)])
def test_an_effect_can_be_tied_to_either_edge_of_a_turn(game, edge, holds_for):
    game.next(2)
    game.effect("C", "ward", rounds=1, anchor="B", until=edge)
    game.next(holds_for)
    assert has(game, "C")
    game.next()
    assert not has(game, "C")


@pytest.mark.parametrize("gone", [Remove(target="B"), ChangePool(target="B", change="-45")])
def test_what_is_tied_to_a_turn_ends_even_if_that_turn_never_comes(game, gone):
    game.next(3)
    game.effect("C", "ward", anchor="B", until="start")
    game.next()
    game.do(gone)
    assert has(game, "C")
    game.next()
    assert not has(game, "C")


def test_the_gm_records_an_agreed_order(game):
    game.do(Reorder(who="C, A, B"))
    assert order(game) == ["C", "A", "B"]
    game.do(Reorder(who="B", before="C"))
    assert order(game) == ["B", "C", "A"]


def test_a_group_rolls_one_die_and_shares_a_turn(game):
    game.do(AddNpc(name="Rat", count=3, init="20", group=True), roll=[7])
    assert turns(game, 2) == "Rat 1, Rat 2, Rat 31 A1"


def test_group_initiative_is_one_die_and_each_ones_own_bonus(game):
    game.do(Join(name="D", init="3"), roll=[1])
    game.do(Join(name="E", init="5"), roll=[1])
    game.do(RollInitiative(who="party"), roll=[8])
    assert (game["D"].place.count, game["E"].place.count) == (11, 13)


def test_rolling_together_does_not_make_a_group_share_a_turn(game):
    game.do(AddNpc(name="Rat", count=3, init="20"), roll=[1, 2, 3])
    game.do(AddNpc(name="Bat", count=2, init="30", group=True), roll=[1])
    game.do(RollInitiative(who="Rat, Bat"), roll=[5])
    assert {game[f"Rat {number}"].place.count for number in (1, 2, 3)} == {25}
    game.do(Reorder(who="Rat 2, Rat 1, Rat 3"))
    for expected in ("Bat 1, Bat 2", "Rat 2", "Rat 1", "Rat 3", "A"):
        game.next()
        assert game.acting == expected


@pytest.mark.parametrize("where", [{"after": "A"}, {"before": "B"}])
def test_any_number_can_be_put_between_two_who_tie(game, where):
    game.do(Reorder(who="B", after="A"))
    game.do(AddNpc(name="Rat", count=80, init="0"))
    rats = [f"Rat {number}" for number in range(80, 0, -1)]
    game.do(Reorder(who=", ".join(rats), **where))
    assert order(game) == ["A", *rats, "B", "C"]


def test_witchers_who_tie_roll_again_until_it_is_settled():
    game = Game("witcher")
    game.do(Join(name="A", init="8"), roll=[5])
    # B ties on 13, and ties again on 12; then 7 + 6 beats 4 + 8. The first 10 would not have exploded.
    game.do(Join(name="B", init="6"), roll=[7, 6, 4, 7, 4])
    assert (order(game), game["A"].place.count, game["B"].place.count) == (["B", "A"], 13, 13)
    game.do(Join(name="C", init="8"), roll=[10])
    assert game["C"].place.count == 18


def test_in_d20_a_tie_goes_to_the_higher_modifier_and_then_to_a_roll_off():
    game = Game("d20")
    game.do(Join(name="A", init="2"), roll=[13])
    game.do(Join(name="B", init="5"), roll=[10])
    game.do(Join(name="C", init="2"), roll=[13, 11, 4])
    assert order(game) == ["B", "C", "A"]


def test_a_newcomer_never_reorders_the_tied_and_has_a_fair_chance_at_each_place():
    places = Counter()
    for seed in range(600):
        game = Game("witcher", seed)
        game.npc("A"), game.npc("B")
        before = order(game)
        game.npc("C")
        assert [name for name in order(game) if name != "C"] == before
        places[order(game).index("C")] += 1
    assert all(160 < places[index] < 240 for index in range(3))


def test_only_the_gm_or_whoever_is_acting_ends_a_turn(game):
    game.hero("D", init=17)
    for _turn in range(2):
        with pytest.raises(Refusal, match="Only the GM"):
            game.do(Next(), by=2)
        game.next()
    game.do(Next(), by=2)
    assert game.acting == "B"
