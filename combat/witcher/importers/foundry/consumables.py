"""Potions, oils and bombs, as items with uses."""

import re

from combat.names import fold
from combat.sheets.abilities.model import Ability, Area, Cure, Duration, Quantity, Test
from combat.sheets.abilities.terms import AbilityKind, AreaShape
from combat.sheets.bounds import ranges
from combat.witcher.importers.foundry.active_effects import is_for_later
from combat.witcher.importers.foundry.json_value import JsonValue
from combat.witcher.importers.foundry.measures import Reach, is_instant, is_nothing, read_duration, read_reach
from combat.witcher.importers.foundry.properties import TYPES, Owner, kind_called, listed_effects, skill_of
from combat.witcher.importers.foundry.results import Results
from combat.witcher.sheet.terms import DamageType, Defence, Kind, Skill

_THROWN = 4  # metres for each point of BODY
_WIDEST_BURST = 10  # metres. A bomb's range that is longer is how far it is thrown
_OILS = {"hanged man's venom": Kind.HUMANOID, "cursed oil": Kind.CURSED}  # the rest are named after a kind


def effects_of_use(item: JsonValue) -> list[JsonValue]:
    """The item's active effects, but for those that its owner has all the time."""
    return [e for e in item["effects"] if not e["disabled"] and (is_for_later(e) or not e["transfer"])]


def read_potion(item: JsonValue, _owner: Owner, results: Results) -> Ability | None:
    """Also an oil, a remedy or a poison. It is `None` if nothing of it can be run."""
    system, consumed, effects = item["system"], item["system.consumeProperties"], effects_of_use(item)
    lasts, uses = system["time"].text, _uses(system, results)
    rounds = max((effect["duration.rounds"].number for effect in effects), default=0)
    results.duration = read_duration(lasts) or (Duration(Quantity(str(rounds))) if rounds > 0 else None)
    if not (read_duration(lasts) or is_nothing(lasts) or is_instant(lasts)):
        results.unrun.append(lasts)
    if toxicity := _toxicity(system["toxicity"].text, results):
        results.marked = True
    results.add_healing(consumed)
    results.add_conditions(consumed["effects"])
    for removed in listed_effects(consumed["removesEffects"]):
        results.direct.append(
            Cure(removed.condition.value if removed.condition else removed.label, not removed.condition)
        )
    for effect in effects:
        results.add_active_effect(effect)
    is_oil = system["type"].text == "oil"
    if is_oil and not results.changes and (kind := _oil_for(item["name"].text)):
        results.add_oil(kind)
    if is_instant(lasts) and not results.duration:  # or its toxicity would never end
        results.duration = Duration(Quantity("1"))
    if not (parts := results.parts()):
        return None
    return Ability(
        results.name, AbilityKind.ITEM, parts, uses=uses, toxicity=toxicity, on_self=bool(toxicity) or is_oil
    )


def is_bomb(system: JsonValue) -> bool:
    """Foundry has it as a thrown weapon. It hits every location, or has a radius and deals no damage."""
    skill = skill_of(system["rangedAttackSkill"].text or system["attackSkill"].text)
    if system["isAmmo"] or not (system["isThrowable"] or skill is Skill.ATHLETICS):
        return False
    reach = read_reach(system["range"].text, 0) or Reach()
    harmless = all(is_nothing(system[key].text) for key in ("damage", "maxReliability", "reliable"))
    return bool(system["damageProperties.damageToAllLocations"] or reach.area or (harmless and _burst(reach)))


def read_bomb(item: JsonValue, owner: Owner, results: Results) -> Ability:
    system = item["system"]
    written = system["range"].text
    if (reach := read_reach(written, owner.body)) is None:
        results.unrun.append(written)
    burst = _burst(read_reach(written, 0) or Reach())  # a multiple of BODY is never a radius
    metres = (reach.metres if reach and not burst else 0) or owner.body * _THROWN
    kinds = [kind for kind in TYPES if system["type"][kind]] or [DamageType.ELEMENTAL]
    results.add_damage(system, kinds[0])
    for other in kinds[1:]:
        results.report(other)
    results.add_conditions(system["damageProperties.effects"])
    for effect in effects_of_use(item):
        results.add_active_effect(effect)
    return Ability(
        results.name,
        AbilityKind.ITEM,
        results.parts(Test(Skill.ATHLETICS.value, against=(Defence.DODGE.value,))),
        uses=_uses(system, results),
        range=Quantity(str(metres)) if metres else None,
        area=burst,
    )


def _burst(reach: Reach) -> Area | None:
    if 0 < reach.metres <= _WIDEST_BURST:
        return Area(AreaShape.BURST, Quantity(str(reach.metres)))
    return reach.area if reach.area and reach.area.shape is AreaShape.BURST else None


def _uses(system: JsonValue, results: Results) -> int:
    """A monster's loot may have dice for its quantity."""
    written = system["quantity"].text or "1"
    if re.fullmatch("[0-9]+", written) and int(written) in ranges(Ability)["uses"]:
        return int(written)
    results.unrun.append(f"× {written}")
    return 1


def _toxicity(text: str, results: Results) -> int:
    found = re.fullmatch(r"([0-9]{1,3}) ?%?", text)
    if not (found or is_nothing(text)):
        results.unrun.append(text)
    return int(found[1]) if found else 0


def _oil_for(name: str) -> Kind | None:
    folded = fold(name).replace("’", "'")
    return _OILS.get(folded) or kind_called(folded.removesuffix(" oil"))
