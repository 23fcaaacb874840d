"""A monk on 15 stuns an ogre on 12 for one round, with a wolf on 16 and a restart in the middle."""

MONK = "HP 20, AC 15; fist +4 1d8+2; spell Stun Fort DC 14 stunned 1 round 1 target free action"
OGRE = "HP 30, AC 16, flat 15, Fort +6; club +8 2d6+7"
WOLF = "HP 10, AC 14; bite +3 1d6+1"
HIT, FAILED_SAVE = (11, 5), 7  # 11 + 4 meets flat-footed AC 15, for 5 + 2; 7 + 6 is under DC 14


async def test_by_commands(table):
    gm, monk = table.gm, table.player
    await gm("combat start", ruleset="d20")
    await monk("join", name="Monk", init="=15", stats=MONK)
    await gm("npc add", name="Ogre", init="=12", stats=OGRE)
    await gm("npc add", name="Wolf", init="=16", stats=WOLF)
    await gm("next")
    assert (await gm("next")).pings == [monk.id]
    table.dice.load(*HIT, FAILED_SAVE)
    await monk("attack", target="Ogre")
    assert "Ogre fails: Fort, DC 14. Stunned for 1 round." in await monk("cast", spell="Stun", target="Ogre")

    await table.restart()

    card = await monk("next")
    assert "Ogre loses the turn: stunned." in card
    assert (table.fight.round, table.acting, table["Ogre"].has("stunned")) == (2, "Wolf", True)
    assert "Ogre: stunned (ended)" in await gm("next")
    await monk("next")
    assert (table.acting, table["Ogre"].hp.value) == ("Ogre", 23)


async def test_by_buttons_alone(table):
    gm, monk = table.gm, table.player
    await gm("combat start", ruleset="d20")
    await monk.fill(await monk.press("Join"), name="Monk", init="=15", stats=MONK)
    await gm.fill(await gm.press("Add NPC"), name="Ogre", init="=12", stats=OGRE)
    await gm.fill(await gm.press("Add NPC"), name="Wolf", init="=16", stats=WOLF)
    await gm.press("Begin")
    await gm.press("End turn")
    table.dice.load(*HIT, FAILED_SAVE)
    await monk.more("One blow…")
    await monk.press("Ogre")
    await monk.press("Stun")

    await table.restart()

    await monk.press("Ogre")
    assert "Ogre loses the turn: stunned." in await monk.press("End turn")
    assert (table.fight.round, table.acting, table["Ogre"].has("stunned")) == (2, "Wolf", True)
    assert "Ogre: stunned (ended)" in await gm.press("End turn")
    await monk.press("End turn")
    assert (table.acting, table["Ogre"].hp.value) == ("Ogre", 23)
