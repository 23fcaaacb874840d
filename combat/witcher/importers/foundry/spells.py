"""A spell, a sign, an invocation or a hex, as an ability."""

import re

from combat.sheets.abilities.model import Ability, Area, Harm, Quantity, Test
from combat.sheets.abilities.terms import Allegiance, AreaShape
from combat.witcher.importers.foundry.active_effects import is_only_for_user
from combat.witcher.importers.foundry.consumables import effects_of_use
from combat.witcher.importers.foundry.json_value import JsonValue
from combat.witcher.importers.foundry.measures import (
    Reach,
    is_instant,
    is_nothing,
    read_duration,
    read_reach,
    read_upkeep,
    says_per_sta,
)
from combat.witcher.importers.foundry.properties import Owner, listed_effects, skill_of
from combat.witcher.importers.foundry.results import Results
from combat.witcher.sheet.terms import DamageType, Defence, Skill
from combat.witcher.sheet.vocabulary import VOCABULARY

_MOST_FOR_A_SIGN = 7  # STA
_ELEMENTS = (DamageType.EARTH, DamageType.AIR, DamageType.FIRE, DamageType.WATER)
_TEMPLATES = {
    "circle": AreaShape.BURST,
    "emanation": AreaShape.BURST,
    "cone": AreaShape.CONE,
    "ray": AreaShape.LINE,
}
_DEFENCES = {
    "dodge": Defence.DODGE,
    "reposition": Defence.REPOSITION,
    "block": Defence.BLOCK,
    "parry": Defence.PARRY,
    "parryThrown": Defence.PARRY,
    "magicResist": Defence.RESIST_MAGIC,
}


def read_spell(item: JsonValue, owner: Owner, results: Results) -> Ability:
    system = item["system"]
    variable, lasts = bool(system["staminaIsVar"]), system["duration"].text
    cost = 0 if variable else system["stamina"].number
    # Foundry multiplies every amount by a variable cost. A spell that says what grows is taken at its word.
    results.grows = variable and not any(
        says_per_sta(system[key].text) for key in ("damage", "shield", "heal", "duration")
    )
    results.duration, results.upkeep = read_duration(lasts), read_upkeep(lasts, cost)
    if not (results.duration or results.upkeep or is_nothing(lasts) or is_instant(lasts)):
        results.unrun.append(lasts)
    reach = _add_results(item, _reach(system, owner, results), results)
    area = reach.area
    if results.duration or results.upkeep:
        # With no effect to last, it is the area that stays.
        if area and area.shape is AreaShape.BURST and not results.inflicts:
            area = Area(AreaShape.ZONE, area.metres, results.duration)
        elif results.upkeep or not results.inflicts:
            results.marked = True
    test = None if reach.on_self else _test(item, results)
    most = _MOST_FOR_A_SIGN if system["class"].text == "Witcher" else max(_MOST_FOR_A_SIGN, owner.vigor)
    spares_caster = area and area.lasts and not reach.metres and test
    return Ability(
        results.name,
        parts=results.parts(test, _element(system, results)),
        cost=cost,
        power=(1, most) if variable else None,
        paid_power=variable,
        upkeep=results.upkeep,
        on_self=reach.on_self,
        range=Quantity(str(reach.metres)) if reach.metres else None,
        area=area,
        allegiance=Allegiance.OTHERS.value if spares_caster else "",
    )


def _reach(system: JsonValue, owner: Owner, results: Results) -> Reach:
    written = system["range"].text
    if (reach := read_reach(written, owner.body)) is None:
        results.unrun.append(written)
    reach = reach or Reach()
    template = system["templateProperties"] or system  # later versions moved its fields
    kind = template["templateType"].text
    if not (template["createTemplate"] and kind and (size := template["templateSize"].number) > 0):
        return reach
    if not (shape := _TEMPLATES.get(kind)):
        results.unrun.append(f"{size} × {size} m" if kind == "rect" else f"{kind} {size} m")
        return reach
    return Reach(reach.metres if kind == "circle" else 0, Area(shape, Quantity(str(size))))


def _add_results(item: JsonValue, reach: Reach, results: Results) -> Reach:
    """An ability has one set of targets. What is for the caster is run only if nothing is for others."""
    system = item["system"]
    on_hit = system["damageProperties.effects"]
    if system["causeDamages"]:
        named = system["damageType"].text
        kind = VOCABULARY.find(named, DamageType)
        results.add_damage(system, kind or DamageType.ELEMENTAL)
        if named and not kind and results.direct:
            results.unrun.append(named)
        results.add_conditions(on_hit)
    else:
        for listed in listed_effects(on_hit):
            results.keep_as_note(listed)
    results.add_healing(system)
    results.add_shield(system)
    results.add_conditions(system["onCastEffects"])
    own = []
    for effect in effects_of_use(item):
        if is_only_for_user(effect):
            own.append(effect)
        else:
            results.add_active_effect(effect)
    if not reach.on_self and (results.parts() or reach.area or not (own or system["selfEffects"])):
        for listed in listed_effects(system["selfEffects"]):
            results.keep_as_note(listed)
        results.unrun += [effect["name"].text for effect in own]
        return reach
    if reach.metres:
        results.unrun.append(system["range"].text)
    results.add_conditions(system["selfEffects"])
    for effect in own:
        results.add_active_effect(effect)
    return Reach(on_self=True)


def _test(item: JsonValue, results: Results) -> Test | None:
    """The defences that are written, and those that are ticked. A new spell has all of them ticked."""
    system = item["system"]
    written = [each for each in re.split(r"(?i) or |, ?(?:or )?|/", system["defence"].text) if each]
    ticked = [option.text for option in system["defenseOptions"]]
    defences = [VOCABULARY.find(each, Defence) for each in written]
    if set(ticked) != _DEFENCES.keys():
        defences += map(_DEFENCES.get, ticked)
    against = [each.value for each in dict.fromkeys(defences) if each and each is not Defence.NONE]
    if not against and len(written) == 1 and (skill := skill_of(written[0])):
        against = [skill.value]
    elif not is_nothing(system["defence"].text) and None in defences[: len(written)]:
        results.unrun.append(system["defence"].text)
    rolled = Skill.HEX_WEAVING if item["type"].text == "hex" else skill_of(system["spellAttackSkill"].text)
    attack = rolled.value if rolled and rolled is not Skill.SPELL_CASTING else ""
    return Test(attack, against=tuple(against)) if against else None


def _element(system: JsonValue, results: Results) -> tuple[str, ...]:
    """The element that decides the backlash, unless the spell's damage already names it."""
    element = VOCABULARY.find(system["source"].text, DamageType)
    dealt = {kind for each in results.direct if isinstance(each, Harm) for kind in each.kinds}
    if not element or element not in _ELEMENTS or element in dealt:
        return ()
    if element is DamageType.FIRE:  # as a clause, the word alone means the condition
        results.unrun.append(element.value)
        return ()
    return (element.value,)
