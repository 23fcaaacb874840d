"""Finding words that were meant as rules in an item's unquoted name."""

from contextlib import suppress

from combat.sheets.grammar.cursor import Cursor, NoMatch
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.grammar.properties import Item, read_property
from combat.sheets.grammar.tokens import Shape, tokenise
from combat.sheets.model import Weapon
from combat.sheets.vocabulary import Vocabulary
from combat.text import Phrase, _
from combat.translation import spellings


def _unsupported(group: str) -> frozenset[tuple[str, ...]]:
    """Phrases for which a sheet has no place, each as its words."""
    return frozenset(
        tuple(token.text for token in tokenise(each)) for each in spellings("unsupported", group)
    )


_RULES, _AREAS, _ABILITIES = map(_unsupported, ("rules", "areas", "abilities"))
_LONGEST_PHRASE = 2
_RESISTANCES = frozenset({Keyword.RESISTS, Keyword.IMMUNE, Keyword.SUSCEPTIBLE, Keyword.REDUCTION})
_COMMON_IN_NAMES = {
    Keyword.WEAPON,
    Keyword.ARMOUR,
    Keyword.SPELL,
    Keyword.SKILL,
    Keyword.KILOGRAMS,
    Keyword.REMOVE,
    Keyword.AND,
    Keyword.OR,
    Keyword.TO,
    Keyword.METRES,
    Keyword.FEET,
}
_KEYWORDS = frozenset(Keyword) - _COMMON_IN_NAMES


def is_ability(name: str) -> bool:
    """Whether it is a well-known power, which must not pass for a weapon."""
    return tuple(token.text for token in tokenise(name)) in _ABILITIES


def rules_become_name(words: str, name: str) -> Phrase | None:
    if not words:
        return None
    return _(
        "“{words}” would become part of the name “{name}”, and do nothing. "
        "Take it out, or put the name in quotes.",
        words=words,
        name=name,
    )


def names_weapon(name: str, vocabulary: Vocabulary) -> bool:
    return bool(vocabulary.obvious_skill(name) or vocabulary.standard_weapon(name))


def rules_in_name(cursor: Cursor, first: int, end: int, kind: type[Item], *, announced: bool) -> str:
    """The part of a name from its first rules word on, or "". The name is the tokens `first` to `end`.

    These don't count as rules: the first word, a last word that is a noun (`steel shield`), and a
    weapon's qualities before its noun (`elven long sword`).
    """
    name, vocabulary = cursor.part(first, end), cursor.vocabulary
    if not announced and name.sees(_RESISTANCES):
        return name.source()
    count, ahead = end - first, cursor.part(end, end + 2) if end + 2 < len(cursor.tokens) else None
    measured = bool(ahead and ahead.take(Shape.NUMBER) and ahead.sees((Keyword.METRES, Keyword.FEET)))
    has_noun = kind is Weapon and count > 1 and names_weapon(name.source(), vocabulary)
    for place in range(1, count):
        name.at = place
        if name.term(vocabulary.nouns) and name.done:
            break
        name.at = place
        words = tuple(token.text for token in name.tokens[place : place + _LONGEST_PHRASE])
        if (
            words in _RULES
            or words[:1] in _RULES
            or (measured and place == count - 1 and words[:1] in _AREAS)
        ):
            return name.source(place)
        if _begins_property(name, kind) and (not has_noun or names_weapon(name.source(0, place), vocabulary)):
            return name.source(place)
    return ""


def _begins_property(name: Cursor, kind: type[Item]) -> bool:
    if name.sees(_KEYWORDS) or (kind is not Weapon and name.sees(name.vocabulary.conditions)):
        return True
    if name.sees(_COMMON_IN_NAMES):
        return False
    with suppress(NoMatch):
        return bool(read_property(name, kind, []))
    return True
