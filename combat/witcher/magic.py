"""Casting spells and signs (`/cast`). The spells themselves come from the sheets."""

from combat.engine.actions import Cast
from combat.engine.attack.engagement import begin_attack
from combat.engine.attack.spells import find_spell, spell_targets
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.pools import change_sta
from combat.engine.map.positions import positions_for
from combat.engine.questions import require_number
from combat.engine.rolls import Modifier, summed
from combat.engine.state.combatant import Combatant, Effect
from combat.grid.board import Cover
from combat.sheets.model import Spell
from combat.text import _
from combat.witcher.attack.fumbles import report_fumble
from combat.witcher.attack.on_hit import DiceSources
from combat.witcher.attack.resolution import apply_spell
from combat.witcher.attack.sight import sight_modifiers
from combat.witcher.attack.weapons import reach
from combat.witcher.checks import declared_modifiers, fumble_margin, roll_check, skill_modifiers
from combat.witcher.defence.defending import ask_or_defend
from combat.witcher.events import WitcherEvent
from combat.witcher.health.hit_points import inflict, take_damage
from combat.witcher.options import Delivery
from combat.witcher.sheet.terms import Condition, DamageType, Defence, OtherStat, Rolls, Skill
from combat.witcher.state import Cost, RolledBlow, counts_of, set_counts
from combat.witcher.turns.ambush import opening_objection
from combat.witcher.turns.economy import EXTRA_STA, objection, spend

_HP_PER_POINT_OVER_VIGOR = 5
_FAILING_FUMBLE = 7
_BACKLASH: dict[str, Condition] = {
    DamageType.EARTH: Condition.STUNNED,
    DamageType.FIRE: Condition.BURNING,
    DamageType.WATER: Condition.FROZEN,
}


def spell_cost(caster: Combatant, spell: Spell) -> int:
    """The spell's STA cost. A focus lowers it, but never below 1."""
    if not spell.cost:
        return 0
    return max(1, spell.cost - caster.sheet.numbers.get(OtherStat.FOCUS, 0))


def castable(caster: Combatant, spell: Spell, *, extra: bool) -> bool:
    return caster.sta.has_at_least(_total_cost(caster, spell, extra=extra))


def cast(context: ActionContext, action: Cast) -> None:
    fight, caster, positions = context.fight, context.actor(action.who), positions_for(context.fight, reach)
    context.refuse_unless_forced(objection(fight, caster, Cost.ACTION, extra=action.extra, attack=True))
    spell = find_spell(caster, action.spell)
    if not castable(caster, spell, extra=action.extra):
        needs, sta = _total_cost(caster, spell, extra=action.extra), caster.sta.value
        context.refuse_unless_forced(
            _("That costs {cost} STA; {name} has {sta}.", cost=needs, name=caster.name, sta=sta)
        )
    targets = spell_targets(context, spell, action)
    enemies = list(filter(caster.opposes, targets))
    # An ambush's opening and a fast draw need an attack, which a spell is only if it targets an enemy.
    context.refuse_unless_forced(
        objection(fight, caster, Cost.ACTION, extra=action.extra, attack=bool(enemies))
    )
    if enemies and all(opening_objection(fight, caster, enemy) for enemy in enemies):
        context.refuse_unless_forced(opening_objection(fight, caster, enemies[0]))
    for target in targets:
        context.refuse_unless_forced(positions.objection(caster, target, spell.range))
    if not spell.damage:
        context.refuse_options("cover", using=spell.name)
    cover = context.choose(action.cover, Cover) if action.cover else ""
    sight = {enemy.id: sight_modifiers(fight, caster, enemy) for enemy in enemies}  # before the caster turns
    for enemy in enemies:
        begin_attack(context, caster, enemy, melee=False)
    spend(context, caster, Cost.ACTION, extra=action.extra)
    if (score := _roll_casting(context, caster, spell, action)) is None:
        return
    for target in targets:
        target_cover = cover or positions.cover(caster, target) or ""
        if _allows_defence(spell):
            total = _total_against(context, caster, target, score, sight.get(target.id, []))
            blow = RolledBlow(Delivery.SPELL, total, spell=spell, cover=target_cover)
            ask_or_defend(context, caster, target, blow, keep_faces=len(targets) == 1)
        else:
            apply_spell(
                context, caster, target, spell, target_cover, DiceSources(context.dice, context.target_dice)
            )


def _allows_defence(spell: Spell) -> bool:
    return spell.defence not in ("", Defence.NONE)


def _total_cost(caster: Combatant, spell: Spell, *, extra: bool) -> int:
    return spell_cost(caster, spell) + (EXTRA_STA if extra else 0)


def _roll_casting(context: ActionContext, caster: Combatant, spell: Spell, action: Cast) -> int | None:
    """Rolls Spell Casting, pays the STA and applies any fumble. Returns the total, or `None` on failure."""
    families = [Rolls.ATTACK] if _allows_defence(spell) else []
    modifiers = [
        *skill_modifiers(caster, Skill.SPELL_CASTING, *families),
        *declared_modifiers(context, caster, action),
    ]
    roll = roll_check(caster, modifiers, context.dice)
    context.add_event(CoreEvent.CASTS, caster, text=spell.name)
    context.add_event(CoreEvent.CHECK, caster, what=Skill.SPELL_CASTING, roll=roll)
    _pay_stamina(context, caster, spell_cost(caster, spell))
    if fumbled_by := fumble_margin(roll):
        report_fumble(context, caster, fumbled_by)
        take_damage(context, caster, fumbled_by, context.bot_dice)
    if fumbled_by < _FAILING_FUMBLE:
        return roll.total
    context.add_event(WitcherEvent.SPELL_FAILS, caster)
    if spell.kind in _BACKLASH and not caster.out:
        inflict(context, caster, Effect(_BACKLASH[spell.kind]))
    elif spell.kind == DamageType.AIR:
        context.add_event(WitcherEvent.THROWN_BACK, caster)
    return None


def _pay_stamina(context: ActionContext, caster: Combatant, stamina: int) -> None:
    """Each point of STA above Vigor that is spent on magic in one round also costs HP."""
    if not stamina:
        return
    vigor, spent = require_number(caster, OtherStat.VIGOR), counts_of(caster).magic + stamina
    set_counts(caster, magic=spent)
    change_sta(context, caster, -stamina)
    if (over := min(stamina, spent - vigor)) > 0:
        context.add_event(WitcherEvent.OVEREXERTS, caster, amount=over, secret=True)
        take_damage(context, caster, over * _HP_PER_POINT_OVER_VIGOR, context.bot_dice)


def _total_against(
    context: ActionContext, caster: Combatant, target: Combatant, score: int, sight: list[Modifier]
) -> int:
    """The one casting total, plus the ambush and sight modifiers against this target."""
    roll = summed([Modifier(Skill.SPELL_CASTING, score), *sight])
    if sight:
        context.add_event(WitcherEvent.AGAINST, caster, target, roll=roll)
    return max(0, roll.total or 0)
