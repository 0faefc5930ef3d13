"""Import: entries from an export, with their ids, dates and history."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from regulars_service.domain.entry import Entry
from regulars_service.domain.errors import BadInput
from regulars_service.domain.memory import Memory
from regulars_service.domain.policy import Policy
from regulars_service.domain.text import name_key
from regulars_service.domain.workspace import Actor
from regulars_service.postgres import audit, calls, commits, entries
from regulars_service.postgres.database import Connection, Database
from regulars_service.rules import inputs
from regulars_service.rules.imports import checked_entry, replay
from regulars_service.rules.reconcile import Author, Draft
from regulars_service.usecases.drafts import index_draft, open_draft
from regulars_service.usecases.edits import no_room
from regulars_service.usecases.indexing import Indexer
from regulars_service.usecases.lookups import memory_of, owner_policy


@dataclass
class Imported:
    added: int = 0
    existing: int = 0
    erased: int = 0


class Imports:
    def __init__(self, database: Database, indexer: Indexer) -> None:
        self._database = database
        self._indexer = indexer

    async def load(self, actor: Actor, given: list[Entry], validate_only: bool) -> Imported:
        policies = await self._policies(actor, given)
        by_memory = await _checked(actor, given, policies)
        counts = Imported()
        async with self._database.transaction(commit=not validate_only) as connection:
            await commits.lock_workspace(connection, actor.workspace.id)
            ledger = await commits.lock_ledger(connection, actor.workspace.id)
            taken = await entries.taken_ids(connection, actor.workspace.id, [e.id for e in given])
            counts.existing = len(taken)
            drafts = []
            for memory, batch in by_memory.items():
                kept = await _not_erased(connection, actor, memory, batch, taken)
                counts.erased += len(batch) - len(kept)
                policy = policies[memory.agent]
                draft = await _draft(connection, memory, policy, kept, taken, ledger)
                ledger = replace(ledger, room=draft.room.in_workspace)
                if draft.changes:
                    drafts.append(draft)
                    await commits.touch_contact(connection, memory, draft.contact_id)
            counts.added = len(given) - counts.existing - counts.erased
            # In the export's order across callers, so that exporting again gives the same file.
            places = {entry.id: place for place, entry in enumerate(given)}
            changes = [change for draft in drafts for change in draft.changes]
            changes.sort(key=lambda change: places[change.new.id] if change.new else len(given))
            await commits.apply(connection, actor.workspace.id, "", ledger, changes, commits.By())
            await audit.record(connection, actor, note=f"{counts.added} added")
        if not validate_only:
            await asyncio.gather(*(index_draft(self._indexer, draft) for draft in drafts))
        return counts

    async def _policies(self, actor: Actor, given: list[Entry]) -> dict[str, Policy]:
        agents = {inputs.agent(e.agent, f"entries[{i}].agent") for i, e in enumerate(given)}
        async with self._database.connection() as connection:
            return {agent: await owner_policy(connection, actor, agent) for agent in agents}


async def _checked(
    actor: Actor, given: list[Entry], policies: dict[str, Policy]
) -> dict[Memory, list[Entry]]:
    by_memory: dict[Memory, list[Entry]] = defaultdict(list)
    seen = set()
    for place, unchecked in enumerate(given):
        at = f"entries[{place}]."
        entry = checked_entry(unchecked, policies[unchecked.agent], actor.workspace.region, at)
        if entry.id in seen:
            raise BadInput(f"{at}id", "is in the request twice")
        seen.add(entry.id)
        by_memory[memory_of(actor, entry.agent, entry.caller.as_filed)].append(entry)
        # Lets other tasks run, since Recall shares this thread.
        await asyncio.sleep(0)
    return by_memory


async def _not_erased(
    connection: Connection, actor: Actor, memory: Memory, batch: list[Entry], taken: set[str]
) -> list[Entry]:
    erased_at = {
        caller: await calls.last_erased(connection, actor.workspace, memory._replace(caller=caller))
        for caller in {entry.caller for entry in batch}
    }
    now = datetime.now(UTC)

    def is_gone(entry: Entry) -> bool:
        erased = erased_at[entry.caller]
        return bool(erased and entry.created_at <= erased) or (entry.expires_at or now) < now

    return [entry for entry in batch if entry.id in taken or not is_gone(entry)]


async def _draft(
    connection: Connection,
    memory: Memory,
    policy: Policy,
    batch: list[Entry],
    taken: set[str],
    ledger: commits.Ledger,
) -> Draft:
    categories = list({name_key(entry.category) for entry in batch})
    held = [entry for entry, _ in await entries.contested(connection, memory, categories)]
    draft, _ = await open_draft(connection, memory, policy, Author(), held, ledger)
    room, had = draft.room, draft.room.in_memory
    replay(draft, batch, taken)
    if room.in_memory < had and min(room.in_memory, room.in_workspace or 0) < 0:
        raise no_room(replace(room, in_memory=room.in_memory + 1))
    return draft
