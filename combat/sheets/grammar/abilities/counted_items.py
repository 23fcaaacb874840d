"""Reading an item as an inventory lists it: `Potion of Aid x2`, `2 potions of aid`, `aid potion (2)`."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from combat.names import fold
from combat.sheets.abilities.model import Ability
from combat.sheets.abilities.terms import AbilityKind, Word
from combat.sheets.bounds import ranges
from combat.sheets.grammar.abilities.draft import Draft
from combat.sheets.grammar.abilities.lines import AbilityLine, built_in, unknown_ability
from combat.sheets.grammar.cursor import Cursor, within
from combat.sheets.vocabulary import Vocabulary, between

_COUNTED = re.compile(
    r"(?:(?P<before>\d{1,9}) ?[x×х]? )?(?P<name>[^\d:,\"]+?)(?: \(?[x×х]? ?(?P<after>\d{1,9})\)?)?",
    re.IGNORECASE,
)


def read_counted_item(cursor: Cursor, saved: Mapping[str, Ability]) -> AbilityLine | None:
    """The whole piece as a built-in or saved item, whose count is its uses. The cursor stays at the start."""
    cursor.says(AbilityKind.ITEM)
    start, cursor.at = cursor.at, 0
    found = _COUNTED.fullmatch(" ".join(cursor.source(start).split()))
    if not found or (found["before"] and found["after"]):
        return None
    draft, vocabulary = Draft(strict=False), cursor.vocabulary
    for name in _usual_forms(found["name"]):
        item = saved.get(fold(name)) or built_in(name, vocabulary)
        if item and item.kind is AbilityKind.ITEM:
            if count := found["before"] or found["after"]:
                draft.values["uses"] = within(between(1, ranges(Ability)["uses"][-1]), int(count), Word.USES)
            return AbilityLine(name, AbilityKind.ITEM, draft)
    # Or else an unknown potion would be refused as if it were a weapon.
    if not start and fold(found["name"]).startswith(_beginnings(vocabulary)):
        raise unknown_ability(found["name"], vocabulary, saved)
    return None


def _usual_forms(name: str) -> Iterator[str]:
    """The name, and what it would be in the singular and with its last word first."""
    yield name
    yield re.sub(r"s(?= of |$)", "", name, count=1, flags=re.IGNORECASE)
    rest, _space, last = name.rpartition(" ")
    yield f"{last.lower().removesuffix('s')} of {rest}"


@cache
def _beginnings(vocabulary: Vocabulary) -> tuple[str, ...]:
    """How the built-in items' names begin, in the singular and the plural: `potion of`, `oils of`."""
    items = (name for name, line in vocabulary.built_ins().items() if line.startswith(AbilityKind.ITEM))
    nouns = {fold(name.partition(" of ")[0]) for name in items if " of " in name}
    return tuple(f"{noun}{ending} of " for noun in nouns for ending in ("", "s"))
