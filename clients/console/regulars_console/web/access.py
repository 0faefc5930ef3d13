"""Which pages and actions to offer a key. The server enforces the same on every request."""

from dataclasses import dataclass
from datetime import UTC, tzinfo
from functools import cached_property
from typing import Literal, Self
from zoneinfo import ZoneInfo

from regulars import AsyncClient
from regulars.v1 import workspace_pb2 as pb

# Longer than Remember's own budget, so that its verdict arrives first.
RPC_SECONDS = 15

Ability = Literal[
    "read_policies",
    "edit_policies",
    "use_sandbox",
    "read_memory",
    "change_memory",
    "change_workspace",
    "reset",
]


@dataclass(frozen=True)
class Access:
    workspace: pb.Workspace
    key: pb.Key

    @classmethod
    async def of(cls, client: AsyncClient) -> Self:
        """Fetches the key's access. Every page does so, which signs a revoked key out at once."""
        asked = await client.workspace.GetWorkspace(pb.GetWorkspaceRequest(), timeout=RPC_SECONDS)
        return cls(asked.workspace, asked.key)

    @property
    def role(self) -> str:
        role = pb.Role.Name(self.key.role).removeprefix("ROLE_").lower()
        return role if pb.SCOPE_WRITE in self.key.scopes else f"{role}, read only"

    @property
    def home(self) -> str:
        return "/home" if "read_memory" in self.abilities else "/agents"

    @property
    def zone(self) -> tzinfo:
        return ZoneInfo(self.workspace.time_zone) if self.workspace.time_zone else UTC

    @cached_property
    def abilities(self) -> frozenset[Ability]:
        if self.key.role == pb.ROLE_RUNTIME or pb.SCOPE_READ not in self.key.scopes:
            return frozenset()
        owner = self.key.role == pb.ROLE_OWNER
        operator = owner or self.key.role == pb.ROLE_OPERATOR
        write_scope = pb.SCOPE_WRITE in self.key.scopes
        writes = write_scope and not self.workspace.suspended
        granted: dict[Ability, bool] = {
            "read_policies": True,
            "edit_policies": operator and writes,
            "use_sandbox": operator and writes,
            "read_memory": owner,
            "change_memory": owner and writes,
            "change_workspace": owner and writes and not self.key.agents,
            "reset": owner and write_scope,
        }
        return frozenset(ability for ability, has in granted.items() if has)
