"""The steps of every write: lock a memory, decide on a draft, commit it, then index it."""

from collections.abc import Sequence
from uuid import uuid4

from regulars_service.domain import limits
from regulars_service.domain.entry import Entry, Kind
from regulars_service.domain.memory import Memory
from regulars_service.domain.policy import Policy
from regulars_service.postgres import commits, entries
from regulars_service.postgres.commits import Ledger
from regulars_service.postgres.database import Connection
from regulars_service.rules.reconcile import Author, Draft, Room
from regulars_service.usecases.indexing import Indexer


async def open_draft(
    connection: Connection,
    memory: Memory,
    policy: Policy,
    author: Author,
    held: list[Entry],
    locked: Ledger | None = None,
) -> tuple[Draft, Ledger]:
    """Starts a draft for a memory that is locked, and returns it with the ledger.

    It locks the ledger unless given it in `locked`, so do any other reads first.
    """
    contact_id, facts, now = await entries.standing(connection, memory)
    ledger = locked or await commits.lock_ledger(connection, memory.workspace_id)
    room = Room(await workspace_room(connection, memory, ledger), limits.FACTS_A_CALLER - facts)
    return Draft(memory, contact_id or str(uuid4()), policy, author, room, now, held), ledger


async def workspace_room(connection: Connection, memory: Memory, ledger: Ledger) -> int | None:
    if memory.sandbox:
        return await entries.sandbox_room(connection, memory.workspace_id)
    return ledger.room


async def save_draft(
    connection: Connection, draft: Draft, ledger: Ledger, call: int | None = None
) -> None:
    await save_drafts(connection, [draft], ledger, call)


async def save_drafts(
    connection: Connection, drafts: Sequence[Draft], ledger: Ledger, call: int | None = None
) -> None:
    """Writes the drafts, which must be of one call or key and in the order they were decided."""
    memory, author = drafts[0].memory, drafts[0].author
    if touched := {d.contact_id: d.memory for d in drafts if d.changes or d.restated}:
        await commits.touch_contacts(connection, touched)
    if changes := [change for draft in drafts for change in draft.changes]:
        by = commits.By(call, author.call_id, author.key_id or None)
        await commits.apply(connection, memory.workspace_id, memory.sandbox, ledger, changes, by)
    for draft in drafts:
        for entry in draft.restated:
            await commits.renew(connection, memory.workspace_id, entry)


async def as_stored(connection: Connection, memory: Memory, drafted: list[Entry]) -> list[Entry]:
    """Returns these entries as stored, with the expiry that retention and holds give them."""
    stored = await entries.by_ids(connection, memory.workspace_id, [e.id for e in drafted])
    return [stored.get(entry.id, entry) for entry in drafted]


async def index_draft(indexer: Indexer, draft: Draft, *others: Draft, later: bool = False) -> None:
    """Updates the vector index after a commit. `others` are further drafts of the same memory."""
    changes = [change for each in (draft, *others) for change in each.changes]
    ended = [c.old.vector_id for c in changes if c.old and c.old.kind is Kind.FACT]
    added = [c.new for c in changes if c.new and c.new.kind is Kind.FACT]
    added = [fact for fact in added if fact.vector_id not in ended]
    if added or ended:
        await indexer.after_commit(
            draft.contact_id, draft.memory.agent, draft.policy, added, ended, later=later
        )
