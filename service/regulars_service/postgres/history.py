"""Entries as an owner reads them: current and superseded, across agents."""

from datetime import datetime
from typing import NamedTuple

from regulars_service.domain import limits
from regulars_service.domain.entry import Entry
from regulars_service.postgres.contacts import OF_AGENTS, REACHED
from regulars_service.postgres.database import Connection, planned_rows
from regulars_service.postgres.entries import COLUMNS, to_entries, to_entry


class Selection(NamedTuple):
    """The entries that a query covers.

    None means every agent, every contact, or (for `sandbox`) every sandbox but no real memory.
    """

    workspace_id: str
    sandbox: str | None
    agents: list[str] | None
    # The rest is a Reach.
    contact_ids: list[str] | None = None
    partly: list[str] = []  # noqa: RUF012
    number: str = ""


class CallEffects(NamedTuple):
    added: list[Entry]
    ended: list[Entry]
    before: list[Entry]


_SELECTED = f"""regulars.live_entries e WHERE e.workspace_id = %(workspace_id)s AND {OF_AGENTS}
    AND (%(sandbox)s::text IS NULL AND e.sandbox <> '' OR e.sandbox = %(sandbox)s)
    AND {REACHED}"""


async def page(
    connection: Connection, selection: Selection, past: int, limit: int, *, newest_first: bool
) -> list[tuple[int, Entry]]:
    """Returns a page of the entries past a place in the ledger, each with its own place."""
    params = selection._asdict() | {"past": past, "limit": limit}
    order = f"ORDER BY seq {'DESC' if newest_first else ''} LIMIT %(limit)s"
    query = f"""SELECT {COLUMNS}, e.seq FROM {_SELECTED}
        AND e.seq {"<" if newest_first else ">"} %(past)s"""
    # One index walk for each contact or agent, so that a quiet one isn't sought among the busy.
    if selection.contact_ids is not None:
        query = f"""SELECT found.* FROM unnest(%(contact_ids)s::uuid[]) each_id,
            LATERAL ({query} AND e.contact_id = each_id {order}) found"""
    elif selection.agents is not None:
        query = f"""SELECT found.* FROM unnest(%(agents)s::text[]) each_agent,
            LATERAL ({query} AND e.agent = each_agent {order}) found"""
    return [
        (r[-1], to_entry(r)) for r in await planned_rows(connection, f"{query} {order}", params)
    ]


async def as_of(
    connection: Connection, selection: Selection, moment: datetime | None
) -> tuple[list[Entry], list[Entry]]:
    """Returns the entries that held at that moment, or now, and the latest that had ended."""
    params = selection._asdict() | {"moment": moment}
    began = "e.since <= coalesce(%(moment)s::timestamptz, 'infinity')"
    ended = """coalesce(e.ended_at <= coalesce(%(moment)s::timestamptz, 'infinity'),
        e.holds_until <= coalesce(%(moment)s, now()), false)"""
    holding = f"""SELECT {COLUMNS} FROM {_SELECTED} AND {began} AND NOT {ended}
        ORDER BY e.since DESC, e.seq DESC"""
    past = f"""SELECT {COLUMNS} FROM {_SELECTED} AND {ended}
        ORDER BY e.ended_at DESC, e.seq DESC LIMIT {limits.ITEMS_A_PAGE}"""
    held = to_entries(await planned_rows(connection, holding, params))
    # A corrected summary keeps its date, and until the correction the old wording held.
    ids = {entry.id for entry in held}
    held = [entry for entry in held if entry.corrected_from not in ids]
    return held, to_entries(await planned_rows(connection, past, params))


async def of_call(
    connection: Connection, selection: Selection, call_id: str, calls: list[int]
) -> CallEffects:
    params = selection._asdict() | {"call_id": call_id, "calls": calls}
    taught = f"""SELECT {COLUMNS}, e.seq FROM {_SELECTED} AND e.call_id = %(call_id)s
        ORDER BY e.seq"""
    stopped = f"""SELECT {COLUMNS}, e.ended_seq FROM {_SELECTED}
        AND e.ended_by = ANY(%(calls)s::bigint[]) ORDER BY e.ended_seq"""
    added = await planned_rows(connection, taught, params)
    ended = await planned_rows(connection, stopped, params)
    first_change: dict[tuple[str, str], int] = {}
    for found in sorted(added + ended, key=lambda r: r[-1]):
        entry = to_entry(found)
        first_change.setdefault((entry.contact_id, entry.agent), found[-1])
    before: list[Entry] = []
    for (contact_id, agent), seq in first_change.items():
        memory = selection._replace(agents=[agent], contact_ids=[contact_id])
        before += await _before(connection, memory, seq)
    return CallEffects(to_entries(added), to_entries(ended), before)


async def _before(connection: Connection, selection: Selection, seq: int) -> list[Entry]:
    then = f"""SELECT {COLUMNS} FROM {_SELECTED}
        AND e.seq < %(seq)s AND coalesce(e.ended_seq >= %(seq)s, true)"""
    query = f"""({then} AND e.kind <> 'summary' ORDER BY e.seq)
        UNION ALL ({then} AND e.kind = 'summary' ORDER BY e.since DESC, e.seq DESC LIMIT 1)"""
    found = await planned_rows(connection, query, selection._asdict() | {"seq": seq})
    return [entry.before_it_ended() for entry in to_entries(found)]
