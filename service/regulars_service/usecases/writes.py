"""An owner's Write and WriteBatch. A batch has the effect of its writes, made one by one."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from uuid import uuid4

from regulars_service.domain import limits
from regulars_service.domain.call import Proposal, RefusalReason
from regulars_service.domain.caller import Caller
from regulars_service.domain.entry import Entry, Kind
from regulars_service.domain.errors import BadInput, Reason, Refused
from regulars_service.domain.memory import Memory
from regulars_service.domain.policy import Policy
from regulars_service.domain.text import name_key
from regulars_service.domain.workspace import Actor
from regulars_service.postgres import audit, commits, entries
from regulars_service.postgres.database import Connection, Database
from regulars_service.rules import inputs
from regulars_service.rules.endings import zone_of
from regulars_service.rules.identity import somebody
from regulars_service.rules.owner_entries import statement, with_its_end
from regulars_service.rules.reconcile import Author, Draft, Room
from regulars_service.search.engine import ON_THE_SPOT
from regulars_service.usecases.drafts import as_stored, index_draft, save_drafts, workspace_room
from regulars_service.usecases.edits import Written, gist, no_room
from regulars_service.usecases.indexing import Indexer
from regulars_service.usecases.lookups import memory_of, owner_policy, with_stored_person

Answer = Written | Refused


@dataclass(frozen=True)
class NewEntry:
    caller: Caller
    kind: Kind
    category: str
    value: str
    replace: bool
    since: datetime | None
    request_id: str
    validate_only: bool


@dataclass
class _Write:
    """A write that has passed its checks."""

    place: int
    new: NewEntry
    memory: Memory
    # The hash of its request id, if it has one.
    request: bytes
    proposal: Proposal
    replaces: bool


@dataclass
class _Holding:
    """A locked memory, as the writes so far have left it."""

    contact_id: str
    facts: int
    # The entries that the writes could restate or replace, by id, oldest first.
    rivals: dict[str, Entry] = field(default_factory=dict)


class Writes:
    def __init__(self, database: Database, indexer: Indexer) -> None:
        self._database = database
        self._indexer = indexer

    async def write(self, actor: Actor, agent: str, new: NewEntry) -> Written:
        (answer,) = await self.write_batch(actor, agent, [new], index_later=False)
        if isinstance(answer, Refused):
            raise answer
        return answer

    async def write_batch(
        self,
        actor: Actor,
        agent: str,
        given: Sequence[NewEntry | Refused],
        *,
        index_later: bool = True,
    ) -> list[Answer]:
        """Makes the writes in one transaction, and returns an answer for each, in order.

        A write that was refused already keeps its place among the answers.
        """
        answers: dict[int, Answer] = {}
        drafts: dict[str, list[Draft]] = defaultdict(list)
        async with self._database.transaction() as connection:
            policy = await owner_policy(connection, actor, agent)
            waiting = deque[_Write]()
            for place, new in enumerate(given):
                with _noting_refusal(answers, place):
                    waiting.append(_checked(actor, agent, policy, place, new))
                await _give_way(place)
            if waiting:
                await commits.lock_memory(connection, *(write.memory for write in waiting))
            while waiting:
                run = _Run(actor, policy, await _next_run(connection, waiting))
                answers |= await run.make(connection)
                for draft in run.drafts:
                    drafts[draft.contact_id].append(draft)
        await asyncio.gather(
            *(
                index_draft(self._indexer, *each, later=index_later and _is_small(each[-1]))
                for each in drafts.values()
            )
        )
        return [answers[place] for place in range(len(given))]


class _Run:
    """Writes that are read together, decided in order, and saved together."""

    def __init__(self, actor: Actor, policy: Policy, writes: list[_Write]) -> None:
        self.drafts: list[Draft] = []
        self._actor = actor
        self._policy = policy
        self._writes = writes
        self._holdings: dict[Caller, _Holding] = {}
        self._room: int | None = None
        # The id of the entry that each request was answered with, and those entries as they stand.
        self._earlier_requests: dict[bytes, str] = {}
        self._new_requests: dict[bytes, str] = {}
        self._entries: dict[str, Entry] = {}
        self._written_ids: list[str] = []

    async def make(self, connection: Connection) -> dict[int, Answer]:
        workspace, memory = self._actor.workspace, self._writes[0].memory
        start = await self._read_memories(connection)
        # Each write gets a time of its own, since a draft treats entries with its time as its own.
        moments = [start + timedelta(microseconds=turn) for turn in range(len(self._writes))]
        for write, now in zip(self._writes, moments, strict=True):
            said_at = (write.new.since or now).astimezone(zone_of(workspace.time_zone))
            write.proposal = with_its_end(write.proposal, self._policy, said_at)
            await _give_way(write.place)

        ledger = await commits.lock_ledger(connection, workspace.id)
        self._room = await workspace_room(connection, memory, ledger)
        await self._read_requests(connection)
        answers: dict[int, Answer] = {}
        for write, now in zip(self._writes, moments, strict=True):
            with _noting_refusal(answers, write.place):
                answers[write.place] = self._repeated(write) or self._decide(write, now)
            await _give_way(write.place)
        if not self.drafts:
            return answers

        await save_drafts(connection, self.drafts, ledger)
        if self._new_requests:
            await commits.record_requests(
                connection, workspace.id, memory.sandbox, self._new_requests
            )
        await audit.record_each(connection, self._actor, memory.agent, self._written_ids)
        return await _with_expiry(connection, memory, answers) if workspace.retention else answers

    async def _read_memories(self, connection: Connection) -> datetime:
        """Loads what the writes' memories hold, and returns the time on the database's clock."""
        memories = {write.memory.caller.as_filed: write.memory for write in self._writes}
        found = await entries.standings(connection, list(memories.values()))
        standings = dict(zip(memories, found, strict=True))
        for caller, (contact_id, facts, _) in standings.items():
            self._holdings[caller] = _Holding(contact_id or str(uuid4()), facts)
        contests = [
            entries.Contest(
                write.memory,
                [name_key(write.proposal.category)],
                ended_after=write.new.since,
                with_words_of="" if write.replaces else write.proposal.value,
            )
            for write in self._writes
            if standings[write.memory.caller.as_filed].contact_id
        ]
        by_contact = {holding.contact_id: holding for holding in self._holdings.values()}
        for entry, _ in await entries.contested_in(connection, contests):
            by_contact[entry.contact_id].rivals[entry.id] = entry
        return found[0].now

    async def _read_requests(self, connection: Connection) -> None:
        workspace_id = self._actor.workspace.id
        if hashes := [write.request for write in self._writes if write.request]:
            self._earlier_requests = await commits.entries_of_requests(
                connection, workspace_id, hashes
            )
        if ids := list(self._earlier_requests.values()):
            self._entries = await entries.by_ids(connection, workspace_id, ids)

    def _repeated(self, write: _Write) -> Written | None:
        entry_id = self._earlier_requests.get(write.request) or self._new_requests.get(
            write.request
        )
        if entry_id is None:
            return None
        if (first := self._entries.get(entry_id)) is None:
            message = "what it wrote has since been erased, and a retry doesn't bring that back"
            raise Refused(Reason.ERASED, message, "request_id")
        same_caller = first.caller.as_filed == write.memory.caller.as_filed
        if not same_caller or gist(first) != gist(write.proposal):
            raise BadInput("request_id", "was already used for a different write")
        return Written(first, True)

    def _decide(self, write: _Write, now: datetime) -> Written:
        holding = self._holdings[write.memory.caller.as_filed]
        draft = Draft(
            write.memory,
            holding.contact_id,
            self._policy,
            Author(write.new.since, key_id=self._actor.key.id),
            Room(self._room, limits.FACTS_A_CALLER - holding.facts),
            now,
            held=[entry for entry in holding.rivals.values() if not entry.superseded],
            ended=[entry for entry in holding.rivals.values() if entry.superseded],
        )
        entry, existed = _apply(draft, write.proposal, write.replaces)
        ended = [c.old for c in draft.changes if c.old and c.old.id != entry.id]
        if write.new.validate_only:
            return Written(entry if existed else entry._replace(id=""), existed, ended)

        self.drafts.append(draft)
        self._written_ids.append(entry.id)
        if write.request:
            self._new_requests[write.request] = entry.id
        self._room, holding.facts = draft.room.in_workspace, _facts_after(draft)
        for changed in (*ended, entry):
            self._entries[changed.id] = changed
            # An owner's summary never replaces another.
            if changed.kind is not Kind.SUMMARY:
                holding.rivals[changed.id] = changed
        return Written(entry, existed, ended)


def _checked(
    actor: Actor, agent: str, policy: Policy, place: int, new: NewEntry | Refused
) -> _Write:
    if isinstance(new, Refused):
        raise new
    workspace = actor.workspace
    memory = memory_of(actor, agent, somebody(new.caller, workspace.region))
    inputs.moment(new.since, "since")
    request_id = inputs.name(new.request_id, "request_id")
    request = workspace.hash("request", agent, actor.sandbox, request_id) if request_id else b""
    proposal = statement(policy, new.kind, new.category, new.value)
    category = policy.category(proposal.category)
    replaces = new.kind is Kind.FACT and (new.replace or bool(category and category.single))
    return _Write(place, new, memory, request, proposal, replaces)


async def _next_run(connection: Connection, waiting: deque[_Write]) -> list[_Write]:
    """Takes writes until one names a person whom those before it could have named or renamed."""
    run: list[_Write] = []
    # Whom the run writes about on each line.
    people: dict[str, set[str]] = defaultdict(set)
    while waiting:
        write = waiting[0]
        caller = write.memory.caller
        if not people[caller.key]:
            write.memory = await with_stored_person(connection, write.memory)
        elif caller.person and people[caller.key] != {caller.person}:
            break
        people[caller.key].add(write.memory.caller.person)
        run.append(waiting.popleft())
    return run


def _apply(draft: Draft, proposal: Proposal, replaces: bool) -> tuple[Entry, bool]:
    outcome = draft.apply(proposal, replace=replaces)
    if outcome is RefusalReason.QUOTA:
        raise no_room(draft.room)
    if outcome is RefusalReason.STALE:
        # An old record must not undo what is newer, nor be added to history at every import.
        known = draft.withdrawn(proposal) or draft.twin_of(proposal)
        return (known, True) if known else (draft.add_to_history(proposal), False)
    return (draft.restated[0], True) if isinstance(outcome, RefusalReason) else (outcome, False)


async def _with_expiry(
    connection: Connection, memory: Memory, answers: dict[int, Answer]
) -> dict[int, Answer]:
    """Returns the answers with each entry's stored expiry.

    Only the expiry is taken from the rows, which later writes may have changed.
    """
    written = {place: each for place, each in answers.items() if isinstance(each, Written)}
    shown = [e for each in written.values() for e in (each.entry, *each.ended) if e.id]
    expiry = {e.id: e.expires_at for e in await as_stored(connection, memory, shown)}

    def dated(entry: Entry) -> Entry:
        return entry._replace(expires_at=expiry.get(entry.id))

    return answers | {
        place: Written(dated(entry), existed, list(map(dated, ended)))
        for place, (entry, existed, ended) in written.items()
    }


def _facts_after(draft: Draft) -> int:
    return limits.FACTS_A_CALLER - draft.room.in_memory


def _is_small(draft: Draft) -> bool:
    """Returns whether the memory has so few facts that Recall can embed them itself.

    Recall then ranks them properly even before the backlog has indexed them.
    """
    return _facts_after(draft) <= ON_THE_SPOT


async def _give_way(place: int) -> None:
    """Lets other tasks run after every fourth write, since Recall shares this thread."""
    if place % 4 == 3:
        await asyncio.sleep(0)


@contextmanager
def _noting_refusal(answers: dict[int, Answer], place: int) -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        answers[place] = refused
