"""The server's settings, read from REGULARS_* variables. docs/operations.md lists them."""

import os
from pathlib import Path
from typing import Annotated

from platformdirs import user_cache_path, user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, HttpUrl, IPvAnyNetwork, SecretStr
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict


def _checked_url(text: str) -> str:
    # A scheme is never guessed, since the wrong guess would send a key in the clear.
    if not text.strip().lower().startswith(("http://", "https://")):
        raise PydanticCustomError("url_scheme", "start it with http:// or https://")
    return str(HttpUrl(text)).rstrip("/")


def _listed(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


_Url = Annotated[str, AfterValidator(_checked_url)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="REGULARS_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    listen: str = "127.0.0.1:50051"
    # "off" turns any of these off.
    http_listen: str = "127.0.0.1:8050"
    console_listen: str = "127.0.0.1:8051"
    metrics_listen: str = "off"
    # Where hosted platforms reach the HTTP listener, if that is through a proxy or a tunnel.
    public_url: _Url | None = None
    # The private networks that tenants' webhooks may reach.
    webhook_networks: Annotated[tuple[IPvAnyNetwork, ...], NoDecode, BeforeValidator(_listed)] = ()
    tls_cert: Path | None = None
    tls_key: Path | None = None
    allow_plaintext: bool = False
    data_dir: Path = Field(default_factory=lambda: user_data_path("regulars"))
    cache_dir: Path = Field(default_factory=lambda: user_cache_path("regulars"))
    log_level: str = "info"

    owner_key: SecretStr | None = None
    # Encrypts provider keys and queued calls. If it is unset, the owner key is used.
    encryption_key: SecretStr | None = None

    database_url: SecretStr | None = None
    database_connections: int = Field(16, ge=4)
    # Off for a PgBouncer that does not track prepared statements.
    database_prepare: bool = True

    qdrant_url: _Url | None = None
    qdrant_key: SecretStr | None = None
    qdrant_shards: int = Field(1, ge=1)
    qdrant_replication: int = Field(1, ge=1)

    # Replaces a built-in embedder: a hub name, a folder, or "openai:NAME" with embedder_url.
    embedder: str | None = None
    multilingual_embedder: str | None = None
    embedder_url: _Url | None = None
    embedder_key: SecretStr | None = None

    model: str | None = Field(None, pattern=r"^(openai|anthropic):\S+$")
    model_url: _Url | None = None
    model_key: SecretStr | None = None
    # Worker processes that read calls. Each starts only when calls overlap enough to need it.
    readers: int = Field(min(os.cpu_count() or 1, 4), ge=1)
    remember_seconds: float = Field(8, gt=0)
    # The pause before the first retry of a queued call or a webhook. Later pauses are longer.
    retry_seconds: float = Field(5, gt=0)

    # Requests in flight, past which more are refused.
    max_recalls: int = Field(256, ge=1)
    max_remembers: int = Field(64, ge=1)
    max_watchers: int = Field(256, ge=1)
    max_other_requests: int = Field(256, ge=1)

    heartbeat_seconds: float = Field(10, gt=0)
    purge_seconds: float = Field(30, gt=0)
    # How long a Watch cursor can go unused before it may expire.
    cursor_seconds: float = Field(30 * 86_400, gt=0)
    # How long past its retention a call or a Write is still recognised when it is sent again.
    repeat_seconds: float = Field(30 * 86_400, gt=0)
