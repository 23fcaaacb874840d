"""Spells and signs, which are the users' own data."""

from combat.engine.actions import Cast
from combat.engine.attack.engagement import set_upon
from combat.engine.attack.spells import find_spell, spell_targets
from combat.engine.context import Play
from combat.engine.events import Core
from combat.engine.health.pools import change_sta
from combat.engine.map.positions import survey
from combat.engine.questions import needed
from combat.engine.rolls import Modifier, summed
from combat.engine.state.combatant import Combatant, Effect
from combat.engine.state.fight import Blow
from combat.grid.board import Cover
from combat.sheets.model import Spell
from combat.text import _
from combat.witcher.attack.fumbles import note_fumble
from combat.witcher.attack.on_hit import Dealt
from combat.witcher.attack.resolution import take_effect
from combat.witcher.attack.sight import vantage
from combat.witcher.attack.weapons import reach
from combat.witcher.defence.defending import deliver
from combat.witcher.events import Told
from combat.witcher.health.hit_points import inflict, injure
from combat.witcher.options import Delivery, Tally
from combat.witcher.sheet.stats import base, declared, fumble, roll_check
from combat.witcher.sheet.terms import Ailment, Defence, Figure, Harm, Rolls, Skill
from combat.witcher.turns.ambush import noticed
from combat.witcher.turns.economy import EXTRA_STA, Cost, objection, spend

_OVEREXERTION = 5
_FAILS_FROM = 7
_BACKLASH: dict[str, Ailment] = {
    Harm.EARTH: Ailment.STUNNED,
    Harm.FIRE: Ailment.BURNING,
    Harm.WATER: Ailment.FROZEN,
}


def cost(caster: Combatant, spell: Spell) -> int:
    """A focus lowers it, never below 1."""
    return spell.cost and max(1, spell.cost - caster.sheet.numbers.get(Figure.FOCUS, 0))


def castable(caster: Combatant, spell: Spell, *, extra: bool) -> bool:
    return caster.sta.holds(_in_all(caster, spell, extra=extra))


def cast(play: Play, action: Cast) -> None:
    fight, caster, ground = play.fight, play.actor(action.who), survey(play.fight, reach)
    play.forbid(objection(fight, caster, Cost.ACTION, extra=action.extra, attack=True))
    spell = find_spell(caster, action.spell)
    if not castable(caster, spell, extra=action.extra):
        needs, sta = _in_all(caster, spell, extra=action.extra), caster.sta.value
        play.forbid(_("That costs {cost} STA; {name} has {sta}.", cost=needs, name=caster.name, sta=sta))
    targets = spell_targets(play, spell, action)
    enemies = list(filter(caster.opposes, targets))
    # Only a spell at an enemy can be the attack of an opening or a fast draw, and then at one who is unaware.
    play.forbid(objection(fight, caster, Cost.ACTION, extra=action.extra, attack=bool(enemies)))
    if enemies and all(noticed(fight, caster, enemy) for enemy in enemies):
        play.forbid(noticed(fight, caster, enemies[0]))
    for target in targets:
        play.forbid(ground.objection(caster, target, spell.range))
    if not spell.damage:
        play.refuse_options("cover", using=spell.name)
    cover = play.choose(action.cover, Cover) if action.cover else ""
    edges = {enemy.id: vantage(fight, caster, enemy) for enemy in enemies}  # before the caster turns
    for enemy in enemies:
        set_upon(play, caster, enemy, melee=False)
    spend(play, caster, Cost.ACTION, extra=action.extra)
    if (score := _weave(play, caster, spell, action)) is None:
        return
    for target in targets:
        shelter = cover or ground.cover(caster, target) or ""
        if _resisted(spell):
            total = _against(play, caster, target, score, edges.get(target.id, []))
            blow = Blow(Delivery.SPELL, total, spell=spell, cover=shelter)
            deliver(play, caster, target, blow, keep_faces=len(targets) == 1)
        else:
            take_effect(play, caster, target, spell, shelter, Dealt(play.dice, play.target_dice))


def _resisted(spell: Spell) -> bool:
    return spell.defence not in ("", Defence.NONE)


def _in_all(caster: Combatant, spell: Spell, *, extra: bool) -> int:
    return cost(caster, spell) + (EXTRA_STA if extra else 0)


def _weave(play: Play, caster: Combatant, spell: Spell, action: Cast) -> int | None:
    """The casting check and its price. `None` if the spell fails."""
    families = [Rolls.ATTACK] if _resisted(spell) else []
    modifiers = [*base(caster, Skill.SPELL_CASTING, *families), *declared(play, caster, action)]
    roll = roll_check(caster, modifiers, play.dice)
    play.note(Core.CASTS, caster, text=spell.name)
    play.note(Core.CHECK, caster, what=Skill.SPELL_CASTING, roll=roll)
    _draw_power(play, caster, cost(caster, spell))
    if slip := fumble(roll):
        note_fumble(play, caster, slip)
        injure(play, caster, slip, play.chance)
    if slip < _FAILS_FROM:
        return roll.total
    play.note(Told.SPELL_FAILS, caster)
    if spell.kind in _BACKLASH and not caster.out:
        inflict(play, caster, Effect(_BACKLASH[spell.kind]))
    elif spell.kind == Harm.AIR:
        play.note(Told.THROWN_BACK, caster)
    return None


def _draw_power(play: Play, caster: Combatant, stamina: int) -> None:
    """Vigor caps the stamina of one round's magic, and each point over it costs HP."""
    if not stamina:
        return
    vigor, drawn = needed(caster, Figure.VIGOR), caster.tally.get(Tally.MAGIC, 0) + stamina
    caster.tally[Tally.MAGIC] = drawn
    change_sta(play, caster, -stamina)
    if (over := min(stamina, drawn - vigor)) > 0:
        play.note(Told.OVEREXERTS, caster, amount=over, secret=True)
        injure(play, caster, over * _OVEREXERTION, play.chance)


def _against(play: Play, caster: Combatant, target: Combatant, score: int, edge: list[Modifier]) -> int:
    """One check serves for every target, and each adds what it failed to see."""
    roll = summed([Modifier(Skill.SPELL_CASTING, score), *edge])
    if edge:
        play.note(Told.AGAINST, caster, target, roll=roll)
    return max(0, roll.total or 0)
