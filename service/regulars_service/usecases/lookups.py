"""What most use cases must look up first."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from regulars_service.domain.caller import Caller
from regulars_service.domain.errors import NotFound
from regulars_service.domain.memory import Memory
from regulars_service.domain.policy import Layer, Layers, Policy
from regulars_service.domain.workspace import Actor, Workspace
from regulars_service.postgres import policies
from regulars_service.postgres.contacts import View
from regulars_service.postgres.database import Connection
from regulars_service.rules import inputs
from regulars_service.rules.policy import at_or_beneath, in_force, live
from regulars_service.rules.tokens import Tokens

T = TypeVar("T")
_PAST_THE_NEWEST = 2**63 - 1


async def layers_of(connection: Connection, actor: Actor, agent: str) -> Layers:
    found = await policies.layers(connection, actor, inputs.agent(agent))
    if agent not in found:
        raise NotFound("agent")
    return found[agent]


async def live_policy(connection: Connection, actor: Actor, agent: str) -> Policy | None:
    """What a call runs under. None if the agent is to remember and recall nothing."""
    return live(await layers_of(connection, actor, agent), actor.sandbox)


async def policy_of(connection: Connection, memory: Memory) -> Policy | None:
    """The same for a call that has been let in, whose key may no longer be at hand."""
    agents = await policies.layers_for(
        connection, memory.workspace_id, memory.sandbox, memory.agent
    )
    return live(agents[memory.agent], memory.sandbox)


async def owner_policy(connection: Connection, actor: Actor, agent: str) -> Policy:
    """What an owner's write runs under. Until the first publishing, that is the draft."""
    layers = await layers_of(connection, actor, agent)
    return in_force(layers, actor.sandbox) or at_or_beneath(layers, Layer.TEAM) or Policy()


async def view_of(connection: Connection, actor: Actor, agent: str = "") -> View:
    """One agent, or all that the key can see."""
    if agent:
        await layers_of(connection, actor, agent)
    return View(actor.workspace.id, [agent] if agent else list(actor.key.agents) or None)


def memory_of(actor: Actor, agent: str, caller: Caller) -> Memory:
    return memory_in(actor.workspace, agent, actor.sandbox, caller)


def memory_in(workspace: Workspace, agent: str, sandbox: str, caller: Caller) -> Memory:
    return Memory(workspace.id, agent, sandbox, caller, workspace.hash("key", caller.key))


class Page(NamedTuple, Generic[T]):
    items: list[T]
    next_token: str


class Paging:
    """A newest-first listing. Fetch `limit` rows `before` a place, and `cut` them to a page."""

    def __init__(self, actor: Actor, size: int, token: str, *filters: object) -> None:
        self._size = inputs.page_size(size)
        self._tokens = Tokens(actor, *filters)
        self.before = self._tokens.open(token)[0] if token else _PAST_THE_NEWEST
        # The row past the page shows whether there is another.
        self.limit = self._size + 1

    def cut(self, found: Sequence[tuple[int, T]]) -> Page[T]:
        shown = found[: self._size]
        token = self._tokens.seal(shown[-1][0]) if len(found) > self._size else ""
        return Page([item for _, item in shown], token)
