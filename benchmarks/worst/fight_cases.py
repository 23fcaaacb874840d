"""The worst of what is done in a fight."""

from benchmarks.fight_scenes import CONTROL, FOE, PLAYER
from benchmarks.fights import EVERYONE, GM, HEROES, SHEETS
from benchmarks.worst import limits
from benchmarks.worst.setups import (
    add_effects,
    exported,
    fill_log,
    horde,
    import_command,
    new_fight,
)
from combat.service.fights.history import read_events
from tests.wire import autocomplete, select, slash

LONGEST_OPTION = 6000  # characters, by Discord's rule
MOST_DICE_TERMS = "+".join(["d2"] * (limits.MAX_LENGTH // 3))
MOST_TERMS = "+".join(["1"] * (limits.MAX_LENGTH // 2))
MOST_MODIFIERS = {
    "witcher": "attack +1, defence +1, damage +1, REF +1, DEX +1",
    "d20": "attack +1, AC +1, damage +1, saves +1, Dex +2",
}


def _raiders(table, spelling="Raider"):
    count = table.scaled(limits.MAX_COMBATANTS, least=8) - len(HEROES)
    return ", ".join(f"{spelling} {number}" for number in range(count, 0, -1))[:LONGEST_OPTION]


def _all_attack(table, **options):
    """One blow each: a Witcher's fast strike would make two."""
    style = {"style": "strong"} if table.ruleset == "witcher" else {}
    return slash("attack", who="Wolf", target="Aldis", **style, **options)


async def _then_details_and_undo(table, what):
    await table.press("Details", f"Details of {what}", shows="embeds")
    await _then_undo(table, what)


async def _then_undo(table, what):
    await table.time(slash("undo"), f"`/undo` of {what}")
    await table.time(slash("redo"), f"`/redo` of {what}")


async def not_in_memory(table):
    table.evict()
    await table.time(slash("status"), "`/status`, fight not in memory", shows="Round 1")
    table.evict()
    await table.time(slash("next"), "`/next`, fight not in memory")


async def pools_of_all(table):
    await table.time(slash("hp", target=EVERYONE, change="-33d2"), "`/hp` of all, 33 dice")
    await _then_details_and_undo(table, "`/hp` of all")
    await table.time(slash("hp", target=_raiders(table), change=f"+{MOST_TERMS[2:]}"), "`/hp`, all by name")
    if table.ruleset == "witcher":
        await table.time(slash("sta", target=EVERYONE, change="=0"), "`/sta` of all, to 0")
    await table.time(slash("hp", target="enemies", change="=-1"), "`/hp` fells all")
    await table.time(slash("next"), "`/next`, all dying")


async def damage_to_all(table):
    how = {"location": "every location"} if table.ruleset == "witcher" else {"save": "Ref", "dc": 15}
    await table.time(
        slash("damage", target=EVERYONE, amount=MOST_TERMS, **how), "`/damage` to all, 250 terms"
    )
    await _then_details_and_undo(table, "`/damage` to all")
    await table.rewind()
    most_dice = slash("damage", target=EVERYONE, amount=MOST_DICE_TERMS, **how)
    if await table.attempt(most_dice, "`/damage` to all, 166 dice terms", refusal="at most"):
        await _then_details_and_undo(table, "166 dice terms")


async def effects_on_all(table):
    for condition in ("stunned", "bleeding" if table.ruleset == "witcher" else "prone"):
        await table.rewind()
        await table.time(
            slash("effect add", target=EVERYONE, name=condition, rounds=1), "`/effect add` to all"
        )
        await table.time(slash("next"), f"`/next`, all {condition}")
    await table.time(slash("effect remove", target=EVERYONE, name="Blessed"), "`/effect remove` from all")
    await _then_undo(table, "`/effect remove`")


async def roster_of_all(table):
    skill = "Stealth" if table.ruleset == "witcher" else "Hide"
    await table.time(slash("check", what=skill, who=EVERYONE, dc=15), "`/check` by all")
    await table.time(slash("combat edit", target="enemies", stats="HP 400"), "`/combat edit stats:` on all")
    await _then_undo(table, "`/combat edit` on all")
    await table.time(slash("combat initiative", who=EVERYONE), "`/combat initiative` of all")
    await table.time(slash("combat order", who=_raiders(table)), "`/combat order` of all")
    await table.time(slash("engage", who="Aldis", target="enemies"), "`/engage` all")
    await table.time(slash("disengage", who="Aldis"), "`/disengage` from all")
    await table.time(slash("combat remove", target="enemies"), "`/combat remove` all")
    await _then_undo(table, "`/combat remove`")
    await table.time(slash("undo"), "`/undo` of `/combat remove`")


async def triggers_on_all(table):
    """Each one that is hurt hurts all the others, until the triggers stop."""
    fight, usual = await new_fight(table), SHEETS[table.ruleset]  # the largest sheet has no room for more
    await fight.do(
        slash("join", name="Aldis", init="=80", stats=f"{usual}; ability Prick: 1 damage"), user=PLAYER
    )
    stats = f"{usual}; ability Echo: when hurt, burst 60m, others, 1 damage"
    await fight.do(
        slash(
            "npc add",
            name="Wolf",
            count=table.scaled(limits.MAX_COMBATANTS - 1, least=2),
            group=True,
            init="=50",
            stats=stats,
        )
    )
    await fight.do(slash("map create", width=30, height=30))
    await fight.do(slash("map place", who=EVERYONE, at="A1:Z30"))
    await fight.do(slash("next"))
    await fight.time(
        slash("use", ability="Prick", target="Wolf 1"), "`/use`, triggers without end", user=PLAYER
    )


async def spell_on_all(table):
    await table.time(slash("cast", spell="saa", target="enemies"), "`/cast` on all", user=PLAYER)
    await _then_details_and_undo(table, "`/cast` on all")


async def ambush_of_all(table):
    await table.do(slash("undo"))
    if table.ruleset == "witcher":
        await table.time(slash("ambush", who="enemies"), "`/ambush` by all")
    else:
        await table.time(slash("combat surprise", aware="enemies"), "`/combat surprise` of all")
    await table.time(slash("next"), "`/next` begins a surprise round")


async def menus(table):
    await table.do(table.control("More"), shows="Undo")
    card = table.card
    for menu in card.components:
        for option in menu["options"]:
            await table.rewind()
            table.card = card
            await table.time(select(menu["custom_id"], option["value"]), "Any option of More", shows=CONTROL)


async def suggestions(table):
    for command in table.bench.commands():
        for option in (option.display_name for option in command.parameters if option.autocomplete):
            typed = autocomplete(command.qualified_name, option, **{option: "Riader 29"})
            await table.time(typed, "Any autocomplete", shows="choices")
    typed = autocomplete("hp", "target", target=_raiders(table))
    await table.time(typed, "Autocomplete after all names", shows="choices")
    misspelt = slash("hp", target=_raiders(table, "Riader"), change="-1")
    await table.attempt(misspelt, "`/hp`, all names misspelt", refusal="Riader")


async def adding_all(table):
    fight, count = await new_fight(table), table.scaled(limits.MAX_COMBATANTS)
    most = slash("npc add", name="N" * (limits.MAX_NAME - 4), count=count, hp="30d20", stats=table.stats)
    await fight.time(most, "`/npc add` of 300")
    await _then_undo(fight, "`/npc add`")
    await fight.time(
        slash("combat edit", target="enemies", stats=table.stats.replace("1d6", "1d8")),
        "`/combat edit`, a whole sheet on all",
    )


async def many_modifiers(table):
    """Small sheets leave the fight's bytes to the effects."""
    fight = await new_fight(table)
    await fight.do(slash("join", name="Aldis", stats=table.stats), user=PLAYER)
    stats = (
        "HP 500, REF 5, BODY 5, WILL 5, Dodge 5; claws 1d6"
        if table.ruleset == "witcher"
        else "HP 500, AC 9; claws +1 1d4"
    )
    wolves = table.scaled(limits.MAX_COMBATANTS - 1, least=2)
    await fight.do(slash("npc add", name="Wolf", count=wolves, group=True, init="=50", stats=stats))
    await add_effects(fight, limits.MAX_EFFECTS, MOST_MODIFIERS[table.ruleset])
    await fight.time(slash("next"), "`/next`, 5 modifiers an effect")
    await fight.time(_all_attack(table), "`/attack` by all, 5 modifiers an effect")


async def _defend_all(table):
    """Aldis must survive, or the remaining blows would lapse."""
    await table.do(slash("combat edit", target="Aldis", sta="10000", stats="REF 30, Dodge 30"))
    await table.time(slash("defend", with_="dodge", all=True), "`/defend all`", user=PLAYER)
    events = await read_events(table.bench.bot.store, await _fight_id(table), table.card.interaction_id)
    answered = sum(event.kind == "ATTACK_WAS" for event in events)
    assert answered == table.scaled(limits.MAX_COMBATANTS - 1, least=2), f"{answered} blows were answered"


async def _fight_id(table):
    return (await table.bench.bot.store.latest_fight(table.channel)).id


async def most_blows(table):
    fight = await horde(table, table.stats)
    # Surrounded by so many, a Witcher defends with 0, and would die of the first few criticals.
    feeble = {"modifier": -100} if table.ruleset == "witcher" else {}
    await fight.time(_all_attack(table, weapon="dagger", **feeble), "`/attack` by 299 on a player")
    if table.ruleset == "witcher":
        await fight.time(slash("status"), "`/status`, 299 blows waiting", shows="Round 1")
        await _defend_all(fight)
    await _then_details_and_undo(fight, "299 blows")
    await fight.time(slash("next"), "`/next` after a group of 299")


async def most_dice(table):
    """One die of each blow's share is for the attack, and the others leave room for a critical."""
    dice = limits.MAX_DICE_IN_AN_ACTION // limits.MAX_BLOWS - 8
    weapon = {
        "witcher": f"REF 20, Melee 20, BODY 5, WILL 5, HP 9; claws {dice}d2",
        "d20": f"HP 9; claws +50 {dice}d2",
    }
    fight = await horde(table, weapon[table.ruleset])
    await fight.do(
        slash("combat edit", target="Aldis", stats="SP 50" if table.ruleset == "witcher" else "DR 50/-")
    )
    if table.ruleset == "witcher":
        await fight.do(slash("defend", with_="dodge", who="Aldis", standing=True))
    await fight.time(_all_attack(table), "`/attack`, near 10,000 dice")
    assert "Details" in fight.card.buttons, f"No dice were rolled: {fight.card.text}"


async def too_many_blows(table):
    if table.ruleset == "d20":
        fight = await horde(table, "HP 9; 20 claws +1/+1/+1/+1/+1/+1/+1/+1/+1/+1 1d4")
        attack = slash("attack", who="Wolf", target="Aldis", style="full")
        assert not await fight.attempt(attack, "`/attack`, 200 blows each by 299", refusal="at most")


async def odds_and_rolls(table):
    fight, dice = await new_fight(table), table.scaled(100)
    stats = {
        "witcher": f"REF 8, BODY 8, Melee 8; claws {dice}d12 silver {dice}d12",
        "d20": f"HP 9; claws +9/+8/+7/+6/+5/+4/+3/+2/+1/+0 {table.scaled(20)}d6 2-20/x4",
    }
    await fight.do(slash("npc add", name="Wolf", init="=50", stats=stats[table.ruleset]))
    await fight.do(slash("npc add", name="Post", init="=1", side="party", stats=table.stats))
    await fight.do(slash("next"))
    await fight.time(slash("odds", target="Post"), "`/odds`, the largest damage", shows="%")
    dice = table.scaled(limits.MAX_DICE, least=2)
    for roll in (f"{dice}d{limits.MAX_SIDES}kh{dice // 2}", f"{dice // 4 + 1}d2!", MOST_DICE_TERMS):
        await table.time(slash("roll", dice=roll), "`/roll`, the most dice", shows="🎲")


async def edited_export(table):
    fight = await new_fight(table)
    await fight.do(
        slash("npc add", name="Wolf", count=table.scaled(limits.MAX_COMBATANTS), stats=table.stats)
    )
    await fight.do(slash("next"))
    export = await exported(fight)
    for last_round in (table.scaled(limits.MAX_ROUND), 10_000_000):
        export["fight"]["clock"][0], fight = last_round, table.other_channel()
        file = import_command(fight, export)
        if last_round > limits.MAX_ROUND:
            assert not await fight.attempt(file, "`/combat import`, round 10,000,000", refusal="past round")
        else:
            await fight.time(file, "`/combat import`, round 10,000")
            await fight.time(slash("combat end"), "`/combat end`, round 10,000")


async def log_of_small_actions(table):
    await _full_log(table, slash("hp", target=FOE, change="-1"), "50,000 actions")


async def log_of_large_actions(table):
    await _full_log(table, slash("damage", target=EVERYONE, amount="4d6"), "40 MB of log")


async def _full_log(table, action, what):
    export, table = await exported(table), table.other_channel()
    await table.do(import_command(table, export))
    del export  # the bot's garbage collector would walk it
    await table.do(slash("combat options", name=(name := f"Fight {table.channel}")))
    await table.do(action)
    await table.mark()
    fill_log(table, table.row, table.scaled(limits.MAX_LOG_ENTRIES - 1), table.scaled(limits.MAX_LOG_BYTES))
    await table.time(slash("combat log"), f"`/combat log`, {what}", shows="Raider", user=PLAYER)
    await table.time(slash("combat log", export=True), f"`/combat log export:`, {what}", shows="log.")
    await table.time(slash("combat end"), f"`/combat end`, {what}")
    await table.do(slash("forget"), user=HEROES["Dorn"], shows="can't be undone")
    await table.press(
        "Delete everything", f"`/forget`, {what}", user=HEROES["Dorn"], shows="has been deleted"
    )
    await table.do(slash("combat delete", name=name), user=GM, shows="can't be undone")
    await table.press("Delete", f"`/combat delete`, {what}", shows="has been deleted")


async def new_initiative_for_all(table):
    """Each rolls alone, and every effect's end has to be moved."""
    table = await new_fight(table)
    await table.do(slash("combat options", reroll_initiative=True))
    wolves = table.scaled(limits.MAX_COMBATANTS - 1, least=2)
    await table.do(slash("npc add", name="Wolf", count=wolves, stats=table.stats))
    await table.do(slash("join", name="Aldis", init="=1"), user=HEROES["Aldis"])
    await table.do(slash("next"))
    await add_effects(table, limits.MAX_EFFECTS - 1)
    for _turn in range(wolves):
        await table.do(slash("next"))
    await table.time(slash("next"), "`/next`, new initiative for 300")


IN_A_FULL_FIGHT = (
    *(not_in_memory, pools_of_all, damage_to_all, effects_on_all, roster_of_all, spell_on_all),
    triggers_on_all,
    *(ambush_of_all, menus, suggestions),
)
LOGS = (log_of_small_actions, log_of_large_actions)
IN_NEW_FIGHTS = (
    new_initiative_for_all,
    adding_all,
    many_modifiers,
    most_blows,
    most_dice,
    too_many_blows,
    odds_and_rolls,
    edited_export,
)
