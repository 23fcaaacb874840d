"""Spells and signs, which are the users' own data."""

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
from combat.witcher.attack.fumbles import note_fumble
from combat.witcher.attack.on_hit import DiceSources
from combat.witcher.attack.resolution import take_effect
from combat.witcher.attack.sight import vantage
from combat.witcher.attack.weapons import reach
from combat.witcher.defence.defending import deliver
from combat.witcher.events import WitcherEvent
from combat.witcher.health.hit_points import inflict, injure
from combat.witcher.options import Delivery
from combat.witcher.sheet.stats import base, declared, fumble, roll_check
from combat.witcher.sheet.terms import Condition, DamageType, Defence, OtherStat, Rolls, Skill
from combat.witcher.state import Cost, RolledBlow, counts_of, set_counts
from combat.witcher.turns.ambush import noticed
from combat.witcher.turns.economy import EXTRA_STA, objection, spend

_OVEREXERTION = 5
_FAILS_FROM = 7
_BACKLASH: dict[str, Condition] = {
    DamageType.EARTH: Condition.STUNNED,
    DamageType.FIRE: Condition.BURNING,
    DamageType.WATER: Condition.FROZEN,
}


def cost(caster: Combatant, spell: Spell) -> int:
    """A focus lowers it, never below 1."""
    return spell.cost and max(1, spell.cost - caster.sheet.numbers.get(OtherStat.FOCUS, 0))


def castable(caster: Combatant, spell: Spell, *, extra: bool) -> bool:
    return caster.sta.has_at_least(_in_all(caster, spell, extra=extra))


def cast(context: ActionContext, action: Cast) -> None:
    fight, caster, positions = context.fight, context.actor(action.who), positions_for(context.fight, reach)
    context.refuse_unless_forced(objection(fight, caster, Cost.ACTION, extra=action.extra, attack=True))
    spell = find_spell(caster, action.spell)
    if not castable(caster, spell, extra=action.extra):
        needs, sta = _in_all(caster, spell, extra=action.extra), caster.sta.value
        context.refuse_unless_forced(
            _("That costs {cost} STA; {name} has {sta}.", cost=needs, name=caster.name, sta=sta)
        )
    targets = spell_targets(context, spell, action)
    enemies = list(filter(caster.opposes, targets))
    # Only a spell at an enemy can be the attack of an opening or a fast draw, and then at one who is unaware.
    context.refuse_unless_forced(
        objection(fight, caster, Cost.ACTION, extra=action.extra, attack=bool(enemies))
    )
    if enemies and all(noticed(fight, caster, enemy) for enemy in enemies):
        context.refuse_unless_forced(noticed(fight, caster, enemies[0]))
    for target in targets:
        context.refuse_unless_forced(positions.objection(caster, target, spell.range))
    if not spell.damage:
        context.refuse_options("cover", using=spell.name)
    cover = context.choose(action.cover, Cover) if action.cover else ""
    edges = {enemy.id: vantage(fight, caster, enemy) for enemy in enemies}  # before the caster turns
    for enemy in enemies:
        begin_attack(context, caster, enemy, melee=False)
    spend(context, caster, Cost.ACTION, extra=action.extra)
    if (score := _weave(context, caster, spell, action)) is None:
        return
    for target in targets:
        shelter = cover or positions.cover(caster, target) or ""
        if _resisted(spell):
            total = _against(context, caster, target, score, edges.get(target.id, []))
            blow = RolledBlow(Delivery.SPELL, total, spell=spell, cover=shelter)
            deliver(context, caster, target, blow, keep_faces=len(targets) == 1)
        else:
            take_effect(
                context, caster, target, spell, shelter, DiceSources(context.dice, context.target_dice)
            )


def _resisted(spell: Spell) -> bool:
    return spell.defence not in ("", Defence.NONE)


def _in_all(caster: Combatant, spell: Spell, *, extra: bool) -> int:
    return cost(caster, spell) + (EXTRA_STA if extra else 0)


def _weave(context: ActionContext, caster: Combatant, spell: Spell, action: Cast) -> int | None:
    """The casting check and its price. `None` if the spell fails."""
    families = [Rolls.ATTACK] if _resisted(spell) else []
    modifiers = [*base(caster, Skill.SPELL_CASTING, *families), *declared(context, caster, action)]
    roll = roll_check(caster, modifiers, context.dice)
    context.add_event(CoreEvent.CASTS, caster, text=spell.name)
    context.add_event(CoreEvent.CHECK, caster, what=Skill.SPELL_CASTING, roll=roll)
    _draw_power(context, caster, cost(caster, spell))
    if slip := fumble(roll):
        note_fumble(context, caster, slip)
        injure(context, caster, slip, context.bot_dice)
    if slip < _FAILS_FROM:
        return roll.total
    context.add_event(WitcherEvent.SPELL_FAILS, caster)
    if spell.kind in _BACKLASH and not caster.out:
        inflict(context, caster, Effect(_BACKLASH[spell.kind]))
    elif spell.kind == DamageType.AIR:
        context.add_event(WitcherEvent.THROWN_BACK, caster)
    return None


def _draw_power(context: ActionContext, caster: Combatant, stamina: int) -> None:
    """Vigor caps the stamina of one round's magic, and each point over it costs HP."""
    if not stamina:
        return
    vigor, drawn = require_number(caster, OtherStat.VIGOR), counts_of(caster).magic + stamina
    set_counts(caster, magic=drawn)
    change_sta(context, caster, -stamina)
    if (over := min(stamina, drawn - vigor)) > 0:
        context.add_event(WitcherEvent.OVEREXERTS, caster, amount=over, secret=True)
        injure(context, caster, over * _OVEREXERTION, context.bot_dice)


def _against(
    context: ActionContext, caster: Combatant, target: Combatant, score: int, edge: list[Modifier]
) -> int:
    """One check serves for every target, and each adds what it failed to see."""
    roll = summed([Modifier(Skill.SPELL_CASTING, score), *edge])
    if edge:
        context.add_event(WitcherEvent.AGAINST, caster, target, roll=roll)
    return max(0, roll.total or 0)
