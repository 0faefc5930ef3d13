"""Agents and their policies' layers."""

from psycopg.types.json import Jsonb
from pydantic import TypeAdapter

from regulars_service.domain.policy import Layer, Layers, Policy, PolicyLayer
from regulars_service.domain.workspace import Actor
from regulars_service.postgres.database import Connection, one, rows

_policies = TypeAdapter(Policy)


async def layers(connection: Connection, actor: Actor, agent: str | None) -> dict[str, Layers]:
    """Returns the layers that this key sees, of one agent or of all, by the agent's name."""
    agents = await layers_for(connection, actor.workspace.id, actor.key.id, agent)
    return {name: found for name, found in agents.items() if actor.sees(name)}


async def layers_for(
    connection: Connection,
    workspace_id: str,
    key_id: str,
    agent: str | None,
    *,
    with_givers: bool = False,
) -> dict[str, Layers]:
    """Returns the layers of one agent or of all, including this key's personal ones.

    `with_givers` adds every agent that has a layer which shares with this one.
    """
    query = """
        SELECT a.name, p.layer, p.body, p.revision, p.updated_at
        FROM regulars.agents a LEFT JOIN regulars.policies p
            ON (p.workspace_id, p.agent) = (a.workspace_id, a.name) AND p.holder IN ('', %(key_id)s)
        WHERE a.workspace_id = %(workspace_id)s AND (a.name = coalesce(%(agent)s, a.name)
            OR %(with_givers)s AND a.name = ANY(ARRAY(
                SELECT agent FROM regulars.policies
                WHERE workspace_id = %(workspace_id)s AND body->'shared_with' ? %(agent)s)))
        ORDER BY a.name"""
    params = {
        "workspace_id": workspace_id,
        "key_id": key_id,
        "agent": agent,
        "with_givers": with_givers,
    }
    agents: dict[str, Layers] = {}
    for name, layer, body, revision, updated_at in await rows(connection, query, params):
        found = agents.setdefault(name, {})
        if layer:
            found[Layer(layer)] = PolicyLayer(_policies.validate_python(body), revision, updated_at)
    return agents


async def agents_with_entries(connection: Connection, workspace_id: str) -> set[str]:
    query = """
        SELECT a.name FROM regulars.agents a, LATERAL (
            SELECT FROM regulars.entries e
            WHERE (e.workspace_id, e.agent, e.sandbox) = (a.workspace_id, a.name, '')
            ORDER BY e.seq LIMIT 1) first_entry
        WHERE a.workspace_id = %(id)s"""
    return {r[0] for r in await rows(connection, query, {"id": workspace_id})}


async def next_revision(connection: Connection, workspace_id: str, agent: str) -> int:
    """Returns the agent's next revision number, and locks its policies until commit.

    It makes the agent if it is new.
    """
    query = """
        INSERT INTO regulars.agents AS a VALUES (%(workspace_id)s, %(agent)s, 1)
        ON CONFLICT (workspace_id, name) DO UPDATE SET revision = a.revision + 1
        RETURNING revision"""
    return int((await one(connection, query, {"workspace_id": workspace_id, "agent": agent}))[0])


async def put(
    connection: Connection, actor: Actor, agent: str, layer: Layer, policy: Policy, revision: int
) -> None:
    await connection.execute(
        """INSERT INTO regulars.policies VALUES (%s, %s, %s, %s, %s, %s)
        ON CONFLICT (workspace_id, agent, layer, holder)
        DO UPDATE SET body = excluded.body, revision = excluded.revision, updated_at = now()""",
        [
            *_address(actor, agent, layer),
            Jsonb(_policies.dump_python(policy, mode="json")),
            revision,
        ],
    )


async def clear(connection: Connection, actor: Actor, agent: str, layer: Layer) -> None:
    await connection.execute(
        """DELETE FROM regulars.policies
        WHERE (workspace_id, agent, layer, holder) = (%s, %s, %s, %s)""",
        _address(actor, agent, layer),
    )


async def clear_personal(connection: Connection, workspace_id: str, key_id: str) -> None:
    await connection.execute(
        "DELETE FROM regulars.policies WHERE workspace_id = %s AND holder = %s",
        [workspace_id, key_id],
    )


def _address(actor: Actor, agent: str, layer: Layer) -> list[str]:
    return [actor.workspace.id, agent, layer.value, actor.key.id if layer is Layer.PERSONAL else ""]
