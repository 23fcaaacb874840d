"""Discord's limits. The simulation refuses any message, embed, component or modal that passes its own."""

import re

import pytest
from markdown_it import MarkdownIt

from cogs.commands.fight import status
from cogs.text import escape

LANGUAGES = pytest.mark.parametrize("code", ["en", "ru", "sv"])
AWKWARD = [
    "@everyone",
    "<@&1>",
    "<@1> <#1> <t:0>",
    "**x",
    "[a](http://b)",
    "Boss {x}",
    "%s",
    "`a` ~~b~~ ||c||",
    "a\\",
    "# :smile:",
]


def localised(part, key, locale):
    return (part.get(f"{key}_localizations") or {}).get(locale, part[key])


def longest(part, key):
    return max(len(localised(part, key, locale)) for locale in ("en-US", "ru", "sv-SE"))


def size(part):
    choices = sum(longest(choice, "name") + len(str(choice["value"])) for choice in part.get("choices", ()))
    return (
        longest(part, "name")
        + longest(part, "description")
        + choices
        + sum(map(size, part.get("options", ())))
    )


def check_level(parts, locale, most):
    assert len(parts) <= most
    names = [localised(part, "name", locale) for part in parts]
    assert len(set(names)) == len(names), names
    for part, name in zip(parts, names, strict=True):
        assert re.fullmatch(r"[-_\w]{1,32}", name)
        assert name == name.lower()
        assert name not in {other["name"] for other in parts if other is not part}, name
        assert 1 <= len(localised(part, "description", locale)) <= 100, name
        assert len(part.get("choices", ())) <= 25
        assert all(len(localised(choice, "name", locale)) <= 100 for choice in part.get("choices", ()))
        check_level(part.get("options", ()), locale, 25)


@pytest.mark.parametrize("locale", ["en-US", "ru", "sv-SE"])
async def test_every_command_payload_fits(table, locale):
    tree = table.bot.tree
    payload = [await command.get_translated_payload(tree, tree.translator) for command in tree.get_commands()]
    check_level(payload, locale, 100)
    assert all(size(command) <= 8000 for command in payload)
    assert all(locale in command["description_localizations"] for command in payload if locale != "en-US")


@LANGUAGES
async def test_a_full_fight_of_long_names_and_effects_can_be_seen_by_pages(table, code):
    table.speak(code)
    gm, name = table.gm, "*" * 75 + "Ж"
    await gm("combat start", ruleset="witcher", name="_" * 80)
    await gm("npc add", name=name, count=250, hp="10000", sta="10000")
    for effect in "abc":
        await gm("effect add", target="enemies", name=effect + "~" * 79, rounds=1)
    await gm("hp", target="enemies", change="-50d6")
    await gm.press(table.cards[-1][1].buttons[-1])
    for _turn in range(20):
        card = await gm("next")
    assert f"{table.acting} ·" in card
    card, seen = await gm("status"), set()
    card = await gm.press("◀", on=card)
    for _page in range(16):
        seen.update(re.findall(r"Ж (\d+) ·", card.text))
        card = await gm.press("▶", on=card)
    assert len(seen | set(re.findall(r"Ж (\d+) ·", card.text))) == 250
    found = await gm.actor.autocomplete(table.channel, "hp", "target", f"{name} 1, ")
    assert len(found) <= 25
    assert all(len(choice["name"]) <= 100 and len(choice["value"]) <= 100 for choice in found)


@LANGUAGES
async def test_the_largest_cards_fit(table, code):
    table.speak(code)
    gm, long = table.gm, "|" * 78
    weapons = "; ".join(f'"{"w" * 77}{n}" 20d6 Swordsmanship reliability 9 ammo 9' for n in range(25))
    await gm("combat start", ruleset="witcher")
    await table.player(
        "join", name=f"{long}ЖЖ", init="=1", hp="9999", stats=f"REF 9, DEX 9, BODY 9, WILL 9, SP 9; {weapons}"
    )
    await gm("npc add", name=long, count=40, init="=5", group=True, stats="REF 9; claws 40d6 Melee ROF 4")
    for n in range(40):
        await gm("effect add", target="party", name=f"{long}{n}", rounds=9, modifiers="defence -1, attack -1")
    await gm("next")
    await gm("attack", who="enemies", target=f"{long}ЖЖ")
    assert len(table.fight.decisions) > 100
    await table.player.press(table.cards[-1][1].buttons[-2])
    await table.player("defend", with_="dodge", all_=True)
    await table.player.press(table.cards[-1][1].buttons[0])
    assert not table.fight.decisions
    await gm.press(table.cards[-1][1].buttons[-1])
    await gm("undo")
    assert (await table.player("status", name=f"{long}ЖЖ")).message.embeds


async def test_any_of_many_targets_can_be_picked_by_button(table):
    await table.gm("combat start", ruleset="d20")
    await table.player("join", name="A", init="=99")
    await table.gm("npc add", name="Rat", count=60)
    await table.gm("next")
    card, last = await table.player.more("One blow…"), table.fight.order()[-1].name
    while last not in card.options:
        card = await table.player.press("▶", on=card)
    assert f"A attacks {last}." in await table.player.choose(last, on=card)


@pytest.mark.parametrize("text", [*AWKWARD, "discord.gg/x", "1. one", "> quote", "_a_"])
def test_escaped_text_is_plain_text_and_no_link(text):
    markdown = MarkdownIt("gfm-like").parseInline(escape(text))[0].children
    assert "".join(token.content for token in markdown) == text
    assert not re.search(r"(?<!\\)[<@:]|\w\.\w", escape(text))


@pytest.mark.parametrize("name", AWKWARD)
async def test_a_name_is_shown_as_typed_and_pings_nobody(table, name):
    await table.gm("combat start", ruleset="witcher", name=name)
    cards = [
        await table.player("join", name=name),
        await table.gm("effect add", target=name, name=name, modifiers="attack +1"),
        await table.gm("next"),
        await table.player("status", name=name),
        await table.player("join", name=name),
    ]
    assert all(escape(name) in card.markdown and name in card for card in cards)
    assert [card.pings for card in cards] == [[], [], [table.player.id], [], []]
    assert await table.player.suggestions("status", "name") == [name]


async def test_details_has_every_line_and_renders_no_more_than_its_pages_need(table, monkeypatch):
    await table.gm("combat start", ruleset="d20")
    await table.gm("npc add", name="R" * 70, count=200, hp="100")
    await table.gm("damage", target="enemies", amount="1d4")
    rendered, line = [], status.line
    monkeypatch.setattr(status, "line", lambda *given: rendered.append(given) or line(*given))
    card = await table.gm.press("Details")
    assert len(rendered) < 200
    seen = card.text
    while not card.controls[-1]["disabled"]:
        seen += (await table.gm.press("▶", on=card)).text
    assert set(re.findall(r"R (\d+) loses", seen)) == {str(n) for n in range(1, 201)}
