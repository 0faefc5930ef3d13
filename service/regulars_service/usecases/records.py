"""What a privacy officer asks for: holds, receipts, failed calls and the audit log."""

from regulars_service.domain import limits
from regulars_service.domain.caller import Caller
from regulars_service.domain.errors import BadInput, NotFound
from regulars_service.domain.workspace import Actor, AuditEvent, FailedRemember, Hold, Receipt
from regulars_service.postgres import audit, calls, commits, erasure, holds, workspaces
from regulars_service.postgres.database import Database
from regulars_service.rules import inputs
from regulars_service.rules.credentials import Vault
from regulars_service.rules.identity import somebody
from regulars_service.usecases.lookups import Page, Paging, view_of
from regulars_service.usecases.remember.failure_notes import with_note


class Records:
    def __init__(self, database: Database, vault: Vault) -> None:
        self._database = database
        self._vault = vault

    async def place_hold(
        self, actor: Actor, given: Caller | None, whole_workspace: bool, reason: str
    ) -> Hold:
        if whole_workspace and given is not None:
            raise BadInput("caller", "can't be given with whole_workspace")
        caller = Caller() if whole_workspace else somebody(given, actor.workspace.region)
        reason = inputs.text(reason, "reason", limits.CHARACTERS_A_VALUE, required=True)
        async with self._database.transaction() as connection:
            await commits.lock_workspace(connection, actor.workspace.id)
            hold = await holds.place(connection, actor.workspace.id, caller, reason)
            await workspaces.new_epoch(connection, actor.workspace.id)
            await audit.record(connection, actor, subject=hold.id)
        return hold

    async def release_hold(self, actor: Actor, hold_id: str) -> None:
        hold_id = inputs.stored_id(hold_id, "hold")
        async with self._database.transaction() as connection:
            if not await holds.release(connection, actor.workspace.id, hold_id):
                raise NotFound("hold")
            await workspaces.new_epoch(connection, actor.workspace.id)
            await audit.record(connection, actor, subject=hold_id)

    async def holds(self, actor: Actor) -> list[Hold]:
        async with self._database.connection() as connection:
            await audit.record(connection, actor)
            return await holds.of_workspace(connection, actor.workspace.id)

    async def receipts(self, actor: Actor, receipt_id: str, size: int, token: str) -> Page[Receipt]:
        only = inputs.stored_id(receipt_id, "receipt") if receipt_id else None
        paging = Paging(actor, size, token, only)
        async with self._database.connection() as connection:
            view = await view_of(connection, actor)
            found = await erasure.receipts(connection, *view, only, paging.before, paging.limit)
            if only and not found:
                raise NotFound("receipt")
            await audit.record(connection, actor, subject=receipt_id)
        return paging.cut(found)

    async def failures(
        self, actor: Actor, agent: str, size: int, token: str
    ) -> Page[FailedRemember]:
        paging = Paging(actor, size, token, agent)
        async with self._database.connection() as connection:
            view = await view_of(connection, actor, agent)
            await audit.record(connection, actor, agent)
            found = await calls.unread(connection, *view, paging.place, paging.limit)
        failures, next_token = paging.cut(found)
        return Page([with_note(self._vault, *each) for each in failures], next_token)

    async def audit_events(self, actor: Actor, size: int, token: str) -> Page[AuditEvent]:
        paging = Paging(actor, size, token)
        async with self._database.connection() as connection:
            found = await audit.page(connection, actor.workspace.id, paging.before, paging.limit)
            await audit.record(connection, actor)
        return paging.cut(found)
