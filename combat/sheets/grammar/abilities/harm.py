"""Reading the results that have an amount: damage, healing, temporary HP and damage to an ability score."""

from msgspec.structs import replace

from combat.sheets.abilities.model import Harm, Healing, HealthResult, ScoreHarm, TemporaryHp
from combat.sheets.abilities.terms import Word
from combat.sheets.grammar.abilities.quantities import read_dice, read_most, read_scaling
from combat.sheets.grammar.cursor import Cursor, NoMatch
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.grammar.tokens import Shape
from combat.sheets.model import LevelStat


def read_health_result(cursor: Cursor) -> HealthResult:
    """What it grows with can stand before its kind or after: `1d6 per level fire`, `1d6 fire per level`."""
    said_first = cursor.meaning((Keyword.DAMAGE, Word.HEALING))
    rolled = cursor.shape is Shape.DICE
    amount = read_scaling(cursor, read_dice(cursor), read_dice)
    after_amount = cursor.at
    result = Healing(amount) if said_first == Word.HEALING else _read_kind(cursor, Harm(amount))
    if not (rolled or said_first or cursor.at > after_amount):
        raise NoMatch  # a bare number
    if not amount.scaling:
        result = replace(result, amount=read_scaling(cursor, amount.dice, read_dice))
    elif not amount.scaling.most and (most := read_most(cursor)):
        result = replace(result, amount=replace(amount, scaling=replace(amount.scaling, most=most)))
    if isinstance(result, Harm) and (location := cursor.term(cursor.vocabulary.locations)):
        return replace(result, location=location)
    return result


def _read_kind(cursor: Cursor, harm: Harm) -> HealthResult:
    vocabulary, start = cursor.vocabulary, cursor.at
    if cursor.says(Word.HEALING):
        return Healing(harm.amount)
    if "temporary" in vocabulary.fields and cursor.says(Word.TEMPORARY_HP):
        return TemporaryHp(harm.amount)
    if "level" in vocabulary.fields and cursor.says(Word.NEGATIVE_LEVEL, Word.NEGATIVE_LEVELS):
        return ScoreHarm(harm.amount, LevelStat.LEVEL.value)
    if score := cursor.term(vocabulary.scores):
        if cursor.says(Word.DRAIN):
            return ScoreHarm(harm.amount, score, drain=True)
        if cursor.word(Keyword.DAMAGE) or cursor.shape in (Shape.COMMA, Shape.END):
            return ScoreHarm(harm.amount, score)
        cursor.at = start
    kinds = []
    while kind := cursor.term(vocabulary.damage_types | vocabulary.damage_qualities):
        kinds.append(kind)
    if cursor.sees([Keyword.DAMAGE]) and cursor.tokens[cursor.at + 1].shape is not Shape.SIGNED:
        cursor.word(Keyword.DAMAGE)
    return replace(harm, kinds=tuple(dict.fromkeys(kinds)))
