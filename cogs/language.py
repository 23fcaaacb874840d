"""Writes phrases and the names of commands in the reader's language."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

import discord
from babel.numbers import format_decimal
from discord import app_commands

from cogs.text import Markup, escape, one_line
from combat.text import Phrase, Term, Text
from combat.translation import ENGLISH, LANGUAGES, catalogue

COMMAND, OPTION = "command", "option"  # the contexts that names are translated in
TOP_LEVEL = "top-level command"  # for a command that is named like a subcommand, but means something else
_CODES = {locale: code for locale in discord.Locale if (code := locale.value.partition("-")[0]) in LANGUAGES}
# Spans that hold no name are matched too, or the words between two of them would be taken for a span.
_CODE_SPAN = re.compile(r"`(/?)([a-z_ ]+)`|`[^`]*`")


class Language:
    """Turns text into one language, with one game's words where the games differ."""

    def __init__(self, code: str, game: str) -> None:
        self.code = code
        self._catalogue = catalogue(code, game)
        self.gettext = cache(self._gettext)
        self._plural = lru_cache(maxsize=256)(self._catalogue.ngettext)

    def __call__(self, words: Text) -> str:
        """As markdown, with users' own text escaped."""
        return self._render(words, escape)

    def plain(self, words: Text) -> str:
        """For labels, choices and footers, which show text as it is."""
        return self._render(words, one_line)

    def decimal(self, number: float) -> Markup:
        return Markup(format_decimal(number, "0.0", locale=self.code))

    def name(self, context: str, name: str) -> str:
        return self._catalogue.pgettext(context, name)

    def command(self, name: str, *, top_level: bool) -> str:
        own = self.name(TOP_LEVEL, name) if top_level else name
        return self.name(COMMAND, name) if own == name else own

    def _render(self, words: Text, protect: Callable[[str], str]) -> str:
        if isinstance(words, Phrase):
            message, blanks, plural = words.message, words.blanks, words.plural
            template = self.gettext(message) if plural is None else self._plural(message, plural, blanks["n"])
            if not blanks:
                return template
            used = {key: self._render(blank, protect) for key, blank in blanks.items() if key in template}
            return template.format_map(used)
        if isinstance(words, str):
            if isinstance(words, Markup):
                return words
            return self.gettext(words) if isinstance(words, Term) else protect(words)
        if isinstance(words, int):
            return str(words).replace("-", "−")
        return ", ".join([self._render(each, protect) for each in words])

    def _gettext(self, message: str) -> str:
        return _CODE_SPAN.sub(self._localise, self._catalogue.gettext(message))

    def _localise(self, span: re.Match[str]) -> str:
        """Translate a `/command` or an `option`. Catalogues name them in English, to stay in step."""
        slash, names = span.groups()
        if not names:
            return span[0]
        words = (
            self.command(name, top_level=not index) if slash else self.name(OPTION, name)
            for index, name in enumerate(names.split())
        )
        return f"`{slash}{' '.join(words)}`"


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        code = _CODES.get(locale, ENGLISH)
        if code == ENGLISH:
            return None
        reader, kind = language(code), context_of(context.location)
        if kind == COMMAND:
            return reader.command(string.message, top_level=not getattr(context.data, "parent", None))
        return reader.name(kind, string.message) if kind else reader.gettext(string.message)


def context_of(location: app_commands.TranslationContextLocation) -> str | None:
    places = app_commands.TranslationContextLocation
    return {places.command_name: COMMAND, places.group_name: COMMAND, places.parameter_name: OPTION}.get(
        location
    )


def code_of(interaction: discord.Interaction) -> str:
    return _CODES.get(interaction.locale, ENGLISH)


@cache
def language(code: str, game: str = "") -> Language:
    return Language(code, game)
