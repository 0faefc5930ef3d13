"""Listing and searching contacts, without reading more of a large workspace than a page needs."""

from regulars_service.postgres.contacts import OF_AGENTS, View
from regulars_service.postgres.database import Connection, one, planned_rows

# If this many of the next contacts match, walking on in order fills a page sooner than the index,
# which must fetch every match to sort them. The planner can't tell: it guesses at prefixes.
_SAMPLE, _DENSE = 60, 6

_NEXT = """regulars.contacts c
    WHERE c.workspace_id = %(workspace_id)s AND c.sandbox = '' AND c.serial < %(before)s"""
_IN_FACT = f"""e.words @@ %(words)s::tsquery AND e.kind = 'fact' AND e.ended_at IS NULL
    AND e.sandbox = '' AND {OF_AGENTS}"""
_CHOSEN = "c.id = ANY(%(chosen)s::uuid[])"
# Here and below, OFFSET keeps a subquery to one contact, where the planner would run it for all.
_MATCHES = f"""(c.parts @@ %(part)s::tsquery OR EXISTS (
    SELECT FROM (
        SELECT * FROM regulars.live_entries WHERE contact_id = c.id AND ended_at IS NULL OFFSET 0) e
    WHERE {_IN_FACT}))"""
_VISIBLE = f"""(
    EXISTS (SELECT FROM regulars.live_entries e WHERE e.contact_id = c.id AND {OF_AGENTS} OFFSET 0)
    OR EXISTS (
        SELECT FROM regulars.credentials e WHERE e.contact_id = c.id AND {OF_AGENTS} OFFSET 0))"""


async def page(
    connection: Connection, view: View, text: str, chosen: list[str], before: int, limit: int
) -> list[tuple[int, str]]:
    """Contacts' ids, newest first: those that match `text` or have a profile in `chosen`."""
    params = view._asdict() | {"chosen": chosen, "before": before, "limit": limit}
    indexed, walked = _CHOSEN if text or chosen else "true", "true"
    if text:
        params |= await _terms(connection, text)
        if await _matches_are_dense(connection, params):
            indexed, walked = "true", f"({_CHOSEN} OR {_MATCHES})"
        else:
            params["chosen"] = chosen + await _every_match(connection, params)
    # A merged contact is listed once, at its newest profile that is wanted.
    query = f"""
        SELECT serial, group_id
        FROM (SELECT * FROM {_NEXT} AND {indexed} ORDER BY c.serial DESC OFFSET 0) c
        WHERE {walked} AND {_VISIBLE} AND NOT EXISTS (
            SELECT FROM (
                SELECT * FROM regulars.contacts
                WHERE group_id = c.group_id AND serial > c.serial OFFSET 0) c
            WHERE {indexed} AND {walked} AND {_VISIBLE} OFFSET 0)
        ORDER BY serial DESC LIMIT %(limit)s"""
    return [(r[0], r[1]) for r in await planned_rows(connection, query, params)]


async def _terms(connection: Connection, text: str) -> dict[str, str]:
    """Postgres splits the text, so that it does so as it did for the index."""
    (words,) = await one(connection, "SELECT regulars.plain_words(%(text)s)", {"text": text})
    return {
        "words": " & ".join(f"'{word}':*" for word in words),
        "part": f"'{''.join(words)[:40]}':*" if words else "",
    }


async def _matches_are_dense(connection: Connection, params: dict[str, object]) -> bool:
    query = f"""
        SELECT FROM (SELECT * FROM {_NEXT} ORDER BY c.serial DESC LIMIT {_SAMPLE}) c
        WHERE {_MATCHES} LIMIT {_DENSE}"""
    return len(await planned_rows(connection, query, params)) == _DENSE


async def _every_match(connection: Connection, params: dict[str, object]) -> list[str]:
    query = f"""
        SELECT id FROM regulars.contacts
        WHERE parts @@ %(part)s::tsquery AND workspace_id = %(workspace_id)s
        UNION
        SELECT contact_id FROM regulars.live_entries e
        WHERE {_IN_FACT} AND e.workspace_id = %(workspace_id)s"""
    return [r[0] for r in await planned_rows(connection, query, params)]
