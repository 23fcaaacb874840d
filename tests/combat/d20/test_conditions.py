"""The table of conditions, applied to every roll."""

import pytest

from combat.d20.turns.movement import speed
from combat.engine.actions import Act, Attack, Check, Edit
from tests.combat.d20.arena import act, duel, refusal

HELPLESS = {"AC": -7, "touch AC": -7, "attacked in melee": 4, "Ref": -7}  # Dex +2 becomes −5
AFRAID = dict.fromkeys(["melee", "ranged", "Fort", "Ref", "Will", "Hide", "Climb", "Spot"], -2)
NO_DEX = {"AC": -2, "touch AC": -2}
OPEN = {"attacked in melee": 2, "attacked at range": 2}
LYING = {"attacked in melee": 4, "attacked at range": -4}


def weaker(by):
    return dict.fromkeys(["melee", "ranged", "melee damage", "AC", "touch AC", "Ref", "Hide", "Climb"], -by)


CHANGES = {
    "haste": {"AC": 4, "touch AC": 4},
    "slow": dict.fromkeys(["AC", "touch AC", "melee", "melee damage", "Ref"], -2),
    "stunned": NO_DEX | OPEN,
    "cowering": NO_DEX | OPEN,
    "dazed": {},
    "staggered": {},
    "nauseated": {},
    "prone": {"melee": -4} | LYING,
    "blinded": NO_DEX | OPEN | {"speed": -3, "misses": 50},
    "invisible": {"melee": 2, "ranged": 2, "target's AC": -3, "is missed": 50},
    "helpless": HELPLESS | {"ranged": -7, "Hide": -7},
    "paralysed": HELPLESS | {"ranged": -7, "Hide": -7},
    "unconscious": HELPLESS | {"ranged": -7, "Hide": -7},
    "grappling": NO_DEX,
    "pinned": NO_DEX | LYING,
    "shaken": AFRAID,
    "frightened": AFRAID,
    "sickened": AFRAID | {"melee damage": -2, "ranged damage": -2},
    "entangled": {"melee": -2, "ranged": -4, "AC": -2, "touch AC": -2, "Ref": -2, "Hide": -2, "speed": -3},
    "fatigued": weaker(1),
    "exhausted": weaker(3) | {"speed": -3},
    "shaken + frightened": AFRAID,
    "fatigued + exhausted": weaker(3) | {"speed": -3},
    "haste + stunned": NO_DEX | OPEN,
    "haste + slow": {},
    "slow + haste": {},
}


def numbers(game):
    """Everything about Ada that a condition can change, each from a real roll on the same dice."""
    start, found = game.fight, {"speed": speed(game["Ada"])}

    def blow(who, target, weapon, **options):
        game.fight = start
        game.do(
            Attack(
                who=who,
                target=target,
                weapon=weapon,
                force=True,
                dice="18 60 5" if unseen else "18 5",
                **options,
            )
        )
        miss = next((event.amount for event in game.events if event.kind == "MISS_CHANCE"), 0)
        damage = sum(roll.total for roll in game.rolls("DAMAGE_ROLL"))
        return game.roll("ATTACK_ROLL").total, game.roll("AC").total, damage, miss

    unseen = game["Ada"].has("blinded")
    found["melee"], found["target's AC"], found["melee damage"], found["misses"] = blow("Ada", "Orc", "sword")
    found["ranged"], _ac, found["ranged damage"], _miss = blow("Ada", "Orc", "bow")
    unseen = game["Ada"].has("invisible")
    found["attacked in melee"], found["AC"], _damage, found["is missed"] = blow("Orc", "Ada", "axe")
    found["attacked at range"], found["touch AC"], *_rest = blow("Orc", "Ada", "dart", situation="touch")
    for what in ("Fort", "Ref", "Will", "Hide", "Climb", "Spot"):
        game.do(Check(who="Ada", what=what), roll=[10])
        found[what] = game.roll("CHECK").total
    game.fight = start
    return found


@pytest.mark.parametrize("conditions", CHANGES)
def test_a_condition_changes_these_numbers_and_no_others(conditions):
    game = duel("sword +9 1d8+3", "dart +4 1d6 10m")
    before = numbers(game)
    for condition in conditions.split(" + "):
        game.effect("Ada", condition)
    changed = {what: n - before[what] for what, n in numbers(game).items() if n != before[what]}
    assert changed == CHANGES[conditions]


@pytest.mark.parametrize(
    "condition", ["stunned", "cowering", "dazed", "helpless", "paralysed", "unconscious"]
)
def test_some_conditions_allow_no_action(condition):
    game = duel()
    game.effect("Ada", condition)
    for activity in ("standard", "move", "step", "free"):
        assert condition in refusal(game, Act(action=activity))
    game.next()
    assert condition in refusal(game, Attack(who="Ada", style="opportunity"))
    game.next()
    assert (game.acting, "TURN_LOST" in game.event_kinds) == ("Orc", True)


def test_grapplers_keep_their_dex_against_each_other():
    game = duel()
    game.effect("Ada, Orc", "grappling")
    game.do(Attack(target="Orc"), roll=[1])
    assert game.roll("AC").total == 16


def test_standing_up_is_a_move_action_but_not_movement():
    game = duel()
    game.effect("Ada", "prone")
    for activity in ("stand up", "step", "standard"):
        act(game, activity)
    assert not game["Ada"].has("prone")
    assert "No action is left" in refusal(game, Act(action="move action"))


@pytest.mark.parametrize(
    ("stats", "condition"),
    [("undead", "stunned"), ("construct", "stunned"), ("immune paralysed", "paralysed")],
)
def test_immunity_to_a_condition(stats, condition):
    game = duel()
    game.do(Edit(target="Orc", stats=stats))
    game.effect("Orc", condition)
    assert (game.event_kinds, game["Orc"].has(condition)) == (["UNAFFECTED"], False)
