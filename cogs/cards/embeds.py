"""What every embed shares: its colour, and Discord's limits in characters."""

import discord

COLOUR = discord.Colour(0xB8863B)
MAX_DESCRIPTION = 4096
MAX_FIELD = 1024
MAX_ALT_TEXT = 1024
