"""A Discord on loopback that runs the unmodified `runda` process. Needs only aiohttp.

async with Discord() as discord, Process(discord, folder) as runda:
    gm = discord.seat(user=1)
    reply = await gm.ask(slash("combat start", ruleset="witcher"))
    await gm.ask(button(reply.custom_ids[0]), on=reply)
    await runda.restart()
"""

from tests.wire.inputs import autocomplete, button, modal, select, slash, with_file, with_member
from tests.wire.process import Process
from tests.wire.server import Discord

__all__ = [
    "Discord",
    "Process",
    "autocomplete",
    "button",
    "modal",
    "select",
    "slash",
    "with_file",
    "with_member",
]
