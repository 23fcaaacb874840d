"""Things that happen at the same instant."""

import asyncio

from tests.wire import Discord, Process, button, slash
from tests.wire.ogre import begin, has_hp, hit


def accepted(replies):
    return [reply for reply in replies if not reply.private]


async def test_at_one_table(discord, runda):
    gm, player, card = await begin(discord)
    await asyncio.gather(gm.play(hit(5)), gm.play(hit(7)))
    assert await has_hp(gm, 18)

    clicks = await asyncio.gather(*(player.ask(button(card.buttons["End turn"]), on=card) for _ in range(2)))
    assert ["Ogre" in reply.data["content"] for reply in accepted(clicks)] == [True]
    assert sum("That turn is over" in reply.text for reply in clicks) == 1

    for channel, order in ((2001, 1), (2002, -1)):
        gm, player, _card = await begin(discord, channel)
        replies = await asyncio.gather(*(seat.ask(slash("next")) for seat in (gm, player)[::order]))
        assert ["Ogre" in reply.data["content"] for reply in accepted(replies)] == [True]
        assert "Round 1" in (await gm.ask(slash("status"))).text


async def test_a_flood_from_one_user_is_turned_away_and_the_others_play_on(discord, runda):
    gm, player, _card = await begin(discord)
    flood = [await player.send(slash("effect add", target="Ogre", name=f"Hex {n % 5}")) for n in range(300)]
    blow = await gm.play(hit(5))
    replies = [await each.answer() for each in flood]
    turned_away = sum("too many at once" in reply.text for reply in replies)
    assert turned_away + len(accepted(replies)) == len(flood)
    # Unchecked, the whole flood would have been in the channel's queue ahead of the GM.
    assert sum(reply.at < blow.at for reply in accepted(replies)) < turned_away
    await player.play(slash("next"))


async def test_two_processes_on_one_fight_lose_nothing_and_double_nothing(discord, tmp_path, postgres_url):
    async with (
        Discord() as rival,
        Process(discord, tmp_path, DATABASE_URL=postgres_url),
        Process(rival, tmp_path, DATABASE_URL=postgres_url),
    ):
        gm, player, card = await begin(discord)
        other_gm, other_player = rival.seat(gm.user), rival.seat(player.user)
        for _ in range(4):
            await asyncio.gather(*(seat.play(hit(1)) for seat in (gm, other_gm) * 3))
        await gm.play(hit(1))
        assert await has_hp(gm, 5)

        click = button(card.buttons["End turn"])
        clicks = await asyncio.gather(player.ask(click, on=card), other_player.ask(click, on=card))
        assert ["Ogre" in reply.data["content"] for reply in accepted(clicks)] == [True]

        blow = await gm.send(hit(1))
        twin = await other_gm.send(hit(1), interaction_id=blow.id)
        assert len(accepted([await blow.answer(), await twin.answer()])) == 1
        await gm.play(hit(1))
        assert await has_hp(gm, 3)
