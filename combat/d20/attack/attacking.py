"""Attack actions: who attacks whom with what, and what that takes of the turn."""

from msgspec.structs import replace

from combat.d20.attack import opportunity
from combat.d20.attack.charge import cannot_charge, run_up
from combat.d20.attack.modifiers import Strike
from combat.d20.attack.resolution import deliver
from combat.d20.attack.weapons import (
    Swing,
    arms,
    full_attack,
    is_ranged,
    length,
    reach,
    routine,
    single_attack,
    usual,
)
from combat.d20.events import Told
from combat.d20.health.conditions import ATTACKERS_SITUATIONS
from combat.d20.options import Concealment, Shelter, Situation, Style
from combat.d20.sheet.stats import declared
from combat.d20.sheet.terms import Effort
from combat.d20.turns.economy import (
    OPPORTUNITY,
    UNCOUNTED,
    can_act,
    commit_to_full_attack,
    objection,
    spend,
    unable,
)
from combat.engine.actions import Attack
from combat.engine.attack.weapons import find_weapon, weapon_choice, wield
from combat.engine.context import Play
from combat.engine.map.positions import survey
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Encounter, Flurry
from combat.refusals import Refusal
from combat.sheets.model import Weapon
from combat.text import Phrase, _

SITUATIONS = (*Situation, *Concealment)
_AT_RANGE = (Situation.INTO_MELEE,)


def attack(play: Play, action: Attack) -> None:
    play.refuse_options("location", "luck", "extra")
    style = play.choose(action.style, Style) if action.style else None
    if style is Style.COUP_DE_GRACE:
        play.refuse_options("modifier", using=style)
    if style is Style.OPPORTUNITY or (style is None and _answers_an_offer(play, action)):
        _seize(play, action)
        return
    attackers = play.actors(action.who, together=action.together)
    if len(attackers) == 1:
        _next_attack(play, attackers[0], style, action)
        return
    able = [member for member in attackers if can_act(play.fight, member)] or attackers
    target = play.target(action.target, play.fight.enemies(able[0]))
    for member in [each for each in able if _can_reach(play, each, target, style, action)] or able:
        own = replace(action, who=member.id, target=target.id, together=False)
        while not target.out and _next_attack(play, member, style, own):
            pass


def _named_weapon(play: Play, attacker: Combatant, action: Attack) -> Weapon | None:
    return find_weapon(play, attacker, action.weapon, arms(attacker)) if action.weapon != "" else None


def _can_reach(
    play: Play, attacker: Combatant, target: Combatant, style: Style | None, action: Attack
) -> bool:
    weapon = _named_weapon(play, attacker, action) or usual(attacker)
    return not survey(play.fight, reach).objection(attacker, target, _limit(attacker, weapon, style))


def _limit(attacker: Combatant, weapon: Weapon, style: Style | None) -> int:
    return 0 if is_ranged(weapon) or style is Style.CHARGE else length(attacker, weapon)


def cannot_begin(fight: Encounter, attacker: Combatant, style: Style) -> Phrase | None:
    if style is Style.CHARGE:
        return cannot_charge(fight, attacker)
    return objection(fight, attacker, Effort.STANDARD if style is Style.SINGLE else Effort.FULL)


def _next_attack(play: Play, attacker: Combatant, style: Style | None, action: Attack) -> bool:
    """The next attack of the action in hand, or the first of a new one. Whether more can follow at once."""
    fight = play.fight
    named = _named_weapon(play, attacker, action)
    if flurry := _in_progress(fight, attacker, style, named):
        style, weapon = Style(flurry.style), find_weapon(play, attacker, flurry.weapon, arms(attacker))
        play.forbid(unable(fight, attacker))
    else:
        style = style or Style.SINGLE
        weapon = named or usual(attacker, melee=style is Style.CHARGE)
        play.forbid(cannot_begin(fight, attacker, style))
    kept = fight.progress(attacker).flurry if play.forced else None
    beside = None if flurry else weapon_choice(arms(attacker), weapon)
    limit = _limit(attacker, weapon, style)
    target = play.target(action.target, survey(fight, reach).targets(attacker, limit), beside)
    swings = full_attack(attacker, weapon) if style is Style.FULL else [single_attack(weapon)]
    blows = flurry or Flurry(style, arms(attacker).index(weapon) + 1, len(swings) or UNCOUNTED, then=kept)
    swing = swings[min(blows.made, len(swings) - 1)] if swings else single_attack(weapon)
    strike = _aim(play, attacker, target, swing, style, action)
    wield(attacker, weapon)
    if not flurry and not _begin(play, strike, blows, replace(action, who=attacker.id, target=target.id)):
        return False
    play.forbid(strike.out_of_reach())
    if blows.made == 1:
        commit_to_full_attack(fight, attacker)
    deliver(play, strike, declared(play, action))
    if not fight.acting(attacker):
        return False
    fight.record(attacker, flurry=blows.after_blow())
    return blows.left > 1 and bool(swings)


def _in_progress(
    fight: Encounter, attacker: Combatant, style: Style | None, weapon: Weapon | None
) -> Flurry | None:
    """The action that has attacks left, unless another style or weapon is asked for."""
    flurry, weapons = fight.progress(attacker).flurry, arms(attacker)
    if flurry is None or style not in (None, flurry.style):
        return None
    numbers = [weapons.index(each) + 1 for each in (routine(attacker, weapon) if weapon else weapons)]
    return flurry if flurry.weapon in numbers else None


def _begin(play: Play, strike: Strike, blows: Flurry, action: Attack) -> bool:
    """Pays for an action. Whether its first attack can be rolled now, or has to wait for an answer."""
    attacker = strike.attacker
    if strike.style is Style.CHARGE:
        return run_up(play, strike, blows, action)
    play.forbid(strike.out_of_reach())
    if not strike.melee and (awaits := opportunity.drop_guard(play, attacker)):
        play.hold(action, awaits)
        return False
    # Until its second attack, a full attack can still turn out to have been a single one.
    spend(play, attacker, Effort.FULL if strike.style is Style.COUP_DE_GRACE else Effort.STANDARD)
    return True


def _aim(
    play: Play, attacker: Combatant, target: Combatant, swing: Swing, style: Style, action: Attack
) -> Strike:
    situation = play.choose_all(action.situation, SITUATIONS)
    cover = play.choose(action.cover, Shelter) if action.cover else None
    distance = None if style is Style.CHARGE else action.distance  # there it is the length of the run
    strike = Strike(play.fight, attacker, target, *swing, style, situation, cover, distance)
    if useless := [
        each for each in situation if each in (_AT_RANGE if strike.melee else ATTACKERS_SITUATIONS)
    ]:
        raise Refusal(
            _("{option} does nothing here ({what}). Leave it out.", option=useless[0], what=swing.weapon.name)
        )
    if style is Style.CHARGE and attacker.at and target.at:
        play.refuse_options("distance", using=_("the map gives the distance"))
    play.forbid(strike.objection())
    return strike


def _answers_an_offer(play: Play, action: Attack) -> bool:
    """A plain `/attack` on the provoker, from one who has been offered an attack of opportunity, is that."""
    combatants = play.fight.combatants
    return any(
        play.controls(combatants[offer.who])
        and (action.who == "" or combatants[offer.who] in play.find_all(action.who))
        and (action.target == "" or play.find(action.target).id in offer.about)
        for offer in opportunity.offered(play.fight)
    )


def _seize(play: Play, action: Attack) -> None:
    """An attack of opportunity: one that was offered, or one for a provocation that only the table saw."""
    fight, pressed = play.fight, play.decision(OPPORTUNITY)
    offers = [pressed] if pressed else opportunity.offered(fight)
    invited = list(filter(play.controls, (fight.combatants[offer.who] for offer in offers)))
    attacker = play.actor(action.who, invited or opportunity.on_guard(fight))
    play.forbid(opportunity.objection(fight, attacker))
    provokers = [fight.combatants[offer.about[0]] for offer in offers if offer.who == attacker.id]
    if fight.acting(attacker) and not provokers:
        play.forbid(_("An attack of opportunity is made during someone else's turn."))
    provokers = provokers or [c for c in fight.actors if c.opposes(attacker) and (play.is_gm or not c.hidden)]
    if action.target == "" and len(provokers) == 1:
        target = provokers[0]
    else:
        target = play.target(action.target, provokers or fight.enemies(attacker))
    if not (fight.acting(target) or target in provokers):
        play.forbid(_("Only whoever is acting can provoke an attack of opportunity."))
    swing = single_attack(_named_weapon(play, attacker, action) or usual(attacker, melee=True))
    strike = _aim(play, attacker, target, swing, Style.OPPORTUNITY, action)
    play.forbid(strike.out_of_reach())
    opportunity.take(play, attacker, target)
    play.note(Told.SEIZES, attacker)
    deliver(play, strike, declared(play, action))
