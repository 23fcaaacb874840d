import pytest

from combat.grid.board import Cover
from combat.grid.cover import cover_between
from combat.grid.paths import path_to
from combat.grid.sight import cone_squares, sees
from tests.combat.grid.scenery import at, board


@pytest.mark.parametrize(
    ("text", "seen", "passed", "cover"),
    [
        ("..#.. ..D.. ..#..", False, False, None),
        ("..#.. ..U.. ..#..", True, True, None),
        ("..#.. ..I.. ..L..", False, True, None),
        (".#... ..D.. ...#.", False, False, None),
        ("..... ...I. .....", True, True, Cover.STEEL_DOOR),
        ("...W. ...D. ...W.", True, False, Cover.HEAVY_DOOR),
    ],
)
def test_what_a_door_stops(text, seen, passed, cover):
    plan, one, other = board(text), at("A2"), at("E2")
    assert sees(plan, one, other) == (other.at in cone_squares(plan, one, 2)) == seen
    assert bool(path_to(plan, one, other.at)) == passed
    assert not seen or cover_between(plan, one, other) == cover


def test_a_shut_door_that_hides_part_of_a_target_shelters_as_a_door():
    assert cover_between(board("...... ...D.. ...#.."), at("A1"), at("E1", 2)) == Cover.HEAVY_DOOR
