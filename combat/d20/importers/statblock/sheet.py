"""Makes a sheet from a block's fields."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from combat.d20.importers.statblock.attacks import read_weapons
from combat.d20.importers.statblock.details import Details, details_of
from combat.d20.importers.statblock.fields import ATTACK_FIELDS, Block, Field
from combat.d20.importers.statblock.qualities import read_qualities
from combat.d20.importers.statblock.special_attacks import with_special_attacks
from combat.d20.importers.statblock.spells import slots_in, spells_in
from combat.d20.importers.statblock.text import SIGNED, listed, signed
from combat.d20.importers.statblock.unread import PROSE, Unread
from combat.d20.sheet.terms import ArmourPart, OtherStat, Save, Score, Skill
from combat.d20.sheet.vocabulary import VOCABULARY
from combat.refusals import Refusal
from combat.sheets.grammar.cursor import FEET_PER_METRE
from combat.sheets.importing.fitting import Fitting
from combat.sheets.importing.formats import ImportNotes
from combat.sheets.model import CoreStat, LevelStat, Sheet
from combat.sheets.stats import validated_sheet
from combat.text import _

MAX_FIELD = 1500
BASE_AC = 10
_FOR_NOTES = 800  # characters that spells leave free, so that those which don't fit can be named

Numbers = dict[str, int]

_FREE_TEXT = (Field.SPELL_LIKE, Field.SPELLS)  # these may be of any length
# Pathfinder's skills that stand for several of the third edition's.
_MERGED_SKILLS = {
    "perception": (Skill.LISTEN, Skill.SPOT),
    "stealth": (Skill.HIDE, Skill.MOVE_SILENTLY),
    "acrobatics": (Skill.BALANCE, Skill.JUMP, Skill.TUMBLE),
}

_HP = re.compile(r"\( ?(\d{1,3}(?:,?\d{3})?) ?(?:hp|hit points)? ?\)", re.IGNORECASE)
_FEET = r"(\d{1,4})(?:[ -]?1/2|/2| ?½|\.5)? ?(?:ft|feet|')\.?(?: ?\([^()]*\))?"
_SPACE = re.compile(rf"{_FEET}(?: ?(?:by|x) ?{_FEET})?(?: ?/ ?{_FEET})?", re.IGNORECASE)
_STATED_AC = re.compile(r"(?:touch|flat(?:[- ]?footed)?)(?: AC)?:? ?(?:-?\d{1,3}|-)", re.IGNORECASE)
_AGAINST_TOUCH = re.compile("size|dex|deflect|dodge|haste|insight|luck|sacred|profane|wis|monk|protection")
_PARTS = {
    ArmourPart.NATURAL: re.compile("natural"),
    ArmourPart.DEFLECTION: re.compile("deflect|ring of protection|shield of faith"),
    ArmourPart.SHIELD: re.compile("shield|buckler"),
    ArmourPart.ARMOUR: re.compile("armou?r|leather|studded|hide|chain|mail|plate|scale|splint|banded|padded"),
}
_NEEDS_READINESS = re.compile("dex|dodge|haste")


def read_block(block: Block, notes: ImportNotes) -> Sheet:
    unread = Unread(damaged=notes.damaged)
    sheet, details = _read_fields(block, unread)
    sheet = with_special_attacks(sheet, details, unread)
    sheet = replace(sheet, slots=slots_in(details.spells))
    # The abilities came through the grammar already.
    fitting = Fitting(validated_sheet(replace(sheet, abilities=()), VOCABULARY), VOCABULARY)
    for ability in sheet.abilities:
        if not fitting.add_ability(ability):
            notes.leave_out(ability.name)
    for field, text in ((Field.SPELL_LIKE, details.spell_like_abilities), (Field.SPELLS, details.spells)):
        for each in spells_in(text, sheet, spell_like=field is Field.SPELL_LIKE) if text else ():
            if not (each.spell and fitting.add_ability(each.spell, spare=_FOR_NOTES)) or each.remarked:
                unread.leave_out(each.text, of=field)
    unread.write_notes(fitting, notes)
    return fitting.sheet


def _read_fields(block: Block, notes: Unread) -> tuple[Sheet, Details]:
    fields = {
        field: text for field, text in block.fields.items() if len(text) <= MAX_FIELD or field in _FREE_TEXT
    }
    for field in block.fields.keys() - fields.keys():
        notes.unreadable(block.fields[field], of=field)
    for field in block.misplaced:
        notes.damaged.append(_("{what}: I can't tell which column each cell belongs to.", what=str(field)))
    several = len(_HP.findall(fields.get(Field.HIT_DICE, ""))) > 1 or ";" in fields.get(Field.HP, "")
    if several or block.run_together:
        raise Refusal(
            _("Several creatures have run together here. Attach the text as a file, with its layout.")
        )
    if Field.HP not in fields and Field.HIT_DICE in fields:
        hp = _HP.search(fields[Field.HIT_DICE])
        fields[Field.HP] = hp[1].replace(",", "") if hp else ""
    numbers: Numbers = {}
    for field, read in _READERS.items():
        text = fields.get(field, "")
        found = read(text, notes) if text.strip("-") else None
        if found is not None and not found:
            notes.unreadable(text, of=field)
        elif found is None and field in _NEEDED and field not in block.misplaced:
            notes.missing(field)
        numbers |= {str(key): value for key, value in (found or {}).items()}
    numbers |= _skills(fields.get(Field.SKILLS, ""), notes)
    weapons = read_weapons(fields, notes)
    if not fields.keys() & set(ATTACK_FIELDS):
        notes.missing(Field.ATTACK)
    details = details_of(block._replace(fields=fields))
    sheet = read_qualities(details, notes)
    numbers |= sheet.numbers | _for_manoeuvres_and_levels(details, fields, notes)
    usual = VOCABULARY.usual_squares(sheet.traits)
    if numbers.setdefault(CoreStat.SIZE.value, usual) == usual == 1:
        del numbers[CoreStat.SIZE]
    notes.leave_out(*block.other)
    notes.leave_out(*details.prose, of=PROSE)
    return replace(sheet, numbers=numbers, weapons=weapons), details


def _for_manoeuvres_and_levels(details: Details, fields: dict[Field, str], notes: ImportNotes) -> Numbers:
    given = (
        (LevelStat.LEVEL, details.hit_dice),
        (OtherStat.BASE_ATTACK, details.base_attack),
        (OtherStat.GRAPPLE, details.grapple),
    )
    numbers = {
        key.value: value for key, value in given if value is not None and value in VOCABULARY.numbers[key]
    }
    for field in (Field.BASE_ATTACK, Field.GRAPPLE):
        text = fields.get(field, "")
        if not re.fullmatch(r"[+-]? ?\d\d?(?: ?/ ?(?:[+-] ?\d\d?|-))?\*?", text):
            notes.leave_out(text, of=field)
    for field in (Field.MANOEUVRES, Field.CHALLENGE):
        notes.leave_out(fields.get(field, ""), of=field)
    return numbers


def _first_number(key: str, pattern: str) -> Callable[[str, ImportNotes], Numbers]:
    def read(text: str, notes: ImportNotes) -> Numbers:
        if found := re.match(rf"({pattern})(?![\dd]|[.,]\d) ?(?:\([^()]*\))?(.*)", text):
            notes.leave_out(found[2], of=key)
            return {key: signed(found[1])}
        return {}

    return read


def _armour_class(text: str, notes: ImportNotes) -> Numbers:
    """3.0 lists neither touch nor flat-footed AC, so they come from the breakdown."""
    if not (found := re.match(r"(-?\d{1,3})(?!\d)\*? ?(?:\(((?:[^()]|\([^()]*\))*)\))?(.*)", text)):
        return {}
    total, breakdown = int(found[1]), (found[2] or "").lower()
    numbers: Numbers = {OtherStat.AC: total}
    for key, label in ((OtherStat.TOUCH, "touch"), (OtherStat.FLAT, "flat(?:[- ]?footed)?")):
        if stated := re.search(rf"{label}(?: AC)?:? ?(-?\d{{1,3}})", text, re.IGNORECASE):
            numbers[key] = int(stated[1])
    if other := re.search(r"\bor\b.*", found[3]):
        notes.leave_out(other[0], of=OtherStat.AC)
    else:
        notes.leave_out(*listed(_STATED_AC.sub("", found[3])), of=OtherStat.AC)
    parts = [(signed(bonus[0]), part) for part in listed(breakdown) if (bonus := re.search(SIGNED, part))]
    adds_up = BASE_AC + sum(bonus for bonus, _part in parts) == total
    if adds_up:
        numbers |= _typed_parts(parts)
    if not parts or {OtherStat.TOUCH, OtherStat.FLAT} <= numbers.keys():
        return numbers
    if not adds_up:
        why = _(
            "AC {total} is not the sum of its parts, so touch and flat-footed AC are left out.", total=total
        )
        notes.damaged.append(why)
        return numbers
    touch = BASE_AC + sum(bonus for bonus, part in parts if _AGAINST_TOUCH.search(part))
    flat = total - sum(max(bonus, 0) for bonus, part in parts if _NEEDS_READINESS.search(part))
    return {OtherStat.TOUCH: touch, OtherStat.FLAT: flat, **numbers}


def _typed_parts(parts: list[tuple[int, str]]) -> Numbers:
    numbers: Numbers = {}
    for bonus, part in parts:
        key = next((key for key, words in _PARTS.items() if words.search(part)), None)
        if key and numbers.get(key, 0) + bonus in VOCABULARY.numbers[key]:
            numbers[key] = numbers.get(key, 0) + bonus
    return numbers


def _speed(text: str, notes: ImportNotes) -> Numbers:
    """The first that is listed: on land, for a creature that can walk."""
    first, *others = listed(text) or [""]
    notes.leave_out(*others, of=Field.SPEED)
    notes.leave_out(*re.findall(r"\((?!\d+ squares?\))[^()]*\)", first), of=Field.SPEED)
    feet = re.match(r"\D*(\d{1,4})(?! ?(?:m\b|met|sq|\d))", first, re.IGNORECASE)
    return {OtherStat.SPEED: int(feet[1]) // FEET_PER_METRE} if feet else {}


def _space(text: str, notes: ImportNotes) -> Numbers:
    if not (found := _SPACE.match(text)):
        return {}
    notes.leave_out(*re.findall(r"\([^()]*\)", found[0]), text[found.end() :], of=Field.SPACE)
    sides = {int(side) for side in found.group(1, 2) if side}
    if len(sides) > 1:  # a footprint is square, and the shorter side still fits through a door
        notes.leave_out(f"{found[1]} ft. by {found[2]} ft.", of="Face")
    reach: Numbers = {OtherStat.REACH: int(found[3]) // FEET_PER_METRE} if found[3] else {}
    return {CoreStat.SIZE: max(1, min(sides) // FEET_PER_METRE), **reach}


def _reach(text: str, notes: ImportNotes) -> Numbers:
    if found := re.match(_FEET, text, re.IGNORECASE):
        notes.leave_out(*re.findall(r"\([^()]*\)", found[0]), text[found.end() :], of=Field.REACH)
    return {OtherStat.REACH: int(found[1]) // FEET_PER_METRE} if found else {}


def _scores(keys: type[Save] | type[Score], field: Field) -> Callable[[str, ImportNotes], Numbers]:
    def read(text: str, notes: ImportNotes) -> Numbers:
        numbers: Numbers = {}
        rest = text
        for key in keys:
            # A dash or Ø alone is a creature's lack of that score.
            found = re.search(rf"\b{key}[a-z]*:? ?(?:([+-]? ?\d{{1,3}})(?!\d)|[-Ø])", text, re.IGNORECASE)
            if not found:
                notes.missing(f"{field} ({key})")
                continue
            rest = rest.replace(found[0], "", 1)
            if found[1]:
                numbers[key] = signed(found[1])
        notes.leave_out(*listed(rest), of=field)
        return numbers

    return read


def _skills(text: str, notes: ImportNotes) -> Numbers:
    """Of two values for one skill, the first counts."""
    numbers: Numbers = {}
    for entry in listed(text):
        found = re.match(rf"(.*?)\*? ?({SIGNED})(?!\d)", entry)
        skills = _skills_called(found[1]) if found else ()
        if found and skills:
            bonus = signed(found[2])
            differs = {numbers.setdefault(skill.value, bonus) for skill in skills} != {bonus}
            notes.leave_out(entry if differs else "", of=Field.SKILLS)
            notes.leave_out(entry[found.end() :], of=found[1])
        else:
            notes.leave_out(entry, of=Field.SKILLS)
    return numbers


def _skills_called(name: str) -> tuple[Skill, ...]:
    skill = VOCABULARY.find(name, Skill)
    return _MERGED_SKILLS.get(name.lower()) or ((skill,) if skill else ())


_READERS: dict[Field, Callable[[str, ImportNotes], Numbers]] = {
    Field.HP: _first_number(CoreStat.HP, r"\d{1,5}"),
    Field.INITIATIVE: _first_number(OtherStat.INITIATIVE, r"[+-]? ?\d{1,3}"),
    Field.AC: _armour_class,
    Field.SPEED: _speed,
    Field.SPACE: _space,
    Field.REACH: _reach,
    Field.SAVES: _scores(Save, Field.SAVES),
    Field.ABILITIES: _scores(Score, Field.ABILITIES),
}
_NEEDED = (Field.HP, Field.INITIATIVE, Field.AC, Field.SAVES)
