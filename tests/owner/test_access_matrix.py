"""Every RPC on both transports, for every role, in its own workspace and against a foreign one."""

from contextlib import closing
from dataclasses import dataclass, replace

import grpc
import pytest
from google.protobuf.message_factory import GetMessageClass
from grpc import StatusCode
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from regulars.v1 import connection_pb2, contact_pb2, policy_pb2, webhook_pb2, workspace_pb2
from regulars_service.api.routes import SERVICES
from tests.support import free_port, refused
from tests.support.api import NUMBER

METHODS = [method for service in SERVICES for method in service.methods]
ROLES = ["runtime", "viewer", "operator", "owner"]
RUNTIME, VIEWER, OPERATOR = ["runtime", "owner"], ROLES[1:], ROLES[2:]
OWNER, SERVER = ["owner"], []
CALLER = {"number": NUMBER}
NOWHERE = f"http://127.0.0.1:{free_port()}"
DENIED = StatusCode.PERMISSION_DENIED


@dataclass
class World:
    """A workspace with one of everything. `agent` exists nowhere else."""

    api: object
    agent: str
    entry: str
    contacts: list
    key: str
    hold: str
    receipt: str
    # An app id that two people share.
    line: str
    connection: str
    webhook: str


def about(world, **fields):
    return {"agent": world.agent, **fields}


def about_caller(**fields):
    return lambda w: about(w, caller=CALLER, **fields)


def to_import(world):
    entry = about(world, id=world.entry, caller=CALLER, category="a", value="b", since={})
    return {"entries": [entry]}


# RPC: the roles that may call it, the scope that it needs, and a good request.
EXPECTED = {
    "Remember": (RUNTIME, "write", about_caller(call_id="c1")),
    "Recall": (RUNTIME, "read", about_caller()),
    "Verify": (RUNTIME, "write", about_caller(call_id="c1", signed_in=True)),
    "Write": (OWNER, "write", about_caller(category="notes", value="A note")),
    "WriteBatch": (OWNER, "write", lambda w: about(w, writes=[EXPECTED["Write"][2](w)])),
    "Correct": (OWNER, "write", lambda w: about(w, id=w.entry, value="Right")),
    "Retract": (OWNER, "write", lambda w: about(w, id=w.entry)),
    "Move": (OWNER, "write", lambda w: about(w, id=w.entry, category="notes")),
    "Reset": (OWNER, "write", about_caller(reason="asked", confirm=True)),
    "Changes": (OWNER, "read", about),
    "Watch": (OWNER, "read", about),
    "Import": (OWNER, "write", to_import),
    "GetPolicy": (VIEWER, "read", about),
    "ListAgents": (VIEWER, "read", lambda w: {}),
    "SetPolicy": (OPERATOR, "write", lambda w: about(w, layer="LAYER_TEAM", enabled=True)),
    "ClearPolicy": (OPERATOR, "write", lambda w: about(w, layer="LAYER_PERSONAL")),
    "PublishPolicy": (OPERATOR, "write", about),
    "SwitchAgent": (OPERATOR, "write", lambda w: about(w, enabled=True)),
    "ListContacts": (OWNER, "read", about),
    "GetContact": (OWNER, "read", lambda w: {"id": w.contacts[0]}),
    "MergeContacts": (OWNER, "write", lambda w: {"ids": w.contacts}),
    "UnmergeContacts": (OWNER, "write", lambda w: {"id": w.contacts[0]}),
    "JoinPeople": (OWNER, "write", lambda w: {"caller": {"id": w.line}, "other_person": "b"}),
    "SetCredential": (OWNER, "write", about_caller(secret="4821")),
    "ExportContact": (OWNER, "read", lambda w: {"id": w.contacts[0]}),
    "ListCalls": (OWNER, "read", lambda w: about(w, start={}, end={"seconds": 60})),
    "ListEvents": (OWNER, "read", about),
    "ListTasks": (OWNER, "read", about),
    "CreateConnection": (OWNER, "write", lambda w: about(w, platform="PLATFORM_VAPI", secret="s")),
    "ListConnections": (OWNER, "read", about),
    "DeleteConnection": (OWNER, "write", lambda w: {"id": w.connection}),
    "ConvertCalls": (OWNER, "write", about),
    "CreateWebhook": (OWNER, "write", lambda w: about(w, url=NOWHERE, from_now=True)),
    "ListWebhooks": (OWNER, "read", lambda w: {}),
    "DeleteWebhook": (OWNER, "write", lambda w: {"id": w.webhook}),
    "GetWorkspace": (ROLES, None, lambda w: {}),
    "UpdateWorkspace": (OWNER, "write", lambda w: {"region": "ES"}),
    "CreateWorkspace": (SERVER, "write", lambda w: {"name": "another"}),
    "ListWorkspaces": (SERVER, "read", lambda w: {}),
    "SuspendWorkspace": (SERVER, "write", lambda w: {"id": w.api.workspace_id, "resume": True}),
    "SetQuota": (SERVER, "write", lambda w: {"id": w.api.workspace_id}),
    "CreateKey": (OWNER, "write", lambda w: {"role": "ROLE_VIEWER"}),
    "ListKeys": (OWNER, "read", lambda w: {}),
    "RevokeKey": (OWNER, "write", lambda w: {"id": w.key}),
    "SetProviderKey": (OWNER, "write", lambda w: {"provider": "openai", "secret": "sk-test"}),
    "PlaceHold": (OWNER, "write", lambda w: {"caller": {"id": "held"}, "reason": "a claim"}),
    "ReleaseHold": (OWNER, "write", lambda w: {"id": w.hold}),
    "ListHolds": (OWNER, "read", lambda w: {}),
    "ListReceipts": (OWNER, "read", lambda w: {"id": w.receipt}),
    "ListFailedRemembers": (OWNER, "read", about),
    "RetryRemembers": (OWNER, "write", about),
    "ListAuditEvents": (OWNER, "read", lambda w: {}),
}


def new_world(server, agent):
    api = server.new_workspace()
    api.publish(agent)
    entry = api.write("allergies", f"Known to {agent}", agent=agent)
    api.write("", f"Called {agent}", agent=agent, caller={"id": "u1"}, kind="KIND_SUMMARY")
    contacts = api.contacts.ListContacts(contact_pb2.ListContactsRequest()).contacts
    key = api.workspace.CreateKey(workspace_pb2.CreateKeyRequest(role="ROLE_VIEWER")).key
    holding = workspace_pb2.PlaceHoldRequest(caller={"id": "u2"}, reason=agent)
    hold = api.workspace.PlaceHold(holding).hold
    receipt = api.reset(agent=agent, caller={"id": "u3"})
    line = f"shared-{len(agent)}"
    for person in ("", "b"):
        api.write("notes", "Shares", agent=agent, caller={"id": line, "person": person})
    connecting = connection_pb2.CreateConnectionRequest(agent=agent, platform="PLATFORM_ELEVENLABS")
    connection = api.connections.CreateConnection(connecting).connection
    adding = webhook_pb2.CreateWebhookRequest(url=NOWHERE, from_now=True)
    webhook = api.webhooks.CreateWebhook(adding).webhook
    ids = key.id, hold.id, receipt.id, line, connection.id, webhook.id
    return World(api, agent, entry.id, [c.id for c in contacts], *ids)


@pytest.fixture(scope="module")
def foreign(server):
    return new_world(server, "foreign-agent")


@pytest.fixture(scope="module")
def shared(server):
    """A world whose agent shares with "reminders", and an owner's key for that agent alone."""
    world = new_world(server, "clinic")
    world.api.publish("clinic", shared_with=["reminders"])
    world.api.publish("reminders")
    return world, world.api.new_key("owner", agents=["reminders"])


def over_grpc(server, method, key, request):
    path = f"/{method.containing_service.full_name}/{method.name}"
    metadata = [("authorization", f"Bearer {key}")] if key else []
    responses = server.channel.unary_stream(path)(request.SerializeToString(), 30, metadata)
    try:
        return GetMessageClass(method.output_type).FromString(next(responses))
    finally:
        responses.cancel()


def over_http(server, method, key, request):
    with closing(server.http.answers(method, key, request)) as responses:
        return next(responses)


@pytest.fixture(params=[over_grpc, over_http])
def call(request):
    def call(server, method, key, fields):
        """The status, and the response as text."""
        try:
            sent = GetMessageClass(method.input_type)(**fields)
            return StatusCode.OK, str(request.param(server, method, key, sent))
        except grpc.RpcError as error:
            return error.code(), error.details()

    return call


def test_the_matrix_covers_every_service_that_is_served(server):
    served = ProtoReflectionDescriptorDatabase(server.channel).get_services()
    assert {name for name in served if name.startswith("regulars.")} == {
        service.full_name for service in SERVICES
    }
    assert set(EXPECTED) == {method.name for method in METHODS}


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.name)
def test_an_rpc_admits_only_its_roles_and_only_to_their_own_workspace(
    server, foreign, call, method
):
    allowed, scope, request_for = EXPECTED[method.name]
    own = new_world(server, "clinic")
    mine, theirs = request_for(own), request_for(foreign)
    for key in ("", "rg_wrong"):
        assert call(server, method, key, mine)[0] == StatusCode.UNAUTHENTICATED

    if scope:
        other_scope = own.api.new_key("owner", scopes=["write" if scope == "read" else "read"])
        assert call(server, method, other_scope.key, mine)[0] == DENIED
    status, text = call(server, method, own.api.new_key("owner", agents=["other"]).key, mine)
    assert status in (DENIED, StatusCode.NOT_FOUND) or method.name in ("GetWorkspace", "ListAgents")
    assert "clinic" not in text

    for role in ROLES:
        key = own.api.new_key(role).key
        status, text = call(server, method, key, theirs)
        if role not in allowed:
            assert status == DENIED, role
        else:
            assert status == (StatusCode.OK if theirs == mine else StatusCode.NOT_FOUND), role
        for secret in (
            foreign.agent,
            foreign.key,
            foreign.hold,
            foreign.webhook,
            foreign.api.workspace_id,
        ):
            assert secret not in text
        status, text = call(server, method, key, mine)
        assert status == (StatusCode.OK if role in allowed else DENIED), (role, text)
    if allowed is SERVER:
        assert call(server, method, server.key, mine)[0] == StatusCode.OK
    assert foreign.api.values(agent=foreign.agent) == [f"Known to {foreign.agent}"]


@pytest.mark.parametrize(
    "method", [m for m in METHODS if "sandbox" in m.input_type.fields_by_name], ids=lambda m: m.name
)
def test_an_operator_reaches_memory_only_in_their_sandbox(server, call, method):
    allowed, _, request_for = EXPECTED[method.name]
    world = new_world(server, "clinic")
    for role in ROLES:
        fields = request_for(world) | {"sandbox": True}
        status, text = call(server, method, world.api.new_key(role).key, fields)
        assert (status == DENIED) == (role not in [*allowed, "operator"]), role
        assert "Known to" not in text
    assert world.api.values() == ["Known to clinic"]


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.name)
def test_a_grant_opens_the_givers_memory_to_the_receivers_recall_and_to_no_other_rpc(
    shared, call, method
):
    world, receiver = shared
    request_for = EXPECTED[method.name][2]
    as_giver = call(world.api.server, method, receiver.key, request_for(world))
    assert as_giver[0] != StatusCode.OK or method.name in ("GetWorkspace", "ListAgents")
    if method.name != "Import":
        fields = request_for(replace(world, agent="reminders"))
        text = call(world.api.server, method, receiver.key, fields)[1]
        assert ("Known to clinic" in text) == (method.name == "Recall")
    assert world.api.values() == ["Known to clinic"]


@pytest.mark.parametrize("role", ["operator", "owner"])
def test_no_key_or_policy_grants_itself_another_agents_memory(server, role):
    world = new_world(server, "clinic")
    world.api.publish("reminders")
    key = world.api.new_key(role, agents=["reminders"])
    key.publish("reminders", shared_with=["clinic"])
    with refused("NOT_FOUND"):
        key.publish("clinic", shared_with=["reminders"])
    assert world.api.values(agent="reminders") == []

    # A draft grants only in sandboxes, which never hold real memory.
    operator, policy = world.api.new_key("operator"), {"shared_with": ["reminders"]}
    for layer in ("LAYER_PERSONAL", "LAYER_TEAM"):
        request = policy_pb2.SetPolicyRequest(agent="clinic", layer=layer, policy=policy)
        operator.policy.SetPolicy(request)
    assert operator.values(agent="reminders", sandbox=True) == []
    assert world.api.values(agent="reminders") == []


def test_a_grant_does_not_reach_an_agent_of_that_name_in_another_workspace(server, shared):
    stranger = server.new_workspace()
    stranger.publish("reminders")
    assert stranger.values(agent="reminders") == []


@pytest.mark.parametrize("rpc", ["CreateConnection", "CreateWebhook"])
def test_a_key_that_may_only_write_cannot_open_a_way_to_read(server, call, rpc):
    world = new_world(server, "clinic")
    (method,) = (each for each in METHODS if each.name == rpc)
    key = world.api.new_key("owner", scopes=["write"]).key
    assert call(server, method, key, EXPECTED[rpc][2](world))[0] == DENIED
