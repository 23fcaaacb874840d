"""Makes abilities of the special attacks whose lines give enough figures. The general rules add the rest."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from string import Formatter

from msgspec.structs import replace

from combat.d20.importers.statblock.details import Details
from combat.d20.importers.statblock.fields import Field
from combat.d20.importers.statblock.figures import Figures, read_figures
from combat.d20.importers.statblock.text import split
from combat.d20.importers.statblock.unread import Unread
from combat.d20.sheet.terms import CreatureType, DamageType, OtherStat, Quality, Score, Trait
from combat.d20.sheet.vocabulary import VOCABULARY
from combat.engine.attack.weapons import weapon_called
from combat.names import MAX_NAME, fold
from combat.refusals import Refusal
from combat.sheets.abilities.model import Ability
from combat.sheets.abilities.terms import AbilityKind
from combat.sheets.bounds import MAX_ITEMS
from combat.sheets.grammar.abilities.lines import built_in
from combat.sheets.grammar.cursor import plain_dice
from combat.sheets.grammar.tokens import quote
from combat.sheets.model import ExtraDamage, LevelStat, Sheet, Weapon
from combat.sheets.stats import read_sheet

_SYNONYMS = {"improved grab": "grab", "troop": "swarm", "swarm attack": "swarm", "breath": "breath weapon"}
# Each special attack's templates. The first one whose figures are all known is used.
_ON_HIT = {
    "": ("{harm}",),
    "grab": ("grab",),
    "trip": ("trip",),
    "poison": (
        "poison, Fort DC {dc}, {harm}",
        "poison, Fort DC {dc}, effect Poisoned {duration}",
        "poison, Fort DC {dc}, effect Poisoned",
    ),
    "disease": ("disease, Fort DC {dc}, effect Diseased",),
    "paralysis": ("Fort DC {dc}, paralysed {duration}", "Fort DC {dc}, paralysed"),
    "energy drain": ("{levels} negative levels",),
    "burn": ("{fire}, then Ref DC {dc}, effect Burning (each turn {fire}) 1d4 rounds",),
}
_OTHERS = {
    "breath weapon": (
        "{shape} {metres}, {save} DC {dc} {outcome}, {harm}",
        "{shape} {metres}, {save} DC {dc} half, {harm}",
        "{shape} {metres}, Ref DC {dc} half, {harm}",
    ),
    "rend": ("on {hits} hits with {pair}, {harm}",),
    "constrict": ("on grapple, {crushing}",),
    "blood drain": ("on grapple, {harm}",),
    "trample": (
        "full-round action, line {speed}, Ref DC {dc} half, {crushing}",
        "full-round action, line {speed}, Ref DC {by_strength} half, {crushing}",
    ),
    "swarm": ("burst 1m, enemies, {harm}",),
    "web": ("range 10m, ranged touch {bonus}, entangled (ends on Escape Artist DC {dc})",),
    "frightful presence": (
        "aura {metres}, once, enemies, fear, Will DC {dc}, shaken {duration}",
        "aura {metres}, once, enemies, fear, Will DC {dc}, shaken 5d6 rounds",
    ),
    "stench": (
        "aura {metres}, once, enemies, poison, Fort DC {dc}, sickened {duration}",
        "aura 6m, once, enemies, poison, Fort DC {dc}, sickened {duration}",
    ),
}
_RAKE = 'ability Rake: on grapple, extra attack with "rake"'


@lru_cache(maxsize=1024)
def read_ability(line: str) -> Ability | None:
    """`None` if the grammar refuses it, as it does a figure that is out of range."""
    try:
        return read_sheet(line, VOCABULARY).abilities[0]
    except Refusal:
        return None


def built_in_power(name: str) -> Ability | None:
    """A feat or a class power. A special attack called Web or Poison is not the spell."""
    ability = built_in(name, VOCABULARY) if len(name) <= MAX_NAME else None
    return ability if ability and ability.kind is AbilityKind.ABILITY else None


def with_special_attacks(sheet: Sheet, details: Details, unread: Unread) -> Sheet:
    lines = {text: _figures(text) for text in _lines(details)}
    listed = {figures.name: figures for figures in lines.values() if figures.name in _ON_HIT}
    abilities, run = [], set()
    for weapon in sheet.weapons:
        for text in unread.take(weapon.name):
            rider = _figures(text)
            # `plus paralysis` has its figures among the special attacks.
            figures = listed.get(rider.name, rider) if rider.name and rider == Figures(rider.name) else rider
            if ability := _on_hit(figures, weapon):
                abilities.append(ability)
                run.add(rider.name)
            if not ability or rider.remark:
                unread.leave_out(text, of=weapon.name)
    sheet = replace(sheet, abilities=(*sheet.abilities, *abilities))
    for text, figures in lines.items():
        done = figures.name and figures.name in run
        changed = sheet if done else _CHANGES.get(figures.name, _with_ability)(sheet, figures)
        if not changed or figures.remark:
            unread.leave_out(text, of=Field.AURA if text in details.auras else Field.SPECIAL_ATTACKS)
        sheet = changed or sheet
    return sheet


def _lines(details: Details) -> Iterator[str]:
    """`swarm (2d6 plus poison)` is its damage, and then a line for the poison."""
    for text in (*details.special_attacks, *details.auras):
        if swarm := re.fullmatch(r"((?:swarm|troop) ?\([^()]*?) (?:plus|and) (?!\d)(.*)\)", text):
            yield f"{swarm[1]})"
            yield from (f"swarm: plus {part}" for _before, part in split(swarm[2], r" (?:plus|and) "))
        else:
            yield text


def _figures(text: str) -> Figures:
    figures = read_figures(text)
    return figures._replace(name=_SYNONYMS.get(figures.name, figures.name))


def _fill_template(choices: Sequence[str], figures: Figures, **more: str) -> str:
    """The clauses of the first template whose figures are all known, or "" if there is none."""
    known = figures._asdict() | more | {"metres": figures.metres, "harm": figures.harm()}
    known |= {"fire": figures.harm("fire"), "crushing": figures.harm("bludgeoning")}
    complete = (
        each for each in choices if all(known[key] for _t, key, _f, _c in Formatter().parse(each) if key)
    )
    clauses = next(complete, "").format(**known)
    return f"{figures.price}, {clauses}" if clauses and figures.price else clauses


def _on_hit(figures: Figures, weapon: Weapon) -> Ability | None:
    if not figures.name and (figures.damage or figures.remark or figures.dc):
        return None
    choices: Sequence[str] = _ON_HIT.get(figures.name, ())
    if figures.save:
        choices = [re.sub("Fort|Ref", figures.save, each) for each in choices]
    clauses = _fill_template(choices, figures)
    name = f"{figures.name or figures.score or 'energy drain'} ({weapon.name.lower()})".capitalize()
    return (
        read_ability(f"ability {quote(name)}: on hit with {quote(weapon.name)}, {clauses}")
        if clauses
        else None
    )


def _melee(sheet: Sheet) -> list[Weapon]:
    return [weapon for weapon in sheet.weapons if Quality.RANGED not in weapon.traits]


def _adding(sheet: Sheet, ability: Ability | None) -> Sheet | None:
    taken = ability and any(fold(old.name) == fold(ability.name) for old in sheet.abilities)
    return replace(sheet, abilities=(*sheet.abilities, ability)) if ability and not taken else None


def _with_ability(sheet: Sheet, figures: Figures) -> Sheet | None:
    if figures.name in _ON_HIT:
        return _with_unassigned_on_hit(sheet, figures) if figures.name else None
    if power := built_in_power(figures.name):
        if figures._replace(uses="") != Figures(figures.name):
            return None
        return _adding(
            sheet, read_ability(f"ability {power.name}: {figures.price}") if figures.uses else power
        )
    if figures.name == "breath weapon" and CreatureType.DRAGON in sheet.traits and not figures.price:
        figures = figures._replace(recharge="1d4")
    several = [each for each in _melee(sheet) if each.strikes > 1]
    named = [each for each in several if weapon_called(each, figures.weapon or "claw")]
    pairs = named or ([] if figures.weapon else several)
    speed = sheet.numbers.get(OtherStat.SPEED)
    clauses = _fill_template(
        _OTHERS.get(figures.name, ()),
        figures,
        hits=figures.number or "2",
        pair=quote(pairs[0].name) if len(pairs) == 1 else "",
        speed=f"{speed}m" if speed else "",
        by_strength=Score.STR if {Score.STR, LevelStat.LEVEL} <= sheet.numbers.keys() else "",
    )
    return _adding(
        sheet, read_ability(f"ability {quote(figures.name.capitalize())}: {clauses}") if clauses else None
    )


def _with_unassigned_on_hit(sheet: Sheet, figures: Figures) -> Sheet | None:
    """An effect of a hit that no attack's damage mentions. A creature trips with its bite."""
    melee, called = _melee(sheet), figures.weapon or ("bite" if figures.name == "trip" else "")
    weapons = [each for each in melee if called and weapon_called(each, called)] or melee
    if len(weapons) == 1:
        return _adding(sheet, _on_hit(figures, weapons[0]))
    # Only the prose says which attack grabs, so the GM switches it on for that one.
    return (
        _adding(sheet, read_ability('ability "Grab": toggle, on hit, grab'))
        if weapons and figures.name == "grab"
        else None
    )


def _with_rake(sheet: Sheet, figures: Figures) -> Sheet | None:
    has_rake = any(weapon_called(each, "rake") for each in sheet.weapons)
    if has_rake or not (figures.bonus and figures.damage) or len(sheet.weapons) == MAX_ITEMS:
        return None
    try:
        rake = read_sheet(f"2 rakes {figures.bonus} {figures.damage.replace(' ', '')}", VOCABULARY).weapons
    except Refusal:
        return None
    return _adding(replace(sheet, weapons=(*sheet.weapons, *rake)), read_ability(_RAKE))


def _with_sneak_attack(sheet: Sheet, figures: Figures) -> Sheet | None:
    try:
        extra = ExtraDamage(plain_dice(figures.damage), DamageType.SNEAK.value) if figures.damage else None
    except Refusal:
        return None
    if not (extra and sheet.weapons) or any(old.kind == extra.kind for old in sheet.weapons[0].extras):
        return None
    return replace(
        sheet, weapons=tuple(replace(each, extras=(*each.extras, extra)) for each in sheet.weapons)
    )


def _with_pounce(sheet: Sheet, _figures: Figures) -> Sheet:
    return replace(sheet, traits=tuple(dict.fromkeys((*sheet.traits, Trait.POUNCE.value))))


# The special attacks that change more of a sheet than its abilities.
_CHANGES: dict[str, Callable[[Sheet, Figures], Sheet | None]] = {
    "rake": _with_rake,
    "sneak attack": _with_sneak_attack,
    "pounce": _with_pounce,
}
