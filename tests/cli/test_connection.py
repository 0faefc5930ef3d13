import json
import signal
import socket
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import click
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from regulars.cli import connection, main, server
from tests.support import eventually, free_port


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def beside_the_server(cli, server):
    return cli.but(address=None, key=None, listen=server.address, data_dir=server.data_dir)


def _paths(command, path=()):
    yield path
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _paths(command.get_command(context, name), (*path, name))


def test_every_verb_has_help_that_needs_no_server(cli, closed_port):
    offline = cli.but(address=closed_port)
    for path in _paths(main):
        assert offline(*path, "--help").stdout.startswith(" ".join(("Usage: regulars", *path)))


def test_help_and_key_load_neither_grpc_nor_the_server(cli):
    script = (
        "import sys; from regulars.cli import main\n"
        "for args in ['--help'], ['key']: main(args, standalone_mode=False)\n"
        "print([m for m in ('grpc', 'yaml', 'regulars_service') if m in sys.modules])"
    )
    env = cli.but(owner_key="rg_secret").env
    printed = subprocess.check_output([sys.executable, "-c", script], env=env, text=True)
    assert printed.splitlines()[-2:] == ["rg_secret", "[]"]


def test_key_prints_the_owner_key_and_nothing_else(cli, beside_the_server, server):
    assert beside_the_server("key").output == f"{server.key}\n"
    assert "regulars serve" in cli("key", code=3).stderr


@pytest.mark.parametrize("host", ["127.0.0.1", "0.0.0.0"])
def test_the_servers_own_settings_reach_it(beside_the_server, server, host):
    listen = server.address.replace("127.0.0.1", host)
    assert beside_the_server.but(listen=listen).json("workspace")["key"]["server"]


def test_the_local_key_file_is_not_sent_to_another_machine(beside_the_server, monkeypatch):
    monkeypatch.setattr(connection, "_is_this_machine", lambda address: False)
    assert "REGULARS_KEY" in beside_the_server("workspace", code=4).stderr


def test_shared_options_may_stand_before_or_after_the_verb(cli, api, closed_port, save):
    options = ("--json", "--address", api.address, "--key-file", save(f"{api.key}\r\n", "key"))
    lost = cli.but(address=closed_port, key="wrong")
    for args in ((*options, "keys"), ("keys", *options, "list"), ("keys", "list", *options)):
        assert len(json.loads(lost(*args).stdout)["keys"]) == 1


def test_a_stopped_server_gets_a_message_on_how_to_start_it(cli, closed_port):
    refusal = cli.but(address=closed_port)("agents", "--json", code=5)
    assert refusal.stdout == ""
    assert "regulars serve" in json.loads(refusal.stderr)["error"]["hint"]


def test_a_wrong_key_or_address_is_named(cli):
    assert "REGULARS_KEY" in cli.but(key="rg_wrong")("agents", code=4).stderr
    assert "HOST:PORT" in cli.but(address="localhost")("agents", code=2).stderr


def test_server_verbs_say_when_only_the_client_is_installed(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(server, "find_spec", lambda name: None)
    assert "only the client" in cli("backup", tmp_path / "backup", code=1).stderr


def test_a_verb_waits_for_a_starting_server_and_trusts_its_certificate(cli, postgres, tmp_path):
    cert, key = _certificate_from_an_authority(tmp_path, "regulars.example")
    local = cli.but(
        address=None,
        key=None,
        listen=f"127.0.0.1:{free_port()}",
        console_listen="off",
        data_dir=tmp_path / "data",
        database_url=postgres.new_database(),
        tls_cert=cert,
        tls_key=key,
    )
    with local.start("serve", stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as serving:
        try:
            eventually(lambda: list((tmp_path / "data").glob("port-*.lock")))
            waited = local("agents")
            local("backup", tmp_path / "backup")
            refusal = local("restore", tmp_path / "backup", code=1)
        finally:
            serving.send_signal(signal.SIGINT)
    assert waited.stdout == "There is no agent yet.\n"
    assert refusal.stderr.startswith("Error: ")
    assert serving.returncode == 0


def _certificate_from_an_authority(folder, host):
    authority, own = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
    now = datetime.now(UTC)
    certificate = (
        x509.CertificateBuilder(
            x509.Name.from_rfc4514_string("CN=Test authority"),
            x509.Name.from_rfc4514_string(f"CN={host}"),
            own.public_key(),
            x509.random_serial_number(),
            now - timedelta(days=1),
            now + timedelta(days=1),
        )
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), critical=False)
        .sign(authority, hashes.SHA256())
    )
    cert, key, pem = folder / "cert.pem", folder / "key.pem", serialization.Encoding.PEM
    cert.write_bytes(certificate.public_bytes(pem))
    key.write_bytes(
        own.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    return cert, key
