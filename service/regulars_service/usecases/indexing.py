"""Keeps Qdrant in step with Postgres."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from regulars_service.domain.entry import Entry, Kind
from regulars_service.domain.policy import Policy
from regulars_service.search.engine import Search
from regulars_service.search.errors import EmbedderDown, VectorsDown


class Indexer:
    def __init__(self, database: object, search: Search) -> None:
        self._search = search

    async def after_commit(
        self,
        contact_id: str,
        agent_id: object,
        policy: Policy,
        added: Sequence[Entry],
        removed_vector_ids: Sequence[str],
    ) -> None:
        with suppress(EmbedderDown, VectorsDown, TimeoutError):
            async with asyncio.timeout(2):
                if facts := [entry for entry in added if entry.kind is Kind.FACT]:
                    await self._search.index(contact_id, facts, policy)
        await self.after_erasure(removed_vector_ids)

    async def after_erasure(self, vector_ids: Sequence[str]) -> None:
        with suppress(VectorsDown, TimeoutError):
            async with asyncio.timeout(2):
                await self._search.drop(vector_ids)

    async def run(self) -> None:
        await asyncio.Event().wait()
