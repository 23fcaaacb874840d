"""Repeats the real attack many times, to check the calculated odds."""

from statistics import fmean, stdev

from combat.engine.actions import Attack
from combat.engine.attack.odds import Matchup
from combat.witcher.health.locations import Location
from tests.combat.witcher.arena import duel


def prospects(game, weapon=0, **supposed):
    geralt = game["Geralt"]
    matchup = Matchup(game.fight, geralt, game["Bandit"], geralt.sheet.weapons[weapon], **supposed)
    return {prospect.way: prospect for prospect in game.rules.odds(matchup)}


def _monster():
    game = duel(
        "BODY 8; sword 2d6+1 Swordsmanship slashing balanced silver 2d6 oil specter",
        "specter, tail, resists non-silver, SP 6, SP head 12",
    )
    game.effect("Bandit", "cracked ribs")
    return game


def _arm_blocker():
    game = duel(bandit="Brawling 7; armour mail SP 5 torso arms resists slashing")
    game.defend("arm block", dice="", who="Bandit", standing=True)
    game.effect("Geralt", "prone")
    return game


def _undefended_shot():
    game = duel("remove sword", "SP 3")
    game.defend("no defence", dice="", who="Bandit", standing=True)
    return game


MATCHUPS = {"plain": duel, "monster": _monster, "arm block": _arm_blocker, "shot": _undefended_shot}


def gaps(game, way, blows):
    """How far the odds are from what so many first blows did: in points, damage and standard errors."""
    prospect, start, hits, harm = prospects(game)[way], game.fight, [], []
    attack = Attack(target="Bandit", **{"location" if isinstance(way, Location) else "style": way})
    for _blow in range(blows):
        game.fight = start
        game.do(attack)
        own = (
            game.event_kinds[: game.event_kinds.index("FUMBLE")]
            if "FUMBLE" in game.event_kinds
            else game.event_kinds
        )
        hits.append("HIT_AT" in own and "AVOIDED" not in own)
        harm.append(game.rolls("DAMAGE_ROLL")[0].total if "DAMAGE_ROLL" in own else 0)
    game.fight = start
    chance, damage = fmean(hits) - prospect.chances[0], fmean(harm) - prospect.damage / len(prospect.chances)
    errors = max(abs(chance) / stdev(hits), abs(damage) / stdev(harm)) * blows**0.5
    return 100 * chance, damage, errors
