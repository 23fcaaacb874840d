import re

import pytest

from combat.d20.importers.formats import FORMATS as D20
from combat.names import fold
from combat.sheets.stats import validated_sheet
from combat.translation import LANGUAGES
from combat.witcher.importers.formats import FORMATS as WITCHER

NEEDED = {
    "witcher": {"INT", "REF", "DEX", "BODY", "SPD", "WILL"},
    "d20": {"HP", "Init", "AC", "Fort", "Ref", "Will", "Str", "Dex", "speed", "Hide", "Spot"},
}


@pytest.mark.parametrize("game", [WITCHER, D20], ids=NEEDED)
@pytest.mark.parametrize("language", LANGUAGES)
def test_starters_are_ready_to_fight(game, language):
    creatures, characters = game.ready_made(language)
    assert len(creatures) >= 12
    assert len(characters) >= 4
    everyone = creatures + characters
    assert len({fold(each.name) for each in everyone}) == len(everyone)
    for each in everyone:
        sheet = each.sheet
        assert sheet.numbers.keys() >= NEEDED[each.ruleset]
        assert sheet.weapons
        assert validated_sheet(sheet, game.vocabulary) == sheet
        names = each.name + "".join(item.name for item in sheet.weapons + sheet.armour + sheet.abilities)
        assert not re.search("[a-z]" if language == "ru" else "[а-я]", names)
