"""Characters that reorder a line or can't be seen never reach a message, whichever way they came in."""

import pytest

from cogs.controls.buttons import button, menu
from cogs.language import language
from cogs.text import escape

REVERSE = "\N{RIGHT-TO-LEFT OVERRIDE}"


@pytest.mark.parametrize("hidden", [REVERSE, "\N{ZERO WIDTH SPACE}", "\N{RIGHT-TO-LEFT ISOLATE}", "\x00"])
def test_text_and_labels_drop_them(hidden):
    text, english = f"sw{hidden}ord", language("en")
    assert escape(text) == button(english, text, "id")["label"] == "sword"
    assert menu(english, text, "id", [(text, "1")])["options"][0]["label"] == "sword"


def test_a_break_still_parts_words_and_a_label_is_never_empty():
    assert escape("a\nb\tc") == "a b c"
    assert button(language("en"), REVERSE, "id")["label"] == "?"


@pytest.mark.parametrize("emoji", ["\u26a0\ufe0f", "\U0001f9d9\u200d\u2642\ufe0f"])
def test_an_emoji_stays_whole(emoji):
    assert escape(f"{emoji}{REVERSE} a\u200db") == f"{emoji} ab"


async def test_the_label_of_a_roll(table):
    assert "to hit: " in (await table.gm("roll", dice=f"1d6 # to {REVERSE}hit")).markdown


async def test_the_name_of_a_weapon_and_a_refused_word(table):
    await table.gm("combat start", ruleset="d20")
    await table.player("join", name="A", hp="30", stats=f"AC 16; sw{REVERSE}ord +7 1d8")
    assert "sword" in (await table.gm("status", name="A")).markdown
    assert REVERSE not in str(await table.player.suggestions("attack", "weapon"))
    assert "“Nobody”" in (await table.gm("status", name=f"No{REVERSE}body")).markdown
