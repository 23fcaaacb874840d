"""Nothing is timed here: the benchmark's scenes have to stay playable, and to leave no command out."""

from benchmarks.fights import RULESETS
from benchmarks.speed import play_everything
from benchmarks.worst.run import groups, play


async def test_every_command_and_kind_of_button_has_a_scene_that_is_accepted():
    timings = await play_everything(size=8, often=1, seldom=1)
    assert all("`/next`" in rows for rows in timings.values())


async def test_every_command_and_kind_of_button_has_a_worst_case_that_is_accepted():
    """The first group has them all. The others take too long for a test: `--quick` plays them."""
    played = [await play(game, 0, *groups(game)[0]) for game in RULESETS]
    assert [failure for each in played for failure in each.failures] == []
    assert played[0].offered <= set().union(*(each.tried for each in played))
