"""The reader's verdicts on whether shared entries are about topics that a receiver forgets."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

from regulars_service.domain.entry import Entry
from regulars_service.postgres.database import Connection, planned_rows, rows
from regulars_service.postgres.entries import COLUMNS, to_entries


class TopicCheck(NamedTuple):
    covered: bool
    # The same, for a receiver that keeps the entry's category itself.
    covered_if_kept: bool


def hash_of(topics: Sequence[str]) -> bytes:
    return blake2b("\n".join(sorted(topics)).encode(), digest_size=16).digest()


async def known(
    connection: Connection, topics: Sequence[str], entries: Sequence[Entry]
) -> dict[str, TopicCheck]:
    """Returns the stored verdicts on these entries and topics, by vector id."""
    query = """SELECT vector_id, covered, covered_if_kept FROM regulars.topic_checks
        WHERE vector_id = ANY(%(ids)s::uuid[]) AND topics_hash = %(topics)s"""
    params = {"ids": [entry.vector_id for entry in entries], "topics": hash_of(topics)}
    return {r[0]: TopicCheck(*r[1:]) for r in await rows(connection, query, params)}


async def store(
    connection: Connection, topics: Sequence[str], verdicts: dict[str, TopicCheck]
) -> None:
    """Stores the verdicts, except on entries that have been erased or are being changed.

    An entry that is being changed is checked again later.
    """
    await connection.execute(
        """INSERT INTO regulars.topic_checks
        SELECT e.vector_id, %s, given.covered, given.if_kept
        FROM unnest(%s::uuid[], %s::boolean[], %s::boolean[]) given (id, covered, if_kept)
        JOIN regulars.entries e ON e.vector_id = given.id FOR KEY SHARE OF e SKIP LOCKED
        ON CONFLICT DO NOTHING""",
        [hash_of(topics), list(verdicts), *map(list, zip(*verdicts.values(), strict=True))],
    )


async def unchecked(
    connection: Connection,
    workspace_id: str,
    giver: str,
    topics: Sequence[str],
    after: int,
    until: int,
) -> list[Entry]:
    """Returns the giver's current entries that have no verdict, in this range of the ledger."""
    query = f"""
        SELECT {COLUMNS} FROM regulars.live_entries e
        WHERE e.workspace_id = %(id)s AND e.agent = %(giver)s AND e.sandbox = ''
            AND e.seq > %(after)s AND e.seq <= %(until)s AND e.ended_at IS NULL AND NOT EXISTS (
                SELECT FROM regulars.topic_checks
                WHERE vector_id = e.vector_id AND topics_hash = %(topics)s)"""
    params = {
        "id": workspace_id,
        "giver": giver,
        "topics": hash_of(topics),
        "after": after,
        "until": until,
    }
    return to_entries(await planned_rows(connection, query, params))
