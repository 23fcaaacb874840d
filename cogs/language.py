"""Phrases into English, Russian and Swedish. The catalogues are compiled in memory."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO

import discord
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal
from discord import app_commands

from cogs.text import Markup, escape
from combat.text import Phrase, Term, Text

LANGUAGES = {"en": "English", "ru": "Русский", "sv": "Svenska"}
COMMAND, OPTION = "command", "option"  # the contexts that names are translated in
_CODES = {discord.Locale.russian: "ru", discord.Locale.swedish: "sv"}
_CODE_SPAN = re.compile(r"`(/?)([a-z_ ]+)`")


class Language:
    """A word that both games use is translated as the fight's own game has it."""

    def __init__(self, code: str, game: str) -> None:
        self.code = code
        areas = _catalogues(code)
        self._areas = sorted(areas.items(), key=lambda area: not (game and area[0].startswith(game)))
        self.gettext = cache(self._gettext)
        self._plural = lru_cache(maxsize=256)(self._ngettext)

    def __call__(self, words: Text) -> str:
        """As markdown."""
        return self._render(words, escape)

    def plain(self, words: Text) -> str:
        """For labels, choices and footers, which show text as it is."""
        return self._render(words, str)

    def decimal(self, number: float) -> Markup:
        return Markup(format_decimal(number, "0.0", locale=self.code))

    def name(self, context: str, name: str) -> str:
        return self._first(name, lambda area: area.pgettext(context, name))

    def _render(self, words: Text, protect: Callable[[str], str]) -> str:
        if isinstance(words, Phrase):
            message, blanks, plural = words
            template = self.gettext(message) if plural is None else self._plural(message, plural, blanks["n"])
            if not blanks:
                return template
            return template.format_map({key: self._render(blank, protect) for key, blank in blanks.items()})
        if isinstance(words, str):
            if isinstance(words, Markup):
                return words
            return self.gettext(words) if isinstance(words, Term) else protect(words)
        if isinstance(words, int):
            return str(words).replace("-", "−")
        return ", ".join([self._render(each, protect) for each in words])

    def _gettext(self, message: str) -> str:
        return _CODE_SPAN.sub(self._localise, self._first(message, lambda area: area.gettext(message)))

    def _ngettext(self, singular: str, plural: str, n: object) -> str:
        assert isinstance(n, int)
        return self._first(singular if n == 1 else plural, lambda area: area.ngettext(singular, plural, n))

    def _first(self, english: str, look_up: Callable[[NullTranslations], str]) -> str:
        return next((found for _name, area in self._areas if (found := look_up(area)) != english), english)

    def _localise(self, span: re.Match[str]) -> str:
        """Catalogues name commands and options in English, so that they can't drift from the real names."""
        slash, names = span.groups()
        return f"`{slash}{' '.join(self.name(COMMAND if slash else OPTION, name) for name in names.split())}`"


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if locale not in _CODES:
            return None
        reader, kind = language(_CODES[locale]), context_of(context.location)
        return reader.name(kind, string.message) if kind else reader.gettext(string.message)


def context_of(location: app_commands.TranslationContextLocation) -> str | None:
    places = app_commands.TranslationContextLocation
    return {places.command_name: COMMAND, places.group_name: COMMAND, places.parameter_name: OPTION}.get(
        location
    )


def code_of(interaction: discord.Interaction) -> str:
    return _CODES.get(interaction.locale, "en")


@cache
def language(code: str, game: str = "") -> Language:
    return Language(code, game)


@lru_cache(maxsize=2048)
def spellings(term: str) -> tuple[str, ...]:
    """Every translation of a term, so that what a card shows can also be typed."""
    found = (area.gettext(term) for code in LANGUAGES for area in _catalogues(code).values())
    return tuple(dict.fromkeys(word for word in found if word != term))


def sources(code: str) -> Iterator[tuple[str, Catalog]]:
    folder = files(__package__) / "locales" / code
    for source in sorted(folder.iterdir(), key=lambda each: each.name) if folder.is_dir() else ():
        yield source.name.removesuffix(".po"), read_po(BytesIO(source.read_bytes()), locale=code)


@cache
def _catalogues(code: str) -> dict[str, NullTranslations]:
    compiled: dict[str, NullTranslations] = {}
    for area, catalogue in sources(code):
        write_mo(buffer := BytesIO(), catalogue, use_fuzzy=True)
        compiled[area] = GNUTranslations(BytesIO(buffer.getvalue()))
    return compiled
