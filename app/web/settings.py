"""Settings, from the environment. app/cli/environment.py adds those of a .env file."""

import ipaddress
import re
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from pydantic import AliasChoices, Field, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.store.contract import Store
from app.store.redis.store import RedisStore
from app.store.redis.urls import read_url
from app.store.sqlite.store import SqliteStore
from app.web.origins import read_origin


def _unquoted(name: str, value: str) -> str:
    """A command may begin and end with quotes that are no pair."""
    found = re.fullmatch(r"""(["'])(.*)\1""", value)
    return found[2].strip() if found and not (name == "share_command" and found[1] in found[2]) else value


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="LASTCARD_", populate_by_name=True, env_ignore_empty=True)

    redis_url: str = Field("", validation_alias="REDIS_URL")
    redis_may_forget: bool = False
    data_dir: Path = user_data_path("lastcard", appauthor=False)
    public_url: str = ""
    rate_limits: bool = True
    trusted_proxies: str = ""
    allowed_origins: str = ""
    lan_links: bool = True
    host: str = ""  # every address, of IPv4 and IPv6
    port: int = Field(8000, ge=0, le=65535, validation_alias=AliasChoices("LASTCARD_PORT", "PORT"))
    password: SecretStr = SecretStr("")
    share_command: str = ""
    keep_days: int = Field(400, ge=0, le=36_500)

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Spaces and a pair of quotes, as `docker run --env-file` leaves them, do not count."""
        tidy = {name: str(value).strip(" \t\r\n\ufeff") for name, value in values.items()}
        tidy = {name: _unquoted(name, value) for name, value in tidy.items()}
        # Kubernetes sets LASTCARD_PORT=tcp://… for a service that is named lastcard.
        return {
            name: value
            for name, value in tidy.items()
            if value and not (name.lower().endswith("port") and value.startswith("tcp://"))
        }

    @field_validator("redis_url")
    @classmethod
    def _a_redis(cls, url: str) -> str:
        return url and read_url(url).whole

    @field_validator("public_url")
    @classmethod
    def _an_address(cls, url: str) -> str:
        if not (found := re.fullmatch(r"(?i:(https?://[^/\s?#@]+))((?:/[\w.~-]+)*)/*", url, re.ASCII)):
            if url:
                raise ValueError(
                    "it must be an address such as https://example.com or https://example.com/cards"
                )
            return url
        return found[1].lower() + found[2]

    @field_validator("trusted_proxies")
    @classmethod
    def _networks(cls, text: str) -> str:
        networks = text.replace(",", " ").split()
        return ",".join(str(ipaddress.ip_network(network, strict=False)) for network in networks)

    @field_validator("allowed_origins")
    @classmethod
    def _origins(cls, text: str) -> str:
        return " ".join(map(read_origin, text.replace(",", " ").split()))

    @property
    def listens_everywhere(self) -> bool:
        return self.host.strip("[]") in ("", "0.0.0.0", "::")

    @property
    def finds_its_address(self) -> bool:
        """Whether a link to localhost is given this machine's address on the network instead."""
        return self.lan_links and self.listens_everywhere

    def store(self) -> Store:
        if self.redis_url:
            return RedisStore(self.redis_url, may_forget=self.redis_may_forget)
        return SqliteStore(self.data_dir.expanduser() / "rooms.sqlite3")
