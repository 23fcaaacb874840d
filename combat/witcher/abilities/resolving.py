"""An ability's tests and damage, by the Witcher's rules for defence, armour and location."""

from collections.abc import Sequence

from combat.dice import Dice
from combat.engine.abilities.running import is_dc_secret, user_of, versus_of
from combat.engine.checks import report_check
from combat.engine.context import ActionContext, DiceSources
from combat.engine.events import CoreEvent
from combat.engine.health.modifiers import Versus
from combat.engine.health.pools import gain_hp, lose_hp
from combat.engine.health.protections import protections
from combat.engine.map.positions import positions_for
from combat.engine.rolls import (
    CommonReason,
    Modifier,
    RolledDice,
    given_modifier,
    roll_notation,
    summed,
    total,
)
from combat.engine.state.abilities import Activation, TestResult
from combat.engine.state.combatant import Combatant, Effect
from combat.sheets.abilities.model import Harm, Healing, HealthResult, Test
from combat.sheets.abilities.terms import AbilityKind
from combat.witcher.abilities.casting import is_opposed
from combat.witcher.attack.damage import Hit, resistances
from combat.witcher.attack.on_hit import apply_hit, apply_to_locations
from combat.witcher.attack.sight import sight_modifiers
from combat.witcher.attack.weapons import reach
from combat.witcher.checks import roll_check, skill_modifiers
from combat.witcher.defence.choices import DefenceChoice
from combat.witcher.defence.defending import ask_or_defend
from combat.witcher.events import WitcherEvent
from combat.witcher.health.armour import damage_armour, protection, stopping_power
from combat.witcher.health.conditions import MODIFIERS, POOR_LIGHT
from combat.witcher.health.hit_points import inflict, roll_stun
from combat.witcher.health.locations import Location, Spread, body_locations, counterpart
from combat.witcher.health.remedies import POTION_DC
from combat.witcher.health.wounds import extra_bleeding
from combat.witcher.options import Delivery, Save
from combat.witcher.sheet.stats import rolls_at_table
from combat.witcher.sheet.terms import Condition, DamageType, Defence, Nature, Rolls, Skill, Trait
from combat.witcher.state import RolledBlow

_DEFENCES = frozenset(Defence) - {Defence.NONE}


def is_immune(target: Combatant, nature: str) -> bool:
    """An element is no immunity: a fire spell can still stagger what fire doesn't hurt."""
    return (
        nature in tuple(Nature)
        and (Condition.POISONED if nature == Nature.POISON else nature) in protections(target).immune
    )


def test(context: ActionContext, activation: Activation, target: Combatant, dice: DiceSources) -> TestResult:
    if (
        activation.ability.toxicity
        and not activation.part
        and not _endures_potion(context, target, dice.saves)
    ):
        return TestResult.NOTHING
    part_test = activation.current.test
    if part_test is None or set(part_test.against) <= {Defence.NONE}:
        return TestResult.REACHED
    user, [against, *_others] = user_of(context, activation), part_test.against
    if against == Save.STUN:
        return _stun_save(context, activation, target, part_test, dice.saves)
    if against in _DEFENCES and user and not activation.ability.on_self:
        _ask_for_defence(context, activation, user, target, part_test, dice)
        return TestResult.NOTHING  # the defence goes on with the ability, at once or when it is answered
    skill = DefenceChoice(Defence(against)).skill if against in _DEFENCES else Skill(against)
    conditional = MODIFIERS.on(target, Rolls.DEFENCE, versus=versus_of(context, activation))
    modifiers = [
        *skill_modifiers(target, skill),
        *(each.as_modifier(each.change.amount) for each in conditional if each.change.against),
        Modifier(CommonReason.GIVEN, activation.modifier),
    ]
    # A tie goes to the target of an opposed roll, while a DC has to be exceeded.
    dc = part_test.dc if activation.total is None or not is_opposed(part_test) else activation.total - 1
    secret = is_opposed(part_test) or is_dc_secret(context, activation, target)
    return _result(
        report_check(context, target, skill, roll_check(target, modifiers, dice.saves), dc, secret_dc=secret)
    )


def _result(passed: bool | None) -> TestResult:
    return TestResult.NOTHING if passed is None else TestResult.RESISTED if passed else TestResult.REACHED


def _endures_potion(context: ActionContext, drinker: Combatant, dice: Dice) -> bool:
    if Trait.MUTANT in drinker.sheet.traits:
        return True
    roll = roll_check(drinker, skill_modifiers(drinker, Skill.ENDURANCE), dice)
    passed = report_check(context, drinker, Skill.ENDURANCE, roll, POTION_DC)
    if passed is False:
        inflict(context, drinker, Effect(Condition.POISONED))
    return passed is not False


def _stun_save(
    context: ActionContext, activation: Activation, target: Combatant, test: Test, dice: Dice
) -> TestResult:
    user = user_of(context, activation)
    added = (
        [Modifier(CommonReason.GIVEN, test.modifier, secret=bool(user and user.npc))] if test.modifier else []
    )
    if activation.ability.on_self:
        added += given_modifier(activation.modifier)
    passed = roll_stun(context, target, dice, added)
    if passed is False and not activation.ability.on_self:
        inflict(context, target, Effect(Condition.STUNNED))
    return _result(passed)


def _ask_for_defence(
    context: ActionContext,
    activation: Activation,
    user: Combatant,
    target: Combatant,
    test: Test,
    dice: DiceSources,
) -> None:
    fight, score = context.fight, activation.total if test.dc is None else test.dc
    light = tuple(each for each in fight.situation if each in POOR_LIGHT)
    if score is not None and test.dc is None:
        conditional = MODIFIERS.on(
            user, Rolls.ATTACK, versus=Versus(target, (), positions_for(fight, reach).distance(user, target))
        )
        added = [
            *(
                sight_modifiers(fight, user, target)
                if user.opposes(target) and not activation.ongoing
                else ()
            ),
            *(Modifier(each, POOR_LIGHT[each]) for each in light if not user.has(each)),
            *(
                each.as_modifier(each.change.amount)
                for each in conditional
                if each.change.against or each.change.within
            ),
        ]
        if added:
            roll = summed([Modifier(test.attack or _usual_skill(activation), score), *added])
            context.add_event(WitcherEvent.AGAINST, user, target, roll=roll)
            score = max(0, roll.total or 0)
    defences = test.against
    if activation.ability.kind is not AbilityKind.SPELL and Defence.DODGE in defences:
        defences = tuple(dict.fromkeys((*defences, Defence.REPOSITION)))
    blow = RolledBlow(Delivery.SPELL, score, activation=activation, defences=defences, situation=light)
    ask_or_defend(context, user, target, blow, dice, keep_faces=activation.alone and not activation.depth)


def _usual_skill(activation: Activation) -> Skill:
    return Skill.SPELL_CASTING if activation.ability.kind is AbilityKind.SPELL else Skill.ATHLETICS


def apply(
    context: ActionContext,
    activation: Activation,
    target: Combatant,
    result: HealthResult,
    tested: TestResult,
    dice: DiceSources,
) -> bool:
    user = user_of(context, activation)
    if isinstance(result, Harm) and not activation.tick:
        return _harm(context, activation, user, target, result, tested, dice)
    steps = roll_notation(result.amount.dice, dice.attack, secret=bool(user and user.npc))
    if isinstance(result, Healing) and activation.tick and target.hp.value == target.hp.maximum:
        return True
    if any(isinstance(step, RolledDice) for step in steps):
        context.add_event(CoreEvent.AMOUNT, user or target, roll=summed(steps))
    if isinstance(result, Harm):
        _tick(context, activation, target, result, max(0, total(steps)))
    else:
        gain_hp(context, target, max(0, total(steps)), activation.label if activation.tick else "")
    return True


def _harm(
    context: ActionContext,
    activation: Activation,
    user: Combatant | None,
    target: Combatant,
    harm: Harm,
    tested: TestResult,
    dice: DiceSources,
) -> bool:
    test, positions = activation.current.test, positions_for(context.fight, reach)
    in_the_open = user is None or activation.ability.area or activation.depth
    entered = not activation.user  # with `/damage`, which is how a blow that is rolled at the table comes in
    hit = Hit(
        target,
        harm.amount.dice,
        harm.kinds,
        user,
        steel=entered and DamageType.SILVER not in harm.kinds,
        cover=activation.cover or (user and not in_the_open and positions.cover(user, target)) or "",
        halved=tested is TestResult.RESISTED,
        passes_shields=bool(test and Defence.RESIST_MAGIC in test.against),
    )
    if locations := _locations(target, harm, entered=entered):
        return apply_to_locations(context, hit, locations, dice)
    return apply_hit(context, hit, dice)


def _locations(target: Combatant, harm: Harm, *, entered: bool) -> Sequence[Location]:
    """Empty if the location is to be rolled."""
    if harm.location == Spread.EVERYWHERE:
        return body_locations(target)
    if harm.location:
        named = counterpart(target, Location(harm.location))
        return [named if named in body_locations(target) or target.sheet.blank else Location.TORSO]
    # An amount for someone with no sheet was worked out at the table, and the torso leaves it as it is.
    return [Location.TORSO] if entered and rolls_at_table(target) and not target.sheet.armour else []


def _tick(context: ActionContext, activation: Activation, victim: Combatant, harm: Harm, amount: int) -> None:
    """It passes shields and armour, unless it is on every location: then each has its SP, and loses 1."""
    sheet = protections(victim)
    if not set(harm.kinds).isdisjoint(sheet.immune):
        return
    if activation.of_condition and activation.ability.name == Condition.BLEEDING:
        amount += extra_bleeding(victim)
    if harm.location != Spread.EVERYWHERE:
        resisted = not resistances(sheet, sheet.armour).isdisjoint((*harm.kinds, activation.ability.name))
        lose_hp(context, victim, amount // 2 if resisted else amount, None, CoreEvent.TICK, activation.label)
        return
    locations = body_locations(victim)
    through = sum(max(0, amount - protection(victim, location)) for location in locations)
    lose_hp(context, victim, through, None, CoreEvent.TICK, activation.label)
    armoured = [location for location in locations if stopping_power(victim, location)]
    for location in armoured:
        damage_armour(victim, location, 1)
    if armoured:
        context.add_event(WitcherEvent.ARMOUR_BURNT, victim, secret=True)
