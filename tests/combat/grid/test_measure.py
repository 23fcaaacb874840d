import random
from functools import partial
from math import atan2, degrees

import pytest

from combat.grid.board import Body, Direction
from combat.grid.measure import distance, facing_towards, flank, in_cone, nearest
from tests.combat.grid.scenery import at


@pytest.mark.parametrize(
    ("other", "metres"),
    [("A1", 0), ("B1", 1), ("B2", 1), ("C2", 2), ("C3", 3), ("D4", 4), ("E5", 6), ("H3", 8)],
)
def test_diagonals_count_one_two_one_two(other, metres):
    assert distance(at("A1"), at(other)) == distance(at(other), at("A1")) == metres


def test_large_bodies_are_measured_from_their_nearest_squares():
    assert distance(at("A1", 3), at("D4")) == 1
    assert distance(at("F2", 2), at("A1", 3)) == 3


@pytest.mark.parametrize(
    ("other", "direction"),
    [
        ("E1", "north"),
        ("F1", "north"),
        ("H1", "north-east"),
        ("Z6", "east"),
        ("E6", "south"),
        ("D4", "north-west"),
    ],
)
def test_facing_is_the_nearest_of_eight(other, direction):
    assert facing_towards(at("E5"), at(other)) == Direction(direction).facing


def test_facing_ones_own_square_changes_nothing():
    assert facing_towards(at("E5"), at("E5"), otherwise=3) == 3


@pytest.mark.parametrize("cone", [90, 180])
@pytest.mark.parametrize("facing", range(8))
@pytest.mark.parametrize("size", [1, 2])
def test_a_cone_holds_what_is_within_half_its_angle(cone, facing, size):
    viewer, middle = Body((4, 4), size), 4 + (size - 1) / 2
    for x, y in set(Body((0, 0), 10).cells) - set(viewer.cells):
        off = abs((degrees(atan2(x - middle, middle - y)) - 45 * facing + 180) % 360 - 180)
        assert in_cone(viewer, facing, Body((x, y)), cone) == (off <= cone / 2 + 1e-6)


def test_one_square_of_a_large_body_in_the_cone_is_enough():
    assert in_cone(at("E5"), Direction.SOUTH.facing, at("F4", 2))
    assert not in_cone(at("E5"), Direction.SOUTH.facing, at("F3", 2))


def test_only_the_opposite_neighbour_flanks():
    ring = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
    for x, y in ring:
        partners = [
            (a, b) for a, b in ring if flank(Body((4 + x, 4 + y)), Body((4 + a, 4 + b)), Body((4, 4)))
        ]
        assert partners == [(-x, -y)]


@pytest.mark.parametrize(
    ("one", "other", "target", "flanked"),
    [
        (at("B3"), at("E4"), at("C3", 2), True),
        (at("B2"), at("E5"), at("C3", 2), True),
        (at("B3"), at("D5"), at("C3", 2), False),
        (at("B2"), at("E4"), at("C3", 2), False),
        (at("A3", 2), at("D3"), at("C3"), True),
        (at("A3"), at("D3"), at("C3"), True),
        (at("A3"), at("B3"), at("C3"), False),
    ],
)
def test_flanking_with_size_and_reach(one, other, target, flanked):
    assert flank(one, other, target) == flank(other, one, target) == flanked


def test_the_nearest_is_the_one_that_measuring_them_all_would_find():
    chance = random.Random(0)
    for _ in range(300):
        body, *others = (
            Body((chance.randrange(30), chance.randrange(30)), chance.choice([1, 1, 2, 9])) for _ in range(8)
        )
        assert list(nearest([body], others)) == [min(others, key=partial(distance, body))]
