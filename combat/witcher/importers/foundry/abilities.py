"""An actor's abilities, and the notes for what can't be run."""

import re
from collections.abc import Callable, Iterator
from typing import TypeAlias

from combat.names import clean, fold
from combat.refusals import Refusal
from combat.sheets.abilities.model import Ability, AbilityPart, Healing
from combat.sheets.abilities.terms import AbilityKind, Trigger
from combat.sheets.bounds import MAX_ABILITIES
from combat.sheets.importing.formats import MAX_ITEM_NAME, ImportNotes, unused_name
from combat.sheets.model import Sheet
from combat.sheets.stats import validated_sheet
from combat.text import _
from combat.witcher.importers.foundry.consumables import is_bomb, read_bomb, read_potion
from combat.witcher.importers.foundry.json_value import JsonValue
from combat.witcher.importers.foundry.measures import is_nothing, read_amount
from combat.witcher.importers.foundry.notes import Note
from combat.witcher.importers.foundry.properties import Owner
from combat.witcher.importers.foundry.results import Results
from combat.witcher.importers.foundry.spells import read_spell
from combat.witcher.sheet.vocabulary import VOCABULARY

Reader: TypeAlias = Callable[[JsonValue, Owner, Results], Ability | None]

_READERS: dict[str, Reader | None] = {
    "spell": read_spell,
    "hex": read_spell,
    "alchemical": read_potion,
    "ritual": None,
    "note": None,
}
_PROSE = ("description", "effect", "sideEffect", "liftRequirement")
# The figures of what is only a note, and how each is written.
_FIGURES = {
    "stamina": "{} STA",
    "difficultyCheck": "DC {}",
    **dict.fromkeys(("preparationTime", "range", "defence", "damage", "duration", "time", "toxicity"), "{}"),
}
_REGENERATION = "Regeneration"


def is_ability_or_note(item: JsonValue) -> bool:
    return item["type"].text in _READERS or _reader(item) is not None


def read_abilities(actor: JsonValue, owner: Owner, notes: ImportNotes) -> tuple[list[Ability], list[Note]]:
    """The notes that stand alone come first, since room may run out."""
    abilities, alone = _actors_own(actor["system"])
    beside: list[Note] = []
    taken = {fold(ability.name) for ability in abilities}
    for item in filter(is_ability_or_note, actor["items"]):
        system, reader = item["system"], _reader(item)
        name, prose = item["name"].text[:MAX_ITEM_NAME], tuple(system[key] for key in _PROSE)
        used_up = reader in (read_potion, read_bomb) and re.fullmatch("0+", system["quantity"].text)
        if used_up or (reader and len(abilities) == MAX_ABILITIES):
            notes.leave_out(name)
            continue
        results = Results(name, notes)
        if reader and (read := _checked(reader, item, owner, results, taken)):
            abilities.append(read)
            beside.append(Note(read.name, tuple(results.unrun), prose, stands_alone=False))
        else:
            alone.append(Note(name, (*_figures(item), *results.unrun), prose))
    return abilities, alone + beside


def _checked(
    reader: Reader, item: JsonValue, owner: Owner, results: Results, taken: set[str]
) -> Ability | None:
    """An ability that breaks a rule of typed stats is reported, and costs the actor nothing else."""
    try:
        results.name = unused_name(clean(results.name), taken)
        read = reader(item, owner, results)
        return read and validated_sheet(Sheet(abilities=(read,)), VOCABULARY).abilities[0]
    except Refusal as refusal:
        place, why = results.name or item["type"].text, refusal.why
        is_named = why.blanks.get("where") == place
        results.notes.damaged.append(why if is_named else _("{where}: {why}", where=place, why=why))
        return None


def _reader(item: JsonValue) -> Reader | None:
    kind, system = item["type"].text, item["system"]
    if kind == "weapon":
        return read_bomb if is_bomb(system) else None
    if kind == "valuable":  # food and drink
        consumed = system["consumeProperties"]
        acts = any(consumed[key] for key in ("doesHeal", "effects", "removesEffects"))
        return read_potion if system["isConsumable"] and acts else None
    return _READERS.get(kind)


def _figures(item: JsonValue) -> Iterator[str]:
    system = item["system"]
    if item["type"].text != "note" and system["quantity"].text not in ("", "1"):
        yield f"× {system['quantity'].text}"
    yield from (
        form.format(text) for key, form in _FIGURES.items() if not is_nothing(text := system[key].text)
    )


def _actors_own(system: JsonValue) -> tuple[list[Ability], list[Note]]:
    """What the actor has besides its items."""
    notes = [Note(each["title"].text, prose=(each["details"],)) for each in system["notes"]]
    if not is_nothing(senses := system["senses"].text):
        notes.append(Note(senses))
    if is_nothing(written := system["regeneration"].text):
        return [], notes
    if (amount := read_amount(written)) and not amount.scaling:
        heals = (AbilityPart((Healing(amount),)),)
        return [Ability(_REGENERATION, AbilityKind.ABILITY, heals, trigger=Trigger.EACH_TURN)], notes
    return [], [Note(_REGENERATION, (written,)), *notes]
