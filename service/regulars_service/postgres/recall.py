"""The one read that every Recall makes."""

from typing import NamedTuple

from regulars_service.domain.memory import Memory
from regulars_service.postgres.database import Connection, one
from regulars_service.postgres.entries import params_of

_STAMPS = """
    SELECT w.epoch, c.id, c.stamp, k.caller_hash, coalesce(k.verified, false)
    FROM workspaces w
    LEFT JOIN contacts c ON c.workspace_id = w.id AND c.caller_key = %(caller_key)s
        AND c.person = %(person)s AND c.sandbox = %(sandbox)s
    LEFT JOIN calls k ON k.call_hash = %(call_hash)s AND k.workspace_id = w.id
        AND k.agent = %(agent)s AND k.sandbox = %(sandbox)s
    WHERE w.id = %(workspace_id)s"""


class Stamps(NamedTuple):
    """Enough to tell whether a cached key, policy and memory still stand."""

    epoch: str
    contact_id: str | None
    stamp: str | None
    # Whom the call belongs to, if it is known.
    caller_hash: bytes | None
    verified: bool


async def stamps(connection: Connection, memory: Memory, call_hash: bytes | None) -> Stamps:
    return Stamps(*await one(connection, _STAMPS, params_of(memory) | {"call_hash": call_hash}))
