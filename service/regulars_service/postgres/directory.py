"""Lists and searches contacts, without reading more of a large workspace than a page needs."""

from regulars_service.domain.entry import Entry
from regulars_service.postgres.contacts import OF_AGENTS, View
from regulars_service.postgres.database import Connection, one, planned_rows
from regulars_service.postgres.entries import COLUMNS, to_entries

# If this many of the next contacts match, walking on in order fills a page sooner than the index,
# which must fetch every match to sort them. The planner can't tell: it guesses at prefixes.
_SAMPLE, _DENSE = 60, 6

_NEXT = """regulars.contacts c
    WHERE c.workspace_id = %(workspace_id)s AND c.sandbox = '' AND c.serial < %(before)s"""
_IS_FACT = f"e.kind = 'fact' AND e.ended_at IS NULL AND e.sandbox = '' AND {OF_AGENTS}"
_CHOSEN = "c.id = ANY(%(chosen)s::uuid[])"
_MOST_WORDS = 8
_MATCHES_SHOWN = 3
# Here and below, OFFSET keeps a subquery to one contact, where the planner would run it for all.
_FACTS = """(
    SELECT * FROM regulars.live_entries WHERE contact_id = c.id AND ended_at IS NULL OFFSET 0) e"""
_MATCHES = f"""(c.parts @@ %(part)s::tsquery OR EXISTS (
    SELECT FROM {_FACTS}, unnest(%(words)s::tsquery[]) word WHERE {_IS_FACT}
        AND (e.words @@ word OR e.words @@ %(part)s::tsquery)
    HAVING count(DISTINCT word::text) = cardinality(%(words)s::tsquery[])))"""
_VISIBLE = f"""(
    EXISTS (SELECT FROM regulars.live_entries e WHERE e.contact_id = c.id AND {OF_AGENTS} OFFSET 0)
    OR EXISTS (
        SELECT FROM regulars.credentials e WHERE e.contact_id = c.id AND {OF_AGENTS} OFFSET 0))"""


async def page(
    connection: Connection, view: View, text: str, chosen: list[str], before: int, limit: int
) -> list[tuple[int, str]]:
    """Returns a page of contacts' ids, newest first.

    Given `text` or `chosen`, it has only those that match the text or have a profile in `chosen`.
    """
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


async def matches(
    connection: Connection, view: View, text: str, contact_ids: list[str]
) -> list[Entry]:
    """Returns, for each of these contacts, the first few facts that have words of the text."""
    params = view._asdict() | await _terms(connection, text) | {"ids": contact_ids}
    query = f"""
        SELECT found.* FROM unnest(%(ids)s::uuid[]) c (id), LATERAL (
            SELECT {COLUMNS} FROM {_FACTS}, LATERAL (
                SELECT count(*) FROM unnest(%(words)s::tsquery[]) word
                WHERE e.words @@ word AND array_to_tsvector(regulars.plain_words(
                    e.value || ' ' || translate(e.value, '''’', ''))) @@ word) hits (words)
            WHERE {_IS_FACT} AND hits.words > 0
            ORDER BY hits.words DESC, e.seq LIMIT {_MATCHES_SHOWN}) found"""
    return to_entries(await planned_rows(connection, query, params))


async def _terms(connection: Connection, text: str) -> dict[str, object]:
    """Returns the text's search terms, as query parameters.

    Postgres splits the text, so that it is split in the same way as for the index.
    """
    query = "SELECT regulars.plain_words(translate(%(text)s, '''’', ''))"
    (words,) = await one(connection, query, {"text": text})
    joined = "".join(words)
    # A number as it is dialled at home starts with zeros that its international form lacks.
    part = (joined.lstrip("0") if joined.isdecimal() and len(joined) > 5 else joined)[
        :40
    ] or joined[:40]
    return {
        "words": [f"'{word}':*" for word in dict.fromkeys(words)][:_MOST_WORDS] or [""],
        "part": f"'{part}':*" if words else "",
    }


async def _matches_are_dense(connection: Connection, params: dict[str, object]) -> bool:
    query = f"""
        SELECT FROM (SELECT * FROM {_NEXT} ORDER BY c.serial DESC LIMIT {_SAMPLE}) c
        WHERE {_MATCHES} LIMIT {_DENSE}"""
    return len(await planned_rows(connection, query, params)) == _DENSE


async def _every_match(connection: Connection, params: dict[str, object]) -> list[str]:
    facts = f"regulars.live_entries e WHERE {_IS_FACT} AND e.workspace_id = %(workspace_id)s"
    query = f"""
        SELECT id FROM regulars.contacts
        WHERE parts @@ %(part)s::tsquery AND workspace_id = %(workspace_id)s
        UNION
        SELECT contact_id FROM {facts} AND e.words @@ %(part)s::tsquery
        UNION
        SELECT contact_id FROM unnest(%(words)s::tsquery[]) word, LATERAL (
            SELECT DISTINCT contact_id FROM {facts} AND e.words @@ word) having_it
        GROUP BY contact_id HAVING count(*) = cardinality(%(words)s::tsquery[])"""
    return [r[0] for r in await planned_rows(connection, query, params)]
