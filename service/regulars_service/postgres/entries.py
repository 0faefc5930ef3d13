"""Reads the entries of a memory."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from psycopg.rows import TupleRow

from regulars_service.domain import limits
from regulars_service.domain.caller import Caller
from regulars_service.domain.entry import Entry, Kind, Source
from regulars_service.domain.memory import Memory
from regulars_service.postgres.database import Connection, as_json, one, row, rows

# Most of an entry's fields are the column of that name in `live_entries e`.
_SQL_OF = {name: f"e.{name}" for name in Entry._fields} | {
    "corrected_from": "coalesce(e.corrected_from::text, '')",
    "superseded": "e.ended_at IS NOT NULL",
    "caller": "ARRAY[e.caller_id, e.number, e.person]",
}
COLUMNS = ", ".join(_SQL_OF.values())

_CONTACT_ID_OF = """(SELECT id FROM regulars.contacts WHERE workspace_id = %(workspace_id)s
    AND caller_key = {} AND person = {} AND sandbox = %(sandbox)s)"""
CONTACT_ID = _CONTACT_ID_OF.format("%(caller_key)s", "%(person)s")
_ASKED_CONTACT_ID = _CONTACT_ID_OF.format("asked.caller_key", "asked.person")

_OF_MEMORY = f"regulars.live_entries e WHERE e.contact_id = {CONTACT_ID} AND e.agent = %(agent)s"
_LATEST = "ORDER BY e.since DESC, e.seq DESC LIMIT"
_CURRENT = {
    Kind.FACT: ["AND coalesce(e.holds_until > now(), true)"],
    Kind.TASK: [f"{_LATEST} {limits.TASKS_A_RECALL}"],
    # Several are read, since a call may not be allowed the latest. The summary of a call in which
    # nothing happened is the last resort.
    Kind.SUMMARY: [f"AND e.confidence > 0 {_LATEST} 5", f"AND e.confidence = 0 {_LATEST} 1"],
}
_TYPE_OF: dict[str, Callable[[Any], object]] = {
    "kind": {kind.value: kind for kind in Kind}.__getitem__,
    "source": {source.value: source for source in Source}.__getitem__,
    "clear_of": tuple,
    "caller": Caller._make,
}
_CONVERSIONS = [(Entry._fields.index(name), convert) for name, convert in _TYPE_OF.items()]


class Contest(NamedTuple):
    """Where in a memory a write looks for entries that it could restate or replace."""

    memory: Memory
    category_keys: list[str]
    call_id: str = ""
    ended_after: datetime | None = None
    with_words_of: str = ""


class Standing(NamedTuple):
    # None until the contact is made.
    contact_id: str | None
    facts: int
    now: datetime


def to_entry(found: Sequence[Any]) -> Entry:
    """Builds an entry from a row that starts with `COLUMNS`, and may have others after them."""
    fields = list(found[: len(_SQL_OF)])
    for place, convert in _CONVERSIONS:
        fields[place] = convert(fields[place])
    return Entry._make(fields)


def to_entries(found: list[TupleRow]) -> list[Entry]:
    return [to_entry(r) for r in found]


def params_of(memory: Memory) -> dict[str, Any]:
    return {
        "workspace_id": memory.workspace_id,
        "agent": memory.agent,
        "sandbox": memory.sandbox,
        "caller_key": memory.caller.key,
        "person": memory.caller.person,
    }


def current_of(contact_id: str, *kinds: Kind) -> str:
    """Builds a query for a contact's current entries of these kinds, oldest first.

    `contact_id` is an SQL expression, and the query takes the parameter `agents`.
    """
    each = " UNION ALL ".join(
        f"""(SELECT {COLUMNS}, e.seq FROM regulars.live_entries e
            WHERE e.contact_id = {contact_id} AND e.agent = each_agent AND e.ended_at IS NULL
                AND e.kind = '{kind}' {which})"""
        for kind in kinds
        for which in _CURRENT[kind]
    )
    # A parameter inside a SELECT is hidden from the planner, which then keeps one plan for all.
    return f"""SELECT held.* FROM unnest((SELECT %(agents)s::text[])) each_agent,
        LATERAL ({each}) held ORDER BY since, seq"""


async def current(connection: Connection, memory: Memory, agents: Iterable[str]) -> list[Entry]:
    """Returns the caller's facts, open tasks and latest summaries with `agents`, oldest first."""
    params = params_of(memory) | {"agents": list(agents)}
    return to_entries(await rows(connection, current_of(CONTACT_ID, *Kind), params))


async def current_of_contact(connection: Connection, contact_id: str) -> list[Entry]:
    """Returns the contact's facts and open tasks, with every agent."""
    query = f"""SELECT {COLUMNS} FROM regulars.live_entries e
        WHERE e.contact_id = %(id)s AND e.ended_at IS NULL AND e.kind <> 'summary' ORDER BY e.seq"""
    return to_entries(await rows(connection, query, {"id": contact_id}))


async def contested(
    connection: Connection,
    memory: Memory,
    category_keys: list[str],
    *,
    call_id: str = "",
    ended_after: datetime | None = None,
    with_words_of: str = "",
) -> list[tuple[Entry, int | None]]:
    """Returns the entries that a write could restate or replace, oldest first.

    Each comes with the call that ended it, if any. Tasks have the category "". Of summaries, only
    the call's own can be replaced.
    """
    contest = Contest(memory, category_keys, call_id, ended_after, with_words_of)
    return await contested_in(connection, [contest])


async def contested_in(
    connection: Connection, contests: Sequence[Contest]
) -> list[tuple[Entry, int | None]]:
    """Does `contested` for several memories of one agent and sandbox. Each entry comes once."""
    if not contests:
        return []
    # OFFSET keeps it one look-up for each contest, whatever the table's statistics say.
    query = f"""
        SELECT DISTINCT ON (e.seq) {COLUMNS}, e.ended_by
        FROM json_to_recordset(%(asked)s) asked(caller_key text, person text, category_keys text[],
            call_id text, ended_after timestamptz, with_words_of text), LATERAL (
            SELECT * FROM regulars.live_entries e
            WHERE e.contact_id = {_ASKED_CONTACT_ID} AND e.agent = %(agent)s
                AND e.category_key = ANY(asked.category_keys)
                AND (e.ended_at IS NULL OR e.ended_at >= asked.ended_after)
                AND (e.kind <> 'summary' OR e.call_id = nullif(asked.call_id, ''))
                AND tsvector_to_array(e.words) @> (SELECT regulars.plain_words(asked.with_words_of))
            OFFSET 0) e
        ORDER BY e.seq"""
    asked = as_json(each._asdict() | {"memory": None} | params_of(each.memory) for each in contests)
    found = await rows(connection, query, params_of(contests[0].memory) | {"asked": asked})
    return [(to_entry(r), r[-1]) for r in found]


async def standing(connection: Connection, memory: Memory) -> Standing:
    """Returns the contact's id if it has one yet, how many current facts it holds, and the time."""
    return (await standings(connection, [memory]))[0]


async def standings(connection: Connection, memories: Sequence[Memory]) -> list[Standing]:
    """Returns the `standing` of several memories of one agent and sandbox, in their order."""
    query = f"""
        SELECT contact.id, (
            SELECT count(*) FROM regulars.live_entries e WHERE e.contact_id = contact.id
                AND e.agent = %(agent)s AND e.ended_at IS NULL AND e.kind = 'fact'),
            clock_timestamp()
        FROM ROWS FROM (json_to_recordset(%(asked)s) AS (caller_key text, person text))
            WITH ORDINALITY asked, LATERAL (SELECT {_ASKED_CONTACT_ID} AS id OFFSET 0) contact
        ORDER BY asked.ordinality"""
    params = params_of(memories[0]) | {"asked": as_json(map(params_of, memories))}
    return [Standing(*r) for r in await rows(connection, query, params)]


async def sandbox_room(connection: Connection, workspace_id: str) -> int | None:
    """Returns how many more facts the workspace's sandboxes may hold, or None for no limit.

    They share one allowance, which is as large as the workspace's quota.
    """
    query = """
        SELECT CASE WHEN fact_quota IS NOT NULL THEN fact_quota - (
            SELECT count(*) FROM regulars.entries e WHERE e.workspace_id = w.id AND e.sandbox <> ''
                AND e.kind = 'fact' AND e.ended_at IS NULL) END
        FROM regulars.workspaces w WHERE id = %(id)s"""
    room: int | None = (await one(connection, query, {"id": workspace_id}))[0]
    return room


async def summary_of(connection: Connection, memory: Memory, call_id: str) -> list[Entry]:
    query = f"""
        SELECT {COLUMNS} FROM {_OF_MEMORY}
            AND e.kind = 'summary' AND e.ended_at IS NULL AND e.call_id = %(call_id)s"""
    return to_entries(await rows(connection, query, params_of(memory) | {"call_id": call_id}))


async def by_id(
    connection: Connection, workspace_id: str, sandbox: str, entry_id: str
) -> Entry | None:
    query = f"""
        SELECT {COLUMNS} FROM regulars.live_entries e
        WHERE e.workspace_id = %(workspace_id)s AND e.id = %(id)s AND e.sandbox = %(sandbox)s"""
    params = {"workspace_id": workspace_id, "sandbox": sandbox, "id": entry_id}
    found = await row(connection, query, params)
    return to_entry(found) if found else None


async def by_ids(connection: Connection, workspace_id: str, ids: list[str]) -> dict[str, Entry]:
    query = f"""
        SELECT {COLUMNS} FROM regulars.live_entries e
        WHERE e.workspace_id = %(workspace_id)s AND e.id = ANY(%(ids)s::uuid[])"""
    found = await rows(connection, query, {"workspace_id": workspace_id, "ids": ids})
    return {entry.id: entry for entry in to_entries(found)}


async def taken_ids(connection: Connection, workspace_id: str, ids: list[str]) -> set[str]:
    """Returns those of these ids that have a row, even an expired or sandbox one."""
    query = """
        SELECT id FROM regulars.entries
        WHERE workspace_id = %(workspace_id)s AND id = ANY(%(ids)s::uuid[])"""
    return {r[0] for r in await rows(connection, query, {"workspace_id": workspace_id, "ids": ids})}
