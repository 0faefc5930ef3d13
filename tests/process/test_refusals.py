"""A server that cannot start says why in one line, and names the setting."""

import socket
import tempfile
from pathlib import Path

import pytest

from tests.support import free_port


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"database_connections": "many"}, "REGULARS_DATABASE_CONNECTIONS"),
        ({"model": "gpt"}, "REGULARS_MODEL: write it as openai:NAME"),
        ({"listen": "50051"}, "REGULARS_LISTEN: write it as HOST:PORT"),
        ({"log_level": "loud"}, "REGULARS_LOG_LEVEL"),
        ({"owner_key": "clé secrète"}, "REGULARS_OWNER_KEY"),
        ({"data_dir": __file__}, "REGULARS_DATA_DIR"),
        ({"tls_cert": __file__}, "REGULARS_TLS_KEY is not set"),
        ({"tls_cert": __file__, "tls_key": __file__}, "in PEM form"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(start_server, settings, named):
    (line,) = start_server(start=False, **settings).refusal().splitlines()
    assert named in line
    assert "secrète" not in line


@pytest.mark.parametrize("listener", ["listen", "console_listen", "metrics_listen"])
def test_plaintext_beyond_loopback_is_refused(start_server, listener):
    server = start_server(start=False, **{listener: "0.0.0.0:50999"})
    (line,) = server.refusal().splitlines()
    assert f"REGULARS_{listener.upper()}" in line
    assert "REGULARS_ALLOW_PLAINTEXT" in line
    assert not server.data_dir.exists()


def test_a_second_server_on_the_same_folder_is_refused(start_server, server, api):
    assert (
        "Another Regulars server" in start_server(start=False, data_dir=server.data_dir).refusal()
    )
    api.publish()


def test_a_second_server_on_the_same_port_is_refused(start_server, server):
    second = start_server(start=False, listen=server.address, database_url=None)
    assert f"{server.address} is already in use" in second.refusal()
    assert not (second.data_dir / "postgres").exists()


def test_a_busy_console_port_that_was_asked_for_is_an_error(start_server):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        server = start_server(start=False, console_listen=f"127.0.0.1:{busy.getsockname()[1]}")
        assert "set REGULARS_CONSOLE_LISTEN to another port" in server.refusal()


def test_a_bad_database_url_is_refused_without_showing_its_password(start_server):
    server = start_server(start=False, database_url="postgres//ana:hunter2@127.0.0.1/regulars")
    assert "REGULARS_DATABASE_URL" in server.refusal()
    assert "hunter2" not in server.log()


def test_a_failed_download_of_postgres_says_what_to_do(start_server):
    # Not under tmp_path, which is private: for root, programs would then go to the system's cache.
    with tempfile.TemporaryDirectory(dir="/tmp") as cache:
        Path(cache).chmod(0o755)
        server = start_server(start=False, database_url=None, cache_dir=cache)
        nowhere = f"http://127.0.0.1:{free_port()}"
        server.env |= {"HTTPS_PROXY": nowhere, "https_proxy": nowhere}
        assert "Could not fetch PostgreSQL" in server.refusal()
        assert "Traceback" not in server.log()
        assert not list(Path(cache).glob("*/.complete"))
