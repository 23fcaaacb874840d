"""Taking the action for an ability, and the DCs that come from the sheet."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.d20.abilities.levels import level_now
from combat.d20.attack.opportunity import pop_provoked_damage, provoke_by_action
from combat.d20.attack.weapons import reach
from combat.d20.checks import declared_modifiers, roll_check
from combat.d20.events import D20Event
from combat.d20.health.conditions import HELD
from combat.d20.options import AutomaticCondition, CoverDegree
from combat.d20.sheet.stats import score_modifier
from combat.d20.sheet.terms import Condition, Save, Score, Skill
from combat.d20.turns.economy import objection, spend
from combat.engine.actions import Use
from combat.engine.checks import report_check
from combat.engine.context import ActionContext
from combat.engine.map.positions import positions_for
from combat.engine.state.abilities import Activation
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.refusals import Refusal
from combat.sheets.abilities.model import Ability, Harm, Healing, Test
from combat.sheets.abilities.terms import AbilityKind, ActionType
from combat.text import Phrase, _

_CASTING_SCORES = (Score.INT, Score.WIS, Score.CHA)


def turn_objection(fight: Fight, user: Combatant, ability: Ability, _extra: bool) -> Phrase | None:
    return objection(fight, user, ability.action or ActionType.STANDARD)


def switch_objection(fight: Fight, user: Combatant, ability: Ability, _extra: bool) -> Phrase | None:
    """A trade such as Combat Expertise would be free if it could be made after attacking."""
    if ability.toggle and ability.is_passive and fight.acting(user) and fight.progress(user).attacked:
        return _("{ability} is chosen before attacking.", ability=ability.name)
    return None


def dc(user: Combatant, ability: Ability, test: Test) -> int | None:
    """10 + a spell's level + the casting score's modifier; for any other ability, half the user's level."""
    numbers = user.sheet.numbers
    if ability.slot is not None and ability.kind is AbilityKind.ITEM and not test.dc_from:
        return 10 + ability.slot + ability.slot // 2  # its maker had the lowest score that could cast it
    if ability.slot is not None:
        highest = max(_CASTING_SCORES, key=lambda score: numbers.get(score, 0))
        return (
            10
            + ability.slot
            + score_modifier(user, Score(test.dc_from or user.sheet.casting_score or highest))
        )
    if test.dc_from:
        return 10 + level_now(user, ability) // 2 + score_modifier(user, Score(test.dc_from))
    raise Refusal(_("{spell} names a save, but no DC. Add one with `/combat edit`.", spell=ability.name))


def chosen_cover(context: ActionContext, text: str, ability: Ability) -> str:
    if not text:
        return ""
    cover = context.choose(text, CoverDegree)
    tests = [part.test for part in ability.parts if part.test]
    if cover != CoverDegree.TOTAL and not any(test.attack or Save.REFLEX in test.against for test in tests):
        context.refuse_options("cover", using=_("no Reflex save"))
    return cover


def take_action(
    context: ActionContext, user: Combatant, ability: Ability, _targets: Sequence[Combatant], action: Use
) -> bool:
    action_type = ability.action or ActionType.STANDARD
    declared_modifiers(context, action)
    chosen_cover(context, action.cover, ability)
    if action.modifier and not _has_a_roll(ability):
        context.refuse_options("modifier", using=ability.name)
    provokes = ability.kind is not AbilityKind.ABILITY and action_type != ActionType.FREE
    if not provokes or _casts_defensively(user, ability):
        pop_provoked_damage(context.fight, user)  # forgets the damage that an earlier action provoked
    elif awaits := provoke_by_action(context, user):
        context.pause(replace(action, who=user.id), awaits)
        return False
    spend(context, user, action_type)
    return True


def _has_a_roll(ability: Ability) -> bool:
    """One of its user's, which a `modifier` could change."""
    tests = any(part.test and (part.test.attack or ability.on_self) for part in ability.parts)
    return tests or any(isinstance(result, Harm | Healing) for result in ability.results)


def activate(
    context: ActionContext, user: Combatant, activation: Activation, action: Use
) -> Activation | None:
    cover = chosen_cover(context, action.cover, activation.ability)
    if not (activation.depth or _concentrates(context, user, activation.ability)):
        context.add_event(D20Event.SPELL_LOST, user)
        return None
    return replace(activation, cover=cover, modifier=action.modifier)


def _casts_defensively(user: Combatant, ability: Ability) -> bool:
    return ability.kind is AbilityKind.SPELL and user.has(AutomaticCondition.CASTING_DEFENSIVELY)


def _concentrates(context: ActionContext, user: Combatant, ability: Ability) -> bool:
    """One check for each distraction. One that is rolled at the table counts as passed."""
    if ability.kind is not AbilityKind.SPELL or ability.action == ActionType.FREE:
        return True
    hurt = pop_provoked_damage(context.fight, user)
    on_guard = _casts_defensively(user, ability) and positions_for(context.fight, reach).melee_enemies(user)
    distractions = (
        (hurt, 10 + hurt),
        (user.has(*HELD), 20),
        (user.has(Condition.ENTANGLED), 15),
        (on_guard, 15),
    )
    for applies, base in distractions:
        if applies:
            roll = roll_check(user, Skill.CONCENTRATION, context.dice)
            needed = base + (ability.slot or 0)
            if report_check(context, user, Skill.CONCENTRATION, roll, needed, secret_dc=user.npc) is False:
                return False
    return True
