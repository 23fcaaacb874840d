import re
import textwrap

import pytest

from combat.d20.importers.statblock.details import Details, details_of
from combat.d20.importers.statblock.layout import split_blocks
from combat.sheets.abilities.model import Reduction
from combat.sheets.importing.long_text import no_deadline
from combat.sheets.model import Creature, ExtraDamage, Sheet, Weapon
from tests.combat.sheets.test_statblocks import BRUTE, PARAGRAPH, REVISED, THIRD, core, cores, left_out

PATHFINDER = """Fen Warden CR 6
XP 2,400
LE Large undead (aquatic, evil)
Init +2; Senses darkvision 60 ft.; Perception +9
Aura stench (DC 15, 10 rounds)
DEFENSE
AC 19, touch 11, flat-footed 17 (+2 Dex, +8 natural, –1 size)
hp 68 (8d8+32); fast healing 2
Fort +6, Ref +4, Will –1
DR 5/silver; Immune cold, paralysis; Resist acid 5, fire 10; SR 17
Weaknesses vulnerability to electricity
OFFENSE
Speed 30 ft.
Melee +1 glaive +11/+6 (2d8+8/×3 plus 1d6 cold), bite +5 (1d8+2) or 2 claws +10 (1d6+5 plus grab/19–20)
Ranged javelin +7 (1d8+5)
Space 10 ft.; Reach 10 ft.
Special Attacks swallow whole (2d6 acid, AC 14, hp 6), rend (2 claws, 1d6+7)
Spell-Like Abilities (CL 8th) 3/day—fog cloud
STATISTICS
Str 21, Dex 14, Con —, Int 9, Wis 8, Cha 18
Base Atk +6; CMB +12 (+16 grapple); CMD 24
Feats Combat Reflexes, Power AttackB, Reach Spell
Skills Perception +9, Stealth +7, Swim +13
Languages Common"""

LATE_REVISED = """Fen Warden\tCR 6
LE Large undead (aquatic, evil)
Init +2; Senses darkvision 60 ft.; Listen +9, Spot +9
Languages Common

AC 19, touch 11, flat-footed 17
(–1 size, +2 Dex, +8 natural)
hp 68 (8 HD); fast healing 2; DR 5/silver
Immune cold and paralysis
Resist acid 5 and fire 10; SR 17
Fort +6, Ref +4, Will –1
Weakness vulnerable to electricity

Speed 30 ft. (6 squares)
Melee +1 glaive +11/+6 (2d8+8/×3 plus 1d6 cold) and
bite +5 (1d8+2) or
Melee 2 claws +10 (1d6+5/19–20)
Ranged javelin +7 (1d8+5)
Space 10 ft.; Reach 10 ft.
Base Atk +6; Grp +15
Atk Options Power Attack, improved grab
Special Actions howl

Abilities Str 21, Dex 14, Con —, Int 9, Wis 8, Cha 18
SQ amphibious
Feats Combat Reflexes, Power Attack
Skills Hide +7, Listen +9, Move Silently +7, Spot +9, Swim +13
Howl (Su) Those who hear it lose Speed 10 ft. and are Immune fire for a day."""

WARDEN = Creature(
    "Fen Warden",
    "d20",
    Sheet(
        numbers={"HP": 68, "Init": 2, "speed": 6, "AC": 19, "touch": 11, "flat": 17, "size": 2, "reach": 2}
        | {"Fort": 6, "Ref": 4, "Will": -1, "Str": 21, "Dex": 14, "Int": 9, "Wis": 8, "Cha": 18}
        | {"Listen": 9, "Spot": 9, "Hide": 7, "Move Silently": 7, "Swim": 13}
        | {"level": 8, "SR": 17, "fast healing": 2},
        traits=("Large", "undead", "evil", "Combat Reflexes"),
        weapons=(
            Weapon(
                "+1 glaive",
                "2d8+8",
                bonuses=(11, 6),
                enhancement=1,
                multiplier=3,
                traits=("slashing",),
                extras=(ExtraDamage("1d6", "cold"),),
            ),
            Weapon(
                "bite", "1d8+2", bonuses=(5,), follows=True, traits=("bludgeoning", "piercing", "slashing")
            ),
            Weapon("claws", "1d6+5", bonuses=(10,), strikes=2, threat=19, traits=("piercing", "slashing")),
            Weapon("javelin", "1d8+5", bonuses=(7,), range=6, traits=("ranged", "piercing")),
        ),
        resists={"acid": 5, "fire": 10},
        immune=("cold", "paralysed"),
        susceptible=("electricity",),
        reduction=Reduction(5, traits=("silver",)),
    ),
)

TACTICS = """TACTICS
During Combat It wades in. Melee suits it.
Base Statistics Unblessed, it has AC 12; hp 20; Melee bite +1 (1d4); Str 10, Dex 10.
STATISTICS"""
PROSE = "\nSPECIAL ABILITIES\nStench (Ex) It reeks. Ranged spit +3 (1d4) is a myth."
LAYOUTS = {
    "Pathfinder": PATHFINDER,
    "no headings": re.sub(r"(?m)^[A-Z]+\n", "", PATHFINDER),
    "small headings": re.sub(r"(?m)^[A-Z]+$", lambda found: f"\n{found[0].title()}\n", PATHFINDER),
    "CR below the name": PATHFINDER.replace(" CR", "\nCR"),
    "no CR": PATHFINDER.replace(" CR 6", ""),
    "colons": re.sub(r"(?m)^(Init|AC|hp|Speed|Melee|Ranged|Feats|Skills) ", r"**\1:** ", PATHFINDER),
    "wrapped": "\n".join(textwrap.fill(line, 44) for line in PATHFINDER.split("\n")),
    "refilled": textwrap.fill(PATHFINDER, 37),
    "prose above": f"It looms in the mist.\n\n{PATHFINDER}",
    "tactics and prose": PATHFINDER.replace("STATISTICS", TACTICS) + PROSE,
    "late 3.5": LATE_REVISED,
}


def details(text):
    [block] = split_blocks(text, no_deadline)
    return details_of(block)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_form_gives_the_same_creature(read, layout):
    forms = [LAYOUTS[layout]]
    if layout not in ("no CR", "wrapped"):
        forms.append(" ".join(forms[0].split()))
    for text in forms:
        reading = read(text)
        assert [(core(each.creature), each.damaged) for each in reading.imported] == [(WARDEN, ())]
        assert not reading.rejected


def test_a_page_of_html(read):
    lines = (re.sub(r"^(\w+)", r"<b>\1</b>\n", line) for line in PATHFINDER.split("\n")[1:])
    page = "<!DOCTYPE html><style>p {}</style><h1>Fen Warden <span>CR 6</span></h1><p>" + "<br>\n".join(lines)
    assert cores(read(page.replace("–", "&ndash;"))) == (WARDEN,)


def test_the_details_are_kept_apart():
    assert details(PATHFINDER + PROSE) == Details(
        size="large",
        type="undead",
        subtypes=("aquatic", "evil"),
        challenge_rating="6",
        hit_dice=8,
        base_attack=6,
        grapple=None,
        manoeuvres=16,
        special_attacks=("swallow whole (2d6 acid, AC 14, hp 6)", "rend (2 claws, 1d6+7)"),
        auras=("stench (DC 15, 10 rounds)",),
        special_qualities=(
            *("darkvision 60 ft.", "fast healing 2", "DR 5/silver", "immunity to cold"),
            *("immunity to paralysis", "resistance to acid 5", "resistance to fire 10", "SR 17"),
            "vulnerability to electricity",
        ),
        feats=("Combat Reflexes", "Power Attack", "Reach Spell"),
        spell_like_abilities="(CL 8th) 3/day-fog cloud",
        spells="",
        prose=("SPECIAL ABILITIES", "Stench (Ex) It reeks. Ranged spit +3 (1d4) is a myth."),
    )


@pytest.mark.parametrize(
    "text",
    [
        LATE_REVISED.replace("+15", "+12"),
        REVISED.replace("+4/+12", "+6/+12") + "\nChallenge Rating:\t6",
        PARAGRAPH.replace("CR 4", "CR 6").replace("Face", "Base Atk +6; Grp +12; Face"),
    ],
)
def test_every_layout_gives_its_size_type_and_grapple(text):
    found = details(text)
    assert (found.size, found.type, found.challenge_rating) == ("large", "undead", "6")
    assert (found.base_attack, found.grapple, found.feats[0]) == (6, 12, "Combat Reflexes")


def test_prose_below_a_table_is_not_taken_for_its_rows(read):
    prose = ("It wallows.", "Sneak Attack: claw +9 melee (1d4).", "Skills: Hide +11 in reeds.")
    text = "\n\n".join([REVISED, prose[0], "Spell-Like Abilities: At will—fog cloud.", *prose[1:]])
    assert cores(read(text)) == (BRUTE,)
    assert (details(text).prose, details(text).spell_like_abilities) == (prose, "At will-fog cloud.")


def test_all_that_is_not_run_is_kept_as_notes(read):
    [imported] = read(PATHFINDER.replace("size)", "size; +2 deflection vs. good)") + PROSE).imported
    assert set(imported.creature.sheet.notes) >= {
        *("AC: +2 deflection vs. good", "Special Attacks: swallow whole (2d6 acid, AC 14, hp 6)", "CMD 24"),
        *("Feats: Reach Spell", "Challenge Rating: 6", "Languages Common"),
        "Stench (Ex) It reeks. Ranged spit +3 (1d4) is a myth.",
    }


def test_layouts_mix_in_one_file(read):
    blocks = [THIRD, PATHFINDER + PROSE, LATE_REVISED, REVISED, PATHFINDER, THIRD, PARAGRAPH, PATHFINDER]
    named = [re.sub("Marsh Brute|Fen Warden", f"Thing {at}", block) for at, block in enumerate(blocks)]
    assert [(each.name, each.sheet) for each in cores(read("\n\n".join(named)))] == [
        (f"Thing {at}", (BRUTE if "Brute" in block else WARDEN).sheet) for at, block in enumerate(blocks)
    ]


def test_blocks_on_one_line_are_told_apart_where_they_can_be(read):
    first, second = " ".join(PATHFINDER.split()), " ".join(PATHFINDER.replace("Fen", "Old").split())
    clear = read(f"{first.removesuffix(' Languages Common')} {second}")
    assert [(each.name, each.sheet) for each in cores(clear)] == [
        ("Fen Warden", WARDEN.sheet),
        ("Old Warden", WARDEN.sheet),
    ]
    assert "run together" in read(f"{first} {second}").rejected[0].why.message


def test_typed_stats_with_the_same_words_stay_typed_stats(read):
    reading = read("Orc: Init +2; AC 13, hp 5, Fort +3; axe +4 1d8", "d20")
    assert reading.creatures[0].sheet.numbers == {"Init": 2, "AC": 13, "HP": 5, "Fort": 3}
    assert reading.game_assumed


def test_an_immunity_with_a_remark_is_only_reported(read):
    [imported] = read(PATHFINDER.replace("cold, paralysis", "cold (partial)")).imported
    assert imported.creature.sheet.immune == ()
    assert "immunity: cold (partial)" in left_out(imported)


@pytest.mark.parametrize(
    ("written", "weapon"),
    [
        ("Melee 2 prods +6/+6 (1d6)", Weapon("prods", "1d6", bonuses=(6,), strikes=2)),
        ("Melee 3 +2 prods +9 (1d6)", Weapon("+2 prods", "1d6", bonuses=(9,), strikes=3, enhancement=2)),
        (
            "Melee prod +4 (1d8+1 + 1d6 fire)",
            Weapon("prod", "1d8+1", bonuses=(4,), extras=(ExtraDamage("1d6", "fire"),)),
        ),
        ("Melee prod +4 melee (1d3–4)", Weapon("prod", "1d3-4", bonuses=(4,))),
        ("Melee prod +4 (1d6/×3/19–20)", Weapon("prod", "1d6", bonuses=(4,), threat=19, multiplier=3)),
        ("Melee chill touch +4 (1d6 Str damage)", Weapon("chill touch", bonuses=(4,), traits=("touch",))),
        (
            "Ranged glob +5 touch (2d6 acid)",
            Weapon("glob", "2d6", bonuses=(5,), traits=("ranged", "touch", "acid")),
        ),
        (
            "Ranged puffer (+2 Str) +5 (1d4+2)",
            Weapon("puffer (+2 Str)", "1d4+2", bonuses=(5,), traits=("ranged",)),
        ),
    ],
)
def test_attacks(read, written, weapon):
    [imported] = read(re.sub(r"Melee .*\nRanged .*", written, PATHFINDER)).imported
    assert (imported.creature.sheet.weapons, imported.damaged) == ((weapon,), ())


@pytest.mark.parametrize(
    ("written", "weapon"),
    [
        ("Prod +27 (2d6) (+1d6 on a critical) melee", Weapon("Prod", "2d6", bonuses=(27,))),
        ("Prod +27 (2d6+13) melee", Weapon("Prod", "2d6+13", bonuses=(27,))),
        ("Prod +27 (2d6/19-20(+1d6 on a critical))melee", Weapon("Prod", "2d6", bonuses=(27,), threat=19)),
        ("Prod +9 (2d6 Con drain/19-20) melee touch", Weapon("Prod", bonuses=(9,), traits=("touch",))),
        (
            "2 +10 keen prods +53/+48 (1d10+15) melee",
            Weapon("+10 keen prods", "1d10+15", bonuses=(53, 48), strikes=2, enhancement=10),
        ),
        (
            "6 quills +30 (2d6) ranged (120 ft. range increment)",
            Weapon("quills", "2d6", bonuses=(30,), strikes=6, range=24, traits=("ranged",)),
        ),
    ],
)
def test_damage_may_come_before_melee_or_ranged(read, written, weapon):
    [imported] = read(re.sub(r"Attack:.*\nFull Attack:.*", f"Full Attack:\t{written}", REVISED)).imported
    assert (imported.creature.sheet.weapons, imported.damaged) == ((weapon,), ())


@pytest.mark.parametrize(
    ("text", "attack"),
    [
        (re.sub(r"Attack:.*", "Attack:\tSwarm (2d6 plus poison)", REVISED), "swarm (2d6 plus poison)"),
        (re.sub(r"Attack:.*", "Attack:\tSwarm 2d6+3", REVISED), "swarm 2d6+3"),
        (re.sub(r"Melee .*\nRanged .*", "Melee swarm (1d6+1)", PATHFINDER), "swarm (1d6+1)"),
    ],
)
def test_a_swarms_damage_is_an_ability_and_no_weapon(read, text, attack):
    [imported] = read(text).imported
    assert (imported.creature.sheet.weapons, imported.damaged) == ((), ())
    assert details(text).special_attacks[0] == attack
    swarm = next(each for each in imported.creature.sheet.abilities if each.name == "Swarm")
    assert [harm.amount.dice for harm in swarm.results] == re.findall(r"\dd[\d+]+", attack)
