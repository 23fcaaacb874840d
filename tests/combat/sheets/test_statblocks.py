import pytest
from msgspec.structs import replace

from combat.d20.sheet.terms import ArmourPart
from combat.sheets.abilities.model import Quantity, Reduction, ScoreHarm
from combat.sheets.model import Creature, ExtraDamage, Sheet, Weapon

THIRD = """Marsh Brute
Size/Type: Large Undead
Hit Dice: 5d12+3 (35 hp)
Initiative: +2 (Dex)
Speed: 30 ft.
AC: 19 (-1 size, +2 Dex, +5 natural, +2 hide, +1 deflection)
Attacks: 2 hooves +7 melee, bite +2 melee; or +1 javelin +5/+0 ranged
Damage: Hoof 1d6+4, bite 1d8+2 and 1d4 acid; or +1 javelin 1d8+5
Face/Reach: 10 ft. by 10 ft./15 ft.
Special Qualities: Damage reduction 10/+1, cold and fire resistance 5, acid immunity
Saves: Fort +1, Ref +3, Will -1
Abilities: Str 19, Dex 14, Con -, Int 5, Wis 8, Cha 7
Skills: Hide +3*, Spot +4
Feats: Combat Reflexes"""

REVISED = """Marsh Brute
\tLarge Undead
Hit Dice:\t5d12+3 (35 hp)
Initiative:\t+2
Speed:\t30 ft. (6 squares)
Armor Class:\t19 (–1 size, +2 Dex, +5 natural, +2 hide, +1 deflection), touch 12, flat-footed 17
Base Attack/Grapple:\t+4/+12
Attack:\tHoof +7 melee (1d6+4) or +1 javelin +5 ranged (1d8+5)
Full Attack:\t2 hooves +7 melee (1d6+4) and bite +2 melee (1d8+2 plus 1d4 acid) or \
+1 javelin +5/+0 ranged (1d8+5)
Space/Reach:\t10 ft./15 ft.
Special Attacks:\t—
Special Qualities:\tDamage reduction 10/+1, immunity to acid, resistance to cold 5 and fire 5
Saves:\tFort +1, Ref +3, Will –1
Abilities:\tStr 19, Dex 14, Con —, Int 5, Wis 8, Cha 7
Skills:\tHide +3, Spot +4
Feats:\tCombat Reflexes
Environment:\tMarshes"""

PARAGRAPH = """Marsh Brute: CR 4; Large undead; HD 5d12+3; hp 35; Init +2; Spd 30 ft.; AC 19, touch 12,
flat-footed 17; Atk +7 melee (1d6+4, 2 hooves) and +2 melee (1d8+2 plus 1d4 acid, bite) or +5/+0 ranged
(1d8+5, +1 javelin); Face 10 ft. by 10 ft.; Reach 15 ft.; SQ DR 10/+1, immune to acid, cold and fire
resistance 5; AL NE; SV Fort +1, Ref +3, Will -1; Str 19, Dex 14, Con -, Int 5, Wis 8, Cha 7.
Skills and Feats: Hide +3, Spot +4; Combat Reflexes."""

BRUTE = Creature(
    "Marsh Brute",
    "d20",
    Sheet(
        numbers={"HP": 35, "Init": 2, "speed": 6, "AC": 19, "touch": 12, "flat": 17, "size": 2, "reach": 3}
        | {"Fort": 1, "Ref": 3, "Will": -1, "Str": 19, "Dex": 14, "Int": 5, "Wis": 8, "Cha": 7}
        | {"Hide": 3, "Spot": 4, "level": 5},
        traits=("Large", "undead", "Combat Reflexes"),
        weapons=(
            Weapon("hooves", "1d6+4", bonuses=(7,), strikes=2, traits=("bludgeoning",)),
            Weapon(
                "bite",
                "1d8+2",
                bonuses=(2,),
                follows=True,
                traits=("bludgeoning", "piercing", "slashing"),
                extras=(ExtraDamage("1d4", "acid"),),
            ),
            Weapon(
                "+1 javelin", "1d8+5", bonuses=(5, 0), range=6, enhancement=1, traits=("ranged", "piercing")
            ),
        ),
        resists={"cold": 5, "fire": 5},
        immune=("acid",),
        reduction=Reduction(10, enhancement=1),
    ),
)

LAYOUTS = {
    "3.0": THIRD,
    "3.0 in one line": " ".join(THIRD.split()),
    "3.0 with pipes": THIRD.replace(": ", ": | ").replace("\n", " |\n").replace("\nHit", "\n---|---|\nHit"),
    "3.0 in bold": THIRD.replace("\n", "\n**").replace(": ", ":** "),
    "3.0 with values below": THIRD.replace(": ", ":\n"),
    "3.0 wrapped, then prose": THIRD.replace("; or", ";\nor") + "\n\nIt smells. Skills: it gets +9 to Hide.",
    "3.5": REVISED,
    "3.5 in one line": " ".join(REVISED.split()),
    "3.5 without colons": REVISED.replace(":\t", "\t"),
    "paragraph": PARAGRAPH,
    "paragraph in one line": " ".join(PARAGRAPH.split()),
}


def core(creature):
    """Without what only some layouts give: notes, special attacks, base attack, grapple and AC's parts."""
    sheet = creature.sheet
    numbers = {
        key: value for key, value in sheet.numbers.items() if key not in ("BAB", "grapple", *ArmourPart)
    }
    return replace(creature, sheet=replace(sheet, numbers=numbers, abilities=(), notes=()))


def cores(reading):
    return tuple(map(core, reading.creatures))


def left_out(imported):
    return [thing for note in imported.left_out for thing in note.blanks["things"]]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_creature(read, layout):
    reading = read(LAYOUTS[layout])
    [imported] = reading.imported
    assert (core(imported.creature), imported.damaged, reading.rejected) == (BRUTE, (), ())
    unused = {
        "3.5": ["Environment: Marshes"],
        "paragraph": ["Challenge Rating: 4", "AL NE"],
        "3.0": ["It smells. Skills: it gets +9 to Hide."] if "prose" in layout else [],
    }
    assert (
        sorted(left_out(imported))
        == sorted(imported.creature.sheet.notes)
        == sorted(unused[layout.split()[0]])
    )


def test_layouts_mix_in_one_file(read):
    blocks = [THIRD, PARAGRAPH, REVISED, THIRD, REVISED]
    text = "\n\n".join(block.replace("Marsh Brute", f"Brute {at}") for at, block in enumerate(blocks))
    assert [(each.name, each.sheet) for each in cores(read(text))] == [
        (f"Brute {at}", BRUTE.sheet) for at in range(5)
    ]


def test_creatures_side_by_side(read):
    rows = [f"{row}\t{row.split(chr(9))[1].replace('35 hp', '60 hp')}" for row in REVISED.split("\n")[1:]]
    text = "\n".join(["Brutes", "\tYoung\tOld", *rows])
    assert [(each.name, each.sheet.numbers["HP"]) for each in read(text).creatures] == [
        ("Young", 35),
        ("Old", 60),
    ]
    run_together = read(" ".join(text.split()))
    assert not run_together.creatures
    assert "run together" in run_together.rejected[0].why.message


def test_a_nameless_block_is_named_by_the_caller(read):
    text = THIRD.partition("\n")[2]
    assert read(text).needs_name
    assert cores(read(text, name="Marsh Brute")) == (BRUTE,)


def test_a_single_attack_may_be_better_than_the_first_of_a_full_one(read):
    text = REVISED.replace("Hoof +7", "Hoof +9").replace("(1d8+5)", "(1d8+5/19–20/×3)")
    hooves, _bite, javelin = read(text).creatures[0].sheet.weapons
    assert (hooves.single, hooves.bonuses) == (9, (7,))
    assert (javelin.single, javelin.threat, javelin.multiplier) == (None, 19, 3)


@pytest.mark.parametrize(
    ("sound", "broken", "unread", "named"),
    [
        ("Hoof 1d6+4", "Hoof 1d", lambda sheet: sheet.weapons[0].damage, "1d"),
        ("Hoof 1d6+4", "Hoof 1d6+", lambda sheet: sheet.weapons[0].damage, "1d6+"),
        ("+5/+0 ranged", "+", lambda sheet: sheet.weapons[2:], "javelin"),
        (" (35 hp)", "", lambda sheet: sheet.numbers.get("HP"), "hp"),
        ("AC: 19", "AC: 21", lambda sheet: sheet.numbers.get("touch"), "sum of its parts"),
        (", Will -1", "", lambda sheet: sheet.numbers.get("Will"), "Will"),
        ("10/+1", "10/turnips", lambda sheet: sheet.reduction, "turnips"),
    ],
)
def test_what_is_damaged_is_reported_and_not_guessed(read, sound, broken, unread, named):
    (imported,) = read(THIRD.replace(sound, broken)).imported
    assert not unread(imported.creature.sheet)
    assert named in str(imported.damaged)


def test_a_line_cut_after_its_bonus_is_read_and_reported(read):
    (imported,) = read(THIRD.replace("+0 ranged", "+0 r")).imported
    assert core(imported.creature) == BRUTE
    assert "cut short" in imported.damaged[0].message


def test_ability_damage_is_not_taken_for_hit_points(read):
    (imported,) = read(THIRD.replace("Hoof 1d6+4", "Hoof 1d6 temporary Strength")).imported
    assert imported.creature.sheet.weapons[0].damage == ""
    assert imported.creature.sheet.abilities[0].parts[0].results == (ScoreHarm(Quantity("1d6"), "Str"),)


def test_an_unknown_label_is_not_part_of_the_field_above(read):
    (imported,) = read(THIRD.replace("\nFace", "\nLoot: Hoof 9d6\nFace")).imported
    assert core(imported.creature) == BRUTE
    assert "Loot: Hoof 9d6" in str(imported.left_out)


def test_a_second_attack_row_is_read(read):
    text = REVISED.replace("Space/Reach", "Attack:\tTail slap +3 melee (1d4+2)\nSpace/Reach")
    tail = Weapon("Tail slap", "1d4+2", bonuses=(3,), traits=("bludgeoning",))
    assert read(text).creatures[0].sheet.weapons == (*BRUTE.sheet.weapons, tail)


def test_a_full_attack_that_is_labelled_attack_is_read_as_one(read):
    assert cores(read(REVISED.replace("Full Attack", "Attack"))) == (BRUTE,)


@pytest.mark.parametrize(
    ("old", "new", "reported"),
    [
        ("Saves:", "Speed:\t50 ft.\nSaves:", "Speed: 50 ft"),
        ("Will –1", "Will –1 (+3 against fear)", "Saves: (+3 against fear)"),
        ("/15 ft.", "/15 ft. (20 ft. with bite)", "Space/Reach: (20 ft. with bite)"),
        ("Hide +3", "Hide +3 (+9 in reeds)", "Hide: (+9 in reeds)"),
        ("flat-footed 17", "flat-footed 17, 21 in water", "AC: 21 in water"),
        ("10/+1,", "10/+1, damage reduction 5/silver,", "Damage reduction: 5/silver"),
        ("+4/+12", "+4/+12\nSpells: fog", "Spells: fog"),
        ("\nSaves:", "\n\nIt hates bells\nSaves:", "It hates bells"),
        ("Marshes", "Marshes\nTactics: it lurks", "Tactics: it lurks"),
    ],
)
def test_what_is_not_read_is_reported(read, old, new, reported):
    [imported] = read(REVISED.replace(old, new)).imported
    assert core(imported.creature) == BRUTE
    assert reported in left_out(imported)
    assert reported in imported.creature.sheet.notes


@pytest.mark.parametrize(
    ("name", "damage", "critical", "types"),
    [
        ("Huge greatclub", "2d6+7", (20, 2), ("bludgeoning",)),
        ("masterwork scimitar", "1d6", (18, 2), ("slashing",)),
        ("scimitar", "1d6/15-20", (15, 2), ("slashing",)),
        ("greataxe", "1d12", (20, 3), ("slashing",)),
        ("greataxe", "1d12 bludgeoning", (20, 3), ("bludgeoning",)),
        ("cold iron short sword", "1d6", (19, 2), ("cold iron", "piercing")),
        ("tail sting", "1d6", (20, 2), ("piercing",)),
        ("contraption", "1d6", (20, 2), ()),
    ],
)
def test_a_standard_weapon_knows_what_the_block_leaves_out(read, name, damage, critical, types):
    text = THIRD.replace("bite +2", f"{name} +2").replace("bite 1d8+2", f"{name} {damage}")
    weapon = read(text).creatures[0].sheet.weapons[1]
    assert ((weapon.threat, weapon.multiplier), weapon.traits) == (critical, types)


def test_blocks_are_found_however_much_prose_lies_between(read):
    prose = "\n\n" + "It wades about in the marsh.\n" * 1103 + "\n"
    text = prose.join(THIRD.replace("Marsh Brute", f"Brute {at}") for at in range(12))
    assert [(each.name, each.sheet) for each in cores(read(text))] == [
        (f"Brute {at}", BRUTE.sheet) for at in range(12)
    ]


def test_an_attack_that_says_neither_melee_nor_ranged_goes_by_its_weapon(read):
    block = "Scout\nHit Dice: 1d8 (5 hp)\nAC: 13\nAttack: Dagger +1 (1d4) or longbow +3 (1d8/x3)"
    [imported] = read(block, "d20").imported
    assert [weapon.range for weapon in imported.creature.sheet.weapons] == [0, 20]
