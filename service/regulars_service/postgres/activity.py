"""Lists calls, changes and open tasks across callers, by time."""

from collections import Counter
from datetime import datetime
from typing import NamedTuple

from regulars_service.domain import limits
from regulars_service.domain.activity import Event
from regulars_service.domain.call import RefusalReason
from regulars_service.domain.caller import Caller
from regulars_service.domain.entry import FORGET_REQUEST, Entry, Op, Operation
from regulars_service.postgres.contacts import OF_AGENTS, View
from regulars_service.postgres.database import Connection, planned_rows
from regulars_service.postgres.entries import COLUMNS, to_entry
from regulars_service.postgres.readings import Result, to_result
from regulars_service.postgres.timeline import Place, is_before, params_before, place_of


class Period(NamedTuple):
    start: datetime | None
    end: datetime | None


class ReadCall(NamedTuple):
    agent: str
    started_at: datetime
    results: list[Result]
    # `call_id` is from an entry that the call ended, if any. `people` are those whom its agent
    # knows on its line.
    call_id: str
    person_hash: bytes
    people: list[Caller]


class Totals(NamedTuple):
    calls: int
    operations: int
    refusals: Counter[RefusalReason]


_REAL = f"e.workspace_id = %(workspace_id)s AND e.sandbox = '' AND {OF_AGENTS}"
# `active_at` is set whenever a part of a call arrives, so its index can skip older calls.
_READINGS = f"""regulars.calls e JOIN regulars.readings r ON r.call = e.id
    WHERE {_REAL} AND e.active_at >= %(start)s::timestamptz - interval '1 minute'
        AND r.result IS NOT NULL AND r.said_at >= %(start)s AND r.said_at < %(end)s"""
# When an entry was written. The expression must match the one in the table's index.
_WRITTEN_AT = """(CASE WHEN e.source = 'call' AND e.written_by_key IS NULL THEN e.since
    ELSE e.created_at END)"""


async def calls(
    connection: Connection, view: View, period: Period, before: Place, limit: int
) -> list[tuple[Place, ReadCall]]:
    query = f"""
        SELECT page.*, (
            SELECT ended_call_id FROM regulars.live_entries WHERE ended_by = page.id LIMIT 1),
            ARRAY(SELECT ARRAY[c.caller_key, c.person] FROM regulars.contacts c
                WHERE c.key_hash = page.key_hash AND c.sandbox = '' AND EXISTS (
                    SELECT FROM regulars.live_entries
                    WHERE contact_id = c.id AND agent = page.agent)
                LIMIT {limits.PEOPLE_A_HOUSEHOLD})
        FROM (
            SELECT min(r.said_at) AS at, e.id, e.agent, e.key_hash, e.person_hash,
                jsonb_agg(r.result ORDER BY r.serial)
            FROM {_READINGS} GROUP BY e.id HAVING {is_before("min(r.said_at)", "e.id")}
            ORDER BY 1 DESC, 2 DESC LIMIT %(limit)s) page
        ORDER BY 1 DESC, 2 DESC"""
    params = view._asdict() | period._asdict() | params_before(before) | {"limit": limit}
    listed = []
    for at, serial, agent, _, person, results, call_id, people in await planned_rows(
        connection, query, params
    ):
        callers = [Caller.from_key(*each) for each in people]
        call = ReadCall(agent, at, list(map(to_result, results)), call_id or "", person, callers)
        listed.append((place_of(at, serial), call))
    return listed


async def totals(connection: Connection, view: View, period: Period) -> Totals:
    query = f"""
        WITH read AS (SELECT e.id, r.result FROM {_READINGS})
        SELECT count(DISTINCT id), coalesce(sum(jsonb_array_length(result->'operations')), 0), (
            SELECT jsonb_object_agg(reason, count) FROM (
                SELECT refusal->>'reason' AS reason, count(*)
                FROM read, jsonb_array_elements(result->'refusals') refusal GROUP BY 1) counted)
        FROM read"""
    ((count, operations, reasons),) = await planned_rows(
        connection, query, view._asdict() | period._asdict()
    )
    refusals = Counter({RefusalReason(reason): n for reason, n in (reasons or {}).items()})
    return Totals(count, operations, refusals)


async def events(
    connection: Connection, view: View, period: Period, before: Place, limit: int
) -> list[tuple[Place, Event]]:
    def newest(at: str, seq: str, by: str, only: str) -> str:
        return f"""(
            SELECT {COLUMNS}, {at} AS at, {seq} AS place, {by} FROM regulars.live_entries e
            WHERE {_REAL} AND {only} AND {is_before(at, seq)}
                AND {at} >= coalesce(%(start)s::timestamptz, '-infinity')
                AND {at} < coalesce(%(end)s::timestamptz, 'infinity')
            ORDER BY {at} DESC, {seq} DESC LIMIT %(limit)s)"""

    written_by = """CASE WHEN e.written_by_key IS NULL THEN e.call_id ELSE '' END,
        e.written_by_key AS key_id, false"""
    ended_by = "e.ended_call_id, e.ended_by_key, true"
    # An update is one event, in the place of its new entry.
    only_ended = """e.ended_at IS NOT NULL AND NOT EXISTS (
        SELECT FROM regulars.entries WHERE workspace_id = e.workspace_id AND seq = e.ended_seq)"""
    query = f"""
        SELECT found.*, (SELECT name FROM regulars.keys WHERE id = key_id) FROM (
            {newest(_WRITTEN_AT, "e.seq", written_by, "true")} UNION ALL
            {newest("e.ended_at", "e.ended_seq", ended_by, only_ended)}
        ) found ORDER BY at DESC, place DESC LIMIT %(limit)s"""
    params = view._asdict() | period._asdict() | params_before(before) | {"limit": limit}
    listed = []
    for r in await planned_rows(connection, query, params):
        entry, (at, seq, call_id, key_id, is_ending, key_name) = to_entry(r), r[-6:]
        op = Op.INVALIDATE if is_ending else Op.UPDATE if entry.corrected_from else Op.ADD
        event = Event(Operation(op, entry), at, call_id, key_id or "", key_name or "")
        listed.append((place_of(at, seq), event))
    return listed


async def tasks(
    connection: Connection, view: View, forget_requests: bool | None, before: Place, limit: int
) -> tuple[list[tuple[Place, Entry]], int]:
    """Returns a page of the open tasks, and how many there are in all."""
    wanted = f"""regulars.live_entries e WHERE {_REAL} AND e.kind = 'task' AND e.ended_at IS NULL
        AND coalesce((e.value = %(request)s) = %(only)s, true)"""
    params = view._asdict() | params_before(before)
    params |= {"request": FORGET_REQUEST, "only": forget_requests, "limit": limit}
    query = f"""SELECT {COLUMNS}, e.seq FROM {wanted} AND {is_before("e.since", "e.seq")}
        ORDER BY e.since DESC, e.seq DESC LIMIT %(limit)s"""
    found = [(to_entry(r), r[-1]) for r in await planned_rows(connection, query, params)]
    ((total,),) = await planned_rows(connection, f"SELECT count(*) FROM {wanted}", params)
    return [(place_of(entry.since, seq), entry) for entry, seq in found], total
