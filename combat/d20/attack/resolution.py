"""Rolling one attack: the attack roll, the miss chance, the confirmation and the damage, in that order."""

from collections.abc import Sequence

from combat.d20.attack.modifiers import AimedBlow
from combat.d20.checks import succeeds
from combat.d20.events import D20Event
from combat.d20.health.hit_points import RolledDamage, regenerates, save_or_die, take_hit
from combat.d20.options import Style
from combat.d20.sheet.kinds import has_vitals
from combat.d20.sheet.terms import OtherStat, Trait
from combat.d20.state import set_turn_use, turn_use
from combat.engine.abilities.triggers import after_hit, run_triggers
from combat.engine.attack.engagement import MAX_BLOWS, add_engagement, begin_attack
from combat.engine.attack.weapons import use_ammunition
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent, EventKind
from combat.engine.health.effects import end_effects
from combat.engine.rolls import Modifier, at_the_table, roll_die, summed, total
from combat.engine.state.abilities import TestResult
from combat.engine.state.combatant import Combatant, Effect
from combat.engine.state.fight import Fight
from combat.sheets.model import Weapon

_COUP_DC = 10


def resolve_blow(context: ActionContext, aimed: AimedBlow, added: Sequence[Modifier]) -> None:
    attacker, target = aimed.attacker, aimed.target
    engages = aimed.melee and aimed.style is not Style.OPPORTUNITY  # its target may just have left
    begin_attack(context, attacker, target, melee=engages)
    if engages:
        add_engagement(target, attacker)
    use_ammunition(attacker, aimed.weapon)
    if not (aimed.melee or aimed.weapon.range or aimed.touch) and (aimed.distance or 0) > 1:
        context.add_event(D20Event.RANGE_UNKNOWN, attacker, amount=aimed.distance)
    modifiers = [*aimed.modifiers(), *added]
    if aimed.style is Style.COUP_DE_GRACE:
        _coup_de_grace(context, aimed)
    elif aimed.bonus is None and aimed.weapon.damage and Trait.SWARM in attacker.sheet.traits:
        context.add_event(CoreEvent.HIT, attacker, target)  # a swarm needs no roll
        _hit(context, aimed, critical=False)
    elif aimed.bonus is None:
        _leave_to_the_table(context, aimed, modifiers)
    elif (result := roll_to_hit(context, aimed, modifiers)) is not TestResult.NOTHING:
        _hit(context, aimed, critical=result is TestResult.CRITICAL)
    end_on_attack(context, attacker)
    run_triggers(context, in_melee=target if aimed.melee else None)


def end_on_attack(context: ActionContext, attacker: Combatant) -> None:
    def ends(effect: Effect) -> bool:
        return bool(effect.contents and effect.contents.ends_on_attack)

    if any(map(ends, attacker.effects)):
        end_effects(context, attacker, ends)


def deal_damage(context: ActionContext, aimed: AimedBlow) -> None:
    """The weapon's damage, with no attack roll, and without setting off what a hit would."""
    rolled = _roll_damage(context, aimed, CoreEvent.DAMAGE_ROLL, critical=False)
    take_hit(context, aimed.target, rolled, aimed.attacker, subdual=aimed.subdual)


def roll_to_hit(
    context: ActionContext,
    aimed: AimedBlow,
    modifiers: Sequence[Modifier],
    *,
    can_be_critical: bool = True,
    hit: EventKind = CoreEvent.HIT,
) -> TestResult:
    if (defences := aimed.armour_class()) is None:
        _roll_against_unknown(context, aimed, modifiers)
        return TestResult.NOTHING
    attacker, target, armour_class = aimed.attacker, aimed.target, total(defences)
    face, result = _roll_attack(context, aimed, modifiers, CoreEvent.ATTACK_ROLL)
    context.add_event(D20Event.AC, target, roll=summed(defences, secret=target.npc))
    if not succeeds(face, result, armour_class):
        context.add_event(CoreEvent.MISS, attacker, target)
        return TestResult.NOTHING
    if _lost_to_concealment(context, aimed):
        return TestResult.NOTHING
    critical = (
        can_be_critical
        and aimed.threatens(face)
        and succeeds(*_roll_attack(context, aimed, modifiers, D20Event.CONFIRMATION), armour_class)
    )
    context.add_event(D20Event.CRITICAL if critical else hit, attacker, target)
    return TestResult.CRITICAL if critical else TestResult.REACHED


def _roll_against_unknown(context: ActionContext, aimed: AimedBlow, modifiers: Sequence[Modifier]) -> None:
    """The target has no sheet, so the table compares the total with its AC."""
    attacker, target = aimed.attacker, aimed.target
    face, result = _roll_attack(context, aimed, modifiers, CoreEvent.ATTACK_ROLL)
    _report_armour_class(context, aimed)
    if face == 1:
        context.add_event(CoreEvent.MISS, attacker, target)
    elif not _lost_to_concealment(context, aimed):
        context.add_event(
            D20Event.STRIKES_ANY if face == 20 else D20Event.STRIKES, attacker, target, amount=result
        )
        if aimed.threatens(face):
            context.add_event(D20Event.THREAT, attacker, target)
        _roll_damage(context, aimed, D20Event.IF_IT_HITS, critical=False)


def _leave_to_the_table(context: ActionContext, aimed: AimedBlow, modifiers: Sequence[Modifier]) -> None:
    context.add_event(D20Event.STRIKES_AT_TABLE, aimed.attacker, aimed.target)
    context.add_event(
        CoreEvent.ATTACK_ROLL, aimed.attacker, what=aimed.weapon.name, roll=at_the_table(modifiers)
    )
    _report_armour_class(context, aimed)
    if aimed.miss_chance:
        context.add_event(D20Event.MISS_CHANCE, aimed.attacker, amount=aimed.miss_chance)


def _report_armour_class(context: ActionContext, aimed: AimedBlow) -> None:
    """The AC where it is known, and otherwise what the table has to allow for."""
    target = aimed.target
    if OtherStat.AC in target.sheet.numbers:
        context.add_event(D20Event.AC, target, roll=summed(aimed.armour_class() or (), secret=target.npc))
        return
    if aimed.denies_dex:
        context.add_event(D20Event.DENIED_DEX, target)
    context.add_event(D20Event.AC, target, roll=at_the_table(aimed.armour_changes()))


def _coup_de_grace(context: ActionContext, aimed: AimedBlow) -> None:
    if not aimed.weapon.damage:
        context.add_event(D20Event.COUP_AT_TABLE, aimed.attacker, aimed.target)
        return
    context.add_event(D20Event.COUP, aimed.attacker, aimed.target)
    critical = has_vitals(aimed.target.sheet)
    context.add_event(D20Event.CRITICAL if critical else CoreEvent.HIT, aimed.attacker, aimed.target)
    amount = _hit(context, aimed, critical=critical)
    if critical and not (aimed.subdual or regenerates(aimed.target, aimed.weapon.traits)):
        save_or_die(context, aimed.target, _COUP_DC + amount)


def _roll_attack(
    context: ActionContext, aimed: AimedBlow, modifiers: Sequence[Modifier], kind: EventKind
) -> tuple[int, int]:
    """The face of the die, and the total."""
    thrown = roll_die(context.dice, 20)
    context.add_event(kind, aimed.attacker, what=aimed.weapon.name, roll=summed([thrown, *modifiers]))
    return thrown.value, thrown.value + total(modifiers)


def _lost_to_concealment(context: ActionContext, aimed: AimedBlow) -> bool:
    if not (chance := aimed.miss_chance):
        return False
    thrown = roll_die(context.dice, 100)
    context.add_event(D20Event.MISS_CHANCE, aimed.attacker, amount=chance, roll=summed([thrown]))
    if lost := thrown.value <= chance:
        context.add_event(D20Event.CONCEALED, aimed.attacker, aimed.target)
    return lost


def _hit(context: ActionContext, aimed: AimedBlow, *, critical: bool) -> int:
    """Returns the damage. A hit whose damage is stopped whole sets nothing off."""
    attacker, target = aimed.attacker, aimed.target
    rolled = _roll_damage(context, aimed, CoreEvent.DAMAGE_ROLL, critical=critical)
    taken = take_hit(context, target, rolled, attacker, subdual=aimed.subdual) if rolled else 0
    events_before = len(context.events)
    if taken or not rolled:
        earlier = _count_hit(context.fight, aimed)
        after_hit(
            context, attacker, target, aimed.weapon, context.entered_dice, earlier=earlier, melee=aimed.melee
        )
    if not rolled and len(context.events) == events_before:
        context.add_event(D20Event.NO_DICE, attacker)
    return taken


def _count_hit(fight: Fight, aimed: AimedBlow) -> list[Weapon]:
    """Notes the hit, if a rend or the like needs it. Returns the turn's earlier ones on this target."""
    attacker, weapons = aimed.attacker, aimed.attacker.sheet.weapons
    counted = any(ability.hits for ability in attacker.sheet.abilities)
    if not (counted and fight.acting(attacker) and aimed.weapon in weapons):
        return []
    hits = turn_use(fight, attacker).hits
    set_turn_use(fight, attacker, hits=(*hits, (aimed.target.id, weapons.index(aimed.weapon)))[-MAX_BLOWS:])
    return [weapons[index] for key, index in hits if key == aimed.target.id and index < len(weapons)]


def _roll_damage(
    context: ActionContext, aimed: AimedBlow, kind: EventKind, *, critical: bool
) -> list[RolledDamage]:
    damage_parts = aimed.damage_parts(critical=critical)
    rolls = [part.roll(context.dice, secret=aimed.attacker.npc) for part in damage_parts]
    for roll in rolls:
        context.add_event(kind, aimed.target, roll=roll, npc_dice=aimed.attacker.npc)
    return [RolledDamage(roll, part.kinds) for roll, part in zip(rolls, damage_parts, strict=True)]
