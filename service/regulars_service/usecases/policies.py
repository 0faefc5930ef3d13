"""Reading, editing and publishing policies."""

from collections.abc import Set
from dataclasses import replace

from regulars_service.domain.errors import BadInput, NotFound, Reason, Refused
from regulars_service.domain.policy import Layer, Layers, Policy
from regulars_service.domain.workspace import Actor
from regulars_service.postgres import audit, commits, policies, workspaces
from regulars_service.postgres.database import Connection, Database
from regulars_service.reading.service import ReadingService
from regulars_service.rules import inputs
from regulars_service.rules.policy import at_or_beneath, checked, in_force
from regulars_service.search.engine import Search
from regulars_service.usecases.lookups import layers_of


class Policies:
    def __init__(self, database: Database, search: Search, reader: ReadingService) -> None:
        self._database = database
        self._search = search
        self._reader = reader

    async def get(self, actor: Actor, agent: str) -> tuple[Layers, Set[str]]:
        """Returns the agent's layers, and the providers that the workspace has keys for."""
        async with self._database.connection() as connection:
            layers = await layers_of(connection, actor, agent)
            return layers, await workspaces.providers(connection, actor.workspace.id)

    async def agents(self, actor: Actor) -> tuple[dict[str, Layers], Set[str]]:
        """Returns each agent's layers, and the providers that the workspace has keys for.

        It leaves out an agent with neither a layer that this key sees nor any real memory.
        """
        async with self._database.connection() as connection:
            found = await policies.layers(connection, actor, None)
            in_use = await policies.agents_with_entries(connection, actor.workspace.id)
            providers = await workspaces.providers(connection, actor.workspace.id)
        return {
            name: layers for name, layers in found.items() if layers or name in in_use
        }, providers

    async def set(
        self,
        actor: Actor,
        agent: str,
        layer: Layer,
        policy: Policy | None,
        enabled: bool | None,
        expected: int | None,
    ) -> int:
        if policy is None and enabled is None:
            raise BadInput("policy", "is required, unless enabled is given")
        policy = checked(policy) if policy else None
        async with self._database.transaction() as connection:
            if policy is None:
                await layers_of(connection, actor, agent)
            revision, layers = await _lock(connection, actor, agent, layer, expected)
            policy = policy or at_or_beneath(layers, layer)
            if policy is None:
                raise Refused(Reason.NO_DRAFT, "there is no policy to switch on or off")
            if enabled is not None:
                policy = replace(policy, enabled=enabled)
            await policies.put(connection, actor, agent, layer, policy, revision)
            await _announce(connection, actor, agent, f"{layer} revision {revision}")
        self._prepare(policy)
        return revision

    async def clear(self, actor: Actor, agent: str, layer: Layer, expected: int | None) -> None:
        async with self._database.transaction() as connection:
            await layers_of(connection, actor, agent)
            await _lock(connection, actor, agent, layer, expected)
            await policies.clear(connection, actor, agent, layer)
            await _announce(connection, actor, agent, layer.value)

    async def publish(self, actor: Actor, agent: str, expected: int | None) -> int:
        async with self._database.transaction() as connection:
            await layers_of(connection, actor, agent)
            await commits.lock_workspace(connection, actor.workspace.id)
            revision, layers = await _lock(connection, actor, agent, Layer.TEAM, expected)
            if Layer.TEAM not in layers:
                message = "there is no team draft to publish; write one with --team (LAYER_TEAM)"
                raise Refused(Reason.NO_DRAFT, message)
            policy = layers[Layer.TEAM].policy
            # What the last policy protected by its category's name stays protected without it.
            if (old := in_force(layers, "")) and old.protected - policy.protected:
                await commits.protect(connection, actor.workspace.id, agent, old, policy)
            await policies.put(connection, actor, agent, Layer.PRODUCTION, policy, revision)
            await _announce(connection, actor, agent, f"production revision {revision}")
        self._prepare(policy)
        return revision

    async def switch(self, actor: Actor, agent: str, enabled: bool) -> int:
        async with self._database.transaction() as connection:
            await layers_of(connection, actor, agent)
            await commits.lock_workspace(connection, actor.workspace.id)
            revision, layers = await _lock(connection, actor, agent, Layer.PRODUCTION, None)
            if (published := in_force(layers, "")) is None:
                raise Refused(Reason.NO_DRAFT, "there is no published policy to switch on or off")
            policy = replace(published, enabled=enabled)
            await policies.put(connection, actor, agent, Layer.PRODUCTION, policy, revision)
            note = f"production revision {revision}, {'on' if enabled else 'off'}"
            await _announce(connection, actor, agent, note)
        return revision

    def _prepare(self, policy: Policy) -> None:
        """Starts any download now, so that the first call need not wait for it."""
        self._search.prepare(policy.languages)
        self._reader.prepare(policy)


async def _lock(
    connection: Connection, actor: Actor, agent: str, layer: Layer, expected: int | None
) -> tuple[int, Layers]:
    """Locks the agent's policies, and returns the next revision and the layers as they stand."""
    if expected is not None and expected < 0:
        raise BadInput("expect_revision", "can't be negative")
    if not actor.sees(inputs.agent(agent)):
        raise NotFound("agent")
    revision = await policies.next_revision(connection, actor.workspace.id, agent)
    layers = await layers_of(connection, actor, agent)
    if expected is not None and expected != (layers[layer].revision if layer in layers else 0):
        message = f"the {layer} layer has changed since it was read"
        raise Refused(Reason.STALE_REVISION, message, "expect_revision")
    return revision, layers


async def _announce(connection: Connection, actor: Actor, agent: str, note: str) -> None:
    await workspaces.new_epoch(connection, actor.workspace.id)
    await audit.record(connection, actor, agent, note=note)
