"""The ability language: what it reads, what it refuses, and that it prints back as it reads."""

import re
from pathlib import Path
from random import Random

import pytest

from cogs.language import language
from combat.d20.sheet.vocabulary import VOCABULARY as D20
from combat.refusals import Refusal
from combat.sheets.model import Part
from combat.sheets.stats import read_effect, read_sheet, validated_sheet, write_sheet
from combat.sheets.vocabulary import Clause
from combat.translation import LANGUAGES
from combat.witcher.sheet.vocabulary import VOCABULARY as WITCHER
from tests.combat.random_abilities import random_ability

GAMES = pytest.mark.parametrize("vocabulary", [WITCHER, D20], ids=["witcher", "d20"])


def refusal(text, vocabulary):
    with pytest.raises(Refusal) as refused:
        read_sheet(text, vocabulary)
    return language("en", vocabulary.ruleset).plain(refused.value.why)


@GAMES
def test_any_ability_prints_and_reads_back_the_same_in_each_language(vocabulary):
    random = Random(0)
    for _ability in range(150):
        sheet = read_sheet(random_ability(random, vocabulary), vocabulary)
        assert validated_sheet(sheet, vocabulary) == sheet
        for code in LANGUAGES:
            assert read_sheet(write_sheet(sheet, vocabulary, code), vocabulary) == sheet


def test_every_example_in_the_manual_is_read_by_a_game():
    page = (Path(__file__).parents[3] / "docs" / "abilities.md").read_text("utf-8")
    lines = [line for block in re.findall(r"```\n(.*?)```", page, re.DOTALL) for line in block.splitlines()]
    assert len(lines) > 15
    for line in (each for each in lines if not each.startswith("/")):
        vocabulary = WITCHER if re.search("cost|sign|Athletics", line) else D20
        assert read_sheet(line, vocabulary).abilities


@GAMES
@pytest.mark.parametrize("code", LANGUAGES)
def test_the_examples_in_a_refusal_are_clauses(vocabulary, code):
    reader = language(code, vocabulary.ruleset)
    cost = "cost 1-7, " if vocabulary is WITCHER else ""
    for kind, examples in vocabulary.clause_examples.items():
        for clause in reader.plain(examples).split("; "):
            if kind is Clause.EFFECT:
                assert any(read_effect(clause, vocabulary))
            else:
                price = cost if kind is Clause.RESULT else ""
                assert read_sheet(f"ability X: {price}{clause}, effect Y (attack +1)", vocabulary).abilities
    assert read_sheet(reader.plain(vocabulary.examples[Part.ABILITIES]), vocabulary).abilities


@pytest.mark.parametrize(
    ("vocabulary", "typed", "clean"),
    [
        (D20, "spell Ray ranged touch +5 4d6 fire", "spell Ray: ranged touch +5, 4d6 fire"),
        (D20, "SPELL Ray:RANGED TOUCH +5 ,4D6 Fire.", "spell Ray: ranged touch +5, 4d6 fire"),
        (
            D20,
            "spell Zap: 20 ft burst, 6d6 fire damage, Reflex save DC: 14 half",
            "spell Zap: burst 4m, Ref DC 14 half, 6d6 fire",
        ),
        (D20, "spell Zap: 1d6/level fire, max 10", "spell Zap: 1d6 fire per level max 10"),
        (
            D20,
            "spell Cause Fear Will DC 13 negates shaken for 3 rounds",
            "spell Cause Fear: Will DC 13, shaken 3 rounds",
        ),
        (D20, "spell Hex: shaken and sickened 3 rounds", "spell Hex: shaken 3 rounds, sickened 3 rounds"),
        (D20, "spell Aid: attack +1 morale, 1 minute", "spell Aid: effect Aid (attack +1 morale) 1 minute"),
        (D20, "ability Gore: 3 per day, 1d6", "ability Gore: 3/day, 1d6"),
        (D20, "spell Zap 1d6, Will +4, undead", "Will +4, undead; spell Zap: 1d6"),
        (D20, "spell A: 1d6, spell B: 1d8", "spell A: 1d6; spell B: 1d8"),
        (
            WITCHER,
            "sign Igni: STA 1–7, 1d6 per STA fire, 50% burning",
            "spell Igni: cost 1-7, 1d6 fire per STA, burning 50%",
        ),
        (WITCHER, "spell Sting dodge 1d6 poison", "spell Sting: dodge, 1d6, poisoned"),
        (WITCHER, "note Afraid of fire, and of bells", 'note "Afraid of fire, and of bells"'),
        (
            WITCHER,
            "знак Огонь: стоимость 1-7, конус 2м, уклонение, 1к6 огонь за ВЫН",
            "spell Огонь: cost 1-7, cone 2m, dodge, 1d6 fire per STA",
        ),
        (
            D20,
            "förmåga Etter: vid träff med gadd, gift, Fort SG 18, 1T6 Smi skada",
            "ability Etter: on hit with gadd, poison, Fort DC 18, 1d6 Dex damage",
        ),
    ],
)
def test_what_people_type_means_the_same_as_the_clean_form(vocabulary, typed, clean):
    assert read_sheet(typed, vocabulary) == read_sheet(clean, vocabulary)


@pytest.mark.parametrize(
    ("vocabulary", "text", "said"),
    [
        (D20, "spell Zap: slot 1, brust 4m, 1d6", ["“brust 4m”", "mean burst?", "cone 6m"]),
        (D20, "spell Zap: burst, 1d6", ["burst” is unfinished", "burst 4m"]),
        (D20, "spell Zap: cost 3, 1d6", ["“cost 3”", "slot 3"]),
        (D20, "spell Zap: effect X (attack +1, luck)", ["“luck", "each turn"]),
        (D20, "spell Zap: effect X (attack +1", ["closing bracket"]),
        (D20, "spell Zap: burst 20, 1d6", ["feet or metres"]),
        (D20, "spell Zap: Ref DC 12, Will DC 12, 1d6", ["“then”"]),
        (D20, "ability Gore: on hit, Fort, 1d6", ["needs a DC"]),
        (D20, "ability Gore: always, 1d6", ["modifiers and protections"]),
        (D20, "ability Gore: on hit, free action, 1d6", ["can't go with"]),
        (D20, "ability Gore", ["No built-in or saved ability"]),
        (D20, "spell Zap: range 4m, range 6m, 1d6", ["twice"]),
        (WITCHER, "spell Zap: 1d6 per STA", ["needs a cost"]),
        (WITCHER, "spell Zap: 1d6 per level", ["no levels"]),
        (WITCHER, "spell Zap: cost 7-1, 1d6", ["out of range"]),
        (WITCHER, "spell Zap: torso, burning", ["no dice"]),
        (WITCHER, "item Tonic: toxicity 50, 3 healing", ["needs an effect"]),
    ],
)
def test_a_refusal_names_the_clause_and_shows_the_right_form(vocabulary, text, said):
    why = refusal(text, vocabulary)
    assert [words for words in said if words not in why] == [], why


@pytest.mark.parametrize(
    ("edit", "result"),
    [
        ("spell Hold DC 16", "Will DC 16, paralysed 3 rounds"),
        ("spell Hold 5 rounds", "Will DC 15, paralysed 5 rounds"),
        ("spell Hold stunned", "Will DC 15, stunned 3 rounds"),
        ("spell Hold: range 8m", "range 8m, Will DC 15, paralysed 3 rounds"),
        ("spell Hold: dazed", "dazed"),
    ],
)
def test_an_edit_is_laid_over_the_ability_unless_it_writes_it_afresh(edit, result):
    old = read_sheet("spell Hold: Will DC 15, paralysed 3 rounds", D20)
    assert write_sheet(read_sheet(edit, D20, old), D20) == f"spell Hold: {result}"


def test_a_built_in_is_written_as_its_name_and_what_differs():
    text = 'spell Fireball: 3/day, caster level 12, DC 15\nspell "Bless"'
    fireball, bless = (sheet := read_sheet(text, D20)).abilities
    assert (write_sheet(sheet, D20), fireball.area.shape, bless.parts) == (text, "burst", ())


@GAMES
@pytest.mark.parametrize("name", ["E0", "Mk2 shield", "Rage 2", "X2", "D4"])
def test_the_name_of_an_effect_can_hold_a_figure(name, vocabulary):
    sheet = read_sheet(f"ability A: effect {name} (attack +1) 3 rounds", vocabulary)
    [effect] = sheet.abilities[0].results
    assert (effect.condition, effect.changes[0].amount, effect.duration.length.dice) == (name, 1, "3")
    assert read_sheet(write_sheet(sheet, vocabulary), vocabulary) == sheet


def test_a_figure_of_a_clause_is_no_part_of_the_name_before_it():
    [part] = read_sheet("ability A: effect Mark Will DC 15 (negates)", D20).abilities[0].parts
    assert (part.results[0].condition, part.test.dc) == ("Mark", 15)
