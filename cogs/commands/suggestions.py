"""Autocomplete. It suggests only what is in the user's view of the fight, and takes no lock."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from functools import partial
from typing import Any

import discord
from discord.app_commands import Choice

from cogs.commands.base import RundaCog
from cogs.controls.buttons import MAX_OPTIONS
from cogs.discord_internals import cog_of
from cogs.interactions.request import request_of
from cogs.language import code_of, language
from cogs.text import one_line
from combat.engine.abilities.using import usable_names
from combat.engine.state.combatant import Combatant, Side
from combat.names import fold, suggest
from combat.refusals import Refusal
from combat.service import Request, Service, View
from combat.service.library.sheets import RatedLabel
from combat.service.workers import TURNS
from combat.sheets.rated import RATING
from combat.text import Term, Text, term

Suggest = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]
Candidates = Iterable[tuple[Text, str]]  # what is shown, and what is sent
# The commands that work with no fight, and the option that says on whose sheet.
_BETWEEN_FIGHTS = {
    **dict.fromkeys(("hp", "sta", "effect add", "effect remove"), "target"),
    **dict.fromkeys(("use", "cast", "act"), "who"),
}
_LONGEST = 100
_FEW = 1000  # more candidates than this are searched off the event loop


def _cog_of(interaction: discord.Interaction) -> RundaCog:
    cog = cog_of(interaction)
    assert isinstance(cog, RundaCog)
    return cog


def service_of(interaction: discord.Interaction) -> Service:
    return _cog_of(interaction).service


def rate_limited(find: Suggest) -> Suggest:
    """`options` puts this round every option's autocomplete."""

    async def suggestions(interaction: discord.Interaction, query: str) -> list[Choice[str]]:
        if _cog_of(interaction).dispatcher.suggestion_rate.wait(interaction):
            return []
        return await find(interaction, query)

    return suggestions


def _choice(name: str, value: str) -> Choice[str]:
    return Choice(name=one_line(name).strip() or "?", value=value)  # Discord refuses an empty name


def matching(
    interaction: discord.Interaction,
    query: str,
    candidates: Candidates,
    game: str = "",
    *,
    many: bool = False,
) -> list[Choice[str]]:
    """The candidates that match the query. With `many`, only the last item of a list is completed."""
    reader = language(code_of(interaction), game)
    values = {reader.plain(shown): value for shown, value in candidates}
    earlier, comma, last = (
        query.rpartition(",")
        if many and not any(fold(query) in fold(name) for name in values)
        else ("", "", query)
    )
    lead = f"{earlier}{comma} " if comma else ""
    found = ((lead + name, lead + values[name]) for name in suggest(last[:_LONGEST], values))
    return [_choice(name, value) for name, value in found if max(len(name), len(value)) <= _LONGEST]


def from_service(find: Callable[[Service, Request, str], Awaitable[list[str]]]) -> Suggest:
    async def suggestions(interaction: discord.Interaction, query: str) -> list[Choice[str]]:
        names = await find(service_of(interaction), request_of(interaction), query[:_LONGEST])
        rating = language(code_of(interaction)).plain(term(RATING))
        return [
            _choice(f"{name} · {rating} {name.rating}" if isinstance(name, RatedLabel) else name, str(name))
            for name in list(dict.fromkeys(names))[:MAX_OPTIONS]
        ]

    return suggestions


async def _view(interaction: discord.Interaction) -> View:
    """Of the channel's fight, or else of the saved characters, for a command that works on those."""
    service, request = service_of(interaction), request_of(interaction)
    command = interaction.command.qualified_name if interaction.command else ""
    if command in _BETWEEN_FIGHTS and await service.between_fights.applies(request):
        return await saved_characters_view(interaction, _BETWEEN_FIGHTS[command])
    return await service.view(request)


async def saved_characters_view(interaction: discord.Interaction, option: str) -> View:
    """Of the characters that are named in that option so far, or else of the user's own."""
    names = str(getattr(interaction.namespace, option) or "")[:_LONGEST]
    return await service_of(interaction).between_fights.view(request_of(interaction), names)


def from_fight(find: Callable[[View, discord.Interaction], Candidates], *, many: bool = False) -> Suggest:
    async def suggestions(interaction: discord.Interaction, query: str) -> list[Choice[str]]:
        try:
            view = await _view(interaction)
        except Refusal:
            return []
        candidates = list(find(view, interaction))
        search = partial(matching, interaction, query, candidates, view.fight.ruleset, many=many)
        return await TURNS.run(search) if len(candidates) > _FEW else search()

    return suggestions


def terms(option: str, *, many: bool = False) -> Suggest:
    return from_fight(lambda view, _interaction: _as_terms(view.rules.choices.get(option, ())), many=many)


def fixed(values: Iterable[Term]) -> Suggest:
    return from_fight(lambda _view, _interaction: _as_terms(values))


def _as_terms(values: Iterable[Term]) -> Candidates:
    return ((term, str(term)) for term in values)


def _as_names(names: Iterable[str]) -> Candidates:
    return ((name, str(name)) for name in names)


def _as_candidate(combatant: Combatant) -> tuple[str, str]:
    """The GM finds an NPC by its real name too, and sends its alias."""
    name = str(combatant.name)
    return f"{name} ({combatant.real_name})"[:_LONGEST] if combatant.real_name else name, name


def _own(view: View, interaction: discord.Interaction) -> list[Combatant]:
    fight, user = view.fight, interaction.user.id
    return sorted(
        (c for c in fight.order() if user in (fight.gm, c.owner)), key=lambda c: not fight.acting(c)
    )


def _actor(view: View, interaction: discord.Interaction) -> Combatant | None:
    named = fold(str(interaction.namespace.who or ""))
    return next((c for c in _own(view, interaction) if fold(c.name).startswith(named)), None)


def _likely_targets(view: View, interaction: discord.Interaction) -> list[Combatant]:
    """Everyone, with the enemies who are still in the fight first."""
    actor = _actor(view, interaction)
    return sorted(view.fight.order(), key=lambda c: (c.out, not (actor and c.opposes(actor))))


def _with_groups_and_sides(combatants: list[Combatant]) -> Candidates:
    """Each group comes before its first member, and the sides come last."""
    for combatant in combatants:
        yield from _as_names(filter(None, [combatant.group]))
        yield _as_candidate(combatant)
    for side in dict.fromkeys(combatant.side for combatant in combatants):
        yield Side(side) if side in tuple(Side) else side, str(side)


def _effects(view: View, interaction: discord.Interaction) -> Candidates:
    named = fold(str(interaction.namespace.target or ""))
    bearers = [c for c in view.fight.order() if fold(c.name).startswith(named)] or view.fight.order()
    return ((effect.label, str(effect.name)) for bearer in bearers for effect in bearer.effects)


def _weapons(view: View, interaction: discord.Interaction) -> Candidates:
    actor = _actor(view, interaction)
    return _as_names(weapon.name for weapon in view.rules.weapons_of(actor)) if actor else ()


def _abilities(view: View, interaction: discord.Interaction) -> Candidates:
    """With nobody named, those of all the user's acting combatants, since `/use` finds the one who has it."""
    acting = [] if interaction.namespace.who else list(filter(view.fight.acting, _own(view, interaction)))
    users = acting or filter(None, [_actor(view, interaction)])
    return _as_names(name for user in users for name in usable_names(view.fight, view.rules, user))


anyone = from_fight(lambda view, interaction: map(_as_candidate, _likely_targets(view, interaction)))
any_number = from_fight(
    lambda view, interaction: _with_groups_and_sides(_likely_targets(view, interaction)), many=True
)
own = from_fight(lambda view, interaction: _with_groups_and_sides(_own(view, interaction)), many=True)
sides = from_fight(
    lambda view, _interaction: [
        *_as_terms(Side),
        *_as_names({c.side for c in view.fight.order()} - set(Side)),
    ]
)
conditions = from_fight(lambda view, _interaction: _as_terms(view.rules.health.conditions))
effects = from_fight(_effects)
weapons = from_fight(_weapons)
abilities = from_fight(_abilities)


def _members(*, only_party: bool) -> Suggest:
    async def suggestions(interaction: discord.Interaction, query: str) -> list[Choice[str]]:
        members = await service_of(interaction).parties.reachable(request_of(interaction))
        labels = (member.label for member in members if member.shared or not only_party)
        return matching(interaction, query, _as_names(labels), many=True)

    return suggestions


party, reachable = _members(only_party=True), _members(only_party=False)
characters = from_service(lambda service, request, query: service.characters.suggest(request, query))
creatures = from_service(lambda service, request, query: service.bestiary.suggest(request, query))
encounters = from_service(lambda service, request, query: service.encounters.suggest(request, query))
