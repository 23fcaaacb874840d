"""A user's own abilities, which any of their sheets can name."""

from collections.abc import Mapping, Sequence

from combat.names import fold, pick, suggest
from combat.refusals import OutOfDate, Refusal
from combat.rulesets import RULESETS
from combat.service.library.base import Library, LibraryKey, Owner, labelled
from combat.service.requests import Request
from combat.service.storage.documents import SavedAbility
from combat.service.workers import TURNS
from combat.sheets.abilities.model import Ability
from combat.sheets.grammar.abilities.lines import built_in, built_in_names
from combat.sheets.model import NO_SHEET, Part, Sheet
from combat.sheets.parts import read_part
from combat.text import _


class AbilityLibrary(Library[SavedAbility]):
    async def by_name(self, request: Request, ruleset: str) -> Mapping[str, Ability]:
        """As `read_sheet` takes them. The names are cached, so a user who has none costs no query."""
        if not (await self.names(request))[ruleset]:
            return {}
        return {fold(each.name): each.ability for each in await self.all(request, ruleset)}

    async def read(self, request: Request, ruleset: str, text: str) -> list[SavedAbility]:
        """A built-in's name is refused, since it would change every sheet that names it when next edited."""
        vocabulary = RULESETS[ruleset].vocabulary
        sheet = read_part(text, Part.ABILITIES, NO_SHEET, vocabulary, await self.by_name(request, ruleset))
        if not sheet.abilities or sheet != Sheet(abilities=sheet.abilities):
            example = vocabulary.examples[Part.ABILITIES]
            raise Refusal(_("Only abilities can be saved here. Example: {example}", example=example))
        for ability in sheet.abilities:
            if built_in(ability.name, vocabulary):
                raise Refusal(_("“{name}” is built in. Give your own another name.", name=ability.name))
        return [SavedAbility(name=each.name, ruleset=ruleset, ability=each) for each in sheet.abilities]

    async def known_names(self, request: Request, games: Sequence[str]) -> dict[str, list[str]]:
        """By ruleset: the user's own, and then the built-in ones."""
        own = await self.names(request)
        return {game: [*own[game], *_built_in_names(request, game)] for game in games}

    async def suggest_known(self, request: Request, query: str, games: Sequence[str]) -> list[str]:
        return await TURNS.run(suggest, query, await self._known_labels(request, games))

    async def find_known(self, request: Request, query: str, games: Sequence[str]) -> SavedAbility:
        unknown = _("No built-in or saved ability is called “{name}”.", name=query[:100])
        found = await TURNS.run(pick, query, await self._known_labels(request, games), unknown)
        return await self.known_at(request, LibraryKey.of(*found))

    async def known_at(self, request: Request, library_key: LibraryKey) -> SavedAbility:
        if saved := await self.get(Owner.of(request), library_key):
            return saved
        game = library_key.ruleset
        for name in _built_in_names(request, game):
            if LibraryKey.of(game, name) == library_key and (
                ability := built_in(name, RULESETS[game].vocabulary)
            ):
                return SavedAbility(name=name, ruleset=game, ability=ability)
        raise OutOfDate

    async def _known_labels(self, request: Request, games: Sequence[str]) -> dict[str, tuple[str, str]]:
        return labelled(await self.known_names(request, games))


def is_built_in(item: SavedAbility) -> bool:
    return item.ability == built_in(item.name, RULESETS[item.ruleset].vocabulary)


def _built_in_names(request: Request, ruleset: str) -> list[str]:
    return sorted(built_in_names(RULESETS[ruleset].vocabulary, request.language), key=str.casefold)
