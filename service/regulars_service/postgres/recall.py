"""The one read that every Recall makes, and the second when a caller is not cached."""

from typing import NamedTuple
from uuid import uuid4

from regulars_service.domain.caller import Caller
from regulars_service.domain.entry import Entry, Kind
from regulars_service.domain.memory import Memory
from regulars_service.postgres.database import Connection, one, rows
from regulars_service.postgres.entries import current_of, params_of, to_entries

_STAMPS = """
    SELECT w.epoch, c.id, c.stamp, k.caller_hash, coalesce(k.verified, false),
        coalesce(k.arrived_at, r.recalled_at) IS NOT NULL
    FROM regulars.workspaces w
    LEFT JOIN regulars.contacts c ON c.workspace_id = w.id AND c.caller_key = %(caller_key)s
        AND c.person = %(person)s AND c.sandbox = %(sandbox)s
    LEFT JOIN regulars.calls k ON k.call_hash = %(call_hash)s AND k.workspace_id = w.id
        AND k.agent = %(agent)s AND k.sandbox = %(sandbox)s
    LEFT JOIN regulars.recalled_calls r ON r.call_hash = %(call_hash)s AND r.workspace_id = w.id
        AND r.agent = %(agent)s AND r.sandbox = %(sandbox)s
    WHERE w.id = %(workspace_id)s"""

_RECALLABLE = f"SELECT * FROM ({current_of('%(contact_id)s', *Kind)}) held ORDER BY since, seq"


class Stamps(NamedTuple):
    """Enough to tell whether a cached key, policy and memory still stand."""

    epoch: str
    contact_id: str | None
    stamp: str | None
    # Whom the call belongs to, if it is known.
    caller_hash: bytes | None
    verified: bool
    # The server has a time for the call already.
    call_is_noted: bool


async def stamps(connection: Connection, memory: Memory, call_hash: bytes | None) -> Stamps:
    return Stamps(*await one(connection, _STAMPS, params_of(memory) | {"call_hash": call_hash}))


async def recallable(connection: Connection, contact_id: str, agent: str) -> list[Entry]:
    """The facts, the open tasks and the last summary, oldest first."""
    params = {"contact_id": contact_id, "agent": agent}
    return to_entries(await rows(connection, _RECALLABLE, params))


async def rehearse(connection: Connection) -> None:
    """A statement is prepared on its third run and planned afresh five times. No caller waits."""
    nobody = Memory(str(uuid4()), "", "", Caller("nobody"))
    for _ in range(8):
        await recallable(connection, str(uuid4()), "")
        for call_hash in (None, b"call"):
            await rows(connection, _STAMPS, params_of(nobody) | {"call_hash": call_hash})
