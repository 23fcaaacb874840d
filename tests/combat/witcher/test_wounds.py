"""Criticals, the 24 wounds, and First Aid."""

import pytest

from combat.engine.actions import Check
from combat.engine.questions import NeedsChoice
from tests.combat.witcher.arena import duel, refused, violation

MARGINS = {"simple": 7, "complex": 10, "difficult": 13, "deadly": 15}
TABLE = {  # by 2d6: simple, complex, difficult, deadly
    (12,): ("cracked jaw", "head wound", "fractured skull", "severed neck"),
    (11,): ("scar", "lost teeth", "concussion", "damaged eye"),
    (9, 10): ("cracked ribs", "ruptured spleen", "torn stomach", "damaged heart"),
    (6, 7, 8): ("foreign object", "broken ribs", "chest wound", "sepsis"),
    (4, 5): ("sprained arm", "fractured arm", "shattered arm", "lost arm"),
    (2, 3): ("sprained leg", "fractured leg", "shattered leg", "lost leg"),
}
WOUNDS = {wound for row in TABLE.values() for wound in row}


def critical(game, margin, faces, penalty=0, **options):
    """Geralt's sword wins by so much and rolls 3 for damage. The Bandit makes its saves."""
    dice = f"5 {faces} 1 1 1"
    game.attack(dice=dice, modifier=margin - 4 + penalty, target_dice="5 1 1", force=True, **options)


def wounds(game, name="Bandit"):
    return [(effect.name, effect.where) for effect in game[name].effects if effect.name in WOUNDS]


@pytest.mark.parametrize("margin", range(1, 18))
def test_the_margin_gives_the_grade_and_the_bonus(margin):
    level, bonus = [(None, 0), ("simple", 3), ("complex", 5), ("difficult", 8), ("deadly", 10)][
        sum(margin >= least for least in MARGINS.values())
    ]
    game = duel()
    critical(game, margin, "3 4" if level else "2")
    assert (game.whats("CRITICAL"), game.damage) == ([level] if level else [], 3 + bonus)
    assert ("stun save" in game.whats("PASSES")) is bool(level)


@pytest.mark.parametrize("level", MARGINS)
def test_the_wound_table(level):
    game = duel()
    start = game.fight
    for (scores, row), zone in zip(
        TABLE.items(), ["head", "head", "torso", "torso", "arm", "leg"], strict=True
    ):
        for score in scores:
            game.fight = start
            critical(game, MARGINS[level], f"{score // 2} {score - score // 2}")
            [(wound, where)] = wounds(game)
            assert (wound, where.split()[-1]) == (row[list(MARGINS).index(level)], zone)
            assert game.whats("HIT_AT") == [where]


@pytest.mark.parametrize(
    ("faces", "wound"), [("1 1", "sprained arm"), ("4 5", "scar"), ("6 6", "cracked jaw")]
)
def test_a_balanced_weapon_adds_2(faces, wound):
    game = duel("sword 3d6 Swordsmanship balanced")
    critical(game, 7, faces)
    assert game.conditions("Bandit") == {wound}


@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize(
    ("aim", "penalty", "lesser", "greater"),
    [("head", 6, "scar", "cracked jaw"), ("torso", 1, "foreign object", "cracked ribs")],
)
def test_aimed_at_head_or_torso_a_d6_picks(aim, penalty, lesser, greater, face):
    game = duel()
    critical(game, 7, face, penalty, location=aim)
    assert wounds(game) == [(lesser if face <= 4 else greater, aim)]


def test_a_repeat_is_rolled_again():
    game = duel()
    critical(game, 7, "3 4")
    critical(game, 7, "4 4 5 5")
    assert game.conditions("Bandit") == {"foreign object", "cracked ribs"}


@pytest.mark.parametrize("aimed", [False, True])
def test_a_repeat_moves_to_the_other_limb(aimed):
    game = duel()
    for _blow in range(2):
        critical(game, 7, "", 3, location="left arm") if aimed else critical(game, 7, "2 2")
    assert sorted(wounds(game)) == [("sprained arm", "left arm"), ("sprained arm", "right arm")]


def test_with_no_wound_left_to_give_the_bonus_still_counts():
    game = duel()
    game.effect("Bandit", "sprained arm")
    game.effect("Bandit", "sprained arm")
    critical(game, 7, "", 3, location="left arm")
    assert (len(wounds(game)), game.damage) == (2, 3 // 2 + 3)


def test_a_monsters_limbs_and_tail():
    game = duel(bandit="beast, tail")
    critical(game, 7, "1 1", roll=[2])
    critical(game, 9, "", 0, location="tail")  # by 9, less 2 for the tail, and the hurt leg's 2 back again
    assert wounds(game) == [("sprained leg", "left limb"), ("sprained leg", "tail or wing")]


@pytest.mark.parametrize("kind", ["specter", "elementa"])
@pytest.mark.parametrize(
    ("margin", "faces", "bonus"),
    [(7, "3 4", 3 + 5), (10, "5 5", 5 + 10), (13, "5 5", 8 + 15), (13, "3 4", 8 + 15), (15, "3 4", 10 + 20)],
)
def test_the_bodiless_take_damage_in_place_of_an_organ(kind, margin, faces, bonus):
    game = duel(bandit=kind)
    critical(game, margin, faces)
    assert (game.damage, wounds(game)) == (3 + bonus, [])


def test_a_non_lethal_critical_opens_no_wound():
    game = duel("sword 3d6 Swordsmanship non-lethal")
    critical(game, 7, "2")
    assert (game["Bandit"].hp.value, game["Bandit"].sta.value, wounds(game)) == (200, 30 - 6, [])


def test_a_wound_is_refused_where_it_cannot_be():
    with refused("can only be here: right arm, left arm"):
        duel().effect("Geralt", "lost arm", location="head")


PROBES = {"INT": "Tactics", "REF": "Riding", "DEX": "Crossbow", "BODY": "Endurance", "WILL": "Courage"}
PROBES |= {"magic": "Spell Casting", "social": "Charisma", "notice": "Awareness"}
PROBES |= {"dodge": "Dodge", "leap": "Athletics"}


def profile(game):
    """Every number that a wound can change, as play shows it. The fight is left as it was."""
    start, found = game.fight, {name: game.check_bonus(skill) for name, skill in PROBES.items()}
    for name, stat in (("magic", "WILL"), ("notice", "INT"), ("dodge", "REF"), ("leap", "DEX")):
        found[name] -= found[stat]
    found["SPD"], found["STA"] = (
        game.rules.movement.move_distance(start, game["Geralt"]),
        game["Geralt"].sta.maximum,
    )
    game.do(Check(what="stun save", who="Geralt", dice="1"))
    found["STUN"] = game.roll("UNDER").total
    game.attack(target_dice="10 10 9")
    found["arm"] = game.roll("ATTACK_ROLL").total - found["REF"]
    game.fight = start.copy()
    game["Geralt"].sta = game["Geralt"].sta.plus(1 - game["Geralt"].sta.value)
    game.act("recover")
    found["REC"], game.fight = game["Geralt"].sta.value, start
    return found


def legs(change):
    return dict.fromkeys(("SPD", "dodge", "leap"), change)


def stats(change, *names):
    return dict.fromkeys(names, change)


QUARTER_LEGS = {"SPD": 1 - 7, "dodge": 1 - 5, "leap": 1 - 4}
EVERY_ROLL = stats(-2, "INT", "REF", "DEX", "BODY", "WILL", "social")
EFFECTS = {  # what it brings, and the changes untreated and stabilised
    "cracked jaw": (None, {"magic": -2}, {"magic": -1}),
    "scar": (None, {"social": -3}, {"social": -1}),
    "cracked ribs": (None, {"BODY": -2}, {"BODY": -1}),
    "foreign object": (None, {"REC": 1 - 6}, {"REC": 3 - 6}),
    "sprained arm": (None, {"arm": -2}, {"arm": -1}),
    "sprained leg": (None, legs(-2), legs(-1)),
    "head wound": (None, stats(-1, "INT", "WILL", "STUN"), stats(-1, "INT", "WILL")),
    "lost teeth": (None, {"magic": -3}, {"magic": -2}),
    "ruptured spleen": ("bleeding", {}, {}),
    "broken ribs": (None, {"BODY": -2, "REF": -1, "DEX": -1}, stats(-1, "BODY", "REF")),
    "fractured arm": (None, {"arm": -3}, {"arm": -2}),
    "fractured leg": (None, legs(-3), legs(-2)),
    "fractured skull": ("bleeding", stats(-1, "INT", "DEX"), stats(-1, "INT", "DEX")),
    "concussion": (None, stats(-2, "INT", "REF", "DEX"), stats(-1, "INT", "REF", "DEX")),
    "torn stomach": (None, EVERY_ROLL, EVERY_ROLL),
    "chest wound": ("suffocating", stats(-3, "BODY", "SPD"), stats(-2, "BODY", "SPD")),
    "shattered leg": ("bleeding", QUARTER_LEGS, {"SPD": 3 - 7, "dodge": 2 - 5, "leap": 2 - 4}),
    "damaged eye": ("bleeding", {"notice": -5, "DEX": -4}, {"notice": -3, "DEX": -2}),
    "damaged heart": (
        "bleeding",
        {"STA": 7 - 30, "SPD": 1 - 7, "BODY": 1 - 6},
        {"STA": 15 - 30, "SPD": 3 - 7, "BODY": 3 - 6},
    ),
    "sepsis": (
        "poisoned",
        {"STA": 7 - 30, **stats(-3, "INT", "WILL", "REF", "DEX")},
        {"STA": 15 - 30, **stats(-1, "INT", "WILL", "REF", "DEX")},
    ),
    "lost leg": ("bleeding", QUARTER_LEGS, QUARTER_LEGS),
}


def stabilise(game, wound, patient="Geralt"):
    """Without using up Geralt's turn."""
    turns = game.fight.turns
    game.act("give first aid", who="Geralt", target=patient, detail=wound, dice="9", modifier=20, force=True)
    game.fight.turns = turns


@pytest.mark.parametrize("wound", EFFECTS)
def test_each_wound_untreated_and_stabilised(wound):
    game, (brings, untreated, stabilised) = duel(), EFFECTS[wound]
    whole = profile(game)

    def changes():
        return {name: now - whole[name] for name, now in profile(game).items() if now != whole[name]}

    game.effect("Geralt", wound, target_dice="1")
    assert (game.conditions("Geralt"), changes()) == ({wound, brings} - {None}, untreated)
    stabilise(game, wound)
    assert (game.conditions("Geralt"), changes()) == ({wound}, stabilised)


@pytest.mark.parametrize("wound", ["shattered arm", "lost arm"])
def test_a_useless_arm_bleeds_and_holds_nothing(wound):
    game = duel("axe 2d6 Melee off-hand")
    game.effect("Geralt", wound, location="right arm")
    assert game.conditions("Geralt") == {wound, "bleeding"}
    stabilise(game, wound)
    for weapon in ("sword", "bow", "punch"):
        with violation("can't use the right arm"):
            game.attack(weapon=weapon)
    game.attack(weapon="axe")


def test_a_hurt_left_arm_hinders_a_bow_and_a_shield_but_not_a_sword():
    game = duel("buckler 1d6 shield")
    game.effect("Geralt", "sprained arm", location="left arm")
    for weapon, total in (("sword", 19), ("bow", 17 - 2), ("buckler", 15 - 2)):
        game.attack(weapon=weapon, target_dice="10 9", force=True)
        assert game.roll("ATTACK_ROLL").total == total


def test_a_severed_neck_kills():
    game = duel()
    critical(game, 15, "6 6")
    assert game["Bandit"].has("dead")


def test_a_damaged_heart_forces_a_death_save_at_once():
    game = duel()
    game.attack(dice="5 5 5 1 1 1", modifier=11, target_dice="5 6")
    assert (game.whats("FAILS"), game["Bandit"].has("dead")) == (["death save"], True)


def test_a_fractured_skull_makes_the_head_times_4():
    game = duel()
    game.effect("Bandit", "fractured skull")
    game.attack(dice="5 1 1 1 1")
    assert game.damage == 12


def test_a_torn_stomach_deals_4_a_round_until_stabilised():
    game = duel()
    game.effect("Geralt", "torn stomach")
    game.next(2)
    stabilise(game, "torn stomach")
    game.next(2)
    assert game["Geralt"].hp.value == 26


@pytest.mark.parametrize(
    ("wound", "treated", "rounds"),
    [
        ("ruptured spleen", False, [6, 11]),
        ("ruptured spleen", True, [11]),
        ("concussion", False, [4, 7, 10]),
        ("concussion", True, []),
    ],
)
def test_wounds_that_force_stun_saves(wound, treated, rounds):
    game, seen = duel("HP 100"), []
    game.dice.random.randint = lambda _low, _high: 3
    game.effect("Geralt", wound)
    if treated:
        stabilise(game, wound)
    for _round in range(11):
        game.next(2)
        seen += [game.fight.round] * game.whats("PASSES").count("stun save")
    assert seen == rounds


@pytest.mark.parametrize(
    ("wound", "dc"), [("scar", 12), ("lost teeth", 14), ("concussion", 16), ("lost leg", 18)]
)
@pytest.mark.parametrize("over", [0, 1])
def test_stabilising_has_to_beat_the_grades_dc(wound, dc, over):
    game = duel()
    game.effect("Geralt", wound)
    game.act("give first aid", detail=wound, dice="5", modifier=dc + over - 14)
    assert ("STABILISED" in game.event_kinds) is bool(over)


def test_first_aid_asks_what_to_treat_and_never_picks_an_enemy():
    game = duel()
    game.effect("Bandit", "scar")
    with violation("No ally has anything"):
        game.act("give first aid")
    game.effect("Geralt", "lost leg")
    with refused("What is being treated?", NeedsChoice):
        game.act("give first aid")
    game.act("give first aid", target="Bandit", dice="9")
    assert game.whats("STABILISED") == ["scar"]
