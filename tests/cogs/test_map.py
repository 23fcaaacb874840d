"""The map's commands and its picture. What position does to a roll is tested with each game."""

from io import BytesIO

import pytest
from PIL import Image

from combat.grid.measure import distance
from combat.grid.notation import cell_name


@pytest.fixture
async def fight(table):
    """Geralt (SPD 7) on A1 has the turn, and a ghoul stands on J1 of a map of 10 × 10."""
    await table.gm("combat start", ruleset="witcher")
    await table.player("join", name="Geralt", init="=20", stats="SPD 7")
    await table.gm("npc add", name="Ghoul", init="=10", stats="SPD 6")
    await table.gm("map create", width=10, height=10)
    await table.gm("map place", who="Geralt", at="A1")
    await table.gm("map place", who="Ghoul", at="J1")
    await table.gm("next")
    return table


def at(table, name):
    return cell_name(table[name].at)


async def picture(card):
    return await card.message.attachments[0].read()


async def test_the_turn_card_carries_the_picture_with_alt_text_in_one_call(fight):
    card = await fight.gm("next")
    [attachment] = card.message.attachments
    assert Image.open(BytesIO(await attachment.read())).format == "PNG"
    assert "Ghoul at J1 facing west, Geralt at A1 facing east" in attachment.description
    assert len(card.requests) == 1


async def test_diagonals_cost_one_two_one_two_across_the_pieces_of_a_move(fight):
    await fight.player("move", to="b2")
    await fight.player("move", to="Е5")  # a Cyrillic Е
    assert "That is 2 m, and Geralt can move 1 m" in await fight.player("move", to="E7")
    await fight.player("move", to="F6")
    assert (at(fight, "Geralt"), fight["Geralt"].facing) == ("F6", 3)


async def test_a_path_goes_round_a_wall_and_too_far_is_refused_with_the_distance(fight):
    await fight.gm("map wall", at="B1:B6")
    card = await fight.player("move", to="C1")
    assert (card.private, at(fight, "Geralt")) == (True, "A1")
    assert "That is 13 m, and Geralt can move 7 m" in card
    await fight.gm("map erase", at="B2–B3")
    await fight.player("move", to="C1")
    assert at(fight, "Geralt") == "C1"


@pytest.mark.parametrize(
    ("cell", "why"),
    [
        ("K1", "K1"),
        ("A11", "A11"),
        ("4C4", "4C4"),
        ("J1", "J1 is taken"),
        ("C3", "C3 is a wall"),
        ("D4", "cart"),
    ],
)
async def test_a_bad_square_is_refused_by_name(fight, cell, why):
    await fight.gm("map wall", at="C3")
    await fight.gm("map cover", at="D4")
    for card in (await fight.player("move", to=cell), await fight.gm("map place", who="Geralt", at=cell)):
        assert card.private
        assert why in card
    assert at(fight, "Geralt") == "A1"


async def test_a_move_can_be_undone_and_its_metres_come_back(fight):
    await fight.player("move", to="H1")
    await fight.gm("undo")
    await fight.player("move", to="A8")
    assert at(fight, "Geralt") == "A8"


async def test_close_with_goes_as_far_as_the_move_does(fight):
    await fight.player.press("Close with…")
    await fight.player.press("Ghoul")
    assert at(fight, "Geralt") == "H1"
    await fight.gm("next")
    await fight.gm("move", target="Geralt")
    assert at(fight, "Ghoul") == "I1"


async def test_move_to_by_button_and_turning_on_the_spot(fight):
    await fight.player.fill(await fight.player.press("Move to…"), to="C1")
    assert "Geralt faces south" in await fight.player("move", facing="south")
    assert (at(fight, "Geralt"), fight["Geralt"].facing) == ("C1", 4)


async def test_a_move_that_meets_the_hidden_stops_short_and_is_spent(fight):
    await fight.gm("npc add", name="Lurker", init="=1", hidden=True)
    await fight.gm("map place", who="Lurker", at="E1")
    card = await fight.player("move", to="E1")
    assert ("something is in the way" in card, "Lurker" in card, at(fight, "Geralt")) == (True, False, "D1")
    assert "Geralt can move 0 m" in await fight.player("move", to="D5")


async def test_the_hidden_are_only_on_the_gms_private_map(fight):
    before = await picture(await fight.player("map show"))
    await fight.gm("npc add", name="Lurker", init="=1", hidden=True)
    await fight.gm("map place", who="Lurker", at="E1")
    card = await fight.gm("map show")
    assert card.private
    assert "Lurker at E1" in card.message.attachments[0].description
    assert await picture(await fight.player("map show")) == before != await picture(card)


async def test_a_side_is_placed_in_one_command_and_a_large_creature_takes_its_room(fight):
    await fight.gm("npc add", name="Troll", init="=1", stats="size 2")
    await fight.gm("map place", who="enemies", at="E5:G6")
    squares = [cell for name in ("Ghoul", "Troll") for cell in fight[name].body.cells]
    assert len(set(squares)) == 5
    assert all(4 <= column <= 6 and 4 <= row <= 5 for column, row in squares)
    assert "is taken" in await fight.gm("map wall", at="G6")


async def test_a_map_is_typed_or_pasted_and_can_be_copied_back_out(fight):
    await fight.gm("map create", text="..#. .C#. ....")
    await fight.gm.press("Replace the map")
    assert (fight.fight.board.rows, at(fight, "Geralt"), fight["Ghoul"].at) == (
        ("..#.", ".C#.", "...."),
        "A1",
        None,
    )
    await fight.gm.fill(await fight.gm("map create"), text=". #\n. .")
    await fight.gm.press("Replace the map")
    assert "```\n.#\n..\n```" in (await fight.player("map show", text=True)).markdown


async def test_only_the_gm_changes_the_map_and_52_is_the_limit(fight):
    assert "Only the GM" in await fight.player("map wall", at="C3")
    assert "1 to 52" in await fight.gm("map create", width=53, height=5)
    await fight.gm("map create", width=52, height=52)
    assert (await fight.gm.press("Replace the map")).message.attachments


async def test_without_its_map_a_fight_goes_on_as_before(fight):
    assert not (await fight.gm("map remove")).message.attachments
    assert "Geralt attacks Ghoul" in await fight.player("attack", target="Ghoul")


async def test_a_group_closes_with_an_enemy_in_two_taps(fight):
    await fight.gm("npc add", name="Wolf", count=3, init="=15", group=True, stats="SPD 9")
    await fight.gm("map place", who="Wolf", at="D4:F4")
    await fight.gm("next")
    await fight.gm.press("All close with…")
    await fight.gm.press("Geralt")
    assert {at(fight, f"Wolf {n}") for n in (1, 2, 3)} == {"A2", "B1", "B2"}
    await fight.gm("undo")
    await fight.gm.press("Move to…")
    await fight.gm.fill(await fight.gm.press("Wolf 2"), to="E5")
    assert at(fight, "Wolf 2") == "E5"


@pytest.mark.parametrize(
    ("ruleset", "stats"), [("witcher", "REF 5; sword 1d6 Melee"), ("d20", "sword +1 1d6")]
)
async def test_the_targets_on_offer_are_those_in_reach(table, ruleset, stats):
    await table.gm("combat start", ruleset=ruleset)
    await table.player("join", name="A", init="=20", stats=stats)
    await table.gm("map create", width=5, height=5)
    for name, square in (("Near", "B2"), ("Far", "E5")):
        await table.gm("npc add", name=name, init="=1")
        await table.gm("map place", who=name, at=square)
    await table.gm("map place", who="A", at="A1")
    await table.gm("next")
    assert (await table.player.more("One blow…")).buttons == ["Near"]


async def test_closing_with_a_neighbour_turns_to_face_it(fight):
    await fight.gm("map place", who="Ghoul", at="A2")
    assert "Geralt faces south" in await fight.player("move", target="Ghoul")
    assert "already there" in await fight.player("move", target="Ghoul")


async def test_a_new_map_replaces_the_old_only_when_the_gm_agrees(fight):
    card = await fight.gm("map create", width=3, height=3)
    assert (card.private, "already has a map" in card, fight.fight.board.width) == (True, True, 10)
    await fight.gm.press("Replace the map")
    assert fight.fight.board.width == 3


@pytest.mark.parametrize(
    ("command", "options", "named"),
    [
        ("map create", {"text": ".. ..", "width": 5}, "`width`"),
        ("map create", {"text": ".. ..", "height": 5}, "`height`"),
        ("map create", {"width": 5}, "`height`"),
        ("move", {"to": "B1", "target": "Ghoul"}, "`target`"),
        ("move", {"facing": "south", "pace": "run"}, "`pace`"),
        ("move", {"to": "face", "pace": "run"}, "`pace`"),
        ("move", {"to": "face", "facing": "south"}, "`facing`"),
        ("move", {"target": "Ghoul", "pace": "run"}, "`pace`"),
        ("move", {"target": "Ghoul", "facing": "north"}, "`facing`"),
        ("move", {"target": "Geralt"}, "Geralt can't be the target"),
        ("move", {"door": "B1", "to": "B2"}, "`to`"),
        ("move", {"door": "B1", "target": "Ghoul"}, "`target`"),
        ("move", {"door": "B1", "pace": "run"}, "`pace`"),
        ("move", {"door": "B1", "facing": "south"}, "`facing`"),
    ],
)
async def test_an_option_that_would_do_nothing_is_refused_by_name(fight, command, options, named):
    await fight.gm("map place", who="Ghoul", at="A2")
    before = fight.fight
    card = await fight.gm(command, **options)
    assert (card.private, named in card, fight.fight) == (True, True, before)


async def test_closing_in_takes_a_pace_and_a_facing(fight):
    await fight.player("move", target="Ghoul", pace="run", facing="south")
    assert (at(fight, "Geralt"), fight["Geralt"].facing) == ("I1", 4)


async def test_those_of_a_group_who_find_no_place_in_reach_come_as_near_as_they_can(fight):
    await fight.gm("npc add", name="Wolf", count=12, init="=15", group=True, stats="SPD 20")
    await fight.gm("map place", who="Wolf", at="G8:J10")
    await fight.gm("next")
    await fight.gm.press("All close with…")
    await fight.gm.press("Geralt")
    places = {fight[f"Wolf {n}"].at for n in range(1, 13)}
    assert len(places) == 12
    assert places >= {(0, 1), (1, 0), (1, 1)}
    assert max(map(max, places)) < 7


async def test_a_group_in_a_corridor_moves_though_its_last_is_boxed_in(fight):
    await fight.gm("map wall", at="A2:J2")
    await fight.gm("npc add", name="Wolf", init="=15", count=2, group=True, stats="SPD 1")
    await fight.gm("npc add", name="Rock", init="=1")
    for name, square in (("Rock", "H1"), ("Wolf 1", "G1"), ("Wolf 2", "I1")):
        await fight.gm("map place", who=name, at=square)
    await fight.gm("next")
    await fight.gm("move", who="Wolf", target="Geralt")
    assert (at(fight, "Wolf 1"), at(fight, "Wolf 2")) == ("F1", "I1")


async def test_the_hidden_leave_no_gap_in_a_side_that_is_placed(fight):
    await fight.gm("npc add", name="Lurker", init="=15", hidden=True)
    await fight.gm("map place", who="enemies", at="C5:F5")
    assert (at(fight, "Ghoul"), at(fight, "Lurker")) == ("C5", "D5")


async def lobby(table, **board):
    await table.gm("combat start", ruleset="witcher")
    await table.gm("npc add", name="Ghoul", count=3, group=True, init="=10")
    await table.player("join", name="Geralt", init="=20")
    await table.other("join", name="Yen", init="=15")
    return await table.gm("map create", **board)


def gaps(table, some, others):
    return [distance(table[one].body, table[other].body) for one in some for other in others if one != other]


PARTY, GHOULS = ("Geralt", "Yen"), ("Ghoul 1", "Ghoul 2", "Ghoul 3")


async def test_a_new_maps_blue_button_places_each_side_together_and_apart(table):
    card = await lobby(table, width=14, height=10)
    assert ("`/map place`" in card, card.blue) == (True, "Place everyone")
    assert "Only the GM" in await table.player.press("Place everyone")
    assert (await table.gm.press("Place everyone")).blue == "Begin"
    assert max(*gaps(table, PARTY, PARTY), *gaps(table, GHOULS, GHOULS)) == 1
    assert 5 <= min(gaps(table, PARTY, GHOULS)) <= 10

    await table.gm("next")
    before = [at(table, name) for name in (*PARTY, *GHOULS)]
    await table.gm("npc add", name="Alghoul", init="=5", stats="size 2")
    await table.gm.press("Place everyone")
    assert [at(table, name) for name in (*PARTY, *GHOULS)] == before
    assert min(gaps(table, ["Alghoul"], GHOULS)) == 1


async def test_everyone_is_placed_in_the_largest_room_and_the_hidden_unseen(table):
    await lobby(table, text="..#....... ..D....... ..#..#.... ..#.......")
    await table.gm("npc add", name="Lurker", hidden=True)
    card = await table.gm.press("Place everyone")
    assert ("Geralt stands at" in card, "Lurker" in card) == (True, False)
    squares = {table[name].at for name in (*PARTY, *GHOULS, "Lurker")}
    assert len(squares) == 6
    assert all(column > 2 and table.fight.board[column, row] == "." for column, row in squares)
    assert min(gaps(table, PARTY, (*GHOULS, "Lurker"))) > 1


@pytest.mark.parametrize(("text", "why"), [("...", "room there for 1 of 3"), ("##", "no open square")])
async def test_nobody_is_placed_on_a_map_with_no_room_for_all(table, text, why):
    await lobby(table, text=text)
    assert why in await table.gm.press("Place everyone")
    assert table["Geralt"].at is None


async def test_a_groups_name_may_be_plural(table):
    await lobby(table, width=5, height=5)
    await table.gm("map place", who="ghouls", at="A1:C1")
    assert [at(table, name) for name in GHOULS] == ["A1", "B1", "C1"]
    assert "Did you mean" in await table.gm("map place", who="Ghoulia", at="A2:C2")
