"""The one read that every Recall makes, and another for when a caller is not cached."""

from typing import NamedTuple
from uuid import uuid4

from regulars_service.domain.caller import Caller
from regulars_service.domain.entry import Entry, Kind
from regulars_service.domain.memory import Memory
from regulars_service.postgres import households, speakers
from regulars_service.postgres.database import Connection, Params, one, rows
from regulars_service.postgres.entries import current_of, params_of, to_entries

_STAMPS = f"""
    SELECT w.epoch, (SELECT string_agg(stamp::text, '') FROM {households.LINE} line), k.key_hash,
        CASE WHEN k.verified THEN k.caller_hash END,
        coalesce(k.arrived_at, r.recalled_at) IS NOT NULL,
        (SELECT sealed FROM regulars.speakers s
            WHERE {speakers.OF_CALL} AND s.said_at > now() - {speakers.LASTS})
    FROM regulars.workspaces w
    LEFT JOIN regulars.calls k ON k.call_hash = %(call_hash)s AND k.workspace_id = w.id
        AND k.agent = %(agent)s AND k.sandbox = %(sandbox)s
    LEFT JOIN regulars.recalled_calls r ON r.call_hash = %(call_hash)s AND r.workspace_id = w.id
        AND r.agent = %(agent)s AND r.sandbox = %(sandbox)s
    WHERE w.id = %(workspace_id)s"""

_RECALLABLE = current_of("(SELECT %(contact_id)s::uuid)", *Kind)


class Stamps(NamedTuple):
    """The versions that tell whether a cached key, policy and memory are still current."""

    epoch: str
    # It changes with anything that is held about anyone on the line. None if nothing is.
    line: str | None
    # The line or app id that the call belongs to, if that is known, and whom it is verified for.
    key_hash: bytes | None
    verified_for: bytes | None
    # The server has a time for the call already.
    call_is_noted: bool
    sealed_speaker: bytes | None


async def stamps(connection: Connection, memory: Memory, call_hash: bytes | None) -> Stamps:
    return Stamps(*await one(connection, _STAMPS, _params(memory, call_hash)))


async def recallable(connection: Connection, contact_id: str, agents: list[str]) -> list[Entry]:
    """Returns the contact's facts, open tasks and last summaries, oldest first."""
    params = {"contact_id": contact_id, "agents": agents}
    return to_entries(await rows(connection, _RECALLABLE, params))


async def rehearse(connection: Connection) -> None:
    """Runs Recall's queries on a new connection, so that no caller waits for their planning.

    A statement is prepared on its third run, and then planned afresh five times.
    """
    nobody = Memory(str(uuid4()), "", "", Caller("nobody"))
    for _ in range(8):
        await households.of_line(connection, nobody)
        await recallable(connection, str(uuid4()), [""])
        for call_hash in (None, b"call"):
            await rows(connection, _STAMPS, _params(nobody, call_hash))


def _params(memory: Memory, call_hash: bytes | None) -> Params:
    return params_of(memory) | {"call_hash": call_hash, "key_hash": memory.key_hash}
