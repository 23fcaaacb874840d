"""A bot that answers every command with the card in a file, and does nothing else."""

import json
import os
import sys
from pathlib import Path

import discord
import yarl
from discord import Interaction, app_commands

discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
CARDS = json.loads(Path(sys.argv[1]).read_text())
client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None, guild_ready_timeout=0.1)
tree = app_commands.CommandTree(client)


async def answer(interaction):
    card = CARDS[interaction.command.name]
    view = discord.ui.View(timeout=None)
    for row in card["components"]:
        for item in row["components"]:
            view.add_item(discord.ui.Button(label=item["label"], custom_id=item["custom_id"]))
    view.stop()
    embed = discord.Embed.from_dict(card["embeds"][0])
    await interaction.response.send_message(card["content"], embed=embed, view=view)


@tree.command(name="next")
async def next_turn(interaction: Interaction):
    await answer(interaction)


@tree.command()
async def attack(interaction: Interaction, target: str):
    await answer(interaction)


@tree.command()
async def hp(interaction: Interaction, target: str, change: str):
    await answer(interaction)


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
