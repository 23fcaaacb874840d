import csv
import io
import json

import pytest

from combat.d20.importers.formats import FORMATS as D20
from combat.refusals import Refusal
from combat.sheets.exporting import splitting
from combat.sheets.exporting.csv_file import write_csv, write_template
from combat.sheets.exporting.json_file import json_layout
from combat.sheets.importing.importer import MAX_BYTES, MAX_CREATURES
from combat.sheets.importing.long_text import no_deadline
from combat.sheets.model import Creature, Sheet, Weapon
from combat.sheets.stats import read_sheet
from combat.translation import LANGUAGES
from combat.witcher.importers.formats import FORMATS as WITCHER

IMP = Creature("Imp", "witcher", Sheet({"REF": 6, "HP": 20}, weapons=(Weapon("claws", "2d6", "Melee"),)))
EVERYONE = tuple(each for game in (WITCHER, D20) for group in game.ready_made("ru") for each in group)


@pytest.mark.parametrize(
    "text",
    [
        "name,REF,HP,stats\nImp,6,20,claws 2d6 Melee",
        "My monsters\r\n\r\n;Имя;реа;ПЗ;Оружие\r\n;;;;\r\n;Imp;6,0;20;claws 2d6\r\n",
        "sep=\t\nLP\tNamn\tVärden\tDodge\n20\t Imp \tREF 6; claws 2d6\t—",
        'name, stats\nImp, "REF 6, HP 20\nclaws 2d6"',
        "```csv\nname,REF,HP,stats,tail\nImp,6,20,claws 2d6,no\nname,REF,HP,stats,tail\n```",
        "Imp: REF 6, HP 20; claws 2d6",
        "\n- Imp:\n  REF: 6\n  HP: 20\n  claws 2d6\n",
    ],
)
def test_forms_of_one_creature(read, text):
    for data in (text, text.encode("utf-8-sig")):
        reading = read(data)
        assert (reading.creatures, reading.rejected) == ((IMP,), ())


def write_json(creatures):
    layout = json_layout()
    return layout.file(map(layout.entry, creatures))


def test_a_table_is_of_the_game_that_knows_its_columns(read):
    assert read("name,AC,Fort,speed,DR,undead\nImp,15,−1,30 ft,5/silver,x").creatures[0].sheet.numbers == {
        "AC": 15,
        "Fort": -1,
        "speed": 6,
    }


def test_bad_rows_are_named_and_cost_no_other(read):
    reading = read(
        'name,REF,stats,habitat\nA,six\nB,6,,bogs\n,5\nC,5,HP 3,,STA 4\nb,7\nTotal,23\nD,600\nE,5,HP 9\nF,"5'
    )
    assert [each.name for each in reading.creatures] == ["B", "E"]
    assert "habitat: bogs" in str(reading.imported[0].left_out)
    causes = [("A", "whole number"), ("4", "no name"), ("C", "more cells"), ("b", "same name")]
    causes += [("Total", "totals"), ("D", "out of range"), ("10", "quotation mark")]
    for (where, why), (name, cause) in zip(reading.rejected, causes, strict=True):
        assert name == str(where.blanks.get("name") or where.blanks["number"])
        assert cause in why.message


def test_a_bad_typed_line_costs_no_other(read):
    reading = read("A: REF 6\nB REF 5\nC: REF x\nD: REF 7")
    assert [(each.name, each.sheet.numbers) for each in reading.creatures] == [
        ("A", {"REF": 6}),
        ("D", {"REF": 7}),
    ]
    assert len(reading.rejected) == 2


def test_nameless_stats_are_named_by_the_caller(read):
    assert read("REF 6, HP 20; claws 2d6").needs_name
    assert read("REF 6, HP 20; claws 2d6", name="Imp").creatures == (IMP,)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" " * (MAX_BYTES + 1), "MB"),
        ("name,HP\n" + "a,1\n" * (MAX_CREATURES + 1), "at most {limit} creatures"),
        (b"\x89PNG\r\n\x1a\n", "UTF-8"),
        ("name,HP\nГуль,5".encode("cp1251"), "UTF-8"),
        ("Dear diary: today we met a troll.\nIt went badly.", "can't tell"),
        ('{"name": "package"}', "neither"),
        ('{"format": "runda-creatures", "ver', "damaged"),
        ('{"a":' * 100_000, "damaged"),
        ('{"format": "runda-creatures", "version": 3}', "version"),
        ("name,HP\n", "no creatures"),
        ("", "no creatures"),
    ],
    ids=lambda value: str(value[:12]),
)
def test_a_wrong_file_is_refused_whole(read, data, cause):
    with pytest.raises(Refusal) as caught:
        read(data)
    assert cause in caught.value.why.message


def test_a_large_creature_reads_back_from_csv(read):
    sheets = {size: Sheet({"HP": 30, "size": size}, ("Large",)) for size in (1, 2, 3)}
    giants = tuple(Creature(f"Giant {size}", "d20", sheet) for size, sheet in sheets.items())
    assert read(write_csv(giants, [D20])).creatures == giants


@pytest.mark.parametrize(
    "below",
    [
        "spell Spark: range 10m, 2d6 fire",
        "Spell Spark: range 10m, 2d6 fire",
        "spell Fireball: caster level 7, DC 15",
        "item Potion: uses 2, 1d8+1 healing",
        "ability Iron will: Will +2",
        "заклинание Искра: 2д6",
        "bite +3 1d4; item Potion: uses 2, 3 healing",
        "AC 15, item Potion: uses 2, 3 healing",
        'note "Afraid of: fire"',
    ],
)
def test_the_colon_of_an_ability_or_a_note_names_no_creature(read, below):
    others = {
        "Spell Weaver": "Init +2",
        "Sign Painter": "club +1 1d4",
        "item thief": "HP 3",
        "Orc, old": "HP 5",
    }
    reading = read("\n".join(["Imp: HP 12", below, *map(": ".join, others.items())]), "d20")
    assert [each.name for each in reading.creatures] == ["Imp", *others]
    assert reading.creatures[0].sheet == read_sheet(f"HP 12; {below}", D20.vocabulary)


@pytest.mark.parametrize("language", LANGUAGES)
def test_exports_and_templates_read_back(read, language):
    assert read(write_csv(EVERYONE, [WITCHER, D20], language)).creatures == EVERYONE
    assert read(write_json(EVERYONE)).creatures == EVERYONE
    for game in (WITCHER, D20):
        assert read(write_template(game, language)).creatures == game.ready_made(language).creatures[:2]


def test_no_exported_cell_is_a_formula(read):
    names = ["=1+1", "+1 axe", "-2", "@SUM(A1)", "'=x", "a;=b", "a, -b", '"=c', "'plain"]
    creatures = tuple(
        Creature(name, "d20", Sheet(weapons=(Weapon(name, "1d6"), Weapon("+2 mace", "1d8", enhancement=2))))
        for name in names
    )
    data = write_csv(creatures, [D20])
    for delimiter in ",;\t":
        for row in csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter):
            assert not any(cell.strip().startswith(tuple("=+-@")) for cell in row)
    assert read(data).creatures == creatures


@pytest.mark.parametrize(
    "sheet",
    [
        {"numbers": {"REF": 10**30}},
        {"numbers": {"REF": "six"}},
        {"numbers": {"AC": 5}},
        {"traits": ["tail or wing, HP 5"]},
        {"wepons": []},
        {"weapons": [{"name": "axe", "damage": "1d6/0", "skill": "Melee"}]},
        {"weapons": [{"name": "axe", "damage": "1d6"}]},
        {"weapons": [{"name": "a\nb", "skill": "Melee"}]},
        {"weapons": [{"name": "axe", "skill": "Melee", "damge": "1d6"}]},
        {"weapons": [{"name": "axe", "skill": "Melee", "threat": 19}]},
    ],
)
def test_an_export_is_checked_as_strictly_as_typing(read, sheet):
    document = json.loads(write_json([IMP]))
    document["creatures"].insert(0, {"name": "Bad", "ruleset": "witcher", "sheet": sheet})
    reading = read(json.dumps(document))
    assert reading.creatures == (IMP,)
    assert [each.where.blanks["name"] for each in reading.rejected] == ["Bad"]


def test_a_column_may_name_its_unit(read):
    [wolf] = read("name,AC,speed (ft),reach m\nWolf,14,50,5").creatures
    assert wolf.sheet.numbers == {"AC": 14, "speed": 10, "reach": 5}


def test_a_csv_export_of_the_first_release_keeps_its_odd_names(read):
    rows = "Bat,d20,14,fly 30m; spell Ray ranged touch 4d6 fire\r\n"
    [bat] = read(f"name,ruleset,AC,stats\r\n{rows}".encode("utf-8-sig")).imported
    assert bat.creature.sheet.weapons == (Weapon("fly", range=30),)
    assert [note.blanks["name"] for note in bat.damaged] == ["fly"]
    assert "no place" in read("name,AC,stats\nBat,14,fly 150 ft").rejected[0].why.message


@pytest.mark.parametrize(
    ("text", "cause"),
    [("[" + "{}," * 100_001 + "{}]", "values"), ("name,AC\nBat" + "," * 100_001, "row of a table")],
    ids=["json", "csv"],
)
def test_what_would_take_one_long_call_is_refused(read, text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_LINES", "MAX_CREATURES"])
def test_an_export_is_split_into_files_that_read_back(read, monkeypatch, limit):
    most = {"MAX_BYTES": 20_000, "MAX_LINES": 800, "MAX_CREATURES": 7}[limit]
    monkeypatch.setattr(splitting, limit, most)
    files = list(splitting.split_into_files(EVERYONE, json_layout(), no_deadline))
    readings = [read(file).creatures for file in files]
    sizes = {"MAX_BYTES": map(len, files), "MAX_LINES": (file.count(b"\n") for file in files)}
    assert max(sizes.get(limit, map(len, readings))) <= most
    assert tuple(creature for reading in readings for creature in reading) == EVERYONE
