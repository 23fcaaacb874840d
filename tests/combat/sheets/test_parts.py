"""Sheets as people write them on paper, and a part at a time."""

from itertools import chain, product

import pytest

from cogs.language import language
from combat.d20.sheet.vocabulary import VOCABULARY as D20
from combat.refusals import Refusal
from combat.rulesets import RULESETS
from combat.sheets.model import Armour, Part, Sheet, Weapon
from combat.sheets.parts import only, read_part, stats_between
from combat.sheets.stats import read_sheet, validated_sheet, write_sheet
from combat.translation import LANGUAGES
from combat.witcher.sheet.vocabulary import VOCABULARY as WITCHER
from tests.combat.sheets.spells import spell

TORSO_AND_ARMS = Sheet({"SP torso": 3, "SP arms": 3})


def wearing(name):
    return Sheet(armour=(Armour(name, 3, ("torso", "arms")),))


def read(text, vocabulary, part=None):
    return read_part(text, part, Sheet(), vocabulary) if part else read_sheet(text, vocabulary)


def refusal(text, vocabulary, part=None):
    with pytest.raises(Refusal) as caught:
        read(text, vocabulary, part)
    return language("en", vocabulary.ruleset).plain(caught.value.why)


@pytest.mark.parametrize(
    ("vocabulary", "text", "expected"),
    [
        (WITCHER, "gambeson SP 3 torso and arms", wearing("gambeson")),
        (WITCHER, "armor gambeson SP 3 on torso and arms", wearing("gambeson")),
        (WITCHER, "gambeson (SP 3): torso & arms", wearing("gambeson")),
        (WITCHER, "Armour: gambeson (SP 3, torso, arms)", wearing("gambeson")),
        (WITCHER, "гамбезон ПБ 3 на туловище и руках", wearing("гамбезон")),
        (WITCHER, "vapenrock SV 3 på bålen och armarna", wearing("vapenrock")),
        (WITCHER, "SP 3 (torso, arms)", TORSO_AND_ARMS),
        (WITCHER, "SP 3 on torso and arms", TORSO_AND_ARMS),
        (WITCHER, "SP: torso 3, arms 3", TORSO_AND_ARMS),
        (WITCHER, "ПБ 3 (торс, руки)", TORSO_AND_ARMS),
        (WITCHER, "SV 3 (bål, armar)", TORSO_AND_ARMS),
        (WITCHER, "SP 3 (legs, tail)", Sheet({"SP legs": 3, "SP tail": 3})),
        (WITCHER, "SP 3 tail", Sheet({"SP": 3}, ("tail or wing",))),
        (WITCHER, "SP 3 (legs), tail", Sheet({"SP legs": 3}, ("tail or wing",))),
        (WITCHER, "SP 3 head SP 10", Sheet({"SP": 3, "SP head": 10})),
        (WITCHER, "HP 30/30, ВЫН 25 / 25", Sheet({"HP": 30, "STA": 25})),
        (WITCHER, "Leap 3, ENC 60", Sheet({"LEAP": 3, "ENC": 60})),
        (WITCHER, "Прж 3, Вес 60 кг", Sheet({"LEAP": 3, "ENC": 60})),
        (WITCHER, "Hopp 3 m, Bär 60", Sheet({"LEAP": 3, "ENC": 60})),
        (WITCHER, "Alchemy 4, Streetwise 3", Sheet({"Alchemy": 4, "Streetwise": 3})),
        (WITCHER, "Алхимия 4, Gatuvett 3", Sheet({"Alchemy": 4, "Streetwise": 3})),
        (WITCHER, "skill Cooking (CRA) 2", Sheet(other_skills={"Cooking (CRA)": 2})),
        (WITCHER, "Weapons: sword, 3d6", Sheet(weapons=(Weapon("sword", "3d6", "Swordsmanship"),))),
        (WITCHER, "steel sword, 3d6", Sheet(weapons=(Weapon("steel sword", "3d6", "Swordsmanship"),))),
        (D20, "Knowledge (religion) +5", Sheet(other_skills={"Knowledge (religion)": 5})),
        (D20, "Знание (религия) +5", Sheet(other_skills={"Знание (религия)": 5})),
        (D20, "Kunskap (religion) +5", Sheet(other_skills={"Kunskap (religion)": 5})),
        (D20, "Use Magic Device +2", Sheet(other_skills={"Use Magic Device": 2})),
        (D20, "Ride -1 Hide +2", Sheet({"Hide": 2}, other_skills={"Ride": -1})),
        (D20, 'skill "Spat" +1', Sheet(other_skills={"Spat": 1})),
        (D20, "Str 16 (+3), Dex 8 (−1), LP 30/30", Sheet({"Str": 16, "Dex": 8, "HP": 30})),
    ],
)
def test_it_means_what_it_says_and_is_written_so_that_it_reads_back(vocabulary, text, expected):
    assert read_sheet(text, vocabulary) == expected
    assert validated_sheet(expected, vocabulary) == expected
    for code in LANGUAGES:
        assert read_sheet(write_sheet(expected, vocabulary, code), vocabulary) == expected


def test_in_its_own_box_a_skill_or_a_spell_needs_no_keyword():
    assert read("Cooking 3", WITCHER, Part.SKILLS) == Sheet(other_skills={"Cooking": 3})
    assert read("Igni cost 3 2d6", WITCHER, Part.ABILITIES) == Sheet(
        abilities=(spell("Igni", "witcher", cost=3, damage="2d6"),)
    )


@pytest.mark.parametrize(
    ("vocabulary", "part", "text", "said"),
    [
        (WITCHER, None, "REF 8, gambeson 3", ["“gambeson 3”", "gambeson SP 3 torso and arms"]),
        (WITCHER, None, "mail SP 3 torso ENC 1", ["“ENC 1”", "Armour is written"]),
        (WITCHER, None, "sword 3d6 hands 1", ["“hands 1”", "A weapon is written"]),
        (WITCHER, None, "Igni cost 3 2d6", ["“Igni cost 3 2d6”", "spell Flame: cost 3"]),
        (WITCHER, None, "Alchemi 4", ["mean Alchemy?", "Skills are written"]),
        (WITCHER, None, "necrofage SP 3", ["mean necrophage"]),
        (WITCHER, None, "HP 18/30", ["“HP 18/30”", "write HP 30"]),
        (WITCHER, Part.SKILLS, "Dogde 6", ["mean Dodge?"]),
        (WITCHER, Part.SKILLS, "Dodge (REF) 6", ["Skills are written"]),
        (WITCHER, Part.SKILLS, '"Dodge" 6', ["without quotes"]),
        (WITCHER, Part.SKILLS, "Cooking 1, cooking 2", ["given twice"]),
        (WITCHER, Part.SKILLS, "Cooking 999", ["out of range"]),
        (D20, None, "skill Lissen +3", ["mean Listen?"]),
        (D20, None, "Knowlege (arcana) +3", ["mean Knowledge?"]),
        (D20, None, "Ride AC 15", ["“Ride AC 15”"]),
        (D20, None, "Age 25", ["“Age 25”", "write “skill” before it"]),
        (D20, None, "chain shirt +4", ["AC 16, touch 12"]),
        (D20, None, "Str 16 (+2)", ["“+2”", "Stats are written"]),
        (D20, Part.ABILITIES, "Scribe Scroll", ["No rule here uses “Scribe Scroll”"]),
    ],
)
def test_a_refusal_names_the_piece_and_shows_its_form(vocabulary, part, text, said):
    why = refusal(text, vocabulary, part)
    assert [words for words in said if words not in why] == [], why


def test_a_form_is_told_of_several_faults_at_once_but_not_of_a_refused_items_properties():
    why = refusal("gambeson 3, torso, arms\nDogde 5, REF 3, Stelth 2", WITCHER, Part.ARMOUR)
    assert [fault.split("“")[1].split("”")[0] for fault in why.split("\n\n")] == [
        "gambeson 3",
        "Dogde 5",
        "Stelth 2",
    ]


@pytest.mark.parametrize(("vocabulary", "part"), list(product([WITCHER, D20], Part)))
def test_each_example_is_valid_and_of_its_own_part_in_every_language(vocabulary, part):
    for code in LANGUAGES:
        sheet = read_sheet(language(code, vocabulary.ruleset).plain(vocabulary.examples[part]), vocabulary)
        assert only(sheet, [part], vocabulary) == sheet != Sheet()


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_a_sheet_is_the_sum_of_its_parts_and_any_can_be_turned_into_any_other(rules):
    vocabulary = rules.vocabulary
    sheets = [each.sheet for each in chain(*rules.formats.ready_made("en"))]
    sheets.append(read_sheet("Ride 2, skill Cooking 1", vocabulary))
    for sheet, following in zip(sheets, [*sheets[1:], sheets[0]], strict=True):
        built = Sheet()
        for part in Part:
            built = read_part(
                write_sheet(only(sheet, [part], vocabulary), vocabulary), part, built, vocabulary
            )
        assert built == sheet
        assert read_sheet(stats_between(sheet, following, vocabulary), vocabulary, sheet) == following
        assert stats_between(sheet, sheet, vocabulary) == ""


SIZES = {
    "Large": 2,
    "Large, evasion": 2,
    "Large, size 1": 1,
    "Huge, size 2": 2,
    "Medium, size 2": 2,
    "Small": 1,
}


@pytest.mark.parametrize(("text", "squares"), SIZES.items())
def test_a_size_survives_editing_a_part_and_being_laid_over_another(text, squares):
    sheet = read_sheet(text, D20)
    assert sheet.numbers.get("size", 1) == squares
    for part in Part:
        assert read_part(write_sheet(only(sheet, [part], D20), D20), part, sheet, D20) == sheet
    for other in (read_sheet(each, D20) for each in SIZES):
        assert read_sheet(stats_between(other, sheet, D20), D20, other) == sheet


def test_a_new_size_in_the_abilities_form_sets_the_squares():
    assert read_part("Huge", Part.ABILITIES, read_sheet("Large", D20), D20).numbers == {"size": 3}
