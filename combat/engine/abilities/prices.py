"""What is left of an ability: its uses, slots and recharge, and whether it is switched on."""

from collections.abc import Iterator

from msgspec.structs import replace

from combat.engine.context import ActionContext
from combat.engine.rolls import roll_notation, total
from combat.engine.ruleset import Ruleset
from combat.engine.state.abilities import AbilityUse
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.sheets.abilities.model import Ability
from combat.sheets.abilities.scaling import scaled_by_sheet, sheet_measures
from combat.sheets.abilities.terms import AbilityKind, Word
from combat.text import Phrase, Term, Text, _, ngettext


def use_of(combatant: Combatant, ability: Ability) -> AbilityUse:
    return next(
        (use for use in combatant.gear.abilities if use.name == ability.name), AbilityUse(ability.name)
    )


def update_use(combatant: Combatant, ability: Ability, **changes: int) -> None:
    use = replace(use_of(combatant, ability), **changes)
    others = tuple(each for each in combatant.gear.abilities if each.name != ability.name)
    combatant.gear = replace(
        combatant.gear, abilities=others if use == AbilityUse(use.name) else (*others, use)
    )


def slots_left(combatant: Combatant) -> list[int]:
    """The unspent spell slots of each level, from level 1."""
    spent = (*combatant.gear.slots, *[0] * len(combatant.sheet.slots))
    return [max(0, full - used) for full, used in zip(combatant.sheet.slots, spent, strict=False)]


def _slot_needed(combatant: Combatant, ability: Ability) -> int:
    """The slot's level, or 0 if the spell has its own uses, is of level 0, or the sheet has no slots."""
    counted = ability.kind is AbilityKind.SPELL and combatant.sheet.slots and not ability.uses
    return (ability.slot or 0) if counted else 0


def _slot_taken(combatant: Combatant, level: int) -> int:
    """The level of the lowest free slot of this level or higher, or 0 if there is none."""
    return next((each for each, left in enumerate(slots_left(combatant), 1) if left and each >= level), 0)


def full_uses(combatant: Combatant, ability: Ability) -> int:
    """The uses when rested. At least 1 if they need a number that the sheet lacks, so a use asks for it."""
    if not ability.growing_uses:
        return ability.uses
    numbers = combatant.sheet.numbers
    plain = scaled_by_sheet(ability, 0, numbers).growing_uses or ability.growing_uses
    return max(int(plain.dice), 0 if numbers.keys() >= set(sheet_measures(ability)) else 1)


def uses_left(combatant: Combatant, ability: Ability) -> int | None:
    """`None` if they are not counted. For a spell, the slots of the level that it would take."""
    if ability.uses:
        return max(0, full_uses(combatant, ability) - use_of(combatant, ability).spent)
    if not (level := _slot_needed(combatant, ability)):
        return None
    return slots_left(combatant)[taken - 1] if (taken := _slot_taken(combatant, level)) else 0


def price_objection(
    fight: Fight, rules: Ruleset, user: Combatant, ability: Ability, *, extra: bool = False
) -> Phrase | None:
    if uses_left(user, ability) == 0:
        if ability.uses:
            return _("{name} has no uses of {ability} left.", name=user.name, ability=ability.name)
        return _(
            "{name} has no slot of level {level} or higher left.", name=user.name, level=ability.slot or 0
        )
    if ability.recharge and (ready := use_of(user, ability).ready) > fight.round:
        return _("{ability} is ready again in round {round}.", ability=ability.name, round=ready)
    return rules.abilities.price_objection(fight, user, ability, extra)


def pay(context: ActionContext, user: Combatant, ability: Ability) -> None:
    """Spends a use or a slot, and starts the recharge. STA is the game's own to take."""
    if ability.uses:
        update_use(user, ability, spent=min(full_uses(user, ability), use_of(user, ability).spent + 1))
    if ability.recharge:
        rounds = total(roll_notation(ability.recharge, context.bot_dice))
        update_use(user, ability, ready=context.fight.round + max(1, rounds))
    if level := _slot_needed(user, ability):
        left, taken = slots_left(user), _slot_taken(user, level)
        spent = (
            full - rest + (each == taken)
            for each, (full, rest) in enumerate(zip(user.sheet.slots, left, strict=True), 1)
        )
        user.gear = replace(user.gear, slots=tuple(spent))


def label(fight: Fight, rules: Ruleset, user: Combatant, ability: Ability) -> Text:
    """Its name, with what it costs or what is left of it."""
    notes = list(_notes(fight, rules, user, ability))
    return _("{name} ({how})", name=ability.name, how=notes) if notes else ability.name


def _notes(fight: Fight, rules: Ruleset, user: Combatant, ability: Ability) -> Iterator[Text]:
    use = use_of(user, ability)
    if ability.toggle:
        yield _("off") if not use.power else _("at {power}", power=use.power) if ability.power else _("on")
    elif ability.paid_power and ability.power:
        yield _("{least}–{most} STA", least=ability.power[0], most=ability.power[1])
    elif ability.cost:
        yield _("{cost} STA", cost=rules.abilities.stamina_cost(user, ability))
    if (level := _slot_needed(user, ability)) and (taken := _slot_taken(user, level)) > level:
        yield _("level {level} slot", level=taken)
    if (left := uses_left(user, ability)) is not None:
        yield ngettext("{n} left", "{n} left", left)
    if use.ready > fight.round:
        yield _("from round {round}", round=use.ready)


def ability_supplies(combatant: Combatant) -> dict[tuple[Term, str], int]:
    """The uses and slots left, in the form of `HealthRules.supplies`."""
    uses = {
        (Word.USES, each.name): uses_left(combatant, each) or 0
        for each in combatant.sheet.abilities
        if each.uses
    }
    slots = {(Word.SLOT, str(level)): left for level, left in enumerate(slots_left(combatant), 1)}
    return {**uses, **slots}  # type: ignore[dict-item]


def forget_old_uses(combatant: Combatant, old: tuple[Ability, ...]) -> None:
    """After an edit: an ability that was removed, or given another number of uses, starts afresh."""
    before, after = (
        {each.name: (each.uses, each.power, each.toggle) for each in abilities}
        for abilities in (old, combatant.sheet.abilities)
    )
    kept = tuple(
        use
        for use in combatant.gear.abilities
        if use.name in after and before.get(use.name) == after[use.name]
    )
    combatant.gear = replace(combatant.gear, abilities=kept)
