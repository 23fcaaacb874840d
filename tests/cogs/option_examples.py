"""For each command, a call that works and another value for each of its options.

A value may be a dict with one for each game, a function of the table, or an `Example` of its own.
"""

import json
from typing import NamedTuple

from msgspec.structs import replace

from tests.cogs.library.helpers import save
from tests.combat.witcher.arena import GERALT

SHEETS = {
    "witcher": f"{GERALT}; shield 1d6 Melee shield; spell Zap cost 1 dodge 9d6; spell Mist 3 rounds",
    "d20": "Init +1, HP 90, AC 9, Ref +1, Fort +1, Heal +1, speed 6m, Hide +1, resists fire 2; "
    "sword +7/+2 1d8; bow +5 1d6 20m; spell Zap Ref DC 12 2d6 half; spell Mist 3 rounds",
}


def state(fight):
    """Without what undo leaves alone."""
    return replace(fight, serial=0, ids=(0, 0), last_ended=(0, 0))


async def undo_all(table, before):
    while state(table.fight) != state(before):
        assert "nothing to undo" not in await table.gm("undo")


class Example(NamedTuple):
    base: dict
    options: dict
    before: tuple = ()  # of (seat, command, options)
    refused: dict = {}  # noqa: RUF012 - by game, the options that it has no use for
    elsewhere: bool = False  # each call is made in a new channel
    after: object = undo_all
    between: tuple = ()  # in place of `before` after the first call, if nothing is undone


async def set_the_table(table, game):
    table.manager = table.seat("manager", manager=True)
    for command in ("character create", "bestiary add"):
        for name in ("Ada", "Bo"):
            await save(table.gm, command, name, SHEETS[game], game)
    await table.gm("combat start", ruleset=game)
    await table.player("join", name="Hero", init="=20", stats=SHEETS[game])
    await table.other("join", name="Friend", init="=15", stats=SHEETS[game])
    await table.gm("npc add", name="Foe", count=2, init="=10", stats=SHEETS[game])
    for name in ("Cave", "Bridge"):
        await table.gm("encounter save", name=name)
        await table.gm("npc add", name=f"{name} troll", init="=1")


def gm(command, /, **options):
    return "gm", command, options


def each(witcher, d20):
    return {"witcher": witcher, "d20": d20}


def only(base, option, value, *before):
    return Example(base, {option: value}, before)


async def hand_back(table, _before):
    await (table.player if table.fight.gm == table.player.id else table.gm)("combat gm", user=table.gm.actor)


def exported(name):
    fight = {"id": 0, "ruleset": "d20", "gm": 0, "name": name}
    return "fight.json", json.dumps({"format": "runda-fight", "version": 1, "fight": fight}).encode()


async def nothing(_table, _before):
    pass


BEGIN = gm("next")
MAP = (
    gm("map create", width=9, height=9),
    gm("map place", who="Hero", at="B2"),
    gm("map place", who="Foe", at="F2:F3"),
)
PLACED = (*MAP, gm("map place", who="Friend", at="B8"), BEGIN)
ATTACKED = (
    BEGIN,
    *[gm("next")] * 2,
    gm("attack", who="Foe 1", target="Hero", dice="2"),
    gm("attack", who="Foe 1", target="Hero", dice="2"),
)
EARLIER = tuple(
    step
    for name in ("Ford", "Mill", "Keep")
    for step in (gm("combat end"), gm("combat start", ruleset=each("witcher", "d20"), name=name))
)
SHEET_FILE = ("sheets.txt", b"Cy: HP 12")
BLOCK = b"Hit Dice: 1d8 (4 hp)\nInitiative: +0\nSpeed: 30 ft.\nAC: 14\nAttacks: Axe +3\nDamage: Axe 1d8+3\n"
NAMELESS = ("block.txt", BLOCK)
ENTRANCE = {"name": "Cy", "init": "4", "hp": "9", "sta": "9", "stats": "HP 7", "dice": "1"}
ROLL = {"modifier": 3, "luck": 1, "dice": "2"}
ATTACK = {"target": "Foe 1", "dice": "9"}
GRAPPLE = {"action": each("grapple", "stabilise"), "target": "Friend"}
DYING = (gm("hp", target="Friend", change=each("-1", "-92")), BEGIN)
OTHER_GAME = each("d20", "witcher")
SAVE = {"target": "Hero", "amount": "9", "save": "Ref", "dc": 12}

PARTY = tuple(gm("character share", gm=lambda table: table.gm.actor, name=name) for name in ("Ada", "Bo"))
HURT_ADA = (
    gm("character rest", name="Ada"),
    gm("join", name="Ada"),
    gm("check", who="Ada", what="Dodge", luck=1),
    gm("hp", target="Ada", change=each("-20", "-92")),
    gm("hp", target="Ada", change="+3", kind="temporary"),
    gm("effect add", target="Ada", name=each("cracked ribs", "stable")),
    gm("combat remove", target="Ada"),
)
REST_REFUSED = each(["bed_rest"], ["care", "active"])


def rest_options(base, *before):
    a_day, before = {**base, "days": 1}, (*before, *HURT_ADA)
    cared_for = {**a_day, "care": "First Aid"}
    return {
        "days": 1,
        "renew": "items",
        "care": only(a_day, "care", "First Aid", *before),
        "active": only(cared_for, "active", True, *before),
        "bed_rest": only(a_day, "bed_rest", True, *before),
    }


def library(library):
    return {
        f"{library} edit": Example({"name": "Ada"}, {"name": "Bo", "part": "armour"}),
        f"{library} show": Example({"name": "Ada"}, {"name": "Bo"}),
        f"{library} delete": Example({"name": "Ada"}, {"name": "Bo"}),
        f"{library} import": Example(
            {"file": SHEET_FILE},
            {
                "file": ("sheets.txt", b"Di: HP 3"),
                "ruleset": OTHER_GAME,
                "name": only({"file": NAMELESS}, "name", "Orc"),
            },
        ),
        f"{library} export": Example(
            {}, {"name": "Ada", "ruleset": OTHER_GAME, "csv": True}, refused=each(["ruleset"], ["ruleset"])
        ),
    }


SAVE_ABILITIES = (gm("ability save", text="ability Cave: 1d6 fire; ability Bridge: 2d6 fire"),)

EXAMPLES = {
    "combat start": Example(
        {"ruleset": each("witcher", "d20")},
        {"ruleset": OTHER_GAME, "name": "Ford", "language": "sv"},
        elsewhere=True,
    ),
    "combat edit": Example(
        {"target": "Foe 1", "name": "Cy"},
        {
            "target": "Foe 2",
            "name": "Di",
            "init": "3",
            "hp": "9",
            "sta": "9",
            "stats": "HP 7",
            "side": "party",
            "hidden": True,
            "alias": "Shape",
            "controller": lambda table: table.player.actor,
            "renew": only(
                {"target": "Hero", "name": "Cy"},
                "renew",
                True,
                gm("check", who="Hero", what="Dodge", luck=1),
                gm("hp", target="Hero", change="+3", kind="temporary"),
            ),
        },
    ),
    "combat remove": Example({"target": "Hero"}, {"target": "Friend"}),
    "combat away": Example(
        {"who": "Hero"},
        {"who": "Friend", "back": only({"who": "Hero"}, "back", True, gm("combat away", who="Hero"))},
    ),
    "combat order": Example(
        {"who": "Friend, Hero"}, {"who": "Foe 1, Hero", "before": "Foe 2", "after": "Foe 2"}
    ),
    "combat initiative": Example({"who": "Hero"}, {"who": "Friend", "dice": "1"}),
    "combat surprise": Example({"aware": "Hero"}, {"aware": "Friend"}, refused=each(["aware"], [])),
    "combat gm": Example({}, {"user": lambda table: table.player.actor}, after=hand_back),
    "combat options": Example(
        {"name": "Ford"},
        {"name": "Mill", "language": "sv", "open_dice": True, "free_actions": 2, "reroll_initiative": True},
        refused=each(["free_actions"], []),
    ),
    "combat log": Example({}, {"export": True, "name": "Ford"}, EARLIER, after=nothing),
    "combat export": Example({}, {"name": "Ford"}, EARLIER, after=nothing),
    "combat delete": Example({"name": "Mill"}, {"name": "Ford"}, EARLIER, after=nothing),
    "combat resume": Example(
        {}, {"name": "Ford"}, (*EARLIER, gm("combat end")), after=nothing, between=(gm("combat end"),)
    ),
    "combat import": Example({"file": exported("Ford")}, {"file": exported("Mill")}, elsewhere=True),
    "map door": Example({"at": "A1"}, {"at": "A3", "open": True}, MAP),
    "join": Example({"name": "Di"}, ENTRANCE),
    "npc add": Example(
        {"name": "Di", "count": 2},
        {**ENTRANCE, "count": 3, "side": "party", "group": True, "hidden": True, "alias": "Shape"},
    ),
    "hp": Example(
        {"target": "Hero", "change": "-2d6"},
        {
            "target": "Friend",
            "change": "-1",
            "kind": "subdual",
            "dice": "1 1",
            "target_dice": only({"target": "Hero", "change": "-60"}, "target_dice", "1"),
        },
        refused=each(["kind"], []),
    ),
    "sta": Example({"target": "Hero", "change": "-2d6"}, {"target": "Friend", "change": "-1", "dice": "1 1"}),
    "effect add": Example(
        {"target": "Hero", "name": "Hex", "rounds": 2},
        {
            "target": "Friend",
            "name": "prone",
            "rounds": 3,
            "from": "Friend",
            "until": "end of turn",
            "modifiers": "attack +1",
            "location": "head",
            "secret": only({"target": "Foe 1", "name": "Hex"}, "secret", True),
        },
        (BEGIN,),
        refused=each([], ["location"]),
    ),
    "effect remove": Example(
        {"target": "Hero", "name": "Hex"},
        {"target": "Friend", "name": "prone"},
        (gm("effect add", target="party", name="Hex"), gm("effect add", target="party", name="prone")),
    ),
    "status": Example({}, {"name": "Hero"}),
    "attack": Example(
        ATTACK,
        {
            "target": "Foe 2",
            "who": "Friend",
            "weapon": "bow",
            "style": each("strong", "full attack"),
            "location": "head",
            **ROLL,
            "extra": True,
            "target_dice": only(
                {**ATTACK, "dice": each("9", "19 2 8"), "modifier": 9}, "target_dice", "1", BEGIN
            ),
            "distance": only({**ATTACK, "weapon": "bow"}, "distance", 90, BEGIN),
            "cover": each("cart", "1/2"),
            "cone": "from behind",
            "helmet": only({**ATTACK, "cone": "from the side"}, "helmet", "target's helmet", BEGIN),
            "situation": each("darkness", "flanking"),
        },
        (BEGIN,),
        refused=each([], ["location", "luck", "extra", "cone", "helmet"]),
    ),
    "defend": Example(
        {"with": "block"},
        {"with": "dodge", "who": "Friend", "weapon": "shield", "all": True, "standing": True, **ROLL},
        ATTACKED,
        refused=each(["who"], ["with", "who", "weapon", "all", "standing", *ROLL]),
    ),
    "act": Example(
        GRAPPLE,
        {
            "action": each("other action", "standard action"),
            "who": "Foe 1",
            "target": "Foe 1",
            "detail": only({"action": "move"}, "detail", "to the door", BEGIN),
            "extra": True,
            **ROLL,
            "target_dice": "1",
        },
        DYING,
        refused=each([], ["extra", "luck"]),
    ),
    **{
        command: Example(
            {option: "Zap", "target": "Foe 1", "dice": "6"},
            {
                option: "Mist",
                "target": "Foe 2",
                "at": "C3",
                "power": 5,
                "who": "Friend",
                "cover": each("cart", "1/2"),
                "extra": True,
                **ROLL,
                "target_dice": "1",
            },
            (BEGIN,),
            refused=each(["at", "power"], ["at", "power", "extra", "luck"]),
        )
        for command, option in (("cast", "spell"), ("use", "ability"))
    },
    "auto": Example(
        {"who": "Foe 1", "always": True},
        {"who": "Foe 2", "always": Example({"who": "Hero"}, {"always": True}, (BEGIN,))},
        (BEGIN,),
    ),
    "damage": Example(
        {"target": "Hero", "amount": "2d6"},
        {
            "target": "Friend",
            "amount": "1",
            "kind": each("non-lethal", "fire"),
            "location": "head",
            "cover": each("cart", "total"),
            "save": only(SAVE, "save", "Fort"),
            "dc": only(SAVE, "dc", 30),
            "dice": "1 1",
            "target_dice": only({"target": "Hero", "amount": "80"}, "target_dice", "1"),
        },
        refused=each(["save", "dc"], ["location"]),
    ),
    "ambush": Example(
        {"who": "Hero"}, {"who": "Friend", "dice": "2", "target_dice": "2", "noticed": "nobody"}
    ),
    "engage": Example({"target": "Foe 1", "who": "Hero"}, {"target": "Foe 2", "who": "Friend"}),
    "disengage": Example(
        {"who": "Hero"}, {"target": "Foe 2", "who": "Friend"}, (gm("engage", who="party", target="Foe"),)
    ),
    "check": Example(
        {"what": each("Dodge", "Ref"), "who": "Hero"},
        {"what": each("Melee", "Fort"), "who": "Friend", "dc": 12, **ROLL},
        refused=each([], ["luck"]),
    ),
    "odds": Example(
        {"target": "Foe 1", "who": "Hero"},
        {"target": "Foe 2", "who": "Friend", "weapon": "bow", "defence": 20, "armour": 4},
    ),
    "map create": Example(
        {"width": 5, "height": 5}, {"width": 6, "height": 6, "text": only({"text": ".. .."}, "text", ".# ..")}
    ),
    "map place": Example({"who": "Hero", "at": "C3"}, {"who": "Friend", "at": "C4", "facing": "south"}, MAP),
    "map wall": Example({"at": "C3"}, {"at": "C4"}, MAP),
    "map cover": Example({"at": "C3"}, {"at": "C4", "kind": "barrel"}, MAP),
    "map erase": Example({"at": "C3"}, {"at": "C4"}, (*MAP, gm("map wall", at="C3:C4"))),
    "map show": Example({}, {"text": True}, MAP),
    "move": Example(
        {"to": "C3"},
        {
            "to": "C2",
            "target": only({"target": "Foe 1"}, "target", "Friend", *PLACED),
            "who": "Friend",
            "pace": each("run", "withdraw"),
            "facing": "west",
            "door": only({"door": "A1"}, "door", "A3", *PLACED, gm("map door", at="A1, A3")),
        },
        PLACED,
    ),
    **library("character"),
    **library("bestiary"),
    "character create": Example({}, {"ruleset": OTHER_GAME}),
    "bestiary add": Example({}, {"ruleset": OTHER_GAME}),
    "bestiary template": Example({}, {"ruleset": OTHER_GAME}),
    "character use": Example({"name": "Ada"}, {"name": "Bo"}),
    "character rest": Example(
        {"name": "Ada"},
        {"name": "Bo", "keep_wounds": True, "keep_wear": True, **rest_options({"name": "Ada"})},
        HURT_ADA,
        refused=REST_REFUSED,
    ),
    "character share": Example(
        {"gm": lambda table: table.player.actor, "name": "Ada"},
        {"gm": lambda table: table.other.actor, "name": "Bo"},
    ),
    "character unshare": Example({"name": "Ada"}, {"name": "Bo"}, PARTY),
    "party show": Example({}, {"who": "Ada"}, PARTY),
    "party check": Example(
        {"what": each("Dodge", "Ref")},
        {"what": each("Melee", "Fort"), "dc": 12, "secret": True, "modifier": 3, "who": "Ada"},
        PARTY,
    ),
    "party rest": Example(
        {}, {"who": "Bo", **rest_options({}, *PARTY)}, (*PARTY, *HURT_ADA), refused=REST_REFUSED
    ),
    "party remove": Example({"who": "Ada"}, {"who": "Bo"}, PARTY),
    "ability save": Example(
        {"text": "ability Zap: 1d6 fire"},
        {"text": "ability Zip: 2d6 fire", "ruleset": {"witcher": "d20", "d20": "witcher"}},
    ),
    "ability show": Example({"name": "Cave"}, {"name": "Bridge"}, SAVE_ABILITIES),
    "ability delete": Example({"name": "Cave"}, {"name": "Bridge"}, SAVE_ABILITIES),
    "encounter save": Example({"name": "Ford"}, {"name": "Mill"}),
    "encounter load": Example({"name": "Cave"}, {"name": "Bridge"}),
    "encounter delete": Example({"name": "Cave"}, {"name": "Bridge"}),
    "settings": Example(
        {},
        {
            "language": "sv",
            "ruleset": "d20",
            "gm_role": lambda table: table.guild.create_role("GMs"),
            "npcs": "numbers",
            "open_dice": True,
            "reminder_hours": 3,
        },
    ),
    "roll": Example({"dice": "2d6"}, {"dice": "3d6", "secret": True}),
}
