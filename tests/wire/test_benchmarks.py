"""Nothing is timed here: the benchmark's scenes have to stay playable, and to leave no command out."""

from benchmarks.speed import play_everything


async def test_every_command_and_kind_of_button_has_a_scene_that_is_accepted():
    timings = await play_everything(size=8, often=1, seldom=1)
    assert all("`/next`" in rows for rows in timings.values())
