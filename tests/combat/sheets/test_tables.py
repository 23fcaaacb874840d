"""Spreadsheets with weapons in several columns, and tables that come as HTML."""

import pytest

from combat.refusals import Refusal
from combat.sheets.model import Creature, Sheet, Weapon
from tests.combat.sheets.test_statblocks import BRUTE, REVISED, core, cores, left_out

RAIDER = Creature(
    "Raider",
    "d20",
    Sheet(
        {"AC": 13},
        weapons=(
            Weapon("falchion", "2d4+4", bonuses=(4,), threat=18, traits=("slashing",)),
            Weapon("longbow", "1d8", bonuses=(-1,), range=20, multiplier=3, traits=("piercing",)),
        ),
    ),
)


def html(rows):
    cells = ("".join(f'\n  <td class="a">{cell}</td>' for cell in row) for row in rows)
    return "<table>\n" + "".join(f"<tr>{each}\n</tr>\n" for each in cells) + "</table>"


@pytest.mark.parametrize(
    "text",
    [
        "Monster,AC,Weapon,Attack,Damage,Weapon,Attack,Damage\nRaider,13,falchion,+4,2d4+4,longbow,−1,1d8",
        "Monster,AC,Damage 1,Attack 1,Attack 2,Damage 2\nRaider,13,2d4+4,falchion +4,longbow -1,1d8",
        'NPC,AC,Weapon,To hit,Dmg\nRaider,13,"falchion, longbow","4, -1","2d4+4, 1d8"',
        "Name,AC,Weapon,Attack,Damage\nRaider,13,falchion/longbow,+4/-1,2d4+4/1d8",
        "Name,AC,Weapon,Attack,Damage,Crit,Range (ft)\n"
        "Raider,13,falchion;longbow,4;-1,2d4+4;1d8,18;20/x3,-;100",
        "Name,AC,Weapon,Attack\nRaider,13,falchion +4 2d4+4,longbow -1 1d8 100 ft",
        "Монстр;КД;Оружие;Атака;Урон;Оружие 2;Атака 2;Урон 2\nRaider;13;falchion;4,0;2d4+4;longbow;-1;1d8",
        html(
            [
                ("Monster", "AC", "Vapen", "Anfall", "Skada"),
                ("<b>Raider</b>", "13", "falchion<br>longbow", "+4<br>&minus;1", "<p>2d4+4</p><p>1d8</p>"),
            ]
        ),
    ],
)
def test_forms_of_two_weapons(read, text):
    reading = read(text)
    assert (reading.creatures, reading.rejected) == ((RAIDER,), ())


def test_a_weapons_cells_as_people_fill_them(read):
    reading = read(
        "Name,AC,Weapon,Attack,Damage\nA,9,prod +1,7/2,3\nB,9,prod x2,3,1d4 plus poison\nC,9,-,-,-\n"
        "D,9,,3,1d6\nE,9,prod;poke,3,1d4;1d6"
    )
    assert [each.sheet.weapons for each in reading.creatures] == [
        (Weapon("+1 prod", "3", bonuses=(7, 2), enhancement=1),),
        (Weapon("prod", "1d4", bonuses=(3,), strikes=2),),
        (),
        (Weapon("attack", "1d6", bonuses=(3,)),),
    ]
    assert left_out(reading.imported[1]) == ["prod: poison"]
    assert "different numbers of weapons" in reading.rejected[0].why.message


def test_a_witcher_weapon_has_a_skill_and_no_attack_bonus(read):
    first, second = read("Monster,REF,Weapon,Attack,Damage\nA,6,zap,Melee,2d6\nB,6,claws,12,3d6").imported
    assert first.creature.sheet.weapons == (Weapon("zap", "2d6", "Melee"),)
    assert second.creature.sheet.weapons == (Weapon("claws", "3d6", "Melee"),)
    assert left_out(second) == ["Attack: claws 12"]


@pytest.mark.parametrize("text", ["Monster,Name,REF,tail\nx,Hag,5,x", "Hag:\nREF 5\nmonster, tail"])
def test_monster_is_still_a_trait(read, text):
    assert read(text).creatures == (
        Creature("Hag", "witcher", Sheet({"REF": 5}, ("monster", "tail or wing"))),
    )


ROWS = [line.split("\t") for line in REVISED.split("\n")[1:]]


@pytest.mark.parametrize(
    "text",
    [
        f"## Marsh Brute\n\n{html(ROWS)}\n\nIt wallows.",
        f"<html><title>Fens</title><script>a<b</script><!-- <tr><td>x --><h2>Marsh\nBrute</h2>{html(ROWS)}",
        html([["Marsh Brute"], *ROWS]).replace("</td>", "").replace("</tr>", "").replace("td", "TH"),
        html([["Marsh Brute"], *ROWS]).replace("Spot +4", "Spot&nbsp;+4<sup>1</sup>").replace("/G", "/<br>G"),
        f"<table><tr><td><h1>Marsh Brute</h1>{html(ROWS)}</td></tr></table>",
    ],
)
def test_a_stat_block_as_html(read, text):
    reading = read(text)
    assert [(core(each.creature), each.damaged) for each in reading.imported] == [(BRUTE, ())]


def test_names_and_types_may_share_their_cells(read):
    rows = [["", "Young<br>Large Undead", "Old<br>Large Undead"], *([*row, row[1]] for row in ROWS[1:])]
    assert [(each.name, each.sheet) for each in cores(read(html(rows)))] == [
        ("Young", BRUTE.sheet),
        ("Old", BRUTE.sheet),
    ]


def test_merged_cells_count_in_every_row_and_column(read):
    text = "<table><tr><th>Name<th>AC<th>touch<th>HP<tr><td>A<td rowspan=2 colspan='2'>13<td>5<tr><td>B<td>6"
    assert [each.sheet.numbers for each in read(text).creatures] == [
        {"AC": 13, "touch": 13, "HP": 5},
        {"AC": 13, "touch": 13, "HP": 6},
    ]
    with pytest.raises(Refusal, match="merged cells"):
        read(f"<table><tr><td>a<td colspan=200>{'x' * 30_000}")


def test_tags_in_a_name_stay_text(read):
    assert read("name,HP\n<tr><td>Imp,5").creatures[0].name == "<tr><td>Imp"


def test_a_remark_under_attack_is_no_part_of_the_name(read):
    [imported] = read("Name,AC,Weapon,Attack,Damage\nA,9,prod,auto,1d6").imported
    assert (imported.creature.sheet.weapons, left_out(imported)) == (
        (Weapon("prod", "1d6"),),
        ["Attack: prod auto"],
    )


def test_an_endless_character_reference_is_only_a_bad_cell(read):
    assert "whole number" in read(html([("Name", "AC"), ("A", "&#" + "1" * 5000)])).rejected[0].why.message
