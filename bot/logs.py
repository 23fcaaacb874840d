"""Logging that holds no secret, whichever library writes the line."""

import logging
import re

import aiohttp

from bot.settings import Settings
from cogs.discord_internals import ReconnectWebSocket

# In each, what follows the first group is secret.
SECRETS = [
    re.compile(r"(/(?:webhooks|interactions)/\d+/)[^\s/?'\"]+"),
    re.compile(r"(token\\?['\"]: ?\\?['\"])[^'\"\\]+"),
    re.compile(r"(://[^\s/:@]*:)\S+(?=@)"),
    re.compile(r"(password=)[^\s&'\"]+"),
]
HIDDEN = "[hidden]"

# Below a warning these repeat the documents that are stored, or say nothing that a host needs.
QUIET = ("aiosqlite", "alembic", "sqlalchemy", "PIL")


class Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in SECRETS:
            line = secret.sub(rf"\1{HIDDEN}", line)
        return line.replace(self._token, HIDDEN) if self._token else line


def configure(settings: Settings, *, quiet: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(settings.discord_token.get_secret_value()))
    logging.basicConfig(level=logging.WARNING if quiet else settings.log_level, handlers=[handler])
    logging.captureWarnings(True)
    for name in QUIET:
        logging.getLogger(name).setLevel(logging.WARNING)
    logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT" not in str(record.msg))
    logging.getLogger("discord.shard").addFilter(_shorten_outage)


def _shorten_outage(record: logging.LogRecord) -> bool:
    """discord.py retries the gateway every few seconds; one line for each try is enough."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, aiohttp.ClientError | OSError | ReconnectWebSocket):
        record.msg = f"{record.getMessage()} ({str(error) or 'no answer'})"
        record.args = record.exc_info = None
    return True
