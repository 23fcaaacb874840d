import pytest

from combat.d20.importers.formats import FORMATS as D20
from combat.sheets.importing.importer import read_creatures
from combat.witcher.importers.formats import FORMATS as WITCHER


@pytest.fixture
def read():
    return lambda data, ruleset="witcher", name="": read_creatures(data, [WITCHER, D20], ruleset, name)
