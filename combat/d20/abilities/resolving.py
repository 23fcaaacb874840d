"""An ability's tests and results, by d20's rules for attacks, saves, resistance and immunity."""

from combat.d20.abilities.levels import level_now
from combat.d20.attack.damage import DamagePart, against_energy, against_weapon, passes_through
from combat.d20.attack.modifiers import AimedBlow, cover_of
from combat.d20.attack.resolution import end_on_attack, roll_to_hit
from combat.d20.attack.weapons import reach
from combat.d20.checks import CHECKS, roll_check, saving_throw
from combat.d20.events import D20Event
from combat.d20.health.conditions import HELPLESS
from combat.d20.health.hit_points import RolledDamage, change_hp, heal, is_unhurt, take_hit
from combat.d20.health.score_damage import HP_PER_LEVEL, damage_score, drain_levels
from combat.d20.manoeuvres.contests import base_attack
from combat.d20.options import CoverDegree, Pools, Reason
from combat.d20.sheet.kinds import size_to_attack
from combat.d20.sheet.stats import ability_modifier
from combat.d20.sheet.terms import Nature, OtherStat, Quality, Save, Score, Touch, Trait
from combat.d20.sheet.vocabulary import ENERGIES
from combat.dice import Dice
from combat.engine.abilities.running import is_dc_secret, user_of, versus_of
from combat.engine.checks import report_check
from combat.engine.context import ActionContext, DiceSources
from combat.engine.events import CoreEvent
from combat.engine.map.positions import positions_for
from combat.engine.questions import require_number
from combat.engine.rolls import (
    Scale,
    given_modifier,
    roll_die,
    roll_notation,
    sheet_modifier,
    summed,
    total,
)
from combat.engine.state.abilities import Activation, TestResult
from combat.engine.state.combatant import Combatant
from combat.sheets.abilities.model import Harm, Healing, HealthResult, ScoreHarm, TemporaryHp, Test
from combat.sheets.abilities.terms import AbilityKind, Trigger
from combat.sheets.model import LevelStat, Weapon

_CHECK_BY_NAME = {str(each): each for each in CHECKS}
_TOUCHES = frozenset(Touch)
_INCORPOREAL_CHANCE = 50


def test(context: ActionContext, activation: Activation, target: Combatant, dice: DiceSources) -> TestResult:
    """Cover, the attack roll, spell resistance and the save, in that order."""
    user, part_test = user_of(context, activation), activation.current.test or Test()
    cover = _cover(context, activation, user, target)
    if cover is CoverDegree.TOTAL:
        context.add_event(CoreEvent.UNAFFECTED, target, what=cover)
        return TestResult.NOTHING
    if _swarm_ignores(activation, user, target):
        context.add_event(CoreEvent.UNAFFECTED, target, what=activation.label)
        return TestResult.NOTHING
    result = TestResult.REACHED
    if part_test.attack in _TOUCHES and user and user is not target:
        result = _touch_attack(context, activation, user, target, part_test, cover)
    if result is TestResult.NOTHING or (
        user and _is_resisted(context, activation, user, target, dice.attack)
    ):
        return TestResult.NOTHING
    if not part_test.against:
        return result
    passed = _roll_test(context, activation, target, part_test, cover, dice.saves)
    if passed is None:
        return TestResult.NOTHING
    if part_test.half and part_test.against[0] == Save.REFLEX and not target.has(*HELPLESS):
        improved = Trait.IMPROVED_EVASION in target.sheet.traits
        if passed and (improved or Trait.EVASION in target.sheet.traits):
            context.add_event(CoreEvent.UNAFFECTED, target, what=Trait.EVASION)
            return TestResult.NOTHING
        passed = passed or improved
    return TestResult.RESISTED if passed else result


def _swarm_ignores(activation: Activation, user: Combatant | None, target: Combatant) -> bool:
    """A spell with no area does nothing to a swarm, unless it acts on the swarm's one mind."""
    ability = activation.ability
    aimed = ability.is_magic and not ability.area and Nature.MIND not in activation.current.natures
    return aimed and user not in (None, target) and Trait.SWARM in target.sheet.traits


def _cover(
    context: ActionContext, activation: Activation, user: Combatant | None, target: Combatant
) -> CoverDegree | None:
    if activation.tick or activation.depth or user is target:
        return None
    if activation.cover:
        return CoverDegree(activation.cover)
    # An area has stopped at the walls already, and spreads from its own middle.
    return cover_of(positions_for(context.fight, reach), None if activation.origin else user, target)


def _touch_attack(
    context: ActionContext,
    activation: Activation,
    user: Combatant,
    target: Combatant,
    test: Test,
    cover: CoverDegree | None,
) -> TestResult:
    ranged, bonus = test.attack == Touch.RANGED, test.bonus
    if bonus is None:
        score = require_number(user, Score.DEX if ranged else Score.STR)
        bonus = base_attack(user) + ability_modifier(score) + size_to_attack(user.sheet)
    harms = [result for result in activation.current.results if isinstance(result, Harm)]
    traits = (
        Quality.TOUCH,
        *([Quality.RANGED] if ranged else []),
        *(k for harm in harms for k in harm.kinds),
    )
    weapon = Weapon(activation.ability.name, traits=traits)
    aimed = AimedBlow(context.fight, user, target, weapon, bonus, given_cover=cover, ignores_grapple=True)
    added = given_modifier(activation.modifier)
    result = roll_to_hit(context, aimed, [*aimed.modifiers(), *added], can_be_critical=bool(harms))
    end_on_attack(context, user)
    return result


def _is_resisted(
    context: ActionContext, activation: Activation, user: Combatant, target: Combatant, dice: Dice
) -> bool:
    """Spell resistance is tested once for a spell, and never against an ally's help."""
    ability, resistance = activation.ability, target.sheet.numbers.get(OtherStat.SPELL_RESISTANCE)
    if not (resistance and ability.is_magic) or activation.part or user is target:
        return False
    if Nature.NO_RESISTANCE in activation.current.natures or not (ability.is_harmful or user.opposes(target)):
        return False
    roll = summed(
        [roll_die(dice, 20), sheet_modifier(user, LevelStat.CASTER_LEVEL, level_now(user, ability))]
    )
    if resisted := (roll.total or 0) < resistance:
        context.add_event(D20Event.RESISTS_SPELL, target)
    context.add_event(D20Event.CASTER_CHECK, user, target if target.hidden else None, roll=roll)
    return resisted


def _roll_test(
    context: ActionContext,
    activation: Activation,
    target: Combatant,
    test: Test,
    cover: CoverDegree | None,
    dice: Dice,
) -> bool | None:
    what, secret = _CHECK_BY_NAME[test.against[0]], is_dc_secret(context, activation, target)
    if isinstance(what, Save):
        return saving_throw(
            context,
            target,
            what,
            test.dc,
            cover,
            secret_dc=secret,
            dice=dice,
            versus=versus_of(context, activation),
        )
    own = given_modifier(activation.modifier if activation.ability.on_self else 0)
    return report_check(context, target, what, roll_check(target, what, dice, own), test.dc, secret_dc=secret)


def apply(
    context: ActionContext,
    activation: Activation,
    target: Combatant,
    result: HealthResult,
    tested: TestResult,
    dice: DiceSources,
) -> bool:
    user, is_magic = user_of(context, activation), activation.ability.kind is not AbilityKind.ABILITY
    if isinstance(result, Healing) and is_magic and Trait.CONSTRUCT in target.sheet.traits:
        context.add_event(CoreEvent.UNAFFECTED, target, what=activation.label)
    elif isinstance(result, Healing) and is_magic and Trait.UNDEAD in target.sheet.traits:
        return _harm(context, activation, target, Harm(result.amount), tested, dice.attack)
    elif isinstance(result, Harm):
        if _passes_through(context, activation, target, result):
            return False
        return _harm(context, activation, target, result, tested, dice.attack)
    elif not (activation.tick and isinstance(result, Healing) and is_unhurt(target)):
        steps = roll_notation(result.amount.dice, dice.attack, secret=bool(user and user.npc))
        if "d" in result.amount.dice:
            context.add_event(
                CoreEvent.AMOUNT, user or target, target if target.hidden else None, roll=summed(steps)
            )
        amount = max(0, total(steps))
        match result:
            case Healing():
                heal(context, target, amount, activation.label if activation.tick else "")
            case TemporaryHp() if amount:
                change_hp(context, target, amount, Pools.TEMPORARY)
            case ScoreHarm():
                _damage_score_or_level(
                    context,
                    activation,
                    target,
                    result,
                    amount // 2 if tested is TestResult.RESISTED else amount,
                )
    return True


def _damage_score_or_level(
    context: ActionContext, activation: Activation, target: Combatant, harm: ScoreHarm, amount: int
) -> None:
    """A creature whose own blow drains levels gains temporary HP by it."""
    user = user_of(context, activation)
    if harm.score != LevelStat.LEVEL:
        damage_score(context, target, Score(harm.score), amount, drain=harm.drain)
    elif drain_levels(context, target, amount) and user and activation.ability.trigger is Trigger.ON_HIT:
        change_hp(context, user, HP_PER_LEVEL * amount, Pools.TEMPORARY)


def _passes_through(context: ActionContext, activation: Activation, target: Combatant, harm: Harm) -> bool:
    """The incorporeal ignore half of all harm. An attack roll has had that chance already."""
    user, test = user_of(context, activation), activation.current.test
    rolled = (test and test.attack) or activation.ability.trigger is Trigger.ON_HIT
    if rolled or activation.tick or user in (None, target) or not passes_through(user, target, harm.kinds):
        return False
    thrown = roll_die(context.bot_dice, 100)
    if missed := thrown.value <= _INCORPOREAL_CHANCE:
        context.add_event(D20Event.PASSES_THROUGH, target)
    context.add_event(D20Event.MISS_CHANCE, target, amount=_INCORPOREAL_CHANCE, roll=summed([thrown]))
    return missed


def _harm(
    context: ActionContext,
    activation: Activation,
    target: Combatant,
    harm: Harm,
    tested: TestResult,
    dice: Dice,
) -> bool:
    user = user_of(context, activation)
    energy = next(filter(ENERGIES.__contains__, harm.kinds), "")
    physical = not energy and set(harm.kinds) - {Quality.SUBDUAL} and not activation.ability.is_magic
    reductions = (
        against_weapon(target, Weapon("", traits=harm.kinds)) if physical else against_energy(target, energy)
    )
    if activation.ability.area and Trait.SWARM in target.sheet.traits:
        reductions.insert(0, Scale(Trait.SWARM, times=3, over=2, secret=target.npc))
    part = DamagePart(
        [(harm.amount.dice, "")] * (2 if tested is TestResult.CRITICAL else 1),
        protections=[Scale(Reason.SAVED, over=2 if tested is TestResult.RESISTED else 1), *reductions],
        kinds=harm.kinds,
    )
    by_npc = bool(user and user.npc) and "d" in harm.amount.dice
    roll = part.roll(dice, secret=by_npc)
    if not activation.tick or "d" in harm.amount.dice:
        context.add_event(CoreEvent.DAMAGE_ROLL, target, roll=roll, npc_dice=by_npc)
    taken = take_hit(
        context,
        target,
        [RolledDamage(roll, harm.kinds)],
        user,
        subdual=Quality.SUBDUAL in harm.kinds,
        tick=activation.label if activation.tick else "",
    )
    return bool(taken or not roll.total)
