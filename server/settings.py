"""Every setting of the server. Each comes from a flag, or else from THROWDOWN_*."""

import os
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from ..game.text import printable
from .addresses import PostgresUrl, expand_home, parse_broker, parse_database
from .errors import StartupError
from .links import origin_of, page_url

DEFAULT_PORT = 8765
A_WEEK = 7 * 24 * 3600


def _split_commas(value: str | list[str]) -> list[str]:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _parse_networks(value: str | list[str]) -> list[IPv4Network | IPv6Network]:
    return [ip_network(part, strict=False) for part in _split_commas(value)]


def _one_line(text: str) -> str:
    if printable(text) != text or not text.strip():
        raise ValueError("It should be one line of text")
    return text.strip()


def _default_db() -> Path:
    return user_data_path("throwdown", appauthor=False) / "lobby.db"


HostsPath = Annotated[Path, AfterValidator(expand_home)]
Seconds = Annotated[float, Field(ge=0, le=A_WEEK)]
Origins = Annotated[
    list[Annotated[str, AfterValidator(origin_of)]], NoDecode, BeforeValidator(_split_commas)
]
Networks = Annotated[list[IPv4Network | IPv6Network], NoDecode, BeforeValidator(_parse_networks)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="THROWDOWN_", env_ignore_empty=True, frozen=True)

    host: Annotated[str, Field(min_length=1)] = "127.0.0.1"
    port: Annotated[int, Field(ge=0, le=65535)] = DEFAULT_PORT
    db: Annotated[Path | PostgresUrl, NoDecode, PlainValidator(parse_database)] = Field(
        default_factory=_default_db
    )
    broker: Annotated[str, AfterValidator(parse_broker)] | None = Field(default=None, repr=False)
    public_url: Annotated[str, AfterValidator(page_url)] | None = None
    password: str | None = Field(default=None, repr=False)
    title: Annotated[str, Field(max_length=40), AfterValidator(_one_line)] | None = None
    about: HostsPath | None = None
    refuse_names: HostsPath | None = None
    languages: HostsPath | None = None
    bot_after: Seconds = 15
    friend_wait: Seconds = 300
    round_clock: Seconds = 30
    rate_limit: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 50
    max_per_address: Annotated[int, Field(ge=0)] = 200
    max_connections: Annotated[int, Field(ge=0)] = 10_000
    ping_interval: Annotated[float, Field(ge=0.1, le=A_WEEK)] = 20
    trusted_proxies: Networks = []
    allowed_origins: Origins = []
    log_format: Literal["text", "json"] = "text"
    # The image sets this: a container's own address is of no use to anyone outside it.
    in_container: bool = False

    @classmethod
    def load(cls, **flags: Any) -> "Settings":
        """Flags that are None fall back to the environment, then to the defaults."""
        given = {name: value for name, value in flags.items() if value is not None}
        sources = {name: f"--{name.replace('_', '-')}" for name in given}
        # Kubernetes sets this to tcp://… in every pod beside a Service called throwdown.
        own_port = os.environ.get("THROWDOWN_PORT", "")
        if "port" not in given and (not own_port or own_port.startswith("tcp://")):
            given["port"], sources["port"] = os.environ.get("PORT") or DEFAULT_PORT, "PORT"
        try:
            return cls(**given)
        except ValidationError as error:
            problem = error.errors()[0]
        name = str(problem["loc"][0])
        source = sources.get(name, f"THROWDOWN_{name.upper()}")
        cause = problem["msg"].removeprefix("Value error, ").rstrip(".")
        may_hold_password = name == "broker" or (name == "db" and str(problem["input"])[0] != "~")
        shown = "that URL" if may_hold_password else repr(problem["input"])
        raise StartupError(f"{source} can't be {shown}. {cause}.")

    @classmethod
    def private(cls, db: Path, password: str) -> "Settings":
        """A lobby for one person on this machine, whatever the environment says."""
        return cls.model_construct(db=db, password=password, port=0, round_clock=0, rate_limit=0)
