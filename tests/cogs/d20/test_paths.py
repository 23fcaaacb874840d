"""Which of several equally short paths is taken. Ada stands on D4, and it is her turn in round 2."""

import pytest

from combat.grid.notation import cell_name


async def field(table, enemies, stats="axe +4 1d12"):
    await table.gm("combat start", ruleset="d20")
    await table.player("join", name="Ada", init="=20", stats="HP 20, AC 10, speed 6; sword +5 1d8")
    await table.gm("map create", width=14, height=10)
    await table.gm("map place", who="Ada", at="D4")
    for name, square in enemies.items():
        await table.gm("npc add", name=name, init="=10", stats=stats)
        await table.gm("map place", who=name, at=square)
    for _turn in range(len(enemies) + 2):
        await table.gm("next")


def outcome(table):
    fight = table.fight
    return cell_name(table["Ada"].at), [fight.combatants[decision.who].name for decision in fight.decisions]


@pytest.mark.parametrize(("orc", "goal"), [("F5", "H3"), ("F3", "H5"), ("G2", "H3")])
async def test_of_equally_short_paths_a_move_takes_one_that_provokes_nobody(table, orc, goal):
    await field(table, {"Orc": orc})
    await table.player("move", to=goal)
    assert outcome(table) == (goal, [])


async def test_a_longer_path_is_not_taken_to_be_safe(table):
    await field(table, {"Orc": "F5"})
    await table.player("move", to="H4")
    assert outcome(table) == ("E4", ["Orc"])


@pytest.mark.parametrize(("target", "near"), [("I3", "H"), ("N1", "J")])
async def test_closing_in_goes_round_another_enemys_reach(table, target, near):
    await field(table, {"Orc": "F5", "Ogre": target})
    await table.player("move", target="Ogre")
    square, provoked = outcome(table)
    assert (square[0] in (near, "I"), provoked) == (True, [])


@pytest.mark.parametrize("stats", ["axe +4 1d12", "bow +4 1d8 20m"])
async def test_a_players_path_does_not_depend_on_an_npcs_sheet(table, stats):
    """An archer threatens nobody, but the players can't tell. The lurker shows which way Ada went."""
    await field(table, {"Orc": "F5"}, stats)
    await table.gm("npc add", name="Lurker", init="=1", hidden=True)
    await table.gm("map place", who="Lurker", at="F3")
    await table.player("move", to="H3")
    assert outcome(table) == ("E3", [])
