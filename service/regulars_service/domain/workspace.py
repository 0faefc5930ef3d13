"""Tenants, their keys, and the records kept for them."""

import hmac
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum

from regulars_service.domain.call import FailureCause
from regulars_service.domain.caller import Caller


class Role(StrEnum):
    RUNTIME = "runtime"
    VIEWER = "viewer"
    OPERATOR = "operator"
    OWNER = "owner"


class Scope(StrEnum):
    READ = "read"
    WRITE = "write"


@dataclass(frozen=True)
class Workspace:
    id: str
    name: str
    region: str
    retention: timedelta | None
    fact_quota: int | None
    suspended: bool
    queue_calls: bool
    # An IANA name. Empty is UTC.
    time_zone: str
    epoch: str
    salt: bytes = field(repr=False)

    def hash(self, *parts: str) -> bytes:
        """Returns a keyed hash, to replace a number, id or transcript where none may be stored."""
        framed = "".join(f"{len(part)}:{part}" for part in parts)
        return hmac.digest(self.salt, framed.encode(), "sha256")[:16]


@dataclass(frozen=True)
class WorkspaceReport:
    workspace: Workspace
    facts: int
    providers: list[str]
    queued_calls: int


@dataclass(frozen=True)
class Key:
    id: str
    name: str
    role: Role
    scopes: tuple[Scope, ...]
    # The agents that the key is limited to. Empty means every agent.
    agents: tuple[str, ...]
    server: bool
    created_at: datetime
    revoked_at: datetime | None


@dataclass(frozen=True)
class Actor:
    """An authenticated request: whose key, in which workspace, calling which RPC."""

    key: Key
    workspace: Workspace
    action: str
    # The key's id when the request is for its sandbox, else "".
    sandbox: str = ""
    # The key and workspace were read for an earlier request, so they are valid only while the
    # workspace's epoch is unchanged.
    cached: bool = False

    def sees(self, agent: str) -> bool:
        return not self.key.agents or agent in self.key.agents


@dataclass(frozen=True)
class Hold:
    id: str
    caller: Caller | None
    reason: str
    created_at: datetime


@dataclass(frozen=True)
class Receipt:
    id: str
    agent: str
    entries: int
    facts: int
    key_id: str
    # None in a preview.
    erased_at: datetime | None


@dataclass(frozen=True)
class FailedRemember:
    agent: str
    call_id: str
    # None for a queued call that has not been tried.
    cause: FailureCause | None
    attempts: int
    failed_at: datetime | None
    # Set while it is queued.
    retry_at: datetime | None
    caller: Caller | None = None
    detail: str = ""


@dataclass(frozen=True)
class AuditEvent:
    at: datetime
    key_id: str
    key_name: str
    action: str
    agent: str
    subject: str
    note: str
