"""Parses dice notation into a tree."""

import re
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from combat.names import DASHES
from combat.refusals import Refusal
from combat.text import _
from combat.translation import spellings

MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_DIGITS = 9
MAX_DEPTH = 20
MAX_LENGTH = 500

DIE_LETTER = f"[d{''.join(spellings('dice', 'd'))}]"  # a pattern for the d of 2d6, in any language
_PLUS_WORDS, _MINUS_WORDS = ([word, *spellings("dice", word)] for word in ("plus", "minus"))
_REROLL = r"\s*ro?(<=|<|=|)(\d+)"
_KEEP = r"(kh|kl|k|dh|dl|d)(\d*)(?![^\W\dxr])"
_DIE = rf"(?:(\d+)\s*)?{DIE_LETTER}(\d+|%)(!?)(?:{_REROLL})?(!?)(?:{_KEEP})?(?:{_REROLL})?(!?)"
_OPERAND = rf"(?:\d|{DIE_LETTER}[\d%]|\([\s(+-]*{DIE_LETTER}?[\d%])"
_SIGN_WORD = rf"\b(?:{'|'.join(_PLUS_WORDS + _MINUS_WORDS)})(?=\s*{_OPERAND})"
# The dash of "Goblin-2" is no sign, so its 2 is refused rather than subtracted.
_OPERATOR = r"(?:[+*×\/÷]|(?<![^\W\d])-|-\s|(?<=\s)[xх])"
_NEXT_TERM = rf"{_OPERATOR}[\s+-]*{_OPERAND}|{_SIGN_WORD}|\b{DIE_LETTER}[\d%]"
# NOTE and WORDS can't hold a digit, so no number is ever mistaken for part of a label.
_GRAMMAR = rf"""
    start: sum
    ?sum: product | sum PLUS product -> operation
    ?product: signed | product TIMES signed -> operation
    ?signed: worded | PLUS signed -> signed
    ?worded: noted | noted WORDS -> worded
    ?noted: atom | atom NOTE -> noted
    ?atom: DICE -> group | NUMBER -> number | "(" sum ")" -> bracketed

    DICE.3: /{_DIE}/i
    NUMBER.2: /\d+/
    PLUS.2: /[+-]|{_SIGN_WORD}/i
    TIMES.2: /[*×\/÷]|[xх](?=\s*{_OPERAND})/i
    NOTE.2: /\[[^\]\d]*\]/
    WORDS: /(?:(?<=\s)(?![!\s])|(?=[#:]))(?:\([^()\d]*\)|(?!{_NEXT_TERM})[^\d()])+/i
    %ignore /\s+/
"""
_ATTACK_BONUSES = re.compile(r"\d\s*/\s*[+-]\s*\d")
_THREAT_RANGE = re.compile(r"/\s*1\d-20(?!\d)")
_TERM = re.compile(r"\S*\d.*", re.DOTALL)


class DiceGroup(NamedTuple):
    """Dice of one size that are rolled together, such as `4d6kh3`."""

    number: int
    sides: int
    explodes: bool = False
    keep: int | None = None
    highest: bool = True
    rerolls: range = range(0)  # the faces on which a die is rolled again, once

    def __str__(self) -> str:
        kept = "" if self.keep is None else f"k{'h' if self.highest else 'l'}{self.keep}"
        again = ""
        if self.rerolls:
            again = f"r{self.rerolls.start}" if len(self.rerolls) == 1 else f"r<{self.rerolls.stop}"
        return f"{self.number}d{self.sides}{again}{'!' if self.explodes else ''}{kept}"


class Operation(NamedTuple):
    left: "Node"
    sign: str  # one of + - * /
    right: "Node"


class Wrapped(NamedTuple):
    """Brackets, a minus sign or a [note] round a part."""

    inner: "Node"
    before: str = ""
    after: str = ""


Node: TypeAlias = int | DiceGroup | Operation | Wrapped


class Expression(NamedTuple):
    tree: Node
    label: str


@v_args(inline=True)
class _Builder(Transformer[Token, Node]):
    def start(self, tree: Node) -> Node:
        return tree

    def operation(self, left: Node, sign: Token, right: Node) -> Node:
        if sign.type == "PLUS":
            return Operation(left, "-" if _is_minus(sign) else "+", right)
        return Operation(left, "/" if sign in "/÷" else "*", right)

    def signed(self, sign: Token, inner: Node) -> Node:
        return Wrapped(inner, before="-") if _is_minus(sign) else inner

    def worded(self, inner: Node, words: Token) -> Node:
        return Wrapped(inner, after=f" [{words.lstrip('#: ').strip()}]")

    def noted(self, inner: Node, note: Token) -> Node:
        return Wrapped(inner, after=f" {note}")

    def bracketed(self, inner: Node) -> Node:
        return Wrapped(inner, "(", ")")

    def number(self, digits: Token) -> Node:
        return int(digits)

    def group(self, text: Token) -> Node:
        count, sides, _a, how, face, _b, rule, chosen, late_how, late_face, _c = re.findall(
            _DIE, text.lower()
        )[0]
        dice = DiceGroup(int(count or 1), 100 if sides == "%" else int(sides), "!" in text)
        _check(dice)
        if face or late_face:
            faces = _rerolled_faces(how or late_how, int(face or late_face))
            if (face and late_face) or not faces or faces[0] < 1 or faces[-1] > dice.sides:
                why = _(
                    "{dice}: give one re-roll of faces that the die has, like `r2` or `r<3`.", dice=str(text)
                )
                raise Refusal(why)
            dice = dice._replace(rerolls=faces)
        if not rule:
            return dice
        picked = int(chosen or 1)
        if picked > dice.number:
            raise Refusal(_("{dice} keeps or drops more dice than it rolls.", dice=str(text)))
        keep = picked if rule[0] == "k" else dice.number - picked
        return dice._replace(keep=keep, highest=rule not in ("kl", "dh"))


def _is_minus(sign: str) -> bool:
    return sign.lower() in ("-", *_MINUS_WORDS)


def _rerolled_faces(comparison: str, face: int) -> range:
    if comparison == "<":
        return range(1, face)
    return range(1 if comparison == "<=" else face, face + 1)


def _check(dice: DiceGroup) -> None:
    if not 1 <= dice.sides <= MAX_SIDES:
        raise Refusal(_("A die has from 1 to {limit} sides.", limit=MAX_SIDES))
    if dice.explodes and dice.sides == 1:
        raise Refusal(_("A one-sided die would explode for ever."))


def dice_groups(node: Node) -> list[DiceGroup]:
    match node:
        case DiceGroup():
            return [node]
        case Operation():
            return dice_groups(node.left) + dice_groups(node.right)
        case Wrapped():
            return dice_groups(node.inner)
    return []


def count_dice(node: Node) -> int:
    return sum(group.number for group in dice_groups(node))


def largest_die(text: str) -> int:
    return max((group.sides for group in dice_groups(parse(text).tree)), default=0)


def summands(node: Node, sign: int = 1) -> list[tuple[int, Node]]:
    """The parts of a sum, each with its sign."""
    match node:
        case Operation(left, "+" | "-" as between, right):
            return summands(left, sign) + summands(right, sign if between == "+" else -sign)
    return [(sign, node)]


_PARSER = Lark(_GRAMMAR, parser="lalr", transformer=_Builder())


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    if re.search(rf"\d{{{MAX_DIGITS + 1}}}", text):
        raise Refusal(_("A number can have at most {limit} digits.", limit=MAX_DIGITS))
    if max(accumulate((sign == "(") - (sign == ")") for sign in text), default=0) > MAX_DEPTH:
        raise Refusal(_("Brackets can be nested at most {limit} deep.", limit=MAX_DEPTH))
    if len(text) > MAX_LENGTH:
        raise Refusal(_("A roll can be at most {limit} characters long.", limit=MAX_LENGTH))
    plain = text.translate(DASHES)
    if _ATTACK_BONUSES.search(plain):
        raise Refusal(
            _("“{text}” lists the bonuses of several attacks. Roll them one at a time.", text=text[:60])
        )
    if _THREAT_RANGE.search(plain):
        raise Refusal(
            _("“{text}” has a threat range, which is no part of a roll. Leave it out.", text=text[:60])
        )
    try:
        tree: Node = _PARSER.parse(plain)  # type: ignore[assignment]
    except UnexpectedInput as error:
        raise _not_a_roll(text, error.pos_in_stream or 0) from None
    if count_dice(tree) > MAX_DICE:
        raise Refusal(_("At most {limit} dice can be rolled at once.", limit=MAX_DICE))
    words = [token for token in _PARSER.parse_interactive(plain).iter_parse() if token.type == "WORDS"]
    if len(words) == 1 and words[0].end_pos == len(plain):  # words at the end label the whole roll
        start = words[0].start_pos
        return Expression(parse(text[:start]).tree, text[start:].lstrip("#: ").strip())
    return Expression(tree, "")


def _not_a_roll(text: str, stopped_at: int) -> Refusal:
    rest = _TERM.search(text, text.rfind(" ", 0, stopped_at + 1) + 1)
    before = text[: rest.start()].translate(DASHES).rstrip() if rest else ""
    if rest and re.search(r"\d", before) and not before.endswith(tuple("+-*/")):
        return Refusal(
            _(
                "“{text}” is not a roll: “{rest}” would not count. Put `+` or `-` before it. "
                "In `/roll`, a label that holds a number goes after `#`.",
                text=text[:60],
                rest=rest[0][:60],
            )
        )
    return Refusal(_("“{text}” is not a roll. Try `2d6+3`, `4d6kh3` or `1d10! + 8 to hit`.", text=text[:60]))
