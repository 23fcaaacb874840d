"""The figures of a special attack: `breath weapon (60-ft. line, 7d6 acid, Reflex DC 18 half)`."""

import re
from typing import NamedTuple

from combat.d20.importers.statblock.text import split
from combat.sheets.grammar.cursor import FEET_PER_METRE

_DICE = r"\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,3}(?![\dd]))?"
_AMOUNT = rf"(?:{_DICE}|\d{{1,3}})"
_TYPE = r"acid|cold|electricity|fire|sonic|force|bludgeoning|piercing|slashing"
_SCORE = r"str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?"
_FEET = r"[ -]?(?:ft\.?|foot|feet|')"
_NAME = re.compile(r"([a-z][a-z' -]*?) ?(?:\((?:ex|su)\))?(?:[ :]*((?=[\d(+]).*))?")
# Each pattern's groups are fields of `Figures`.
_PATTERNS = tuple(
    re.compile(rf"(?:{pattern})(?![a-z\d/])[ :]*")
    for pattern in (
        rf"(?P<feet>\d{{1,3}}){_FEET}"
        rf"(?:[ -](?:long )?(?P<shape>cone|line)(?: of (?P<element>{_TYPE}))?| radius)?",
        rf"(?P<shape>cone|line)(?: of (?P<element>{_TYPE}))?",
        rf"(?:usable )?(?:once )?every (?P<recharge>{_AMOUNT}) rounds",
        r"(?P<uses>\d{1,2})/day",
        r"dc:? ?(?P<dc>\d{1,3})",
        r"(?P<save>fort|ref|will)(?:itude|lex)?(?: save)?",
        r"(?:for )?(?P<outcome>half|negates)(?: damage)?",
        rf"(?P<duration>{_AMOUNT} (?:round|minute|hour)s?)",
        rf"(?P<levels>{_AMOUNT}) (?:negative )?levels?",
        rf"(?P<score_amount>{_AMOUNT}) (?:points? of )?(?:temporary |(?P<permanent>permanent ))?"
        rf"(?P<score>{_SCORE})(?: damage| (?P<drain>drain))?",
        rf"(?:damage )?\+?(?P<damage>{_DICE})(?: (?P<type>{_TYPE}))?(?: damage)?"
        rf"(?: (?:and|plus) (?P<extra>{_AMOUNT} (?:{_TYPE}))(?: damage)?)?(?=$| (?:dc|fort|ref|will))",
        r"(?P<bonus>[+-]\d{1,3})(?: melee| ranged(?: touch)?)?",
        r"(?:(?P<number>\d) )?(?P<weapon>(?:claw|talon|tentacle|slam|bite|tail|pincer|wing|rake))s?",
    )
)


class Figures(NamedTuple):
    """Each is in lower case, and empty if the line doesn't give it."""

    name: str
    feet: str = ""
    shape: str = ""
    element: str = ""  # of the area, as in "cone of fire"
    recharge: str = ""
    uses: str = ""
    dc: str = ""
    save: str = ""
    outcome: str = ""
    duration: str = ""
    levels: str = ""
    score_amount: str = ""
    permanent: str = ""
    score: str = ""
    drain: str = ""
    damage: str = ""
    type: str = ""
    extra: str = ""
    bonus: str = ""
    number: str = ""  # of weapons
    weapon: str = ""
    remark: str = ""  # a part that is none of these

    @property
    def metres(self) -> str:
        return self.feet and f"{int(self.feet) // FEET_PER_METRE}m"

    @property
    def price(self) -> str:
        prices = (self.uses and f"{self.uses}/day", self.recharge and f"recharge {self.recharge}")
        return ", ".join(filter(None, prices))

    def harm(self, usual_type: str = "damage") -> str:
        """All the damage that the line gives, as an ability's results."""
        kind = "drain" if self.drain or self.permanent else "damage"
        results = (
            self.damage and f"{self.damage.replace(' ', '')} {self.type or self.element or usual_type}",
            self.extra,
            self.score and f"{self.score_amount} {self.score[:3]} {kind}",
            self.levels and f"{self.levels} negative levels",
        )
        return ", ".join(filter(None, results))


def read_figures(text: str) -> Figures:
    """The name is empty if the text begins with a figure, as `1d6 Str` does."""
    text = text.lower().strip("*_. ")
    named = _NAME.fullmatch(text)
    name, rest = (named[1], named[2] or "") if named else ("", text)
    given: dict[str, str] = {}
    for _before, part in split(re.sub("[()]", ",", rest)):
        found = _read_part(part)
        # Of two areas or two DCs, neither is surely the one.
        if found and any(given.get(key, value) != value for key, value in found.items()):
            return Figures(name, remark=rest)
        given |= found or {"remark": part}
    return Figures(name)._replace(**given)


def _read_part(text: str) -> dict[str, str]:
    """Empty unless the whole text is figures, and gives none of them twice."""
    found: dict[str, str] = {}
    at = 0
    while at < len(text):
        figure = next(filter(None, (pattern.match(text, at) for pattern in _PATTERNS)), None)
        given = {key: value for key, value in figure.groupdict().items() if value} if figure else {}
        if not figure or given.keys() & found.keys():
            return {}
        found |= given
        at = figure.end()
    return found
