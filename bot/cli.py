"""The `runda` command."""

import argparse
import asyncio
import logging
import sys
from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from bot import backups, logs
from bot.application import adopt
from bot.doctor import doctor
from bot.errors import Stop
from bot.event_loop import run_in_event_loop
from bot.run import run
from bot.settings import Settings
from combat.translation import ENGLISH, LANGUAGES
from models.errors import Unavailable, Unusable

logger = logging.getLogger(__name__)


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        _dispatch(arguments)
    except Stop as stop:
        print(stop, file=sys.stderr)
        return stop.exit_code
    except Unusable as fault:
        print(fault, file=sys.stderr)
        return 1
    except Unavailable as outage:
        print(f"The database is {outage.reason}. For more, run: runda doctor", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except Exception:
        logger.exception("Runda stopped on an error")  # through the log, which hides secrets
        return 1
    return 0


def _dispatch(arguments: argparse.Namespace) -> None:
    if arguments.command == "demo":
        _demo(arguments)
        return
    settings = Settings.load()
    logs.configure(settings, quiet=arguments.command is not None)
    settings.point_at_discord()
    match arguments.command:
        case "doctor":
            asyncio.run(doctor(settings))
        case "adopt":
            asyncio.run(adopt(settings))
        case "backup":
            backups.backup(settings, arguments.file)
        case "restore":
            backups.restore(settings, arguments.file)
        case "copy":
            asyncio.run(backups.copy(settings, arguments.file))
        case _:
            run_in_event_loop(run(settings))


def _demo(arguments: argparse.Namespace) -> None:
    if not find_spec("simcord"):
        raise Stop("The demo needs an extra. In Runda's folder, run: pip install '.[demo]'")
    from bot.demo import main as play

    play(arguments.port, arguments.language, arguments.ruleset)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="runda",
        description="A Discord combat bot for The Witcher TRPG and d20. With no command, runs the bot.",
        epilog="Settings come from the environment or a .env file: DISCORD_TOKEN, DATABASE_URL and others.",
    )
    parser.add_argument("--version", action="version", version=f"runda {version('runda')}")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")

    demo = commands.add_parser("demo", help="play a fight in your browser, with no token")
    demo.add_argument("--port", type=_port, help="default: any free port")
    demo.add_argument("--language", type=str.lower, choices=list(LANGUAGES), default=ENGLISH)
    demo.add_argument("--ruleset", type=str.lower, choices=["witcher", "d20"], default="witcher")

    commands.add_parser("doctor", help="check the token, the database and its migrations")

    backup = commands.add_parser("backup", help="copy the SQLite database; safe while the bot runs")
    backup.add_argument("file", type=Path, nargs="?", help="a new file or a folder (default: the database's)")

    restore = commands.add_parser("restore", help="put a backup in the place of the SQLite database")
    restore.add_argument("file", type=Path, help="the backup")

    copy = commands.add_parser("copy", help="copy a SQLite database into PostgreSQL at DATABASE_URL")
    copy.add_argument("file", type=Path, nargs="?", help="default: the one that runda creates")

    commands.add_parser("adopt", help="move the database to the Discord application of DISCORD_TOKEN")
    return parser
