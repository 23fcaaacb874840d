"""The host's settings, from the environment or a `.env` file in the current folder."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from platformdirs import user_data_path
from pydantic import (
    BeforeValidator,
    Field,
    HttpUrl,
    SecretStr,
    ValidationError,
    WebsocketUrl,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.errors import NO_TOKEN, Stop
from cogs.discord_internals import set_api_url, set_gateway_url

LogLevel = Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)]


def default_database() -> Path:
    return user_data_path("runda", appauthor=False) / "runda.db"


class Settings(BaseSettings):
    # Notepad may begin a file with a byte-order mark.
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    database_url: str = Field(default_factory=lambda: f"sqlite:///{default_database()}", repr=False)
    discord_api_url: HttpUrl | None = None
    discord_gateway_url: WebsocketUrl | None = None
    shard_count: int = Field(default=1, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    health_port: int | None = Field(default=None, ge=1, le=65535)
    health_host: str = "127.0.0.1"
    log_level: LogLevel = "INFO"

    @classmethod
    def load(cls) -> Self:
        try:
            return cls()
        except UnicodeDecodeError:
            raise Stop("The .env file is not UTF-8. Save it again with that encoding.") from None
        except OSError as error:
            raise Stop(f"Cannot read the .env file: {error.strerror}") from None
        except ValidationError as error:
            # Pydantic's own text quotes the values, and some of them are secret.
            fault = error.errors()[0]
            names = [str(name).upper() for name in fault["loc"][:1]]
            raise Stop(
                ": ".join(["Bad setting", *names, fault["msg"].removeprefix("Value error, ")])
            ) from None

    def token(self) -> str:
        if token := self.discord_token.get_secret_value():
            return token
        raise Stop(NO_TOKEN)

    def point_at_discord(self) -> None:
        """Apply DISCORD_API_URL and DISCORD_GATEWAY_URL, for the whole process."""
        if self.discord_api_url:
            set_api_url(str(self.discord_api_url))
        if self.discord_gateway_url:
            set_gateway_url(str(self.discord_gateway_url))

    @field_validator("discord_token")
    @classmethod
    def _clean_token(cls, pasted: SecretStr) -> SecretStr:
        token = pasted.get_secret_value().strip().strip("\"'").removeprefix("Bot ")
        if not re.fullmatch(r"[!-~]*", token):
            raise ValueError("It holds a space or a character that no token has. Copy it again.")
        return SecretStr(token)

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _parse_shard_ids(cls, text: str | None) -> list[int] | None:
        if text is None:
            return None
        ids: set[int] = set()
        for part in text.split(","):
            span = re.fullmatch(r"\s*(\d{1,5})(?:\s*-\s*(\d{1,5}))?\s*", part)
            if not span or int(span[1]) > int(span[2] or span[1]):
                raise ValueError("Write numbers or ranges, such as 0,1 or 4-7.")
            ids.update(range(int(span[1]), int(span[2] or span[1]) + 1))
        return sorted(ids)

    @model_validator(mode="after")
    def _check_shard_ids(self) -> Self:
        if self.shard_ids and self.shard_ids[-1] >= self.shard_count:
            raise ValueError(f"SHARD_IDS count from 0, and must be below SHARD_COUNT ({self.shard_count}).")
        return self
