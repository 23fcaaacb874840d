"""A skill check or a save, for one combatant or several."""

from combat.engine.actions import Check
from combat.engine.context import Play
from combat.engine.events import Core
from combat.engine.rolls import Roll
from combat.engine.state.combatant import Combatant
from combat.text import Term


def check(play: Play, action: Check) -> None:
    what = play.choose(action.what, play.rules.choices["what"])
    for combatant in checkers(play, action):
        judge(
            play, combatant, what, play.rules.checks.roll(play, combatant, what, play.dice, action), action.dc
        )


def checkers(play: Play, action: Check) -> list[Combatant]:
    return play.own_victims(action.who) if action.who != "" else play.own("")


def judge(
    play: Play, combatant: Combatant, what: Term, roll: Roll, dc: int | None, *, secret_dc: bool = False
) -> bool | None:
    """Records a roll and how it went: `None` if it was rolled at the table, or had nothing to beat."""
    passed = None if roll.total is None else play.rules.checks.passes(what, roll, dc)
    if roll.total is None:
        play.note(Core.AT_THE_TABLE, combatant, what=what)
    elif passed is None:
        play.note(Core.SCORES, combatant, what=what, amount=roll.total)
    elif dc is None or secret_dc:
        play.note(Core.PASSES if passed else Core.FAILS, combatant, what=what)
    else:
        play.note(Core.PASSES_DC if passed else Core.FAILS_DC, combatant, what=what, amount=dc)
    play.note(Core.CHECK, combatant, what=what, roll=roll)
    return passed
