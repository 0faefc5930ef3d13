"""Finding, reading, merging and exporting contacts."""

from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from regulars_service.domain import limits
from regulars_service.domain.caller import Caller
from regulars_service.domain.contact import Contact
from regulars_service.domain.entry import Entry
from regulars_service.domain.errors import BadInput, NotFound
from regulars_service.domain.workspace import Actor
from regulars_service.postgres import (
    audit,
    commits,
    contacts,
    directory,
    entries,
    history,
    households,
)
from regulars_service.postgres.contacts import Reach, View
from regulars_service.postgres.database import Connection, Database
from regulars_service.postgres.history import Selection
from regulars_service.postgres.selection import select
from regulars_service.rules import inputs
from regulars_service.rules.identity import identify, somebody
from regulars_service.usecases.lookups import Page, Paging, contact_id_of, view_of

_ENTRIES_A_PART = 500


@dataclass(frozen=True)
class ExportPart:
    contacts: list[Contact] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    sandbox_entries: list[Entry] = field(default_factory=list)


class ContactMemory(NamedTuple):
    contact: Contact
    holding: list[Entry]
    past: list[Entry]
    household: list[Contact]


class Contacts:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def search(
        self, actor: Actor, query: str, agent: str, given: Caller | None, size: int, token: str
    ) -> Page[Contact]:
        region = actor.workspace.region
        query = inputs.text(query, "query", limits.CHARACTERS_A_NAME)
        if query and given is not None:
            raise BadInput("query", "can't be given with caller")
        caller = None if given is None else identify(given, region)
        paging = Paging(actor, size, token, query, agent, caller)
        if query:
            with suppress(BadInput):
                caller = identify(Caller(number=query), region)
        async with self._database.connection() as connection:
            view = await view_of(connection, actor, agent)
            selected = caller and await select(connection, actor.workspace, view, caller)
            on_line = (selected and selected.reach.contact_ids) or []
            if given is not None and not on_line:
                found = []
            else:
                found = await directory.page(
                    connection, view, query, on_line, paging.before, paging.limit
                )
            ids, next_token = paging.cut(found)
            listed = await contacts.load(connection, view, ids)
            if query and listed:
                listed = await _with_matches(connection, view, query, listed)
            await audit.record(connection, actor, agent)
        return Page(listed, next_token)

    async def get(
        self,
        actor: Actor,
        contact_id: str,
        given: Caller | None,
        entry_id: str,
        agent: str,
        at: datetime | None,
    ) -> ContactMemory:
        if entry_id and (contact_id or given is not None):
            raise BadInput("entry_id", "can't be given with id or caller")
        caller = None if entry_id else _named(actor, contact_id, given)
        async with self._database.connection() as connection:
            view = await view_of(connection, actor, agent)
            if caller:
                contact_id = await contact_id_of(connection, actor, caller) or "unknown"
            elif entry_id:
                entry_id = inputs.stored_id(entry_id, "entry")
                entry = await entries.by_id(connection, view.workspace_id, "", entry_id)
                if entry is None or not actor.sees(entry.agent):
                    raise NotFound("entry")
                contact_id = entry.contact_id
            contact = await visible_contact(connection, view, contact_id)
            selection = Selection(view.workspace_id, "", view.agents, contact.profile_ids)
            holding, past = await history.as_of(connection, selection, at)
            groups = await households.beside(connection, contact.profile_ids)
            others = [group for group in groups if group != contact.id]
            household = await contacts.load(connection, view, others) if others else []
            await audit.record(connection, actor, agent, contact.id)
        return ContactMemory(contact, holding, past, household)

    async def merge(self, actor: Actor, ids: list[str]) -> Contact:
        inputs.at_most(ids, limits.CONTACTS_A_MERGE, "ids")
        if len(set(ids)) < 2:
            raise BadInput("ids", "needs two or more contacts")
        async with self._database.transaction() as connection:
            view = await view_of(connection, actor)
            await commits.lock_workspace(connection, view.workspace_id)
            into, *others = [(await visible_contact(connection, view, i, "ids")).id for i in ids]
            await contacts.merge(connection, into, others)
            await audit.record(connection, actor, subject=into, note=" ".join(others))
            return await visible_contact(connection, view, into)

    async def unmerge(self, actor: Actor, contact_id: str, given: Caller | None) -> list[Contact]:
        only = None if given is None else somebody(given, actor.workspace.region)
        async with self._database.transaction() as connection:
            view = await view_of(connection, actor)
            await commits.lock_workspace(connection, view.workspace_id)
            contact = await visible_contact(connection, view, contact_id)
            leaving = [
                profile.id
                for profile in contact.profiles
                if only is None or profile.caller == only.as_filed
            ]
            if not leaving:
                raise NotFound("profile in that contact")
            groups = await contacts.separate(connection, contact.id, leaving)
            await audit.record(connection, actor, subject=contact.id)
            return await contacts.load(connection, view, groups)

    async def export(
        self, actor: Actor, contact_id: str, given: Caller | None
    ) -> AsyncIterator[ExportPart]:
        caller = _named(actor, contact_id, given)
        async with self._database.connection() as connection:
            view = await view_of(connection, actor)
            if caller:
                reach = (await select(connection, actor.workspace, view, caller)).reach
                groups = await contacts.groups_of(connection, view, reach.contact_ids or [])
                covered = await contacts.load(connection, view, groups, reach)
            else:
                covered = [await visible_contact(connection, view, contact_id)]
                callers = [profile.caller for profile in covered[0].profiles]
                copies = await contacts.sandbox_copies(connection, view, callers)
                reach = Reach(covered[0].profile_ids + copies)
            real = Selection(view.workspace_id, "", view.agents, *reach)
            sandboxes = real._replace(sandbox=None)
            if not covered and not await history.page(
                connection, sandboxes, 0, 1, newest_first=False
            ):
                raise NotFound("contact")
            await audit.record(connection, actor, subject=" ".join(c.id for c in covered))
        yield ExportPart(contacts=covered)
        async for part in self._parts(real):
            yield ExportPart(entries=part)
        async for part in self._parts(sandboxes):
            yield ExportPart(sandbox_entries=part)

    async def _parts(self, selection: Selection) -> AsyncIterator[list[Entry]]:
        after = 0
        while True:
            async with self._database.connection() as connection:
                found = await history.page(
                    connection, selection, after, _ENTRIES_A_PART, newest_first=False
                )
            if not found:
                return
            after = found[-1][0]
            yield [entry for _, entry in found]


def _named(actor: Actor, contact_id: str, given: Caller | None) -> Caller | None:
    if bool(contact_id) == (given is not None):
        raise BadInput("id", "give either id or caller")
    return None if contact_id else somebody(given, actor.workspace.region)


async def _with_matches(
    connection: Connection, view: View, query: str, listed: list[Contact]
) -> list[Contact]:
    profiles = [profile for contact in listed for profile in contact.profile_ids]
    found = defaultdict(list)
    for entry in await directory.matches(connection, view, query, profiles):
        found[entry.contact_id].append(entry)
    return [
        replace(contact, matches=[e for each in contact.profile_ids for e in found[each]][:3])
        for contact in listed
    ]


async def visible_contact(
    connection: Connection, view: View, contact_id: str, field: str = "id"
) -> Contact:
    ids = [inputs.stored_id(contact_id, "contact", field)]
    found = await contacts.load(connection, view, await contacts.groups_of(connection, view, ids))
    if not found:
        raise NotFound("contact")
    return found[0]
