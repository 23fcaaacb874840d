"""The newest tracker card is kept current, a second after the action."""

import asyncio

from tests.wire import slash
from tests.wire.calls import ARCHIVED_THREAD, EXPIRED_TOKEN, UNKNOWN_MESSAGE
from tests.wire.ogre import begin, hit


async def test_only_the_newest_card_is_edited_and_only_when_it_has_changed(discord, runda):
    gm, _player, old = await begin(discord, 1)
    await gm.play(hit(1, "Aldis"))
    new = await gm.play(slash("next"))
    await asyncio.gather(*(gm.play(hit(amount, "Aldis")) for amount in (2, 3, 4)))

    gm, _player, unchanged = await begin(discord, 2)
    assert (await gm.ask(slash("npc add", name="Lurker", hidden=True))).private

    # A card that is slow to be sent: the one before it stays as it is, and it catches up itself.
    gm, _player, overtaken = await begin(discord, 3)
    await gm.play(hit(1, "Aldis"))
    discord.inject("reply", delay=1.2)
    sent = len(discord.received("reply"))
    turn = await gm.send(slash("next"))
    await discord.until(lambda: len(discord.received("reply")) > sent)
    await gm.play(hit(5, "Aldis"))
    slow = await turn.answer()

    assert await runda.stop() == 0  # which waits for every edit
    [edit], [late_edit] = discord.edits_of(new), discord.edits_of(slow)
    assert ("10/20" in edit.text, "14/20" in late_edit.text) == (True, True)
    assert "content" not in edit.data
    assert edit.buttons["End turn"] == new.buttons["End turn"]
    assert [discord.edits_of(card) for card in (old, unchanged, overtaken)] == [[], [], []]


async def test_the_fight_goes_on_when_its_card_is_deleted_archived_or_expired(discord, runda):
    faults = (UNKNOWN_MESSAGE, ARCHIVED_THREAD, EXPIRED_TOKEN)
    tables = [await begin(discord, channel, thread=True) for channel, _fault in enumerate(faults, 1)]
    for fault, (gm, _player, _card) in zip(faults, tables, strict=True):
        discord.inject("edit", **fault)
        await gm.play(hit(1, "Aldis"))
    await discord.until(lambda: runda.output.count("was not updated") == len(faults))
    for gm, _player, _card in tables:
        await gm.play(hit(1, "Aldis"))

    gm = tables[0][0]
    new = await gm.play(slash("next"))
    await gm.play(hit(1, "Aldis"))
    assert await runda.stop() == 0
    assert [len(discord.edits_of(card)) for _gm, _player, card in tables] == [1, 1, 1]  # not asked again
    assert ["17/20" in edit.text for edit in discord.edits_of(new)] == [True]
