"""Reset, and the purge of what retention has expired."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from uuid import uuid4

from regulars_service.domain import limits
from regulars_service.domain.caller import Caller
from regulars_service.domain.errors import BadInput, DatabaseDown, Reason, Refused
from regulars_service.domain.workspace import Actor, Receipt
from regulars_service.postgres import audit, commits, erasure, feed
from regulars_service.postgres.database import Database
from regulars_service.postgres.erasure import Deleted, Target
from regulars_service.rules import inputs
from regulars_service.rules.access import require_every_agent
from regulars_service.rules.identity import somebody
from regulars_service.rules.scrubbing import reason_without
from regulars_service.rules.secrets.scan import mask_secrets
from regulars_service.usecases.indexing import Indexer
from regulars_service.usecases.lookups import layers_of

_PURGED_A_COMMIT = 500


class Eraser:
    def __init__(self, database: Database, indexer: Indexer) -> None:
        self._database = database
        self._indexer = indexer

    async def reset(
        self, actor: Actor, agent: str, all_agents: bool, given: Caller, reason: str, confirm: bool
    ) -> Receipt:
        workspace = actor.workspace
        caller = somebody(given, workspace.region)
        reason = inputs.text(reason, "reason", limits.CHARACTERS_A_VALUE, required=True)
        if not confirm:
            raise BadInput("confirm", "must be true, since a Reset can't be undone")
        if all_agents:
            require_every_agent(actor, "all_agents")
        target = Target(workspace, caller, None if all_agents else agent, actor.sandbox or None)
        async with self._database.transaction() as connection:
            if agent or not all_agents:
                await layers_of(connection, actor, agent)
            await commits.lock_workspace(connection, workspace.id)
            deleted = await erasure.delete_caller(connection, target)
            # A hold on a number also covers what was taught on it under this id.
            held = any(e.on_hold for e in deleted) or await erasure.is_held(connection, target)
            if held and not actor.sandbox:
                raise Refused(Reason.LEGAL_HOLD, "a legal hold covers this caller")
            facts = sum(entry.is_fact for entry in deleted)
            receipt = Receipt(
                str(uuid4()),
                target.agent or "",
                len(deleted),
                facts,
                actor.key.id,
                datetime.now(UTC),
            )
            await erasure.announce(connection, workspace.id, deleted, receipt.id)
            if not actor.sandbox:
                await erasure.store_receipt(connection, workspace.id, receipt)
                note = reason_without(mask_secrets(reason), caller, (e.text for e in deleted))
                await audit.record(connection, actor, receipt.agent, receipt.id, note)
        await self._unindex(deleted)
        return receipt

    async def purge(self, workspace_id: str) -> None:
        """Deletes what has expired, in batches short enough for writers to wait on."""
        while True:
            async with self._database.transaction() as connection:
                await commits.lock_workspace(connection, workspace_id)
                cutoff = await erasure.cutoff(connection, workspace_id)
                if cutoff is None:
                    return None
                deleted = await erasure.delete_expired(
                    connection, workspace_id, cutoff, _PURGED_A_COMMIT
                )
                if not deleted:
                    return await erasure.expire_failures(connection, workspace_id, cutoff)
                await erasure.announce(connection, workspace_id, deleted, None)
            await self._unindex(deleted)

    async def run(self, every_seconds: float, keep_notices: timedelta) -> None:
        while True:
            await asyncio.sleep(every_seconds)
            with suppress(DatabaseDown):
                async with self._database.connection() as connection:
                    await feed.prune(connection, keep_notices)
                    due = await erasure.workspaces_with_retention(connection)
                for workspace_id in due:
                    await self.purge(workspace_id)

    async def _unindex(self, deleted: list[Deleted]) -> None:
        if vector_ids := [entry.vector_id for entry in deleted if entry.is_fact]:
            await self._indexer.after_erasure(vector_ids)
