"""Everything Discord: commands, buttons, cards and translations."""

from discord.ext.commands import AutoShardedBot, Bot

from cogs.commands.bestiary import Bestiary
from cogs.commands.characters import Characters
from cogs.commands.checks import Checks
from cogs.commands.combat import Combat
from cogs.commands.encounters import Encounters
from cogs.commands.fighting import Fighting
from cogs.commands.general import General
from cogs.commands.map import Map
from cogs.commands.odds import Odds
from cogs.commands.roster import Roster
from cogs.commands.settings import Settings
from cogs.commands.status import Status
from cogs.commands.tracking import Tracking
from cogs.desk import Desk
from cogs.language import Translator
from cogs.table import Table
from combat.service import Service

COGS = (
    Combat,
    Roster,
    Tracking,
    Status,
    Fighting,
    Checks,
    Odds,
    Map,
    Characters,
    Bestiary,
    Encounters,
    Settings,
    General,
)


async def install(bot: Bot | AutoShardedBot, service: Service, *, refresh_delay: float) -> Desk:
    desk = Desk(service)
    table = Table(desk, refresh_delay)
    for cog in COGS:
        await bot.add_cog(cog(table))
    bot.add_listener(desk.on_interaction)
    bot.tree.error(desk.on_command_error)
    await bot.tree.set_translator(Translator())
    return desk
