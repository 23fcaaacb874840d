"""The games that can be played. A third is one new folder, and one entry here."""

from combat.d20.ruleset import D20
from combat.witcher.ruleset import WITCHER

RULESETS = {rules.key: rules for rules in (WITCHER, D20)}
