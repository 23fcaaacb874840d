from itertools import combinations

from combat.grid import masks
from combat.grid.board import Body, Direction
from combat.grid.sight import clear_line, cone_squares, sees, view
from tests.combat.grid.scenery import at, board, random_boards, scatter, slow_line, squares


def test_a_wall_stops_sight_and_a_cart_does_not():
    assert not sees(board(".#."), at("A1"), at("C1"))
    assert sees(board(".C."), at("A1"), at("C1"))


def test_sight_passes_one_corner_but_not_between_two():
    assert sees(board(".# .."), at("A1"), at("B2"))
    assert not sees(board(".# #."), at("A1"), at("B2"))


def test_a_diagonal_wall_has_no_gaps():
    plan = board("....# ...#. ..#.. .#... #....")
    above = [cell for cell in squares(plan) if sum(cell) < 4]
    below = [cell for cell in squares(plan) if sum(cell) > 4]
    assert not any(clear_line(plan, start, end) for start in above for end in below)


def test_a_large_body_shows_past_a_pillar():
    plan = board(".#... ..... .....")
    assert not sees(plan, at("A1"), at("C1"))
    assert sees(plan, at("A1"), at("C1", 3))


def test_a_cone_ends_at_walls():
    seen = cone_squares(board("... .#. ... ..."), at("B3"), Direction.NORTH.facing)
    assert seen == {at(name).at for name in ["A2", "C2", "A3", "B3", "C3"]}


def test_a_narrow_cone_includes_its_edges():
    seen = cone_squares(board("... ... ..."), at("B2"), Direction.EAST.facing, 90)
    assert seen == {at(name).at for name in ["B2", "C1", "C2", "C3"]}


def test_sight_is_symmetric():
    for _chance, plan in random_boards(24):
        for start, end in combinations(squares(plan), 2):
            assert clear_line(plan, start, end) == clear_line(plan, end, start)


def test_sight_agrees_with_exact_geometry():
    for chance, plan in random_boards(80):
        for _ in range(60):
            start, end = chance.choices(squares(plan), k=2)
            assert clear_line(plan, start, end) == slow_line(plan, start, end), (plan, start, end)


def test_a_view_holds_exactly_the_squares_in_sight():
    for chance, plan in [*random_boards(150, longest=14), *random_boards(12, longest=52)]:
        for viewer in scatter(chance, plan, [1, 1, 2]):
            expected = [cell for cell in squares(plan) if sees(plan, viewer, Body(cell))]
            assert masks.cells(view(plan, viewer)) == expected, (plan, viewer)


def test_large_bodies_see_each_other_if_any_two_of_their_squares_do():
    for chance, plan in random_boards(200, longest=14):
        for one, other in combinations(scatter(chance, plan, [3, 2, 3]), 2):
            lines = (clear_line(plan, start, end) for start in one.cells for end in other.cells)
            assert sees(plan, one, other) == any(lines), (plan, one, other)
