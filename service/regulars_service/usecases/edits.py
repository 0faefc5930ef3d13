"""An owner's Write, Correct and Retract."""

from dataclasses import dataclass
from datetime import datetime

from regulars_service.domain import limits
from regulars_service.domain.call import Proposal, RefusalReason
from regulars_service.domain.caller import Caller
from regulars_service.domain.entry import Entry, Kind
from regulars_service.domain.errors import BadInput, NotFound, Reason, Refused
from regulars_service.domain.memory import Memory
from regulars_service.domain.text import name_key, statement_key
from regulars_service.domain.workspace import Actor
from regulars_service.postgres import audit, commits, entries
from regulars_service.postgres.database import Connection, Database
from regulars_service.rules import inputs
from regulars_service.rules.identity import somebody
from regulars_service.rules.owner_entries import statement
from regulars_service.rules.policy import needs_verification
from regulars_service.rules.reconcile import Author, Draft, Room
from regulars_service.usecases.drafts import as_stored, index_draft, open_draft, save_draft
from regulars_service.usecases.indexing import Indexer
from regulars_service.usecases.lookups import memory_of, owner_policy


@dataclass(frozen=True)
class NewEntry:
    agent: str
    caller: Caller
    kind: Kind
    category: str
    value: str
    replace: bool
    since: datetime | None
    request_id: str
    validate_only: bool


def no_room(room: Room) -> Refused:
    if room.in_memory <= 0:
        message = f"the caller has {limits.FACTS_A_CALLER:,} current facts, which is the most"
        return Refused(Reason.QUOTA, message)
    return Refused(Reason.QUOTA, "the workspace is at its fact quota")


class Edits:
    def __init__(self, database: Database, indexer: Indexer) -> None:
        self._database = database
        self._indexer = indexer

    async def write(self, actor: Actor, new: NewEntry) -> tuple[Entry, bool]:
        """The entry, and whether it was there already."""
        workspace = actor.workspace
        memory = memory_of(actor, new.agent, somebody(new.caller, workspace.region))
        inputs.moment(new.since, "since")
        request_id = inputs.name(new.request_id, "request_id")
        request = workspace.hash("request", new.agent, actor.sandbox, request_id)
        async with self._database.transaction() as connection:
            policy = await owner_policy(connection, actor, new.agent)
            proposal = statement(policy, new.kind, new.category, new.value)
            await commits.lock_memory(connection, memory)
            if request_id and (first := await _first_answer(connection, memory, request)):
                if _gist(first) != _gist(proposal):
                    raise _request_id_in_use()
                return first, True

            category = policy.category(proposal.category)
            replaces = new.kind is Kind.FACT and (new.replace or bool(category and category.single))
            rivals = await entries.contested(
                connection,
                memory,
                [name_key(proposal.category)],
                ended_after=new.since,
                with_words_of="" if replaces else proposal.value,
            )
            held = [entry for entry, _ in rivals if not entry.superseded]
            draft, ledger = await open_draft(connection, memory, policy, Author(new.since), held)
            draft.ended = [entry for entry, _ in rivals if entry.superseded]
            entry, existed = _write(draft, proposal, replaces)
            if new.validate_only:
                return entry if existed else entry._replace(id=""), existed

            await save_draft(connection, draft, ledger)
            if request_id and not await commits.record_request(
                connection, memory, request, entry.id
            ):
                raise _request_id_in_use()
            await audit.record(connection, actor, new.agent, entry.id)
            if workspace.retention:
                (entry,) = await as_stored(connection, memory, [entry])
        await index_draft(self._indexer, draft)
        return entry, existed

    async def correct(self, actor: Actor, agent: str, entry_id: str, value: str) -> Entry:
        inputs.text(value, "value", limits.CHARACTERS_A_VALUE, required=True)
        return await self._supersede(actor, agent, entry_id, value)

    async def retract(self, actor: Actor, agent: str, entry_id: str) -> Entry:
        return await self._supersede(actor, agent, entry_id, None)

    async def _supersede(self, actor: Actor, agent: str, entry_id: str, value: str | None) -> Entry:
        async with self._database.transaction() as connection:
            policy = await owner_policy(connection, actor, agent)
            whose = (await _current_entry(connection, actor, agent, entry_id)).caller
            memory = memory_of(actor, agent, whose)
            await commits.lock_memory(connection, memory)
            old = await _current_entry(connection, actor, agent, entry_id)
            draft, ledger = await open_draft(connection, memory, policy, Author(), [old])
            if value is None:
                entry = draft.end(old)
            else:
                proposal = statement(policy, old.kind, old.category, value)
                entry = draft.entry_for(proposal, needs_verification(old, policy), draft.now)
                if old.kind is not Kind.FACT:
                    # It still tells of the same call, so it must not become the latest summary.
                    entry = entry._replace(since=old.since)
                entry = draft.add(entry, old)
            await save_draft(connection, draft, ledger)
            await audit.record(connection, actor, agent, entry.id)
            if actor.workspace.retention:
                (entry,) = await as_stored(connection, memory, [entry])
        await index_draft(self._indexer, draft)
        return entry


def _write(draft: Draft, proposal: Proposal, replaces: bool) -> tuple[Entry, bool]:
    outcome = draft.apply(proposal, replace=replaces)
    if outcome is RefusalReason.QUOTA:
        raise no_room(draft.room)
    if outcome is RefusalReason.STALE:
        # An old record must not undo what is newer, nor be added to history at every import.
        known = draft.withdrawn(proposal) or draft.twin_of(proposal)
        return (known, True) if known else (draft.add_to_history(proposal), False)
    return (draft.restated[0], True) if isinstance(outcome, RefusalReason) else (outcome, False)


async def _current_entry(connection: Connection, actor: Actor, agent: str, entry_id: str) -> Entry:
    entry_id = inputs.stored_id(entry_id, "entry")
    entry = await entries.by_id(connection, actor.workspace.id, actor.sandbox, entry_id)
    if entry is None or entry.agent != agent:
        raise NotFound("entry")
    if entry.superseded:
        raise Refused(Reason.SUPERSEDED, "the entry has already been superseded or ended")
    return entry


async def _first_answer(connection: Connection, memory: Memory, request: bytes) -> Entry | None:
    entry_id = await commits.entry_of_request(connection, memory.workspace_id, request)
    if entry_id is None:
        return None
    entry = await entries.by_id(connection, memory.workspace_id, memory.sandbox, entry_id)
    if entry is None:
        message = "what it wrote has since been erased, and a retry doesn't bring that back"
        raise Refused(Reason.ERASED, message, "request_id")
    if entry.caller.as_filed != memory.caller.as_filed:
        raise _request_id_in_use()
    return entry


def _gist(said: Entry | Proposal) -> tuple[Kind, str, str]:
    return said.kind, name_key(said.category), statement_key(said.value)


def _request_id_in_use() -> BadInput:
    return BadInput("request_id", "was already used for a different write")
