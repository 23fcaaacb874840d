"""Reading the words of a test, and putting them together: `Ref DC 17 half`, `Athletics, dodge`."""

from dataclasses import dataclass, field
from typing import Any

from combat.refusals import Refusal
from combat.sheets.abilities.model import Test
from combat.sheets.abilities.terms import Word
from combat.sheets.bounds import ranges
from combat.sheets.grammar.abilities.quantities import read_number
from combat.sheets.grammar.cursor import Cursor, set_once
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.grammar.tokens import Shape
from combat.sheets.vocabulary import Vocabulary
from combat.text import _, term

_LIMITS = ranges(Test)


@dataclass
class TestWords:
    """Whether a skill is the user's roll or the target's is known only once all the words are read."""

    rolls: list[str] = field(default_factory=list)
    values: dict[str, Any] = field(default_factory=dict)

    def read(self, cursor: Cursor) -> bool:
        vocabulary = cursor.vocabulary
        if cursor.word(Keyword.DC):
            if score := cursor.term(vocabulary.scores):
                return set_once(self.values, cursor, dc_from=score)
            return set_once(self.values, cursor, dc=read_number(cursor, _LIMITS["dc"]))
        if self.rolls and cursor.says(Word.NEGATES):
            return True
        if cursor.word(Keyword.HALF):
            return set_once(self.values, cursor, half=True)
        if self.rolls and cursor.word(Keyword.OR) and not cursor.sees(vocabulary.defences):
            return False
        roll = cursor.term(vocabulary.defences) or cursor.term(vocabulary.attacks | vocabulary.checks)
        if roll is None:
            return False
        if cursor.shape is Shape.SIGNED:
            if roll in vocabulary.plain_saves:
                set_once(self.values, cursor, modifier=read_number(cursor, _LIMITS["modifier"]))
            elif roll in vocabulary.attacks - vocabulary.checks:
                set_once(self.values, cursor, bonus=read_number(cursor, _LIMITS["bonus"]))
            else:
                return False  # a modifier, such as `Will +2`
        elif cursor.shape is Shape.NUMBER and cursor.tokens[cursor.at + 1].shape in (Shape.END, Shape.COMMA):
            return False  # a number of the sheet, such as `Dodge 5`
        if roll not in self.rolls:
            self.rolls.append(roll)
        return True

    def build(self, vocabulary: Vocabulary) -> Test | None:
        if not (self.rolls or self.values):
            return None
        attacks = [roll for roll in self.rolls if roll in vocabulary.attacks]
        # A skill alone is the target's.
        attack = (
            attacks[0] if attacks and (len(self.rolls) > 1 or attacks[0] not in vocabulary.checks) else ""
        )
        against = tuple(roll for roll in self.rolls if roll != attack)
        choices = vocabulary.defences - vocabulary.plain_saves if "defences" in vocabulary.fields else ()
        answers = vocabulary.defences | vocabulary.checks
        if not answers.issuperset(against) or (len(against) > 1 and any(e not in choices for e in against)):
            raise Refusal(
                _(
                    "One part can't have all these tests: {tests}. Begin another part with “then”.",
                    tests=list(map(term, self.rolls)),
                )
            )
        return Test(attack, against=against, **self.values)
