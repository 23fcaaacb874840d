"""Makes up lines of the ability language, for the seeded tests."""

from combat.refusals import Refusal
from combat.sheets.stats import read_sheet

NAMES = [
    "Zap",
    "Cone of Cold",
    "Bull's Strength",
    "Мгла",
    '"on hit"',
    '"Mk 2: fire, then (ice)"',
    "Line",
    "Self",
]
WHEN = [
    *[""] * 6,
    "free action",
    "move action",
    "full-round action",
    "each turn",
    "on hit",
    "on hit with bite",
]
WHEN += ["when hurt", "when hurt, self", "on kill", "on death", "below 10 HP", "toggle, on hit"]
WHEN += ["on grapple", "on 2 hits", "on kill in melee"]
WHOM = [
    "",
    "",
    "self",
    "2 targets",
    "range 10m",
    "burst 2m",
    "range 8m, burst 3m, enemies",
    "cone 6m",
    "line 20m",
]
WHOM += [
    "aura 2m",
    "aura 2m 3 rounds, allies",
    "zone 3m 1d4 rounds, others",
    "range 5m, zone 1m, difficult ground, once",
]
PRICES = {
    "witcher": ["", "cost 2", "cost 1-3", "cost 1, upkeep 1", "uses 2", "recharge 1d4", "toxicity 60"],
    "d20": [
        "",
        "slot 0",
        "slot 2",
        "uses 2",
        "3/day",
        "recharge 2",
        "power 1-3",
        "caster level 5",
        "power 1-4 up to BAB",
        "1/day plus 1 per Wis",
    ],
}
TESTS = {
    "witcher": [
        "dodge",
        "dodge or block half",
        "resist magic",
        "Athletics, dodge",
        "Endurance DC 14",
        "stun save -1",
        "Courage",
        "dodge DC 15",
    ],
    "d20": [
        "Ref DC 14 half",
        "Will DC 12",
        "Fort",
        "Fort DC Wis",
        "ranged touch +5",
        "melee touch, Fort DC 13",
        "Str DC 12",
    ],
}
RESULTS = {
    "witcher": [
        "1d6 fire per STA",
        "2d6 every location",
        "3 damage torso",
        "1d6 non-lethal",
        "effect Slowed (REF -1 per 2 STA)",
    ],
    "d20": [
        "1d4 per level max 5 acid",
        "1d8 plus 1 per 2 levels rounded down healing",
        "4 temporary HP",
        "1d4 Con damage",
        "1d6 subdual",
        "effect Fury (attack +1 per point, speed +2m) 1 round per level",
        "grab",
        "trip",
        "disarm",
        "bull rush",
        "1 negative level",
        "1d4 Wis drain",
        "up to 2 HD, dead",
        "turning check, turned 2 rounds",
        "effect Zeal (damage +1 per Cha, safe trip, ends on attack) 2 rounds",
    ],
}
ENDS = {"witcher": ["Physique DC 14", "stun save", "damage"], "d20": ["Will DC 12", "Str DC 12", "damage"]}


def random_ability(random, vocabulary):
    """A line that the game accepts."""
    while True:
        kind, name = random.choice(["spell", "item", "ability", "ability"]), random.choice(NAMES)
        line = f"{kind} {name}: {', '.join(filter(None, _clauses(random, vocabulary)))}"
        try:
            read_sheet(line, vocabulary)
        except Refusal:
            continue
        return line


def _clauses(random, vocabulary):
    pick, game = random.choice, vocabulary.ruleset
    if random.random() < 0.1:
        return [pick(["always", "toggle"]), _modifier(random, vocabulary), "immune fire"]
    clauses = [pick(WHEN), pick(PRICES[game]), pick(WHOM)]
    for part in range(pick([1, 1, 1, 2])):
        nature, kind = pick(sorted(vocabulary.natures)), pick(sorted(vocabulary.creature_kinds))
        clauses += [
            "then" * bool(part),
            pick(["", "", "", "", nature, f"only {kind}"]),
            pick(["", *TESTS[game]]),
        ]
        clauses += [_result(random, vocabulary) for _each in range(pick([1, 1, 2]))]
        clauses.append(pick(["", "", "", f"otherwise {_result(random, vocabulary)}"]))
    return clauses


def _modifier(random, vocabulary):
    what, against = random.choice(sorted(vocabulary.changeable)), random.choice(sorted(vocabulary.opposition))
    return random.choice(
        [f"{what} {random.choice(['+1', '-2', '+4'])}", f"attack +2 against {against}", "damage +1 within 6m"]
    )


def _result(random, vocabulary):
    pick, game = random.choice, vocabulary.ruleset
    condition, duration = (
        pick(sorted(vocabulary.conditions)),
        pick(["", "1 round", "1d4 rounds", "2 minutes"]),
    )
    held = [
        condition,
        "absorbs 6",
        "each turn 1d4 fire",
        "each turn 2 healing",
        "HP +5",
        "Init +3",
        "susceptible fire",
    ]
    held += [f"ends on {pick(ENDS[game])}", _modifier(random, vocabulary)]
    effect = f"effect {pick(NAMES)} ({', '.join(random.sample(held, 2))}) {duration}"
    common = [
        "2d6",
        "1d8+1 healing",
        f"{condition} 50% {duration}",
        f"ends {condition}",
        "push 2m",
        "extra attack",
    ]
    return pick([*common, effect, effect, *RESULTS[game]])
