"""The unmodified `runda` process, over real HTTP and WebSocket."""

from tests.wire import Discord, Process, autocomplete, slash
from tests.wire.process import RUNDA
from tests.wire.round import GM, play, play_round, public_card


async def test_it_plays_a_round_in_each_language(tmp_path):
    await play(RUNDA, tmp_path)


async def test_a_fight_outlives_a_dropped_gateway_and_a_kill(tmp_path, url):
    async with Discord() as discord, Process(discord, tmp_path, DATABASE_URL=url) as runda:
        await play_round(discord)
        gm = discord.seat(GM)
        await discord.gateway.drop()
        await public_card(gm, slash("npc add", name="Hag"))
        assert [session.resumes for session in discord.gateway.sessions] == [1]

        await runda.restart()
        offered = await gm.ask(autocomplete("hp", "target", target="Ha"))
        assert offered.data["choices"][0]["name"].startswith("Hag")
        assert len(discord.received("sync")) == 1


async def test_sigterm_finishes_what_is_in_flight_and_no_log_line_holds_a_token(tmp_path):
    async with Discord() as discord, Process(discord, tmp_path, LOG_LEVEL="debug") as runda:
        # Only a process that is still there can send the reply a second time.
        discord.inject("reply", status=429, retry_after=0.5)
        starting = await discord.seat().send(slash("combat start", ruleset="witcher"))
        await discord.until(lambda: starting.calls)
        assert await runda.stop() == 0
        assert [call.status for call in starting.calls[:2]] == [429, 200]

        assert "INTERACTION_CREATE" in runda.output
        for secret in (discord.token, starting.payload["token"], "Traceback"):
            assert secret not in runda.output
        assert not (tmp_path / "runda.db-wal").exists()  # the store was closed
