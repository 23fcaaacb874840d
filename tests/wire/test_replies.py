"""Discord refuses, fails or is slow to be answered. The action stands, and the table hears of it."""

from tests.wire import button, payloads, slash
from tests.wire.calls import EXPIRED_TOKEN, MISSING_PERMISSIONS, UNKNOWN_INTERACTION
from tests.wire.ogre import GM, begin, has_hp, hit, locked

SEND_MESSAGES = 1 << 11
SAVED_EARLIER = "Saved earlier"


def pings(call):
    allowed = call.data["allowed_mentions"].get("users", ())
    return [int(user) for user in allowed if f"<@{user}>" in call.data["content"]]


async def test_429_and_5xx_are_retried_and_the_action_is_applied_once(discord, runda):
    gm, _player, _card = await begin(discord)
    for status in (429, 502):
        discord.inject("reply", status=status)
        blow = await gm.send(hit(5))
        assert not (await blow.answer()).private
        assert [call.status for call in blow.calls] == [status, 200]
    assert await has_hp(gm, 20)


async def test_a_reply_that_fails_after_the_commit_is_posted_in_the_channel(discord, runda):
    for channel, fault, thread in ((1, UNKNOWN_INTERACTION, False), (2, EXPIRED_TOKEN, True)):
        gm, _player, _card = await begin(discord, channel, thread=thread)
        discord.inject("reply", **fault)
        await gm.send(slash("next"))
        post = await discord.posted(channel)
        assert (pings(post), "End turn" in post.buttons, "Round 1" in post.text) == ([GM], True, True)
        assert SAVED_EARLIER not in (await gm.play(hit(1))).text

    gm, _player, _card = await begin(discord, 3)
    discord.app_permissions = SEND_MESSAGES
    discord.inject("reply", **UNKNOWN_INTERACTION)
    await gm.send(hit(5))
    post = await discord.posted(3)
    assert "loses 5 HP" in post.data["content"]
    assert not post.data["embeds"]

    discord.inject("reply", **UNKNOWN_INTERACTION)
    secret = await gm.send(slash("npc add", name="Lurker", hidden=True))
    await runda.prints(f"{secret.id} failed")
    assert "Lurker" not in (await gm.play(hit(1))).text
    assert len(discord.received("post")) == 3


async def test_where_the_bot_may_not_post_the_next_reply_reports_it(discord, runda):
    for channel, believed in ((1, 0), (2, payloads.MAY_POST)):
        discord.app_permissions = believed
        gm, _player, _card = await begin(discord, channel)
        discord.inject("reply", **UNKNOWN_INTERACTION)
        discord.inject("post", **MISSING_PERMISSIONS, times=bool(believed))
        lost = await gm.send(hit(5))
        await runda.prints(f"{lost.id} will be reported")

        told = (await gm.play(hit(7))).data["content"]
        assert SAVED_EARLIER in told
        assert "loses 5 HP" in told
        assert SAVED_EARLIER not in (await gm.play(hit(1))).text
        assert await has_hp(gm, 17)
    assert [call.channel_id for call in discord.received("post")] == [2]


async def test_slow_work_is_deferred_and_the_turn_ping_still_arrives(discord, runda):
    (gm, _player, _card), (_gm, player, card) = await begin(discord, 1), await begin(discord, 2)
    with locked(runda.database):
        # Each of these holds its channel for as long as a locked database is waited for.
        for _ in range(6):
            await gm.send(hit(1))
            await player.send(hit(1, "Aldis"))
        command = await gm.send(slash("next"))
        click = await player.send(button(card.buttons["End turn"]), on=card)
        thinking, updating = await command.reply(), await click.reply()

    assert (thinking.body["type"], thinking.private, updating.body["type"]) == (5, True, 6)
    for interaction, kinds in ((command, ["reply", "edit", "followup"]), (click, ["reply", "followup"])):
        turn = await interaction.later("followup")
        assert (turn.private, pings(turn), "Ogre" in turn.data["content"]) == (False, [GM], True)
        assert [call.kind for call in interaction.calls] == kinds

    await gm.play(hit(3, "Aldis"))
    followed = await command.later("followup")
    await discord.until(lambda: any("17/20" in edit.text for edit in discord.edits_of(followed)))
