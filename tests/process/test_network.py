"""TLS on every listener, the metrics page, and no connection that was not configured."""

import ipaddress
import re
import shutil
import ssl
import urllib.request

import grpc
import httpx
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from prometheus_client.parser import text_string_to_metric_families

from regulars_service.process.network import Listeners
from regulars_service.settings import Settings
from tests.support import eventually, free_port, missing_tool, refused
from tests.support.certificates import self_signed


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    cert, key = self_signed(tmp_path_factory.mktemp("tls"), "127.0.0.1")
    # As a Windows editor saves it.
    key.write_text(key.read_text(), "utf-8-sig", newline="\r\n")
    return {"tls_cert": cert, "tls_key": key}


@pytest.fixture(scope="module")
def secure(start_module_server, certificate):
    return start_module_server(
        console_listen=f"127.0.0.1:{free_port()}",
        metrics_listen=f"127.0.0.1:{free_port()}",
        **certificate,
    )


def page(server, variable, scheme="https"):
    trust = ssl.create_default_context(cafile=server.env["REGULARS_TLS_CERT"])
    with urllib.request.urlopen(f"{scheme}://{server.env[variable]}/", context=trust) as response:
        return response.read().decode()


def test_grpc_speaks_only_tls(secure):
    api = secure.new_workspace()
    api.publish()
    api.write("allergies", "Allergic to penicillin")
    assert api.values("antibiotics") == ["Allergic to penicillin"]
    with grpc.insecure_channel(secure.address) as channel, refused("UNAVAILABLE"):
        health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(), timeout=10)


def test_http_speaks_only_tls(secure):
    trust = ssl.create_default_context(cafile=secure.env["REGULARS_TLS_CERT"])
    assert httpx.get(f"{secure.url}/health", verify=trust, trust_env=False).is_success
    with pytest.raises(httpx.TransportError):
        httpx.get(f"{secure.url.replace('https', 'http')}/health", trust_env=False)


def test_the_console_speaks_only_tls(secure):
    assert "Regulars" in page(secure, "REGULARS_CONSOLE_LISTEN")
    with pytest.raises(OSError):
        page(secure, "REGULARS_CONSOLE_LISTEN", "http")


def test_tls_or_an_explicit_setting_allows_listening_beyond_loopback(certificate):
    for allowing in (certificate, {"allow_plaintext": True}):
        assert str(Listeners.of(Settings(listen="[::]:50051", **allowing)).grpc) == "[::]:50051"


def test_metrics_count_requests_and_hold_nothing_about_callers(secure):
    def recalls():
        families = text_string_to_metric_families(page(secure, "REGULARS_METRICS_LISTEN"))
        return sum(
            sample.value
            for family in families
            for sample in family.samples
            if sample.name.endswith("_seconds_count") and "Recall" in sample.labels.values()
        )

    api = secure.new_workspace()
    api.publish()
    api.write("allergies", "Allergic to penicillin")
    before = recalls()
    api.recall("antibiotics")
    eventually(lambda: recalls() == before + 1)
    assert not re.search(
        "penicillin|antibiotics|600123456", page(secure, "REGULARS_METRICS_LISTEN")
    )


# `server` has made sure that PostgreSQL and the embedder are downloaded.
@pytest.mark.usefixtures("server")
def test_by_default_it_connects_to_nothing_outside_the_machine(start_server, tmp_path):
    if not shutil.which("strace"):
        missing_tool("strace")
    trace = tmp_path / "trace"
    traced = start_server(start=False, database_url=None, console_listen="127.0.0.1:0")
    calls = "--trace=connect,sendto,sendmsg,sendmmsg"
    traced.command[:0] = ["strace", "-Df", "--seccomp-bpf", "-s0", calls, f"--output={trace}"]
    api = traced.start().api()
    api.publish()
    api.remember("agent: Any allergies?", "I'm allergic to penicillin.")
    api.write("preferences", "Prefers mornings")
    assert "Prefers mornings" in api.values("when?")
    api.reset()
    assert traced.stop() == 0

    eventually(lambda: re.search(rf"(?m)^{traced.pid} +\+\+\+ exited", trace.read_text()))
    destinations = re.findall(r'sin6?_port=htons\((\d+)\)[^"]*"([^"]+)"', trace.read_text())
    assert destinations, "the server's own probe of the console should show"
    for port, host in destinations:
        assert ipaddress.ip_address(host).is_loopback
        assert port not in {"53", "80", "443"}
