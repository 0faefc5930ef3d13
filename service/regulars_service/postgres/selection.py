"""Finds the contacts that a caller's id or number leads to.

Reset, its preview, ExportContact and ListContacts all use it.
"""

from dataclasses import dataclass
from typing import NamedTuple

from regulars_service.domain.caller import Caller
from regulars_service.domain.workspace import Workspace
from regulars_service.postgres import calls, households
from regulars_service.postgres.contacts import OF_AGENTS, Reach, View
from regulars_service.postgres.database import Connection, planned_rows
from regulars_service.rules.identity import person_key

_IS_NAMED = "(coalesce(c.person = %(person)s, true) OR c.id = ANY(%(also_named)s::uuid[]))"


def _seen_on(relation: str) -> str:
    """Builds a query for the caller keys seen on this number (`=`) or on another one (`<>`).

    Each row has the key's hash, its sandbox, and whether it is of the person who was named.
    """
    stored = (
        f"""SELECT c.key_hash, c.sandbox, {_IS_NAMED} AS is_named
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

_CONTACTS = f"""
    SELECT DISTINCT c.id
    FROM unnest(%(hashes)s::bytea[], %(sandboxes)s::text[]) wanted (key_hash, sandbox)
    JOIN regulars.contacts c ON c.key_hash = wanted.key_hash AND c.workspace_id = %(workspace_id)s
    WHERE coalesce(c.sandbox = wanted.sandbox, true) AND {_IS_NAMED}"""


class CallerKey(NamedTuple):
    hash: bytes
    # The sandbox in which it counts. None is real memory and every sandbox.
    sandbox: str | None
    # None is everyone.
    person_hash: bytes | None


@dataclass(frozen=True)
class Selected:
    # The id and number that were named, and the ids that are known only from that number.
    keys: list[CallerKey]
    reach: Reach


async def select(
    connection: Connection, workspace: Workspace, view: View, caller: Caller, sandbox: str = ""
) -> Selected:
    """Returns the caller keys and the contacts that this caller leads to.

    It follows links through the view's agents only, so that another agent's entries reveal none.
    """
    everyone = await _select(connection, workspace, view, caller._replace(person=""), sandbox, [])
    if not caller.person:
        return everyone
    lines = await households.among(connection, view, everyone.reach.contact_ids or [])
    named = {
        line: member
        for line, household in lines.items()
        if (member := household.members.get(household.exactly(caller.person)))
    }
    ids = [member.contact_id for member in named.values()]
    selected = await _select(connection, workspace, view, caller, sandbox, ids)
    # A late call may come under any of the person's names.
    other_names = [
        CallerKey(
            hashed, seen_in or None, calls.person_hash(workspace, Caller(person=person_key(name)))
        )
        for (hashed, seen_in), member in named.items()
        if member.contact_id not in selected.reach.partly
        for name in (member.person, *member.names)
    ]
    return Selected([*selected.keys, *other_names], selected.reach)


async def _select(
    connection: Connection,
    workspace: Workspace,
    view: View,
    caller: Caller,
    sandbox: str,
    also_named: list[str],
) -> Selected:
    """Returns the keys and contacts for `select`.

    `also_named` are the contacts that `caller.person` is another name for.
    """
    named = calls.key_hashes(workspace, caller)
    person_hash = calls.person_hash(workspace, caller) if caller.person else None
    params = view._asdict() | {
        "number": caller.number,
        "line": named[-1],
        "person": caller.person or None,
        "person_hash": person_hash,
        "also_named": also_named,
        "sandbox": sandbox or None,
    }
    whole = [CallerKey(hashed, sandbox or None, person_hash) for hashed in named]
    shared: list[CallerKey] = []
    on_line = await planned_rows(connection, _IDS_ON_LINE, params) if caller.number else []
    for hashed, seen_in, has_other_numbers in on_line:
        (shared if has_other_numbers else whole).append(
            CallerKey(hashed, seen_in or None, person_hash)
        )

    async def contacts_of(keys: list[CallerKey]) -> set[str]:
        found = await planned_rows(connection, _CONTACTS, params | key_params(keys)) if keys else []
        return {r[0] for r in found}

    wholly, partly = await contacts_of(whole), await contacts_of(shared)
    return Selected(whole, Reach(sorted(wholly | partly), sorted(partly - wholly), caller.number))


def key_params(keys: list[CallerKey]) -> dict[str, object]:
    hashes, sandboxes, people = map(list, zip(*keys, strict=True))
    return {"hashes": hashes, "sandboxes": sandboxes, "people": people}
