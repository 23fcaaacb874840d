"""An encounter that the GM sets up once, and loads when it is wanted."""

from combat.engine.actions import Load, PreparedNpc
from combat.engine.context import ActionContext
from combat.engine.map.routes import standing
from combat.engine.map.setup import face_the_enemy, set_board
from combat.engine.roster.joining import NO_PLACE, add_combatant, add_to_order, require_room
from combat.engine.roster.naming import numbered, rename_hidden_namesakes, taken_names
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.engine.turns.initiative import turn_groups
from combat.grid.board import Body
from combat.grid.placing import fits
from combat.names import fold


def prepare_encounter(fight: Fight) -> Load:
    """An action that adds this fight's map and its NPCs, unhurt and without their initiative."""
    npcs = turn_groups(
        [c for _key, c in sorted(fight.combatants.items(), key=lambda item: abs(item[0])) if c.npc]
    )
    prepared = (
        PreparedNpc(
            c.name,
            c.sheet,
            c.side,
            c.group,
            turn,
            c.hidden,
            c.initiative_bonus,
            c.choices,
            c.at,
            c.facing,
            c.facing_set,
            c.real_name,
        )
        for turn, members in enumerate(npcs)
        for c in members
    )
    return Load(npcs=tuple(prepared), board=fight.board)


def load(context: ActionContext, action: Load) -> None:
    if action.npcs:
        require_room(context, len(action.npcs))
    if action.board:
        set_board(context, action.board)
    turns: dict[int, list[Combatant]] = {}
    taken = {hidden: taken_names(context, hidden=hidden) for hidden in (False, True)}
    for npc in sorted(action.npcs, key=lambda npc: npc.hidden):
        name = npc.name
        if fold(name) in taken[npc.hidden]:
            [name] = numbered(npc.group or name, 1, taken[npc.hidden] | {fold(npc.group)} - {""})
        for names in taken.values():
            names.add(fold(name))
        rename_hidden_namesakes(context, [] if npc.hidden else [name])
        combatant = Combatant(
            0,
            name,
            NO_PLACE,
            npc.side,
            None,
            npc.group,
            npc.hidden,
            real_name=npc.real_name,
            initiative_bonus=npc.initiative_bonus,
            sheet=npc.sheet,
            choices=npc.choices,
        )
        add_combatant(context, combatant)
        _place_token(context.fight, combatant, npc)
        turns.setdefault(npc.turn, []).append(combatant)
    add_to_order(context, list(turns.values()))
    face_the_enemy(context, *(combatant for members in turns.values() for combatant in members))


def _place_token(fight: Fight, combatant: Combatant, npc: PreparedNpc) -> None:
    """Puts the NPC on its saved square, unless somebody has taken it."""
    if fight.board and npc.at:
        others = [body for _other, body in standing(fight)]
        combatant.at = npc.at if fits(fight.board, Body(npc.at, combatant.size), others) else None
        combatant.facing, combatant.facing_set = npc.facing, npc.facing_set
