import logging
import re
from pathlib import Path

import pytest

from bot.errors import Stop
from bot.logs import Redacting
from bot.settings import Settings

EXAMPLE = Path(__file__).parents[2] / ".env.example"


def test_the_example_names_every_setting_and_works_as_it_is(tmp_path):
    text = EXAMPLE.read_text()
    assert set(re.findall(r"^#? ?([A-Z_]+)=", text, re.MULTILINE)) == set(
        map(str.upper, Settings.model_fields)
    )
    defaults = Settings.load()
    (tmp_path / ".env").write_text(text)
    assert Settings.load() == defaults
    assert defaults.health_port is None


@pytest.mark.parametrize(
    "line",
    ["DISCORD_TOKEN=a.b", "\ufeffDISCORD_TOKEN = a.b \r\n", 'discord_token="a.b"', "DISCORD_TOKEN=Bot a.b"],
)
def test_a_token_as_people_paste_it(tmp_path, line):
    (tmp_path / ".env").write_text(line, encoding="utf-8")
    assert Settings.load().token() == "a.b"


def test_shards_are_numbers_and_ranges(host):
    host(SHARD_COUNT=8, SHARD_IDS="7, 0,2-4")
    assert Settings.load().shard_ids == [0, 2, 3, 4, 7]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DISCORD_TOKEN", "two secret halves"),
        ("DISCORD_API_URL", "secret"),
        ("DISCORD_GATEWAY_URL", "http://127.0.0.1/secret"),
        ("SHARD_COUNT", "0"),
        ("SHARD_IDS", "1"),
        ("SHARD_IDS", "3-1"),
        ("SHARD_IDS", "first"),
        ("HEALTH_PORT", "99999"),
        ("LOG_LEVEL", "loud"),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(host, name, value):
    host(**{name: value})
    with pytest.raises(Stop, match=name) as stop:
        Settings.load()
    assert "secret" not in str(stop.value)


def test_an_env_file_in_another_encoding(tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=a.b", encoding="utf-16")
    with pytest.raises(Stop, match="not UTF-8"):
        Settings.load()


@pytest.mark.parametrize(
    "text",
    [
        "logging in with the.secret.token",
        "POST http://127.0.0.1/api/v10/interactions/12/secret/callback failed",
        "url='http://127.0.0.1/api/v10/webhooks/12/secret?wait=1'",
        "{'id': '1', 'token': 'secret'}",
        '{"token":"secret"}',
        "postgresql://gm:a@secret@127.0.0.1/runda",
        "postgresql://127.0.0.1/runda?password=secret",
    ],
)
def test_logs_hide_secrets_in_messages_and_tracebacks(text):
    record = logging.makeLogRecord({"msg": "%s", "args": (text,), "exc_info": (OSError, OSError(text), None)})
    line = Redacting("the.secret.token").format(record)
    assert "secret" not in line
    assert line.count("[hidden]") == 2
