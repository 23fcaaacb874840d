"""The card that shows one combatant in full."""

from itertools import islice

import discord

from cogs.cards.effects import effects
from cogs.cards.embeds import COLOUR, MAX_FIELD
from cogs.cards.tracker import pools
from cogs.language import Language
from cogs.text import clip, escape, paged
from combat.engine.abilities.offers import status_rows
from combat.engine.map.positions import positions_for
from combat.engine.state.combatant import Combatant, Side
from combat.grid.board import DIRECTIONS
from combat.grid.notation import cell_name
from combat.service import View
from combat.sheets.stats import write_sheet
from combat.text import Text, _, term


def combatant_card(reader: Language, view: View, combatant: Combatant) -> discord.Embed:
    fight, rules = view.fight, view.rules
    side = term(combatant.side) if combatant.side in tuple(Side) else combatant.side
    details: list[Text] = [_("Initiative {count} · {side}", count=combatant.place.count, side=side)]
    if combatant.at:
        details.append(
            _(
                "At {cell}, facing {direction}",
                cell=cell_name(combatant.at),
                direction=DIRECTIONS[combatant.facing],
            )
        )
    if enemies := positions_for(fight, rules.movement.reach).melee_enemies(combatant):
        details.append(_("In melee with: {names}", names=[enemy.name for enemy in enemies[:8]]))
    lines = [
        pools(reader, combatant),
        *map(reader, [*details, *rules.health.status_rows(combatant), *status_rows(fight, rules, combatant)]),
    ]
    embed = discord.Embed(
        title=escape(combatant.name), description=clip("\n".join(filter(None, lines)), 1500), colour=COLOUR
    )
    sheet = write_sheet(combatant.sheet, rules.vocabulary, reader.code).splitlines()
    for heading, entries in (
        (_("Effects"), effects(reader, fight, combatant, in_full=True)),
        (_("Sheet"), list(map(escape, sheet))),
    ):
        for index, part in enumerate(islice(paged(entries, MAX_FIELD), 2) if entries else ()):
            embed.add_field(
                name="\N{ZERO WIDTH SPACE}" if index else reader(heading), value=part, inline=False
            )
    return embed
