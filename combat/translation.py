"""Loads the catalogues in `locales/`, which hold every translation. They are compiled in memory."""

from copy import copy
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

# By the name of the language's folder, which is also the start of Discord's code for it.
LANGUAGES = {"en": "English", "ru": "Русский", "sv": "Svenska"}
ENGLISH = "en"

SPELLINGS = "spellings"  # the file of other ways to type a word; English has only this one

_LOCALES = files("combat") / "locales"


@cache
def catalogue(language: str, game: str = "") -> NullTranslations:
    """All of a language's files. The game's own is searched first, so each game can have its own word."""
    compiled, chain = _compiled(language), NullTranslations()
    for name in sorted(compiled, key=lambda name: name != game):
        chain.add_fallback(copy(compiled[name]))  # a copy has its own fallback, and shares the strings
    return chain


@lru_cache(maxsize=2048)
def translations(term: str) -> tuple[str, ...]:
    """Every translation of a term, so that what a card shows can also be typed."""
    found = (catalogue(code, name).gettext(term) for code in LANGUAGES for name in _compiled(code))
    return tuple(dict.fromkeys(word for word in found if word != term))


def spellings(context: str | None, word: str) -> list[str]:
    """The other ways to type a word, in all languages."""
    return list(_spellings().get((context, word), ()))


def all_forms(context: str, word: str) -> list[str]:
    """The word itself, its translations, and its other spellings."""
    translated = [catalogue(code).pgettext(context, word) for code in LANGUAGES]
    return list(dict.fromkeys(translated + spellings(context, word)))


def file_names(language: str) -> list[str]:
    """The language's files of translations, without `.po`."""
    names = {file.name for file in (_LOCALES / language).iterdir()} - {f"{SPELLINGS}.po"}
    return sorted(name.removesuffix(".po") for name in names if name.endswith(".po"))


def read_file(language: str, name: str) -> Catalog:
    return read_po(BytesIO((_LOCALES / language / f"{name}.po").read_bytes()), locale=language)


@cache
def _compiled(language: str) -> dict[str, GNUTranslations]:
    compiled = {}
    for name in file_names(language):
        write_mo(buffer := BytesIO(), read_file(language, name), use_fuzzy=True)
        compiled[name] = GNUTranslations(BytesIO(buffer.getvalue()))
    return compiled


@cache
def _spellings() -> dict[tuple[str | None, str], list[str]]:
    found: dict[tuple[str | None, str], list[str]] = {}
    for language in LANGUAGES:
        for entry in read_file(language, SPELLINGS):
            if entry.id:
                listed = [each.strip() for each in str(entry.string).split(",")]
                found.setdefault((entry.context, str(entry.id)), []).extend(filter(None, listed))
    return found
