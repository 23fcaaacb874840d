"""The amounts, ranges and durations that Foundry keeps as short texts: `1d6/STA`, `2m Cone`, `30 Mins`."""

import re
from contextlib import suppress
from typing import NamedTuple

from combat.refusals import Refusal
from combat.sheets.abilities.model import Area, Duration, Quantity
from combat.sheets.abilities.terms import AreaShape, Measure, TimeUnit
from combat.sheets.change import Scaling
from combat.sheets.grammar.cursor import plain_dice

PER_STA = Scaling(Measure.STA.value)
_NOTHING = frozenset({"", "0", "-", "n/a", "none"})
_RATE = re.compile(r" ?(?:/|per) ?(?:([1-9]) ?)?sta$", re.IGNORECASE)
_DURATION = re.compile(r"([0-9d+ ]{1,12}?) ?(round|min(?:ute)?|hour|day)s?\.?", re.IGNORECASE)
_UNITS = {"r": TimeUnit.ROUNDS, "m": TimeUnit.MINUTES, "h": TimeUnit.HOURS}
_HOURS_A_DAY = 24
_UPKEEP = re.compile(r"active ?\((?:([0-9]{1,2})|((?:1/2|½|half) )?initial) ?sta\)", re.IGNORECASE)
_METRES = r"([0-9]{1,4}) ?(?:m|meters?|metres?)?\.?"
_SHAPES = {"cone": AreaShape.CONE, "line": AreaShape.LINE, "radius": AreaShape.BURST}


class Reach(NamedTuple):
    metres: int = 0
    area: Area | None = None
    on_self: bool = False


def is_nothing(text: str) -> bool:
    return text.lower() in _NOTHING


def is_instant(text: str) -> bool:
    return text.lower() in ("immediate", "instant", "instantaneous")


def says_per_sta(text: str) -> bool:
    return bool(_RATE.search(text))


def read_amount(text: str) -> Quantity | None:
    """`3`, `2d6+1` or `1d6/STA`."""
    rate = _RATE.search(text)
    with suppress(Refusal):
        scaling = Scaling(PER_STA.per, int(rate[1] or 1)) if rate else None
        return Quantity(plain_dice(_RATE.sub("", text)), scaling)
    return None


def read_duration(text: str) -> Duration | None:
    """`15 Rounds`, `1d6 Hours` or `1 Round/STA`."""
    rate = _RATE.search(text)
    found = _DURATION.fullmatch(_RATE.sub("", text))
    length = found and read_amount(found[1] + (rate[0] if rate else ""))
    if not (found and length) or length.dice == "0":
        return None
    if unit := _UNITS.get(found[2][0].lower()):
        return Duration(length, unit)
    hours = str(int(length.dice) * _HOURS_A_DAY) if length.dice.isdigit() else ""
    return Duration(Quantity(hours, length.scaling), TimeUnit.HOURS) if hours else None


def read_upkeep(text: str, cost: int) -> int:
    """`Active (2 STA)`, or `Active (1/2 Initial STA)` of a fixed `cost`. It is 0 if there is none to read."""
    if not (found := _UPKEEP.fullmatch(text)):
        return 0
    return int(found[1]) if found[1] else -(-cost // 2) if found[2] else cost


def read_reach(text: str, body: int) -> Reach | None:
    """`Self`, `8m`, `Body x4m` or `3m Radius`."""
    if is_nothing(text) or text.lower() in ("self", "melee"):
        return Reach(on_self=text.lower() == "self")
    if found := re.fullmatch(rf"(body ?[x×*] ?)?{_METRES}", text, re.IGNORECASE):
        return Reach(int(found[2]) * (body if found[1] else 1))
    if found := re.fullmatch(rf"{_METRES} ?({'|'.join(_SHAPES)})", text, re.IGNORECASE):
        return Reach(area=Area(_SHAPES[found[2].lower()], Quantity(str(int(found[1])))))
    return None
