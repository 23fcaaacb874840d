import discord
import pytest

from bot.reminders import remind
from combat.engine import actions
from combat.service import Request
from tests.cogs.library.helpers import GERALT, database, save

HOUR = 3600


@pytest.fixture
def admin(table):
    return table.seat("admin", manager=True)


async def reminders(table, hours):
    """What is posted when so long has passed since the last interaction."""
    now = int(discord.utils.snowflake_time(table.cards[-1][1].message.id).timestamp())
    already = len(table.env.http_requests)
    await remind(table.bot, now + int(hours * HOUR))
    posts = [r.json for r in table.env.http_requests[already:] if r.method == "POST"]
    return [(post["content"], list(map(int, post["allowed_mentions"]["users"]))) for post in posts]


async def test_anyone_may_look_and_only_a_manager_change(table, admin):
    assert "Manage Server" in await table.gm("settings", ruleset="d20")
    await admin("settings", ruleset="d20", language="sv", npcs="numbers", open_dice=True)
    await table.restart()
    assert "Default game: Third-edition d20" in await table.player("settings")
    await table.gm("combat start")
    await table.gm("npc add", name="Orc", hp="12")
    await table.player("join", name="Tordek", dice="17")
    assert (table.fight.ruleset, table.fight.language, table["Tordek"].place.count) == ("d20", "sv", 17)
    assert "12/12" in await table.player("status")
    card = await admin("settings", ruleset="-")
    assert "Default game: No default" in card
    assert "Svenska" in card


async def test_the_gm_role_can_be_set_and_cleared(table, admin):
    role = table.guild.create_role("GMs")
    await admin("settings", gm_role=role)
    assert "GM role" in await table.gm("combat start", ruleset="d20")
    assert not (await table.seat("keeper", roles=[role])("combat start", ruleset="d20")).private
    assert "start a fight: Anyone" in await admin("settings", gm_role=table.guild.default_role)


@pytest.fixture
async def waiting(table, admin):
    await admin("settings", reminder_hours=2)
    await table.gm("combat start", ruleset="witcher")
    await table.player("join", name="Geralt", init="=20")
    await table.gm("npc add", name="Striga", init="=10", hidden=True)
    await table.gm("next")
    return table


async def test_one_reminder_for_each_wait_through_a_restart(waiting):
    table, player = waiting, waiting.player.id
    assert await reminders(table, 1.9) == []
    await table.restart()
    assert await reminders(table, 2.1) == [(f"⏰ The fight is waiting for **Geralt**. <@{player}>", [player])]
    await table.restart()
    assert await reminders(table, 50) == []


async def test_a_reminder_does_not_name_the_hidden(waiting):
    await waiting.player("next")
    gm = waiting.gm.id
    assert await reminders(waiting, 3) == [(f"⏰ The fight is waiting for the GM. <@{gm}>", [gm])]


async def test_the_one_who_has_to_defend_is_reminded(waiting):
    await waiting.player("next")
    await waiting.gm("attack", target="Geralt")
    [(_text, pinged)] = await reminders(waiting, 3)
    assert pinged == [waiting.player.id]


async def test_no_reminder_once_they_are_turned_off(waiting, admin):
    await admin("settings", reminder_hours=0)
    assert await reminders(waiting, 3) == []


async def test_another_shards_reminder_is_left_to_it(waiting, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(waiting.bot, "serves", lambda _guild: False)
        assert await reminders(waiting, 3) == []
    assert len(await reminders(waiting, 3)) == 1


async def test_nothing_is_sent_where_the_bot_may_not_post(table, admin):
    muted = {table.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    table.channel = table.guild.create_text_channel("quiet", overwrites=muted)
    await admin("settings", reminder_hours=1)
    await table.gm("combat start", ruleset="d20")
    await table.player("join")
    await table.gm("next")
    assert await reminders(table, 3) == []


async def test_a_reminder_reaches_a_thread_that_was_archived(table, admin):
    await admin("settings", reminder_hours=1)
    parent = table.bot.get_channel(table.channel.id)
    thread = await parent.create_thread(name="side", type=discord.ChannelType.public_thread)
    [table.channel] = table.channel.threads
    await table.gm("combat start", ruleset="d20")
    await table.player("join", name="Tordek")
    await table.gm("next")
    await thread.edit(archived=True)
    await table.env.settle()
    assert table.bot.get_channel(thread.id) is None
    player = table.player.id
    assert await reminders(table, 3) == [(f"⏰ The fight is waiting for **Tordek**. <@{player}>", [player])]
    assert table.env.http_requests[-1].path.endswith(f"/channels/{thread.id}/messages")


def is_stored(table, user):
    """As a number, or inside a document."""
    with database(table) as stored:
        dump = "\n".join(stored.iterdump())
    return str(user) in dump or str(user).encode().hex().upper() in dump


async def test_a_fight_plays_on_while_its_log_is_rewritten(table, monkeypatch):
    await table.gm("combat start", ruleset="d20")
    await table.player("join", name="Tordek", hp="20")
    store, service = table.bot.store, table.bot.service
    read, locked = store.log_pages, []
    hit = Request(table.cards[-1][1].message.id + 1, table.guild.id, table.channel.id, table.player.id)

    async def interrupted(fight, since):
        async for page in read(fight, since):
            yield page
        locked.append(service.channels.lock(hit.channel).locked())
        if locked == [False]:
            await service.act(hit, actions.ChangePool(target="Tordek", change="-5"))

    monkeypatch.setattr(store, "log_pages", interrupted)
    await table.player("forget")
    await table.player.press("Delete everything")
    assert locked == [False, True]
    assert (table["Tordek"].hp.value, table["Tordek"].owner) == (15, table.gm.id)
    assert not is_stored(table, table.player.id)


async def test_forgetting_a_user_leaves_no_trace_and_other_fights_go_on(table):
    await save(table.player, "character create", "Geralt", GERALT)
    await save(table.player, "bestiary add", "Striga", "not stats")
    await save(table.other, "character create", "Yen", "REF 5")
    theirs = table.guild.create_text_channel("theirs")
    await table.player("combat start", channel=theirs, ruleset="witcher")
    await table.other("join", channel=theirs)
    await table.gm("combat start", ruleset="witcher")
    await table.player("join")
    await table.gm("next")
    await table.player("forget")
    await table.player.press("Cancel")
    assert "Geralt" in await table.player("character list")

    await table.player("forget")
    await table.player.press("Delete everything")
    assert not is_stored(table, table.player.id)
    assert "You have no characters" in await table.player("character list")
    assert "no fight" in await table.other("status", channel=theirs)
    assert "Yen: a saved character." in await table.other("join")
    for command in ("next", "undo", "undo", "undo", "undo", "redo"):
        assert not (await table.gm(command)).private
    assert table["Geralt"].owner == table.gm.id
