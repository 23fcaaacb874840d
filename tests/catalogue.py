"""Every string that has to be in the catalogues, and the file that it belongs in."""

from collections import defaultdict
from itertools import chain
from pathlib import Path

from babel.messages.extract import extract_from_file
from discord import app_commands

from cogs import COGS
from cogs.language import COMMAND, OPTION, TOP_LEVEL
from combat.rulesets import RULESETS
from combat.sheets.abilities.built_in import lines_by_name
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.importing.csv_cells import Column
from combat.translation import ENGLISH, LANGUAGES

ROOT = Path(__file__).parent.parent
COMMON = "common"
# The file for the strings of each folder. The first that fits counts.
FILES = {
    **{f"combat/{game}/importers": "imports" for game in RULESETS},
    "combat/sheets/importing": "imports",
    **{f"combat/{folder}/abilities": "abilities" for folder in ("engine", "sheets", "sheets/grammar")},
    **{f"combat/{game}": game for game in RULESETS},
    "combat": COMMON,
    "cogs": "discord",
    "bot/demo": "demo",
    "bot": "discord",
}


def used_strings():
    """For each context and English string, the files of the folders that use it."""
    used = defaultdict(set)
    for file, context, message in source_strings():
        used[context, message if isinstance(message, str) else message[0]].add(file)
    for key in command_strings():
        used[key].add(FILES["cogs"])
    for file, key in sheet_strings():
        used[key].add(file)
    return dict(used)


def sheet_strings():
    """The strings that are data, and so have no `_()` to find them by."""
    yield from ((COMMON, ("keyword", word.value)) for word in Keyword)
    yield from ((COMMON, ("column", column.value)) for column in Column)
    for game, rules in RULESETS.items():
        for creature in chain(*rules.formats.ready_made(ENGLISH)):
            sheet = creature.sheet
            yield from (
                (game, ("name", each.name))
                for each in (creature, *sheet.weapons, *sheet.armour, *sheet.abilities)
            )
    feats = lines_by_name((ROOT / "combat/d20/data/feats.txt").read_text("utf-8"))
    yield from (("d20", ("name", name)) for name in feats)
    yield from (("witcher", ("name", name)) for name in RULESETS["witcher"].vocabulary.built_ins())


def source_strings():
    for package in ("bot", "cogs", "combat"):
        for path in sorted((ROOT / package).rglob("*.py")):
            file = next(file for folder, file in FILES.items() if path.is_relative_to(ROOT / folder))
            for _line, message, _comments, context in extract_from_file("python", path):
                yield file, context, message


def commands():
    """Groups as well as the commands in them."""
    for cog in COGS:
        for top in cog.__cog_app_commands__:
            yield top
            yield from top.walk_commands() if isinstance(top, app_commands.Group) else ()


def command_strings():
    yield TOP_LEVEL, "use"
    for command in commands():
        yield COMMAND, command.name
        yield None, command.description
        for parameter in getattr(command, "parameters", ()):
            yield OPTION, parameter.display_name
            yield None, parameter.description
            yield from ((None, c.name) for c in parameter.choices if c.name not in LANGUAGES.values())
