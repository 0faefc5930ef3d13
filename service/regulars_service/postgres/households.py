"""The people on a line, and the names that their entries give them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from psycopg.rows import TupleRow

from regulars_service.domain import limits
from regulars_service.domain.household import KnownName, Member
from regulars_service.domain.memory import Memory
from regulars_service.language.packs import vocabulary
from regulars_service.postgres.contacts import OF_AGENTS, View
from regulars_service.postgres.database import Connection, planned_rows, rows
from regulars_service.postgres.entries import params_of
from regulars_service.rules.households import Household

_ON_LINE = """regulars.contacts WHERE workspace_id = %(workspace_id)s
    AND caller_key = %(caller_key)s AND sandbox = %(sandbox)s"""
# Selects enough of a line's people to tell that it is crowded, and also the person who was asked
# for, who may therefore come twice.
LINE = f"""(
    (SELECT id, stamp FROM {_ON_LINE} ORDER BY person LIMIT {limits.PEOPLE_A_HOUSEHOLD + 1})
    UNION ALL SELECT id, stamp FROM {_ON_LINE} AND person = %(person)s)"""
_NAMES_A_PERSON = 100
_IS_NAME = """e.category_key = ANY(%(name_keys)s) AND e.ended_at IS NULL
    AND coalesce(e.holds_until > now(), true)"""
_NAME_KEYS = sorted(vocabulary("categories.own_name"))


def _members_among(contact_ids: str, entries: str) -> str:
    return f"""
        SELECT c.key_hash, c.sandbox, c.person, c.id, c.aliases, known.*
        FROM regulars.contacts c LEFT JOIN LATERAL (
            SELECT e.agent, CASE WHEN {_IS_NAME} THEN e.value ELSE e.speaker END AS name,
                CASE WHEN {_IS_NAME} THEN e.category_key ELSE '' END AS key,
                bool_or(e.verified_only), min(least(e.expires_at, e.holds_until))
                    FILTER (WHERE least(e.expires_at, e.holds_until) > now()), max(e.seq) AS seq
            FROM regulars.live_entries e WHERE e.contact_id = c.id AND {entries}
            GROUP BY 1, 2, 3 ORDER BY 3 DESC, 6 DESC LIMIT {_NAMES_A_PERSON}) known ON true
        WHERE c.id = ANY({contact_ids})
        ORDER BY c.id, known.key = '', known.seq DESC"""


_OF_LINE = _members_among(f"ARRAY(SELECT id FROM {LINE} line)", "true")


async def of_line(connection: Connection, memory: Memory) -> Household:
    """Returns the household on the memory's line.

    It has the names that any agent knows, since all agents must agree on who is who.
    """
    found = await rows(connection, _OF_LINE, params_of(memory) | {"name_keys": _NAME_KEYS})
    return Household(member for _, member in _members(found))


async def among(
    connection: Connection, view: View, contact_ids: list[str]
) -> dict[tuple[bytes, str], Household]:
    """Returns these contacts as households, keyed by their caller key's hash and their sandbox."""
    params = view._asdict() | {"ids": contact_ids, "name_keys": _NAME_KEYS}
    found = await planned_rows(connection, _members_among("%(ids)s::uuid[]", OF_AGENTS), params)
    lines = defaultdict(list)
    for line, member in _members(found):
        lines[line].append(member)
    return {line: Household(members) for line, members in lines.items()}


async def beside(connection: Connection, contact_ids: list[str]) -> list[str]:
    """Returns the group ids of the people on these contacts' lines, themselves included."""
    query = f"""
        SELECT other.group_id FROM regulars.contacts c, LATERAL (
            SELECT group_id, person FROM regulars.contacts
            WHERE (workspace_id, caller_key, sandbox) = (c.workspace_id, c.caller_key, c.sandbox)
            ORDER BY person LIMIT {limits.PEOPLE_A_HOUSEHOLD}) other
        WHERE c.id = ANY(%(ids)s::uuid[]) ORDER BY c.serial, other.person"""
    return list(dict.fromkeys(r[0] for r in await rows(connection, query, {"ids": contact_ids})))


def _members(found: list[TupleRow]) -> Iterator[tuple[tuple[bytes, str], Member]]:
    for _, group in groupby(found, key=lambda r: r[3]):
        own = list(group)
        key_hash, sandbox, person, contact_id, aliases = own[0][:5]
        known = tuple(KnownName._make(r[5:9]) for r in own if r[5])
        expires_at = min((r[9] for r in own if r[9]), default=None)
        yield (key_hash, sandbox), Member(person, contact_id, known, tuple(aliases), expires_at)
