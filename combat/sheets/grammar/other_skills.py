"""Reading a skill that no rule uses, such as `Knowledge (religion) +5`. A sheet keeps it by its name."""

from functools import cache, lru_cache

from rapidfuzz import fuzz, process

from combat.names import clean, fold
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
    # How many words the name of a common skill takes, or 0.
    common = max(
        (length for length in range(1, len(words) + 1) if words[:length] in _COMMON_WORDS), default=0
    )
    quoted = cursor.take(Shape.QUOTED)
    while quoted is None and (cursor.take(Shape.WORD) or cursor.mark("'’&")):
        if cursor.at - start >= common and _at_a_stat(cursor, start):
            break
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


def _at_a_stat(cursor: Cursor, start: int) -> bool:
    """`Ride AC 15` lacks a number, and is no skill called “Ride AC”. `Language: Elder Speech` is one."""
    return (
        cursor.sees(cursor.vocabulary.numbers)
        and not cursor.in_brackets
        and ":" not in cursor.text[cursor.tokens[start].start : cursor.tokens[cursor.at].start]
    )


@lru_cache(maxsize=1024)
def _misspelt(name: str, vocabulary: Vocabulary) -> str | None:
    """The known name that this one is nearly, or is the beginning of."""
    known, typed = _known_names(vocabulary), fold(name.partition("(")[0])
    if near := process.extractOne(typed, known, scorer=fuzz.ratio, score_cutoff=_MIN_SIMILARITY):
        return near[2]
    return next((text for text, folded in known.items() if folded.startswith(typed)), None)


@cache
def _known_names(vocabulary: Vocabulary) -> dict[str, str]:
    """Each with its folded form."""
    names = [text for text, meaning in vocabulary.spellings if meaning in vocabulary.numbers]
    return {text: fold(text) for text in (*names, *COMMON_SKILLS)}
