import pytest

from combat.d20.sheet.vocabulary import VOCABULARY as D20
from combat.refusals import Refusal
from combat.sheets.abilities.model import Inflict, Reduction
from combat.sheets.change import Change
from combat.sheets.model import Armour, ExtraDamage, Sheet, Weapon
from combat.sheets.stats import read_effect, read_sheet, validated_sheet, write_sheet
from combat.witcher.sheet.vocabulary import VOCABULARY as WITCHER
from tests.combat.sheets.spells import spell

SWORD = Weapon("sword", "3d6", "Swordsmanship")
SLASHING, BITE = ("slashing",), ("bludgeoning", "piercing", "slashing")


def read_changes(text, vocabulary):
    return read_effect(text, vocabulary)[0]


def refusal(text, vocabulary, base=None):
    with pytest.raises(Refusal) as caught:
        read_sheet(text, vocabulary, base or Sheet())
    return str(caught.value.why)


def test_a_witcher_monster():
    assert read_sheet(
        "REF 8, SP 5, SP head 10, Monster Lore 2, necrophage, resists non-silver, tail, "
        "resists slashing, bleeding, immune poisoned, susceptible fire",
        WITCHER,
    ) == Sheet(
        numbers={"REF": 8, "SP": 5, "SP head": 10, "Monster Lore": 2},
        traits=("necrophage", "resists non-silver", "tail or wing"),
        resists={"slashing": 0, "bleeding": 0},
        immune=("poisoned",),
        susceptible=("fire",),
    )


def test_a_d20_monster():
    assert read_sheet(
        "Init +2, AC 16 (touch 12, flat-footed 14), Will –1, Con —, speed 30 ft., size 1, undead, "
        "DR 15/cold iron and good, resists fire and acid 10, immune cold",
        D20,
    ) == Sheet(
        numbers={"Init": 2, "AC": 16, "touch": 12, "flat": 14, "Will": -1, "speed": 6},
        traits=("undead",),
        resists={"fire": 10, "acid": 10},
        immune=("cold",),
        reduction=Reduction(15, traits=("cold iron", "good"), needs_all=True),
    )


@pytest.mark.parametrize(
    "text",
    [
        "REF 8, Dodge 5; sword 3d6 Swordsmanship",
        "ref:8 DODGE/escape=5\r\nsword 3D6",
        "РЕА 8, уклонение 5; sword 3д6 Владение мечом",
        "Reflex 8, Undvika 5, sword 3T6, svärdskonst",
        ";; sword swordsmanship 3к6, REF8, Dodge +5,",
    ],
)
def test_ways_of_typing_the_same_sheet(text):
    assert read_sheet(text, WITCHER) == Sheet({"REF": 8, "Dodge": 5}, weapons=(SWORD,))


@pytest.mark.parametrize(
    ("text", "item"),
    [
        ("bow 3d6 Archery 100m ammo 20", Weapon("bow", "3d6", "Archery", range=100, ammunition=20)),
        ("spear 3d6 Staff/Spear long", Weapon("spear", "3d6", "Staff/Spear", traits=("long",))),
        ("claws d6 + 2 Melee ROF 2", Weapon("claws", "1d6+2", "Melee", strikes=2)),
        ("hand crossbow 2d6 +2", Weapon("hand crossbow", "2d6+2", "Crossbow")),
        ("throwing knife 1d6", Weapon("throwing knife", "1d6", "Athletics")),
        ("elven long sword 4d6", Weapon("elven long sword", "4d6", "Swordsmanship")),
        (
            "steel shield reliability 6",
            Weapon("steel shield", "", "Melee", reliability=6, traits=("shield",)),
        ),
        (
            "sword 3d6, accuracy -1, silver 2d6, oil necrophage, bleed (25%)",
            Weapon(
                *("sword", "3d6", "Swordsmanship"),
                accuracy=-1,
                oil="necrophage",
                extras=(ExtraDamage("2d6", "silver"),),
                inflicts=(Inflict("bleeding", 25),),
            ),
        ),
        (
            "armour great helm SP 20 head restricted vision encumbrance 1 resists slashing",
            Armour("great helm", 20, ("head",), 1, ("slashing",), ("restricted vision",)),
        ),
        (
            "spell Igni cost 3 dodge 2d6 fire burning 2 rounds 3 targets 8m",
            spell(
                "Igni",
                "witcher",
                cost=3,
                defence="dodge",
                damage="2d6",
                kind="fire",
                condition="burning",
                rounds=2,
                targets=3,
                range=8,
            ),
        ),
        ('spell Mist effect "hard to see"', spell("Mist", condition="hard to see")),
    ],
)
def test_witcher_items(text, item):
    sheet = read_sheet(text, WITCHER)
    assert sheet.weapons + sheet.armour + sheet.abilities == (item,)


@pytest.mark.parametrize(
    ("text", "items"),
    [
        (
            "longsword +7/+2 1d8+3 19-20/x2",
            [Weapon("longsword", "1d8+3", bonuses=(7, 2), threat=19, traits=SLASHING)],
        ),
        (
            "longbow 1d8 +5 ×3 100 ft",
            [Weapon("longbow", "1d8", bonuses=(5,), multiplier=3, range=20, traits=("piercing",))],
        ),
        (
            "2 claws +9 1d6+6 and bite +4 1d6 +3",
            [
                Weapon("claws", "1d6+6", bonuses=(9,), strikes=2, traits=("piercing", "slashing")),
                Weapon("bite", "1d6+3", bonuses=(4,), follows=True, traits=BITE),
            ],
        ),
        ("ray +5 2d6 fire touch", [Weapon("ray", "2d6", bonuses=(5,), traits=("fire", "touch"))]),
        (
            "whip +5 1d4+1d6 fire",
            [Weapon("whip", "1d4", bonuses=(5,), traits=SLASHING, extras=(ExtraDamage("1d6", "fire"),))],
        ),
        (
            "+1 mace +3 melee (1d8/18–20 plus 1d6 cold) single +5",
            [
                Weapon(
                    "+1 mace",
                    "1d8",
                    "",
                    (3,),
                    5,
                    enhancement=1,
                    threat=18,
                    traits=("bludgeoning",),
                    extras=(ExtraDamage("1d6", "cold"),),
                )
            ],
        ),
        (
            "spell Cone of Cold Ref DC 15 9d6 half full-round",
            [
                spell(
                    "Cone of Cold",
                    defence="Ref",
                    dc=15,
                    damage="9d6",
                    kind="cold",
                    half=True,
                    casting="full-round action",
                )
            ],
        ),
        ("spell Dart damage 3 targets 2", [spell("Dart", damage="3", targets=2)]),
        ("spell Haste 5 rounds", [spell("Haste", condition="haste", rounds=5)]),
    ],
)
def test_d20_items(text, items):
    sheet = read_sheet(text, D20)
    assert [*sheet.weapons, *sheet.abilities] == items


def test_what_is_typed_is_laid_over_the_base():
    base = read_sheet(
        "REF 8, Dodge 5, tail, size 2, resists fire; sword 2d6; bow 3d6; spell Zap 1d6", WITCHER
    )
    assert read_sheet(" ", WITCHER, base) == base
    assert read_sheet(
        "REF 9, size 1; Sword 3d6; remove bow, remove spell zap, "
        "remove tail, remove dodge, remove resists fire",
        WITCHER,
        base,
    ) == Sheet({"REF": 9}, weapons=(Weapon("Sword", "3d6", "Swordsmanship"),))
    assert "'axe'" in refusal("remove axe", WITCHER, base)


@pytest.mark.parametrize(
    ("vocabulary", "text", "named"),
    [
        (WITCHER, "Swordmanship 5", "'Swordsmanship'"),
        (WITCHER, "sword 3d6 balancd", "'balanced'"),
        (WITCHER, "REF", "unfinished"),
        (WITCHER, "REF 8, reflex 9", "twice"),
        (WITCHER, "sword 3d6; Sword 4d6", "twice"),
        (WITCHER, "sword 3d6 accuracy 1 accuracy 2", "twice"),
        (WITCHER, "REF 800", "out of range"),
        (WITCHER, "HP 1,200", "'200'"),
        (WITCHER, "HP 2d6", "'2d6'"),
        (WITCHER, "SPD 7.5", "'.5'"),
        (WITCHER, "contraption 3d6", "Which skill"),
        (WITCHER, "armour coat torso", "stopping power"),
        (WITCHER, "sword 101d6", "can't be damage"),
        (WITCHER, "sword 1d0", "can't be damage"),
        (WITCHER, "sword 1d6/0", "'/0'"),
        (WITCHER, "sword 1d6/1d4", "twice"),
        (WITCHER, "sword 3d6 bleeding 250%", "out of range"),
        (WITCHER, "sword 3d6 19-20", "'19-20'"),
        (WITCHER, "REF " + "9" * 3990, "out of range"),
        (WITCHER, " " * 4001, "4000"),
        (WITCHER, "x" * 81 + " 3d6 Melee", "80"),
        (D20, "Spto +5", "'Spot'"),
        (D20, "resists fire", "unfinished"),
        (D20, "spell Hold Wil DC 15", "needs a save"),
        (D20, ";".join(f'"w{number}" 1d6' for number in range(26)), "25"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(vocabulary, text, named):
    assert named in refusal(text, vocabulary)


def test_a_sheet_never_outgrows_the_form_it_is_edited_in():
    def items(word):
        return ";".join(f'{word} "{number}{"x" * 70}" 1d6' for number in range(25))

    assert "Written out" in refusal(items("spell"), D20, read_sheet(items("weapon"), D20))


def test_modifiers():
    assert read_changes("attack +1 morale, AC -2; +4 dodge bonus to AC, speed /2", D20) == (
        Change("attack", 1, "morale"),
        Change("AC", -2),
        Change("AC", 4, "dodge"),
        Change("speed", divisor=2),
    )
    assert read_changes("РЕА −1, defense -2", WITCHER) == (Change("REF", -1), Change("defence", -2))
    assert read_changes("speed -10 ft", D20) == (Change("speed", -2),)
    assert read_changes("", D20) == ()


@pytest.mark.parametrize(
    "text", ["attack", "atack +1", "attack +1, attack +2", "AC +999", "speed /0", "reach +5"]
)
def test_bad_modifiers_are_refused(text):
    with pytest.raises(Refusal):
        read_changes(text, D20)


@pytest.mark.parametrize(
    ("text", "vocabulary"),
    [("AC /2", D20), ("Str half", D20), ("half damage", WITCHER), ("attack /2", WITCHER)],
)
def test_a_fraction_that_no_rule_would_apply_is_refused(text, vocabulary):
    with pytest.raises(Refusal, match="can't be divided"):
        read_changes(text, vocabulary)


def test_a_number_on_a_witcher_sheet_can_be_divided():
    assert read_changes("REF /2, half SP", WITCHER) == (Change("REF", divisor=2), Change("SP", divisor=2))


@pytest.mark.parametrize(
    ("text", "critical", "traits"),
    [
        ("longsword +7 1d8", (19, 2), SLASHING),
        ("длинный меч +7 1д8", (19, 2), SLASHING),
        ("+1 heavy pick +7 1d6", (20, 4), ("piercing",)),
        ("silver dagger +7 1d4", (19, 2), ("silver", "piercing", "slashing")),
        ("rapier of the bow master +7 1d6", (18, 2), ("piercing",)),
        ("longsword +7 1d8 x3", (20, 3), SLASHING),
        ("longsword +7 1d8 20/x2 bludgeoning", (20, 2), ("bludgeoning",)),
        ("whip +7 1d4 fire", (20, 2), ("fire",)),
        ('"longsword" +7 1d8', (20, 2), ()),
    ],
)
def test_a_standard_weapon_knows_what_is_not_given(text, critical, traits):
    [weapon] = read_sheet(text, D20).weapons
    assert ((weapon.threat, weapon.multiplier), weapon.traits) == (critical, traits)


@pytest.mark.parametrize(
    ("vocabulary", "text", "named"),
    [
        (WITCHER, "spell Igni burning briefly 1d6", "'burning briefly'"),
        (WITCHER, "sword balanced sharp 3d6", "'balanced sharp'"),
        (WITCHER, "sword accuracy good 3d6", "'accuracy good'"),
        (WITCHER, "armour coat torso padded SP 3", "'torso padded'"),
        (WITCHER, "immune fire claws 2d6", "'immune fire claws'"),
        (WITCHER, "fly 30m", "no place"),
        (D20, "spell Bolt half on miss 2d6", "'half on miss'"),
        (D20, "regeneration 1d6", "'regeneration 1d6'"),
        (D20, "sneak attack 2d6", "no place"),
        (D20, "speed 30 ft, fly 150 ft", "'fly 150 ft'"),
        (D20, "bite +4 1d6, darkvision 60 ft", "'darkvision 60 ft'"),
        (D20, "x " + "piercing " * 440 + "zz", "properties"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_rules_never_pass_for_a_name(vocabulary, text, named):
    assert named in refusal(text, vocabulary)


@pytest.mark.parametrize(
    "name",
    [
        "Magic Missile",
        "Vampiric Touch",
        "Ray of Frost",
        "Sound Burst",
        "Resist Energy",
        "Mage Armor",
        "Fire Shield",
    ],
)
def test_ordinary_names_of_spells_need_no_quotes(name):
    assert read_sheet(f"spell {name} 1d6", D20).abilities[0].name == name


def test_whatever_name_is_stored_reads_back():
    sheet = Sheet(
        {"speed": 30, "reach": 5, "size": 10},
        weapons=(
            Weapon("fly", range=30),
            Weapon("fast", extras=(ExtraDamage("2", "healing"),)),
            Weapon("longsword", "1d8"),
        ),
        abilities=(spell("Ray ranged touch", damage="4d6"),),
    )
    assert validated_sheet(sheet, D20) == sheet
    for language in ("en", "ru", "sv"):
        assert read_sheet(write_sheet(sheet, D20, language), D20) == sheet


@pytest.mark.parametrize(
    "text", ["speed 30", "reach 5", "size 10", "sling +2 1d4 range 50", "spell Zap range 25"]
)
def test_a_distance_that_could_be_feet_is_asked_about(text):
    assert "feet or metres" in refusal(text, D20)


def test_a_distance_with_a_unit_or_that_cannot_be_feet_is_read():
    assert read_sheet("speed 30', reach 5 m, size 2", D20).numbers == {"speed": 6, "reach": 5, "size": 2}
    assert read_sheet("bow 3d6 range 100", WITCHER).weapons[0].range == 100
    assert read_changes("+30 ft enhancement bonus to speed", D20) == (Change("speed", 6, "enhancement"),)
    for text in ("speed +30", "+30 to speed"):
        with pytest.raises(Refusal, match="feet or metres"):
            read_changes(text, D20)


@pytest.mark.parametrize(
    ("vocabulary", "before", "typed", "after"),
    [
        (WITCHER, "silver sword 3d6 oil beast", "Silver Sword oil ogroid", "silver sword 3d6 oil ogroid"),
        (WITCHER, "flail 3d6 Melee long", "flail balanced, ROF 2", "flail 3d6 Melee long balanced ROF 2"),
        (
            WITCHER,
            "sword 3d6 silver 1d6 bleeding 25%",
            "sword silver 2d6",
            "sword 3d6 silver 2d6 bleeding 25%",
        ),
        (WITCHER, "sword 3d6 balanced", "sword 4d6", "sword 4d6"),
        (WITCHER, "sword 3d6", "remove sword; sword balanced", "sword balanced"),
        (WITCHER, "armour coat SP 0 torso", "armour coat arms", "armour coat SP 0 torso arms"),
        (
            WITCHER,
            "spell Igni cost 3 dodge 2d6 fire",
            "spell Igni cost 5",
            "spell Igni cost 5 dodge 2d6 fire",
        ),
        (D20, "longsword +7 1d8 x3", "longsword +9/+4", "longsword +9/+4 1d8 x3"),
        (D20, '"fly" +7 1d8', "fly silver", '"fly" +7 1d8 silver'),
        (D20, "spell Zap Ref DC 14 5d6 half", "spell Zap DC 16", "spell Zap Ref DC 16 5d6 half"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_properties_without_damage_are_added_to_the_item(vocabulary, before, typed, after):
    assert read_sheet(typed, vocabulary, read_sheet(before, vocabulary)) == read_sheet(after, vocabulary)


def test_properties_for_half_a_name_make_no_second_weapon():
    assert "'silver sword'" in refusal("sword oil ogroid", WITCHER, read_sheet("silver sword 3d6", WITCHER))


@pytest.mark.parametrize(
    ("typed", "metres", "ranged"),
    [
        ("longbow +9 1d8", 20, False),
        ("Heavy crossbow +4 (1d10/19-20)", 24, False),
        ("långbåge +9 1d8", 20, False),
        ("javelin +3 1d6", 6, False),
        ("javelin +3 melee (1d6)", 0, False),
        ("longbow +9 1d8 30m", 30, False),
        ('"longbow" +9 1d8', 0, False),
        ("dagger +3 1d4", 0, False),
        ("dagger +3 ranged (1d4)", 2, True),
        ("crossbow +4 1d8", 0, True),
    ],
)
def test_a_standard_weapon_has_its_range_increment(typed, metres, ranged):
    sheet = read_sheet(typed, D20)
    assert (sheet.weapons[0].range, "ranged" in sheet.weapons[0].traits) == (metres, ranged)
    assert read_sheet(write_sheet(sheet, D20), D20) == sheet


@pytest.mark.parametrize(
    "typed",
    ["potion of aid x3", "3 Potions of Aid", "3x potion of aid", "aid potion (3)", "item Potion of Aid ×3"],
)
def test_an_item_is_counted_as_in_an_inventory(typed):
    assert read_sheet(typed, D20) == read_sheet("item Potion of Aid: uses 3", D20)
