"""Notes, in the source's own words."""

import re
from typing import NamedTuple

from combat.names import visible
from combat.sheets.importing.html_text import html_text
from combat.sheets.importing.long_text import no_deadline
from combat.witcher.importers.foundry.json_value import JsonValue

_LONGEST_HTML = 10_000  # what is looked at of one field
_MOST_TEXT = 1_000_000  # with merged cells written out
# Foundry's links and rolls: `@UUID[…]{Shown}` and `[[/r 1d6]]`.
_LINK = re.compile(r"@\w{1,20}\[[^\[\]]*+\]\{([^{}]*+)\}|\[\[(?:/\w++ )?([^\[\]]*+)\]\]")


class Note(NamedTuple):
    name: str
    figures: tuple[str, ...] = ()
    prose: tuple[JsonValue, ...] = ()
    stands_alone: bool = True  # no ability has its name

    @property
    def has_prose(self) -> bool:
        return any(each.text for each in self.prose)

    @property
    def short(self) -> str:
        """Without the prose. It is empty if it would only repeat an ability's name."""
        return self._written("")

    @property
    def whole(self) -> str:
        texts = (
            html_text(each.value[:_LONGEST_HTML], _MOST_TEXT, no_deadline)
            for each in self.prose
            if isinstance(each.value, str)
        )
        plain = (_tidy(_LINK.sub(lambda link: link[1] or link[2] or "", text)) for text in texts)
        return self._written(" ".join(dict.fromkeys(filter(None, plain))))

    def _written(self, prose: str) -> str:
        figures = ", ".join(each for each in dict.fromkeys(self.figures) if each)
        body = ". ".join(filter(None, (figures, prose)))
        return _tidy(": ".join(filter(None, (self.name, body)))) if body or self.stands_alone else ""


def _tidy(text: str) -> str:
    return " ".join(visible(" ".join(text.split())).split())
