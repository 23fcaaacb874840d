"""Spells, which are the users' own data, and other harm that a save may lessen."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.d20.damage import against_energy
from combat.d20.economy import objection, spend
from combat.d20.health import heal, inflict, wound
from combat.d20.opportunity import drop_guard
from combat.d20.stats import declared, saving_throw
from combat.d20.strike import cover_on_the_map
from combat.d20.terms import Effort, Harm, Quality, Save
from combat.d20.vocabulary import ENERGIES
from combat.d20.weapons import reach
from combat.d20.words import Reason, Shelter
from combat.engine.actions import Cast, Damage
from combat.engine.combatant import Combatant, Status
from combat.engine.effects import of_spell
from combat.engine.engagement import set_upon
from combat.engine.events import Core
from combat.engine.gear import find_spell, spell_targets
from combat.engine.ground import survey
from combat.engine.play import Play
from combat.engine.pools import roll_amount
from combat.engine.rolls import Modifier, Roll, Scale, Throw, follow, summed, throw, total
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
    if effort != Effort.FREE and (awaits := drop_guard(play, caster)):
        play.hold(replace(action, who=caster.id), awaits)
        return
    spend(play, caster, effort)
    for target in filter(caster.opposes, targets):
        set_upon(play, caster, target, melee=False)
    play.note(Core.CASTS, caster, text=spell.name)
    rolled = (
        [*throw(spell.damage, play.dice, secret=caster.npc), *declared(play, action)] if spell.damage else []
    )
    for target in targets:
        _affect(play, spell, rolled, target, cover or cover_on_the_map(ground, caster, target), caster)


def outside_damage(play: Play, action: Damage) -> None:
    """A trap or a fall: rolled once, with a save for half if one is named."""
    if action.location:
        raise play.no_such_rule()
    if bool(action.save) != (action.dc is not None):
        raise Refusal(_("Give `save` and `dc` together."))
    victims = play.own_targets(action.target)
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
    if cover is Shelter.TOTAL or target.has(Status.DEAD):
        play.note(Core.UNAFFECTED, target, what=cover if cover is Shelter.TOTAL else Status.DEAD)
        return
    saved: bool | None = False
    if spell.defence and spell.dc is not None:
        secret = bool(caster and caster.npc)
        saved = saving_throw(play, target, Save(spell.defence), spell.dc, cover, secret_dc=secret)
    if rolled and (saved is None or spell.kind == Harm.HEALING):
        play.note(Core.AMOUNT, target, roll=summed(rolled))
    if saved is None or (saved and not spell.half):  # a save that is rolled at the table is settled there
        return
    if rolled and spell.kind == Harm.HEALING:
        heal(play, target, max(0, total(rolled)))
    elif rolled:
        taken = [*[Scale(Reason.SAVED, over=2)] * saved, *against_energy(target, spell.kind)]
        amount = follow(total(rolled), taken)
        play.note(Core.DAMAGE_ROLL, target, roll=Roll(amount, (*rolled, *taken)))
        wound(play, target, amount, caster, subdual=spell.kind == Quality.SUBDUAL)
    if (spell.condition or spell.rounds) and not (saved or target.out):
        inflict(play, target, of_spell(play, spell, caster))
