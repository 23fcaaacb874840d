import pytest

from tests.game import Game


@pytest.fixture
def game():
    return Game("d20")
