"""The Witcher's part of the attack form: called shots, Luck, cover and the situation."""

from collections.abc import Sequence

from combat.engine.actions import Attack
from combat.engine.attack.form import attack_form
from combat.engine.context import ActionContext
from combat.engine.questions import Menu, NeedsForm, Option, term_options
from combat.engine.state.combatant import Combatant
from combat.grid.board import Cover
from combat.text import _
from combat.witcher.health.locations import LOCATIONS
from combat.witcher.options import Cone, Situation, Style
from combat.witcher.sheet.stats import luck_left
from combat.witcher.sheet.terms import Stat

_MOST_LUCK = 15  # what a menu has room for beside the locations


def witcher_attack_form(context: ActionContext, action: Attack, attackers: Sequence[Combatant]) -> NeedsForm:
    attacker = attackers[0]
    shots = [
        Option(_("{location} ({penalty})", location=where, penalty=rules.aim_penalty), "location", str(where))
        for where, rules in LOCATIONS.items()
    ]
    left = luck_left(attacker) if len(attackers) == 1 and Stat.LUCK in attacker.sheet.numbers else 0
    luck = [Option(_("Luck +{n}", n=n), "luck", n) for n in range(1, min(left, _MOST_LUCK) + 1)]
    aim = Menu(_("Called shot and Luck"), [*shots, *luck], most=2) if luck else Menu(_("Called shot"), shots)
    known = (Situation.UNSEEN, *context.fight.situation)
    situations = [*(each for each in Situation if each not in known), *(() if attacker.at else Cone)]
    covers = [Option(_("Cover: {cover}", cover=cover), "cover", str(cover)) for cover in Cover]
    rest = Menu(
        _("Situation and cover"), [*term_options("situation", situations), *covers], most=len(situations) + 1
    )
    return attack_form(context, action, attackers, Style, aim, rest)
