"""Ends facts that have reached their end date, and purges expired and old sandbox entries."""

import asyncio
from contextlib import suppress
from datetime import timedelta

from regulars_service.domain.errors import DatabaseDown
from regulars_service.postgres import commits, erasure, expiry, feed
from regulars_service.postgres.database import Database
from regulars_service.usecases.erasing import unindex
from regulars_service.usecases.indexing import Indexer

_PURGED_A_COMMIT = 500


class Purger:
    def __init__(self, database: Database, indexer: Indexer, keep_repeats: timedelta) -> None:
        self._database = database
        self._indexer = indexer
        self._keep_repeats = keep_repeats

    async def purge(self, workspace_id: str) -> None:
        """Deletes entries, in batches short enough for writers to wait on."""
        while True:
            async with self._database.transaction(needs_room=False) as connection:
                await commits.lock_workspace(connection, workspace_id)
                deleted = await expiry.delete_entries(connection, workspace_id, _PURGED_A_COMMIT)
                if not deleted:
                    return
                await erasure.announce(connection, workspace_id, deleted, None)
            await unindex(self._indexer, deleted)

    async def end_passed(self, workspace_id: str) -> None:
        ended = _PURGED_A_COMMIT
        while ended == _PURGED_A_COMMIT:
            async with self._database.transaction(needs_room=False) as connection:
                await commits.lock_workspace(connection, workspace_id)
                ended = await expiry.end_passed_facts(connection, workspace_id, _PURGED_A_COMMIT)

    async def run(self, every_seconds: float, keep_notices: timedelta) -> None:
        while True:
            await asyncio.sleep(every_seconds)
            with suppress(DatabaseDown):
                async with self._database.connection() as connection:
                    await feed.prune(connection, keep_notices)
                    due = await expiry.workspaces_due(connection)
                    passed = await expiry.workspaces_with_passed_facts(connection)
                for workspace_id in passed:
                    await self.end_passed(workspace_id)
                for workspace_id in due:
                    await self.purge(workspace_id)
                async with self._database.connection() as connection:
                    await expiry.delete_records(connection, self._keep_repeats)
