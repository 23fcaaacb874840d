"""Ada has Str +3, Dex +2 and BAB +4, worked out from her sword's +7. The orc has Str +2, Dex +3, BAB +2."""

import pytest

from combat.engine.actions import (
    Act,
    Attack,
    AutoAttack,
    ChangePool,
    CreateMap,
    Move,
    PlaceTokens,
    Remove,
    RemoveEffect,
    Use,
)
from combat.grid.notation import cell_name
from tests.combat.d20.arena import act, attack, buttons, duel, edit, lost, press, refusal


def pair(hero="", orc=""):
    game = duel(hero, "Str 14")
    edit(game, "Orc", orc)
    return game


def on_a_map(game, ada="B2", orc="C2"):
    game.do(CreateMap(width=40, height=6))
    game.do(PlaceTokens(who="Orc", at=orc))
    game.do(PlaceTokens(who="Ada", at=ada))
    return game


def do(game, action, *faces, target="Orc"):
    return game.do(Act(action=action, target=target), roll=faces)


def checks(game):
    return [roll.total for roll in game.rolls("CHECK")]


def unguarded(game, action, *faces):
    """The orc lets its attack of opportunity pass."""
    do(game, action)
    game.do(Act(action="let it pass", who="Orc"), roll=faces)


def grappling(hero="", orc=""):
    """Ada's next turn, holding the orc, which has taken 1 + 3 subdual damage."""
    game = pair(hero, orc)
    unguarded(game, "grapple", 19, 20, 1, 1)
    game.next(2)
    return game


def test_a_grapple_is_a_touch_attack_an_opposed_check_and_unarmed_damage():
    game = pair()
    unguarded(game, "grapple", 6, 10, 12, 2)
    assert game.roll("ATTACK_ROLL").total == 13  # just the orc's touch AC
    assert checks(game) == [10 + 7, 12 + 4]
    assert (game["Ada"].has("grappling"), game["Orc"].has("grappling")) == (True, True)
    assert (lost(game), game["Orc"].wear.subdual) == (0, 2 + 3)


@pytest.mark.parametrize("faces", [(5,), (6, 10, 14)])
def test_a_miss_or_a_lost_check_gets_no_hold(faces):
    game = pair()
    unguarded(game, "grapple", *faces)
    assert not game["Orc"].has("grappling")
    assert "Only a move action" in refusal(game, Attack(target="Orc"))


@pytest.mark.parametrize(("orc", "face", "holds"), [("", 13, True), ("grapple +7", 10, False)])
def test_a_tie_goes_to_the_higher_bonus_and_then_to_the_defender(orc, face, holds):
    game = pair(orc=orc)
    unguarded(game, "grapple", 6, 10, face, *[1] * holds)
    assert game["Orc"].has("grappling") is holds


@pytest.mark.parametrize("manoeuvre", ["grapple", "disarm"])
def test_damage_from_the_attack_of_opportunity_spoils_it(manoeuvre):
    game = pair()
    do(game, manoeuvre)
    game.do(Attack(who="Orc", style="attack of opportunity"), roll=[14, 1])
    assert game.event_kinds[-1] == "SPOILT"
    assert "Only a move action" in refusal(game, Attack(target="Orc"))


@pytest.mark.parametrize(
    ("orc", "bonus"),
    [
        ("BAB +3, Large", 3 + 2 + 4),
        ("BAB +3, Small", 3 + 2 - 4),
        ("size 2", 3 + 2 + 4),  # its +4 is BAB 3, Str 2 and size -1
        ("grapple +14; ability Improved Grapple", 14),
        ("BAB +3; ability Improved Grapple", 3 + 2 + 4),
    ],
)
def test_a_grapple_bonus_is_listed_or_worked_out(orc, bonus):
    game = pair(orc=orc)
    unguarded(game, "grapple", 19, 1, 20)
    assert checks(game)[1] == 20 + bonus


@pytest.mark.parametrize("orc", ["Huge", "incorporeal", "swarm"])
@pytest.mark.parametrize("manoeuvre", ["grapple", "trip", "bull rush"])
def test_some_cannot_be_grappled_tripped_or_pushed(orc, manoeuvre):
    game = pair(f"ability Improved {manoeuvre}", orc)
    game.do(Act(action=manoeuvre, target="Orc", dice="19 100"))
    assert "UNAFFECTED" in game.event_kinds
    assert not game.rolls("CHECK")


def test_a_pin_lasts_a_round_and_escaping_it_leaves_the_grapple():
    game = grappling()
    do(game, "pin", 10, 10)
    game.next()
    assert "pinned" in refusal(game, Attack(target="Ada"))
    do(game, "escape", 15, 10, target="")
    assert (game["Orc"].has("pinned"), game["Orc"].has("grappling")) == (False, True)
    game.next()
    do(game, "pin", 10, 10)
    game.next(2)
    assert not game["Orc"].has("pinned")


def test_escaping_takes_the_better_of_grapple_and_escape_artist():
    game = grappling(orc="Escape Artist +9")
    game.next()
    do(game, "escape", 10, 11, target="")
    assert checks(game) == [19, 18]
    assert (game["Ada"].has("grappling"), game["Orc"].has("grappling")) == (False, False)


def test_a_grappler_attacks_only_its_opponent_with_a_light_weapon_at_minus_4():
    game = grappling("longsword +7 1d8; knife +7 1d4")
    game.npc("Imp", "HP 9, AC 10", init=5)
    assert "light or natural" in refusal(game, Attack(target="Orc", weapon="longsword"))
    assert "only Orc" in refusal(game, Attack(target="Imp", weapon="knife"))
    attack(game, 2, weapon="knife")
    assert game.roll("ATTACK_ROLL").total == 2 + 7 - 4


@pytest.mark.parametrize(
    "ending",
    [
        Act(action="let go"),
        ChangePool(target="Orc", change="-200"),
        ChangePool(target="Ada", change="-42"),
        RemoveEffect(target="Orc", name="grappling"),
        Remove(target="Orc"),
    ],
)
def test_a_grapple_ends_for_both(ending):
    game = grappling()
    game.do(ending)
    assert not any(each.has("grappling") for each in game.fight.combatants.values())


CAT = (
    "grapple +9, pounce; 2 claws +6 1d4; and bite +2 1d8; 2 rakes +5 1d6;"
    "ability Grab: on hit with bite, grab; ability Rake: on grapple, extra attack with rake"
)


def test_a_pounce_is_a_full_attack_with_rakes_at_the_end_of_a_charge():
    game = pair(CAT)
    attack(game, 2, 2, 2, 2, 2, weapon="claws", style="charge", distance=5, whole=True)
    assert [roll.total - 2 - 2 for roll in game.rolls("ATTACK_ROLL")] == [6, 6, 5, 5, 2]


def test_a_grab_needs_no_touch_and_the_rakes_follow_without_penalty():
    game = pair(CAT)
    attack(game, 15, 8, 10, 10, 11, 6, 10, weapon="bite")
    assert checks(game) == [19, 14]
    assert [roll.total for roll in game.rolls("ATTACK_ROLL")] == [17, 16, 15]
    assert lost(game) == 8 + 6


def test_a_constrictor_adds_its_damage_to_that_of_the_weapon_that_holds():
    game = pair(
        "tail +7 1d4; ability Grab: on hit with tail, grab; ability Crush: on grapple, 1d8+6 bludgeoning"
    )
    attack(game, 15, 1, 10, 10, 2, weapon="tail")
    assert lost(game) == 1 + 8
    game.next(2)
    game.do(AutoAttack(), roll=[10, 10, 4, 3])
    assert lost(game) == 9 + 4 + 9


def test_a_trip_is_str_against_the_better_of_str_and_dex_with_size():
    game = pair(orc="Large; ability Stability")
    unguarded(game, "trip", 10, 20, 11)
    assert checks(game) == [20 + 3, 11 + 3 + 4 + 4]
    assert game["Orc"].has("prone")


def test_a_failed_trip_is_turned_back():
    game = pair()
    unguarded(game, "trip", 10, 5, 6, 12, 10)
    assert checks(game) == [8, 9, 12 + 2, 10 + 3]
    assert (game["Ada"].has("prone"), game["Orc"].has("prone")) == (True, False)


def test_improved_trip_provokes_nothing_and_gives_an_attack():
    game = pair("ability Improved Trip")
    do(game, "trip", 10, 10, 13, 5, 8)
    assert checks(game) == [10 + 3 + 4, 16]
    assert (game.rolls("ATTACK_ROLL")[1].total, lost(game)) == (5 + 7 + 4, 11)


def test_a_wolfs_trip_is_not_turned_back():
    game = pair("ability Trip: on hit, trip")
    attack(game, 15, 1, 1, 20)
    assert checks(game) == [4, 23]


def test_a_disarmed_weapon_is_unusable_until_the_blue_button_picks_it_up():
    game = pair("ability Improved Disarm", "remove axe; greataxe +4 1d12")
    do(game, "disarm", 10, 12)
    assert checks(game) == [10 + 7 + 4, 12 + 4 + 4]
    game.next()
    assert "picked up first" in refusal(game, Attack(target="Ada"))
    assert next(iter(buttons(game))) == "pick up the weapon"
    press(game, "pick up the weapon")
    game.do(Act(action="let it pass", who="Ada"))
    attack(game, 14, 5, target="Ada")
    assert lost(game, "Ada") == 5


def test_a_failed_disarm_is_turned_back_and_claws_cannot_be_disarmed():
    game = pair()
    unguarded(game, "disarm", 1, 10, 15, 10)
    assert game["Ada"].counts.dropped == ("sword",)
    game = pair(orc="remove axe; claws +4 1d4")
    unguarded(game, "disarm")
    assert game.event_kinds[-1] == "UNAFFECTED"


@pytest.mark.parametrize(("face", "squares"), [(13, ["C2", "D2"]), (7, ["E2", "F2"]), (18, ["B2", "C2"])])
def test_a_bull_rush_pushes_a_metre_and_one_more_for_every_5(face, squares):
    game = on_a_map(pair("ability Improved Bull Rush"))
    do(game, "bull rush", 12, face)  # 12 + 3 + 4 against the face + 2
    assert [cell_name(game[name].at) for name in ("Ada", "Orc")] == squares


def test_a_run_goes_four_times_the_speed_and_loses_dex():
    game = on_a_map(pair(), orc="A5")
    assert "can move 24 m" in refusal(game, Move(to="AA2", pace="run"))
    game.do(Move(to="Z2", pace="run"))
    game.next()
    edit(game, "Orc", "bow +0 1d6 40m")
    attack(game, 16, 1, target="Ada", weapon="bow")  # her flat-footed AC
    assert lost(game, "Ada") == 1


def test_the_tired_cannot_run():
    game = pair()
    game.effect("Ada", "fatigued")
    assert "fatigued" in refusal(game, Act(action="run"))


def test_with_no_sheet_it_is_settled_at_the_table(game):
    game.hero("Ada")
    game.npc("Orc")
    game.next()
    do(game, "grapple")
    assert "CONTEST_AT_TABLE" in game.event_kinds
    assert not game["Orc"].has("grappling")


SPELL = "Concentration +5; spell Zap: slot 2, 1 target, 5 damage"


@pytest.mark.parametrize(("face", "damage"), [(13, 5), (12, 0)])
def test_a_caster_who_is_hit_needs_10_and_the_damage_and_the_level(face, damage):
    game = pair(f"slots 0/1, {SPELL}")
    attack(game, 2)
    game.next(2)
    game.do(Use(ability="Zap", target="Orc"))
    game.do(Attack(who="Orc", style="attack of opportunity"), roll=[14, 4, face])  # 6 damage: DC 18
    assert (lost(game), game["Ada"].gear.slots) == (damage, (0, 1))


@pytest.mark.parametrize(("face", "damage"), [(12, 5), (11, 0)])
def test_casting_defensively_needs_15_and_the_level_and_lasts_the_turn(face, damage):
    game = pair(SPELL)
    attack(game, 2)
    game.next(2)
    act(game, "cast defensively")
    game.do(Use(ability="Zap", target="Orc"), roll=[face])
    assert lost(game) == damage
    game.next()
    assert not game["Ada"].has("casting defensively")


@pytest.mark.parametrize(("face", "damage"), [(17, 5), (16, 0)])
def test_casting_in_a_grapple_needs_20_and_the_level(face, damage):
    game = grappling(SPELL)
    game.do(Use(ability="Zap", target="Orc"), roll=[face])
    assert lost(game) == damage


def test_stabilise_is_offered_only_for_an_ally():
    game = pair()
    game.hero("Bo", "HP 9", init=1)
    game.do(ChangePool(target="Bo", change="-11"))
    assert "stabilise" in buttons(game)
    game.next()
    assert "stabilise" not in buttons(game)
