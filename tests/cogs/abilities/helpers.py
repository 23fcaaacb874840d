"""A hero on 20 against two foes on 10 and 9, on the hero's turn."""

SHEETS = {
    "d20": (
        "HP 40, AC 15, touch 12, flat 15, Fort +4, Ref +2, Will +3, Str 14, Dex 14, Con 14, level 4, "
        "speed 6; fist +6 1d6; sting +6 1d4",
        "HP 60, AC 14, touch 10, flat 14, Fort +2, Ref +1, Will +0, Dex 10, speed 6; axe +5 1d8",
    ),
    # The hero has 30 HP and STA, casts at 12, throws at 11, and dodges at 13. A foe dodges at 10.
    "witcher": (
        "INT 6, REF 8, DEX 7, BODY 6, SPD 7, WILL 6, Vigor 7, Spell Casting 6, Athletics 4, Dodge 5, "
        "Physique 2, Endurance 2, Swordsmanship 6, mutant; sword 3d6 Swordsmanship",
        "INT 4, REF 6, DEX 5, BODY 6, SPD 6, WILL 6, HP 60, Dodge 4, Melee 4, Athletics 3, Physique 2; "
        "club 2d6 Melee ROF 1",
    ),
}


async def fight(table, game, hero="", foe="", squares=None):
    """`hero` and `foe` are laid over their sheets. `squares` are those of the hero and the two foes."""
    await table.gm("combat start", ruleset=game)
    await table.player("join", name="Hero", init="=20", stats=SHEETS[game][0])
    for name, count in (("Orc", 10), ("Thug", 9)):
        await table.gm("npc add", name=name, init=f"={count}", stats=SHEETS[game][1])
    for target, stats in (("Hero", hero), ("Orc", foe)):
        if stats:
            assert "sheet:" in await table.gm("combat edit", target=target, stats=stats)
    if squares:
        await table.gm("map create", width=12, height=12)
        for name, square in zip(("Hero", "Orc", "Thug"), squares.split(), strict=True):
            await table.gm("map place", who=name, at=square)
    return await table.gm("next")


async def rolling(table, faces, action):
    """The card of an action for which the bot rolls just these faces."""
    table.dice.load(*faces)
    card = await action
    assert not table.dice.faces, card
    return card


def hp(table, *names):
    return [table[name].hp.value for name in names]


def rounds_left(table, name, effect):
    [found] = [each for each in table[name].effects if each.name == effect]
    return table.fight.clock.rounds_until(found.ends)


async def turns(table, count):
    for _turn in range(count):
        card = await table.gm("next")
    return card
