import sys

import pytest

from bot.cli import main


@pytest.fixture(autouse=True)
def keep_pytests_logging(monkeypatch):
    monkeypatch.setattr("bot.logs.configure", lambda *arguments, **options: None)


def test_with_no_token_it_says_how_to_get_one(capsys):
    assert main([]) == 2
    message = capsys.readouterr().err
    assert "DISCORD_TOKEN=" in message
    assert "runda demo" in message


def test_a_bad_database_url_is_one_line(host, capsys):
    host(DATABASE_URL="runda.db")
    assert main(["backup"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert "sqlite:///" in line


def test_the_demo_gets_its_options(monkeypatch):
    calls = []
    monkeypatch.setattr("bot.demo.main", lambda *given: calls.append(given))
    assert main(["demo"]) == main(["demo", "--port", "8000", "--language", "RU", "--ruleset", "d20"]) == 0
    assert calls == [(None, "en", "witcher"), (8000, "ru", "d20")]


def test_the_demo_without_its_extra_says_how_to_install_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert main(["demo"]) == 2
    assert "pip install '.[demo]'" in capsys.readouterr().err
