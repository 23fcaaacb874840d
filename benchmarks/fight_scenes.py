"""Scenes for the commands and buttons of a fight. Each begins on Aldis's turn in round 1."""

from benchmarks.fights import EVERYONE, HEROES, Table
from tests.wire import button, slash, with_file

FOE, PLAYER = "Raider 1", HEROES["Aldis"]
FORM, CONTROL = "'type': 9", "custom_id"  # what the replies hold
BLAST = {
    "witcher": "spell Blast: cost 3, burst 6m, dodge, 2d6 fire",
    "d20": "spell Blast: burst 6m, Ref DC 14 half, 5d6 fire",
}
CRITICAL = {"witcher": {"dice": "10 3", "target_dice": "4"}, "d20": {"dice": "20 20"}}


async def next_turn(table):
    await table.time(slash("next"))


async def end_turn(table):
    await table.press("End turn")


async def hp(table):
    await table.time(slash("hp", target=FOE, change="-1"))
    await table.do(table.control("More"), shows="Change HP")
    await table.do(table.control("Change HP"), shows="Raider")
    await table.do(table.control("Raider"), shows=FORM)
    await table.submit("Change HP", {"change": "+1"})


async def attack(table):
    await table.time(slash("attack", target=FOE), "`/attack`, resolved", user=PLAYER)
    assert "do=defend" not in str(table.card.custom_ids), "The blow is still waiting for its answer"


async def attack_by_buttons(table):
    card = table.card
    await table.press("Attack…", user=PLAYER, shows=FORM)
    table.card = card
    await table.do(table.control("More"), user=PLAYER, shows="One blow")
    await table.do(table.control("One blow"), user=PLAYER, shows="Raider")
    await table.press("Raider", "Button: the target", user=PLAYER)
    await table.press("Details", shows="Attack")


async def blue_attack(table):
    await table.time(table.blue(), "Blue button: a whole attack action", user=PLAYER)


async def critical(table):
    await table.time(slash("attack", target=FOE, **CRITICAL[table.ruleset]), "`/attack`, a critical")
    assert "critical" in table.card.text.lower(), table.card.text


async def group_attack(table):
    stats = table.stats
    await table.do(slash("npc add", name="Wolf", count=4, group=True, init="=68", stats=stats))
    await until_the_turn_of(table, "Wolf")
    await table.time(slash("attack", who="Wolf", target=FOE), "`/attack`, a group of four")


async def spell_and_damage(table):
    await table.time(slash("odds", target=FOE), shows="%")
    await table.time(slash("cast", spell="Flame", target=FOE))
    await table.time(slash("damage", target=FOE, amount="4d6"))
    await table.time(slash("check", what="Stealth" if table.ruleset == "witcher" else "Hide", dc=15))


async def ability_on_one(table):
    await table.time(slash("use", ability="Flame", target=FOE), "`/use` on one", user=PLAYER)


async def ability_button(table):
    await table.press("Flame", "Button: an ability", user=PLAYER, shows="Raider")


async def ability_on_twenty(table):
    """In a fight of its own, which has just so many enemies."""
    fight = await Table.in_round_one(table.bench, table.ruleset, len(HEROES) + 20)
    fight.timings = table.timings
    await fight.do(slash("combat edit", target="Aldis", stats=BLAST[table.ruleset]))
    await fight.time(slash("use", ability="Blast", target="enemies"), "`/use` on 20", user=PLAYER)


async def next_turn_with_ticks(table, times=1):
    await table.do(slash("effect remove", target=EVERYONE, name="Blessed"))
    for name, tick in (("Mending", "each turn 1d4 healing"), ("Searing", "each turn 2 damage")):
        await table.do(slash("effect add", target=EVERYONE, name=name, modifiers=tick, rounds=900))
    for _ in range(times):
        await table.time(slash("next"), "`/next`, two ticking effects on everyone")


async def auto_turn(table):
    await table.time(slash("auto"), user=PLAYER)
    # The `forecast` part times one that is played.
    await table.time(
        slash("combat forecast"), "`/combat forecast`, refused", user=PLAYER, shows="Only the GM"
    )


async def forcing(table):
    await table.time(slash("attack", who="Brann", target=FOE), "A refusal by a rule", saves="Force it")
    await table.press("Force it")


async def correcting(table):
    await table.do(table.control("More"), shows="Change HP")
    await table.do(table.control("Change HP"), shows="Raider")
    await table.do(table.control("Raider"), shows=FORM)
    await table.submit("Change HP, refused", {"change": "?"}, saves="Correct it")
    await table.press("Correct it", shows=FORM)


async def effects_and_undo(table):
    await table.time(slash("effect add", target=FOE, name="prone", rounds=2))
    await table.time(slash("effect remove", target=FOE, name="prone"))
    await table.time(slash("undo"))
    await table.time(slash("redo"))
    await table.do(table.control("More"), shows="End an effect")
    await table.do(table.control("End an effect"), shows="Aldis")
    await table.do(table.control("Aldis"), shows="Blessed")
    await table.press("Blessed", "Menu: the effect to end")
    await table.time(slash("engage", target=FOE))
    await table.time(slash("disengage"))


async def by_post(table):
    await table.do(slash("check", what="Stealth" if table.ruleset == "witcher" else "Hide"), user=PLAYER)
    await table.time(slash("undo"), "`/undo`, which needs the GM", user=PLAYER, shows="Ask the GM")
    await table.press("Ask the GM", user=PLAYER, shows="asks you to undo")
    await table.press("Undo", "Button: Undo, as a player asked")
    await table.do(slash("hp", target="Aldis", change="-1"), user=PLAYER)
    await table.time(slash("undo"), "`/undo`, by a player", user=PLAYER)
    card = table.card
    await table.time(slash("combat away"), user=PLAYER)
    table.card = card
    await table.press("End turn", "Button of a turn that is over", user=PLAYER, shows="Round 1")


async def secrets_and_new_initiative(table):
    await table.time(slash("effect add", target=FOE, name="Cursed", secret=True), "`/effect add secret`")
    await table.time(slash("combat edit", target=FOE, alias="Stranger"), "`/combat edit alias`")
    table = table.other_channel()
    await table.do(slash("combat start", ruleset=table.ruleset))
    await table.do(slash("combat options", reroll_initiative=True))
    await table.do(slash("npc add", name="Wolf", count=4, group=True, stats=table.stats))
    await table.do(slash("next"))
    await table.time(slash("next"), "`/next`, with new initiative")


async def roster(table):
    stats = table.stats
    await table.time(slash("join", name="Eskil", stats=stats), user=15)
    await table.time(slash("npc add", name="Wolf", count=4, stats=stats))
    await table.time(slash("combat edit", target=FOE, stats="HP 400"))
    await table.time(slash("combat order", who="Dorn", before="Brann"))
    await table.time(slash("combat initiative", who="enemies"))
    await table.time(slash("combat remove", target=FOE))
    await table.time(slash("combat options", name="The ford"))
    await table.time(slash("combat gm"), user=PLAYER)


async def viewing(table):
    await table.press("More", shows="Status")
    await table.press("Status", shows="Round 1")
    await table.time(button(f"status:{table.row.id:x}:1"), "Button: a page of the tracker", shows="Round 1")
    await table.time(slash("status"), shows="Round 1")
    await table.press("Aldis", "Button: one combatant in full", shows="sword")
    await table.time(slash("status", name=FOE), "`/status name`", shows="sword")
    await table.time(slash("roll", dice="4d6kh3 + 2"), shows="🎲")
    await table.time(slash("help"), shows="/combat start")


async def map_commands(table):
    await table.time(slash("map create", width=30, height=30))
    await table.time(slash("map place", who="party", at="B2:B5"))
    await table.time(slash("map place", who="enemies", at="K2:AD29"))
    await table.time(slash("map wall", at="F2:F9"))
    await table.time(slash("map door", at="F7"))
    await table.time(slash("map cover", at="D8"))
    await table.time(slash("map erase", at="F5"))
    await table.time(slash("move", to="D3"))
    await table.time(slash("map show"), shows="map.png")
    await table.time(slash("map remove"))


async def lobby(table):
    """Undo takes the fight back to before its first turn."""
    await table.time(slash("combat export"), shows="fight.json")
    file = table.bench.server.upload("fight.json", table.card.files["fight.json"])
    await table.other_channel().time(with_file("combat import", file))
    await table.other_channel().time(slash("combat start", ruleset=table.ruleset))
    await (undecided := table.other_channel()).do(slash("combat start"), shows="Which game?")
    await undecided.press("The Witcher", "Button: the game of a new fight")
    await table.do(slash("undo"))
    if table.ruleset == "witcher":
        await table.time(slash("ambush", who="party"))
    else:
        await table.time(slash("combat surprise", aware="party"))


async def ending(table):
    """In a channel of its own, since the log of this one is as long as the run."""
    await table.do(slash("combat export"), shows="fight.json")
    file = table.bench.server.upload("fight.json", table.card.files["fight.json"])
    table = table.other_channel()
    await table.do(with_file("combat import", file))
    await table.do(slash("attack", target=FOE, **CRITICAL[table.ruleset]))
    await table.time(slash("combat log"), shows="Aldis")
    await table.press("Export as Markdown", shows="log.md")
    await table.time(slash("combat end"))
    await table.press("Log", shows="Aldis")
    await table.time(slash("combat resume"))
    await table.do(slash("combat options", name=(name := f"Fight {table.channel}")))
    await table.do(slash("combat end"))
    await (table := table.other_channel()).do(slash("combat resume", name=name), shows="Move it here")
    await table.press("Move it here")
    await table.do(slash("combat end"))
    await table.time(slash("combat delete", name=name), shows="can't be undone")
    await table.press("Delete", "Fight: Delete", saves="has been deleted")


async def defences(table):
    await table.time(slash("sta", target=FOE, change="-3"))
    await table.time(slash("attack", target="Brann"), "`/attack`, to be answered")
    await table.time(slash("defend", with_="dodge", dice="10 10 9"))
    await table.do(slash("attack", target="Cerys"))
    await table.press("Dodge", user=HEROES["Cerys"])


async def active_dodge(table):
    await table.time(slash("act", action="active dodge"), "`/act` active dodge")


async def readying(table):
    await table.time(slash("act", action="ready", detail="When the door opens"), "`/act` ready")
    await table.do(slash("next"))
    await table.time(slash("act", action="trigger", who="Aldis"), "`/act` trigger")


async def full_attack(table):
    await table.time(slash("attack", target=FOE, style="full"), "`/attack`, a full attack")
    await table.press("Next attack…", shows="Raider")


async def opportunity(table):
    await table.do(slash("engage", target=FOE))
    await table.time(slash("act", action="move"), "`/act` move, which provokes")
    await table.press(f"Attack of opportunity: {FOE}", "Button: Attack of opportunity")


async def until_the_turn_of(table, name):
    for _ in HEROES:
        await table.do(slash("next"))
        if name in table.card.data["content"]:
            return
    raise AssertionError(f"{name} did not come up")


# The speed part plays these many times each, since they have targets.
TIMED_OFTEN = (end_turn, hp, ability_on_one, next_turn_with_ticks)
IN_BOTH = (
    *(attack_by_buttons, blue_attack, critical, group_attack, spell_and_damage, forcing),
    *(ability_button, ability_on_twenty, auto_turn),
    *(correcting, effects_and_undo, roster, viewing, map_commands, lobby, ending),
    *(by_post, secrets_and_new_initiative),
)
SCENES = {
    "witcher": (*IN_BOTH, defences, active_dodge),
    "d20": (*IN_BOTH, readying, full_attack, opportunity),
}
