"""Reads an actor's numbers, traits and resistances."""

import re
from collections.abc import Iterator
from itertools import filterfalse, islice

from msgspec.structs import replace

from combat.names import fold
from combat.sheets.grammar.cursor import MAX_QUOTED
from combat.sheets.importing.formats import MAX_REPORTED, ImportNotes
from combat.sheets.model import CoreStat, Sheet
from combat.sheets.stats import validated_sheet
from combat.text import Phrase, Term, _
from combat.witcher.importers.foundry.abilities import is_ability_or_note, read_abilities
from combat.witcher.importers.foundry.active_effects import POOLS, is_for_later, path_changes
from combat.witcher.importers.foundry.items import read_items
from combat.witcher.importers.foundry.json_value import JsonValue
from combat.witcher.importers.foundry.notes import with_abilities_and_notes
from combat.witcher.importers.foundry.properties import Owner, kind_called, skill_of
from combat.witcher.sheet.terms import Condition, DamageType, Kind, Nature, OtherStat, Skill, Stat, Trait
from combat.witcher.sheet.vocabulary import VOCABULARY

_NATURAL_ARMOUR = {
    "armorHead": (OtherStat.SP_HEAD,),
    "armorUpper": (OtherStat.SP_TORSO, OtherStat.SP_ARMS),
    "armorLower": (OtherStat.SP_LEGS,),
    "armorTailWing": (OtherStat.SP_TAIL,),
}
_FLAGS = {"hasTailWing": Trait.TAIL, "resistantNonSilver": Trait.RESISTS_NON_SILVER}
_RESISTANCE_FIELDS = {"resistances": "resists", "immunities": "immune", "susceptibilities": "susceptible"}
_MULTIPLIERS = {"0": "immune", "0.5": "resists", "2": "susceptible"}
_MUTANTS = frozenset({"witcher", "ведьмак", "häxkarl", "wiedźmin", "hexer", "sorceleur", "brujo"})  # races
_POINTS_PER_STAT = 5  # of HP and STA, for the mean of BODY and WILL


def read_actor(actor: JsonValue, notes: ImportNotes) -> Sheet:
    system = actor["system"]
    numbers = {str(key): value for key, value in _numbers(system, notes) if value}
    bonuses = list(_bonuses(actor, notes))
    for key, bonus in bonuses:
        if key not in POOLS.values():
            numbers[key] = max(numbers.get(key, 0) + bonus, 1 if key in numbers and key in set(Stat) else 0)
    numbers |= {str(pool): value for pool, value in _pools(system, numbers, bonuses) if value > 0}
    if CoreStat.HP not in numbers:
        notes.missing(CoreStat.HP.value)
    kind = _kind(actor)
    monster = actor["type"].text == "monster"
    owner = Owner(
        body=numbers.get(Stat.BODY, 0),
        vigor=numbers.get(OtherStat.VIGOR, 0),
        humanoid=kind is Kind.HUMANOID,
        adds_bonus=not monster or bool(system["addMeleeBonus"]),
    )
    carried = read_items(actor["items"], owner, notes)
    resistances = list(_resistances(system, notes))
    if system["resistantNonMeteorite"]:
        notes.leave_out_phrase(_("resists all but meteorite steel"))
    abilities, kept = read_abilities(actor, owner, notes)
    traits = [kind, *(trait for key, trait in _FLAGS.items() if system[key])]
    if any(item["type"].text == "race" and fold(item["name"].text) in _MUTANTS for item in actor["items"]):
        traits.append(Trait.MUTANT)
    sheet = replace(
        carried,
        numbers=numbers,
        traits=tuple(trait.value for trait in traits),
        resists=carried.resists | {key: 0 for field, key in resistances if field == "resists"},
        immune=tuple(dict.fromkeys(key for field, key in resistances if field == "immune")),
        susceptible=tuple(dict.fromkeys(key for field, key in resistances if field == "susceptible")),
    )
    sheet = with_abilities_and_notes(sheet, abilities, kept, notes)
    notes.damaged += [
        _("{field} has a shape that I don't know, and is not read.", field=path[-MAX_QUOTED:])
        for path in islice(actor.unknown_paths, MAX_REPORTED)
    ]
    return validated_sheet(sheet, VOCABULARY)


def _modifiers(node: JsonValue) -> int:
    return sum(each["value"].number for each in node["modifiers"])


def _pools(
    system: JsonValue, numbers: dict[str, int], bonuses: list[tuple[str, int]]
) -> Iterator[tuple[str, int]]:
    """Foundry works out `max` as it loads. Where there is an `unmodifiedMax`, a stored `max` may be stale."""
    by_rule = (numbers.get(Stat.BODY, 0) + numbers.get(Stat.WILL, 0)) // 2 * _POINTS_PER_STAT
    for key, pool in POOLS.items():
        node = system["derivedStats"][key]
        own, stored = node["unmodifiedMax"], node["max"].number
        entered = pool is OtherStat.VIGOR or bool(system["customStat"])
        if stored and (own.value is None or (entered and not own.number)):
            yield pool, stored
        else:
            added = _modifiers(node) + sum(bonus for changed, bonus in bonuses if changed == pool)
            yield pool, ((own.number or node["value"].number) if entered else by_rule) + added


def _numbers(system: JsonValue, notes: ImportNotes) -> Iterator[tuple[str, int]]:
    for stat in Stat:
        node = system["stats"][stat.lower()]
        yield stat, max(0, (node["unmodifiedMax"].number or node["max"].number) + _modifiers(node))
    yield OtherStat.FOCUS, max(system[f"focus{slot}.value"].number for slot in range(1, 5))
    natural = {place: system[key].number for key, places in _NATURAL_ARMOUR.items() for place in places}
    yield from (
        [(OtherStat.SP, natural[OtherStat.SP_HEAD])] if len(set(natural.values())) == 1 else natural.items()
    )
    for _stat, skills in system["skills"].entries():
        for key, node in skills.entries():
            level = max(0, node["value"].number + _modifiers(node))
            if skill := skill_of(key):
                yield skill, level
            elif level:
                notes.leave_out(f"{key} {level}")


def _effects_in_force(actor: JsonValue, notes: ImportNotes) -> Iterator[JsonValue]:
    effects = list(actor["effects"])
    for item in actor["items"]:
        if item["system.equipped"].value is not False and item["system.isActive"].value is not False:
            passed_on = [effect for effect in item["effects"] if effect["transfer"]]
            effects += filterfalse(is_for_later, passed_on) if is_ability_or_note(item) else passed_on
    for effect in effects:
        if is_for_later(effect):
            notes.leave_out(effect["name"].text)
        elif not effect["disabled"]:
            yield effect


def _bonuses(actor: JsonValue, notes: ImportNotes) -> Iterator[tuple[str, int]]:
    """What the actor's effects add, with those that its items pass on."""
    for effect in _effects_in_force(actor, notes):
        name = effect["name"].text
        for change in path_changes(effect):
            if (key := change.number) and change.added is not None:
                senses = key is Skill.AWARENESS and VOCABULARY.find(name, OtherStat) is OtherStat.SENSES
                yield (OtherStat.SENSES if senses else key).value, change.added
            else:
                notes.leave_out_phrase(change.in_words, of=name[:MAX_QUOTED])


def _kind(actor: JsonValue) -> Kind:
    usual = Kind.MONSTER if actor["type"].text == "monster" else Kind.HUMANOID
    return kind_called(actor["system.category"].text) or usual


def _resistances(system: JsonValue, notes: ImportNotes) -> Iterator[tuple[str, str]]:
    """Resistances and the like are partly free text."""
    written = [
        (field, each)
        for key, field in _RESISTANCE_FIELDS.items()
        for each in re.split(r"[,;&]| and ", system[key].text)
    ]
    written += [("immune", each.text) for each in system["statusEffectImmunities"]]
    for key, node in system["damageTypeModification"].entries():
        if field := _MULTIPLIERS.get(node["multiplication"].text):
            written.append((field, key))
    for field, text in written:
        bare = re.sub(r"(?i) (?:damage|vulnerability)$", "", text.strip())
        found: Term | None = VOCABULARY.find(bare, DamageType) or VOCABULARY.find(bare, Condition)
        if not found and field == "immune":
            found = Nature.FEAR if fold(bare) == "frightened" else VOCABULARY.find(bare, Nature)
        if found:
            yield field, found.value
        elif what := text.strip(" .-")[:MAX_QUOTED]:
            notes.leave_out_phrase(_resistance_in_words(field, what))


def _resistance_in_words(field: str, what: str) -> Phrase:
    if field == "resists":
        return _("resistant to {what}", what=what)
    return _("immune to {what}", what=what) if field == "immune" else _("susceptible to {what}", what=what)
