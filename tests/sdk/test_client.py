import asyncio
import datetime
import ipaddress
import pickle
import subprocess
import sys

import grpc
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from regulars import AsyncClient, Client, RegularsError
from regulars.v1 import contact_pb2, memory_pb2, policy_pb2, workspace_pb2
from regulars.v1.activity_pb2 import ListTasksRequest
from tests.sdk.faulty import FaultyService
from tests.support import free_port, refused

AGENTS = policy_pb2.ListAgentsRequest()


def test_every_service_and_stream_carries_the_key(clinic):
    clinic.write("allergies", "Allergic to latex")
    with Client(clinic.address, f" {clinic.key}\n") as client:
        assert client.policy.ListAgents.future(AGENTS).result().agents
        assert client.contacts.ListContacts(contact_pb2.ListContactsRequest()).contacts
        request = workspace_pb2.GetWorkspaceRequest()
        response, _ = client.workspace.GetWorkspace.with_call(request, metadata=[("x-app", "a")])
        assert response.workspace.id == clinic.workspace_id
        events = client.memory.Watch(memory_pb2.WatchRequest())
        assert next(events).operation.entry.value == "Allergic to latex"
        events.cancel()


def test_another_key_shares_the_channel_and_never_falls_back_to_the_first(clinic, monkeypatch):
    monkeypatch.setenv("REGULARS_LISTEN", clinic.address.replace("127.0.0.1", "0.0.0.0"))
    monkeypatch.setenv("REGULARS_OWNER_KEY", clinic.key)
    with Client() as owner:
        runtime = owner.with_key(clinic.new_key("runtime").key)
        assert runtime.channel is owner.channel
        with refused("PERMISSION_DENIED"):
            runtime.policy.ListAgents(AGENTS)
        with refused("UNAUTHENTICATED"):
            owner.with_key("").policy.ListAgents(AGENTS)
        assert owner.policy.ListAgents(AGENTS).agents


async def test_an_error_has_its_reason_field_and_request_id(client):
    with pytest.raises(grpc.RpcError) as raised:
        await client.memory.Recall(memory_pb2.RecallRequest(agent="clinic", limit=101))
    error = pickle.loads(pickle.dumps(RegularsError.from_rpc(raised.value)))
    assert (error.code, error.field) == (grpc.StatusCode.INVALID_ARGUMENT, "limit")
    assert error.reason in ("BAD_INPUT", "TOO_LARGE")
    assert error.request_id
    assert error.request_id in str(error)


def test_a_key_that_no_header_can_hold_is_refused_without_being_shown():
    with pytest.raises(RegularsError) as raised:
        Client(key="rg_sécret")
    assert "cret" not in repr(raised.value)


def test_an_async_client_made_before_any_loop_serves_one_loop_after_another(clinic):
    client = AsyncClient(clinic.address, clinic.key)

    async def agents():
        async with client:
            return len((await client.policy.ListAgents(AGENTS)).agents)

    assert [asyncio.run(agents()), asyncio.run(agents())] == [1, 1]


@pytest.mark.parametrize(
    ("settings", "address", "tls"),
    [
        ({}, "127.0.0.1:50051", False),
        ({"LISTEN": "[::]:7"}, "[::1]:7", False),
        ({"LISTEN": "127.0.0.1:7", "ADDRESS": "localhost:8"}, "localhost:8", False),
        ({"ADDRESS": "unix:/run/regulars.sock"}, "unix:/run/regulars.sock", False),
        ({"ADDRESS": "memory.example:443"}, "memory.example:443", True),
        ({"ADDRESS": "127.0.0.1.example:443"}, "127.0.0.1.example:443", True),
        ({"ADDRESS": "memory.example:1", "ALLOW_PLAINTEXT": "0"}, "memory.example:1", True),
        ({"ADDRESS": "memory.example:1", "ALLOW_PLAINTEXT": "true"}, "memory.example:1", False),
    ],
)
def test_a_key_leaves_the_machine_in_clear_only_when_asked(monkeypatch, settings, address, tls):
    for name, value in settings.items():
        monkeypatch.setenv(f"REGULARS_{name}", value)
    # A client connects on first use, so nothing is dialled here.
    client = Client()
    assert (client.address, client.tls) == (address, tls)


def test_a_proxy_in_the_environment_is_not_used_for_loopback(clinic, monkeypatch):
    monkeypatch.setenv("grpc_proxy", f"http://127.0.0.1:{free_port()}")
    for name in ("no_proxy", "no_grpc_proxy"):
        monkeypatch.delenv(name, raising=False)
    with Client(clinic.address, clinic.key) as client:
        assert client.policy.ListAgents(AGENTS).agents


def test_a_unix_socket_is_an_address(clinic, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with FaultyService(clinic, "unix:memory.sock"), Client("unix:memory.sock") as client:
        assert client.call("clinic", id="ana", deadline=20).recall().unknown_fields


def test_a_private_authority_is_trusted_only_when_named(tmp_path, start_server, monkeypatch):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=regulars")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    hosts = [x509.DNSName("memory.test"), x509.IPAddress(ipaddress.ip_address("127.0.0.1"))]
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName(hosts), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    cert_file, key_file = tmp_path / "cert.pem", tmp_path / "key.pem"
    cert_file.write_bytes(certificate.public_bytes(pem))
    key_file.write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain))
    server = start_server(tls_cert=cert_file, tls_key=key_file)

    monkeypatch.setenv("REGULARS_TLS_SERVER_NAME", "memory.test")
    with Client(server.address, server.key, tls=True) as client, refused("UNAVAILABLE"):
        client.policy.ListAgents(AGENTS)
    monkeypatch.setenv("REGULARS_TLS_CA", str(cert_file))
    with Client(server.address, server.key) as client:
        assert client.policy.ListAgents(AGENTS).agents == []
    with (
        Client(server.address, server.key, tls_server_name="other.test") as client,
        refused("UNAVAILABLE"),
    ):
        client.policy.ListAgents(AGENTS)


def test_importing_the_package_does_not_load_grpc():
    program = "import regulars, sys; assert 'grpc' not in sys.modules; regulars.Client"
    subprocess.run([sys.executable, "-c", program], check=True)


async def test_both_clients_reach_the_activity_service(clinic):
    clinic.write("", "Call back", kind="KIND_TASK")
    with Client(clinic.address, clinic.key) as client:
        assert client.activity.ListTasks(ListTasksRequest()).total == 1
    async with AsyncClient(clinic.address, clinic.key) as client:
        assert (await client.activity.ListTasks(ListTasksRequest())).total == 1
