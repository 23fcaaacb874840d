import pytest

from combat.engine.actions import Act, Attack, Edit, Engage
from tests.combat.d20.arena import ORC, act, attack, duel, lost, refusal


def armour_class(game, **options):
    """The one that an attack meets, which is then taken back."""
    before = game.fight
    attack(game, 1, **options)
    game.fight = before
    return game.roll("AC").total


@pytest.mark.parametrize(
    ("orc", "faces", "damage"),
    [
        ("", [8], 0),
        ("", [9, 4], 7),  # 9 + 7 meets AC 16
        ("AC 5", [1], 0),
        ("AC 40", [20, 19, 4], 7),
        ("AC 40", [19], 0),  # in the threat range, but no hit
        ("", [19, 8, 4], 7),
        ("", [19, 9, 4, 5], 15),
        ("AC 40", [20, 20, 4, 5], 15),
        ("AC 5", [19, 1, 4], 7),
        ("undead", [20, 4], 7),
        ("construct", [20, 4], 7),
    ],
)
def test_hits_and_criticals(orc, faces, damage):
    game = duel(orc=orc)
    attack(game, *faces)
    assert lost(game) == damage


def test_a_critical_multiplies_modifiers_but_not_extra_dice():
    game = duel("sword +7 1d8+3 x3 fire 1d6 sneak attack 2d6", flat_footed=True)
    game.effect("Ada", "Song", modifiers="damage +1")
    attack(game, 20, 15, 1, 2, 3, 4, 5, 6)
    assert lost(game) == (1 + 2 + 3) + 3 * (3 + 1) + (4 + 5) + 6


@pytest.mark.parametrize(
    ("orc", "options", "faces", "damage"),
    [
        ("", {}, [], 4),
        ("", {"situation": "flanking"}, [6], 10),
        ("undead", {"situation": "flanking"}, [], 4),
    ],
)
def test_a_sneak_attack_needs_an_exposed_and_living_target(orc, options, faces, damage):
    game = duel("sword +7 1d8 sneak attack 1d6", orc)
    attack(game, 15, 4, *faces, **options)
    assert lost(game) == damage


@pytest.mark.parametrize(("distance", "faces"), [(6, [4, 6]), (7, [4])])
def test_a_sneak_attack_reaches_6_m(distance, faces):
    game = duel("bow +7 1d8 20m sneak attack 1d6", flat_footed=True)
    attack(game, 15, *faces, weapon="bow", distance=distance)
    assert lost(game) == sum(faces)


@pytest.mark.parametrize(
    ("weapon", "orc", "damage"),
    [
        ("1d8-6", "", 1),
        ("1d8-6", "DR 1/-", 0),  # at least 1, but before reduction
        ("1d8+6", "DR 15/+2", 0),
        ("1d8+6 enhancement 1", "DR 5/+2", 5),
        ("1d8+6 enhancement 2", "DR 5/+2", 10),
        ("1d8+6 enhancement 1", "DR 5/magic", 10),
        ("1d8+6 enhancement 3", "DR 5/silver", 5),
        ("1d8+6 silver", "DR 5/silver", 10),
        ("1d8+6 silver", "DR 5/silver and good", 5),
        ("1d8+6 silver", "DR 5/silver or good", 10),
        ("1d8+6 silver", "DR 5/+2 and silver", 5),
        ("1d8+6 enhancement 2", "DR 5/+2 and silver", 5),
        ("1d8+6 enhancement 2 silver", "DR 5/+2 and silver", 10),
        ("1d8+6 enhancement 2", "DR 5/+2 or silver", 10),
        ("1d8+6 touch fire", "DR 5/-", 10),
        ("1d8+6 touch fire", "resists fire 3", 7),
        ("1d8+6 touch fire", "immune fire", 0),
        ("1d8+6 touch fire", "susceptible fire", 20),
    ],
)
def test_reduction_and_resistance(weapon, orc, damage):
    game = duel(f"sword +7 {weapon}", orc)
    attack(game, 15, 4)
    assert lost(game) == damage


def test_energy_gets_through_where_the_blade_does_not():
    game = duel("sword +7 1d8 fire 1d6", "DR 10/-, resists fire 2")
    attack(game, 15, 8, 5)
    assert lost(game) == 3


def test_the_least_damage_explains_itself():
    game = duel("sword +7 1d8-6")
    attack(game, 15, 4)
    assert game.modifiers("DAMAGE_ROLL")["minimum"] == 3


@pytest.mark.parametrize(
    ("orc", "flat_footed", "situation", "expected"),
    [
        ("", False, "", 16),
        ("", False, "touch", 13),
        ("", True, "", 13),
        ("", True, "touch", 10),
        ("uncanny dodge", True, "", 16),
        ("remove touch, remove flat", True, "touch", 16),
        ("AC 12, touch 9, flat 12, Dex 8", True, "touch", 9),
    ],
)
def test_the_three_armour_classes(orc, flat_footed, situation, expected):
    assert armour_class(duel(orc=orc, flat_footed=flat_footed), situation=situation) == expected


def test_uncanny_dodge_is_no_help_to_the_stunned():
    game = duel(orc="uncanny dodge, flat 16")
    game.effect("Orc", "stunned")
    assert armour_class(game) == 13


def test_bonuses_of_one_type_do_not_stack():
    game = duel()
    for name, bonus in enumerate(["+2 deflection", "+3 deflection", "+1 dodge", "+2 dodge", "+1", "+1"]):
        game.effect("Orc", f"Charm {name}", modifiers=f"AC {bonus}")
    game.effect("Orc", "Charm 5", modifiers="AC +1")  # the same source again
    game.effect("Orc", "Bark", modifiers="AC +4 natural armour")
    assert armour_class(game) == 16 + 3 + 1 + 2 + 1 + 1 + 4
    assert armour_class(game, situation="touch") == 13 + 3 + 1 + 2 + 1 + 1
    game.effect("Orc", "flat-footed")
    assert armour_class(game) == 13 + 3 + 1 + 1 + 4


@pytest.mark.parametrize(("cover", "bonus"), [("1/4", 2), ("1/2", 4), ("3/4", 7), ("9/10", 10)])
def test_cover(cover, bonus):
    assert armour_class(duel(), cover=cover) == 16 + bonus


def test_total_cover_allows_no_attack():
    assert "total cover" in refusal(duel(), Attack(target="Orc", cover="total"))


@pytest.mark.parametrize(
    ("degree", "chance"), [("1/4", 10), ("1/2", 20), ("3/4", 30), ("9/10", 40), ("total", 50)]
)
def test_concealment_is_rolled_between_the_attack_and_its_confirmation(degree, chance):
    missed, hit = duel(), duel()
    attack(missed, 20, chance, situation=f"{degree} concealment")
    attack(hit, 20, chance + 1, 9, 4, 4, situation=f"{degree} concealment")
    assert (lost(missed), lost(hit)) == (0, 14)


@pytest.mark.parametrize(
    ("options", "bonus"),
    [
        ({"situation": "flanking, higher ground"}, 7 + 2 + 1),
        ({"situation": "into melee", "weapon": "bow"}, 5 - 4),
        ({"distance": 19, "weapon": "bow"}, 5),
        ({"distance": 20, "weapon": "bow"}, 5 - 2),
        ({"distance": 65, "weapon": "bow"}, 5 - 6),
        ({"modifier": -3}, 7 - 3),
    ],
)
def test_situations(options, bonus):
    game = duel()
    attack(game, 1, **options)
    assert game.roll("ATTACK_ROLL").total == 1 + bonus


@pytest.mark.parametrize(
    ("weapon", "situation"), [("bow", "flanking"), ("bow", "higher ground"), ("", "into melee")]
)
def test_a_situation_that_the_weapon_gains_nothing_from_is_refused(weapon, situation):
    assert f"{situation} does nothing here" in refusal(
        duel(), Attack(target="Orc", weapon=weapon, situation=situation)
    )


def test_shooting_at_whoever_fights_an_ally_is_shooting_into_melee():
    game = duel()
    game.hero("Bo", "bow +1 1d6 10m", init=5)
    game.do(Engage(who="Bo", target="Orc"))
    attack(game, 1, weapon="bow")
    assert game.modifiers("ATTACK_ROLL")["into melee"] == -4


def test_a_full_attack_goes_from_the_highest_bonus_down_with_targets_chosen_as_it_goes():
    game = duel("bite +4 1d6; and 2 claws +9 1d4")
    game.npc("Wolf", ORC, init=5)
    made = []
    for options in ({"style": "full", "weapon": "bite"}, {"target": "Wolf"}, {}):
        attack(game, 1, **options)
        made.append((game.events[0].text, game.roll("ATTACK_ROLL").total - 1, game.events[-1].target.name))
    assert made == [("claws", 9, "Orc"), ("claws", 9, "Wolf"), ("bite", 4, "Orc")]
    assert "No action is left" in refusal(game, Attack(target="Orc"))


def test_another_weapon_does_not_go_on_with_a_full_attack():
    game = duel()
    attack(game, 1, style="full")
    assert "Only a move action is left" in refusal(game, Attack(target="Orc", weapon="bow"))


def test_a_group_attacks_together_until_the_target_is_down(game):
    game.npc("Rat", "HP 1, AC 10", init=5, side="party")
    game.npc("Orc", ORC, count=3, group=True)
    game.next()
    attack(game, 1, 15, 6, target="Rat", together=True)
    assert (game.event_kinds.count("ATTACK_ROLL"), game["Rat"].out) == (2, True)


def test_a_charge_gives_2_to_hit_and_costs_2_ac_for_a_round():
    game = duel()
    attack(game, 1, style="charge", distance=12)
    assert game.roll("ATTACK_ROLL").total == 1 + 7 + 2
    assert "no other movement" in refusal(game, Act(action="step"))
    assert "No action is left" in refusal(game, Act(action="move action"))
    game.next()
    assert armour_class(game, target="Ada") == 16
    game.next(2)
    assert armour_class(game, target="Ada") == 18


@pytest.mark.parametrize(
    ("condition", "options", "why"),
    [
        ("", {"distance": 1}, "at least 2 m"),
        ("", {"distance": 13}, "That is 13 m, and Ada can move 12 m."),
        ("staggered", {"distance": 7}, "That is 7 m, and Ada can move 6 m."),
        ("", {"weapon": "bow"}, "needs a melee weapon"),
        ("entangled", {}, "entangled"),
        ("fatigued", {}, "fatigued"),
        ("exhausted", {}, "exhausted"),
    ],
)
def test_what_prevents_a_charge(condition, options, why):
    game = duel()
    if condition:
        game.effect("Ada", condition)
    assert why in refusal(game, Attack(target="Orc", style="charge", **options))


def test_nobody_charges_whom_they_already_stand_in_melee_with():
    game = duel()
    game.do(Engage(target="Orc"))
    assert "at least 2 m" in refusal(game, Attack(target="Orc", style="charge"))


def test_fighting_defensively_lasts_a_round():
    game = duel()
    act(game, "fight defensively")
    attack(game, 1)
    assert game.roll("ATTACK_ROLL").total == 1 + 7 - 4
    game.next()
    assert armour_class(game, target="Ada") == 20
    game.next()
    attack(game, 1)
    assert game.roll("ATTACK_ROLL").total == 1 + 7
    assert "before attacking" in refusal(game, Act(action="fight defensively"))


def test_total_defence_is_a_standard_action_and_a_dodge_bonus():
    game = duel()
    act(game, "total defence")
    assert "Only a move action" in refusal(game, Attack(target="Orc"))
    game.next()
    assert armour_class(game, target="Ada") == 22
    game.effect("Ada", "flat-footed")
    assert armour_class(game, target="Ada") == 16


@pytest.mark.parametrize(("save", "dead"), [(18, False), (17, True)])
def test_a_coup_de_grace_is_a_critical_and_then_a_save(save, dead):
    game = duel()
    assert "helpless" in refusal(game, Attack(target="Orc", style="coup de grace"))
    game.effect("Orc", "paralysed")
    attack(game, 2, 4, save, style="coup de grace")  # 12 damage, so Fortitude +4 against DC 22
    assert (lost(game), game["Orc"].has("dead")) == (12, dead)
    assert "No action is left" in refusal(game, Act(action="move"))


def test_entered_dice_are_the_attackers_and_then_the_targets():
    game = duel("sword +7 1d8+24")
    attack(game, dice="20 51 9 1 1", target_dice="10", situation="total concealment")
    assert (lost(game), game.roll("CHECK").total, game["Orc"].has("dead")) == (50, 14, True)


def test_a_weapon_with_no_damage_hits_and_leaves_the_rest_to_the_gm():
    game = duel("web +7 ranged touch")
    attack(game, 10, weapon="web", distance=30)
    assert (game.event_kinds[-2:], lost(game)) == (["HIT", "NO_DICE"], 0)


def test_ammunition_runs_out_until_it_is_given_anew():
    game = duel("bow +5/+0 1d8 20m ammo 1")
    attack(game, 1, weapon="bow", style="full")
    assert "no ammunition left" in refusal(game, Attack(target="Orc"))
    game.do(Edit(target="Ada", stats="bow +5/+0 1d8 20m ammo 5"))
    attack(game, 1)
    assert game.rules.health.status_rows(game["Ada"])[0].blanks["left"] == 4
