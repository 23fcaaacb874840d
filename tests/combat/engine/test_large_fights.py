"""What keeps a fight of many combatants and effects cheap, and that it changes no result."""

import pytest

from combat.engine.actions import AddEffect, Edit, RemoveEffect
from combat.engine.state.undo import Patch, difference, patched
from combat.refusals import Refusal
from combat.service.storage.documents import decoder, encode
from tests.game import Game

CLAWS = "HP 9, AC 12; claws +1 1d4; bite +2 1d6"


def with_effects(count):
    game = Game("d20")
    game.npc("Rat", CLAWS)
    for number in range(count):
        game.effect("Rat", f"Mark {number}", modifiers="attack +1", rounds=9)
    return game


@pytest.mark.parametrize(
    "action",
    [
        AddEffect(target="Rat", name="Late"),
        AddEffect(target="Rat", name="Mark 7", rounds=2),
        RemoveEffect(target="Rat", name="Mark 7"),
        Edit(target="Rat", stats="AC 15"),
    ],
)
def test_undo_keeps_only_the_effects_and_the_part_of_a_sheet_that_changed(action):
    game = with_effects(30)
    before = game.fight
    game.do(action)
    stored = [encode(patch) for patch in difference(before, game.fight)]
    assert not [text for text in stored for unchanged in (b"Mark 8", b"claws") if unchanged in text]
    back, forward = map(decoder(Patch).decode, stored)
    assert patched(game.fight, back) == before
    assert patched(before, forward) == game.fight


def test_being_flat_footed_leaves_room_for_forty_effects():
    game = with_effects(40)
    assert game["Rat"].has("flat-footed")
    with pytest.raises(Refusal):
        game.effect("Rat", "Late")


def test_one_change_to_many_npcs_is_spelt_out_once_for_each_distinct_sheet():
    game = Game("d20")
    game.npc("Rat", CLAWS, count=3, group=True)
    game.npc("Bat", "AC 14")
    game.do(Edit(target="Rat, Bat", stats="AC 15"))
    assert [(event.kind, event.who.name, event.secret) for event in game.events] == [
        ("SHEET_CHANGED", "Rat 1", True),
        ("EDITED", "Rat 2", True),
        ("EDITED", "Rat 3", True),
        ("SHEET_CHANGED", "Bat", True),
    ]
    assert [(c.sheet.numbers["AC"], len(c.sheet.weapons)) for c in game.fight.combatants.values()] == [
        *[(15, 2)] * 3,
        (15, 0),
    ]


def test_effects_end_on_time_while_one_next_passes_many_turns():
    game = Game("d20")
    for name, count in (("A", 20), ("B", 15), ("C", 10), ("D", 5)):
        game.npc(name, init=count, hp="9")
    game.next()
    game.effect("B, C, D", "stunned", rounds=5)
    game.effect("A", "Third", rounds=1)
    game.effect("D", "Second", anchor="C", until="end of turn")
    game.effect("C", "First", anchor="B", until="start of turn")
    game.effect("A", "Later", rounds=2)
    game.next()
    ended = [event.text for event in game.events if event.kind == "EFFECT_ENDED"]
    assert (ended, game.acting) == (["First", "Second", "Third"], "A")
