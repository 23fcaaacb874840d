"""A whole fight as a file, without its log, its undo history or its links to saved characters."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from combat.engine.state.combatant import Answers
from combat.engine.state.fight import Fight, Turn
from combat.engine.state.game_data import read_game_data
from combat.refusals import Refusal
from combat.service.fights.import_validation import damaged, rehearsal, validated
from combat.service.requests import Request, View
from combat.service.storage.documents import decoder
from combat.service.storage.format_1 import upgrade_fight
from combat.service.workers import FILES
from combat.sheets.importing.importer import MAX_BYTES, check_size
from combat.text import _

FORMAT = "runda-fight"
VERSION = 2
_MOST_INDENTED = 1_000_000  # bytes; indenting makes a file about three times as large


class _Heading(Struct):
    format: str = ""
    version: int | float | str | None = None


class _File(_Heading, kw_only=True):
    fight: Fight


def write_fight(request: Request, view: View) -> bytes:
    fight = view.fight
    if request.user != fight.gm:
        raise Refusal(_("Only the GM can do that."))
    turns = tuple(map(_without_blows, fight.turns))
    if (fight.decisions or turns != fight.turns) and not fight.ended:
        raise Refusal(_("An attack or a question is still open. Export the fight once that is settled."))
    unlinked = {
        key: replace(combatant, link="", answers=Answers()) for key, combatant in fight.combatants.items()
    }
    fight = replace(
        fight,
        id=0,
        gm=0,
        combatants=unlinked,
        turns=turns,
        decisions=(),
        paused=(),
        last_ended=(0, 0),
        departures={},
    )
    data = msgspec.json.encode(_File(FORMAT, VERSION, fight=fight))
    if len(data) > _MOST_INDENTED:
        return data
    readable = msgspec.json.format(data) + b"\n"
    return readable if len(readable) <= MAX_BYTES else data


async def read_fight(data: bytes) -> Fight:
    check_size(len(data))
    fight = await FILES.run(_read, data)
    turns = rehearsal(fight)
    while await FILES.run(lambda: next(turns, False)):
        pass  # other users' logs and exports get the thread in between
    return fight


def _read(data: bytes) -> Fight:
    try:
        text = data.decode("utf-8-sig")
        heading = msgspec.json.decode(text, type=_Heading)
    except (ValueError, RecursionError):
        heading = _Heading()
    if heading.format != FORMAT:
        raise Refusal(_("This is not a whole file from `/combat export`."))
    if heading.version not in (1, VERSION):
        found = str(heading.version)[:40]
        raise Refusal(
            _("This export is of version {found}; I read version {known}.", found=found, known=VERSION)
        )
    try:
        fight = decoder(_File).decode(text).fight if heading.version == VERSION else _read_version_1(text)
    except msgspec.ValidationError as error:
        raise damaged(str(error)) from None
    return validated(fight)


def _read_version_1(text: str) -> Fight:
    try:
        plain = upgrade_fight(msgspec.json.decode(text)["fight"])
    except (AttributeError, LookupError, TypeError, msgspec.DecodeError) as error:  # it may have any shape
        raise damaged(repr(error)) from None
    return msgspec.convert(plain, Fight, str_keys=True, dec_hook=read_game_data)


def _without_blows(turn: Turn) -> Turn:
    """Drops an unfinished attack from the turn, because an import could not validate it."""
    return replace(
        turn,
        progress={
            key: replace(each, use=each.use and each.use.without_attack())
            for key, each in turn.progress.items()
        },
    )
