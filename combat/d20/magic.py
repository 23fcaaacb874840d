"""Casting spells (`/cast`). The spells themselves come from the sheets."""

from msgspec.structs import replace

from combat.d20.attack.damage import against_energy
from combat.d20.attack.modifiers import cover_of
from combat.d20.attack.opportunity import provoke_by_action
from combat.d20.attack.weapons import reach
from combat.d20.checks import declared_modifiers, saving_throw
from combat.d20.health.hit_points import heal, take_damage
from combat.d20.options import CoverDegree, Reason
from combat.d20.sheet.terms import ActionType, DamageType, Quality, Save, Trait
from combat.d20.turns.economy import objection, spend
from combat.engine.actions import Cast
from combat.engine.attack.engagement import begin_attack
from combat.engine.attack.spells import find_spell, spell_targets
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.effects import inflict_spell
from combat.engine.map.positions import positions_for
from combat.engine.rolls import Modifier, Roll, Scale, apply_steps, roll_notation, summed
from combat.engine.state.combatant import Combatant, CoreCondition
from combat.refusals import Refusal
from combat.sheets.model import Spell
from combat.text import _


def cast(context: ActionContext, action: Cast) -> None:
    fight, caster = context.fight, context.actor(action.who)
    spell, positions = find_spell(caster, action.spell), positions_for(fight, reach)
    action_type = spell.casting or ActionType.STANDARD
    context.refuse_unless_forced(objection(fight, caster, action_type))
    targets = spell_targets(context, spell, action)
    cover, added = chosen_cover(context, action.cover, spell), declared_modifiers(context, action)
    if not spell.damage:
        context.refuse_options("modifier", using=spell.name)
    if spell.defence and spell.dc is None:
        raise Refusal(_("{spell} names a save, but no DC. Add one with `/combat edit`.", spell=spell.name))
    for target in targets:
        context.refuse_unless_forced(positions.objection(caster, target, spell.range))
    if action_type != ActionType.FREE and (awaits := provoke_by_action(context, caster)):
        context.pause(replace(action, who=caster.id), awaits)
        return
    spend(context, caster, action_type)
    for target in filter(caster.opposes, targets):
        begin_attack(context, caster, target, melee=False)
    context.add_event(CoreEvent.CASTS, caster, text=spell.name)
    rolled = None
    if spell.damage:
        roll = summed([*roll_notation(spell.damage, context.dice, secret=caster.npc), *added])
        context.add_event(CoreEvent.AMOUNT, caster, roll=roll)
        rolled = roll.total
    for target in targets:
        apply_spell(context, spell, rolled, target, cover or cover_of(positions, caster, target), caster)


def chosen_cover(context: ActionContext, text: str, spell: Spell) -> CoverDegree | None:
    cover = context.choose(text, CoverDegree) if text else None
    if cover is not CoverDegree.TOTAL and spell.defence != Save.REFLEX:
        context.refuse_options("cover", using=_("no Reflex save"))
    return cover


def apply_spell(
    context: ActionContext,
    spell: Spell,
    rolled: int | None,
    target: Combatant,
    cover: CoverDegree | None,
    caster: Combatant | None = None,
) -> None:
    """Rolls the target's save, then applies the rolled damage or healing, and the condition."""
    if cover is CoverDegree.TOTAL or target.has(CoreCondition.DEAD):
        context.add_event(
            CoreEvent.UNAFFECTED, target, what=cover if cover is CoverDegree.TOTAL else CoreCondition.DEAD
        )
        return
    saved: bool | None = False
    if spell.defence and spell.dc is not None:
        secret = bool(caster and caster.npc)
        saved = saving_throw(context, target, Save(spell.defence), spell.dc, cover, secret_dc=secret)
    if saved is None or (saved and not spell.half):  # a save that is rolled at the table is settled there
        return
    if rolled is not None:
        _heal_or_harm(context, spell, rolled, target, caster, saved=saved)
    if (spell.condition or spell.rounds) and not (saved or target.out):
        inflict_spell(context, target, spell, caster)


def _heal_or_harm(
    context: ActionContext,
    spell: Spell,
    rolled: int,
    target: Combatant,
    caster: Combatant | None,
    *,
    saved: bool,
) -> None:
    """Healing harms the undead, and does nothing for a construct."""
    healing = spell.kind == DamageType.HEALING
    if healing and Trait.CONSTRUCT in target.sheet.traits:
        context.add_event(CoreEvent.UNAFFECTED, target, what=spell.name)
    elif healing and Trait.UNDEAD not in target.sheet.traits:
        heal(context, target, max(0, rolled))
    else:
        protections = [Scale(Reason.SAVED, over=2 if saved else 1), *against_energy(target, spell.kind)]
        amount = apply_steps(rolled, protections)
        context.add_event(
            CoreEvent.DAMAGE_ROLL, target, roll=Roll(amount, (Modifier("", rolled), *protections))
        )
        take_damage(context, target, amount, caster, subdual=spell.kind == Quality.SUBDUAL)
