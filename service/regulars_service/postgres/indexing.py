"""What the index reads in order to follow Postgres."""

from collections.abc import Sequence
from typing import NamedTuple

from regulars_service.domain.entry import Entry, Kind
from regulars_service.postgres.database import Connection, Database, one, planned_rows, rows
from regulars_service.postgres.entries import current_of, to_entries


class IndexHead(NamedTuple):
    workspace_id: str
    seq: int
    epoch: str


class ErasedPoints(NamedTuple):
    seq: int
    vector_ids: list[str]
    contact_ids: list[str]


class Stored(NamedTuple):
    """A current fact, without its text."""

    vector_id: str
    contact_id: str
    agent: str


async def installation(database: Database) -> str:
    """Returns a short id for this database, which is the same for every replica and backup."""
    async with database.connection() as connection:
        found = await one(connection, "SELECT id FROM regulars.workspaces WHERE is_first", {})
    return str(found[0])[:8]


async def heads(connection: Connection) -> list[IndexHead]:
    query = """
        SELECT w.id, l.seq, w.epoch
        FROM regulars.workspaces w JOIN regulars.ledgers l ON l.workspace_id = w.id"""
    return list(map(IndexHead._make, await rows(connection, query, {})))


async def languages(connection: Connection, workspace_id: str) -> dict[str, list[str]]:
    """Returns the languages of each agent's published policy."""
    query = """
        SELECT agent, body->'languages' FROM regulars.policies
        WHERE workspace_id = %(id)s AND layer = 'production'"""
    found = await rows(connection, query, {"id": workspace_id})
    return {agent: spoken or [] for agent, spoken in found}


async def erasures_after(connection: Connection, workspace_id: str, seq: int) -> list[ErasedPoints]:
    query = """
        SELECT seq, vector_ids::text[], contact_ids::text[] FROM regulars.erasures
        WHERE workspace_id = %(id)s AND seq > %(seq)s ORDER BY seq LIMIT 16"""
    return list(
        map(ErasedPoints._make, await rows(connection, query, {"id": workspace_id, "seq": seq}))
    )


async def ended_between(
    connection: Connection, workspace_id: str, after: int, until: int
) -> list[str]:
    query = """
        SELECT vector_id FROM regulars.entries WHERE workspace_id = %(id)s
            AND ended_seq > %(after)s AND ended_seq <= %(until)s AND kind = 'fact'"""
    params = {"id": workspace_id, "after": after, "until": until}
    return [found[0] for found in await planned_rows(connection, query, params)]


async def stored_between(
    connection: Connection, workspace_id: str, after: int, until: int
) -> list[Stored]:
    """Returns the current facts that were written in this range of the ledger.

    Sandboxes are left out: their few facts are indexed when written or recalled.
    """
    query = """
        SELECT vector_id, contact_id, agent FROM regulars.entries
        WHERE workspace_id = %(id)s AND seq > %(after)s AND seq <= %(until)s
            AND kind = 'fact' AND ended_at IS NULL AND sandbox = ''"""
    params = {"id": workspace_id, "after": after, "until": until}
    return list(map(Stored._make, await planned_rows(connection, query, params)))


async def facts_of(connection: Connection, contact_id: str, agent: str) -> list[Entry]:
    query = current_of("%(contact_id)s", Kind.FACT)
    return to_entries(await rows(connection, query, {"contact_id": contact_id, "agents": [agent]}))


async def orphans(connection: Connection, vector_ids: Sequence[str]) -> list[str]:
    """Returns those of these vector ids that no current fact has."""
    query = """
        SELECT point FROM unnest(%(ids)s::uuid[]) point
        WHERE (SELECT ended_at IS NULL FROM regulars.entries WHERE vector_id = point) IS NOT TRUE"""
    ids = "{" + ",".join(vector_ids) + "}"
    return [found[0] for found in await rows(connection, query, {"ids": ids})]
