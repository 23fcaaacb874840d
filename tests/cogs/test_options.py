"""Each option of each command, in each game, changes the result or is refused."""

import json
import re
from random import Random

import msgspec
import pytest

from cogs.language import language
from combat.engine import actions
from combat.engine.questions import NeedsText
from combat.refusals import Refusal
from combat.rulesets import RULESETS
from tests.catalogue import commands
from tests.cogs.option_examples import EXAMPLES, SHEETS, Example, set_the_table, state, undo_all
from tests.game import Game

COMMANDS = {c.qualified_name: c for c in commands() if getattr(c, "parameters", None)}


async def result(table, command, example, game, options, *, first=False):
    """All that comes of the command. The table is then put back as it was."""
    before = table.fight
    for seat, step, given in example.before if first or example.after is undo_all else example.between:
        await getattr(table, seat)(step, **for_game(table, given, game))
    table.dice.random = Random(3)
    seat = table.manager if command == "settings" else table.gm
    if example.elsewhere:
        options = {**options, "channel": table.guild.create_text_channel("elsewhere")}
    card = await seat(command, **for_game(table, options, game))
    if card.message:
        files = [await file.read() for file in card.message.attachments]
        shown = [card.text, card.private, [c.get("custom_id") for c in card.controls], card.buttons, files]
    else:
        shown = card.form
    after = msgspec.to_builtins(state(table.fight))
    await example.after(table, before)
    seen = json.dumps([shown, after], default=repr).replace(str(table.player.id), "player")
    refused = bool(card.message and card.private and not (card.message.embeds or card.controls or files))
    refused = refused and not card.text.startswith("🎲")
    return re.sub(
        r'[0-9a-f]{15,}(:\d+)?|"(serial|stamp)": \d+|"(id|first)":? ?-?\d+|Dice were entered from the table',
        "",
        seen,
    ), refused


def for_game(table, options, game):
    chosen = {name: value[game] if isinstance(value, dict) else value for name, value in options.items()}
    return {name: value(table) if callable(value) else value for name, value in chosen.items()}


def test_every_option_has_an_example():
    options = {(name, p.display_name) for name, command in COMMANDS.items() for p in command.parameters}
    assert options == {(name, option) for name, example in EXAMPLES.items() for option in example.options}


@pytest.mark.parametrize("game", RULESETS)
@pytest.mark.parametrize("command", EXAMPLES)
async def test_each_option_changes_the_result_or_is_refused(table, command, game):
    await set_the_table(table, game)
    usual, ignored, refusals = {}, [], []
    for option, value in EXAMPLES[command].options.items():
        example = EXAMPLES[command]
        if isinstance(value, Example):
            example, value = value, value.options[option]
        if id(example) not in usual:
            usual[id(example)] = await result(table, command, example, game, example.base, first=True)
        given, refused = await result(table, command, example, game, {**example.base, option: value})
        if refused:
            refusals.append(option)
        elif given == usual[id(example)][0]:
            ignored.append(option)
    assert ignored == []
    assert refusals == EXAMPLES[command].refused.get(game, []), table.cards[-3:]


def outcome(ruleset, action):
    game = Game(ruleset, seed=1)
    stats = SHEETS[ruleset] + ("; Str 10" if ruleset == "d20" else "")
    game.hero("Hero", stats)
    game.hero("Friend", stats, init=5)
    game.npc("Foe", stats, count=2)
    game.next()
    for condition in {
        "witcher": ("bleeding", "cracked ribs", "scar", "poisoned", "frozen", "grappled"),
        "d20": (),
    }[ruleset]:
        game.effect("Hero", condition)
    try:
        game.do(action)
    except NeedsText as form:
        return form.fields
    except Refusal as refusal:
        return language("en")(refusal.why)
    return game.events


@pytest.mark.parametrize(
    ("ruleset", "deed"),
    [(key, str(deed)) for key, rules in RULESETS.items() for deed in rules.choices["action"]],
)
def test_no_deed_of_act_ignores_an_option(ruleset, deed):
    plain = actions.Act(action=deed, who="Hero", force=True)
    base = {
        "give first aid": {"detail": "bleeding"},
        "treat a wound": {"detail": "scar"},
        **{each: {"target": "Foe 1"} for each in ("grapple", "trip", "disarm", "bull rush")},
        "escape": {"target": "Foe 1"},
        "ready": {"detail": "a door opens"},
        "change weapon": {"weapon": 2},
    }
    plain = msgspec.structs.replace(plain, **base.get(deed, {}))
    for option in (
        {"target": "Friend"},
        {"detail": "cracked ribs"},
        {"modifier": 2},
        {"luck": 1},
        {"extra": True, "force": False},
    ):
        given, usual = outcome(ruleset, msgspec.structs.replace(plain, **option)), outcome(ruleset, plain)
        assert isinstance(given, str) or given != usual, option
