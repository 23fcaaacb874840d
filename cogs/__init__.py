"""Everything Discord: commands, buttons, cards and translations."""

from discord.ext.commands import AutoShardedBot, Bot

from cogs.commands.fight.abilities import Abilities
from cogs.commands.fight.actions import Actions
from cogs.commands.fight.auto import Auto
from cogs.commands.fight.checks import Checks
from cogs.commands.fight.combat import Combat
from cogs.commands.fight.map import Map
from cogs.commands.fight.odds import Odds
from cogs.commands.fight.roster import Roster
from cogs.commands.fight.status import Status
from cogs.commands.fight.tracking import Tracking
from cogs.commands.general import General
from cogs.commands.library.abilities import SavedAbilities
from cogs.commands.library.bestiary import Bestiary
from cogs.commands.library.characters import Characters
from cogs.commands.library.encounters import Encounters
from cogs.commands.library.party import Party
from cogs.commands.settings import Settings
from cogs.interactions.dispatcher import InteractionDispatcher
from cogs.interactions.live_trackers import LiveTrackers
from cogs.interactions.presenter import ActionPresenter
from cogs.interactions.tasks import BackgroundTasks
from cogs.language import Translator
from cogs.routes import route_table
from combat.service import Service

COGS = (
    Combat,
    Roster,
    Tracking,
    Status,
    Actions,
    Abilities,
    Auto,
    Checks,
    Odds,
    Map,
    Characters,
    Party,
    Bestiary,
    Encounters,
    SavedAbilities,
    Settings,
    General,
)


async def install(
    bot: Bot | AutoShardedBot, service: Service, *, refresh_delay: float
) -> InteractionDispatcher:
    """Adds the cogs to a bot. `refresh_delay` is the seconds that a live tracker waits before an edit."""
    tasks = BackgroundTasks()
    live_trackers = LiveTrackers(service, tasks, refresh_delay)
    dispatcher = InteractionDispatcher(tasks, live_trackers)
    presenter = ActionPresenter(service, live_trackers)
    for cog in COGS:
        await bot.add_cog(cog(service, dispatcher, presenter))
    dispatcher.routes = route_table(bot, dispatcher, presenter)
    bot.add_listener(dispatcher.on_interaction)
    bot.tree.error(dispatcher.on_command_error)
    await bot.tree.set_translator(Translator())
    return dispatcher
