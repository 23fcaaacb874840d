import json
import re

import pytest

from tests.cogs.library.helpers import GERALT, attached, save, upload


async def play(table, ogre_hp=50):
    """The hero deals 7 in round 1, and takes 4 in round 2."""
    await table.gm("combat start", ruleset="d20", name="Bridge")
    await table.player("join", name="Tordek", init="=20", stats="HP 30, AC 15; axe +5 1d8+2")
    await table.gm("npc add", name="Ogre", init="=10", stats=f"HP {ogre_hp}, AC 12")
    await table.gm("npc add", name="Lurker", init="=1", hp="9", hidden=True)
    await table.gm("next")
    table.dice.load(15, 5)
    await table.player("attack", target="Ogre")
    await table.gm("hp", target="Lurker", change="-3")
    for _turn in range(3):
        await table.gm("next")
    await table.gm("hp", target="Tordek", change="-4")
    await table.gm("hp", target="Tordek", change="-13")
    await table.gm("undo")


async def test_the_recap_counts_what_stood(table):
    await play(table)
    card = await table.gm("combat end")
    assert "2 rounds · 0:12 in the game" in card
    assert "Tordek · dealt 7 · took 4" in card
    assert "Ogre · dealt 0 · took 7" in card
    assert (await attached(card)).startswith(b"\x89PNG")
    assert "Lurker" not in card


async def test_a_secret_changes_nothing_in_the_recap_or_a_players_log(table):
    seen = []
    for ogre_hp in (50, 51):
        await play(table, ogre_hp)
        recap = await table.gm("combat end")
        log = await attached(await table.player("combat log", export=True))
        seen.append((recap.text, await attached(recap), recap.message.attachments[0].description, log))
    assert seen[0] == seen[1]
    assert b"Lurker" not in log
    assert b"43/" not in log


async def test_the_log_is_the_readers_own_view_without_what_was_undone(table):
    await play(table)
    gms, players = await table.gm("combat log"), await table.player("combat log")
    assert gms.private
    assert "Lurker loses 3 HP (6/9)" in gms
    assert "Lurker" not in players
    assert "Tordek loses 4 HP" in players
    assert "loses 13" not in players


async def test_a_long_log_opens_at_its_end_and_stays_readable_after_the_next_fight_starts(table):
    await table.gm("combat start", ruleset="d20")
    await table.gm("npc add", name="Goblin", count=150, group=True)
    last = await table.player("combat log")
    assert "Goblin 150 joins" in last
    await table.gm("combat end")
    await table.gm("combat start", ruleset="d20")
    assert "Goblin 150" not in await table.player.press("◀", on=last)


async def test_users_text_stays_text_in_markdown(table):
    await table.gm("combat start", ruleset="d20", name="# [a](http://b)")
    await table.player("join", name="<img src=x> &lt; **b**")
    log = (await attached(await table.player("combat log", export=True))).decode()
    assert log.startswith(r"# \# \[a\]\(http\:\/\/b\)")
    assert r"\<img src=x\> \&lt; \*\*b\*\*" in log


async def test_a_fight_moves_to_another_channel_and_gm(table):
    await play(table)
    assert "Only the GM" in await table.player("combat export")
    before, file = table.fight, await attached(await table.gm("combat export"))
    assert "already has a fight" in await upload(table.other, file, "combat import")
    table.channel = table.guild.create_text_channel("elsewhere")
    card = await upload(table.other, file, "combat import")
    assert "Lurker" not in card
    after = table.fight
    assert (after.combatants, after.turns, after.clock) == (before.combatants, before.turns, before.clock)
    assert after.gm == table.other.id
    assert "nothing to undo" in await table.other("undo")
    await table.player.press("End turn")
    assert table.acting == "Ogre"
    assert "2 rounds" in await table.other("combat end")


async def test_an_imported_fight_cannot_write_to_a_character(table):
    await save(table.player, "character create", "Geralt", GERALT)
    await table.gm("combat start", ruleset="witcher")
    await table.player("join")
    document = json.loads(await attached(await table.gm("combat export")))
    document["fight"]["combatants"]["1"]["link"] = table["Geralt"].link
    table.channel = table.guild.create_text_channel("elsewhere")
    await upload(table.other, json.dumps(document), "combat import")
    assert table["Geralt"].link == ""


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("name,REF", "not a whole file from"),
        ("[" * 100_000, "not a whole file from"),
        ('{"format": "runda-fight", "version": 99}', "version 99"),
        ('{"format": "runda-fight", "version": 1, "fight": {"id": 0, "gm": 0}}', "ruleset"),
    ],
    ids=["table", "nested", "newer", "incomplete"],
)
async def test_a_wrong_file_is_refused_with_its_cause(table, file, cause):
    assert cause in await upload(table.gm, file, "combat import")


async def test_a_fumbler_who_hits_himself_has_only_taken_the_damage(table):
    await table.gm("combat start", ruleset="witcher")
    await table.player(
        "join", name="Geralt", init="=20", stats="REF 5, BODY 5, WILL 5, HP 40, Melee 1; club 1d6 Melee"
    )
    await table.gm("npc add", name="Ghoul", init="=1", stats="REF 5, HP 40, Dodge 5")
    await table.gm("next")
    table.dice.load(1, 9, *[3] * 8)  # a fumble by 9, and 3 damage to the torso
    await table.player("attack", target="Ghoul")
    assert "Geralt · dealt 0 · took 3" in await table.gm("combat end")


async def test_the_pages_of_a_log_hold_each_line_once(table):
    await table.gm("combat start", ruleset="d20")
    await table.gm("npc add", name="Goblin", count=200, group=True)
    await table.gm("combat end")
    card = await table.player("combat log")
    pages, text = int(card.message.embeds[0].footer.text.removeprefix("1/")), card.text
    for _page in range(pages - 1):
        card = await table.player.press("▶", on=card)
        text += card.text
    assert pages > 2
    assert re.findall(r"Goblin (\d+) joins", text) == [str(number) for number in range(1, 201)]
