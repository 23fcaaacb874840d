"""Reading a whole weapon, piece of armour or spell: where its name ends, and whether it makes sense."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import asdict

from combat.names import MAX_NAME, clean, fold
from combat.refusals import Refusal
from combat.sheets.cursor import SHOWN, Cursor, Stuck, within
from combat.sheets.item_names import is_ability, names_weapon, swallowed
from combat.sheets.keywords import Word
from combat.sheets.model import Armour, Spell, Weapon
from combat.sheets.properties import GRAMMARS, Facts, Item, read_property
from combat.sheets.tokens import Shape
from combat.sheets.vocabulary import Vocabulary, between
from combat.text import Phrase, _, term

MAX_BONUSES = 10
MAX_PROPERTIES = 60  # of one item
BONUS = between(-50, 200)
PERCENT = between(1, 100)
RANGES = {
    "single": BONUS,
    "strikes": between(0, 20),
    "range": between(0, 10_000),
    "accuracy": between(-20, 20),
    "enhancement": between(0, 20),
    "threat": between(2, 20),
    "multiplier": between(1, 10),
    "reliability": between(0, 200),
    "ammunition": between(0, 1000),
    "stopping": between(0, 200),
    "encumbrance": between(0, 20),
    "cost": between(0, 200),
    "dc": between(0, 200),
    "rounds": between(0, 10_000),
    "targets": between(0, 200),
}
_LISTS = frozenset({"traits", "extras", "inflicts", "covers", "resists"})
_KINDS = {grammar.word: kind for kind, grammar in GRAMMARS.items()}
_BLANK: dict[type[Item], Item] = {Weapon: Weapon(""), Armour: Armour("", stopping=-1), Spell: Spell("")}
_IN_NAMES = (Shape.WORD, Shape.MARK)


@dataclass
class Draft:
    """An item whose properties may go on after the next comma."""

    kind: type[Item]
    name: str = ""
    facts: Facts = field(default_factory=list)
    implied: Facts = field(default_factory=list)  # by its name, unless the facts say otherwise
    announced: bool = False  # by a word such as `weapon`
    quoted: bool = False  # then its name is only a name
    swallowed: str = ""  # the part of its name that reads as rules
    typed: str = ""


def read_item(cursor: Cursor, weapons: Collection[str]) -> Draft:
    """Read to the end of the piece, or to the `and` before another weapon. `weapons` are the sheet's."""
    fields, start = cursor.vocabulary.fields, cursor.at
    draft = Draft(Weapon)
    if "follows" in fields and cursor.word(Word.AND):
        draft.facts.append(("follows", True))
    word = cursor.word(*(word for word, kind in _KINDS.items() if GRAMMARS[kind].field in fields))
    draft.kind = _KINDS[word] if word and not draft.facts else Weapon
    draft.announced = bool(word)
    if draft.kind is Weapon and cursor.shape is Shape.NUMBER:
        draft.facts.append(("strikes", cursor.number()))
    first = cursor.at
    if (quoted := cursor.take(Shape.QUOTED)) is not None:
        draft.name, draft.quoted = clean(quoted), True
        draft.facts += read_properties(cursor, draft)
    elif word and (facts := _nameless(cursor, draft)):
        draft.name, draft.facts = cursor.source(start, first), draft.facts + facts
    else:
        try:
            facts = _read_bare(cursor, draft)
        except Stuck:
            if not draft.name and not word:
                cursor.at = start
            raise
        if (
            not word
            and not (facts and fold(draft.name) in weapons)
            and not _is_weapon(draft, facts, cursor.vocabulary)
        ):
            cursor.at = start
            raise Stuck
        draft.facts += facts
    draft.typed = cursor.source(start, cursor.at)[:SHOWN]
    return draft


def read_properties(cursor: Cursor, draft: Draft) -> Facts:
    facts: Facts = []
    while found := not cursor.done and read_property(cursor, draft.kind, draft.facts + facts):
        facts += found
        if len(draft.facts) + len(facts) > MAX_PROPERTIES:
            why = _(
                "“{piece}” has more than {limit} properties.",
                piece=cursor.source()[:SHOWN],
                limit=MAX_PROPERTIES,
            )
            raise Refusal(why)
    if not cursor.done and not (facts and "follows" in cursor.vocabulary.fields and cursor.sees([Word.AND])):
        raise Stuck
    return facts


def _nameless(cursor: Cursor, draft: Draft) -> Facts | None:
    """`armour SP 5` and `weapon 2d6` are called just that."""
    start = cursor.at
    with suppress(Stuck):
        if (first := read_property(cursor, draft.kind, [])) and first[0][0] in ("stopping", "damage"):
            cursor.at = start
            return read_properties(cursor, draft)
    cursor.at = start
    return None


def _read_bare(cursor: Cursor, draft: Draft) -> Facts:
    """A name without quotes is the fewest words after which the rest reads as properties."""
    vocabulary, first = cursor.vocabulary, cursor.at
    if draft.kind is Weapon and cursor.shape is Shape.SIGNED and "enhancement" in vocabulary.fields:
        draft.implied.append(("enhancement", cursor.number()))  # +1 longsword
    if cursor.shape not in _IN_NAMES:
        raise Stuck
    end = stuck_at = cursor.at
    while end - first <= MAX_NAME:
        cursor.at = end
        noun = cursor.term(vocabulary.nouns)
        implied = noun and read_property(cursor.part(end, cursor.at), draft.kind, [])
        end = cursor.at = max(cursor.at, end + 1)
        if cursor.sees(vocabulary.nouns - {noun}):
            continue
        last = cursor.shape not in _IN_NAMES or cursor.sees(vocabulary.weapon_skills | vocabulary.defences)
        if end < stuck_at and not last:
            continue  # the same properties would be read again, up to the same word
        try:
            facts = read_properties(cursor, draft)
        except Stuck:
            stuck_at = cursor.at
            if cursor.at > end:
                draft.name = cursor.source(first, end)
            if last:
                raise
        else:
            draft.name = clean(cursor.source(first, end))
            draft.implied += implied or []  # a steel shield is a shield
            draft.swallowed = swallowed(cursor, first, end, draft.kind, announced=draft.announced)
            return facts
    raise Stuck


def _is_weapon(draft: Draft, facts: Facts, vocabulary: Vocabulary) -> bool:
    """Without the word `weapon`, a misspelt `Spto +5` or an `HP 2d6` must not pass for one."""
    number = vocabulary.meaning(draft.name, vocabulary.numbers)
    return any(field != "bonuses" for field, _value in facts) and (not number or number in vocabulary.nouns)


def _subject(name: str, value: object) -> object:
    """A weapon has one amount for each kind of extra damage, and one chance for each condition."""
    about = getattr(value, "kind", None) or getattr(value, "condition", value)
    return (name, about) if name in _LISTS else name


def clashes(facts: Facts) -> bool:
    seen: dict[object, object] = {}
    return any(seen.setdefault(_subject(name, value), value) != value for name, value in facts)


def doubt(draft: Draft, vocabulary: Vocabulary, weapons: Collection[str]) -> Phrase | None:
    """Why an item that is new to the sheet may not be what was meant."""
    if draft.swallowed:
        return _(
            "“{words}” would become part of the name “{name}”, and do nothing. "
            "Take it out, or put the name in quotes.",
            words=draft.swallowed,
            name=draft.name,
        )
    if draft.kind is not Weapon or draft.announced or draft.quoted:
        return None
    given, words = {key for key, _value in draft.facts}, set(fold(draft.name).split())
    if "damage" not in given and (fuller := [name for name in weapons if words < set(name.split())]):
        unknown = _("The sheet has no weapon called “{name}”.", name=draft.name)
        return _("{unknown} Did you mean {name}?", unknown=unknown, name=fuller[0])
    attacks = given & {"damage", "bonuses", "skill"} or names_weapon(draft.name, vocabulary)
    if is_ability(draft.name) or not attacks:
        return _(
            "A sheet has no place for “{piece}”. If it is a weapon, put its name in quotes.",
            piece=draft.typed,
        )
    return None


def _standard(draft: Draft, vocabulary: Vocabulary) -> Facts:
    """A standard weapon's critical and damage types, each unless it is given."""
    usual = draft.kind is Weapon and not draft.quoted and vocabulary.standard_weapon(draft.name)
    if not usual:
        return []
    given = draft.facts + draft.implied
    typed = any(key == "traits" and value in vocabulary.damage_types for key, value in given)
    facts: Facts = [
        ("traits", each) for each in usual.traits if not (typed and each in vocabulary.damage_types)
    ]
    if not any(key in ("threat", "multiplier") for key, _value in given):
        facts += [("threat", usual.threat), ("multiplier", usual.multiplier)]
    return facts


def _facts_of(item: Item) -> Facts:
    facts: Facts = []
    for key, value in asdict(item).items():
        if key in _LISTS:
            facts += [(key, each) for each in value]
        elif key != "name" and value != getattr(_BLANK[type(item)], key):
            facts.append((key, value))
    return facts


def finish(draft: Draft, vocabulary: Vocabulary, old: Item | None = None) -> Item:
    """`old` is the sheet's item of this name. Without damage or SP, the draft adds to it."""
    name = draft.name
    if clashes(draft.facts):
        raise Refusal(_("{name} has the same property twice, with different values.", name=name))
    stated = {key for key, _value in draft.facts} - _LISTS
    if old and not stated & {"damage", "stopping"}:
        name, facts = old.name, _facts_of(old) + draft.facts
    else:
        implied = [fact for fact in draft.implied if fact[0] not in stated]
        facts = draft.facts + implied + _standard(draft, vocabulary)
    values: dict[str, Any] = {}
    for key, value in {_subject(*fact): fact for fact in facts}.values():
        values[key] = (*values.get(key, ()), value) if key in _LISTS else value
    for key in values.keys() & RANGES.keys():
        within(RANGES[key], values[key], name)
    if draft.kind is Weapon:
        _complete_weapon(name, values, vocabulary)
    if draft.kind is Armour and "stopping" not in values:
        raise Refusal(_("{name} needs its stopping power, such as SP 5.", name=name))
    if draft.kind is Spell and "dc" in values and "defence" not in values:
        saves = [term(save) for save in sorted(vocabulary.defences)]
        raise Refusal(_("{name} has a DC but no save. Add one of: {saves}.", name=name, saves=saves))
    return draft.kind(name=name, **values)


def _complete_weapon(name: str, values: dict[str, Any], vocabulary: Vocabulary) -> None:
    if len(values.get("bonuses", ())) > MAX_BONUSES:
        raise Refusal(_("{name} can list at most {limit} attack bonuses.", name=name, limit=MAX_BONUSES))
    for bonus in values.get("bonuses", ()):
        within(BONUS, bonus, name)
    for chance in values.get("inflicts", ()):
        within(PERCENT, chance.percent, name)
    if vocabulary.weapon_skills and "skill" not in values:
        values["skill"] = obvious_skill(name, vocabulary)


def obvious_skill(name: str, vocabulary: Vocabulary) -> str:
    if skill := vocabulary.obvious_skill(name):
        return skill
    skills = [term(skill) for skill in sorted(vocabulary.weapon_skills)]
    raise Refusal(_("Which skill does {name} use? Add one of: {skills}.", name=name[:SHOWN], skills=skills))
