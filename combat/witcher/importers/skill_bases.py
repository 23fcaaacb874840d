"""Skills that are given as a base, stat + skill, where a sheet holds the rank alone."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from combat.sheets.importing.formats import ImportNotes
from combat.sheets.model import Sheet
from combat.text import Text, _
from combat.witcher.sheet.stats import STAT_OF
from combat.witcher.sheet.terms import Stat
from combat.witcher.sheet.vocabulary import VOCABULARY

HIGHEST_RANK = 10
_ENOUGH_TO_TELL = 3  # skills that are all above their stats


class _Skill(NamedTuple):
    name: str
    given: int
    stat: Stat
    stat_value: int | None

    @property
    def below_its_stat(self) -> bool:
        return 0 < self.given < (self.stat_value or 0)

    @property
    def shown(self) -> Text:
        return _("{name} {value}", name=self.name, value=self.given)


def _skills(sheet: Sheet) -> list[_Skill]:
    given = [(skill, sheet.numbers.get(skill, 0), stat) for skill, stat in STAT_OF.items()]
    own = [
        (name, value, stat)
        for name, value in sheet.other_skills.items()
        if (brackets := re.search(r"\((.+)\)", name)) and (stat := VOCABULARY.find(brackets[1], Stat))
    ]
    return [
        _Skill(name, value, stat, sheet.numbers.get(stat)) for name, value, stat in (*given, *own) if value
    ]


def suspect(sheet: Sheet) -> Text | None:
    """The highest skill, if the skills look like bases. A base is never below its stat."""
    skills = _skills(sheet)
    if not skills or any(skill.below_its_stat for skill in skills):
        return None
    highest = max(skills, key=lambda skill: skill.given)
    above = sum(skill.stat_value is not None and skill.given > skill.stat_value for skill in skills)
    return highest.shown if highest.given > HIGHEST_RANK or above >= _ENOUGH_TO_TELL else None


def to_ranks(sheet: Sheet, notes: ImportNotes) -> Sheet:
    skills = _skills(sheet)
    if low := next((skill for skill in skills if skill.below_its_stat), None):
        why = _("“{skill}” is below its stat, so this creature's skills are read as ranks.", skill=low.shown)
        notes.damaged.append(why)
        return sheet
    numbers, other_skills = dict(sheet.numbers), dict(sheet.other_skills)
    for skill in skills:
        values = numbers if skill.name in numbers else other_skills
        if skill.stat_value is None:
            del values[skill.name]
            why = _(
                "“{skill}” is left out: there is no {stat} to take off.", skill=skill.shown, stat=skill.stat
            )
            notes.damaged.append(why)
        else:
            values[skill.name] = skill.given - skill.stat_value
    return replace(sheet, numbers=numbers, other_skills=other_skills)
