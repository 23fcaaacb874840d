"""Sharing characters with a GM: what the GM can then do, and that nobody else can."""

import pytest

from combat.service.library import parties
from tests.cogs.library.helpers import database, save

SHEET = "REF 8, INT 6, BODY 6, WILL 6, Awareness 4; item Salve: uses 2, 4 healing"


@pytest.fixture
async def table(table):
    for seat, name in ((table.player, "Ysolde"), (table.other, "Brann")):
        await save(seat, "character create", name, SHEET)
        await seat("character share", gm=table.gm.actor)
    return table


def shares(table):
    with database(table) as connection:
        return connection.execute("SELECT owner_id, gm_id FROM shares").fetchall()


async def test_the_gm_sees_rolls_for_and_rests_the_party(table):
    assert (await table.gm("hp", target="party", change="-10")).private
    await table.restart()
    card = await table.gm("party show")
    assert (card.private, card.text.count("20/30")) == (True, 2)
    assert "Awareness 4" in await table.gm("party show", who="bra")
    for secret in (False, True):
        table.dice.load(5, 6)
        card = await table.gm("party check", what="Awareness", dc=15, secret=secret)
        assert "Brann fails" in card
        assert "Ysolde succeeds" in card
        assert "Ysolde: 16" in card
        assert (card.private, "INT 6" in card) == (secret, secret)
    assert (await table.gm("party rest", days=1, care="First Aid")).text.count("regains 6 HP (26/30)") == 2
    assert (await table.gm("undo")).text.count("20/30") == 2


async def test_one_heals_another_and_both_are_undone(table):
    await table.gm("hp", target="Brann", change="-10")
    assert (await table.gm("use", ability="Salve", target="Brann")).options == ["Brann", "Ysolde"]
    assert "Brann regains 4 HP (24/30)" in await table.gm.choose("Ysolde")
    assert "no fight" in await table.player("undo")
    await table.gm("undo")
    assert "already has everything" in await table.player("character rest", renew="items")
    await table.gm("use", ability="Salve", who="Ysolde", target="Brann")
    await table.other("hp", target="Brann", change="-1")
    assert "can't be undone" in await table.gm("undo")


async def test_a_missing_number_leaves_only_that_one_out(table):
    await save(table.player, "character create", "Dunce", "REF 3")
    await table.player("character share", gm=table.gm.actor)
    card = await table.gm("party check", what="Awareness")
    assert ("Dunce's sheet has no INT" in card, card.text.count("🎲")) == (True, 2)


async def test_a_party_of_both_games(table):
    await save(table.player, "character create", "Tordek", "HP 9, AC 15, Fort +4", "d20")
    await table.player("character share", gm=table.gm.actor)
    table.dice.load(10)
    card = await table.gm("party check", what="Fort")
    assert card.text.splitlines() == ["🎲 Tordek, Fort: 14.", "❓ These can't roll that: Brann, Ysolde."]
    assert "is not one of these" in await table.gm("party check", what="Zzz")
    assert "another game" in await table.gm("use", ability="Salve", who="Brann", target="Tordek")


async def test_namesakes_are_told_apart(table):
    await save(table.other, "character create", "Ysolde", "HP 11")
    await table.other("character share", gm=table.gm.actor)
    assert await table.gm.suggestions("party show", "who", "yso") == ["Ysolde", "Ysolde (2)"]
    assert "(10/11)" in await table.gm("hp", target="Ysolde (2)", change="-1")


@pytest.mark.parametrize("how", ["unshare", "remove", "another GM", "delete", "never"])
async def test_what_is_not_shared_is_out_of_reach(table, how):
    question = await table.gm("use", ability="Salve", target="Ysolde")
    await table.gm("hp", target="Ysolde", change="-3")
    seat = table.other if how == "never" else table.gm
    if how == "unshare":
        await table.player("character unshare")
    elif how == "remove":
        await table.gm("party remove", who="Ysolde")
    elif how == "another GM":
        await table.player("character share", gm=table.seat("rival").actor)
    elif how == "delete":
        await table.player("character delete", name="Ysolde")
        await table.player.press("Delete")
        await save(table.player, "character create", "Ysolde", SHEET)
        await table.player("hp", target="Ysolde", change="-3")
    if seat is table.gm:
        assert "is called “Ysolde”" in await seat.choose("Brann", on=question)
    for command, options in (
        ("hp", {"target": "Ysolde", "change": "-1"}),
        ("use", {"ability": "Salve", "who": "Brann", "target": "Ysolde"}),
        ("check", {"what": "Awareness", "who": "Ysolde"}),
        ("party show", {"who": "Ysolde"}),
        ("party show", {}),
        ("party rest", {}),
        ("undo", {}),
    ):
        assert "27/30" not in await seat(command, **options)
    assert "Ysolde" not in await seat.suggestions("hp", "target") + await seat.suggestions(
        "party rest", "who"
    )
    assert "27/30" in await table.player("character show")


async def test_a_share_follows_a_new_name(table):
    await table.player.fill(await table.player("character edit"), name="Isolde")
    assert "Isolde" in await table.gm("party show")
    assert "is shared with" in await table.player("character show")
    assert len(shares(table)) == 2


async def test_forget_ends_shares_from_either_side(table):
    await table.gm("hp", target="party", change="-1")
    for seat, left in ((table.player, [(table.other.id, table.gm.id)]), (table.gm, [])):
        await seat("forget")
        await seat.press("Delete everything")
        assert shares(table) == left
        with database(table) as connection:
            assert str(seat.id) not in "".join(connection.iterdump())
    assert "29/30" in await table.other("character show")


async def test_a_party_has_a_limit(table, monkeypatch):
    monkeypatch.setattr(parties, "MAX_PARTY", 2)
    assert "is shared with" in await table.player("character share", gm=table.gm.actor)
    await save(table.player, "character create", "Third", SHEET)
    assert "at most 2" in await table.player("character share", gm=table.gm.actor)


async def test_a_user_with_no_party_is_told_how_to_rest_and_share_their_own(table):
    assert "/character rest" not in await table.seat("newcomer")("party rest", days=1)
    refusal = await table.player("party rest", days=1)
    assert ("/character share" in refusal, "/character rest" in refusal) == (True, True)
    assert "another of yours" not in await table.player("character share", gm=table.gm.actor)
    await table.player("character use", name="★ Mage")
    assert "another of yours" in await table.player("character share", gm=table.gm.actor)
