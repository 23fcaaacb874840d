"""Every string that has to be in the catalogues."""

from pathlib import Path

from babel.messages.extract import extract_from_file
from discord import app_commands

from cogs import COGS
from cogs.language import COMMAND, LANGUAGES, OPTION

ROOT = Path(__file__).parent.parent


def source_strings():
    for package in ("bot", "cogs", "combat"):
        for path in sorted((ROOT / package).rglob("*.py")):
            for _line, message, _comments, context in extract_from_file("python", path):
                yield context, message


def commands():
    """Groups as well as the commands in them."""
    for cog in COGS:
        for top in cog.__cog_app_commands__:
            yield top
            yield from top.walk_commands() if isinstance(top, app_commands.Group) else ()


def command_strings():
    for command in commands():
        yield COMMAND, command.name
        yield None, command.description
        for parameter in getattr(command, "parameters", ()):
            yield OPTION, parameter.display_name
            yield None, parameter.description
            yield from ((None, c.name) for c in parameter.choices if c.name not in LANGUAGES.values())
