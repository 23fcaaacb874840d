"""The floor: a minimal bot that saves and then replies, against which timings are compared."""

import os
import sqlite3

import discord
from discord import app_commands

ROW_BYTES = 4096


def floor_bot(file):
    """Its one command, `/floor`, makes one raw durable transaction and answers with one embed."""
    database = sqlite3.connect(file, isolation_level=None)
    database.executescript("""
        PRAGMA journal_mode = WAL;
        PRAGMA synchronous = FULL;
        CREATE TABLE state (id INTEGER PRIMARY KEY, document BLOB);
        CREATE TABLE log (id INTEGER PRIMARY KEY, document BLOB);
        INSERT INTO state VALUES (1, NULL);
    """)
    # SQLite would skip the pages of a row that is written unchanged.
    documents = [os.urandom(ROW_BYTES), os.urandom(ROW_BYTES)]
    client = discord.Client(intents=discord.Intents(guilds=True))

    @app_commands.CommandTree(client).command()
    async def floor(interaction: discord.Interaction):
        documents.reverse()
        database.execute("BEGIN IMMEDIATE")
        database.execute("UPDATE state SET document = ? WHERE id = 1", documents[:1])
        database.execute("INSERT INTO log (document) VALUES (?)", (b"next",))
        database.execute("COMMIT")
        await interaction.response.send_message(embed=discord.Embed(title="Round 1", description="Next"))

    return client
