import pytest

from tests.models.databases import open_store, postgres_url, sqlite_url, store, url  # noqa: F401
from tests.wire import Discord, Process


@pytest.fixture
async def discord():
    async with Discord() as loopback:
        yield loopback


@pytest.fixture
async def runda(discord, tmp_path):
    """The real process. An error that it logs fails the test, unless that clears `output`."""
    async with Process(discord, tmp_path) as process:
        yield process
    assert " ERROR " not in process.output, process.output
