"""API keys, and the keys of model providers."""

from regulars_service.domain import limits
from regulars_service.domain.errors import BadInput, NotFound, Reason, Refused, StartupError
from regulars_service.domain.workspace import Actor, Key, Role, Scope, Workspace
from regulars_service.postgres import audit, keys, policies, workspaces
from regulars_service.postgres.database import Database
from regulars_service.rules import inputs
from regulars_service.rules.credentials import Vault, key_hash, new_key
from regulars_service.rules.policy import PROVIDERS

_LONGEST_PROVIDER_KEY = 2_000


class Keys:
    def __init__(self, database: Database, vault: Vault) -> None:
        self._database = database
        self._vault = vault

    async def install_server_key(self, secret: str, *, revoke_others: bool) -> None:
        async with self._database.transaction() as connection:
            workspace_id = await workspaces.first(connection)
            if not await keys.install_server_key(
                connection, workspace_id, key_hash(secret), revoke_others=revoke_others
            ):
                raise StartupError("REGULARS_OWNER_KEY is an ordinary API key. Choose another.")

    async def authenticate(self, secret: str, *, for_recall: bool) -> tuple[Key, Workspace]:
        async with self._database.connection(for_recall=for_recall) as connection:
            found = await keys.authenticate(connection, key_hash(secret))
        if found is None:
            raise Refused(Reason.BAD_KEY, "the key is wrong or has been revoked")
        return found

    async def create(
        self, actor: Actor, name: str, role: Role, scopes: list[Scope], agents: list[str]
    ) -> tuple[Key, str]:
        name = inputs.name(name, "name")
        inputs.at_most(agents, limits.ITEMS_A_LIST, "agents")
        agents = sorted({inputs.agent(agent, "agents") for agent in agents})
        scopes = sorted(set(scopes or actor.key.scopes))
        if not set(scopes) <= set(actor.key.scopes):
            raise Refused(Reason.NOT_ALLOWED, "a key can't grant a scope that it lacks")
        secret = new_key()
        async with self._database.transaction() as connection:
            key = await keys.create(
                connection, actor.workspace.id, key_hash(secret), name, role, scopes, agents
            )
            await audit.record(connection, actor, subject=key.id, note=role.value)
        return key, secret

    async def of_workspace(self, actor: Actor) -> list[Key]:
        async with self._database.connection() as connection:
            await audit.record(connection, actor)
            return await keys.of_workspace(connection, actor.workspace.id)

    async def revoke(self, actor: Actor, key_id: str) -> Key:
        key_id = inputs.stored_id(key_id, "key")
        async with self._database.transaction() as connection:
            key = await keys.revoke(connection, actor.workspace.id, key_id)
            if key is None:
                raise NotFound("key")
            if key.server:
                message = "to replace the server's key, restart with a new REGULARS_OWNER_KEY"
                raise Refused(Reason.SERVER_KEY, message)
            await policies.clear_personal(connection, actor.workspace.id, key.id)
            await workspaces.new_epoch(connection, actor.workspace.id)
            await audit.record(connection, actor, subject=key.id)
        return key

    async def set_provider_key(
        self, actor: Actor, provider: str, secret: str, remove: bool
    ) -> None:
        if provider not in PROVIDERS:
            raise BadInput("provider", f"must be {' or '.join(PROVIDERS)}")
        secret = inputs.text(secret, "secret", _LONGEST_PROVIDER_KEY, required=not remove)
        if remove and secret:
            raise BadInput("secret", "can't be given with remove")
        if not (secret.isascii() and secret.isprintable()):
            raise BadInput("secret", "has characters that no key has")
        sealed = None if remove else self._vault.seal(secret.encode())
        async with self._database.transaction() as connection:
            await workspaces.set_provider_key(connection, actor.workspace.id, provider, sealed)
            note = f"{provider} {'removed' if remove else 'set'}"
            await audit.record(connection, actor, note=note)
