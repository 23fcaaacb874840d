import pytest

from combat.d20.sheet import terms as d20_terms
from combat.d20.sheet.vocabulary import VOCABULARY as D20
from combat.sheets.model import CoreStat
from combat.text import Term
from combat.witcher.sheet import terms as witcher_terms
from combat.witcher.sheet.vocabulary import VOCABULARY as WITCHER

GAMES = pytest.mark.parametrize(
    ("vocabulary", "module"), [(WITCHER, witcher_terms), (D20, d20_terms)], ids=["witcher", "d20"]
)


def all_terms(module):
    classes = [each for each in vars(module).values() if isinstance(each, type) and issubclass(each, Term)]
    return [member for each in (*classes, CoreStat) for member in each]


@GAMES
def test_every_spelling_finds_its_term_in_any_case(vocabulary, module):
    for term in all_terms(module):
        for text in (term, *vocabulary.labels[term]):
            assert vocabulary.find(text.upper(), type(term)) is term


def test_find_keeps_to_the_classes_it_is_given():
    assert WITCHER.find("уклонение", witcher_terms.Skill) is witcher_terms.Skill.DODGE
    assert WITCHER.find("уклонение", witcher_terms.Defence) is witcher_terms.Defence.DODGE
    assert WITCHER.find("уклонение", witcher_terms.Condition) is None
    assert WITCHER.find("", witcher_terms.Skill) is None
