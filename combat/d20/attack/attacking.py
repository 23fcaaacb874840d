"""The `/attack` action: its weapon, style and target, and its cost."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.d20.attack import opportunity
from combat.d20.attack.charge import cannot_charge, run_charge
from combat.d20.attack.modifiers import AimedBlow
from combat.d20.attack.objections import blow_objection, hindrance, out_of_reach
from combat.d20.attack.resolution import resolve_blow
from combat.d20.attack.weapons import (
    ListedAttack,
    attacks_of,
    default_weapon,
    full_attack_weapons,
    grapple_weapons,
    greatest_range,
    is_dropped,
    is_ranged,
    reach,
    single_attack,
    weapon_reach,
    weapons_of,
)
from combat.d20.checks import declared_modifiers
from combat.d20.events import D20Event
from combat.d20.health.conditions import ATTACKERS_SITUATIONS, incapacity
from combat.d20.manoeuvres.holds import grapplers
from combat.d20.options import Concealment, CoverDegree, Situation, Style
from combat.d20.state import OpenAttack, set_turn_use, turn_use
from combat.d20.turns.economy import (
    OPPORTUNITY,
    UNCOUNTED,
    can_act,
    cannot_act,
    commit_to_full_attack,
    objection,
    spend,
)
from combat.engine.actions import Attack
from combat.engine.attack.form import attack_form
from combat.engine.attack.targets import choose_target, group_targets, spread
from combat.engine.attack.weapons import ammunition, find_weapon, weapon_choice, wield
from combat.engine.context import ActionContext
from combat.engine.map.positions import positions_for
from combat.engine.questions import Menu, NeedsForm, term_options
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.refusals import Refusal
from combat.sheets.abilities.terms import ActionType
from combat.sheets.model import Weapon
from combat.text import Phrase, _

SITUATIONS = (*Situation, *Concealment)
_ONLY_AT_RANGE = (Situation.INTO_MELEE,)


def attack(context: ActionContext, action: Attack) -> None:
    context.refuse_options("location", "luck", "extra")
    style = context.choose(action.style, Style) if action.style else None
    if style is Style.COUP_DE_GRACE:
        context.refuse_options("modifier", using=style)
    if action.form:
        raise _form(context, action)
    if style is Style.OPPORTUNITY or (
        style is None and not action.whole and _is_offered_opportunity(context, action)
    ):
        _attack_of_opportunity(context, action)
        return
    attackers = context.actors(action.who, together=action.together)
    if len(attackers) > 1 or action.chosen:
        _attack_together(context, attackers, style, action)
    elif _next_blow(context, attackers[0], style, action) and action.whole:
        _all_blows(context, attackers[0], context.find(action.target), style, action)


def extra_attack(
    context: ActionContext, attacker: Combatant, targets: Sequence[Combatant], weapon: Weapon
) -> None:
    """One blow that takes no action, at the first of the targets that it can reach. Two rakes make two."""
    limbs = weapon.strikes if weapon in grapple_weapons(attacker) else 1
    for _limb in range(limbs or 1):
        if aimed := extra_blow(context.fight, attacker, targets, weapon):
            resolve_blow(context, aimed, ())


def extra_blow(
    fight: Fight, attacker: Combatant, targets: Sequence[Combatant], weapon: Weapon
) -> AimedBlow | None:
    if attacker.out or incapacity(attacker):
        return None
    listed = _blow_in_progress(fight, attacker, weapon) or single_attack(weapon)
    blows = (AimedBlow(fight, attacker, target, *listed) for target in targets)
    return next((blow for blow in blows if not (blow_objection(blow) or out_of_reach(blow))), None)


def _blow_in_progress(fight: Fight, attacker: Combatant, weapon: Weapon) -> ListedAttack | None:
    """The later blow of a full attack that is being made with this weapon. A cleave takes its bonus."""
    open_attack = turn_use(fight, attacker).attack if fight.acting(attacker) else None
    if not open_attack or weapon != default_weapon(attacker):
        return None
    blows = attacks_of(attacker, weapon, open_attack.style)[open_attack.made :]
    return blows[0] if blows and blows[0].weapon == weapon else None


def _form(context: ActionContext, action: Attack) -> NeedsForm:
    styles = (style for style in Style if style is not Style.OPPORTUNITY)
    covers = term_options("cover", (cover for cover in CoverDegree if cover is not CoverDegree.TOTAL))
    return attack_form(
        context,
        action,
        context.actors(action.who, together=action.together),
        styles,
        Menu(_("Cover"), covers),
        Menu(_("Situation"), term_options("situation", SITUATIONS), most=len(SITUATIONS)),
    )


def _attack_together(
    context: ActionContext, attackers: list[Combatant], style: Style | None, action: Attack
) -> None:
    def reaches(member: Combatant, target: Combatant) -> bool:
        return _can_reach(context, member, target, style, action)

    able = [member for member in attackers if can_act(context.fight, member)] or attackers
    targets = group_targets(context, action, able[0])
    shares = spread(able, targets, reaches)
    for member in able:
        if target := shares.get(member.id):
            standing = (each for each in (target, *targets) if not each.out and reaches(member, each))
            _all_blows(context, member, next(standing, target), style, action)


def _all_blows(
    context: ActionContext, attacker: Combatant, target: Combatant, style: Style | None, action: Attack
) -> None:
    """Makes blows until the action has none left, the target is down, or the ammunition runs out."""
    own = replace(action, who=attacker.id, target=target.id, together=False, chosen=())
    while not (target.out or attacker.out or _is_out_of_ammunition(context, attacker)) and _next_blow(
        context, attacker, style, own
    ):
        pass


def _is_out_of_ammunition(context: ActionContext, attacker: Combatant) -> bool:
    mid_attack = context.fight.progress(attacker).mid_attack
    return mid_attack and ammunition(attacker, default_weapon(attacker)) == 0


def _named_weapon(context: ActionContext, attacker: Combatant, action: Attack) -> Weapon | None:
    return (
        find_weapon(context, attacker, action.weapon, weapons_of(attacker)) if action.weapon != "" else None
    )


def _can_reach(
    context: ActionContext, attacker: Combatant, target: Combatant, style: Style | None, action: Attack
) -> bool:
    weapon = _named_weapon(context, attacker, action) or default_weapon(attacker)
    if held := grapplers(context.fight, attacker):
        return target in held and not hindrance(AimedBlow(context.fight, attacker, target, weapon, None))
    return not positions_for(context.fight, reach).objection(
        attacker, target, _max_distance(attacker, weapon, style)
    )


def _max_distance(attacker: Combatant, weapon: Weapon, style: Style | None) -> int:
    """How far away a target may be, or 0 for no limit."""
    if is_ranged(weapon):
        return greatest_range(weapon)
    return 0 if style is Style.CHARGE else weapon_reach(attacker, weapon)


def cannot_begin(fight: Fight, attacker: Combatant, style: Style) -> Phrase | None:
    if style is Style.CHARGE:
        return cannot_charge(fight, attacker)
    return objection(fight, attacker, ActionType.STANDARD if style is Style.SINGLE else ActionType.FULL)


def _next_blow(context: ActionContext, attacker: Combatant, style: Style | None, action: Attack) -> bool:
    """Makes the open attack's next blow, or begins a new attack. Returns whether more can follow at once."""
    fight = context.fight
    named = _named_weapon(context, attacker, action)
    if open_attack := _continued_attack(fight, attacker, style, named):
        style, weapon = (
            open_attack.style,
            find_weapon(context, attacker, open_attack.weapon, weapons_of(attacker)),
        )
        context.refuse_unless_forced(cannot_act(fight, attacker))
    else:
        style = style or Style.SINGLE
        weapon = named or default_weapon(attacker, melee=style is Style.CHARGE)
        context.refuse_unless_forced(cannot_begin(fight, attacker, style))
    interrupted = turn_use(fight, attacker).attack if context.forced else None
    weapon_menu = None if open_attack else weapon_choice(weapons_of(attacker), weapon)
    target = choose_target(context, action, attacker, weapon_menu)
    listed_attacks = attacks_of(attacker, weapon, style)
    progress = open_attack or OpenAttack(
        style, weapons_of(attacker).index(weapon) + 1, len(listed_attacks) or UNCOUNTED, then=interrupted
    )
    listed_attack = (
        listed_attacks[min(progress.made, len(listed_attacks) - 1)]
        if listed_attacks
        else single_attack(weapon)
    )
    aimed = _aim(context, attacker, target, listed_attack, style, action)
    wield(attacker, weapon)
    if not open_attack and not _pay_for_attack(
        context, aimed, progress, replace(action, who=attacker.id, target=target.id)
    ):
        return False
    context.refuse_unless_forced(out_of_reach(aimed))
    if progress.made == 1 and style is Style.FULL:
        commit_to_full_attack(fight, attacker)
    resolve_blow(context, aimed, declared_modifiers(context, action))
    if not fight.acting(attacker):
        return False
    following = listed_attacks[progress.made + 1 :][:1]
    stopped = (  # by what the blow set off
        attacker.out
        or incapacity(attacker)
        or any(is_dropped(attacker, each.weapon) for each in following)
        or (hindrance(aimed) and not context.forced)
    )
    set_turn_use(fight, attacker, attack=None if stopped else progress.after_blow())
    return progress.left > 1 and bool(listed_attacks) and not stopped


def _continued_attack(
    fight: Fight, attacker: Combatant, style: Style | None, weapon: Weapon | None
) -> OpenAttack | None:
    """The open attack, unless the user asks for another style or weapon."""
    open_attack, weapons = turn_use(fight, attacker).attack, weapons_of(attacker)
    if open_attack is None or style not in (None, open_attack.style):
        return None
    numbers = [
        weapons.index(each) + 1 for each in (full_attack_weapons(attacker, weapon) if weapon else weapons)
    ]
    return open_attack if open_attack.weapon in numbers else None


def _pay_for_attack(context: ActionContext, aimed: AimedBlow, progress: OpenAttack, action: Attack) -> bool:
    """Returns whether the first blow can be rolled now, rather than after attacks of opportunity."""
    attacker = aimed.attacker
    if aimed.style is Style.CHARGE:
        return run_charge(context, aimed, progress, action)
    context.refuse_unless_forced(out_of_reach(aimed))
    if not aimed.melee and (awaits := opportunity.provoke_by_action(context, attacker)):
        context.pause(action, awaits)
        return False
    # Until its second attack, a full attack can still turn out to have been a single one.
    spend(context, attacker, ActionType.FULL if aimed.style is Style.COUP_DE_GRACE else ActionType.STANDARD)
    return True


def _aim(
    context: ActionContext,
    attacker: Combatant,
    target: Combatant,
    listed_attack: ListedAttack,
    style: Style,
    action: Attack,
) -> AimedBlow:
    situation = context.choose_all(action.situation, SITUATIONS)
    cover = context.choose(action.cover, CoverDegree) if action.cover else None
    distance = None if style is Style.CHARGE else action.distance  # a charge's is the length of the run
    aimed = AimedBlow(context.fight, attacker, target, *listed_attack, style, situation, cover, distance)
    if useless := [
        each for each in situation if each in (_ONLY_AT_RANGE if aimed.melee else ATTACKERS_SITUATIONS)
    ]:
        raise Refusal(
            _(
                "{option} does nothing here ({what}). Leave it out.",
                option=useless[0],
                what=listed_attack.weapon.name,
            )
        )
    if style is Style.CHARGE and attacker.at and target.at:
        context.refuse_options("distance", using=_("the map gives the distance"))
    context.refuse_unless_forced(blow_objection(aimed))
    return aimed


def _is_offered_opportunity(context: ActionContext, action: Attack) -> bool:
    """Whether a plain `/attack` matches an offered attack of opportunity, and so counts as taking it."""
    combatants = context.fight.combatants
    return any(
        context.controls(combatants[offer.who])
        and (action.who == "" or combatants[offer.who] in context.find_all(action.who))
        and (action.target == "" or context.find(action.target).id in offer.about)
        for offer in opportunity.offered(context.fight)
    )


def _attack_of_opportunity(context: ActionContext, action: Attack) -> None:
    """Makes one that the bot offered, or one that the players saw provoked and the bot did not."""
    fight, pressed = context.fight, context.decision(OPPORTUNITY)
    offers = [pressed] if pressed else opportunity.offered(fight)
    offered_to = list(filter(context.controls, (fight.combatants[offer.who] for offer in offers)))
    attacker = context.actor(action.who, offered_to or opportunity.possible_attackers(fight))
    context.refuse_unless_forced(opportunity.objection(fight, attacker))
    provokers = [fight.combatants[offer.about[0]] for offer in offers if offer.who == attacker.id]
    if fight.acting(attacker) and not provokers:
        context.refuse_unless_forced(_("An attack of opportunity is made during someone else's turn."))
    provokers = provokers or [
        c for c in fight.actors if c.opposes(attacker) and (context.is_gm or not c.hidden)
    ]
    if action.target == "" and len(provokers) == 1:
        target = provokers[0]
    else:
        target = context.target(action.target, provokers or fight.enemies(attacker))
    if not (fight.acting(target) or target in provokers):
        context.refuse_unless_forced(_("Only whoever is acting can provoke an attack of opportunity."))
    listed_attack = single_attack(
        _named_weapon(context, attacker, action) or default_weapon(attacker, melee=True)
    )
    aimed = _aim(context, attacker, target, listed_attack, Style.OPPORTUNITY, action)
    context.refuse_unless_forced(out_of_reach(aimed))
    opportunity.use_opportunity(context, attacker, target)
    context.add_event(D20Event.SEIZES, attacker)
    resolve_blow(context, aimed, declared_modifiers(context, action))
