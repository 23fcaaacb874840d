"""Reading a skill that no rule uses, such as `Knowledge (religion) +5`. A sheet keeps it by its name."""

from functools import cache

from combat.names import clean, fold, nearest
from combat.refusals import Refusal
from combat.sheets.bounds import OTHER_SKILL
from combat.sheets.grammar.cursor import COMMON_SKILLS, Cursor, NoMatch, within
from combat.sheets.grammar.tokens import Shape, tokenise
from combat.sheets.vocabulary import Vocabulary
from combat.text import _

_COMMON_WORDS = frozenset(tuple(token.text for token in tokenise(name)) for name in COMMON_SKILLS)
_LONGEST_COMMON = max(map(len, _COMMON_WORDS))
_MIN_SIMILARITY = 75  # percent


def read_other_skill(cursor: Cursor, *, expected: bool) -> tuple[str, int]:
    """A name and a number. Unless a skill is `expected`, the name has to be that of a common one.

    Otherwise `gambeson 3` and `level 5` would pass for skills.
    """
    start = cursor.at
    words = tuple(token.text for token in cursor.tokens[start : start + _LONGEST_COMMON])
    common = any(words[: length + 1] in _COMMON_WORDS for length in range(len(words)))
    quoted = cursor.take(Shape.QUOTED)
    while quoted is None and (cursor.take(Shape.WORD) or cursor.mark("'’&")):
        pass
    name = cursor.source(start, cursor.at) if quoted is None else quoted
    numbered = cursor.take(Shape.NUMBER) or cursor.take(Shape.SIGNED)
    if not (name and numbered and (common or expected)) or cursor.shape not in (Shape.END, Shape.WORD):
        cursor.at = start
        raise NoMatch
    cursor.at -= 1
    name = clean(name)
    if cursor.vocabulary.meaning(name, cursor.vocabulary.numbers):
        raise Refusal(_("Write {name} without quotes.", name=name))
    if quoted is None and not common and (near := _misspelt(name, cursor.vocabulary)):
        raise Refusal(
            _(
                "I don't know “{name}”. Did you mean {near}? If it is another skill, put its name in quotes.",
                name=name,
                near=near,
            )
        )
    return name, within(OTHER_SKILL, cursor.number(), name)


def _misspelt(name: str, vocabulary: Vocabulary) -> str | None:
    known = _known_names(vocabulary)
    return nearest(name.partition("(")[0], known, _MIN_SIMILARITY) or next(
        (each for each in known if fold(each).startswith(fold(name))), None
    )


@cache
def _known_names(vocabulary: Vocabulary) -> list[str]:
    return [text for text, meaning in vocabulary.spellings if meaning in vocabulary.numbers] + COMMON_SKILLS
