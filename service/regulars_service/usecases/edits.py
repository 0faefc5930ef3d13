"""An owner's Write, Correct and Retract."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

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
from regulars_service.rules.endings import zone_of
from regulars_service.rules.identity import somebody
from regulars_service.rules.owner_entries import statement, with_its_end
from regulars_service.rules.policy import needs_verification
from regulars_service.rules.reconcile import Author, Draft, Room
from regulars_service.usecases.drafts import as_stored, index_draft, open_draft, save_draft
from regulars_service.usecases.indexing import Indexer
from regulars_service.usecases.lookups import exactly, memory_of, owner_policy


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


class Written(NamedTuple):
    entry: Entry
    # Nothing was added, since the entry was there already.
    existed: bool
    ended: Sequence[Entry] = ()


class Edits:
    def __init__(self, database: Database, indexer: Indexer) -> None:
        self._database = database
        self._indexer = indexer

    async def write(self, actor: Actor, new: NewEntry) -> Written:
        workspace = actor.workspace
        memory = memory_of(actor, new.agent, somebody(new.caller, workspace.region))
        inputs.moment(new.since, "since")
        request_id = inputs.name(new.request_id, "request_id")
        request = workspace.hash("request", new.agent, actor.sandbox, request_id)
        async with self._database.transaction() as connection:
            policy = await owner_policy(connection, actor, new.agent)
            proposal = statement(policy, new.kind, new.category, new.value)
            await commits.lock_memory(connection, memory)
            memory = await exactly(connection, memory)
            if request_id and (first := await _first_answer(connection, memory, request)):
                if _gist(first) != _gist(proposal):
                    raise _request_id_in_use()
                return Written(first, True)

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
            draft, ledger = await open_draft(
                connection, memory, policy, Author(new.since, key_id=actor.key.id), held
            )
            draft.ended = [entry for entry, _ in rivals if entry.superseded]
            said_at = (new.since or draft.now).astimezone(zone_of(workspace.time_zone))
            entry, existed = _write(draft, with_its_end(proposal, policy, said_at), replaces)
            ended = [c.old for c in draft.changes if c.old and c.old.id != entry.id]
            if new.validate_only:
                return Written(entry if existed else entry._replace(id=""), existed, ended)

            await save_draft(connection, draft, ledger)
            if request_id and not await commits.record_request(
                connection, memory, request, entry.id
            ):
                raise _request_id_in_use()
            await audit.record(connection, actor, new.agent, entry.id)
            if workspace.retention:
                (entry,) = await as_stored(connection, memory, [entry])
        await index_draft(self._indexer, draft)
        return Written(entry, existed, ended)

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
    twins = (entry for entry in draft.held[1:] if _gist(entry) == _gist(proposal))
    if twin := next(twins, None):
        draft.end(old)
        return twin, True
    entry = draft.entry_for(proposal, needs_verification(old, draft.policy), draft.now)
    if old.kind is not Kind.FACT:
        # It still tells of the same call, so it must not become the latest summary.
        entry = entry._replace(since=old.since)
    return draft.add(entry, old), False


def _write(draft: Draft, proposal: Proposal, replaces: bool) -> tuple[Entry, bool]:
    outcome = draft.apply(proposal, replace=replaces)
    if outcome is RefusalReason.QUOTA:
        raise no_room(draft.room)
    if outcome is RefusalReason.STALE:
        # An old record must not undo what is newer, nor be added to history at every import.
        known = draft.withdrawn(proposal) or draft.twin_of(proposal)
        return (known, True) if known else (draft.add_to_history(proposal), False)
    return (draft.restated[0], True) if isinstance(outcome, RefusalReason) else (outcome, False)


async def current_entry(connection: Connection, actor: Actor, agent: str, entry_id: str) -> Entry:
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
