"""The limits on one action, and the long ones that are worked out in a thread."""

import threading

import pytest
from msgspec.structs import replace

from combat.engine.actions import Next
from combat.engine.state.clock import MAX_ROUND, Moment
from tests.combat.d20.arena import refusal
from tests.game import Game


async def horde(table, count, weapon):
    await table.gm("combat start", ruleset="d20")
    await table.gm("npc add", name="Wall", init="=1", hp="10000", stats="AC 1, Fort +50")
    await table.gm("npc add", name="Rat", count=count, group=True, init="=9", side="party", stats=weapon)
    await table.gm("next")


@pytest.mark.parametrize(("rats", "expected"), [(18, {"MainThread", "turns"}), (30, {"turns"})])
async def test_a_long_action_goes_on_in_a_thread_and_one_by_many_begins_there(
    table, monkeypatch, rats, expected
):
    await horde(table, rats, "bite +1 1d4")
    threads, roll = set(), type(table.dice).__call__

    def watched(dice, sides):
        threads.add(threading.current_thread().name.split("_")[0])
        return roll(dice, sides)

    monkeypatch.setattr(type(table.dice), "__call__", watched)
    table.dice.load(*[face for damage in (1, 2, 3) * (rats // 3) for face in (10, damage)])
    await table.gm("attack", who="Rat", target="Wall")
    assert (table["Wall"].hp.value, threads) == (10_000 - 2 * rats, expected)


async def test_too_many_blows_are_refused_and_change_nothing(table):
    await horde(table, 151, "2 claws +1 1d4")
    before = table.fight
    assert "at most 300 blows" in await table.gm("attack", who="Rat", target="Wall", style="full attack")
    assert table.fight == before


async def test_too_many_dice_are_refused(table):
    await horde(table, 110, "bite +99 100d1")
    await table.gm("combat edit", target="Wall", stats="DR 100/-, undead")
    assert "at most 10000 dice" in await table.gm("attack", who="Rat", target="Wall")


async def test_an_amounts_dice_are_stored_once_for_all_its_targets(table):
    await table.gm("combat start", ruleset="witcher")
    await table.gm("npc add", name="Rat", count=20, hp="10000")
    await table.gm("damage", target="Rat", amount="+".join(["d1"] * 160), location="every location")
    assert table["Rat 7"].hp.value == 10_000 - (160 * 3 + 160 + 4 * 80)
    assert (await table.gm("combat log", export=True)).message.attachments[0].size < 30_000


def test_a_fight_has_a_last_round():
    game = Game("d20")
    game.hero("Ada")
    game.next()
    game.fight = replace(game.fight, clock=Moment(MAX_ROUND))
    game["Ada"].last_round = MAX_ROUND
    assert "at most 10000 rounds" in refusal(game, Next())
