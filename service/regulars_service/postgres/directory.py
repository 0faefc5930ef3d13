"""Listing and searching contacts, at a cost that doesn't grow with the workspace."""

from regulars_service.postgres.contacts import OF_AGENTS, View
from regulars_service.postgres.database import Connection, one, planned_rows

# Up to this many matches are fetched by index and sorted. With more, they lie close enough
# together that walking the contacts in order fills a page sooner.
_FEW = 500

_IN_FACT = f"""e.words @@ %(words)s::tsquery AND e.kind = 'fact' AND e.ended_at IS NULL
    AND e.sandbox = '' AND {OF_AGENTS}"""


async def page(
    connection: Connection, view: View, text: str, also: list[str], before: int, limit: int
) -> list[tuple[int, str]]:
    """Contacts' ids, newest first: those that match `text` or have a profile in `also`."""
    params = view._asdict() | {"also": also, "before": before, "limit": limit}
    matches = "true"
    if text:
        params |= await _terms(connection, text)
        few = await _few_matches(connection, params)
        params["also"] = also + (few or [])
        if few is None:
            # OFFSET keeps the planner from matching every fact of the workspace up front.
            matches = f"""(c.id = ANY(%(also)s::uuid[]) OR c.parts @@ %(part)s::tsquery OR EXISTS (
                SELECT FROM (SELECT * FROM live_entries WHERE contact_id = c.id OFFSET 0) e
                WHERE {_IN_FACT}))"""
        else:
            matches = "c.id = ANY(%(also)s::uuid[])"
    elif also:
        matches = "c.id = ANY(%(also)s::uuid[])"
    listed = f"""{matches} AND (
        EXISTS (SELECT FROM live_entries e WHERE e.contact_id = c.id AND {OF_AGENTS} OFFSET 0)
        OR EXISTS (SELECT FROM credentials e WHERE e.contact_id = c.id AND {OF_AGENTS} OFFSET 0))"""
    # A merged contact is listed once, at its newest profile that matches.
    query = f"""
        SELECT serial, group_id FROM (
            SELECT c.serial, c.group_id FROM contacts c
            WHERE c.workspace_id = %(workspace_id)s AND c.sandbox = '' AND c.serial < %(before)s
                AND {listed}
        ) found WHERE NOT EXISTS (
            SELECT FROM (
                SELECT * FROM contacts WHERE group_id = found.group_id AND serial > found.serial
                OFFSET 0) c
            WHERE {listed} OFFSET 0)
        ORDER BY serial DESC LIMIT %(limit)s"""
    return [(r[0], r[1]) for r in await planned_rows(connection, query, params)]


async def _terms(connection: Connection, text: str) -> dict[str, str]:
    """Postgres splits the text, so that it does so as it did for the index."""
    (words,) = await one(connection, "SELECT plain_words(%(text)s)", {"text": text})
    return {
        "words": " & ".join(f"'{word}':*" for word in words),
        "part": f"'{''.join(words)[:40]}':*" if words else "",
    }


async def _few_matches(connection: Connection, params: dict[str, object]) -> list[str] | None:
    query = f"""
        WITH matches AS MATERIALIZED (
            SELECT id FROM contacts
            WHERE parts @@ %(part)s::tsquery AND workspace_id = %(workspace_id)s
            UNION ALL
            SELECT contact_id FROM live_entries e
            WHERE {_IN_FACT} AND e.workspace_id = %(workspace_id)s)
        SELECT id FROM matches LIMIT {_FEW + 1}"""
    found = await planned_rows(connection, query, params)
    return [r[0] for r in found] if len(found) <= _FEW else None
