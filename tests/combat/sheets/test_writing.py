from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from combat.d20.sheet.vocabulary import VOCABULARY as D20
from combat.names import fold
from combat.refusals import Refusal
from combat.sheets.abilities.model import Inflict, Reduction
from combat.sheets.model import Armour, ExtraDamage, Sheet, Weapon
from combat.sheets.stats import read_effect, read_sheet, validated_sheet, write_sheet
from combat.translation import LANGUAGES
from combat.witcher.sheet.vocabulary import VOCABULARY as WITCHER

GAMES = pytest.mark.parametrize("vocabulary", [WITCHER, D20], ids=["witcher", "d20"])
SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=60)
DICE = st.sampled_from(["1d6", "2d6+3", "1d4-1", "1d8+1d6", "1d6/2", "3"])
MARKS = [*"\";,:/+-()«»“'=@%.", "1d6", "+1", "2", "19-20", "x3", "20m", "claw"]


def awkward_words(vocabulary):
    return st.sampled_from([text for text, _meaning in vocabulary.spellings]) | st.sampled_from(MARKS)


def one(terms):
    return st.sampled_from(sorted(map(str, terms)))


def some(strategy, key=lambda each: each):
    return st.lists(strategy, max_size=3, unique_by=key).map(tuple)


def maybe(strategy, default=""):
    return st.just(default) | strategy


def sheets(vocabulary):
    words = awkward_words(vocabulary) | st.text(st.characters(categories="LNPS"), min_size=1, max_size=4)
    name = st.lists(words, min_size=1, max_size=3).map(lambda each: " ".join(each)[:80].strip())
    small, harm, condition = st.integers(0, 9), one(vocabulary.damage_types), one(vocabulary.conditions)
    guards = some(harm | condition, str)
    weapon = {
        "name": name,
        "damage": maybe(DICE),
        "strikes": small,
        "range": small,
        "ammunition": maybe(small, None),
        "traits": some(one(vocabulary.weapon_traits)),
        "extras": some(st.builds(ExtraDamage, DICE, harm), lambda extra: extra.kind),
    }
    sheet = {
        "traits": some(one(vocabulary.traits), lambda trait: trait in vocabulary.sizes or trait),
        "immune": guards,
        "susceptible": guards,
    }

    def items(kind, /, **fields):
        return some(st.builds(kind, **fields), lambda item: fold(item.name))

    if vocabulary is WITCHER:
        weapon |= {
            "skill": one(vocabulary.weapon_skills),
            "accuracy": st.integers(-3, 3),
            "reliability": maybe(small, None),
            "oil": maybe(one(vocabulary.oils)),
            "inflicts": some(st.builds(Inflict, condition, st.integers(1, 100)), lambda each: each.condition),
        }
        sheet["resists"] = guards.map(lambda kinds: dict.fromkeys(kinds, 0))
        sheet["armour"] = items(
            Armour,
            name=name,
            stopping=small,
            covers=some(one(vocabulary.zones)),
            encumbrance=small,
            resists=guards,
            traits=some(one(vocabulary.armour_traits)),
        )
    else:
        weapon |= {
            "bonuses": some(st.integers(-5, 20)),
            "single": maybe(small, None),
            "follows": st.booleans(),
            "enhancement": small,
            "threat": st.integers(15, 20),
            "multiplier": st.integers(2, 4),
        }
        sheet["resists"] = st.dictionaries(harm, st.integers(1, 30), max_size=2)
        reductions = st.builds(Reduction, st.integers(1, 50), small, some(one(vocabulary.bypasses)))
        sheet["reduction"] = maybe(reductions | st.just(Reduction(5, 1, ("good",), needs_all=True)), None)
    numbers = st.dictionaries(one(vocabulary.numbers), st.integers(2, 20), max_size=4)
    built = st.builds(Sheet, numbers, weapons=items(Weapon, **weapon), notes=some(name), **sheet)
    return built.map(lambda each: with_squares(each, vocabulary))


def with_squares(sheet, vocabulary):
    """A creature that is Large or larger always has its squares on the sheet, even if it takes only one."""
    if vocabulary.usual_squares(sheet.traits) == 1:
        return sheet
    return replace(sheet, numbers={"size": 1} | sheet.numbers)


SHEETS = {vocabulary: sheets(vocabulary) for vocabulary in (WITCHER, D20)}


@GAMES
@SEEDED
@given(data=st.data())
def test_a_written_sheet_reads_back_the_same(vocabulary, data):
    sheet = data.draw(SHEETS[vocabulary])
    assert validated_sheet(sheet, vocabulary) == sheet
    for language in LANGUAGES:
        assert read_sheet(write_sheet(sheet, vocabulary, language), vocabulary) == sheet


@GAMES
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_figure_reads_back(vocabulary, language):
    kinds = tuple(sorted(vocabulary.damage_types | vocabulary.conditions))
    traits = (*vocabulary.traits - set(vocabulary.sizes), *list(vocabulary.sizes)[-1:])
    sheet = Sheet(dict.fromkeys(vocabulary.numbers, 2), traits, immune=kinds)
    assert read_sheet(write_sheet(sheet, vocabulary, language), vocabulary) == sheet


@GAMES
@SEEDED
@given(data=st.data())
def test_any_jumble_is_refused_or_read_to_a_sound_sheet(vocabulary, data):
    text = " ".join(data.draw(st.lists(awkward_words(vocabulary), max_size=6)))
    with suppress(Refusal):
        read_effect(text, vocabulary)
    try:
        sheet = read_sheet(text, vocabulary)
    except Refusal:
        return
    assert validated_sheet(sheet, vocabulary) == sheet


def test_names_are_quoted_only_where_they_must_be():
    sheet = read_sheet('Fort 4, AC 16, undead; 2 claws +9 1d6; "Mk 2" +1 1d8 x3', D20)
    assert (
        write_sheet(sheet, D20)
        == 'AC 16, Fort +4\nundead\n2 claws +9 1d6 piercing slashing\n"Mk 2" +1 1d8 x3'
    )
    assert write_sheet(sheet, D20, "ru").startswith("КД 16, Стойкость +4\nнежить\n")
