"""The one-paragraph form: `Ogre: CR 3; HD 4d8+11; hp 29; Init -1; AC 16, touch 8; ...`."""

import re
from collections.abc import Iterable, Iterator

from combat.d20.importers.statblock.fields import MAX_ROW, SIZE_AND_TYPE, Block, Field
from combat.d20.importers.statblock.text import paragraphs
from combat.names import MAX_NAME
from combat.sheets.grammar.cursor import MAX_QUOTED
from combat.sheets.importing.formats import MAX_REPORTED

_OPENING = re.compile(
    r"(?:([^;]{1,200}?):(?:[^:]{0,200}?[;,])?)? *(?:CR|HD):? [0-9][^;]{0,80}(?:;|, hp )", re.IGNORECASE
)
_LATER_LAYOUT = re.compile(r" ?Senses\b", re.IGNORECASE)  # `CR 3 XP 800 N Large ooze Init -5; Senses`
_LONGEST_OPENING = 600
_PROSE = re.compile(r"(?<=\.)\s(?=[A-Z][\w' -]{1,40} \((?:Ex|Su|Sp)\))")
_MARKER = re.compile(r"(?:CR|HD):? [0-9]", re.IGNORECASE)
_CLAUSE = re.compile(r"(?:\([^()]*\)|[^;.]|(?<=ft)\.(?! (?:Skills|Feats))|\.(?! ))+", re.IGNORECASE)
_COMMA = re.compile(r",(?= (?:HD|hp|Init|Spd|AC) [+-]?\d)", re.IGNORECASE)  # where a semicolon belongs
_OPENERS: dict[str, Field | None] = {
    "hd|hit dice": Field.HIT_DICE,
    "hp": Field.HP,
    "init(?:iative)?": Field.INITIATIVE,
    "spd|speed": Field.SPEED,
    "ac": Field.AC,
    "full (?:atk|attack)s?": Field.FULL_ATTACK,
    "(?:atk|attack)s?": Field.ATTACK,
    "dmg|damage(?! reduction)": Field.DAMAGE,
    "(?:space|face)(?:/reach)?": Field.SPACE,
    "reach": Field.REACH,
    "sa": Field.SPECIAL_ATTACKS,
    "sq|(?=dr |sr |damage reduction)": Field.QUALITIES,
    "sv|saves|(?=(?:fort|ref|will) [+-])": Field.SAVES,
    "abilities|(?=str )": Field.ABILITIES,
    "skills(?: (?:and|&) feats)?": Field.SKILLS,
    "feats": Field.FEATS,
    f"(?={SIZE_AND_TYPE})": Field.TYPE,
    "cr": Field.CHALLENGE,
    "(?:bab|base (?:atk|attack))(?:/(?:grp|grapple))?": Field.BASE_ATTACK,
    "grp|grapple": Field.GRAPPLE,
    "spell-like abilities": Field.SPELL_LIKE,
    "(?=(?:[a-z]+ )?spells (?:known|prepared))": Field.SPELLS,
    "al|ecl": None,
}
_OPENER = re.compile(rf"(?:{'|'.join(f'({each})' for each in _OPENERS)})\b:? *", re.IGNORECASE)
_FIELDS = dict(enumerate(_OPENERS.values(), start=1))
# The fields that a semicolon does not end, and where their next clause belongs.
_GOES_ON = {
    Field.ATTACK: Field.ATTACK,
    Field.FULL_ATTACK: Field.FULL_ATTACK,
    Field.DAMAGE: Field.DAMAGE,
    Field.QUALITIES: Field.QUALITIES,
    Field.SKILLS: Field.FEATS,
    Field.SPELL_LIKE: Field.SPELL_LIKE,
    Field.SPELLS: Field.SPELLS,
}


def split_paragraphs(pieces: Iterable[str], table_label: re.Pattern[str]) -> Iterator[tuple[int, str, bool]]:
    """The text in parts, each with its first line's number and whether it is such a paragraph."""
    start, inside = 1, False
    part: list[str] = []
    for number, line in enumerate(_lines(pieces), start=1):
        opening = _OPENING.match(line[:_LONGEST_OPENING]) if _MARKER.search(line[:_LONGEST_OPENING]) else None
        if opening and _LATER_LAYOUT.match(line, opening.end()):
            opening = None
        opens = bool(opening and not table_label.search(f"{opening[1]}:") and (opening[1] or not inside))
        if opens or (inside and not line.strip()):
            if opening and opens and not opening[1] and part and 0 < len(part[-1].strip()) <= MAX_NAME:
                line = f"{part.pop().strip(' #:')}: {line}"  # the name stood on a line of its own
            yield start, "\n".join(part), inside
            start, inside, part = number, opens, []
        part.append(line)
    yield start, "\n".join(part), inside


def _lines(pieces: Iterable[str]) -> Iterator[str]:
    unfinished: list[str] = []
    for piece in pieces:
        *whole, rest = piece.split("\n")
        for line in whole:
            yield "".join([*unfinished, line])
            unfinished = []
        unfinished.append(rest)
    yield "".join(unfinished)


def read_paragraph(line: int, whole: str) -> Block:
    text, unread = whole[:MAX_ROW], whole[MAX_ROW : MAX_ROW + MAX_QUOTED]
    opening = _OPENING.match(text[:_LONGEST_OPENING])
    name = (opening and opening[1]) or ""
    prose = _PROSE.search(text)
    text, below = (text[: prose.start()], text[prose.start() :]) if prose else (text, "")
    clauses: dict[Field, list[str]] = {}
    other, last = [], None
    for clause in _CLAUSE.findall(_COMMA.sub(";", " ".join(text[len(name) :].lstrip(":").split()))):
        clause = clause.strip()
        if opener := _OPENER.match(clause):
            if last := _FIELDS[opener.lastindex or 0]:
                clause = clause[opener.end() :]
            else:
                other.append(clause)
        elif last in _GOES_ON and ":" not in clause:
            last = _GOES_ON[last]
        else:
            last = None
            other.append(clause)
        if last:
            clauses.setdefault(last, []).append(clause)
    return Block(
        line,
        name,
        {field: "; ".join(each) for field, each in clauses.items()},
        other=(*other[:MAX_REPORTED], unread),
        prose=paragraphs(below),
    )
