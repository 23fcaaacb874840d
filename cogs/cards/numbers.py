"""Rolls, pools and durations as text, with the reason for every number."""

import re
from collections.abc import Iterable

from cogs.language import Language
from cogs.text import Markup, clip, escape
from combat.engine.rolls import Modifier, Roll, RolledDice, RollStep, Scale
from combat.engine.ruleset import Ruleset
from combat.engine.secrets.views import HEALTH_WORDS
from combat.engine.state.combatant import Pool
from combat.text import Phrase, _, ngettext

_BAR = 5
_MOST_FACES = 200  # characters
_LONGER_THAN_A_FIGHT = 100  # rounds
_MOST_MINUTES = 180


def roll_text(reader: Language, roll: Roll) -> str:
    """`21 = d10 (6) + REF 8 − strong 3`. If part of the sum is secret or unrolled, the rest is listed."""
    steps = [step for step in roll.steps if is_shown(step)]
    if roll.total is None or roll.partial:
        listed = [_listed(reader, step) for step in steps]
        if roll.rolled:
            listed.insert(0, reader(_("rolled {sum}", sum=Markup(roll_text(reader, roll.rolled)))))
        elif roll.partial and steps and isinstance(base := steps[0], Modifier) and not base.reason:
            # The amount that the steps begin with. With a sign, it would read as a bonus.
            is_the_total = len(steps) == 1 and base.value == roll.total
            listed[0] = "" if is_the_total else reader(_("base {n}", n=base.value))
        known = "; ".join(listed)
        return known if roll.total is None else f"**{reader(roll.total)}**{f' ({known})' if known else ''}"
    text = _sum(reader, steps, roll.total)
    match steps:
        case [RolledDice(faces=[_face], value=roll.total)]:
            return text
        case [Modifier(value=roll.total)]:
            return f"**{reader(roll.total)}**"
    return f"**{reader(roll.total)}** = {text or 0}"


def _sum(reader: Language, steps: list[RollStep], total: int) -> str:
    """Says so wherever the rules rounded down or stopped at a minimum, so that it adds up as written."""
    stops_at_zero = _value(steps, stops_at_zero=False) != total == _value(steps, stops_at_zero=True)
    text, terms, value = "", 0, 0
    for step in steps:
        if stops_at_zero and value < 0:
            text, terms, value = f"({_at_least(reader, text, 0)})", 1, 0
        if isinstance(step, Scale):
            text = (
                f"{f'({text})' if terms > 1 else text or 0} {_factor(step)} {_reason(reader, step)}".rstrip()
            )
            value, remainder = divmod(value * step.times, step.over)
            text, terms = reader(_("{sum} (rounded down)", sum=Markup(text))) if remainder else text, 1
        else:
            sign = " − " if step.value < 0 and not _differs_from_faces(step) else " + "
            text, terms = f"{text}{sign if text else sign.strip(' +')}{_term(reader, step)}", terms + 1
            value += step.value
    return _at_least(reader, text or "0", total) if value < total else text


def _value(steps: list[RollStep], *, stops_at_zero: bool) -> int:
    value = 0
    for step in steps:
        value = value * step.times // step.over if isinstance(step, Scale) else value + step.value
        value = max(0, value) if stops_at_zero else value
    return value


def _at_least(reader: Language, text: str, least: int) -> str:
    return reader(_("{sum}, but at least {n}", sum=Markup(text), n=least))


def _listed(reader: Language, step: RollStep) -> str:
    if isinstance(step, Scale):
        return f"{_reason(reader, step)} {_factor(step)}"
    return f"{_reason(reader, step)} {signed(step.value)}".lstrip()


def _factor(step: Scale) -> str:
    if step.over == 1:
        return f"× {step.times}"
    return f"÷ {step.over}" if step.times == 1 else f"× {step.times} ÷ {step.over}"


def modifiers_text(reader: Language, modifiers: Iterable[Modifier]) -> str:
    return ", ".join(_listed(reader, modifier) for modifier in modifiers)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def dice_text(reader: Language, notation: str) -> str:
    return re.sub(r"d(?=\d)", reader.plain(_("d{sides}", sides="")), notation).replace("*", "×")


def pool_text(reader: Language, pool: Pool, *, bar: bool = False) -> str:
    if pool.in_words:
        return reader(HEALTH_WORDS[pool.value])
    if pool.maximum is None:
        return reader(pool.value) if pool.value else ""
    full = max(0, -(-pool.value * _BAR // pool.maximum))
    return f"{'▰' * full + '▱' * (_BAR - full) + ' ' if bar else ''}{reader(pool.value)}/{pool.maximum}"


def duration_text(rules: Ruleset, rounds: int) -> Phrase:
    """A long one is given to the nearest minute or hour."""
    if rounds < _LONGER_THAN_A_FIGHT:
        return ngettext("{n} round", "{n} rounds", rounds)
    minutes = round(rounds * rules.turns.seconds / 60)
    if minutes % 60 and minutes < _MOST_MINUTES:
        return _("{n} min", n=minutes)
    return _("{n} h", n=round(minutes / 60))


def is_shown(step: RollStep) -> bool:
    return (
        step.times != step.over
        if isinstance(step, Scale)
        else isinstance(step, RolledDice) or step.value != 0
    )


def _reason(reader: Language, step: RollStep) -> str:
    return (
        escape(step.reason)
        if isinstance(step, Modifier) and step.custom
        else step.reason and reader.gettext(step.reason)
    )


def _term(reader: Language, step: RolledDice | Modifier) -> str:
    reason = _reason(reader, step)
    if isinstance(step, Modifier):
        return f"{reason} {abs(step.value)}".lstrip()
    faces = clip(", ".join(map(str, step.faces)), _MOST_FACES)
    notation = dice_text(reader, escape(step.dice) if "[" in step.dice else step.dice)
    if _differs_from_faces(step):
        return f"{notation} ({faces} → {f'{reason} {reader(step.value)}'.lstrip()})"
    return f"{reason} {notation} ({faces})".lstrip()


def _differs_from_faces(step: RolledDice | Modifier) -> bool:
    """Whether the step is dice whose value is not the sum of their faces."""
    return isinstance(step, RolledDice) and sum(step.faces) != abs(step.value)
