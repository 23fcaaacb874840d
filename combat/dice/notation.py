"""Text → tree."""

import re
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from combat.names import DASHES
from combat.words import Refusal, _

MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_DIGITS = 9
MAX_DEPTH = 20
MAX_LENGTH = 500

_DIE = r"(?:(\d+)\s*)?[dдкtт](\d+|%)(!?)(?:(kh|kl|k|dh|dl|d)(\d*)(?![^\W\dx]))?(!?)"
_OPERAND = r"(?:\d|[dдкtт][\d%]|\()"
_GRAMMAR = rf"""
    start: sum LABEL?
    ?sum: product | sum PLUS product -> operation
    ?product: signed | product TIMES signed -> operation
    ?signed: noted | PLUS signed -> signed
    ?noted: atom | atom NOTE -> noted
    ?atom: DICE -> throw | NUMBER -> number | "(" sum ")" -> bracketed

    DICE.3: /{_DIE}/i
    NUMBER.2: /\d+/
    PLUS.2: /[+-]/
    TIMES.2: /[*×\/÷]|[xх](?=\s*{_OPERAND})/i
    NOTE.2: /\[[^\]]*\]/
    LABEL: /(?:(?<=\s)(?![\d)!]|[dдкtт]\d|k[hl]?\d)|(?=[#:]))\S.*/is
    %ignore /\s+/
"""


class Handful(NamedTuple):
    number: int
    sides: int
    explodes: bool = False
    keep: int | None = None
    highest: bool = True

    def __str__(self) -> str:
        kept = "" if self.keep is None else f"k{'h' if self.highest else 'l'}{self.keep}"
        return f"{self.number}d{self.sides}{'!' * self.explodes}{kept}"


class Operation(NamedTuple):
    left: "Node"
    sign: str  # one of + - * /
    right: "Node"


class Wrapped(NamedTuple):
    """Brackets, a minus sign or a [note] round a part."""

    inner: "Node"
    before: str = ""
    after: str = ""


Node: TypeAlias = int | Handful | Operation | Wrapped


class Expression(NamedTuple):
    tree: Node
    label: str


@v_args(inline=True)
class _Builder(Transformer[Token, Expression]):
    def start(self, tree: Node, label: str = "") -> Expression:
        return Expression(tree, label.lstrip("#: ").strip())

    def operation(self, left: Node, sign: Token, right: Node) -> Node:
        return Operation(left, str(sign) if sign in "+-" else "/" if sign in "/÷" else "*", right)

    def signed(self, sign: Token, inner: Node) -> Node:
        return inner if sign == "+" else Wrapped(inner, before="-")

    def noted(self, inner: Node, note: Token) -> Node:
        return Wrapped(inner, after=f" {note}")

    def bracketed(self, inner: Node) -> Node:
        return Wrapped(inner, "(", ")")

    def number(self, digits: Token) -> Node:
        return int(digits)

    def throw(self, text: Token) -> Node:
        count, sides, bang, rule, chosen, late_bang = re.findall(_DIE, text.lower())[0]
        dice = Handful(int(count or 1), 100 if sides == "%" else int(sides), bool(bang or late_bang))
        _check(dice)
        if not rule:
            return dice
        picked = int(chosen or 1)
        if picked > dice.number:
            raise Refusal(_("{dice} keeps or drops more dice than it rolls.", dice=str(text)))
        keep = picked if rule[0] == "k" else dice.number - picked
        return dice._replace(keep=keep, highest=rule not in ("kl", "dh"))


def _check(dice: Handful) -> None:
    if not 1 <= dice.sides <= MAX_SIDES:
        raise Refusal(_("A die has from 1 to {limit} sides.", limit=MAX_SIDES))
    if dice.explodes and dice.sides == 1:
        raise Refusal(_("A one-sided die would explode for ever."))


def handfuls(node: Node) -> list[Handful]:
    match node:
        case Handful():
            return [node]
        case Operation():
            return handfuls(node.left) + handfuls(node.right)
        case Wrapped():
            return handfuls(node.inner)
    return []


def count_dice(node: Node) -> int:
    return sum(handful.number for handful in handfuls(node))


def largest_die(text: str) -> int:
    return max((handful.sides for handful in handfuls(parse(text).tree)), default=0)


def terms(node: Node, sign: int = 1) -> list[tuple[int, Node]]:
    """The parts of a sum, each with its sign."""
    match node:
        case Operation(left, "+" | "-" as between, right):
            return terms(left, sign) + terms(right, sign if between == "+" else -sign)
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
    try:
        expression: Expression = _PARSER.parse(text.translate(DASHES))  # type: ignore[assignment]
    except UnexpectedInput:
        raise Refusal(
            _("“{text}” is not a roll. Try `2d6+3`, `4d6kh3` or `1d10! + 8 to hit`.", text=text[:60])
        ) from None
    if count_dice(expression.tree) > MAX_DICE:
        raise Refusal(_("At most {limit} dice can be rolled at once.", limit=MAX_DICE))
    # The label keeps the dashes that were typed.
    return (
        expression._replace(label=text.rstrip()[-len(expression.label) :]) if expression.label else expression
    )
