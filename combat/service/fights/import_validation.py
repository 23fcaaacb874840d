"""Checks on an imported fight, which anybody may have edited.

The types bound each value. These checks are for what the types can't say: how the values fit together.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from random import Random

from msgspec import json
from msgspec.structs import replace

from combat.engine.abilities.ongoing import MAX_ONGOING
from combat.engine.actions import Next
from combat.engine.caller import Caller
from combat.engine.health.effects import MAX_EFFECTS
from combat.engine.perform import perform
from combat.engine.questions import Question
from combat.engine.roster.joining import MAX_COMBATANTS
from combat.engine.ruleset import Ruleset
from combat.engine.state.abilities import Ongoing
from combat.engine.state.clock import MAX_ROUND
from combat.engine.state.combatant import Combatant, Effect, Pool
from combat.engine.state.fight import LOBBY, Fight, Turn
from combat.engine.state.game_data import GameData, game_of
from combat.engine.turns.offers import offers
from combat.grid.placing import fits
from combat.names import MAX_NAME, clean, fold
from combat.refusals import Refusal
from combat.rulesets import RULESETS
from combat.service.fights.limits import require_fight_fits
from combat.sheets.abilities.model import MAX_CHANGES, Ability, AbilityPart, Inflict
from combat.sheets.abilities.scaling import scalings
from combat.sheets.importing.json_file import unknown_ruleset
from combat.sheets.model import Sheet
from combat.sheets.stats import validated_sheet
from combat.text import Term, _
from combat.translation import LANGUAGES

Checks = Iterator[tuple[str, object]]  # a field, and whether it is valid

_LONGEST_NAME = MAX_NAME + 8  # room for the numbers of "Ghoul 12"
_REHEARSED_ROUNDS = 2
_TURNS_AT_ONCE = 10


def damaged(cause: str) -> Refusal:
    return Refusal(_("This JSON is damaged: {cause}", cause=cause[:200]))


def validated(fight: Fight) -> Fight:
    if fight.ruleset not in RULESETS:
        raise unknown_ruleset(fight.ruleset, RULESETS)
    rules, terms = RULESETS[fight.ruleset], _terms(Term)
    if fight.round > MAX_ROUND:
        raise Refusal(_("This fight can't be imported: it is past round {limit}.", limit=MAX_ROUND))
    require_fight_fits(len(json.encode(fight)))
    _require("", _fight(fight))
    for key, combatant in fight.combatants.items():
        _require(f"combatants.{key}.", _combatant(combatant, fight, rules, terms))
        combatant.link = ""
    for ongoing in fight.ongoing:
        _require("ongoing.", _ongoing(ongoing, fight, rules))
    for combatant in {json.encode(c.sheet): c for c in fight.combatants.values()}.values():
        try:
            validated_sheet(combatant.sheet, rules.vocabulary)
        except Refusal as refusal:
            raise Refusal(_("{where}: {why}", where=combatant.name, why=refusal.why)) from None
    return replace(fight, gm=0, ended=False, last_ended=(0, 0))


def _require(path: str, checks: Checks) -> None:
    """Stops at the first fault, so that a check can rely on those before it."""
    for field, valid in checks:
        if not valid:
            raise Refusal(_("This fight can't be imported: “{field}” is not valid.", field=path + field))


def _fight(fight: Fight) -> Checks:
    present, (seen, unseen) = fight.combatants, fight.ids
    yield "name", not fight.name or _is_name(fight.name)
    yield "language", fight.language in LANGUAGES
    yield "combatants", len(present) <= MAX_COMBATANTS and all(key == c.id != 0 for key, c in present.items())
    yield "combatants", len({(fold(c.name), c.hidden) for c in present.values()}) == len(present)
    yield "ids", unseen <= 0 <= seen and all(unseen <= key <= seen for key in present)
    yield "clock", fight.round >= 0 if fight.begun else fight.round == 1
    yield "decisions", not (fight.decisions or fight.paused or fight.departures)
    yield "between_fights", not fight.between_fights
    yield "serial", fight.serial >= LOBBY
    yield "turns", len(fight.turns) <= (MAX_COMBATANTS if fight.begun else 1)
    yield "turns", all(_is_turn(turn, fight) for turn in fight.turns)
    yield "ambushers", fight.ambushers.keys() <= present.keys()
    yield (
        "ongoing",
        len({each.id for each in fight.ongoing}) == len(fight.ongoing) <= MAX_ONGOING + 3 * len(present),
    )
    yield "watchers", len(fight.watchers) <= MAX_COMBATANTS


def _ongoing(ongoing: Ongoing, fight: Fight, rules: Ruleset) -> Checks:
    ability, activation = ongoing.ability, ongoing.activation
    yield "user", ongoing.user in fight.combatants
    yield (
        "activation",
        (activation.ongoing, activation.part, activation.of_condition) == (ongoing.id, 0, False),
    )
    yield "cover", activation.cover in ("", *rules.choices["cover"])
    yield "inside", _are_present(ongoing.inside, fight)
    yield (
        "ability",
        _can_be_written(ability, rules) and (ability.is_standing_aura or not any(scalings(ability))),
    )


def _can_be_written(ability: Ability, rules: Ruleset) -> bool:
    with suppress(Refusal):
        return bool(validated_sheet(Sheet(abilities=(ability,)), rules.vocabulary))
    return False


def _is_turn(turn: Turn, fight: Fight) -> bool:
    return (
        LOBBY < turn.serial <= fight.serial
        and _are_present(turn.actors, fight)
        and all(_is_of_the_game(p.use, fight) and not p.mid_attack for p in turn.progress.values())
    )


def _is_of_the_game(data: GameData | None, fight: Fight) -> bool:
    return data is None or game_of(data) == fight.ruleset


def _combatant(combatant: Combatant, fight: Fight, rules: Ruleset, terms: set[str]) -> Checks:
    yield "name", _is_name(combatant.name)
    yield "real_name", not combatant.real_name or _is_name(combatant.real_name)
    yield "side", _is_name(combatant.side)
    yield "group", not combatant.group or _is_name(combatant.group)
    yield "owner", combatant.owner is None or not combatant.hidden
    yield "last_round", combatant.last_round <= fight.round
    yield "hp", _is_pool(combatant.hp)
    yield "sta", _is_pool(combatant.sta)
    yield "effects", len(combatant.effects) <= 2 * MAX_EFFECTS
    for index, effect in enumerate(combatant.effects):
        yield from ((f"effects.{index}.{field}", valid) for field, valid in _effect(effect, rules, terms))
    for field in ("counts", "wear", "choices"):
        yield field, _is_of_the_game(getattr(combatant, field), fight)
    yield "engaging", _are_present(combatant.engaging, fight)
    yield "unaware_of", _are_present(combatant.unaware_of, fight)
    body, board = combatant.body, fight.board
    yield "at", not body or (board and 0 < body.size <= board.width and fits(board, body))


def _effect(effect: Effect, rules: Ruleset, terms: set[str]) -> Checks:
    conditions, vocabulary = rules.health.modifiers.conditions, rules.vocabulary
    yield "name", _is_name(effect.name) if effect.custom else effect.name in conditions
    yield "cause", effect.cause in terms
    yield "where", effect.where in terms
    yield "detail", not effect.detail or _is_name(effect.detail)
    yield "changes", len(effect.changes) <= MAX_CHANGES
    for change in effect.changes:
        yield "changes", change.what in vocabulary.changeable and change.kind in terms
        yield "changes", change.against in ("", *vocabulary.opposition) and not change.scaling
    yield "part_of", not effect.part_of or _is_name(effect.part_of)
    if held := effect.contents:
        holder = Ability("effect", parts=(AbilityPart((Inflict("effect", custom=True, contents=held),)),))
        yield "contents", not any(scalings(held)) and _can_be_written(holder, rules)


def _is_name(text: str) -> bool:
    with suppress(Refusal):
        return len(text) <= _LONGEST_NAME and text == " ".join(text.split()) and bool(clean(text[:MAX_NAME]))
    return False


def _is_pool(pool: Pool) -> bool:
    return not pool.in_words and pool.value <= (pool.maximum or 0)


def _are_present(keys: tuple[int, ...], fight: Fight) -> bool:
    return len(set(keys) & fight.combatants.keys()) == len(keys)


def _terms(kind: type[Term]) -> set[str]:
    """Stored terms are used as catalogue entries, so no other text may pass for one."""
    return {"", *kind}.union(*map(_terms, kind.__subclasses__()))


def rehearsal(fight: Fight) -> Iterator[bool]:
    """Plays two rounds on a copy of a validated fight, to find values that the game's rules can't handle.

    That takes seconds for the largest fights, so this pauses every few turns by yielding True.
    """
    rules = RULESETS[fight.ruleset]
    roller, until = partial(Random(0).randint, 1), fight.round + _REHEARSED_ROUNDS
    try:
        for combatant in fight.combatants.values():
            rules.health.status_rows(combatant)
        with suppress(Refusal, Question):
            for turn in range(_REHEARSED_ROUNDS * len(fight.combatants) + 1):
                offers(fight, rules, more=turn < len(fight.combatants))
                for actor in fight.actors:
                    rules.turns.allowance(fight, actor)
                if fight.round >= until:
                    break
                fight, _events = perform(fight, rules, Caller(0), Next(force=True), roller)
                if (turn + 1) % _TURNS_AT_ONCE == 0:
                    yield True
    except (ArithmeticError, LookupError, ValueError, TypeError, AttributeError, StopIteration) as error:
        raise damaged(repr(error)) from None
