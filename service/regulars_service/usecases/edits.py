"""An owner's Correct and Retract."""

from collections.abc import Sequence
from typing import NamedTuple

from regulars_service.domain import limits
from regulars_service.domain.call import Proposal
from regulars_service.domain.entry import Entry, Kind
from regulars_service.domain.errors import NotFound, Reason, Refused
from regulars_service.domain.text import name_key, statement_key
from regulars_service.domain.workspace import Actor
from regulars_service.postgres import audit, commits, entries
from regulars_service.postgres.database import Connection, Database
from regulars_service.rules import inputs
from regulars_service.rules.endings import zone_of
from regulars_service.rules.owner_entries import statement, with_its_end
from regulars_service.rules.policy import needs_verification
from regulars_service.rules.reconcile import Author, Draft, Room
from regulars_service.usecases.drafts import as_stored, index_draft, open_draft, save_draft
from regulars_service.usecases.indexing import Indexer
from regulars_service.usecases.lookups import memory_of, owner_policy


def no_room(room: Room) -> Refused:
    if room.in_memory <= 0:
        message = f"the caller has {limits.FACTS_A_CALLER:,} current facts, which is the most"
        return Refused(Reason.QUOTA, message)
    return Refused(Reason.QUOTA, "the workspace is at its fact quota")


class Written(NamedTuple):
    entry: Entry
    # Nothing was added, since the entry was there already.
    existed: bool
    ended: Sequence[Entry] = ()


class Edits:
    def __init__(self, database: Database, indexer: Indexer) -> None:
        self._database = database
        self._indexer = indexer

    async def correct(self, actor: Actor, agent: str, entry_id: str, value: str) -> Written:
        inputs.text(value, "value", limits.CHARACTERS_A_VALUE, required=True)
        return await self._supersede(actor, agent, entry_id, value)

    async def retract(self, actor: Actor, agent: str, entry_id: str) -> Entry:
        return (await self._supersede(actor, agent, entry_id, None)).entry

    async def _supersede(
        self, actor: Actor, agent: str, entry_id: str, value: str | None
    ) -> Written:
        async with self._database.transaction() as connection:
            policy = await owner_policy(connection, actor, agent)
            whose = (await current_entry(connection, actor, agent, entry_id)).caller
            await commits.lock_memory(connection, memory_of(actor, agent, whose))
            # It may have been moved to another person meanwhile.
            old = await current_entry(connection, actor, agent, entry_id)
            memory = memory_of(actor, agent, old.caller)
            proposal = None if value is None else statement(policy, old.kind, old.category, value)
            alike = (
                await entries.contested(
                    connection, memory, [name_key(old.category)], with_words_of=proposal.value
                )
                if proposal
                else []
            )
            held = [old, *(entry for entry, _ in alike if entry.id != old.id)]
            author = Author(key_id=actor.key.id)
            draft, ledger = await open_draft(connection, memory, policy, author, held)
            if proposal:
                now = draft.now.astimezone(zone_of(actor.workspace.time_zone))
                entry, existed = _correct(draft, old, with_its_end(proposal, policy, now))
            else:
                entry, existed = draft.end(old), False
            await save_draft(connection, draft, ledger)
            await audit.record(connection, actor, agent, entry.id)
            if actor.workspace.retention:
                (entry,) = await as_stored(connection, memory, [entry])
        await index_draft(self._indexer, draft)
        return Written(entry, existed)


def _correct(draft: Draft, old: Entry, proposal: Proposal) -> tuple[Entry, bool]:
    twins = (entry for entry in draft.held[1:] if gist(entry) == gist(proposal))
    if twin := next(twins, None):
        draft.end(old)
        return twin, True
    entry = draft.entry_for(proposal, needs_verification(old, draft.policy), draft.now)
    if old.kind is not Kind.FACT:
        # It still tells of the same call, so it must not become the latest summary.
        entry = entry._replace(since=old.since)
    return draft.add(entry, old), False


async def current_entry(connection: Connection, actor: Actor, agent: str, entry_id: str) -> Entry:
    entry_id = inputs.stored_id(entry_id, "entry")
    entry = await entries.by_id(connection, actor.workspace.id, actor.sandbox, entry_id)
    if entry is None or entry.agent != agent:
        raise NotFound("entry")
    if entry.superseded:
        raise Refused(Reason.SUPERSEDED, "the entry has already been superseded or ended")
    return entry


def gist(said: Entry | Proposal) -> tuple[Kind, str, str]:
    return said.kind, name_key(said.category), statement_key(said.value)
