"""Contacts' rows, and the groups that merges make of them."""

from typing import NamedTuple

from regulars_service.domain.caller import Caller
from regulars_service.domain.contact import Contact, Profile
from regulars_service.language.packs import vocabulary
from regulars_service.postgres.database import Connection, planned_rows, rows

# An SQL condition on any table `e` with an agent. A null list means every agent.
OF_AGENTS = "(%(agents)s::text[] IS NULL OR e.agent = ANY(%(agents)s))"

# An SQL condition on entries or credentials `e`, with the parameters of a Reach.
REACHED = """(%(contact_ids)s::uuid[] IS NULL OR e.contact_id = ANY(%(contact_ids)s))
    AND (e.contact_id <> ALL(%(partly)s::uuid[]) OR e.number = %(number)s)"""

_LATEST = "(array_agg(e.{} ORDER BY e.seq DESC) FILTER (WHERE {}))[1]"
_FIRST_NAME = _LATEST.format("value", "e.ended_at IS NULL AND e.category_key = ANY(%(first)s)")
_LAST_NAME = _LATEST.format("value", "e.ended_at IS NULL AND e.category_key = ANY(%(last)s)")
_SPEAKER = _LATEST.format("speaker", "e.speaker <> ''")
_NAME_KEYS = {
    "first": sorted(vocabulary("categories.own_name")),
    "last": sorted(vocabulary("categories.last_name")),
}


class Reach(NamedTuple):
    """The rows that an operation covers: those of `contact_ids`, or with None of every contact.

    For the contacts in `partly`, it covers only the rows that came on `number`.
    """

    contact_ids: list[str] | None = None
    partly: list[str] = []  # noqa: RUF012
    number: str = ""


class View(NamedTuple):
    """What one key can see of a workspace."""

    workspace_id: str
    agents: list[str] | None


async def groups_of(connection: Connection, view: View, ids: list[str]) -> list[str]:
    """Returns the group ids that these ids of profiles or contacts belong to."""
    query = """
        SELECT DISTINCT group_id FROM regulars.contacts WHERE workspace_id = %(workspace_id)s
            AND (id = ANY(%(ids)s::uuid[]) OR group_id = ANY(%(ids)s::uuid[])) AND sandbox = ''"""
    params = {"workspace_id": view.workspace_id, "ids": ids}
    return [r[0] for r in await planned_rows(connection, query, params)]


async def sandbox_copies(connection: Connection, view: View, callers: list[Caller]) -> list[str]:
    query = """
        SELECT c.id FROM unnest(%(keys)s::text[], %(people)s::text[]) wanted (caller_key, person)
        JOIN regulars.contacts c USING (caller_key, person)
        WHERE c.workspace_id = %(workspace_id)s AND c.sandbox <> ''"""
    params = {
        "workspace_id": view.workspace_id,
        "keys": [caller.key for caller in callers],
        "people": [caller.person for caller in callers],
    }
    return [r[0] for r in await rows(connection, query, params)]


async def load(
    connection: Connection, view: View, group_ids: list[str], reach: Reach | None = None
) -> list[Contact]:
    """Returns the contacts in the order given, without what the view and the reach don't cover."""
    query = f"""
        SELECT c.group_id, c.id, c.caller_key, c.person, held.*,
            ARRAY(SELECT agent FROM regulars.credentials e
                WHERE e.contact_id = c.id AND {OF_AGENTS} AND {REACHED} ORDER BY 1)
        FROM regulars.contacts c, LATERAL (
            SELECT coalesce(array_agg(DISTINCT e.agent), '{{}}'),
                coalesce(array_agg(DISTINCT e.number) FILTER (WHERE e.number <> ''), '{{}}'),
                coalesce({_FIRST_NAME}, {_SPEAKER}, ''),
                coalesce({_LAST_NAME}, ''),
                count(*) FILTER (WHERE e.kind = 'fact' AND e.ended_at IS NULL),
                max(greatest(e.created_at, e.ended_at))
            FROM regulars.live_entries e
            WHERE e.contact_id = c.id AND {OF_AGENTS} AND {REACHED}) held
        WHERE c.group_id = ANY(%(groups)s::uuid[]) AND c.workspace_id = %(workspace_id)s
        ORDER BY c.id <> c.group_id, c.serial"""
    params = view._asdict() | (reach or Reach())._asdict() | _NAME_KEYS | {"groups": group_ids}
    found = await planned_rows(connection, query, params)
    profiles: dict[str, list[Profile]] = {group_id: [] for group_id in group_ids}
    for group_id, own_id, key, person, agents, numbers, *held, secrets in found:
        if agents or secrets:
            caller = Caller.from_key(key, person)
            profile = Profile(own_id, caller, agents, numbers, secrets, *held)
            profiles[group_id].append(profile)
    return [Contact(group_id, members) for group_id, members in profiles.items() if members]


async def merge(connection: Connection, into: str, group_ids: list[str]) -> None:
    await connection.execute(
        "UPDATE regulars.contacts SET group_id = %s WHERE group_id = ANY(%s::uuid[])",
        [into, group_ids],
    )


async def separate(connection: Connection, group_id: str, profile_ids: list[str]) -> list[str]:
    """Gives each profile a group of its own, and returns the groups that result."""
    params = {"group": group_id, "leaving": profile_ids}
    if group_id in profile_ids:
        # The group's id leaves with its profile, so those that stay take the oldest one's.
        staying = "group_id = %(group)s AND id <> ALL(%(leaving)s::uuid[])"
        heir = f"(SELECT id FROM regulars.contacts WHERE {staying} ORDER BY serial LIMIT 1)"
        query = f"UPDATE regulars.contacts SET group_id = {heir} WHERE {staying} RETURNING group_id"
        rest = [r[0] for r in await rows(connection, query, params)][:1]
    else:
        rest = [group_id]
    await connection.execute(
        "UPDATE regulars.contacts SET group_id = id WHERE id = ANY(%(leaving)s::uuid[])", params
    )
    return [*rest, *profile_ids]


async def settle(connection: Connection, ids: list[str]) -> None:
    """Deletes those of these contacts that have nothing left, and gives the rest a new stamp."""
    await connection.execute(
        """DELETE FROM regulars.contacts c WHERE id = ANY(%s::uuid[])
            AND NOT EXISTS (SELECT FROM regulars.entries WHERE contact_id = c.id)
            AND NOT EXISTS (SELECT FROM regulars.credentials WHERE contact_id = c.id)""",
        [ids],
        prepare=False,
    )
    await connection.execute(
        "UPDATE regulars.contacts SET stamp = gen_random_uuid() WHERE id = ANY(%s::uuid[])", [ids]
    )
