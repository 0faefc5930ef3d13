"""What an id or a number leads to. Reset, its preview, ExportContact and ListContacts share it."""

from dataclasses import dataclass

from regulars_service.domain.caller import Caller
from regulars_service.domain.workspace import Workspace
from regulars_service.postgres import calls
from regulars_service.postgres.contacts import OF_AGENTS, Reach, View
from regulars_service.postgres.database import Connection, planned_rows


def _seen_on(relation: str) -> str:
    """Each key, with its sandbox and person, that was seen on a number in this relation to ours."""
    stored = (
        f"""SELECT c.key_hash, c.sandbox, coalesce(c.person = %(person)s, true) AS is_named
        FROM regulars.{table} e JOIN regulars.contacts c ON c.id = e.contact_id
        WHERE e.number {relation} %(number)s AND e.number <> ''
            AND c.workspace_id = %(workspace_id)s AND {OF_AGENTS}"""
        for table in ("entries", "credentials")
    )
    called = f"""SELECT key_hash, sandbox, coalesce(person_hash = %(person_hash)s, true)
        FROM regulars.calls e WHERE line_hash {relation} %(line)s AND NOT erased
            AND workspace_id = %(workspace_id)s AND {OF_AGENTS}"""
    return " UNION ALL ".join([*stored, called])


# What an operator tries in a sandbox says nothing about real memory.
_IDS_ON_LINE = f"""
    SELECT here.key_hash, here.sandbox, EXISTS (
        SELECT FROM ({_seen_on("<>")}) other
        WHERE other.key_hash = here.key_hash AND other.sandbox = here.sandbox)
    FROM (SELECT DISTINCT key_hash, sandbox FROM ({_seen_on("=")}) seen WHERE is_named) here
    WHERE here.key_hash <> %(line)s AND coalesce(here.sandbox = %(sandbox)s, true)"""

_CONTACTS = """
    SELECT DISTINCT c.id
    FROM unnest(%(hashes)s::bytea[], %(sandboxes)s::text[]) wanted (key_hash, sandbox)
    JOIN regulars.contacts c ON c.key_hash = wanted.key_hash AND c.workspace_id = %(workspace_id)s
    WHERE coalesce(c.sandbox = wanted.sandbox, true) AND coalesce(c.person = %(person)s, true)"""

# A key's hash, and the sandbox in which it counts. None is real memory and every sandbox.
Key = tuple[bytes, str | None]


@dataclass(frozen=True)
class Selected:
    # The id and number that were named, and the ids that are known only from that number.
    keys: list[Key]
    person_hash: bytes | None
    reach: Reach


async def select(
    connection: Connection, workspace: Workspace, view: View, caller: Caller, sandbox: str = ""
) -> Selected:
    """Follows links through the view's agents only, so that another agent's entries reveal none."""
    named = calls.key_hashes(workspace, caller)
    person_hash = calls.person_hash(workspace, caller) if caller.person else None
    params = view._asdict() | {
        "number": caller.number,
        "line": named[-1],
        "person": caller.person or None,
        "person_hash": person_hash,
        "sandbox": sandbox or None,
    }
    whole: list[Key] = [(hashed, sandbox or None) for hashed in named]
    shared: list[Key] = []
    on_line = await planned_rows(connection, _IDS_ON_LINE, params) if caller.number else []
    for hashed, seen_in, has_other_numbers in on_line:
        (shared if has_other_numbers else whole).append((hashed, seen_in or None))

    async def contacts_of(keys: list[Key]) -> set[str]:
        found = await planned_rows(connection, _CONTACTS, params | key_params(keys)) if keys else []
        return {r[0] for r in found}

    wholly, partly = await contacts_of(whole), await contacts_of(shared)
    reach = Reach(sorted(wholly | partly), sorted(partly - wholly), caller.number)
    return Selected(whole, person_hash, reach)


def key_params(keys: list[Key]) -> dict[str, object]:
    return {"hashes": [key[0] for key in keys], "sandboxes": [key[1] for key in keys]}
