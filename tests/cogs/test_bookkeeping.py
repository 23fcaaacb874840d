"""Pools, effects, names and melee, set by hand rather than by a blow."""

from combat.names import MAX_NAME
from combat.service.storage import caching
from tests.cogs.library.helpers import database
from tests.cogs.test_table_manners import begin


async def test_a_pool_is_no_larger_than_a_sheet_can_hold(table):
    await table.gm("combat start", ruleset="d20")
    assert "from 1 to 10000" in await table.gm("npc add", name="Titan", hp="10001")
    await table.gm("npc add", name="Titan")
    assert (await table.gm("hp", target="Titan", change="=10001")).private
    await table.gm("hp", target="Titan", change="=10000")
    assert table["Titan"].hp.maximum == 10_000
    assert "would change nothing" in await table.gm("hp", target="Titan", change="+0")


async def test_a_player_cannot_kill_by_naming_a_fatal_wound(table):
    await begin(table, "witcher", "", "")
    for name in ("dead", "severed neck"):
        assert "Only the GM" in await table.player("effect add", target="B", name=name)
    assert not table["B"].effects
    await table.gm("effect add", target="B", name="severed neck")
    assert table["B"].out


async def test_a_note_named_like_a_pool_ends_nothing_else(table):
    await begin(table, "d20", "", "")
    await table.gm("hp", target="A", change="=-3")
    caused = table["A"].effects
    await table.gm("effect add", target="A", name="HP")
    assert "dying" not in await table.gm("effect remove", target="A", name="HP")
    assert table["A"].effects == caused


async def test_a_condition_held_twice_counts_once_and_keeps_its_modifiers(table):
    await begin(table, "d20", "Will +0", "")
    await table.gm("effect add", target="A", name="shaken", modifiers="Will -3", rounds=5)
    await table.gm("effect add", target="A", name="shaken", modifiers="Will -3", rounds=3)
    await table.gm("effect add", target="A", name="shaken", rounds=2)
    assert "Will: 5." in await table.gm("check", who="A", what="Will", dice="10")  # 10 - 2 - 3


async def test_a_player_engages_only_on_their_turn_and_nobody_engages_the_fallen(table):
    await begin(table, "witcher", "", "", count=2, group=True)
    await table.gm("effect add", target="B 2", name="dead")
    assert "B 2 is out of the fight" in await table.gm("engage", who="A", target="B 2")
    await table.gm("next")
    assert "not A's turn" in await table.player("engage", target="B")
    await table.gm("engage", who="A", target="B")
    assert table["A"].engaging == (table["B 1"].id,)


async def test_a_numbered_name_stays_within_the_limit(table):
    await table.gm("combat start", ruleset="d20")
    await table.gm("npc add", name="x" * MAX_NAME, count=2, group=True)
    assert [c.name for c in table.fight.combatants.values()] == [
        f"{'x' * (MAX_NAME - 2)} {n}" for n in (1, 2)
    ]


async def test_a_hidden_npc_given_to_a_player_is_seen_to_appear(table):
    await begin(table, "d20", "", "", hidden=True)
    assert "B appears" in await table.gm("combat edit", target="B", controller=table.other.actor)
    assert not table["B"].hidden


async def test_undo_puts_the_removed_back_where_they_were(table):
    await begin(table, "d20", "", "", hidden=True)
    await table.gm("npc add", name="C")
    before = list(table.fight.combatants)
    await table.gm("combat remove", target="A")
    await table.gm("undo")
    assert list(table.fight.combatants) == before


async def test_a_fight_deleted_by_another_process_leaves_memory_too(table, monkeypatch):
    monkeypatch.setattr(caching, "FRESH_FOR", 0)
    await table.restart()
    await begin(table, "d20", "", "")
    with database(table) as stored, stored:
        stored.execute("DELETE FROM fights")
    assert "no fight" in await table.gm("status")
