import os
import signal
import subprocess
import sys
import uuid
from contextlib import nullcontext
from functools import cached_property
from pathlib import Path

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from regulars.local import OWNER_KEY_FILE
from regulars.v1 import workspace_pb2
from regulars_service.process.embedded.cluster import cluster_url
from tests.support.api import Api
from tests.support.checks import eventually
from tests.support.http import Http
from tests.support.network import free_port
from tests.support.postgres import sql

# So that a channel finds a restarted server at once.
_CHANNEL_OPTIONS = [
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 100),
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.max_receive_message_length", -1),
]


def environment(**settings):
    """This process's environment with only these settings: `model=` or `REGULARS_MODEL=`."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("REGULARS_")}
    named = {
        f"REGULARS_{name.upper().removeprefix('REGULARS_')}": value
        for name, value in {"cache_dir": os.environ.get("REGULARS_CACHE_DIR"), **settings}.items()
    }
    return env | {name: str(value) for name, value in named.items() if value is not None}


class Server:
    """A real `python -m regulars_service`. A setting given as None is left unset."""

    def __init__(self, folder, **settings):
        defaults = {
            "listen": f"127.0.0.1:{free_port()}",
            "http_listen": f"127.0.0.1:{free_port()}",
            "console_listen": "off",
            "data_dir": folder / "data",
            # A failed call is retried only if a test asks, or it would take the next one's replies.
            "retry_seconds": 3600,
        }
        self.env = environment(**defaults | settings)
        self.address = self.env["REGULARS_LISTEN"].replace("0.0.0.0", "127.0.0.1")
        scheme = "https" if self.env.get("REGULARS_TLS_CERT") else "http"
        self.url = f"{scheme}://{self.env.get('REGULARS_HTTP_LISTEN')}"
        self.data_dir = Path(self.env["REGULARS_DATA_DIR"])
        self.database_url = self.env.get("REGULARS_DATABASE_URL")
        self.command = [sys.executable, "-m", "regulars_service"]
        self.process = None
        self._log = folder / "server.log"
        if cert := self.env.get("REGULARS_TLS_CERT"):
            trust = grpc.ssl_channel_credentials(Path(cert).read_bytes())
            self.channel = grpc.secure_channel(self.address, trust, _CHANNEL_OPTIONS)
        else:
            self.channel = grpc.insecure_channel(self.address, _CHANNEL_OPTIONS)

    @cached_property
    def http(self):
        return Http(self.url)

    @property
    def key(self):
        if key := self.env.get("REGULARS_OWNER_KEY"):
            return key
        return (self.data_dir / OWNER_KEY_FILE).read_text().strip()

    @property
    def pid(self):
        return self.process.pid

    def log(self):
        """Everything that it has printed, over all its starts."""
        return self._log.read_text()

    def sql(self, query, params=None):
        embedded = self.database_url is None
        with cluster_url(self.data_dir) if embedded else nullcontext(self.database_url) as url:
            return sql(url, query, params)

    def launch(self):
        """Starts the process without waiting for it. Changes to `.env` and `.command` apply."""
        assert self.process is None or self.process.poll() is not None, "already running"
        with self._log.open("ab") as log:
            self._log_start = log.tell()
            self.process = subprocess.Popen(
                self.command,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                process_group=0,
            )
        return self

    def ready(self):
        def announced():
            if self.process.poll() is not None:
                raise RuntimeError(f"the server exited:\n{self.log()}")
            return b"Regulars is serving" in self._log.read_bytes()[self._log_start :]

        eventually(announced, timeout=300)
        health = health_pb2_grpc.HealthStub(self.channel)
        health.Check(health_pb2.HealthCheckRequest(), timeout=30, wait_for_ready=True)
        return self

    def start(self):
        return self.launch().ready()

    def stop(self, how=signal.SIGTERM):
        """Signals it, waits, and returns its exit status."""
        self.process.send_signal(how)
        try:
            return self.process.wait(60)
        finally:
            self.process.kill()

    def refusal(self):
        """Starts it, expects it to give up, and returns what it printed."""
        assert self.launch().process.wait(60) == 1, self.log()
        return self.log()

    def kill(self):
        self.stop(signal.SIGKILL)

    def close(self):
        self.channel.close()
        if self.process:
            # An embedded PostgreSQL should be gone before its folder is.
            self.stop(signal.SIGKILL if self.database_url else signal.SIGTERM)

    def api(self, key=None):
        return Api(self, key or self.key)

    def new_workspace(self, region=""):
        request = workspace_pb2.CreateWorkspaceRequest(name=uuid.uuid4().hex, region=region)
        return self.api(self.api().workspace.CreateWorkspace(request).secret)
