"""The later layout of 3.5 and Pathfinder, whose fields are put into the words of a 3.5 table."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from combat.d20.importers.statblock.fields import MAX_ROW, Block, Field
from combat.d20.importers.statblock.later_headings import Heading
from combat.d20.importers.statblock.text import SIGNED, listed, masked, paragraphs, split
from combat.sheets.grammar.cursor import MAX_QUOTED
from combat.sheets.importing.formats import MAX_REPORTED

Entries = list[tuple[Field, str]]


class Label(NamedTuple):
    words: str  # a pattern
    field: Field | None  # None for a line that is only reported
    value: str = ""  # a pattern for how its value begins, where the words are common in other fields
    reword: Callable[[str], Entries] | None = None
    kept: bool = False  # the words are part of the value


def _senses(text: str) -> Entries:
    skill = re.compile(rf"(?:Perception|Listen|Spot) ?{SIGNED}", re.IGNORECASE)
    return [(Field.SKILLS if skill.match(each) else Field.QUALITIES, each) for each in listed(text)]


def _armour_class(text: str) -> Entries:
    """The breakdown moves up to the total. What follows its semicolon holds only at times."""
    found = re.fullmatch(r"(-?\d+)([,;][^()]*?) ?\(([^();]*)(?:;([^()]*))?\)(.*)", text)
    return [(Field.AC, "{0} ({2}){1}, {3}, {4}".format(*found.groups("")) if found else text)]


def _hit_points(text: str) -> Entries:
    if not (found := re.match(r"(\d[\d,]*\d|\d)(?: each)?(?: ?\(([^()]*)\)|(?=[;,]|$))", text)):
        return [(Field.HP, text.replace(";", ","))]
    rest = text[found.end() :].strip(";, ")
    return [(Field.HP, found[1].replace(",", "")), (Field.HIT_DICE, found[2] or ""), (Field.QUALITIES, rest)]


def _immunities(text: str) -> Entries:
    def worded(each: str) -> str:
        if each.lower().endswith("traits"):
            return each
        # With a remark, as in "electricity (partial)", it is not a plain immunity.
        return f"immunity: {each}" if "(" in each else f"immunity to {each}"

    return [(Field.QUALITIES, worded(each)) for _before, each in split(text, r"[,;]| \band\b")]


def _resistances(text: str) -> Entries:
    parts = (each.removeprefix("and ") for _before, each in split(text, r";|(?<=[\d)])(?:,| and )"))
    return [(Field.QUALITIES, f"resistance to {each}" if each[-1].isdigit() else each) for each in parts]


_NUMBER = r"(?:[+-] ?)?\d"
_AN_ATTACK = r"(?!(?i:touch ?)?\(|(?i:or|and)\b|[,;])"  # not the "melee" of `bite +4 melee (1d3)`
_LABELS = (
    Label("Init(?:iative)?", Field.INITIATIVE, _NUMBER),
    Label("Senses", Field.QUALITIES, reword=_senses),
    Label("Auras?", Field.AURA),
    Label("AC", Field.AC, _NUMBER, _armour_class),
    Label("(?i:hp)", Field.HP, _NUMBER, _hit_points),
    Label("Fort(?:itude)?", Field.SAVES, _NUMBER, kept=True),
    Label("Defensive Abilities|Weakness(?:es)?|SQ|Special Qualities", Field.QUALITIES),
    Label("DR|SR", Field.QUALITIES, _NUMBER, kept=True),
    Label("Immune|Immunities", Field.QUALITIES, reword=_immunities),
    Label("Resist(?:ances)?", Field.QUALITIES, reword=_resistances),
    Label("Speed|Spd", Field.SPEED, r"(?:[A-Za-z]+ )?\d"),
    Label("Melee", Field.MELEE, _AN_ATTACK),
    Label("Ranged", Field.RANGED, _AN_ATTACK),
    Label("Space", Field.SPACE, _NUMBER),
    Label("Reach", Field.REACH, _NUMBER),
    Label("Special (?:Attacks?|Actions)|(?:Atk|Attack) Options", Field.SPECIAL_ATTACKS),
    Label("(?:[A-Z][a-z]+ (?=Spell))??Spell-[Ll]ike Abilities", Field.SPELL_LIKE),
    Label("(?:[A-Z][a-z]+ )?(?:Spells|Extracts) (?:Known|Prepared)", Field.SPELLS, kept=True),
    Label(
        r"(?:Abilities:?\s)?(?i:Str)",
        Field.ABILITIES,
        r"[\d-]",
        lambda text: [(Field.ABILITIES, f"Str {text}")],
    ),
    Label(r"Base (?:Atk|Attack)\.?|BAB", Field.BASE_ATTACK, _NUMBER),
    Label("Grp|Grapple", Field.GRAPPLE, "[+-]"),
    Label("CMB", Field.MANOEUVRES),
    Label("(?:Epic )?Feats", Field.FEATS),
    Label("Skills", Field.SKILLS),
    Label("CMD|Languages?|Racial Modifiers?|(?:Combat |Other )?Gear|Possessions|Spellbook", None),
    Label("Environment|Organization|Treasure|Advancement|Domains|Bloodline|Opposition Schools", None),
)
_GAP = r"\s"  # a line may be wrapped inside a label
_SECTION = r"(?i:Defen[sc]e|Offen[sc]e|(?<!Base )Statistics|Ecology)"


def _pattern() -> str:
    """A label that follows a comma is part of a list, unless its own kind of value comes next."""
    labels = (
        rf"(?P<at{at}>{'' if label.value else '(?<!, )'}(?:{label.words.replace(' ', _GAP)}))"
        rf"(?![A-Za-z])\*?:?\s*+(?={label.value})"
        for at, label in enumerate(_LABELS)
    )
    return rf"(?<![\w-])(?=[A-Za-z])(?:{'|'.join(labels)})"


LABEL = re.compile(_pattern())
_ANY_CASE = re.compile(_pattern(), re.IGNORECASE)
_HEADINGS = re.compile(
    rf"^[-#_= ]*{_SECTION}[-#_=: ]*$|\b(?:DEFEN[SC]E|OFFEN[SC]E|STATISTICS|ECOLOGY)\b"
    rf"|\b{_SECTION}(?= +(?i:AC \d|Speed |Spd |Str [\d-]|Environment ))",
    re.MULTILINE,
)
_SCORES = re.compile(r"\bStr:? [\d-][^A-Za-z]{0,6}Dex\b", re.IGNORECASE)
# Tactics may quote other numbers under the same labels, so they are taken out whole.
_TACTICS = re.compile(r"\bTACTICS\b|^[# ]*Tactics\b|\b(?:Tactics +)?(?:Before|During) Combat\b", re.MULTILINE)
_AFTER_TACTICS = re.compile(r"\bSTATISTICS\b|(?<!Base )\bStatistics\s+Str\b|^Str [\d-]", re.MULTILINE)
_PROSE = re.compile(
    r"\bSPECIAL ABILITIES\b|\bSpecial Abilities\b|^[# ]*(?i:special abilities|description)\b"
    r"|(?:\b[A-Z][\w'-]{0,30} ){1,4}\((?:Ex|Su|Sp)\)|^(?=(?:[^\s,]+,? +){3}[^\n]*[a-z]{3}\.[ \t]*$)",
    re.MULTILINE,
)
# A line break that is not a wrap: before an empty line, or before a capital that doesn't go on with a list.
_END_OF_VALUE = re.compile(
    r"\n ?\n|(?<![,;])(?<!\bor)(?<!\band)(?<!\bplus)\n"
    r"(?=[A-Z#])(?!(?i:Ref|Will|Dex|Con|Int|Wis|Cha|Touch|Flat|Perception|Listen|Spot)\b)"
)
_WRAP_IN_A_WORD = re.compile(r"(?<=[a-z]-)\n(?=[A-Za-z])|(?<=[\d/][-/+])\n(?=[\d+x])")
# A wrapped line of these may begin with a capital.
_ENDS: dict[Field | None, re.Pattern[str]] = {
    **dict.fromkeys([Field.FEATS, Field.SKILLS], re.compile(r"\n\n|(?<=[\d)])\n(?=[A-Z])")),
    **dict.fromkeys([Field.SPELL_LIKE, Field.SPELLS], re.compile(r"\n\n(?![^\n]{0,20}[a-z)] ?-)")),
}
# The fields whose label may be repeated, and the text that joins their values.
_LISTS: dict[Field, str] = {
    **dict.fromkeys([Field.MELEE, Field.RANGED], " or "),
    **dict.fromkeys([Field.QUALITIES, Field.SPECIAL_ATTACKS, Field.AURA, Field.FEATS, Field.SKILLS], ", "),
    **dict.fromkeys([Field.SPELL_LIKE, Field.SPELLS], "; "),
}


def read_later(line: int, heading: Heading, whole: str) -> Block:
    text = re.sub(r" ?\n ?", "\n", re.sub(r"[ \t_]+", " ", whole[:MAX_ROW]))
    stats, prose = _without_prose(text)
    values: dict[Field, list[str]] = {}
    other = list(paragraphs(heading.other))
    for label, written, value, below in _rows(stats):
        prose.append(below)
        if not label.field or (label.field in values and label.field not in _LISTS):
            other.append(f"{written} {value}")
            continue
        value = f"{written} {value}" if label.kept else value
        for field, each in label.reword(value) if label.reword else [(label.field, value)]:
            # A bonus under Skills wins over the one under Senses.
            entries = values.setdefault(field, [])
            entries.insert(0 if label.field is Field.SKILLS else len(entries), each)
    fields = {field: _LISTS.get(field, " ").join(filter(None, each)) for field, each in values.items()}
    fields |= {Field.TYPE: heading.size_and_type, Field.CHALLENGE: heading.challenge}
    return Block(
        line,
        heading.name,
        fields,
        other=(*other[:MAX_REPORTED], whole[MAX_ROW : MAX_ROW + MAX_QUOTED]),
        prose=paragraphs("\n\n".join(prose)),
        run_together=heading.run_together,
    )


def _without_prose(text: str) -> tuple[str, list[str]]:
    prose = []
    if tactics := _TACTICS.search(text):
        end = _AFTER_TACTICS.search(text, tactics.end())
        cut = end.start() if end else len(text)
        prose.append(text[tactics.start() : cut])
        text = f"{text[: tactics.start()]}\n{text[cut:]}"
    if scores := _SCORES.search(text):
        for found in _PROSE.finditer(text, scores.end()):
            if not LABEL.match(text, found.start()):
                return text[: found.start()], [*prose, text[found.start() :]]
    return text, prose


def _rows(stats: str) -> Iterator[tuple[Label, str, str, str]]:
    """Each label as it is written, its value, and any text below that has no label."""
    stats = _HEADINGS.sub("\n", stats)
    hidden = masked(stats)
    # Where labels have their printed case, it tells them from the same words in a value.
    labels = LABEL if stats.startswith("Init") and "AC" in stats else _ANY_CASE
    for found, following in pairwise(chain(labels.finditer(hidden), [None])):
        assert found is not None
        group = found.lastgroup or ""
        label = _LABELS[int(group.removeprefix("at"))]
        end = following.start() if following else len(stats)
        cut = _ENDS.get(label.field, _END_OF_VALUE).search(hidden, found.end(), end)
        value, below = stats[found.end() : cut.start() if cut else end], stats[cut.end() : end] if cut else ""
        if label.field in (Field.SPELL_LIKE, Field.SPELLS):  # a line for each level, or number of uses
            value = re.sub(r"(?<![,;:])\n(?=[A-Z\d])", "; ", value.strip())
        yield label, found[group], " ".join(_WRAP_IN_A_WORD.sub("", value).split()).strip(";, "), below
