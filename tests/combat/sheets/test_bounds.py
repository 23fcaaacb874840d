import pytest
from msgspec import ValidationError, convert, json

from combat.d20.sheet.vocabulary import VOCABULARY as D20
from combat.grid.board import Board
from combat.refusals import Refusal
from combat.sheets.abilities.model import Ability
from combat.sheets.change import Change
from combat.sheets.model import Armour, Sheet, Weapon
from combat.sheets.stats import read_sheet
from combat.witcher.sheet.vocabulary import VOCABULARY as WITCHER


@pytest.mark.parametrize(
    ("vocabulary", "stats", "lowest", "highest"),
    [
        (WITCHER, "sword 1d6 accuracy {}", -20, 20),
        (WITCHER, "sword 1d6 ROF {}", 0, 20),
        (WITCHER, "sword 1d6 reliability {}", 0, 200),
        (WITCHER, "bow 1d6 ammo {}", 0, 1000),
        (WITCHER, "armour mail SP {}", 0, 200),
        (WITCHER, "spell Zap cost {}", 0, 200),
        (D20, "sword +1/{:+} 1d6", -50, 200),
        (D20, "spell Zap Will DC {}", 0, 200),
        (D20, "DR {}/-", 1, 200),
    ],
)
def test_typed_stats_and_decoding_have_the_same_limits(vocabulary, stats, lowest, highest):
    for inside, outside in ((lowest, lowest - 1), (highest, highest + 1)):
        sheet = read_sheet(stats.format(inside), vocabulary)
        assert json.decode(json.encode(sheet), type=Sheet) == sheet
        with pytest.raises(Refusal):
            read_sheet(stats.format(outside), vocabulary)
    stored = json.encode(sheet).replace(b"%d" % highest, b"%d" % (highest + 1))
    with pytest.raises(ValidationError, match=f"<= {highest}"):
        json.decode(stored, type=Sheet)


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        (Weapon, {"name": "x" * 81}),
        (Weapon, {"name": "sword", "bonuses": [1] * 11}),
        (Weapon, {"name": "sword", "inflicts": [{"condition": "bleeding", "percent": 101}]}),
        (Armour, {"name": "mail", "stopping": 1, "covers": ["head"] * 101}),
        (Ability, {"name": "Zap", "recharge": "1" * 501}),
        (Sheet, {"weapons": [{"name": "sword"}] * 26}),
        (Sheet, {"numbers": {"HP": 10**9}}),
        (Change, {"what": "speed", "divisor": 0}),
        (Board, {"rows": []}),
        (Board, {"rows": [""]}),
        (Board, {"rows": ["."] * 53}),
        (Board, {"rows": ["." * 53]}),
        (Board, {"rows": ["..", "."]}),
        (Board, {"rows": [".?"]}),
        (Board, {"rows": [".\n"]}),
    ],
)
def test_a_value_out_of_bounds_does_not_decode(kind, value):
    with pytest.raises(ValidationError):
        convert(value, kind)
