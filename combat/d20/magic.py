"""Spells, which are the users' own data, and other harm that a save may lessen."""

from collections.abc import Sequence

from combat.d20.damage import ENERGIES, Portion, against_energy
from combat.d20.economy import objection, spend
from combat.d20.health import heal, inflict, wound
from combat.d20.opportunity import provoke
from combat.d20.stats import declared, saving_throw
from combat.d20.strike import reach
from combat.d20.terms import Effort, Harm, Quality, Save
from combat.d20.words import Reason, Shelter
from combat.engine.actions import Cast, Damage
from combat.engine.combatant import Combatant
from combat.engine.effects import lasting
from combat.engine.engagement import set_upon
from combat.engine.events import Core
from combat.engine.gear import find_spell, spell_targets
from combat.engine.ground import survey
from combat.engine.play import Play
from combat.engine.pools import roll_amount
from combat.engine.rolls import Modifier, Scale, Throw, summed, throw, total
from combat.sheets.model import Spell
from combat.words import Refusal, _

DAMAGE_KINDS = (*(kind for kind in Harm if kind in ENERGIES), Quality.SUBDUAL)


def cast(play: Play, action: Cast) -> None:
    fight, caster = play.fight, play.actor(action.who)
    spell, ground = find_spell(caster, action.spell), survey(fight, reach)
    effort = spell.casting or Effort.STANDARD
    play.forbid(objection(fight, caster, effort))
    targets = spell_targets(play, spell, action)
    cover = play.choose(action.cover, Shelter) if action.cover else None
    if spell.defence and spell.dc is None:
        raise Refusal(_("{spell} names a save, but no DC. Add one with `/combat edit`.", spell=spell.name))
    for target in targets:
        play.forbid(ground.objection(caster, target, spell.range))
    if effort != Effort.FREE and (awaits := provoke(play, caster)):
        play.hold(action, awaits)
        return
    spend(play, caster, effort)
    for target in filter(caster.opposes, targets):
        set_upon(play, caster, target, melee=False)
    play.note(Core.CASTS, caster, text=spell.name)
    rolled = (
        [*throw(spell.damage, play.dice, secret=caster.npc), *declared(play, action)] if spell.damage else []
    )
    for target in targets:
        _affect(
            play,
            spell,
            rolled,
            target,
            cover or (Shelter.HALF if ground.cover(caster, target) else None),
            caster,
        )


def outside_damage(play: Play, action: Damage) -> None:
    """A trap or a fall: rolled once, with a save for half if one is named."""
    if action.location:
        raise Refusal(_("{game} has no such rule.", game=play.rules.title))
    if bool(action.save) != (action.dc is not None):
        raise Refusal(_("Give `save` and `dc` together."))
    victims = play.targets(action.target)
    for victim in victims:
        play.require_control(victim)
    kind = play.choose(action.kind, DAMAGE_KINDS) if action.kind else ""
    harm = Spell(
        "", defence=play.choose(action.save, Save) if action.save else "", dc=action.dc, kind=kind, half=True
    )
    rolled = roll_amount(play, action.amount)
    for victim in victims:
        _affect(play, harm, rolled, victim, play.choose(action.cover, Shelter) if action.cover else None)


def _affect(
    play: Play,
    spell: Spell,
    rolled: Sequence[Throw | Modifier],
    target: Combatant,
    cover: Shelter | None,
    caster: Combatant | None = None,
) -> None:
    saved: bool | None = False
    if cover is Shelter.TOTAL:
        play.note(Core.UNAFFECTED, target, what=cover)
        return
    if spell.defence and spell.dc is not None:
        saved = saving_throw(
            play, target, Save(spell.defence), spell.dc, cover, secret_dc=bool(caster and caster.npc)
        )
    if rolled and (saved is None or spell.kind == Harm.HEALING):
        play.note(Core.AMOUNT, target, roll=summed(rolled))
    if saved is None or (saved and not spell.half):
        return
    if rolled and spell.kind == Harm.HEALING:
        heal(play, target, max(0, total(rolled)))
    elif rolled:
        halved = [Scale(Reason.SAVED, over=2)] if saved else []
        roll = Portion((), taken=[*halved, *against_energy(target, spell.kind)]).result(rolled)
        play.note(Core.DAMAGE_ROLL, target, roll=roll)
        wound(play, target, roll.total or 0, caster, subdual=spell.kind == Quality.SUBDUAL)
    if (spell.condition or spell.rounds) and not (saved or target.out):
        inflict(play, target, lasting(play, spell.condition or spell.name, spell.rounds, caster))
