"""Spells and signs, which are the users' own data."""

from combat.engine.actions import Cast
from combat.engine.checks import judge
from combat.engine.combatant import Combatant, Effect
from combat.engine.encounter import Blow
from combat.engine.engagement import set_upon
from combat.engine.events import Core
from combat.engine.gear import find_spell, spell_targets
from combat.engine.ground import survey
from combat.engine.play import Play
from combat.engine.pools import change_sta
from combat.engine.questions import needed
from combat.engine.rolls import Roll
from combat.grid.board import Cover
from combat.sheets.model import Spell
from combat.witcher.defence import deliver, take_effect
from combat.witcher.economy import EXTRA_PENALTY, EXTRA_STA, Cost, objection, spend
from combat.witcher.health import inflict, injure
from combat.witcher.hits import Dealt
from combat.witcher.stats import base, declared, fumble, roll_check
from combat.witcher.strike import ambush_bonus
from combat.witcher.terms import Ailment, Defence, Figure, Harm, Rolls, Skill
from combat.witcher.upkeep import MAGIC
from combat.witcher.weapons import reach
from combat.witcher.words import Delivery, Told
from combat.words import _

_OVEREXERTION = 5
_FAILS_FROM = 7
_BACKLASH: dict[str, Ailment] = {
    Harm.EARTH: Ailment.STUNNED,
    Harm.FIRE: Ailment.BURNING,
    Harm.WATER: Ailment.FROZEN,
}


def cast(play: Play, action: Cast) -> None:
    fight, caster = play.fight, play.actor(action.who)
    play.forbid(objection(fight, caster, Cost.ACTION, extra=action.extra, attack=True))
    spell = find_spell(caster, action.spell)
    targets, ground = spell_targets(play, spell, action), survey(fight, reach)
    cover = play.choose(action.cover, Cover) if action.cover else ""
    cost = spell.cost and max(1, spell.cost - caster.sheet.numbers.get(Figure.FOCUS, 0))
    if not caster.sta.holds(needs := cost + EXTRA_STA * action.extra):
        play.forbid(
            _("That costs {cost} STA; {name} has {sta}.", cost=needs, name=caster.name, sta=caster.sta.value)
        )
    for target in targets:
        play.forbid(ground.objection(caster, target, spell.range))
    resisted = spell.defence not in ("", Defence.NONE)
    modifiers = [
        *base(caster, Skill.SPELL_CASTING, *[Rolls.ATTACK] * resisted),
        *declared(play, caster, action),
    ]
    for target in filter(caster.opposes, targets):
        set_upon(play, caster, target, melee=False)
    play.note(Core.CASTS, caster, text=spell.name)
    spend(play, caster, Cost.ACTION, extra=action.extra)
    roll = roll_check(caster, [*modifiers, *[EXTRA_PENALTY] * action.extra], play.dice)
    _draw_power(play, caster, cost)
    if not _comes_off(play, caster, spell, roll, resisted=resisted):
        return
    for target in targets:
        total = (roll.total or 0) + ambush_bonus(fight, caster, target).value
        blow = Blow(Delivery.SPELL, total, spell=spell, cover=cover or ground.cover(caster, target) or "")
        if resisted:
            deliver(play, caster, target, blow, keep_faces=len(targets) == 1)
        else:
            take_effect(play, caster, target, blow, Dealt(play.dice, play.target_dice))


def _draw_power(play: Play, caster: Combatant, cost: int) -> None:
    """Vigor caps the stamina of one round's magic, and each point over it costs HP."""
    if not cost:
        return
    vigor, earlier = needed(caster, Figure.VIGOR), caster.tally.get(MAGIC, 0)
    caster.tally[MAGIC] = earlier + cost
    change_sta(play, caster, -cost)
    if over := min(cost, max(0, earlier + cost - vigor)):
        play.note(Told.OVEREXERTS, caster, amount=over, secret=True)
        injure(play, caster, over * _OVEREXERTION, play.chance)


def _comes_off(play: Play, caster: Combatant, spell: Spell, roll: Roll, *, resisted: bool) -> bool:
    if spell.dc is not None and not resisted:
        passed = bool(judge(play, caster, Skill.SPELL_CASTING, roll, spell.dc, secret_dc=caster.npc))
    else:
        play.note(Core.CHECK, caster, what=Skill.SPELL_CASTING, roll=roll)
        passed = True
    if margin := fumble(roll):
        play.note(Told.FUMBLE, caster, amount=margin)
        injure(play, caster, margin, play.chance)
    if margin < _FAILS_FROM:
        return passed
    play.note(Told.SPELL_FAILS, caster)
    if spell.kind in _BACKLASH:
        inflict(play, caster, Effect(_BACKLASH[spell.kind]))
    elif spell.kind == Harm.AIR:
        play.note(Told.THROWN_BACK, caster)
    return False
