import uuid
from collections import namedtuple
from functools import cached_property

import grpc

from regulars.v1 import (
    activity_pb2_grpc,
    connection_pb2_grpc,
    contact_pb2_grpc,
    entry_pb2,
    memory_pb2,
    memory_pb2_grpc,
    policy_pb2,
    policy_pb2_grpc,
    webhook_pb2_grpc,
    workspace_pb2,
    workspace_pb2_grpc,
)

AGENT = "clinic"
NUMBER = "+34600123456"
CATEGORIES = ("allergies", "preferences", "usual doctor")

_CallDetails = namedtuple("_CallDetails", "method timeout metadata credentials wait_for_ready")


def as_caller(caller):
    """A Caller from a number, a dict of its fields, or a Caller."""
    if isinstance(caller, str):
        return entry_pb2.Caller(number=caller)
    return entry_pb2.Caller(**caller) if isinstance(caller, dict) else caller


def turns(*lines):
    """Turns from lines that are the caller's unless they start with "agent: "."""
    return [_turn(line) if isinstance(line, str) else line for line in lines]


def _turn(line):
    if line.startswith("agent: "):
        return memory_pb2.Turn(speaker="SPEAKER_AGENT", text=line.removeprefix("agent: "))
    return memory_pb2.Turn(speaker="SPEAKER_CALLER", text=line.removeprefix("caller: "))


class _Authorize(grpc.UnaryUnaryClientInterceptor, grpc.UnaryStreamClientInterceptor):
    def __init__(self, key):
        self._header = ("authorization", f"Bearer {key}")

    def intercept_unary_unary(self, continuation, details, request):
        metadata = [*(details.metadata or ()), self._header]
        timeout = 60 if details.timeout is None else details.timeout
        return continuation(
            _CallDetails(details.method, timeout, metadata, None, details.wait_for_ready), request
        )

    intercept_unary_stream = intercept_unary_unary


class Api:
    """The services' stubs, with one key. Keywords of the shortcuts are request fields."""

    def __init__(self, server, key):
        self.server = server
        self.key = key
        self.address = server.address
        channel = grpc.intercept_channel(server.channel, _Authorize(key))
        self.memory = memory_pb2_grpc.MemoryServiceStub(channel)
        self.policy = policy_pb2_grpc.PolicyServiceStub(channel)
        self.contacts = contact_pb2_grpc.ContactServiceStub(channel)
        self.activity = activity_pb2_grpc.ActivityServiceStub(channel)
        self.connections = connection_pb2_grpc.ConnectionServiceStub(channel)
        self.webhooks = webhook_pb2_grpc.WebhookServiceStub(channel)
        self.workspace = workspace_pb2_grpc.WorkspaceServiceStub(channel)

    @cached_property
    def workspace_id(self):
        return self.workspace.GetWorkspace(workspace_pb2.GetWorkspaceRequest()).workspace.id

    def on(self, server):
        return Api(server, self.key)

    def new_key(self, role, scopes=(), agents=()):
        """Roles and scopes are enum values, or names such as "runtime" and "read"."""
        request = workspace_pb2.CreateKeyRequest(
            name=f"key-{uuid.uuid4().hex[:8]}",
            role=_enum("ROLE_", role),
            scopes=[_enum("SCOPE_", scope) for scope in scopes],
            agents=agents,
        )
        return Api(self.server, self.workspace.CreateKey(request).secret)

    def publish(self, agent=AGENT, remember=CATEGORIES, **fields):
        categories = [{"name": each} if isinstance(each, str) else each for each in remember]
        policy = policy_pb2.Policy(remember=categories, **fields)
        self.policy.SetPolicy(
            policy_pb2.SetPolicyRequest(agent=agent, layer="LAYER_TEAM", policy=policy)
        )
        return self.policy.PublishPolicy(policy_pb2.PublishPolicyRequest(agent=agent))

    def write(self, category, value, *, caller=NUMBER, agent=AGENT, **fields):
        """Returns the entry."""
        request = memory_pb2.WriteRequest(
            agent=agent, caller=as_caller(caller), category=category, value=value, **fields
        )
        return self.memory.Write(request).entry

    def recall(self, query="", *, caller=NUMBER, agent=AGENT, **fields):
        return self.memory.Recall(
            memory_pb2.RecallRequest(agent=agent, caller=as_caller(caller), query=query, **fields)
        )

    def values(self, query="", **fields):
        """The values of the recalled facts, best first."""
        return [fact.entry.value for fact in self.recall(query, **fields).facts]

    def remember(self, *lines, caller=NUMBER, agent=AGENT, call_id=None, **fields):
        request = memory_pb2.RememberRequest(
            agent=agent,
            caller=as_caller(caller),
            call_id=f"call-{uuid.uuid4().hex}" if call_id is None else call_id,
            **{"turns": turns(*lines), **fields},
        )
        return self.memory.Remember(request)

    def reset(self, *, caller=NUMBER, agent=AGENT, **fields):
        """Returns the receipt."""
        fields = {"reason": "asked to be forgotten", "confirm": True, **fields}
        request = memory_pb2.ResetRequest(agent=agent, caller=as_caller(caller), **fields)
        return self.memory.Reset(request).receipt


def _enum(prefix, value):
    return prefix + value.upper().removeprefix(prefix) if isinstance(value, str) else value
