"""Files entries under another person on their line. It runs with the workspace locked."""

from regulars_service.domain.memory import Memory
from regulars_service.postgres import commits, contacts, erasure
from regulars_service.postgres.database import Connection, one, planned_rows
from regulars_service.postgres.erasure import Deleted

_MOVED = """e.contact_id = %(source)s AND coalesce(e.id = %(entry_id)s::uuid, true)"""


async def refile(
    connection: Connection,
    memory: Memory,
    contact_id: str,
    source: str,
    entry_id: str | None = None,
) -> None:
    """Moves one entry, or all, from the contact `source` into this memory's contact.

    They keep their ids. A client that keeps a copy is told to delete them, and then gets them again
    in their order.
    """
    workspace_id = memory.workspace_id
    params = {
        "source": source,
        "entry_id": entry_id,
        "to": contact_id,
        "person": memory.caller.person,
    }
    await commits.touch_contact(connection, memory, contact_id)
    # They are announced as if they were not facts, so that they keep their vectors and their share
    # of the quota.
    query = f"""SELECT agent, id, vector_id, contact_id, sandbox <> '', false, false, '', '', ''
        FROM regulars.entries e WHERE {_MOVED}"""
    moved = list(map(Deleted._make, await planned_rows(connection, query, params)))
    await erasure.announce(connection, workspace_id, moved, None)
    ledger = await commits.lock_ledger(connection, workspace_id)
    query = f"""
        WITH places AS (
            SELECT old, %(base)s + row_number() OVER (ORDER BY old) AS new FROM (
                SELECT seq FROM regulars.entries e WHERE {_MOVED} UNION
                SELECT ended_seq FROM regulars.entries e WHERE {_MOVED} AND ended_seq IS NOT NULL
            ) taken (old)),
        moved AS (
            UPDATE regulars.entries target SET contact_id = %(to)s, person = %(person)s,
                seq = began.new, ended_seq = ended.new,
                speaker = CASE WHEN %(entry_id)s::uuid IS NULL THEN e.speaker ELSE '' END,
                corrected_from = CASE WHEN %(entry_id)s::uuid IS NULL THEN e.corrected_from END
            FROM regulars.entries e JOIN places began ON began.old = e.seq
            LEFT JOIN places ended ON ended.old = e.ended_seq
            WHERE {_MOVED} AND target.vector_id = e.vector_id)
        SELECT count(*) FROM places"""
    (places,) = await one(connection, query, params | {"base": ledger.seq})
    await commits.advance(connection, workspace_id, ledger.seq + places, 0)


async def hand_over(connection: Connection, contact_id: str, source: str, names: list[str]) -> None:
    """Gives the contact these names, and the merges and credentials of `source`.

    Where both have a credential with one agent, the contact keeps its own.
    """
    params = {"to": contact_id, "source": source, "names": names}
    for query in (
        """UPDATE regulars.credentials e SET contact_id = %(to)s WHERE contact_id = %(source)s
            AND NOT EXISTS (
                SELECT FROM regulars.credentials WHERE contact_id = %(to)s AND agent = e.agent)""",
        "DELETE FROM regulars.credentials WHERE contact_id = %(source)s",
        "UPDATE regulars.contacts SET aliases = %(names)s WHERE id = %(to)s",
        """UPDATE regulars.contacts
            SET group_id = (SELECT group_id FROM regulars.contacts WHERE id = %(to)s)
            WHERE group_id = (SELECT group_id FROM regulars.contacts WHERE id = %(source)s)""",
    ):
        await connection.execute(query, params)
    await contacts.settle(connection, [source, contact_id])
