"""What the map decides. Ada stands on C5 and the orc on D5, unless a test moves them."""

import pytest

from combat.engine.actions import Act, Attack, CreateMap, Move, PaintMap, PlaceTokens, Use
from combat.grid.notation import cell_name
from tests.combat.d20.arena import FIGHTER, act, attack, buttons, duel, edit, lost, press, refusal


@pytest.fixture
def game():
    game = duel("spell Blast Ref DC 15 1d6 half 10m")
    game.do(CreateMap(width=26, height=10))
    place(game, Ada="C5", Orc="D5")
    return game


def place(game, **cells):
    for name, cell in cells.items():
        game.do(PlaceTokens(who=name, at=cell))


def where(game):
    return cell_name(game["Ada"].at)


def test_a_move_is_one_speed_and_two_moves_are_twice_that(game):
    place(game, Orc="Z1")
    assert refusal(game, Move(to="P5")) == "That is 13 m, and Ada can move 12 m."
    start = game.fight
    game.do(Move(to="J5"))
    assert "No action is left" in refusal(game, Act(action="standard"))
    game.fight = start
    game.do(Move(to="I5"))
    act(game, "standard")


@pytest.mark.parametrize(("condition", "metres"), [("haste", 18), ("slow", 6), ("entangled", 6)])
def test_how_far_a_whole_turn_goes(game, condition, metres):
    place(game, Orc="Z1")
    game.effect("Ada", condition)
    assert refusal(game, Move(to="Z5")) == f"That is 23 m, and Ada can move {metres} m."


def test_a_move_of_one_square_is_a_step_that_provokes_nothing(game):
    game.do(Move(to="B4"))
    assert not game.fight.decisions
    act(game, "full-round")
    assert refusal(game, Move(to="A4"))


def test_leaving_a_threatened_square_waits_for_the_answer(game):
    game.do(Move(to="A5"))
    assert where(game) == "C5"
    press(game, "attack of opportunity: Orc", roll=[14, 5])
    assert (where(game), lost(game, "Ada")) == ("A5", 7)


def test_one_who_is_felled_goes_no_further(game):
    edit(game, "Ada", "HP 5")
    game.do(Move(to="A5"))
    press(game, "attack of opportunity: Orc", roll=[14, 5])
    assert where(game) == "C5"


@pytest.mark.parametrize(("reach", "stopped_on"), [(1, "A5"), (2, "B5")])
def test_withdrawing_makes_only_the_first_square_safe(game, reach, stopped_on):
    edit(game, "Orc", f"reach {reach}")
    game.do(Move(to="A5", pace="withdraw"))
    assert (where(game), bool(game.fight.decisions)) == (stopped_on, reach == 2)


@pytest.mark.parametrize(
    ("stats", "cell", "why"),
    [
        ("", "E5", "Orc is 2 m away, and this reaches 1 m."),
        ("reach 0", "E5", "Orc is 2 m away, and this reaches 1 m."),
        ("sword +7 1d8 reach", "F5", "Orc is 3 m away, and this reaches 2 m."),
    ],
)
def test_reach(game, stats, cell, why):
    edit(game, "Ada", stats)
    place(game, Orc=cell)
    assert refusal(game, Attack(target="Orc")) == why


@pytest.mark.parametrize(("cell", "condition", "bonus"), [("E5", "", 2), ("E4", "", 0), ("E5", "stunned", 0)])
def test_flanking_needs_an_ally_who_threatens_from_the_opposite_side(game, cell, condition, bonus):
    game.hero("Bo", FIGHTER, init=5)
    place(game, Bo=cell)
    if condition:
        game.effect("Bo", condition)
    attack(game, 1)
    assert game.roll("ATTACK_ROLL").total == 1 + 7 + bonus


def test_a_charge_runs_straight_and_stops_within_reach(game):
    place(game, Orc="Q5")
    assert refusal(game, Attack(target="Orc", style="charge")) == "That is 13 m, and Ada can move 12 m."
    place(game, Orc="P5")
    attack(game, 7, 4, style="charge")
    assert (where(game), lost(game)) == ("O5", 7)


def test_a_wall_spoils_a_charge_unless_the_gm_forces_it(game):
    place(game, Orc="I5")
    game.do(PaintMap(at="F3:F7", wall=True))
    assert "straight line" in refusal(game, Attack(target="Orc", style="charge"))
    attack(game, 7, 4, style="charge", force=True)
    assert lost(game) == 7


def test_a_charge_into_long_reach_is_struck_on_the_way_at_its_lower_ac(game):
    edit(game, "Orc", "reach 2")
    place(game, Orc="I5")
    attack(game, style="charge")
    assert where(game) == "G5"
    press(game, "attack of opportunity: Orc", roll=[12, 5, 7, 4])  # 12 + 4 meets 18 − 2
    assert (where(game), lost(game, "Ada"), lost(game)) == ("H5", 7, 7)
    assert "Next attack…" not in buttons(game)


def test_range_increments_and_allies_in_melee_are_seen(game):
    game.hero("Bo", FIGHTER, init=5)
    place(game, Orc="X5", Bo="Y5")
    attack(game, 1, weapon="bow")
    assert game.modifiers("ATTACK_ROLL") == {"attack bonus": 5, "range": -2, "into melee": -4}


def test_a_cart_is_half_cover_and_a_wall_stops_a_shot(game):
    place(game, Orc="I5")
    game.do(PaintMap(at="H5", cover="cart"))
    start = game.fight
    attack(game, 1, weapon="bow")
    assert game.roll("AC").total == 16 + 4
    game.fight = start
    game.do(Use(ability="Blast", target="Orc"), roll=[4, 10])
    assert game.roll("CHECK").total == 10 + 2 + 2
    game.fight = start
    game.do(PaintMap(at="F1:F10", wall=True))
    assert "no line of sight" in refusal(game, Attack(target="Orc", weapon="bow"))


def test_cover_prevents_an_attack_of_opportunity(game):
    edit(game, "Orc", "reach 2")
    place(game, Orc="E5")
    game.do(PaintMap(at="D5", cover="cart"))
    game.do(Move(to="A5"))
    assert (where(game), game.fight.decisions) == ("A5", ())


def test_a_spell_has_a_range(game):
    place(game, Orc="N5")
    assert "11 m away" in refusal(game, Use(ability="Blast", target="Orc"))


@pytest.mark.parametrize("action", [Move(to="B5"), Move(to="B5", pace="move"), Act(action="1 m step")])
def test_a_speed_that_is_brought_to_0_allows_not_even_a_step(game, action):
    edit(game, "Ada", "ability Glue: free action, self, effect Glue (speed -6m)")
    game.do(Use(ability="Glue"))
    assert refusal(game, action) == "Ada can't move at a speed of 0."
    assert "1 m step…" not in buttons(game)


def test_halving_a_speed_of_1_leaves_a_step(game):
    edit(game, "Ada", "speed 1")
    game.effect("Ada", "entangled")
    game.do(Move(to="B5"))
    assert where(game) == "B5"
