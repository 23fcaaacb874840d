"""Spells, which are the users' own data, and other harm that a save may lessen."""

from msgspec.structs import replace

from combat.d20.attack.damage import against_energy
from combat.d20.attack.modifiers import cover_of
from combat.d20.attack.opportunity import drop_guard
from combat.d20.attack.weapons import reach
from combat.d20.health.hit_points import heal, wound
from combat.d20.options import Reason, Shelter
from combat.d20.sheet.stats import declared, saving_throw
from combat.d20.sheet.terms import Effort, Harm, Quality, Save, Trait
from combat.d20.sheet.vocabulary import ENERGIES
from combat.d20.turns.economy import objection, spend
from combat.engine.actions import Cast, Damage
from combat.engine.attack.engagement import set_upon
from combat.engine.attack.spells import find_spell, spell_targets
from combat.engine.context import Play
from combat.engine.events import Core
from combat.engine.health.effects import inflict_spell
from combat.engine.health.pools import one_kind, read_kinds, roll_amount
from combat.engine.map.positions import survey
from combat.engine.rolls import Modifier, Roll, Scale, follow, summed, throw, total
from combat.engine.state.combatant import Combatant, Status
from combat.refusals import Refusal
from combat.sheets.model import Spell
from combat.text import _

DAMAGE_KINDS = (*(kind for kind in Harm if kind in ENERGIES), Quality.SUBDUAL)


def cast(play: Play, action: Cast) -> None:
    fight, caster = play.fight, play.actor(action.who)
    spell, ground = find_spell(caster, action.spell), survey(fight, reach)
    effort = spell.casting or Effort.STANDARD
    play.forbid(objection(fight, caster, effort))
    targets = spell_targets(play, spell, action)
    cover, added = _cover(play, action.cover, spell), declared(play, action)
    if not spell.damage:
        play.refuse_options("modifier", using=spell.name)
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
    rolled = None
    if spell.damage:
        roll = summed([*throw(spell.damage, play.dice, secret=caster.npc), *added])
        play.note(Core.AMOUNT, caster, roll=roll)
        rolled = roll.total
    for target in targets:
        _affect(play, spell, rolled, target, cover or cover_of(ground, caster, target), caster)


def outside_damage(play: Play, action: Damage) -> None:
    """A trap or a fall: rolled once, with a save for half if one is named."""
    play.refuse_options("location")
    if bool(action.save) != (action.dc is not None):
        raise Refusal(_("Give `save` and `dc` together."))
    victims, ground = play.own_victims(action.target), survey(play.fight, reach)
    kind = one_kind(read_kinds(play, action.amount, action.kind, DAMAGE_KINDS))
    harm = Spell(
        "", defence=play.choose(action.save, Save) if action.save else "", dc=action.dc, kind=kind, half=True
    )
    cover, rolled = _cover(play, action.cover, harm), total(roll_amount(play, action.amount, victims))
    for victim in victims:
        _affect(play, harm, rolled, victim, cover or cover_of(ground, None, victim))


def _cover(play: Play, typed: str, spell: Spell) -> Shelter | None:
    cover = play.choose(typed, Shelter) if typed else None
    if cover is not Shelter.TOTAL and spell.defence != Save.REFLEX:
        play.refuse_options("cover", using=_("no Reflex save"))
    return cover


def _affect(
    play: Play,
    spell: Spell,
    rolled: int | None,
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
    if saved is None or (saved and not spell.half):  # a save that is rolled at the table is settled there
        return
    if rolled is not None:
        _heal_or_harm(play, spell, rolled, target, caster, saved=saved)
    if (spell.condition or spell.rounds) and not (saved or target.out):
        inflict_spell(play, target, spell, caster)


def _heal_or_harm(
    play: Play, spell: Spell, rolled: int, target: Combatant, caster: Combatant | None, *, saved: bool
) -> None:
    """Healing harms the undead, and does nothing for a construct."""
    healing = spell.kind == Harm.HEALING
    if healing and Trait.CONSTRUCT in target.sheet.traits:
        play.note(Core.UNAFFECTED, target, what=spell.name)
    elif healing and Trait.UNDEAD not in target.sheet.traits:
        heal(play, target, max(0, rolled))
    else:
        taken = [Scale(Reason.SAVED, over=2 if saved else 1), *against_energy(target, spell.kind)]
        amount = follow(rolled, taken)
        play.note(Core.DAMAGE_ROLL, target, roll=Roll(amount, (Modifier("", rolled), *taken)))
        wound(play, target, amount, caster, subdual=spell.kind == Quality.SUBDUAL)
