"""The options that `/character rest` and `/party rest` share."""

from discord import app_commands

from combat.engine.campaign.resting import MAX_DAYS, Renewal
from combat.rulesets import RULESETS

Days = app_commands.Range[int, 0, MAX_DAYS]
REST_OPTIONS = {
    "days": "Heal by the game's rules; 0 is a breather. Left out, everything is restored",
    "renew": "Give back only this, or this as well as what the days do",
    "care": "The Witcher: the skill of a healer who has no sheet, and passes every check",
    "active": "The Witcher: travelling or working, for half the HP",
    "bed_rest": "d20: in bed all day, to heal twice as fast",
}
_CARE = [skill for rules in RULESETS.values() for skill in rules.choices.get("care", ())]
rest_choices = app_commands.choices(
    renew=[app_commands.Choice(name=str(each), value=str(each)) for each in Renewal],
    care=[app_commands.Choice(name=str(each), value=str(each)) for each in _CARE],
)
