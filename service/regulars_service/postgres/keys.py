"""API keys, stored hashed."""

from collections.abc import Sequence
from typing import Any

from regulars_service.domain.workspace import Key, Role, Scope, Workspace
from regulars_service.postgres import workspaces
from regulars_service.postgres.database import Connection, one, row, rows

_COLUMNS = "k.id, k.name, k.role, k.scopes, k.agents, k.server, k.created_at, k.revoked_at"


async def authenticate(connection: Connection, hashed: bytes) -> tuple[Key, Workspace] | None:
    query = f"""
        SELECT {_COLUMNS}, {workspaces.COLUMNS}
        FROM regulars.keys k JOIN regulars.workspaces w ON w.id = k.workspace_id
        WHERE k.hash = %(hash)s AND k.revoked_at IS NULL"""
    found = await row(connection, query, {"hash": hashed})
    return (_to_key(found), Workspace(*found[8:])) if found else None


async def create(
    connection: Connection,
    workspace_id: str,
    hashed: bytes,
    name: str,
    role: Role,
    scopes: Sequence[Scope] = tuple(Scope),
    agents: Sequence[str] = (),
) -> Key:
    query = f"""
        INSERT INTO regulars.keys AS k (workspace_id, hash, name, role, scopes, agents)
        VALUES (%(workspace_id)s, %(hash)s, %(name)s, %(role)s, %(scopes)s, %(agents)s)
        RETURNING {_COLUMNS}"""
    params = {
        "workspace_id": workspace_id,
        "hash": hashed,
        "name": name,
        "role": role.value,
        "scopes": [scope.value for scope in scopes],
        "agents": list(agents),
    }
    return _to_key(await one(connection, query, params))


async def install_server_key(
    connection: Connection, workspace_id: str, hashed: bytes, *, revoke_others: bool
) -> bool:
    """Stores the server's own key. Returns False if that key is already an ordinary one."""
    params = {"workspace_id": workspace_id, "hash": hashed}
    installed = await connection.execute(
        """INSERT INTO regulars.keys AS k (workspace_id, hash, name, role, scopes, agents, server)
        VALUES (%(workspace_id)s, %(hash)s, 'server', 'owner', '{read,write}', '{}', true)
        ON CONFLICT (hash) DO UPDATE SET revoked_at = NULL WHERE k.server""",
        params,
    )
    if revoke_others:
        revoked = await connection.execute(
            """UPDATE regulars.keys SET revoked_at = now()
            WHERE server AND revoked_at IS NULL AND hash <> %(hash)s""",
            params,
        )
        if revoked.rowcount:
            await workspaces.new_epoch(connection, workspace_id)
    return installed.rowcount == 1


async def of_workspace(connection: Connection, workspace_id: str) -> list[Key]:
    query = (
        f"SELECT {_COLUMNS} FROM regulars.keys k WHERE workspace_id = %(id)s ORDER BY created_at"
    )
    return [_to_key(r) for r in await rows(connection, query, {"id": workspace_id})]


async def revoke(connection: Connection, workspace_id: str, key_id: str) -> Key | None:
    query = f"""
        UPDATE regulars.keys k SET revoked_at = coalesce(revoked_at, now())
        WHERE workspace_id = %(workspace_id)s AND id = %(id)s RETURNING {_COLUMNS}"""
    found = await row(connection, query, {"workspace_id": workspace_id, "id": key_id})
    return _to_key(found) if found else None


def _to_key(r: Sequence[Any]) -> Key:
    return Key(r[0], r[1], Role(r[2]), tuple(map(Scope, r[3])), tuple(r[4]), r[5], r[6], r[7])
