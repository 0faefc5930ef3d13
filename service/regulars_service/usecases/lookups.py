"""What most use cases must look up first."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from regulars_service.domain.caller import Caller
from regulars_service.domain.errors import NotFound
from regulars_service.domain.memory import Memory
from regulars_service.domain.policy import Grants, Layer, Layers, Policy
from regulars_service.domain.workspace import Actor, Workspace
from regulars_service.postgres import households, policies
from regulars_service.postgres.contacts import View
from regulars_service.postgres.database import Connection
from regulars_service.postgres.timeline import Place
from regulars_service.rules import inputs
from regulars_service.rules.policy import at_or_beneath, in_force
from regulars_service.rules.sharing import grants_among
from regulars_service.rules.tokens import Tokens

T = TypeVar("T")
_PAST_THE_NEWEST = 2**63 - 1


async def layers_of(connection: Connection, actor: Actor, agent: str) -> Layers:
    found = await policies.layers(connection, actor, inputs.agent(agent))
    if agent not in found:
        raise NotFound("agent")
    return found[agent]


async def live_grants(connection: Connection, actor: Actor, agent: str) -> Grants | None:
    """Returns the grants that a call runs under, or None if it is to keep and recall nothing."""
    if not actor.sees(inputs.agent(agent)):
        raise NotFound("agent")
    return await grants_of(connection, Memory(actor.workspace.id, agent, actor.sandbox, Caller()))


async def grants_of(connection: Connection, memory: Memory) -> Grants | None:
    """Does `live_grants` for a call that was accepted, whose key may no longer be at hand."""
    agents = await policies.layers_for(
        connection, memory.workspace_id, memory.sandbox, memory.agent, with_givers=True
    )
    if memory.agent not in agents:
        raise NotFound("agent")
    return grants_among(agents, memory.agent, memory.sandbox)


async def owner_policy(connection: Connection, actor: Actor, agent: str) -> Policy:
    """Returns the policy for an owner's write. Until one is published, that is the draft."""
    layers = await layers_of(connection, actor, agent)
    return in_force(layers, actor.sandbox) or at_or_beneath(layers, Layer.TEAM) or Policy()


async def view_of(connection: Connection, actor: Actor, agent: str = "") -> View:
    """Returns a view of one agent, or of all that the key can see."""
    if agent:
        await layers_of(connection, actor, agent)
    return View(actor.workspace.id, [agent] if agent else list(actor.key.agents) or None)


def memory_of(actor: Actor, agent: str, caller: Caller) -> Memory:
    return memory_in(actor.workspace, agent, actor.sandbox, caller)


def memory_in(workspace: Workspace, agent: str, sandbox: str, caller: Caller) -> Memory:
    return Memory(workspace.id, agent, sandbox, caller, workspace.hash("key", caller.key))


def as_person(memory: Memory, person: str) -> Memory:
    return memory._replace(caller=memory.caller._replace(person=person))


async def with_stored_person(connection: Connection, memory: Memory) -> Memory:
    """Returns the memory that an owner means, since they may use any of a person's names."""
    if not memory.caller.person:
        return memory
    household = await households.of_line(connection, memory)
    return as_person(memory, household.exactly(memory.caller.person))


async def contact_id_of(connection: Connection, actor: Actor, caller: Caller) -> str | None:
    household = await households.of_line(connection, memory_of(actor, "", caller))
    member = household.members.get(household.exactly(caller.person))
    return member.contact_id if member else None


class Page(NamedTuple, Generic[T]):
    items: list[T]
    next_token: str


class Paging:
    """A newest-first listing. Fetch `limit` rows `before` a place, and `cut` them to a page."""

    def __init__(self, actor: Actor, size: int, token: str, *filters: object) -> None:
        self._size = inputs.page_size(size)
        self._tokens = Tokens(actor, *filters)
        # A listing by time has a place of two numbers.
        self.place = tuple(self._tokens.open(token)) if token else ()
        self.before = self.place[0] if token else _PAST_THE_NEWEST
        # The row past the page shows whether there is another.
        self.limit = self._size + 1

    def cut(self, found: Sequence[tuple[int | Place, T]]) -> Page[T]:
        shown = found[: self._size]
        token = ""
        if len(found) > self._size:
            last = shown[-1][0]
            token = self._tokens.seal(*last) if isinstance(last, tuple) else self._tokens.seal(last)
        return Page([item for _, item in shown], token)
