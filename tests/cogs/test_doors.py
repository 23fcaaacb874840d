"""Ada stands on B2 and an orc on E2, with a wall between them that has a door on C2."""

import pytest

from combat.grid.notation import cell_name
from tests.cogs.library.helpers import attached, upload

STATS = {
    "d20": "HP 20, AC 10, speed 6; bow +5 1d8 20m",
    "witcher": "HP 20, REF 5, DEX 5, SPD 6, Archery 5; bow 2d6 Archery 50m",
}
BOTH_GAMES = pytest.mark.parametrize("game", STATS)


@pytest.fixture
def game():
    return "d20"


@pytest.fixture
async def room(table, game):
    await table.gm("combat start", ruleset=game)
    await table.player("join", name="Ada", init="=20", stats=STATS[game])
    await table.gm("npc add", name="Orc", init="=10")
    await table.gm("map create", text="..#... ..D... ..#...")
    await table.gm("map place", who="Ada", at="B2")
    await table.gm("map place", who="Orc", at="E2")
    await table.gm("next")
    return table


def door(table):
    return table.fight.board[2, 1]


@BOTH_GAMES
async def test_a_shut_door_stops_shots_and_movement_and_an_open_one_neither(room):
    assert "no line of sight" in await room.player("attack", target="Orc")
    assert "no way to D1" in await room.player("move", to="D1")
    await room.gm("map door", at="C2", open=True)
    await room.player("move", to="C2")
    assert cell_name(room["Ada"].at) == "C2"
    assert not (await room.player("attack", target="Orc")).private


@BOTH_GAMES
async def test_a_button_opens_the_door_and_undo_shuts_it(room):
    card = await room.player.press("Open the door at C2")
    assert "Ada: opens the door (C2)" in card
    assert "open door at C2" in card.message.attachments[0].description
    assert "..U..." in await room.player("map show", text=True)
    await room.gm("undo")
    assert "shut door at C2" in (await room.player("map show")).message.attachments[0].description


async def test_in_d20_a_door_takes_a_move_action_and_leaves_the_step(room):
    await room.player("move", door="c2")
    assert "Open the door at C2" not in (card := await room.player.press("Shut the door at C2")).buttons
    assert ("shuts the door" in card, door(room)) == (True, "D")
    assert "No action is left" in await room.player("move", door="C2")
    assert "moves to A2" in await room.player("move", to="A2")


@pytest.mark.parametrize("game", ["witcher"])
async def test_in_the_witcher_a_door_takes_what_is_left_of_the_move(room):
    await room.player("move", to="B1")
    assert "Shut the door at C2" not in (await room.player("move", door="C2")).buttons
    assert "can move 0 m" in await room.player("move", to="B2")
    assert "already moved" in await room.player("move", door="C2")
    assert door(room) == "U"


async def test_a_second_press_of_open_does_not_shut_the_door(room):
    turn = room.cards[-1][1]
    await room.gm("map door", at="C2", open=True)
    assert "already open" in await room.player.press("Open the door at C2", on=turn)


@BOTH_GAMES
async def test_a_door_is_used_from_beside_it_on_ones_own_turn(room):
    assert "no door at C1" in await room.player("move", door="C1")
    await room.gm("next")
    assert "not Ada's turn" in await room.player("move", door="C2")
    assert "Orc is not next to the door at C2" in await room.gm("move", door="C2")
    assert "Only the GM" in await room.player("map door", at="C2", open=True)
    assert door(room) == "D"


async def test_a_door_is_not_shut_on_anyone(room):
    await room.gm("map door", at="C2", open=True)
    assert "Shut the door at C2" not in (await room.gm("map place", who="Orc", at="C2")).buttons
    assert "Orc is in the way" in await room.player("move", door="C2")
    assert "C2 is taken" in await room.gm("map door", at="C2")
    assert door(room) == "U"


async def test_shutting_a_door_on_the_hidden_costs_the_move_and_names_nobody(room):
    await room.gm("map door", at="C2", open=True)
    await room.gm("npc add", name="Lurker", init="=1", hidden=True)
    await room.gm("map place", who="Lurker", at="C2")
    card = await room.player("move", door="C2")
    assert ("something is in the way" in card, "Lurker" in card, door(room)) == (True, False, "U")
    assert "Shut the door at C2" in card.buttons
    assert room.fight.progress(room["Ada"]).use.actions == ("move action",)


async def test_the_gm_puts_in_a_wide_door_that_opens_as_one_and_a_steel_one_stays_steel(room):
    await room.gm("map door", at="C1")
    await room.player("move", door="C1")
    await room.gm("map cover", at="C3", kind="steel door")
    await room.gm("map door", at="C3", open=True)
    assert [row[2] for row in room.fight.board.rows] == ["U", "U", "L"]


async def test_a_door_that_stands_in_no_wall_is_cover(room):
    await room.gm("map erase", at="C1:C3")
    await room.gm("map door", at="D2")
    room.dice.load(2)
    assert "cover" in await room.player("attack", target="Orc")


@BOTH_GAMES
async def test_a_fight_with_an_open_door_is_exported_and_imported(room):
    await room.player("move", door="C2")
    await room.gm("map place", who="Ada", at="C2")
    exported = await attached(await room.gm("combat export"))
    room.channel = room.guild.create_text_channel("other")
    await upload(room.gm, exported, "combat import")
    assert (door(room), cell_name(room["Ada"].at)) == ("U", "C2")


async def test_a_door_that_the_hidden_open_is_seen_to_open_and_no_more(room):
    await room.gm("npc add", name="Lurker", init="=15", hidden=True)
    await room.gm("map place", who="Lurker", at="D2")
    await room.gm("next")
    await room.gm("move", door="C2")
    assert door(room) == "U"
    assert not any("Lurker" in card for _seat, card in room.cards if not card.private)
    assert "open door at C2" in (await room.player("map show")).message.attachments[0].description
