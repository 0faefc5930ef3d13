"""Move and JoinPeople, with which an owner puts misfiled entries right."""

from itertools import groupby
from typing import NamedTuple
from uuid import uuid4

from regulars_service.domain.call import Proposal
from regulars_service.domain.caller import Caller
from regulars_service.domain.contact import Contact
from regulars_service.domain.entry import Entry, Kind, Op, Source
from regulars_service.domain.errors import BadInput, NotFound
from regulars_service.domain.household import Member
from regulars_service.domain.memory import Memory
from regulars_service.domain.policy import Policy
from regulars_service.domain.text import name_key
from regulars_service.domain.workspace import Actor
from regulars_service.postgres import audit, commits, contacts, entries, households, moves
from regulars_service.postgres.database import Connection, Database
from regulars_service.rules import inputs
from regulars_service.rules.endings import holds_until
from regulars_service.rules.identity import person_key, somebody
from regulars_service.rules.owner_entries import statement
from regulars_service.rules.policy import needs_verification
from regulars_service.rules.reconcile import Author, Draft, Room
from regulars_service.usecases.contacts import visible_contact
from regulars_service.usecases.drafts import index_draft, open_draft, save_draft
from regulars_service.usecases.edits import current_entry, no_room
from regulars_service.usecases.indexing import Indexer
from regulars_service.usecases.lookups import (
    as_person,
    memory_of,
    owner_policy,
    view_of,
    with_stored_person,
)


class Moved(NamedTuple):
    entry: Entry
    # The fact that a call had replaced with this entry, and that now holds again.
    restored: Entry | None


class Moves:
    def __init__(self, database: Database, indexer: Indexer) -> None:
        self._database = database
        self._indexer = indexer

    async def move(
        self, actor: Actor, agent: str, entry_id: str, person: str | None, category: str
    ) -> Moved:
        if person is None and not category:
            raise BadInput("category", "is required, unless person is given")
        async with self._database.transaction() as connection:
            policy = await owner_policy(connection, actor, agent)
            await commits.lock_workspace(connection, actor.workspace.id)
            old = await current_entry(connection, actor, agent, entry_id)
            if category and old.kind is not Kind.FACT:
                raise BadInput("category", "is only for facts")
            said = statement(policy, old.kind, category, old.value) if category else None
            if said and name_key(said.category) == name_key(old.category):
                said = None
            source = target = memory_of(actor, agent, old.caller)
            if person is not None:
                named = as_person(source, person_key(inputs.name(person, "person")))
                target = await with_stored_person(connection, named)
            if target == source and not said:
                return Moved(old, None)

            if target != source:
                await _refile(connection, target, old.contact_id, old.id)
            entry, into = await _settle(connection, actor, target, policy, old, said)
            restored, out_of = await _restore(connection, actor, source, policy, old)
            await contacts.settle(connection, [old.contact_id])
            await audit.record(connection, actor, agent, old.id)
        for draft in filter(None, (into, out_of)):
            await index_draft(self._indexer, draft)
        return Moved(entry, restored)

    async def join(self, actor: Actor, given: Caller, other_person: str) -> Contact:
        memory = memory_of(actor, "", somebody(given, actor.workspace.region))
        names = (memory.caller.person, inputs.name(other_person, "other_person"))
        async with self._database.transaction() as connection:
            await commits.lock_workspace(connection, actor.workspace.id)
            stays, goes = [await _member(connection, memory, name) for name in names]
            if stays.person == goes.person:
                raise BadInput("other_person", "is the same person already")
            # Calls that give no name must still find the line's first person.
            if not goes.person:
                stays, goes = goes, stays
            memory = as_person(memory, stays.person)
            await moves.refile(connection, memory, stays.contact_id, goes.contact_id)
            every = list(dict.fromkeys([*goes.names, *stays.names]))
            await moves.hand_over(connection, stays.contact_id, goes.contact_id, every)

            held = await entries.current_of_contact(connection, stays.contact_id)
            drafts = []
            for agent, own in groupby(sorted(held, key=_agent), key=_agent):
                policy = await owner_policy(connection, actor, agent)
                author, of_agent = Author(key_id=actor.key.id), memory._replace(agent=agent)
                draft, ledger = await open_draft(connection, of_agent, policy, author, list(own))
                draft.settle()
                _check_room(draft.room)
                await save_draft(connection, draft, ledger)
                drafts.append(draft)
            await audit.record(connection, actor, subject=stays.contact_id, note=goes.contact_id)
            view = await view_of(connection, actor)
            contact = await visible_contact(connection, view, stays.contact_id)
        for draft in drafts:
            await index_draft(self._indexer, draft)
        return contact


async def _member(connection: Connection, memory: Memory, name: str) -> Member:
    household = await households.of_line(connection, as_person(memory, person_key(name)))
    if (member := household.members.get(household.exactly(name))) is None:
        raise NotFound("person on that line")
    return member


async def _refile(connection: Connection, target: Memory, source: str, entry_id: str) -> None:
    contact_id = (await entries.standing(connection, target))[0] or str(uuid4())
    await moves.refile(connection, target, contact_id, source, entry_id)


async def _open(
    connection: Connection, actor: Actor, memory: Memory, policy: Policy, *categories: str
) -> tuple[Draft, commits.Ledger]:
    rivals = await entries.contested(connection, memory, list(map(name_key, categories)))
    held = [entry for entry, _ in rivals]
    return await open_draft(connection, memory, policy, Author(key_id=actor.key.id), held)


async def _settle(
    connection: Connection,
    actor: Actor,
    memory: Memory,
    policy: Policy,
    old: Entry,
    said: Proposal | None,
) -> tuple[Entry, Draft]:
    """Gives the entry its new category, if any, and reconciles it with the entries there."""
    entry = await current_entry(connection, actor, memory.agent, old.id)
    draft, ledger = await _open(connection, actor, memory, policy, (said or entry).category)
    if said:
        draft.held.append(entry)
        new = _copy(entry, draft)._replace(
            category=said.category,
            value=said.value,
            holds_until=holds_until(
                entry.holds_until, policy.category(said.category), entry.stated_at
            ),
        )
        protected = needs_verification(entry, policy) or needs_verification(new, policy)
        entry = draft.add(new._replace(verified_only=protected), entry)
    proposal = Proposal(Op.ADD, entry.kind, entry.category, entry.value)
    draft.settle()
    _check_room(draft.room)
    await save_draft(connection, draft, ledger)
    ended = (change.old for change in draft.changes if change.old and change.old.id == entry.id)
    return draft.twin_of(proposal) or next(ended, entry), draft


async def _restore(
    connection: Connection, actor: Actor, memory: Memory, policy: Policy, misfiled: Entry
) -> tuple[Entry | None, Draft | None]:
    """Brings back the fact that a call replaced, since the call was about something else."""
    if (
        misfiled.source is not Source.CALL
        or misfiled.kind is not Kind.FACT
        or not misfiled.corrected_from
    ):
        return None, None
    old = await entries.by_id(
        connection, memory.workspace_id, memory.sandbox, misfiled.corrected_from
    )
    # An earlier Move also leaves a fact that came from another, but under another category.
    if not old or (old.contact_id, name_key(old.category)) != (
        misfiled.contact_id,
        name_key(misfiled.category),
    ):
        return None, None
    draft, ledger = await _open(connection, actor, memory, policy, old.category)
    if draft.twin_of(Proposal(Op.ADD, old.kind, old.category, old.value)):
        return None, None
    restored = draft.add(_copy(old, draft))
    await save_draft(connection, draft, ledger)
    return restored, draft


def _copy(entry: Entry, draft: Draft) -> Entry:
    return entry.before_it_ended()._replace(
        id=str(uuid4()), vector_id=str(uuid4()), corrected_from="", created_at=draft.now
    )


def _check_room(room: Room) -> None:
    if room.in_memory < 0:
        raise no_room(room)


def _agent(entry: Entry) -> str:
    return entry.agent
