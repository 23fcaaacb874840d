"""Taking the action for an ability, its STA and Vigor, the user's roll, and upkeep."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.engine.abilities.results import push
from combat.engine.actions import Use
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.pools import change_sta
from combat.engine.questions import Choice, NeedsChoice, require_number
from combat.engine.rolls import total
from combat.engine.state.abilities import Activation, Ongoing
from combat.engine.state.combatant import Combatant, Effect
from combat.engine.state.fight import Fight
from combat.grid.board import STEPS, Cover
from combat.sheets.abilities.model import Ability, Harm, Inflict, Test
from combat.sheets.abilities.terms import AbilityKind, ActionType
from combat.text import Phrase, Text, _
from combat.witcher.attack.fumbles import report_fumble
from combat.witcher.checks import declared_modifiers, fumble_margin, roll_check, skill_modifiers
from combat.witcher.events import WitcherEvent
from combat.witcher.health.hit_points import inflict, take_damage
from combat.witcher.options import Save
from combat.witcher.sheet.terms import Condition, DamageType, Defence, OtherStat, Rolls, Skill
from combat.witcher.state import Cost, counts_of, set_counts
from combat.witcher.turns.ambush import opening_objection
from combat.witcher.turns.economy import EXTRA_STA, objection, spend

_HP_PER_POINT_OVER_VIGOR = 5
_FAILING_FUMBLE = 7  # the least margin at which a spell fails
_THROWN_BACK = 2  # metres
_COSTS: dict[str, Cost] = {
    ActionType.FREE: Cost.FREE,
    ActionType.MOVE: Cost.MOVE,
    ActionType.FULL: Cost.WHOLE,
}
_BACKLASH: dict[str, Condition] = {
    DamageType.EARTH: Condition.STUNNED,
    DamageType.FIRE: Condition.BURNING,
    DamageType.WATER: Condition.FROZEN,
}


def stamina_cost(user: Combatant, ability: Ability) -> int:
    """The least that it can cost. A focus lowers a spell's cost, but never below 1."""
    cost = ability.power[0] if ability.power and ability.paid_power else ability.cost
    if not cost or ability.kind is not AbilityKind.SPELL:
        return cost
    return max(1, cost - user.sheet.numbers.get(OtherStat.FOCUS, 0))


def turn_objection(fight: Fight, user: Combatant, ability: Ability, extra: bool) -> Phrase | None:
    return objection(fight, user, _COSTS.get(ability.action, Cost.ACTION), extra=extra, attack=True)


def price_objection(fight: Fight, user: Combatant, ability: Ability, extra: bool) -> Phrase | None:
    if not user.sta.has_at_least(cost := stamina_cost(user, ability) + EXTRA_STA * extra):
        return _("That costs {cost} STA; {name} has {sta}.", cost=cost, name=user.name, sta=user.sta.value)
    kept = (each.ability for each in fight.ongoing if each.user == user.id and each.ability.upkeep)
    if ability.kind is AbilityKind.SPELL and (other := next(kept, None)):
        return _(
            "{name} is keeping up {ability}, and can cast nothing else. A `power` of 0 ends it.",
            name=user.name,
            ability=other.name,
        )
    return _shield_stands(user, ability) if ability.on_self else None


def price_note(user: Combatant, ability: Ability) -> Text:
    """A sheet that lacks Vigor is asked for it when the spell is cast."""
    counts = (
        ability.kind is AbilityKind.SPELL and not ability.toggle and OtherStat.VIGOR in user.sheet.numbers
    )
    if counts and (over := _over_vigor(user, stamina_cost(user, ability))):
        return _("over Vigor: {hp} HP", hp=over * _HP_PER_POINT_OVER_VIGOR)
    return ""


def _shield_stands(target: Combatant, ability: Ability) -> Phrase | None:
    names = {result.condition for result in ability.results if isinstance(result, Inflict)}
    if shield := next((effect for effect in target.effects if effect.pool and effect.name in names), None):
        return _("{name}'s {shield} still stands.", name=target.name, shield=shield.label)
    return None


def take_action(
    context: ActionContext, user: Combatant, ability: Ability, targets: Sequence[Combatant], action: Use
) -> bool:
    fight, cost = context.fight, _COSTS.get(ability.action, Cost.ACTION)
    enemies = list(filter(user.opposes, targets))
    # An ambush's opening and a fast draw need an attack, which an ability is only if it targets an enemy.
    context.refuse_unless_forced(objection(fight, user, cost, extra=action.extra, attack=bool(enemies)))
    if enemies and all(opening_objection(fight, user, enemy) for enemy in enemies):
        context.refuse_unless_forced(opening_objection(fight, user, enemies[0]))
    for target in targets:
        context.refuse_unless_forced(_shield_stands(target, ability))
    if not any(isinstance(result, Harm) for result in ability.results):
        context.refuse_options("cover", using=ability.name)
    if not (_skill_rolled(ability) or _is_own_check(ability)):
        context.refuse_options("modifier", "luck", using=ability.name)
    if not (action.confirmed or action.force) and (warning := _warning(user, ability, action)):
        raise NeedsChoice(warning, Choice("confirmed", [(_("Use it anyway"), True)]))
    spend(context, user, cost, extra=action.extra)
    return True


def _warning(user: Combatant, ability: Ability, action: Use) -> Phrase | None:
    """What the user has to confirm: going over Vigor, or spending the last STA."""
    cost = stamina_cost(user, ability)
    if ability.kind is AbilityKind.SPELL and (over := _over_vigor(user, cost)):
        return _(
            "That is {over} over {name}'s Vigor this round. It costs {hp} HP, and its element strikes back.",
            over=over,
            name=user.name,
            hp=over * _HP_PER_POINT_OVER_VIGOR,
        )
    if cost and not user.sta.has_at_least((whole := cost + EXTRA_STA * action.extra) + 1):
        return _(
            "That costs {cost} STA, and {name} has {sta}. At 0, they are exhausted.",
            cost=whole,
            name=user.name,
            sta=user.sta.value,
        )
    return None


def is_opposed(test: Test | None) -> bool:
    """Whether the target has to beat the user's roll."""
    return bool(test and test.dc is None and set(test.against) - {Defence.NONE, Save.STUN})


def _skill_rolled(ability: Ability) -> Skill | None:
    tests = [part.test for part in ability.parts if part.test]
    if named := next((test.attack for test in tests if test.attack), None):
        return Skill(named)
    if ability.kind is AbilityKind.SPELL:
        return Skill.SPELL_CASTING
    return Skill.ATHLETICS if any(map(is_opposed, tests)) and not ability.on_self else None


def _is_own_check(ability: Ability) -> bool:
    """Whether the user is the one who is tested, as when breaking free of a web."""
    return ability.on_self and any(part.test for part in ability.parts)


def activate(
    context: ActionContext, user: Combatant, activation: Activation, action: Use
) -> Activation | None:
    """One roll meets every target's defence."""
    ability, is_spell = activation.ability, activation.ability.kind is AbilityKind.SPELL
    added, roll = declared_modifiers(context, user, action), None
    if skill := _skill_rolled(ability):
        families = [Rolls.ATTACK] if any(is_opposed(part.test) for part in ability.parts) else []
        roll = roll_check(user, [*skill_modifiers(user, skill, *families), *added], context.dice)
        context.add_event(CoreEvent.CHECK, user, what=skill, roll=roll)
    overexerted = _pay_stamina(context, user, stamina_cost(user, ability), magic=is_spell)
    if fumbled_by := fumble_margin(roll) if roll else 0:
        report_fumble(context, user, fumbled_by)
    if is_spell and fumbled_by:
        take_damage(context, user, fumbled_by, context.bot_dice)
    if fails := is_spell and fumbled_by >= _FAILING_FUMBLE:
        context.add_event(WitcherEvent.SPELL_FAILS, user)
    if fails or overexerted:
        _backlash(context, user, ability)
    cover = context.choose(action.cover, Cover) if action.cover else ""
    rolled = replace(activation, total=roll and roll.total, cover=cover, modifier=0 if roll else total(added))
    return None if fails else rolled


def _over_vigor(caster: Combatant, stamina: int) -> int:
    if not stamina:
        return 0
    return max(0, min(stamina, counts_of(caster).magic + stamina - require_number(caster, OtherStat.VIGOR)))


def _pay_stamina(context: ActionContext, user: Combatant, stamina: int, *, magic: bool) -> bool:
    """Each point above Vigor that is spent on magic in one round also costs HP. Returns whether any was."""
    over = _over_vigor(user, stamina) if magic else 0
    if stamina:
        set_counts(user, magic=counts_of(user).magic + (stamina if magic else 0))
        change_sta(context, user, -stamina)
    if over:
        context.add_event(WitcherEvent.OVEREXERTS, user, amount=over, secret=True)
        take_damage(context, user, over * _HP_PER_POINT_OVER_VIGOR, context.bot_dice)
    return over > 0


def _backlash(context: ActionContext, caster: Combatant, ability: Ability) -> None:
    natures = (nature for part in ability.parts for nature in part.natures)
    kinds = (kind for result in ability.results if isinstance(result, Harm) for kind in result.kinds)
    element = next((each for each in (*natures, *kinds) if each in _BACKLASH or each == DamageType.AIR), None)
    if element == DamageType.AIR:
        step = STEPS[caster.facing]
        in_front = caster.at and (caster.at[0] + step[0], caster.at[1] + step[1])
        push(context, caster, in_front, _THROWN_BACK, None)
    elif element and not caster.out:
        inflict(context, caster, Effect(_BACKLASH[element]))


def pay_upkeep(context: ActionContext, user: Combatant, ongoing: Ongoing) -> bool:
    """Nobody is asked, so it is not paid if it would take the last STA or go over Vigor."""
    ability, is_spell = ongoing.ability, ongoing.ability.kind is AbilityKind.SPELL
    if not user.sta.has_at_least(ability.upkeep + 1) or (is_spell and _over_vigor(user, ability.upkeep)):
        return False
    context.add_event(CoreEvent.KEEPS_UP, user, text=ability.name)
    _pay_stamina(context, user, ability.upkeep, magic=is_spell)
    return True
