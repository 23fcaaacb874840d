"""A spell given by the fields that release 0.1.0 had. Today's grammar has to read its line as the same."""

from msgspec import convert

from combat.rulesets import RULESETS
from combat.sheets.abilities.model import Ability
from combat.sheets.format_1 import upgrade_spell


def spell(name, game="d20", **fields):
    return convert(upgrade_spell({"name": name, **fields}, [RULESETS[game].vocabulary]), Ability)
