import pytest

from bot.doctor import doctor
from bot.settings import Settings, default_database
from tests.models.databases import sql


async def test_a_new_host_is_well_and_nothing_is_made(discord, capsys):
    await doctor(Settings.load())
    assert capsys.readouterr().out.count("ok  ") == 2
    assert not default_database().parent.exists()
    assert not discord.received("sync")


async def test_every_fault_is_reported_in_one_run(discord, host, url, store, capsys):
    host(DATABASE_URL=url)
    await doctor(Settings.load())
    assert "Migrations are up to date" in capsys.readouterr().out

    host(DISCORD_TOKEN="stale")
    await sql(url, "UPDATE alembic_version SET version_num = 'future'")
    with pytest.raises(SystemExit, match="1"):
        await doctor(Settings.load())
    printed = capsys.readouterr().out
    assert "FAIL  Token: Discord rejected" in printed
    assert "newer Runda" in printed


@pytest.mark.parametrize(
    ("field", "advice"),
    [("interactions_endpoint_url", "Interactions Endpoint URL"), ("bot_require_code_grant", "Code Grant")],
)
async def test_portal_settings_that_silence_a_bot(discord, capsys, field, advice):
    discord.application[field] = "set"
    with pytest.raises(SystemExit):
        await doctor(Settings.load())
    assert advice in capsys.readouterr().out
