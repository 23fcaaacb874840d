"""Reading a whole weapon or piece of armour: where its name ends, and whether it makes sense."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import asdict

from combat.names import MAX_NAME, clean, fold
from combat.refusals import Refusal
from combat.sheets.bounds import MAX_BONUSES, ranges
from combat.sheets.grammar.cursor import MAX_QUOTED, Cursor, NoMatch, within
from combat.sheets.grammar.item_names import is_ability, names_weapon, rules_become_name, rules_in_name
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.grammar.properties import GRAMMARS, Item, Properties, read_property
from combat.sheets.grammar.tokens import IN_NAMES, Shape
from combat.sheets.model import Armour, Weapon
from combat.sheets.vocabulary import Vocabulary, between
from combat.text import Phrase, _, term

MAX_PROPERTIES = 60  # of one item
_LISTS = frozenset({"traits", "extras", "inflicts", "covers", "resists"})
_KINDS = {grammar.word: kind for kind, grammar in GRAMMARS.items()}
_BLANK: dict[type[Item], Item] = {Weapon: Weapon(""), Armour: Armour("", stopping=-1)}


@dataclass
class ParsedItem:
    """An item as read so far. More properties may follow after the next comma."""

    kind: type[Item]
    name: str = ""
    properties: Properties = field(default_factory=list)
    implied: Properties = field(default_factory=list)  # by its name; typed properties override these
    announced: bool = False  # it began with a keyword such as `weapon`
    quoted: bool = False  # a quoted name implies no properties
    melee: bool = False  # it says so, and its name then implies no range
    rules_in_name: str = ""  # the part of its name that reads as rules
    typed: str = ""


def read_item(cursor: Cursor, weapons: Collection[str], kind: type[Item] = Weapon) -> ParsedItem:
    """Read to the end of the piece, or to the `and` before another weapon.

    `weapons` are the sheet's, and `kind` is what an item with no keyword is read as.
    """
    fields, start = cursor.vocabulary.fields, cursor.at
    parsed = ParsedItem(Weapon)
    if "follows" in fields and cursor.word(Keyword.AND):
        parsed.properties.append(("follows", True))
    word = cursor.word(*(word for word, kind in _KINDS.items() if GRAMMARS[kind].field in fields))
    parsed.kind = Weapon if parsed.properties else _KINDS[word] if word else kind
    parsed.announced = bool(word)
    if parsed.kind is Weapon and cursor.shape is Shape.NUMBER:
        parsed.properties.append(("strikes", cursor.number()))
    first = cursor.at
    if (quoted := cursor.take(Shape.QUOTED)) is not None:
        parsed.name, parsed.quoted = clean(quoted), True
        parsed.properties += read_properties(cursor, parsed)
        if not (word or parsed.properties or parsed.kind is Weapon):
            raise NoMatch
    elif word and (properties := _nameless(cursor, parsed)):
        parsed.name, parsed.properties = cursor.source(start, first), parsed.properties + properties
    else:
        try:
            properties = _read_unquoted(cursor, parsed)
        except NoMatch:
            if not parsed.name and not word:
                cursor.at = start
            raise
        if (
            not word
            and not (properties and fold(parsed.name) in weapons)
            and not _is_item(parsed, properties, cursor.vocabulary)
        ):
            cursor.at = start
            raise NoMatch
        parsed.properties += properties
    parsed.melee = cursor.part(start, cursor.at).mentions([Keyword.MELEE])
    parsed.typed = cursor.source(start, cursor.at)[:MAX_QUOTED]
    return parsed


def read_properties(cursor: Cursor, parsed: ParsedItem) -> Properties:
    properties: Properties = []
    while found := not cursor.done and read_property(cursor, parsed.kind, parsed.properties + properties):
        properties += found
        if len(parsed.properties) + len(properties) > MAX_PROPERTIES:
            why = _(
                "“{piece}” has more than {limit} properties.",
                piece=cursor.source()[:MAX_QUOTED],
                limit=MAX_PROPERTIES,
            )
            raise Refusal(why)
    if not cursor.done and not (
        properties and "follows" in cursor.vocabulary.fields and cursor.sees([Keyword.AND])
    ):
        raise NoMatch
    return properties


def _nameless(cursor: Cursor, parsed: ParsedItem) -> Properties | None:
    """The properties of an item with no name, such as `armour SP 5`. Its keyword becomes its name."""
    start = cursor.at
    with suppress(NoMatch):
        if (first := read_property(cursor, parsed.kind, [])) and first[0][0] in ("stopping", "damage"):
            cursor.at = start
            return read_properties(cursor, parsed)
    cursor.at = start
    return None


def _read_unquoted(cursor: Cursor, parsed: ParsedItem) -> Properties:
    """A name without quotes is the fewest words after which the rest reads as properties."""
    vocabulary, first = cursor.vocabulary, cursor.at
    if parsed.kind is Weapon and cursor.shape is Shape.SIGNED and "enhancement" in vocabulary.fields:
        parsed.implied.append(("enhancement", cursor.number()))  # +1 longsword
    if cursor.shape not in IN_NAMES:
        raise NoMatch
    end = stuck_at = furthest = cursor.at
    while end - first <= MAX_NAME:
        cursor.at = end
        noun = cursor.term(vocabulary.nouns)
        implied = noun and read_property(cursor.part(end, cursor.at), parsed.kind, [])
        end = cursor.at = max(cursor.at, end + 1)
        if cursor.sees(vocabulary.nouns - {noun}):
            continue
        last = cursor.shape not in IN_NAMES or cursor.sees(vocabulary.weapon_skills)
        if end < stuck_at and not last:
            continue  # the same properties would be read again, up to the same word
        try:
            properties = read_properties(cursor, parsed)
        except NoMatch:
            stuck_at, furthest = cursor.at, max(furthest, cursor.at)
            if cursor.at > end:
                parsed.name = cursor.source(first, end)
            if last:
                cursor.at = furthest
                raise
        else:
            parsed.name = clean(cursor.source(first, end))
            parsed.implied += implied or []  # a steel shield is a shield
            parsed.rules_in_name = rules_in_name(cursor, first, end, parsed.kind, announced=parsed.announced)
            return properties
    raise NoMatch


def _is_item(parsed: ParsedItem, properties: Properties, vocabulary: Vocabulary) -> bool:
    """Without a keyword, a misspelt `Spto +5` or an `HP 2d6` must not pass for an item."""
    number = vocabulary.meaning(parsed.name, vocabulary.numbers)
    return any(field != "bonuses" for field, _value in properties) and (
        not number or number in vocabulary.nouns
    )


def _property_key(name: str, value: object) -> object:
    """A key that an item may have once: the field, and in a list also the damage type or condition."""
    about = getattr(value, "kind", None) or getattr(value, "condition", value)
    return (name, about) if name in _LISTS else name


def clashes(properties: Properties) -> bool:
    """Whether a property is given twice with different values."""
    seen: dict[object, object] = {}
    return any(seen.setdefault(_property_key(name, value), value) != value for name, value in properties)


def likely_mistake(parsed: ParsedItem, vocabulary: Vocabulary, weapons: Collection[str]) -> Phrase | None:
    """Why an item that is new to the sheet may not be what was meant."""
    if parsed.rules_in_name:
        return rules_become_name(parsed.rules_in_name, parsed.name)
    if parsed.kind is not Weapon or parsed.announced or parsed.quoted:
        return None
    given, words = {key for key, _value in parsed.properties}, set(fold(parsed.name).split())
    if "damage" not in given and (fuller := [name for name in weapons if words < set(name.split())]):
        unknown = _("The sheet has no weapon called “{name}”.", name=parsed.name)
        return _("{unknown} Did you mean {name}?", unknown=unknown, name=fuller[0])
    attacks = given & {"damage", "bonuses", "skill"} or names_weapon(parsed.name, vocabulary)
    if is_ability(parsed.name) or not attacks:
        return _(
            "A sheet has no place for “{piece}”. If it is a weapon, put its name in quotes.",
            piece=parsed.typed,
        )
    return None


def _standard_properties(parsed: ParsedItem, vocabulary: Vocabulary) -> Properties:
    """A standard weapon's critical and damage types, each unless it is given."""
    usual = parsed.kind is Weapon and not parsed.quoted and vocabulary.standard_weapon(parsed.name)
    if not usual:
        return []
    given = parsed.properties + parsed.implied
    typed = any(key == "traits" and value in vocabulary.weapon_damage_types for key, value in given)
    properties: Properties = [
        ("traits", each) for each in usual.traits if not (typed and each in vocabulary.weapon_damage_types)
    ]
    if not any(key in ("threat", "multiplier") for key, _value in given):
        properties += [("threat", usual.threat), ("multiplier", usual.multiplier)]
    return properties


def _properties_of(item: Item) -> Properties:
    properties: Properties = []
    for key, value in asdict(item).items():
        if key in _LISTS:
            properties += [(key, each) for each in value]
        elif key != "name" and value != getattr(_BLANK[type(item)], key):
            properties.append((key, value))
    return properties


def build_item(parsed: ParsedItem, vocabulary: Vocabulary, old: Item | None = None) -> Item:
    """`old` is the sheet's item of this name. It is replaced if damage or SP is typed, and else added to."""
    name = parsed.name
    if clashes(parsed.properties):
        raise Refusal(_("{name} has the same property twice, with different values.", name=name))
    stated = {key for key, _value in parsed.properties} - _LISTS
    if stated & {"damage", "stopping"}:
        old = None
    if old:
        name, properties = old.name, _properties_of(old) + parsed.properties
    else:
        implied = [fact for fact in parsed.implied if fact[0] not in stated]
        properties = parsed.properties + implied + _standard_properties(parsed, vocabulary)
    values: dict[str, Any] = {}
    for key, value in {_property_key(*fact): fact for fact in properties}.values():
        values[key] = (*values.get(key, ()), value) if key in _LISTS else value
    _check_ranges(parsed.kind, name, values)
    if parsed.kind is Weapon and vocabulary.weapon_skills and "skill" not in values:
        values["skill"] = skill_from_name(name, vocabulary)
    if parsed.kind is Armour and "stopping" not in values:
        raise Refusal(_("{name} needs its stopping power, such as SP 5.", name=name))
    item = parsed.kind(name=name, **values)
    if isinstance(item, Weapon) and not (old or parsed.quoted or parsed.melee or "range" in stated):
        return vocabulary.with_usual_range(item)
    return item


def _check_ranges(kind: type[Item], name: str, values: dict[str, Any]) -> None:
    bonuses = values.get("bonuses", ())
    if len(bonuses) > MAX_BONUSES:
        raise Refusal(_("{name} can list at most {limit} attack bonuses.", name=name, limit=MAX_BONUSES))
    for key, allowed in ranges(kind).items():
        if key in values:
            for number in bonuses if key == "bonuses" else [values[key]]:
                within(allowed, number, name)
    for chance in values.get("inflicts", ()):
        within(between(1, 100), chance.percent, name)


def skill_from_name(name: str, vocabulary: Vocabulary) -> str:
    """The skill that a weapon's name tells. A name that tells none is refused."""
    if skill := vocabulary.obvious_skill(name):
        return skill
    skills = [term(skill) for skill in sorted(vocabulary.weapon_skills)]
    raise Refusal(
        _("Which skill does {name} use? Add one of: {skills}.", name=name[:MAX_QUOTED], skills=skills)
    )
