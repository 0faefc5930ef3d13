"""The handlers of WorkspaceService's settings and keys."""

from dataclasses import dataclass

from regulars.v1 import workspace_pb2 as pb
from regulars_service.api.handlers.messages import (
    Enums,
    duration_from,
    optional,
    to_duration,
    to_time,
)
from regulars_service.domain.workspace import Actor, Key, Role, Scope, WorkspaceReport
from regulars_service.usecases.keys import Keys
from regulars_service.usecases.workspaces import Workspaces

_ROLES = Enums(Role, pb.Role, "ROLE")
_SCOPES = Enums(Scope, pb.Scope, "SCOPE")


@dataclass(frozen=True)
class WorkspaceHandlers:
    workspaces: Workspaces
    keys: Keys

    async def GetWorkspace(
        self, _: pb.GetWorkspaceRequest, actor: Actor
    ) -> pb.GetWorkspaceResponse:
        key, own = actor.key, actor.workspace
        if key.role is Role.OWNER and not key.agents and Scope.READ in key.scopes:
            workspace = _to_workspace(await self.workspaces.get(actor))
        else:
            workspace = pb.Workspace(
                id=own.id,
                name=own.name,
                region=own.region,
                time_zone=own.time_zone,
                suspended=own.suspended,
            )
        return pb.GetWorkspaceResponse(workspace=workspace, key=_to_key(key))

    async def UpdateWorkspace(
        self, request: pb.UpdateWorkspaceRequest, actor: Actor
    ) -> pb.UpdateWorkspaceResponse:
        report = await self.workspaces.update(
            actor,
            optional(request, "region"),
            duration_from(request, "retention"),
            optional(request, "queue_calls"),
            optional(request, "time_zone"),
        )
        return pb.UpdateWorkspaceResponse(workspace=_to_workspace(report))

    async def CreateWorkspace(
        self, request: pb.CreateWorkspaceRequest, actor: Actor
    ) -> pb.CreateWorkspaceResponse:
        report, secret = await self.workspaces.create(actor, request.name, request.region)
        return pb.CreateWorkspaceResponse(workspace=_to_workspace(report), secret=secret)

    async def ListWorkspaces(
        self, _: pb.ListWorkspacesRequest, actor: Actor
    ) -> pb.ListWorkspacesResponse:
        reports = await self.workspaces.every()
        return pb.ListWorkspacesResponse(workspaces=map(_to_workspace, reports))

    async def SuspendWorkspace(
        self, request: pb.SuspendWorkspaceRequest, actor: Actor
    ) -> pb.SuspendWorkspaceResponse:
        report = await self.workspaces.suspend(actor, request.id, not request.resume)
        return pb.SuspendWorkspaceResponse(workspace=_to_workspace(report))

    async def SetQuota(self, request: pb.SetQuotaRequest, actor: Actor) -> pb.SetQuotaResponse:
        report = await self.workspaces.set_quota(actor, request.id, optional(request, "fact_quota"))
        return pb.SetQuotaResponse(workspace=_to_workspace(report))

    async def CreateKey(self, request: pb.CreateKeyRequest, actor: Actor) -> pb.CreateKeyResponse:
        role = _ROLES.from_proto(request.role, "role")
        scopes = [_SCOPES.from_proto(scope, "scopes") for scope in request.scopes]
        key, secret = await self.keys.create(
            actor, request.name, role, scopes, list(request.agents)
        )
        return pb.CreateKeyResponse(key=_to_key(key), secret=secret)

    async def ListKeys(self, _: pb.ListKeysRequest, actor: Actor) -> pb.ListKeysResponse:
        return pb.ListKeysResponse(keys=map(_to_key, await self.keys.of_workspace(actor)))

    async def RevokeKey(self, request: pb.RevokeKeyRequest, actor: Actor) -> pb.RevokeKeyResponse:
        return pb.RevokeKeyResponse(key=_to_key(await self.keys.revoke(actor, request.id)))

    async def SetProviderKey(
        self, request: pb.SetProviderKeyRequest, actor: Actor
    ) -> pb.SetProviderKeyResponse:
        await self.keys.set_provider_key(actor, request.provider, request.secret, request.remove)
        return pb.SetProviderKeyResponse()


def _to_workspace(report: WorkspaceReport) -> pb.Workspace:
    workspace = report.workspace
    return pb.Workspace(
        id=workspace.id,
        name=workspace.name,
        region=workspace.region,
        fact_quota=workspace.fact_quota,
        facts=report.facts,
        suspended=workspace.suspended,
        providers=report.providers,
        queue_calls=workspace.queue_calls,
        queued_calls=report.queued_calls,
        retention=to_duration(workspace.retention),
        time_zone=workspace.time_zone,
    )


def _to_key(key: Key) -> pb.Key:
    return pb.Key(
        id=key.id,
        name=key.name,
        role=_ROLES.to_proto(key.role),
        scopes=map(_SCOPES.to_proto, key.scopes),
        agents=key.agents,
        created_at=to_time(key.created_at),
        revoked_at=to_time(key.revoked_at),
        server=key.server,
    )
