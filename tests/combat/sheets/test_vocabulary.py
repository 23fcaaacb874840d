import shutil
import subprocess
import sys
from itertools import chain

import pytest

from combat.d20.sheet import terms as d20_terms
from combat.d20.sheet.standard_weapons import standard_weapon
from combat.d20.sheet.vocabulary import VOCABULARY as D20
from combat.sheets.abilities.terms import TERM_CLASSES
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.importing.csv_cells import Column
from combat.sheets.importing.csv_weapons import WeaponColumn
from combat.sheets.model import CoreStat, LevelStat
from combat.text import Term
from combat.translation import LANGUAGES, SPELLINGS, read_file
from combat.witcher.health.locations import Spread
from combat.witcher.sheet import terms as witcher_terms
from combat.witcher.sheet.vocabulary import VOCABULARY as WITCHER
from tests.catalogue import ROOT

GAMES = pytest.mark.parametrize(
    ("vocabulary", "module"), [(WITCHER, witcher_terms), (D20, d20_terms)], ids=["witcher", "d20"]
)


def all_terms(module):
    classes = [each for each in vars(module).values() if isinstance(each, type) and issubclass(each, Term)]
    return [member for each in (*classes, CoreStat) for member in each]


@GAMES
def test_every_spelling_finds_its_term_in_any_case(vocabulary, module):
    for term in all_terms(module):
        texts = [text for text, meaning in vocabulary.spellings if meaning == term]
        assert term in texts
        for text in texts:
            assert vocabulary.find(text.upper(), type(term)) is term


def test_find_keeps_to_the_classes_it_is_given():
    assert WITCHER.find("уклонение", witcher_terms.Skill) is witcher_terms.Skill.DODGE
    assert WITCHER.find("уклонение", witcher_terms.Defence) is witcher_terms.Defence.DODGE
    assert WITCHER.find("уклонение", witcher_terms.Condition) is None
    assert WITCHER.find("", witcher_terms.Skill) is None


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_entry_of_the_spellings_is_for_a_word_that_exists(language):
    known = {
        None: {*CoreStat, *chain(*TERM_CLASSES), "Init"},
        "weapon name": {"fist"},
        "witcher": {*all_terms(witcher_terms), *Spread},
        "d20": {*all_terms(d20_terms), *LevelStat},
        "keyword": {word.value for word in Keyword},
        "column": {column.value for column in Column},
        "weapon column": {column.value for column in WeaponColumn},
        "cell": {"yes", "no", "total"},
        "dice": {"d", "plus", "minus"},
        "unsupported": {"rules", "areas", "abilities"},
        "other skill": {"common"},
        "armour name": {"endings"},
        "weapon skill": WITCHER.weapon_skills,
        "material": {"silver", "cold iron", "adamantine"},
    }
    for entry in filter(lambda entry: entry.id, read_file(language, SPELLINGS)):
        if entry.context == "name":
            assert standard_weapon(entry.id).name == entry.id
        else:
            assert entry.id in known[entry.context]


def test_a_spelling_can_mean_something_else_in_each_game():
    assert WITCHER.meaning("uthållighet", WITCHER.numbers) == "STA"
    assert D20.meaning("uthållighet", D20.numbers) == "Fort"


def test_a_new_language_needs_only_its_folder_and_its_line(tmp_path):
    shutil.copytree(ROOT / "combat", tmp_path / "combat", ignore=shutil.ignore_patterns("__pycache__"))
    source = tmp_path / "combat" / "translation.py"
    source.write_text(source.read_text("utf-8").replace('"Svenska"', '"Svenska", "de": "Deutsch"'), "utf-8")
    (folder := tmp_path / "combat" / "locales" / "de").mkdir()
    (folder / "d20.po").write_text(
        'msgid "AC"\nmsgstr "RK"\n\nmsgctxt "name"\nmsgid "dagger"\nmsgstr "Dolch"\n'
    )
    (folder / "spellings.po").write_text('msgctxt "dice"\nmsgid "d"\nmsgstr "w"\n')
    program = (
        "from combat.d20.sheet.vocabulary import VOCABULARY as D20\n"
        "from combat.sheets.stats import read_sheet, write_sheet\n"
        "print(write_sheet(read_sheet('RK 12; Dolch +1 1W4', D20), D20, 'de'))"
    )
    written = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert written == "RK 12\nDolch +1 1d4 19-20/x2 piercing slashing\n"
