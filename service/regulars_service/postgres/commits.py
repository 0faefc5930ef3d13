"""Writes entries in commit order.

Locks are always taken in this order: the workspace (shared by writers, and exclusive for whatever
erases, regroups or places a hold), memories in the order of their locks' numbers, and last the
ledger.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from regulars_service.domain.entry import Entry, Kind
from regulars_service.domain.memory import Change, Memory
from regulars_service.domain.policy import Policy
from regulars_service.domain.text import name_key
from regulars_service.postgres.database import Connection, as_json, one, rows
from regulars_service.postgres.entries import params_of

# A replica that freezes or loses its network would otherwise hold its locks for hours.
_LET_GO_IF_LOST = "set_config('idle_in_transaction_session_timeout', '10s', true)"

_INSERT = """
    INSERT INTO regulars.entries (workspace_id, id, vector_id, contact_id, agent, sandbox,
        caller_id, number, person, kind, category, category_key, value, source, call_id, quote,
        confidence, verified, verified_only, corrected_from, since, created_at, stated_at,
        dated_by_start, renewed_at, keep_until, holds_until, speaker, clear_of, written_by_key, seq)
    SELECT workspace_id, id, vector_id, contact_id, agent, sandbox,
        caller_id, number, person, kind, category, category_key, value, source, call_id, quote,
        confidence, verified, verified_only, corrected_from, since, created_at, stated_at,
        dated_by_start, now(), keep_until, holds_until, speaker, clear_of, written_by_key, seq
    FROM json_populate_recordset(NULL::regulars.entries, %s)"""

_END = """
    UPDATE regulars.entries SET ended_at = %(ended_at)s, ended_seq = %(seq)s, ended_by = %(call)s,
        ended_call_id = %(by_call_id)s, ended_by_key = %(key_id)s
    WHERE workspace_id = %(workspace_id)s AND id = %(id)s"""


class By(NamedTuple):
    """Who makes a change: a call, with its row and its id, or an owner's key, or neither."""

    call: int | None = None
    by_call_id: str = ""
    key_id: str | None = None


@dataclass(frozen=True)
class Ledger:
    seq: int
    # How many more facts the quota allows. None means no limit.
    room: int | None


async def lock_workspace(connection: Connection, workspace_id: str) -> None:
    query = f"SELECT {_LET_GO_IF_LOST}, pg_advisory_xact_lock(1, hashtext(%s))"
    await connection.execute(query, [workspace_id])


async def lock_memory(connection: Connection, memory: Memory, *others: Memory) -> None:
    """Locks these callers for every agent, since the agents share a contact's row.

    The callers must be of one workspace and sandbox. A transaction must lock all of its callers at
    once.
    """
    keys = as_json(each.caller.key for each in (memory, *others))
    await connection.execute(
        f"""SELECT {_LET_GO_IF_LOST},
            pg_advisory_xact_lock_shared(1, hashtext(%(workspace_id)s::text)),
            pg_advisory_xact_lock(number)
        FROM (SELECT DISTINCT hashtextextended(
                concat(%(workspace_id)s::text, %(sandbox)s::text, caller_key), 0) AS number
            FROM json_array_elements_text(%(keys)s) caller_key ORDER BY 1) locks""",
        params_of(memory) | {"keys": keys},
    )


async def lock_ledger(connection: Connection, workspace_id: str) -> Ledger:
    query = """
        SELECT l.seq, w.fact_quota - l.facts
        FROM regulars.ledgers l JOIN regulars.workspaces w ON w.id = l.workspace_id
        WHERE l.workspace_id = %(id)s FOR NO KEY UPDATE OF l"""
    return Ledger(*await one(connection, query, {"id": workspace_id}))


async def advance(connection: Connection, workspace_id: str, seq: int, facts_added: int) -> None:
    await connection.execute(
        "UPDATE regulars.ledgers SET seq = %s, facts = facts + %s WHERE workspace_id = %s",
        [seq, facts_added, workspace_id],
    )


async def touch_contact(connection: Connection, memory: Memory, contact_id: str) -> None:
    """Makes the contact if it is new, and tells every replica's cache that it changed."""
    await touch_contacts(connection, {contact_id: memory})


async def touch_contacts(connection: Connection, by_id: Mapping[str, Memory]) -> None:
    contacts = as_json(
        params_of(memory) | {"id": contact_id, "key_hash": f"\\x{memory.key_hash.hex()}"}
        for contact_id, memory in by_id.items()
    )
    await connection.execute(
        """INSERT INTO regulars.contacts
            (id, group_id, workspace_id, sandbox, caller_key, person, key_hash)
        SELECT id, id, workspace_id, sandbox, caller_key, person, key_hash
        FROM json_populate_recordset(NULL::regulars.contacts, %s)
        ON CONFLICT (id) DO UPDATE SET stamp = gen_random_uuid()""",
        [contacts],
    )


async def apply(
    connection: Connection,
    workspace_id: str,
    sandbox: str,
    ledger: Ledger,
    changes: Sequence[Change],
    by: By,
) -> None:
    """Writes the changes, giving each the next number in the ledger, which must be locked."""
    place = {"workspace_id": workspace_id, "sandbox": sandbox} | by._asdict()
    numbered = list(enumerate(changes, ledger.seq + 1))
    author = place | {"written_by_key": by.key_id}
    if added := [_columns(c.new) | author | {"seq": seq} for seq, c in numbered if c.new]:
        await connection.execute(_INSERT, [as_json(added)])
    facts_added = sum(change.new.kind is Kind.FACT for change in changes if change.new)
    for seq, change in numbered:
        if change.old:
            ending = {"id": change.old.id, "ended_at": change.old.ended_at, "seq": seq}
            await connection.execute(_END, place | ending)
            facts_added -= change.old.kind is Kind.FACT
    counted = 0 if sandbox else facts_added
    await advance(connection, workspace_id, ledger.seq + len(changes), counted)


async def renew(connection: Connection, workspace_id: str, restated: Entry) -> None:
    """Records that an entry was said again.

    That restarts its retention and expiry, and makes it outrank older calls.
    """
    await connection.execute(
        """UPDATE regulars.entries
        SET renewed_at = now(), keep_until = NULL, stated_at = %(stated_at)s,
            dated_by_start = %(dated_by_start)s, holds_until = %(holds_until)s,
            speaker = %(speaker)s
        WHERE workspace_id = %(workspace_id)s AND id = %(id)s""",
        restated._asdict() | {"workspace_id": workspace_id},
    )


async def protect(
    connection: Connection, workspace_id: str, agent: str, old: Policy, new: Policy
) -> None:
    """Marks the entries that `old` keeps from unverified calls, and that `new` might not."""
    await connection.execute(
        """UPDATE regulars.entries SET verified_only = true
        WHERE workspace_id = %s AND agent = %s AND NOT verified_only
            AND CASE kind WHEN 'fact' THEN category_key = ANY(%s) ELSE NOT clear_of @> %s END""",
        [workspace_id, agent, list(old.protected - new.protected), list(old.protected)],
    )


async def entries_of_requests(
    connection: Connection, workspace_id: str, hashes: Sequence[bytes]
) -> dict[bytes, str]:
    """Returns the entry id that each known request was answered with, by the request's hash.

    Requests are recorded under the ledger's lock, so the answer stays true while that is held.
    """
    query = """
        SELECT hash, (SELECT entry_id FROM regulars.write_requests
            WHERE workspace_id = %(workspace_id)s AND request_hash = decode(hash, 'hex'))
        FROM json_array_elements_text(%(hashes)s) hash"""
    params = {"workspace_id": workspace_id, "hashes": as_json(each.hex() for each in hashes)}
    return {bytes.fromhex(r[0]): r[1] for r in await rows(connection, query, params) if r[1]}


async def record_requests(
    connection: Connection, workspace_id: str, sandbox: str, entry_ids: Mapping[bytes, str]
) -> None:
    await connection.execute(
        """INSERT INTO regulars.write_requests
        SELECT %s, decode(key, 'hex'), value::uuid, %s FROM json_each_text(%s)""",
        [workspace_id, sandbox, json.dumps({key.hex(): each for key, each in entry_ids.items()})],
    )


def _columns(entry: Entry) -> dict[str, object]:
    return entry._asdict() | {
        "kind": entry.kind.value,
        "source": entry.source.value,
        "category_key": name_key(entry.category),
        "corrected_from": entry.corrected_from or None,
        "keep_until": entry.expires_at,
        "caller_id": entry.caller.id,
        "number": entry.caller.number,
        "person": entry.caller.person,
    }
