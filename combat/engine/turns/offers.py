"""The actions that are legal now, to be shown as buttons and menu entries."""

from collections.abc import Iterator
from itertools import islice

from combat.engine import actions
from combat.engine.abilities.offers import ability_offers
from combat.engine.attack.engagement import engaged_with
from combat.engine.map.doors import OPEN_DOOR, SHUT_DOOR, usable_doors
from combat.engine.map.movement import CLOSE_IN, FACE, behind
from combat.engine.map.starting_places import unplaced
from combat.engine.questions import DecisionKind
from combat.engine.ruleset import Offer, Prominence, Ruleset
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.engine.turns.blue_button import blue_button
from combat.engine.turns.flow import blocking_decisions
from combat.grid.doors import is_open
from combat.grid.notation import cell_name
from combat.text import _, term

_MOST_DOORS = _MOST_STOPS = 3
_FEW_ABILITIES = 3


def offers(fight: Fight, rules: Ruleset, *, more: bool = True) -> list[Offer]:
    """Given the players' view of a fight, these reveal no secrets. The first is the blue button.

    `more` adds the More menu's offers.
    """
    if fight.ended:
        return []
    found = [blue_button(fight, rules), *_questions(fight)]
    if not any(decision.binding for decision in fight.decisions):
        found += rules.turns.offers(fight, more)
        if fight.actors and not blocking_decisions(fight):
            found += ability_offers(fight, rules, rules.next_to_act(fight, fight.actors))
        if more or fight.board:
            found += _movement(fight, rules)
        found += (*_damage(fight), *_doors(fight, rules), *_auto(fight, more), *_flow(fight, more))
    if more:
        found += _bookkeeping(fight)
    # The same action can be offered twice, and Discord refuses two buttons that are alike.
    distinct: dict[tuple[int, actions.AnyAction], Offer] = {}
    for offer in found:
        distinct.setdefault((offer.serial, offer.action), offer)
    return list(distinct.values())


def unless_crowded(actor: Combatant) -> Prominence:
    """For a button that gives way to a player's many abilities. An NPC's card must not tell of those."""
    chosen = (ability for ability in actor.sheet.abilities if not (ability.trigger or ability.toggle))
    crowded = not actor.npc and any(islice(chosen, _FEW_ABILITIES, None))
    return Prominence.MORE if crowded else Prominence.SHOWN


def _questions(fight: Fight) -> Iterator[Offer]:
    for decision in fight.decisions:
        who = fight.combatants[decision.who]
        if decision.kind == DecisionKind.NUMBER:
            label = _("Enter {number}", number=term(decision.what))
            yield Offer(label, actions.Supply(), decision.serial, Prominence.SHOWN, who)
        elif decision.kind == DecisionKind.NOTICED:
            yield Offer(_("Say who noticed"), actions.Noticed(), decision.serial, Prominence.SHOWN)
            yield Offer(_("Nobody noticed"), actions.Noticed(who=()), decision.serial, Prominence.SHOWN)


def _movement(fight: Fight, rules: Ruleset) -> Iterator[Offer]:
    if fight.board and fight.actors and not blocking_decisions(fight):
        actor = rules.next_to_act(fight, fight.actors)
        if rules.turns.can_act(fight, actor) and behind(fight, actor, rules.movement.cone(actor)):
            yield Offer(
                _("Turn to face…"),
                actions.Move(who=actor.id, to=FACE),
                fight.turn_serial,
                Prominence.SHOWN,
                actor,
            )
    movers = [actor for actor in fight.actors if rules.movement.move_distance(fight, actor) != 0]
    if not movers or blocking_decisions(fight):
        return
    mover = rules.next_to_act(fight, movers)
    together = len(movers) > 1 and fight.begun
    if mover.at:
        closing = (
            actions.Move(to=CLOSE_IN, together=True) if together else actions.Move(who=mover.id, to=CLOSE_IN)
        )
        yield Offer(
            _("All close with…") if together else _("Close with…"),
            closing,
            fight.turn_serial,
            Prominence.SHOWN,
            mover,
        )
        going = actions.Move(who="" if together else mover.id, together=together)
        yield Offer(_("Move to…"), going, fight.turn_serial, Prominence.SHOWN, mover)
        return
    yield Offer(_("Engage…"), actions.Engage(), fight.turn_serial, whose=mover)
    if engaged_with(fight, mover):
        yield Offer(_("Disengage"), actions.Disengage(who=mover.id), fight.turn_serial, whose=mover)


def _auto(fight: Fight, more: bool) -> Iterator[Offer]:
    """On an NPC's turn, an unseen one too. For a player it is in the menu."""
    if not (fight.turn and fight.begun) or blocking_decisions(fight):
        return
    actor = next(iter(fight.actors), None)
    prominence = Prominence.SHOWN if actor is None or actor.npc or actor.auto else Prominence.MORE
    yield Offer(_("Auto turn"), actions.AutoPlay(), fight.turn_serial, prominence, actor)
    if not more:
        return
    for combatant in islice((each for each in fight.combatants.values() if each.auto), _MOST_STOPS):
        label = _("Stop playing {name}", name=combatant.name)
        yield Offer(label, actions.AutoPlay(who=combatant.id, always=False), 0, whose=combatant)
    if actor and not actor.auto:
        label = _("Always play {name}", name=actor.name)
        yield Offer(label, actions.AutoPlay(who=actor.id, always=True), 0, whose=actor)


def _damage(fight: Fight) -> Iterator[Offer]:
    """On the card after an attack by or on a player's combatant who has no sheet to roll with."""
    for actor in fight.actors:
        attacked = [
            fight.combatants[key] for key in fight.progress(actor).attacked if key in fight.combatants
        ]
        if attacked and any(
            not (each.npc or each.sheet.weapons or each.sheet.abilities) for each in (actor, *attacked)
        ):
            yield Offer(_("Damage…"), actions.Damage(form=True), fight.turn_serial, Prominence.SHOWN)
            return


def _doors(fight: Fight, rules: Ruleset) -> Iterator[Offer]:
    if not (board := fight.board) or blocking_decisions(fight):
        return
    for actor, cell in islice(usable_doors(fight, rules, board), _MOST_DOORS):
        name = cell_name(cell)
        if is_open(board, cell):
            label, way = _("Shut the door at {cell}", cell=name), SHUT_DOOR
        else:
            label, way = _("Open the door at {cell}", cell=name), OPEN_DOOR
        yield Offer(
            label, actions.Move(who=actor.id, door=name, to=way), fight.turn_serial, Prominence.SHOWN, actor
        )


def _flow(fight: Fight, more: bool) -> Iterator[Offer]:
    if (in_lobby := not (fight.begun or fight.turn)) or more:
        prominence = Prominence.SHOWN if in_lobby else Prominence.MORE
        yield Offer(_("Join"), actions.Join(), 0, prominence)
        yield Offer(_("Add NPC"), actions.AddNpc(group=None), 0, prominence)
    if unplaced(fight):
        yield Offer(_("Place everyone"), actions.PlaceTokens(), 0, Prominence.SHOWN)
    sides = () if fight.begun else {combatant.side for combatant in fight.combatants.values()}
    if len(sides) > 1 and not (fight.turn and fight.turn.progress):
        yield Offer(_("Ambush"), actions.Ambush(), fight.turn_serial, Prominence.SHOWN)
    if blocking_decisions(fight):
        yield Offer(_("Give the default answers"), actions.Next(), fight.turn_serial)
    elif not fight.begun:
        yield Offer(_("Begin"), actions.Next(), fight.turn_serial, Prominence.SHOWN)
    elif fight.turn:
        yield Offer(_("End turn"), actions.Next(), fight.turn_serial, Prominence.SHOWN)


def _bookkeeping(fight: Fight) -> Iterator[Offer]:
    if fight.combatants:
        yield Offer(_("Damage…"), actions.Damage(form=True), 0)
        yield Offer(_("Change HP…"), actions.ChangePool(), 0)
        yield Offer(_("Add an effect…"), actions.AddEffect(), 0)
        yield Offer(_("Edit…"), actions.Edit(), 0)
        yield Offer(_("Remove from the fight…"), actions.Remove(), 0)
    if not all(combatant.npc for combatant in fight.combatants.values()):
        yield Offer(_("Away, or back"), actions.Away(), 0)
    if any(combatant.effects for combatant in fight.combatants.values()):
        yield Offer(_("End an effect…"), actions.RemoveEffect(), 0)
    yield Offer(_("Situation for the whole fight…"), actions.Configure(form=True), 0)
    yield Offer(_("Undo"), actions.Undo(), 0)
    yield Offer(_("Redo"), actions.Redo(), 0)
    yield Offer(_("End the fight"), actions.End(), 0)
