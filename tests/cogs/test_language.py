import ast
import re
from collections import defaultdict
from string import Formatter

import pytest

from cogs.language import language
from combat.engine.events import CoreEvent
from combat.rulesets import RULESETS
from combat.sheets.stats import read_sheet
from combat.text import _, ngettext
from combat.translation import ENGLISH, LANGUAGES, file_names, read_file
from tests.catalogue import COMMON, ROOT, used_strings

TRANSLATED = pytest.mark.parametrize("code", [code for code in LANGUAGES if code != ENGLISH])


def key(context, message):
    return context, message if isinstance(message, str) else message[0]


def entries(code):
    return [entry for name in file_names(code) for entry in read_file(code, name) if entry.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def blanks(text):
    return {name for _literal, name, _spec, _conversion in Formatter().parse(text) if name}


@pytest.fixture(scope="module")
def used():
    return used_strings()


@TRANSLATED
def test_the_catalogues_hold_every_string_and_no_other(code, used):
    translated = {key(entry.context, entry.id) for entry in entries(code) if all(forms(entry.string))}
    assert used.keys() - translated == set()
    assert translated - used.keys() == set()


@TRANSLATED
def test_a_string_stands_once_in_the_file_of_the_folder_that_uses_it(code, used):
    """One that several folders use is in common.po, unless each game has its own word for it."""
    found = defaultdict(dict)
    for name in file_names(code):
        for entry in read_file(code, name):
            found[key(entry.context, entry.id)][name] = entry.string
    for string, files in used.items():
        by_file = found[string]
        games_differ = len(set(by_file.values())) > 1 and files <= RULESETS.keys()
        assert by_file.keys() == (files if len(files) == 1 or games_differ else {COMMON}), string


@TRANSLATED
def test_a_translation_keeps_its_blanks_and_the_commands_it_names(code):
    for entry in entries(code):
        english = forms(entry.id)[-1]
        for form in forms(entry.string):
            assert blanks(form) == blanks(english), form
            assert sorted(re.findall(r"`/[^`]+`", form)) == sorted(re.findall(r"`/[^`]+`", english)), form


def test_no_phrase_hides_in_an_f_string_where_extraction_would_miss_it():
    for path in (path for package in ("bot", "cogs", "combat") for path in (ROOT / package).rglob("*.py")):
        strings = (
            node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.JoinedStr)
        )
        calls = [node for string in strings for node in ast.walk(string) if isinstance(node, ast.Call)]
        assert not {getattr(call.func, "id", "") for call in calls} & {"_", "N_", "ngettext"}, path


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", ["1 round", "2 rounds", "5 rounds", "11 rounds", "21 rounds"]),
        ("ru", ["1 раунд", "2 раунда", "5 раундов", "11 раундов", "21 раунд"]),
        ("sv", ["1 runda", "2 rundor", "5 rundor", "11 rundor", "21 rundor"]),
    ],
)
def test_plurals(code, expected):
    assert [language(code)(ngettext("{n} round", "{n} rounds", n)) for n in (1, 2, 5, 11, 21)] == expected


def test_each_game_has_its_own_word_for_stunned():
    assert [language("ru", game).gettext("stunned") for game in ("witcher", "d20")] == [
        "дезориентация",
        "оглушение",
    ]


def test_a_message_names_commands_as_the_reader_sees_them():
    assert "`/бой начать`" in language("ru")(
        _("There is no fight in this channel. Start one with `/combat start`.")
    )


def test_no_game_has_a_fact_that_shadows_the_engines():
    for rules in RULESETS.values():
        assert not rules.event_kinds.__members__.keys() & CoreEvent.__members__.keys()


@pytest.mark.parametrize("code", ["en", "ru", "sv"])
async def test_the_stats_in_help_can_be_typed_as_they_stand(table, code):
    table.speak(code)
    witcher, d20 = re.findall(r"^`(.*;.*)`$", (await table.gm("help")).markdown, re.MULTILINE)
    assert read_sheet(witcher, RULESETS["witcher"].vocabulary).numbers["SP"] == 5
    assert read_sheet(d20, RULESETS["d20"].vocabulary).weapons[0].bonuses == (7, 2)


async def test_public_cards_use_the_fights_language_and_private_ones_the_users(table):
    table.gm.language, table.player.language = "ru", "sv"
    await table.gm("combat start", ruleset="witcher")
    assert "Geralt вступает в бой" in await table.player("join", name="Geralt")
    assert "Bara SL kan börja striden." in await table.player("next")
    assert "Slå initiativ" in await table.player("status")
    await table.gm("combat options", language="en")
    assert "Round 1" in await table.gm("next")


async def test_options_can_be_typed_in_any_language(table):
    await table.gm("combat start", ruleset="witcher")
    await table.gm("npc add", name="Ghoul", init="=1")
    await table.player("join", name="Geralt", init="=9")
    await table.gm("next")
    assert "strong −3" in await table.player("attack", target="ghoul", style="СИЛЬНАЯ")
    assert "Ghoul: stunned" in await table.gm("effect add", target="враги", name="Дезориентация")


async def test_a_word_between_two_examples_keeps_its_spaces(table):
    assert "`4d6kh3` or `1d10! + 8 to hit`" in await table.gm("roll", dice="?!")
