"""Errors that stop the program with a short message that says what to do, and no traceback."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

PORTAL = "https://discord.com/developers/applications"
NO_TOKEN = (
    "DISCORD_TOKEN is not set.\n"
    f"Open {PORTAL}, choose New Application, then Bot, then Reset Token.\n"
    "Save the line DISCORD_TOKEN=your-token in a file named .env in this folder.\n"
    "To try Runda without a token, run: runda demo"
)
BAD_TOKEN = (
    "Discord rejected DISCORD_TOKEN.\n"
    f"Open {PORTAL}, choose your application, then Bot, then Reset Token, and use the new one.\n"
    "The client secret and the public key are not the token."
)
GATEWAY_REFUSALS = {
    4004: BAD_TOKEN,
    4010: "Discord refused these shards. Check SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for its shards. Set SHARD_COUNT to one for each 1,000 servers.",
}


class Stop(Exception):
    """Trying again will not help until the host changes something."""

    exit_code = 2


class Unreachable(Stop):
    """Trying again later may help."""

    exit_code = 1


@contextmanager
def talking_to_discord() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise Stop(BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        raise Stop(GATEWAY_REFUSALS.get(error.code, f"Discord closed the connection: {error.code}")) from None
    except discord.HTTPException as error:
        answer = " ".join(str(error).split())[:300]
        raise Unreachable(
            f"Discord answered {answer}\nSee https://discordstatus.com and try again."
        ) from None
    except (aiohttp.ClientError, OSError) as error:
        raise Unreachable(
            f"Cannot reach Discord: {str(error) or 'no answer'}\n"
            "Check the internet connection, and DISCORD_API_URL if you have set it."
        ) from None
