"""The unmodified `runda` process, over real HTTP and WebSocket: stopped, killed and cut off."""

import asyncio

from tests.wire import Discord, Process, autocomplete, button
from tests.wire.kills import kill_under_load
from tests.wire.ogre import begin, has_hp, hit, locked
from tests.wire.process import RUNDA
from tests.wire.round import play


async def test_it_plays_a_round_with_a_map_in_each_language(tmp_path):
    await play(RUNDA, tmp_path)


async def test_kill_9_under_load_loses_no_answered_action_and_half_applies_none(tmp_path):
    answered, _cut_off = await kill_under_load(tmp_path, kills=3)
    assert answered >= 3


async def test_a_fight_outlives_a_dropped_gateway_and_a_kill(discord, tmp_path, url):
    async with Process(discord, tmp_path, DATABASE_URL=url) as runda:
        gm, player, card = await begin(discord)
        await discord.gateway.drop()
        await gm.play(hit(5))  # sent while the bot is away
        assert [session.resumes for session in discord.gateway.sessions] == [1]

        await runda.restart()
        offered = await gm.ask(autocomplete("hp", "target", target="Og"))
        assert offered.data["choices"][0]["name"] == "Ogre"
        assert await has_hp(gm, 25)
        assert "Ogre" in (await player.play(button(card.buttons["End turn"]), on=card)).data["content"]
        assert len(discord.received("sync")) == 1


async def test_an_interaction_delivered_twice_is_applied_once_even_across_a_restart(discord, runda):
    gm, _player, _card = await begin(discord)
    blow = await gm.send(hit(5))
    await blow.deliver()
    await blow.answer()
    await blow.deliver()
    assert await has_hp(gm, 25)
    assert len(blow.calls) == 1

    await runda.restart()
    await blow.deliver()
    await discord.until(lambda: len(blow.calls) == 2)
    # After a slow restart it looks late, and is dropped when Discord refuses to defer it.
    assert "already been done" in blow.calls[1].text or blow.calls[1].body["type"] == 5
    assert await has_hp(gm, 25)
    assert not discord.received("post")


async def test_sigterm_finishes_what_is_in_flight_and_no_log_line_holds_a_token(discord, tmp_path):
    async with Process(discord, tmp_path, LOG_LEVEL="debug") as runda:
        gm, _player, _card = await begin(discord)
        # Only a process that is still there can send the reply a second time.
        discord.inject("reply", status=429, retry_after=0.5)
        unsent = await gm.send(hit(5))
        await discord.until(lambda: unsent.calls)
        with locked(runda.database):
            unsaved = await gm.send(hit(7))
            await runda.prints(str(unsaved.id))
            stopping = asyncio.create_task(runda.stop())
            await discord.until(lambda: discord.gateway.sessions[0].socket is None)
        assert await stopping == 0
        assert [call.status for call in unsent.calls] == [429, 200]
        assert not (await unsaved.answer()).private
        assert not (tmp_path / "runda.db-wal").exists()  # the store was closed
        for secret in (discord.token, unsent.payload["token"], "Traceback"):
            assert secret not in runda.output

        await runda.start()
        assert await has_hp(gm, 18)


async def test_a_second_bot_on_one_file_is_refused_and_backup_and_doctor_are_not(discord, runda, tmp_path):
    gm, _player, _card = await begin(discord)
    (tmp_path / "link.db").symlink_to(runda.database)

    async def run_beside(*arguments, **settings):
        async with Discord() as elsewhere:
            other = Process(elsewhere, tmp_path, **settings)
            await other.spawn(*arguments)
            try:
                return await other.wait(), other.output
            finally:
                await other.kill()

    second, backup, doctor = await asyncio.gather(
        run_beside(DATABASE_URL="sqlite:///link.db"), run_beside("backup", "copy.db"), run_beside("doctor")
    )
    assert (second[0], backup[0], doctor[0]) == (1, 0, 0), (second, backup, doctor)
    assert "in use by another Runda process" in second[1]
    await gm.play(hit(5))
    await runda.restart()  # by a kill, which leaves no lock behind
    assert await has_hp(gm, 25)
