import pytest

from benchmarks.fights import RULESETS
from benchmarks.reference_round import count_round


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("ruleset", RULESETS)
async def test_a_round_takes_at_most_12_messages_130_lines_and_24_taps(ruleset, seed):
    messages, lines, taps = await count_round(ruleset, seed)
    turns = 6  # each has a card, with a row for every turn, and needs End turn
    assert turns <= messages <= 12
    assert turns * turns <= lines <= 130
    assert turns <= taps <= 24
