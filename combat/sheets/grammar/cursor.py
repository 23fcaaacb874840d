"""Reads numbers, terms and distances from one piece of stats: the text between two commas."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import chain, groupby
from typing import Any, TypeVar

from rapidfuzz import fuzz, process

from combat.dice.notation import DIE_LETTER, count_dice, parse
from combat.names import DASHES, fold
from combat.refusals import Refusal
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.grammar.tokens import DICE, Shape, Token, tokenise
from combat.sheets.vocabulary import Meaning, Vocabulary
from combat.text import Phrase, Text, _
from combat.translation import spellings

T = TypeVar("T")

MAX_STATS = 4000
MAX_DAMAGE_DICE = 100
MAX_DAMAGE_NUMBER = 1000
MAX_DAMAGE_LENGTH = 40
FEET_PER_METRE = 5  # one square
MAX_QUOTED = 60  # characters of the user's text that a refusal repeats
COMMON_SKILLS = spellings("other skill", "common")  # known by name, though no rule uses them
_TRAILING = re.compile(r"[ \t.:()]*")


class NoMatch(Exception):
    """The next tokens are not what was expected. The caller may try to read them as something else."""


class UnitNeeded(Refusal):
    """A distance without a unit could be feet as well as metres."""

    def __init__(self, distance: str) -> None:
        super().__init__(
            _("“{piece}”: feet or metres? Write “{piece} ft” or “{piece} m”. 5 ft is 1 m.", piece=distance)
        )
        self.distance = distance


class Cursor:
    """A position among a piece's tokens. A method that reads something moves past it if it is there."""

    def __init__(
        self, text: str, tokens: list[Token], vocabulary: Vocabulary, unit: Keyword | None = None
    ) -> None:
        """`unit` is for distances that have none and could be in either."""
        self.text, self._unit = text, unit
        self.tokens = [*tokens, Token(Shape.END, "", tokens[-1].end, tokens[-1].end)]
        self.vocabulary = vocabulary
        self.at = 0
        self._words = tuple(token.text if token.shape is Shape.WORD else "" for token in self.tokens)
        # A term can hold figures too, as `1/2 concealment` does.
        self._texts = tuple("" if token.shape is Shape.QUOTED else token.text for token in self.tokens)

    @property
    def shape(self) -> Shape:
        return self.tokens[self.at].shape

    @property
    def done(self) -> bool:
        return self.shape is Shape.END

    @property
    def at_unknown_word(self) -> bool:
        return self.shape is Shape.WORD and self._words[self.at] not in self.vocabulary.phrases

    @property
    def only_words(self) -> bool:
        return all(self._words[:-1])

    def joined(self, other: "Cursor") -> "Cursor":
        return Cursor(self.text, self.tokens[:-1] + other.tokens[:-1], self.vocabulary, self._unit)

    def with_commas(self, others: Sequence["Cursor"]) -> "Cursor":
        """This piece and those after it, with a token for each comma between them."""
        tokens = self.tokens[:-1]
        for other in others:
            comma = self.text.index(",", tokens[-1].end)
            tokens += [Token(Shape.COMMA, ",", comma, comma + 1), *other.tokens[:-1]]
        return Cursor(self.text, tokens, self.vocabulary, self._unit)

    def gap(self, at: int) -> str:
        """The punctuation before this token, which the tokens leave out. At the end, that after the last."""
        start = self.tokens[at - 1].end if at else self.tokens[0].start
        if self.tokens[at].shape is Shape.END:
            return _TRAILING.match(self.text, start)[0]  # type: ignore[index]  # it matches anything
        return self.text[start : self.tokens[at].start]

    def bracketed(self) -> "Cursor | None":
        """What is in the brackets that open here, if any do."""
        if "(" not in self.gap(self.at) or self.done:
            return None
        start, depth = self.at, 1
        for at in range(start + 1, len(self.tokens)):
            for letter in self.gap(at):
                depth += (letter == "(") - (letter == ")")
                if not depth:
                    self.at = at
                    return self.part(start, at)
        raise Refusal(_("“({piece}” has no closing bracket.", piece=self.source(start)[:MAX_QUOTED]))

    def clause(self) -> "Cursor":
        """The tokens between the commas on either side, with the cursor at the same one."""
        at = min(self.at, len(self.tokens) - 2) if self.shape is not Shape.COMMA else self.at - 1
        breaks = [index for index, each in enumerate(self.tokens) if each.shape in (Shape.COMMA, Shape.END)]
        start = max((index + 1 for index in breaks if index < at), default=0)
        clause = self.part(start, next(index for index in breaks if index > at))
        clause.at = self.at - start
        return clause

    def source(self, start: int = 0, stop: int = -1) -> str:
        """What was typed from one token up to another."""
        typed = self.text[self.tokens[start].start : self.tokens[stop].start].rstrip().rstrip(" (:=,")
        return f"{typed})" if typed.count("(") > typed.count(")") else typed

    def part(self, start: int, stop: int) -> "Cursor":
        return Cursor(self.text, self.tokens[start:stop], self.vocabulary, self._unit)

    def take(self, shape: Shape) -> str | None:
        token = self.tokens[self.at]
        if token.shape is not shape:
            return None
        self.at += 1
        return token.text

    def mark(self, marks: str) -> bool:
        found = self.shape is Shape.MARK and self.tokens[self.at].text in marks
        self.at += found
        return found

    def meaning(self, among: Collection[Meaning]) -> Meaning | None:
        at = self.at
        for words, meaning in self.vocabulary.phrases.get(self._texts[at], ()):
            if meaning in among and self._texts[at : at + len(words)] == words:
                self.at += len(words)
                return meaning
        return None

    def term(self, among: Collection[str]) -> str | None:
        found = self.meaning(among)
        return found if isinstance(found, str) else None

    def says(self, *among: Meaning) -> bool:
        """Whether one of these comes next, in which case the cursor moves past it."""
        return self.meaning(among) is not None

    def word(self, *among: Keyword) -> Keyword | None:
        found = self.meaning(among)
        return found if isinstance(found, Keyword) else None

    def sees(self, among: Collection[Meaning]) -> bool:
        """Whether one of these comes next. The cursor stays where it is."""
        at = self.at
        found = self.meaning(among)
        self.at = at
        return found is not None

    def mentions(self, among: Collection[Meaning]) -> bool:
        """Whether one of these is anywhere in the piece."""
        return any(
            meaning in among and self._words[at : at + len(words)] == words
            for at, first in enumerate(self._words)
            for words, meaning in self.vocabulary.phrases.get(first, ())
        )

    @property
    def in_brackets(self) -> bool:
        """Whether the next token is within brackets, which are not tokens themselves."""
        start = self.tokens[self.at].start
        return self.text.rfind("(", 0, start) > max(self.text.rfind(end, 0, start) for end in ");\n")

    def number(self) -> int:
        token = self.tokens[self.at]
        if token.shape not in (Shape.NUMBER, Shape.SIGNED) or "/" in token.text:
            raise NoMatch
        self.at += 1
        return int(token.text.replace(" ", ""))

    def metres(self, amount: int) -> int | None:
        """The amount in metres, if a unit of length comes next."""
        unit = self.word(Keyword.METRES, Keyword.FEET)
        return unit and (amount // FEET_PER_METRE if unit is Keyword.FEET else amount)

    def distance(self, start: int) -> int:
        """A number with or without a unit, in metres. Its name begins at the token `start`."""
        amount = self.number()
        size, typed = abs(amount), self.source(start, self.at)[:MAX_QUOTED]
        unit = Keyword.FEET if self.mark("'’′") else self.word(Keyword.METRES, Keyword.FEET)
        if not unit and could_be_feet(size, self.vocabulary) and not (unit := self._unit):
            raise UnitNeeded(typed)
        metres = size // FEET_PER_METRE if unit is Keyword.FEET else size
        return -metres if amount < 0 else metres

    def not_understood(self, hint: Phrase) -> Refusal:
        """A refusal that quotes what could not be read, suggests a known word, and ends in the hint."""
        piece = self.source()[:MAX_QUOTED]
        if self.done:
            unfinished = _("“{piece}” is unfinished: a value is missing.", piece=piece)
            return Refusal(_("{why} {hint}", why=unfinished, hint=hint))
        rest = self.source(self.at)[:MAX_QUOTED]
        why = (
            _("I don't understand “{rest}” in “{piece}”.", rest=rest, piece=piece)
            if self.at
            else _("I don't understand “{piece}”.", piece=piece)
        )
        if near := self.near_miss():
            why = _("{unknown} Did you mean {name}?", unknown=why, name=near)
        return Refusal(_("{why} {hint}", why=why, hint=hint))

    def near_miss(self) -> str | None:
        known = _spellings_by_initial(self.vocabulary).get(self._words[self.at][:1], {})
        words = self._words[self.at : self._words.index("", self.at)]
        for length in range(min(len(words), 3), 0, -1):
            near = process.extractOne(" ".join(words[:length]), known, scorer=fuzz.ratio, score_cutoff=75)
            if near and near[1] < 100:
                return near[2]
        return None


@cache
def _spellings_by_initial(vocabulary: Vocabulary) -> dict[str, dict[str, str]]:
    """Each spelling with its folded form."""
    found: dict[str, dict[str, str]] = {}
    for text in chain((text for text, _meaning in vocabulary.spellings), COMMON_SKILLS):
        found.setdefault(fold(text)[0], {})[text] = fold(text)
    return found


def could_be_feet(amount: int, vocabulary: Vocabulary) -> bool:
    """Distances in feet are always multiples of 5, so any other number is metres."""
    return bool(vocabulary.distances) and amount > 0 and amount % FEET_PER_METRE == 0


def pieces(text: str, vocabulary: Vocabulary, unit: Keyword | None = None) -> Iterator[tuple[Cursor, bool]]:
    """Split at commas, semicolons and new lines. The flag says that only a comma came before the piece."""
    if len(text) > MAX_STATS:
        raise Refusal(_("Stats can be at most {limit} characters long.", limit=MAX_STATS))
    follows = False
    for between, run in groupby(tokenise(text), lambda token: token.shape in (Shape.COMMA, Shape.BREAK)):
        if between:
            follows = all(token.shape is Shape.COMMA for token in run)
        else:
            yield Cursor(text, list(run), vocabulary, unit), follows


def required(found: T | None) -> T:
    if found is None:
        raise NoMatch
    return found


def set_once(values: dict[str, Any], cursor: Cursor, **new: object) -> bool:
    """Adds the values, but refuses one that was given differently. Returns True for a reader to pass on."""
    if any(values.setdefault(key, value) != value for key, value in new.items()):
        raise Refusal(_("{what} is given twice, with different values.", what=cursor.clause().source()))
    return True


def read_terms(cursor: Cursor, among: Collection[str]) -> list[str]:
    """One or more terms, as in `fire and cold`."""
    found = [required(cursor.term(among))]
    while cursor.word(Keyword.AND) or cursor.sees(among):
        found.append(required(cursor.term(among)))
    return found


def within(allowed: range, value: int, what: Text) -> int:
    if value not in allowed:
        raise Refusal(
            _(
                "{what}: {value} is out of range. It can be from {lowest} to {highest}.",
                what=what,
                value=str(value)[:MAX_QUOTED],
                lowest=allowed[0],
                highest=allowed[-1],
            )
        )
    return value


def plain_dice(typed: str) -> str:
    """Damage as it is stored: `Д6 + 2` is `1d6+2`."""
    spaced = " ".join(typed.lower().translate(DASHES).split())
    dice = re.sub(r"(?<![0-9])d", "1d", re.sub(DIE_LETTER, "d", re.sub(" ?([-+*/]) ?", r"\1", spaced)))
    dice = re.sub(r"(?<![0-9])0+(?=[0-9])", "", dice)
    if (
        len(dice) > MAX_DAMAGE_LENGTH
        or not re.fullmatch(f"{DICE}|[0-9]+", dice)
        or re.search(r"(?<![0-9])0d|d0", dice)
        or max(map(int, re.findall("[0-9]+", dice))) > MAX_DAMAGE_NUMBER
        or count_dice(parse(dice).tree) > MAX_DAMAGE_DICE
    ):
        raise Refusal(
            _(
                "“{dice}” can't be damage. Use from 1 to {count} dice, and numbers up to {highest}.",
                dice=typed[:MAX_QUOTED],
                count=MAX_DAMAGE_DICE,
                highest=MAX_DAMAGE_NUMBER,
            )
        )
    return dice
