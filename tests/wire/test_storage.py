"""The database fails under the running process. The action is refused whole, and then all is well again."""

import errno
import shutil
import subprocess
import sys

import pytest

from tests.models.databases import sql
from tests.wire import Process, slash
from tests.wire.ogre import begin, has_hp, hit, locked


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", disk]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("this user can't mount a tmpfs")
    yield disk
    subprocess.run(["umount", disk], check=True)


async def refused_whole(gm, saying):
    reply = await gm.ask(hit(5))
    assert reply.private
    assert saying in reply.text
    assert await has_hp(gm, 30)


async def well_again(gm, runda):
    await gm.play(hit(7))
    await runda.restart()
    assert await has_hp(gm, 23)


async def test_a_locked_database(discord, runda):
    gm, _player, _card = await begin(discord)
    with locked(runda.database):
        await refused_whole(gm, "busy, so nothing was changed")
    await well_again(gm, runda)


async def test_a_full_disk(discord, small_disk):
    async with Process(discord, small_disk) as runda:
        gm, _player, _card = await begin(discord)
        with pytest.raises(OSError, match=str(errno.ENOSPC)):
            (small_disk / "ballast").write_bytes(bytes(3 << 20))
        await refused_whole(gm, "disk is full, so nothing was changed")
        (small_disk / "ballast").unlink()
        await well_again(gm, runda)


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_a_file_that_may_not_grow(discord, runda):
    from resource import RLIMIT_FSIZE, prlimit

    gm, _player, _card = await begin(discord)
    _soft, hard = before = prlimit(runda.pid, RLIMIT_FSIZE)
    # The transaction is cut off part of the way through.
    prlimit(runda.pid, RLIMIT_FSIZE, ((runda.folder / "runda.db-wal").stat().st_size + 5000, hard))
    await refused_whole(gm, "so nothing was changed")
    prlimit(runda.pid, RLIMIT_FSIZE, before)
    await well_again(gm, runda)


async def test_an_unexpected_error_is_logged_rolled_back_and_answered(discord, runda):
    gm, _player, _card = await begin(discord)
    url = runda.settings["DATABASE_URL"]
    # The fight's own row has been written by the time this fails.
    await sql(url, "CREATE TRIGGER fault BEFORE INSERT ON log BEGIN SELECT no_such_function(); END")
    await refused_whole(gm, "Something went wrong")
    await runda.prints("no such function")
    assert "Traceback" in runda.output
    runda.output = ""
    await sql(url, "DROP TRIGGER fault")
    await gm.play(slash("next"))
    await well_again(gm, runda)
