"""Workspaces and their settings."""

from datetime import timedelta
from typing import Any

from regulars_service.domain.errors import BadInput, NotFound
from regulars_service.domain.workspace import Actor, Role, WorkspaceReport
from regulars_service.postgres import audit, commits, keys, queue, workspaces
from regulars_service.postgres.database import Connection, Database
from regulars_service.postgres.workspaces import Setting
from regulars_service.rules import inputs
from regulars_service.rules.credentials import key_hash, new_key
from regulars_service.rules.identity import region_code
from regulars_service.usecases.purging import Purger

_LONGEST_RETENTION = timedelta(days=365 * 200)


class Workspaces:
    def __init__(self, database: Database, purger: Purger) -> None:
        self._database = database
        self._purger = purger

    async def get(self, actor: Actor) -> WorkspaceReport:
        async with self._database.connection() as connection:
            return await _report(connection, actor.workspace.id)

    async def every(self) -> list[WorkspaceReport]:
        async with self._database.connection() as connection:
            return await workspaces.reports(connection, None)

    async def create(self, actor: Actor, name: str, region: str) -> tuple[WorkspaceReport, str]:
        name, region = inputs.name(name, "name", required=True), region_code(region)
        secret = new_key()
        async with self._database.transaction() as connection:
            made = await workspaces.create(connection, name, region)
            await keys.create(connection, made, key_hash(secret), "first owner", Role.OWNER)
            await audit.record(connection, actor, subject=made)
            return await _report(connection, made), secret

    async def update(
        self,
        actor: Actor,
        region: str | None,
        retention: timedelta | None,
        queue_calls: bool | None,
        time_zone: str | None,
    ) -> WorkspaceReport:
        settings: dict[Setting, Any] = {}
        if region is not None:
            settings["region"] = region_code(region)
        if time_zone is not None:
            settings["time_zone"] = inputs.time_zone(time_zone)
        if queue_calls is not None:
            settings["queue_calls"] = queue_calls
        if retention is not None:
            if not timedelta(0) <= retention <= _LONGEST_RETENTION:
                raise BadInput("retention", "must be from zero, which is for ever, to 200 years")
            settings["retention"] = retention or None
            # What has expired must not come back under a longer retention.
            await self._purger.purge(actor.workspace.id)
        return await self._change(actor, actor.workspace.id, settings)

    async def suspend(self, actor: Actor, workspace_id: str, suspended: bool) -> WorkspaceReport:
        return await self._change(actor, workspace_id, {"suspended": suspended})

    async def set_quota(
        self, actor: Actor, workspace_id: str, quota: int | None
    ) -> WorkspaceReport:
        if quota is not None and quota < 0:
            raise BadInput("fact_quota", "can't be negative")
        return await self._change(actor, workspace_id, {"fact_quota": quota})

    async def _change(
        self, actor: Actor, workspace_id: str, settings: dict[Setting, Any]
    ) -> WorkspaceReport:
        workspace_id = inputs.stored_id(workspace_id, "workspace")
        async with self._database.transaction() as connection:
            await commits.lock_workspace(connection, workspace_id)
            for setting, value in settings.items():
                await workspaces.update(connection, workspace_id, setting, value)
                note = f"{setting}: {value}"
                await audit.record(connection, actor, "", workspace_id, note, log_of=workspace_id)
            if settings.get("queue_calls") is False:
                await queue.give_up(connection, timedelta(0), workspace_id)
            return await _report(connection, workspace_id)


async def _report(connection: Connection, workspace_id: str) -> WorkspaceReport:
    found = await workspaces.reports(connection, workspace_id)
    if not found:
        raise NotFound("workspace")
    return found[0]
