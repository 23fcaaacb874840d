"""A block's own lines become abilities, feats and traits, and the rest becomes notes."""

import pytest

from combat.d20.sheet.vocabulary import VOCABULARY
from combat.sheets.model import Regeneration
from combat.sheets.stats import read_sheet, validated_sheet
from tests.combat.sheets.test_later_layout import PATHFINDER
from tests.combat.sheets.test_statblocks import left_out

TABLE = """Bog Thing
Large Giant
Hit Dice: 4d8+19 plus 2d12+8 (60 hp)
Initiative: +2
Speed: 30 ft.
Armor Class: 16, touch 11, flat-footed 14
Base Attack/Grapple: +4/+14
Full Attack: 2 claws +9 melee (1d6+6{claws}) and bite +4 melee (1d6+3{bite})
Special Attacks: {attacks}
Special Qualities: {qualities}
Saves: Fort +11, Ref +4, Will +3
Abilities: Str 23, Dex 14, Con 23, Int 6, Wis 9, Cha 16
Feats: {feats}
{prose}"""
PARAGRAPH = """Bog Thing: CR 5; Large giant; HD 6d8+33; hp 60; Init +2; Spd 30 ft.; AC 16, touch 11; BAB +4; \
Grp +14; Atk 2 claws +9 melee (1d6+6{claws}) and bite +4 melee (1d6+3{bite}); SA {attacks}; SQ {qualities}; \
SV Fort +11, Ref +4, Will +3; Str 23, Dex 14, Con 23, Int 6, Wis 9, Cha 16. Feats: {feats}."""
LATER = """Bog Thing CR 5
CE Large giant
Init +2; Senses scent
AC 16, touch 11, flat-footed 14
hp 60 (6d8+33)
Fort +11, Ref +4, Will +3
Speed 30 ft.
Melee 2 claws +9 (1d6+6{claws}), bite +4 (1d6+3{bite})
Special Attacks {attacks}
Str 23, Dex 14, Con 23, Int 6, Wis 9, Cha 16
Base Atk +4; Grp +14
Feats {feats}
SQ {qualities}"""
LAYOUTS = pytest.mark.parametrize("layout", [TABLE, PARAGRAPH, LATER], ids=["table", "paragraph", "later"])


@pytest.fixture
def imported(read):
    def one(layout=TABLE, **given):
        blanks = {"claws": "", "bite": "", "attacks": "-", "qualities": "-", "feats": "Track", "prose": ""}
        [found] = read(layout.format(**blanks | given)).imported
        validated_sheet(found.creature.sheet, VOCABULARY)
        return found

    return one


def abilities(text):
    return read_sheet(text, VOCABULARY).abilities


@LAYOUTS
@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"attacks": "Rend 2d6+9"}, "Rend: on 2 hits with claws, 2d6+9 damage"),
        ({"attacks": "rend (2 claws, 1d6+7)"}, "Rend: on 2 hits with claws, 1d6+7 damage"),
        (
            {"attacks": "breath weapon (60-ft. line, 7d6 acid, Reflex DC 18 half)"},
            "Breath weapon: line 12m, Ref DC 18 half, 7d6 acid",
        ),
        (
            {"attacks": "Breath weapon (30 ft. cone of fire, 4d6, Fort DC 15 half, every 1d4 rounds)"},
            "Breath weapon: recharge 1d4, cone 6m, Fort DC 15 half, 4d6 fire",
        ),
        ({"attacks": "constrict 1d6+1 and 1d6 acid"}, "Constrict: on grapple, 1d6+1 bludgeoning, 1d6 acid"),
        (
            {"attacks": "trample 2d8+9"},
            "Trample: full-round action, line 6m, Ref DC Str half, 2d8+9 bludgeoning",
        ),
        ({"attacks": "improved grab"}, '"Grab": toggle, on hit, grab'),
        ({"attacks": "trip"}, '"Trip (bite)": on hit with bite, trip'),
        ({"claws": " plus grab", "attacks": "improved grab"}, '"Grab (claws)": on hit with claws, grab'),
        (
            {"bite": " plus poison (DC 14)"},
            '"Poison (bite)": on hit with bite, poison, Fort DC 14, effect Poisoned',
        ),
        (
            {"bite": " plus poison", "attacks": "poison (DC 14, 1d6 Strength)"},
            '"Poison (bite)": on hit with bite, poison, Fort DC 14, 1d6 Str damage',
        ),
        (
            {"bite": " plus paralysis", "attacks": "paralysis (1d4+1 rounds, DC 13)"},
            '"Paralysis (bite)": on hit with bite, Fort DC 13, paralysed 1d4+1 rounds',
        ),
        ({"bite": " plus 1d6 Con drain"}, '"Con (bite)": on hit with bite, 1d6 Con drain'),
    ],
)
def test_a_line_with_its_figures_is_an_ability(imported, layout, given, expected):
    sheet = imported(layout, **given).creature.sheet
    assert sheet.abilities == abilities(f"ability {expected}")
    assert "Special Attacks" not in str(sheet.notes)


@pytest.mark.parametrize(
    "line",
    [
        "Breath weapon",
        "breath weapon (30-ft. cone, 60-ft. line, 4d6 fire, DC 15)",
        "breath weapon (30-ft. cone, 4d6 fire to the wicked, DC 15)",
        "breath weapon (30-ft. cone, 999d6 fire, DC 15)",
        "rend (2 wings, 1d6)",
        "rake 1d6+3",
        "web",
    ],
)
def test_a_line_that_lacks_figures_is_a_note_whatever_the_prose_says(imported, line):
    prose = "Breath Weapon (Su): 30-ft. cone, 4d6 fire, Reflex DC 15 half. I made it up!"
    found = imported(attacks=line, prose=f"\n{prose}")
    assert found.creature.sheet.abilities == ()
    assert {f"Special Attacks: {line}", prose} <= set(found.creature.sheet.notes)
    assert line in left_out(found)


@LAYOUTS
def test_qualities_type_and_levels(imported, layout):
    qualities = (
        "Regeneration 5 (acid or fire), spell resistance 18, fast healing 2, +4 turn resistance, evasion"
    )
    sheet = imported(layout, qualities=qualities, attacks="pounce, sneak attack +2d6").creature.sheet
    assert sheet.regeneration == Regeneration(5, ("acid", "fire"))
    assert set(sheet.traits) == {"Large", "giant", "evasion", "pounce"}
    expected = {"SR": 18, "fast healing": 2, "turn resistance": 4, "level": 6, "BAB": 4, "grapple": 14}
    assert sheet.numbers.items() >= expected.items()
    assert [weapon.extras[0].dice for weapon in sheet.weapons] == ["2d6", "2d6"]


def test_regeneration_with_no_weakness_is_queried(imported):
    found = imported(qualities="regeneration 5")
    assert found.creature.sheet.regeneration == Regeneration(5)
    assert "stops its regeneration" in found.damaged[0].message


def test_a_rake_with_its_bonus_is_a_weapon_for_grapples(imported):
    sheet = imported(LATER, attacks="rake (2 claws +7, 1d4+3)").creature.sheet
    assert (sheet.weapons[-1].bonuses, sheet.weapons[-1].damage) == ((7,), "1d4+3")
    assert [(each.name, each.trigger) for each in sheet.abilities] == [("Rake", "on grapple")]


@pytest.mark.parametrize(
    ("lines", "expected", "slots"),
    [
        (
            "Spell-Like Abilities (CL 12th)\nAt will—haste, zap\n3/day—fireball (DC 15)",
            "spell Haste: caster level 12; spell Fireball: 3/day, caster level 12, DC 15",
            (),
        ),
        # With no DC it is 10 + level 3 + Charisma 18.
        (
            "Spell-Like Abilities (CL 9th) 1/day—fireball, zap",
            "spell Fireball: 1/day, caster level 9, DC 17",
            (),
        ),
        (
            "Wizard Spells Prepared (CL 5th)\n3rd—fireball (DC 16), zap\n1st—magic missile (2)",
            "spell Fireball: 1/day, caster level 5, DC 16; spell Magic Missile: 2/day, caster level 5",
            (),
        ),
        (
            "Spells Known (CL 6th)\n3rd (3/day)—fireball (DC 16)\n2nd (5/day)—zap\n1st (7/day)—bless",
            "spell Fireball: caster level 6, DC 16; spell Bless: caster level 6",
            (7, 5, 3),
        ),
    ],
)
def test_spells_that_are_built_in(read, lines, expected, slots):
    sheet = (
        read(PATHFINDER.replace("Spell-Like Abilities (CL 8th) 3/day—fog cloud", lines)).creatures[0].sheet
    )
    assert tuple(each for each in sheet.abilities if each.kind == "spell") == abilities(expected)
    assert sheet.slots == slots
    assert "zap [" in str(sheet.notes)


def test_spell_like_abilities_below_a_table(imported):
    prose = "\nSpell-Like Abilities: At will—zap, and bless; 1/day—fireball (DC 19). Caster level 11th."
    assert imported(prose=prose).creature.sheet.abilities == abilities(
        "spell Bless: caster level 11; spell Fireball: 1/day, caster level 11, DC 19"
    )


@pytest.mark.parametrize(("count", "words"), [(40, 2), (40, 50), (8, 120)])
def test_what_does_not_fit_is_named_and_the_creature_still_comes_in(imported, count, words):
    paragraphs = [f"Tale {at} " + 'says "boo"; ' * words + "ends." for at in range(count)]
    found = imported(attacks="Rend 2d6+9, gaze", prose="\n" + "\n".join(paragraphs))
    kept, lost = (note.blanks["things"] for note in found.left_out)
    assert found.creature.sheet.notes[0] == "Special Attacks: gaze"
    assert sorted(int(each.split()[1]) for each in (*kept, *lost) if "Tale" in each) == list(range(count))
    assert paragraphs[0] in " ".join(found.creature.sheet.notes)
    assert "sheet is full" in found.damaged[0].message


def test_the_parts_of_ac(read):
    parts = "(+2 Dex, +3 natural, +2 +1 light shield, +2 leather, +1 deflection, –1 size)"
    numbers = read(PATHFINDER.replace("(+2 Dex, +8 natural, –1 size)", parts)).creatures[0].sheet.numbers
    expected = {"natural armour": 3, "shield bonus": 2, "armour bonus": 2, "deflection bonus": 1}
    assert numbers.items() >= expected.items()


@LAYOUTS
def test_feats_and_powers_that_are_built_in(imported, layout):
    sheet = imported(layout, feats="Power Attack, Track, Cleave", attacks="rage 2/day").creature.sheet
    assert sheet.abilities == abilities("ability Power Attack; ability Cleave; ability Rage: 2/day")
    assert "Feats: Track" in sheet.notes
